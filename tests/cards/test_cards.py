import collections
import copy
import hashlib
import itertools
import pickle
import unicodedata

import pytest
from hypothesis import given, strategies as st

from cardrules import CardRulesError, NotationError
from cardrules.cards import FRENCH, SPANISH, Dice, RankOrder, Suit, cut, deal, shuffle
from cardrules.cards._chance import Stream

french_sets = st.sets(st.sampled_from(list(FRENCH)))


def texts(cards):
    return " ".join(map(str, cards))


def test_the_packs():
    assert (len(FRENCH), len(set(FRENCH)), len(SPANISH), len(set(SPANISH))) == (52, 52, 40, 40)
    assert {card.rank for card in SPANISH} == {1, 2, 3, 4, 5, 6, 7, 10, 11, 12}
    assert (FRENCH.card("QS").rank, FRENCH.card("QS").suit) == (12, Suit.SPADES)
    assert (SPANISH.card("3c").suit, FRENCH.card("3c").suit) == (Suit.COPES, Suit.CLUBS)
    assert SPANISH.card("3o") != FRENCH.card("3C") != "3C"
    assert SPANISH.card("3o").pack is SPANISH.cards().pack is SPANISH


@pytest.mark.parametrize("pack", [FRENCH, SPANISH])
def test_every_card_reads_back_from_its_text_its_names_its_repr_and_a_pickle(pack):
    for card in pack:
        for text in (str(card), *(card.describe(language) for language in ("en", "vi", "ca"))):
            for form in (text, text.upper(), unicodedata.normalize("NFD", text)):
                assert pack.card(form) is card
        assert eval(repr(card)) is pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card


def test_names():
    assert [FRENCH.card("AH").describe(language) for language in ("en", "vi", "ca")] == [
        "ace of hearts",
        "át cơ",
        "as de cors",
    ]
    assert SPANISH.card("5o").describe("ca") == "5 d'oros"
    with pytest.raises(CardRulesError, match="unknown language 'fr'"):
        FRENCH.card("AH").describe("fr")


@pytest.mark.parametrize(
    "text",
    ["TH", "th", "10H", "0H", "HT", "H10", "T♥", "♥10", "10♡", "T♥️", "T❤️", "🂺", " 10 h ", "ＴＨ"]
    + ["ten of hearts", "10 cơ", "muoi co", "10 de cors"],
)
def test_spellings_of_one_card(text):
    assert str(FRENCH.card(text)) == "TH"


@pytest.mark.parametrize(
    "cards",
    ["2C TH QS", "QS,2C, TH", "2CTHQS", "2c10hqs", "C2H10SQ", "🃒🂺🂭", "Q.T..2", "q.10.-.2"]
    + [["QS", "10h", "2♣"], '["2C", "TH", "QS"]', "2 of clubs, 10 cơ, Q bích", "2C\tTH\nQS"],
)
def test_spellings_of_several(cards):
    assert str(FRENCH.cards(cards)) == "2C TH QS"


@pytest.mark.parametrize("text", ["5o 12c", "5o12c", "o5 c12", "5 d’oros, rei de copes", "5O,12C"])
def test_spanish_spellings(text):
    assert str(SPANISH.cards(text)) == "5o 12c"


@pytest.mark.parametrize(
    ("pack", "text", "cause"),
    [
        (FRENCH, "12", "bare number"),
        (FRENCH, "2C 37", "'37' in '2C 37' is a bare number"),
        (FRENCH, "1H", "ambiguous"),
        (FRENCH, "5o", "not a card of the French pack"),
        (FRENCH, "2C;XX", "'xx' in"),
        (FRENCH, "é♣", "not a card"),
        (SPANISH, "8o", "not a card of the Spanish pack"),
        (SPANISH, "o112c", "not a card"),
        (FRENCH, "??", "only in a record"),
        (FRENCH, "", "names 0"),
        (FRENCH, "2C 3C", "names 2"),
    ],
)
def test_unreadable_cards_name_the_cause(pack, text, cause):
    with pytest.raises(NotationError, match=cause):
        pack.card(text)


def test_errors_quote_text_safely_and_briefly():
    with pytest.raises(NotationError) as caught:
        FRENCH.cards("\x1b[2J" + "x" * 10_000)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 250


def test_wrong_values_and_types():
    with pytest.raises(CardRulesError, match="2C is named twice"):
        FRENCH.cards("2C 2c")
    with pytest.raises(CardRulesError, match="not a card of the French pack"):
        FRENCH.cards(SPANISH.cards("5o"))
    with pytest.raises(CardRulesError, match="not a suit"):
        FRENCH.cards().of_suit(Suit.OROS)
    for bad in (7, [7], b"2C", {"2C": 1}, None):
        with pytest.raises(TypeError):
            FRENCH.cards(bad)
    with pytest.raises(TypeError):
        assert FRENCH.card("2C") < FRENCH.card("3C")


@given(st.text(max_size=30) | st.text("0123456789TJQKACDHSoceb♠?., '", max_size=20))
def test_any_text_is_read_or_refused_with_our_own_error(text):
    for pack in (FRENCH, SPANISH):
        try:
            cards = pack.cards(text)
        except CardRulesError:
            continue
        assert pack.cards(str(cards)) == cards


@given(french_sets, french_sets)
def test_card_sets_behave_as_sets(a, b):
    x, y = FRENCH.cards(a), FRENCH.cards(b)
    assert (set(x | y), set(x & y), set(x - y)) == (a | b, a & b, a - b)
    assert (x <= y, x >= y, x == y, len(x), bool(x)) == (a <= b, a >= b, a == b, len(a), bool(a))
    assert {card for card in FRENCH if card in x} == {c for c in FRENCH if str(c) in x} == a
    assert set(x.of_suit(Suit.HEARTS)) == {card for card in a if card.suit == "hearts"}
    assert x.mask == sum(1 << 13 * FRENCH.suits.index(c.suit) + c.rank - 1 for c in a)
    assert eval(repr(x)) == pickle.loads(pickle.dumps(x)) == x
    assert hash(x) == hash(FRENCH.cards(texts(a)))


def test_card_sets_keep_to_their_pack_and_cannot_be_changed():
    cards = FRENCH.cards("AC")
    assert SPANISH.card("1o") not in cards
    assert 0 not in cards
    assert cards != SPANISH.cards("1o")
    assert cards != "AC"
    for value, name in ((cards, "mask"), (FRENCH.card("AC"), "rank"), (FRENCH, "suits")):
        with pytest.raises(AttributeError):
            setattr(value, name, 0)


def test_notebooks_get_pictures():
    assert FRENCH.card("AC")._repr_svg_().startswith("<svg")
    assert FRENCH.cards("AC 2C")._repr_svg_().startswith("<svg")


def test_rank_orders():
    order = RankOrder(SPANISH, [4, 5, 6, 7, 10, 11, 12, 1, 2, 3])
    assert texts(order.sorted("3o 4c 1o 12o")) == "12o 1o 3o 4c"
    assert (order.strength("4b"), order.strength("3o"), order.pack) == (0, 9, SPANISH)
    assert eval(repr(order)) == pickle.loads(pickle.dumps(order)) == order != order.ranks
    assert hash(copy.copy(order)) == hash(order)
    with pytest.raises(CardRulesError, match="each rank"):
        RankOrder(FRENCH, range(1, 13))


@pytest.mark.parametrize(
    ("pack", "seed", "deal_number", "top"),
    [
        (FRENCH, 7, 1, "3S 5D 6H AD 9C QD JH 7D 2H 7C"),
        (FRENCH, "7", 2, "8D 8H 7S 2C 3H 5H TD 9H KH 5D"),
        (SPANISH, "cantó", 1, "6c 2c 7e 5o 3b 12c 10b 12b 12o 5c"),
    ],
)
def test_shuffle_vectors(pack, seed, deal_number, top):
    assert texts(shuffle(pack, seed, deal_number)[:10]) == top


@given(st.integers() | st.text(max_size=20), st.integers(1, 10**6))
def test_the_shuffle_is_the_one_that_the_manual_describes(seed, number):
    keys = (f"cardrules/deal {number}/{block}/{seed}" for block in itertools.count())
    stream = (byte for key in keys for byte in hashlib.shake_256(key.encode()).digest(128))
    cards = list(FRENCH)
    for last in range(51, 0, -1):
        other = next(byte for byte in stream if byte < 256 - 256 % (last + 1)) % (last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    assert shuffle(FRENCH, seed, number) == shuffle(FRENCH, str(seed), number) == tuple(cards)


def chi_square(counts, cells):
    expected = sum(counts.values()) / cells
    assert len(counts) == cells
    return sum((seen - expected) ** 2 / expected for seen in counts.values())


def test_the_shuffle_is_fair():
    """Each bound is the 99.9th percentile of chi-square for its degrees of freedom."""
    four = list(FRENCH)[:4]
    assert chi_square(collections.Counter(shuffle(four, seed) for seed in range(6000)), 24) < 49.7
    places = collections.Counter(
        p for n in range(1, 2001) for p in enumerate(shuffle(FRENCH, 0, n))
    )
    assert chi_square(places, 52 * 52) * 51 / 52 < 2830


@pytest.mark.parametrize("shift", [6, 14, 28])
def test_numbers_are_fair_for_limits_that_do_not_divide_their_bytes(shift):
    for source in (Stream("0", "test"), Dice("0", "test")):
        draws = (source.below(3 << shift) >> shift for _ in range(3000))
        assert chi_square(collections.Counter(draws), 3) < 13.8


def test_seeds():
    assert shuffle(FRENCH, None) != shuffle(FRENCH, None)
    for bad in (1.5, True, b"7"):
        with pytest.raises(TypeError, match="seed"):
            shuffle(FRENCH, bad)
    for long in ("x" * 1001, 10**5000):
        with pytest.raises(CardRulesError, match="at most 1000"):
            shuffle(FRENCH, long)


def test_cut_and_deal():
    cards = FRENCH.sequence("AC 2C 3C 4C 5C 6C 7C")
    assert texts(cut(cards, 2)) == "3C 4C 5C 6C 7C AC 2C"
    hands, rest = deal(cards, [3, 2])
    assert [*map(str, hands), texts(rest)] == ["AC 3C 5C", "2C 4C", "6C 7C"]
    assert list(map(str, deal(cards, [3, 3], packet=2)[0])) == ["AC 2C 5C", "3C 4C 6C"]
    with pytest.raises(CardRulesError, match="cannot deal 8 cards from 7"):
        deal(cards, [4, 4])
    with pytest.raises(CardRulesError, match="from 0 to 7"):
        cut(cards, 8)
    with pytest.raises(TypeError):
        cut(cards, True)


def test_an_empty_set_goes_with_either_pack():
    nothing, taps = FRENCH.cards(), SPANISH.cards("5o 1b")
    assert (nothing | taps, nothing <= taps, nothing >= "5o") == (taps, True, False)
    assert ("5o" in nothing, bool(nothing & taps), taps - nothing) == (False, False, taps)
    with pytest.raises(CardRulesError, match="French"):
        FRENCH.cards("2C") | taps
    with pytest.raises(CardRulesError, match="'zz' is not a card"):
        nothing | "zz"


def test_a_pack_refuses_the_bit_and_the_index_of_a_card_that_it_lacks():
    eight = FRENCH.card("8C")
    with pytest.raises(CardRulesError, match="no card of"):
        SPANISH.from_mask(eight.mask)
    with pytest.raises(CardRulesError, match="no card of"):
        SPANISH.at(eight.index)


@pytest.mark.parametrize("text", ["QS KH", "QS 2C", ""])
def test_in_takes_one_card(text):
    with pytest.raises(NotationError, match="expected one card"):
        assert text in FRENCH.cards("QS 2C")


@given(st.lists(st.sampled_from(["2C", "TH", "qs", "QS", "??", "10", "é♠", "2"])), st.data())
def test_a_hand_is_read_quickly_only_as_it_would_be_slowly(words, data):
    gaps = [data.draw(st.sampled_from("  ,x")) for _ in words]
    text = "".join(gap + word for gap, word in zip(gaps, words, strict=True))[1:]
    is_usual = {*gaps[1:]} <= {" "} and sorted(words) == sorted({*words} & {"2C", "TH", "QS"})
    assert FRENCH._usual_hand(text) == (FRENCH.cards(words).mask if is_usual else 0)


def test_a_card_named_twice_is_told_after_pickling():
    with pytest.raises(CardRulesError) as caught:
        FRENCH.cards("QS 2C qs")
    assert str(pickle.loads(pickle.dumps(caught.value))) == "QS is named twice"

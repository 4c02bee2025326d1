import pytest
from hypothesis import given, strategies as st

from cardrules import CardRulesError
from cardrules.cards import FRENCH, SPANISH, RankOrder
from cardrules.tricks import follow_suit, trick_winner


def test_follow_suit():
    assert str(follow_suit("2C 9H KH", "4H")) == "9H KH"
    assert str(follow_suit("2C 9H", "4S")) == str(follow_suit("2C 9H", None)) == "2C 9H"
    assert str(follow_suit(list(SPANISH.cards("3c 5o")), "7c")) == "3c"
    assert str(follow_suit(["3c", "5h"], "7c")) == "3C"


@given(st.data(), st.sampled_from([FRENCH, SPANISH]))
def test_the_highest_trump_or_else_the_highest_of_the_suit_led_wins(data, pack):
    ranks = data.draw(st.permutations(sorted({card.rank for card in pack})))
    trump = data.draw(st.sampled_from([None, *pack.suits]))
    cards = data.draw(st.lists(st.sampled_from(list(pack)), min_size=1, max_size=6, unique=True))
    best = max(cards, key=lambda c: (c.suit == trump, c.suit == cards[0].suit, ranks.index(c.rank)))
    assert cards[trick_winner(cards, RankOrder(pack, ranks), trump)] == best


@pytest.mark.parametrize(("cards", "cause"), [("", "at least one"), ("2C 2C", "twice")])
def test_impossible_tricks(cards, cause):
    with pytest.raises(CardRulesError, match=cause):
        trick_winner(cards, RankOrder(FRENCH, range(1, 14)))

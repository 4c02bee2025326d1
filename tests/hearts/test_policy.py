"""The rules of thumb of Hearts."""

import random

import pytest
from hearts_tables import SUITS, any_start, deal, moon_deal, on_lead_with, played
from stacked_deals import play_cards, stack, texts

from cardrules import apply, bots, engine, hearts, legal_actions, position, view
from cardrules.cards import FRENCH, Dice
from cardrules.hearts._policy import Policy


def at(state, seat):
    return state._table, seat, state.hands[seat].mask


OMNIBUS = {"jack_of_diamonds": -10}


def choice(state):
    return str(bots.simple(view(state, state.turn)))


def to_pass(hand, **options):
    return hearts.new_game(seed=1, hands=stack(FRENCH, [13] * 4, hand), **options)


def second_trick(hand, table, **options):
    """After a trick of clubs, a seat with *hand* plays next to the cards on the *table*."""
    hands = [[card] for card in ("2C", "AC", "3C", "4C")]
    for at, cards in enumerate([*table.split(), hand], 1):
        hands[at % 4].append(cards)
    return play_cards(deal(*hands, must_break_hearts=False, **options), f"2C AC 3C 4C {table}")


@pytest.mark.parametrize("seed", range(10))
def test_it_never_peeks(seed):
    rng, policy = random.Random(seed), Policy()
    for state in played(any_start(rng), rng)[:-1]:
        seat = rng.choice(state.waiting)
        chosen, weighed = policy.choose(*at(state, seat)), policy.candidates(*at(state, seat))
        for action in chosen, *weighed:
            apply(state, action, seat)
        sample = engine.sample_state(view(state, seat), seed)
        assert (policy.choose(*at(sample, seat)), policy.candidates(*at(sample, seat))) == (
            chosen,
            weighed,
        )


@pytest.mark.parametrize("seed", range(3))
def test_a_simple_playout_is_four_simple_seats(seed):
    start = state = any_start(random.Random(seed))
    while not state.is_deal_over:
        state = apply(state, choice(state))
    assert engine.playouts(start, 1, policy="simple") == state.payoffs


@pytest.mark.parametrize(
    ("hand", "options", "cards"),
    [
        pytest.param("QKA.2345.234.234", {}, "QS KS AS", id="bare high spades"),
        pytest.param("2345678Q.KA.A.23", {}, "AD KH AH", id="keeps a guarded queen"),
        pytest.param("9TJ.2345.678.567", {}, "6D 7D 8D", id="keeps its low spades"),
        pytest.param("234.2345.JKA.789", {}, "JD KD AD", id="high diamonds"),
        pytest.param("234.2345.JKA.789", {"jack_of_diamonds": -1}, "7C 8C 9C", id="keeps the jack"),
    ],
)
def test_the_cards_that_it_passes(hand, options, cards):
    assert choice(to_pass(hand, **options)) == f"pass {cards}"


@pytest.mark.parametrize(
    ("hand", "table", "options", "card"),
    [
        pytest.param("23Q.23456.2345.", "KS", {}, "QS", id="drops the queen under the king"),
        pytest.param("25Q.23456.2345.", "9S", {}, "5S", id="takes no queen"),
        pytest.param("25A.23456.2345.", "9S", {}, "5S", id="hides its ace from her"),
        pytest.param("25A.23456.2345.", "9S 8S 7S", {}, "AS", id="sheds its ace when last"),
        pytest.param("KA.234567.2345.", "9S", {}, "AS", id="has only her takers"),
        pytest.param("234.28K.234567.", "9H", {}, "8H", id="ducks as high as it can"),
        pytest.param("234.TJK.234567.", "9H", {}, "TH", id="hopes to be overtaken"),
        pytest.param("234.TJK.234567.", "9H 2H 3H", {}, "KH", id="takes high when it must"),
        pytest.param("23Q.2345678KA..", "9D", {}, "QS", id="throws the queen"),
        pytest.param("23A.2345678KA..", "9D", {}, "AS", id="throws what would take her"),
        pytest.param("2345A.KA..56789", "9D", {}, "AH", id="throws a high heart"),
        pytest.param("234.23456.2JQA.", "9D 3D 4D", OMNIBUS, "JD", id="cashes the jack"),
        pytest.param("234.23456.23QA.", "JD", OMNIBUS, "AD", id="takes the jack"),
        pytest.param("234.23456.234J.", "9D", OMNIBUS, "4D", id="waits with the jack"),
        pytest.param("234.23456.JQKA.", "", OMNIBUS, "JD", id="leads a master jack"),
        pytest.param("9TJ.23456.2345.", "", {}, "9S", id="smokes out the queen"),
        pytest.param("23Q.9TJQK.2345.", "", {}, "2D", id="spends none of her guards"),
        pytest.param("KA.9TJQK.789TJ.", "", {}, "7D", id="leads none of her takers"),
    ],
)
def test_the_card_that_it_plays(hand, table, options, card):
    assert choice(second_trick(hand, table, **options)) == f"play {card}"


def test_it_sheds_a_high_club_on_the_first_trick():
    assert choice(play_cards(deal("2C", "234.234.2345.38A"), "2C")) == "play AC"


@pytest.mark.parametrize(
    ("scores", "moon"),
    [([0, 0, 0, 0], "add"), ([80, 30, 50, 30], "add"), ([80, 20, 50, 30], "subtract")],
)
def test_it_adds_a_moon_unless_that_loses_the_match(scores, moon):
    assert choice(moon_deal(moon="choice", scores=scores)) == f"moon {moon}"


def test_a_search_weighs_one_of_cards_that_are_alike():
    state = on_lead_with("JQK.2.9TJQ.5679")
    weighed = texts(play.card for play in Policy().candidates(*at(state, 1)))
    assert " ".join(weighed) == "5C 9C 9D JS"


def test_a_search_weighs_a_few_passes_and_those_that_empty_a_suit():
    weighed = bots.Search(40, seed=1).values(view(to_pass("2345QKA.QKA.2.23"), 0))
    assert 10 < len(weighed) < 15
    for suit in "2D", "2C 3C", "QH KH AH":
        assert any(action.cards >= suit for action in weighed)


def test_a_search_imagines_the_choice_of_a_moon():
    state = deal(*SUITS, moon="choice")
    for _ in range(48):
        state = apply(state, legal_actions(state)[0])
    assert list(bots.Search(4, seed=1).values(view(state, 0)).values()) == [0]
    state = moon_deal(moon="choice")
    assert bots.Search(4, seed=1)(view(state, 2)) == hearts.Moon("add")


def test_it_beats_random_seats():
    assert bots.duel("hearts", bots.simple, bots.Random(1), 3, seed=1).margin > 3


def against_a_shooter(hand, trick, **options):
    """Seat 0 is last to a *trick* that seat 1 led, which has won every one so far."""
    hands = [hand, "3D", "5D", "7H"]
    taken = ["", FRENCH.cards(FRENCH) - " ".join([*hands, trick]), "", ""]
    return position("hearts", hands=hands, turn=0, trick=trick, taken=taken, **options)


@pytest.mark.parametrize(
    ("hand", "trick", "guard", "usual"),
    [
        ("AH 3C", "AS 2S 3S", "3C", "AH"),  # it keeps a stopper
        ("4H KH", "QH 8H 9H", "KH", "4H"),  # it takes a trick with points
        ("4H KD", "2S AS 3S", "4H", "KD"),  # it gives another seat a heart
    ],
)
def test_it_stops_a_moon_unless_there_is_none_to_shoot(hand, trick, guard, usual):
    assert choice(against_a_shooter(hand, trick)) == f"play {guard}"
    assert choice(against_a_shooter(hand, trick, moon="none")) == f"play {usual}"


def test_a_search_seldom_imagines_the_queen_with_a_seat_that_could_have_thrown_her():
    played = FRENCH.cards(FRENCH) - "3S 4S QS 5S 6S 7S 2D 3D 4D 5D 6D 7H"
    hands = ["3S 4S 2D", "?? ?? ??", "?? ?? ??", "?? ?? ??"]
    voids = [[], ["diamonds"], [], []]
    state = position("hearts", hands=hands, turn=0, played=played, voids=voids, seed=2)
    state = apply(state, "2D")
    state = apply(state, next(a for a in legal_actions(state) if a.card != FRENCH.card("QS")))
    seen, policy, dice = view(state, 0), Policy(), Dice(0)
    sampler, queen = engine.Sampler(seen, 0), FRENCH.card("QS").mask
    fair = [sampler.draw()._secrets for _ in range(300)]
    imagined = [policy._imagine(sampler._sampling, dice) for _ in fair]
    before, after = (sum(s.dealt(1) & queen != 0 for s in each) for each in (fair, imagined))
    assert after < before / 3


def test_a_search_imagines_its_own_moon_unwatched_half_the_time():
    state = against_a_shooter("4H KH", "QH 8H 9H")
    table, hand, policy, dice = state._table, state.hands[0].mask, Policy(), Dice(0)
    answers = []
    for _ in range(200):
        policy._imagine(engine.Sampler(view(state, 1))._sampling, dice)
        answers.append(str(policy.play_on(table, hand, dice)))
    assert set(answers) == {"play KH", "play 4H"}
    assert 70 < answers.count("play KH") < 130

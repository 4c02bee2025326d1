"""Setting a table up, and changing it between deals."""

import pickle

import pytest
from playing import GAMES, random_states, rules_of, walk

import cardrules
from cardrules import CardRulesError, IllegalAction, end_match, hearts, phom, records, reseat, view
from cardrules.core._dealing import read_rules
from cardrules.core._registry import find_game
from cardrules.core._values import seats_with


def between(game, **options):
    return random_states(game, 3, rules_of(game, max_deals=None, **options), deals=2)[-1]


def test_options_are_keywords_that_change_the_preset():
    state = cardrules.new_game("samloc", "common", players=3, seed=1)
    assert (state.rules.players, state.rules.lost_sam, state.game) == (3, "everyone", "samloc")
    with pytest.raises(CardRulesError, match="players must be from 2 to 5"):
        cardrules.new_game("samloc", players=6)
    with pytest.raises(TypeError, match="did you mean 'players'"):
        cardrules.samloc.new_game(player=3)
    with pytest.raises(CardRulesError, match="did you mean 'players'"):
        read_rules(find_game("samloc"), "common", {"player": 3})


@pytest.mark.parametrize("game", GAMES)
def test_the_seed_deals_what_the_hands_leave_open(game):
    whole = cardrules.new_game(game, seed=1)
    mine, some = whole.hands[1], list(whole.hands[2])
    hands = [None, mine, " ".join([*map(str, some[:2]), *["??"] * (len(some) - 2)]), None]
    one, again, other = (cardrules.new_game(game, hands=hands, seed=seed) for seed in (2, 2, 3))
    assert one == again
    assert one.hands[0] != other.hands[0]
    assert one.hands[1] == other.hands[1] == mine
    assert some[0] in one.hands[2] & other.hands[2]
    assert records.loads(records.dumps(one)) == one
    assert cardrules.new_game(game, hands=[None] * 4, seed=1) == whole


def test_a_given_stock_is_kept_out_of_the_open_hands():
    stock = phom.new_game(seed=1).stock
    state = phom.new_game(hands=[phom.new_game(seed=1).hands[0], None, None, None], stock=stock)
    assert state.stock == stock
    state = phom.new_game(hands=[None] * 4, stock=stock, seed=2)
    assert state.stock == stock


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        (["2C ??", None, None, None], "too short: it has 2 cards"),
        (["2C 2C", None, None, None], "2C is dealt twice to seat 0"),
        ([None] * 3, "4 seats, but 3 hands"),
    ],
)
def test_hands_that_cannot_be_filled_are_refused(hands, cause):
    with pytest.raises(CardRulesError, match=cause):
        hearts.new_game(hands=hands)


def test_the_next_deal_may_be_fixed_in_part():
    end = random_states("hearts", 1)[-1]
    assert cardrules.next_deal(end, [None, "QS" + " ??" * 12, None, None]).hands[1] >= "QS"


@pytest.mark.parametrize("game", ["phom", "samloc"])
def test_reseating_keeps_scores_and_counts_through_a_save(game):
    end = between(game)
    state = reseat(end, [2, None, 0])
    assert state.scores == (end.scores[2], 0, end.scores[0])
    assert (state.rules.players, state.deal_number, state.ply) == (3, 3, end.ply + 1)
    later = walk(state, 1)[-1]
    for twin in (records.loads(records.dumps(later)), pickle.loads(pickle.dumps(later))):
        assert (twin, twin.ply, view(twin, 1)) == (later, later.ply, view(later, 1))
    assert [result.deal_number for result in later.results] == [3]


@pytest.mark.parametrize(
    ("seats", "cause"),
    [([0, 0], "two places"), ([0, 4], "from 0 to 3"), ([0], "players must be from 2")],
)
def test_a_table_that_cannot_be_is_refused(seats, cause):
    with pytest.raises(CardRulesError, match=cause):
        reseat(between("phom"), seats)


@pytest.mark.parametrize("game", ["hearts", "phom", "samloc"])
def test_a_sitting_ends_as_it_stands_and_saves_so(game):
    before = between(game)
    end = end_match(before)
    best = (min if game == "hearts" else max)(before.scores)
    assert (end.is_over, end.scores, end.ply) == (True, before.scores, before.ply)
    assert end.winners == seats_with(end.scores, best)
    assert end.results == before.results
    for twin in (records.loads(records.dumps(end)), pickle.loads(pickle.dumps(end))):
        assert (twin, twin.winners, len(twin.results)) == (end, end.winners, 2)
    assert isinstance(view(end, 0).events[-1], cardrules.MatchWon)


@pytest.mark.parametrize("change", [end_match, lambda state: reseat(state, [0, 1])])
def test_a_table_changes_only_between_deals(change):
    first, *_, last = random_states("phom", 1)
    for state, code in ((first, "deal_not_over"), (last, "match_over")):
        with pytest.raises(IllegalAction) as caught:
            change(state)
        assert caught.value.code == code
    with pytest.raises(TypeError, match="state"):
        change(None)


def test_a_view_says_why_for_its_own_seat_alone():
    state = cardrules.apply(hearts.new_game(seed=7, after_pass=True), "2C")
    seen = view(state, state.turn)
    assert cardrules.why_illegal(seen, "3D") == cardrules.why_illegal(state, "3D") != "a reason"
    assert cardrules.why_illegal(seen, "3C", state.turn) is None
    with pytest.raises(CardRulesError, match="only for its own seat"):
        cardrules.why_illegal(seen, "3D", 0)

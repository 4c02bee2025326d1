"""Positions of Sâm lốc with no past, stopped deals and deal seeds."""

import collections
import json
import random

import pytest
from samloc_deals import (
    DRAGON,
    FOUR_PAIRS,
    NINES,
    SEVENS,
    calling,
    deal,
    mixed_deal,
    past_of,
    played_out,
)
from stacked_deals import legal, paid, run

import cardrules
from cardrules import (
    CardRulesError,
    View,
    apply,
    bots,
    engine,
    legal_actions,
    records,
    samloc,
    view,
)

FIELDS = ("to_beat", "last_player", "out_of_round", "played", "sam_caller")
TEN = "?? " * 10


def position(*hands, turn=0, rules="default", seed=1, **fields):
    fields |= {"players": len(hands), "hands": hands, "turn": turn, "seed": seed}
    return cardrules.position("samloc", rules, **fields)


def copy_of(state, **more):
    fields = {name: getattr(state, name) for name in FIELDS} | more
    return cardrules.position("samloc", state.rules, hands=state.hands, turn=state.turn, **fields)


@pytest.mark.parametrize("seed", range(40))
def test_a_copy_plays_and_pays_the_same(seed):
    rng = random.Random(seed)
    path = played_out(mixed_deal(rng), rng)
    end, seats = path[-1], range(len(path[0].hands))
    begun = [at for at, state in enumerate(path[:-1]) if state.played]
    chopped = [at for at in begun if len(path[at].history[-1][1].cards) in (4, 6, 8)]
    for at in {*begun[-2:], *chopped[:2], *rng.sample(begun, min(1, len(begun)))}:
        copy, bare = copy_of(path[at], **past_of(path[: at + 1])), copy_of(path[at])
        assert copy.previous is None
        assert copy.payments == path[at].payments
        for state, (seat, action) in zip(path[at:], end.history[at:], strict=False):
            wanted = state.turn, [legal_actions(state, s) for s in seats]
            for each in (copy, bare):
                assert (each.turn, [legal_actions(each, s) for s in seats]) == wanted
            copy, bare = apply(copy, action, seat), apply(bare, action, seat)
        assert copy.results[0].to_dict() == end.results[0].to_dict()


@pytest.mark.parametrize("seed", range(10))
def test_a_copy_saves_and_is_sampled(seed):
    rng = random.Random(seed)
    path = played_out(mixed_deal(rng, instant_wins=False), rng)
    at = rng.choice([at for at, state in enumerate(path[:-1]) if state.played] or [0])
    rest = played_out(copy_of(path[at], **past_of(path[: at + 1])), rng)
    for state in (rest[0], rng.choice(rest), rest[-1]):
        seat = rng.choice([None, 0, 1])
        seen = view(state, seat)
        assert records.loads(records.dumps(state)) == state
        assert View.from_dict(json.loads(json.dumps(seen.to_dict()))) == seen
        assert view(engine.Sampler(seen, seed=1).draw(), seat) == seen
        assert records.validate(records.dumps(state, seat=0)).verdict in ("valid", "consistent")


def test_it_is_never_the_first_play():
    state = position("3S 9D", "4S")
    assert legal(state) == ["play 3S", "play 9D"]
    assert state.key == position("3S 9D", "4S", played="KS").key


def test_what_is_left_out_is_worked_out():
    assert position("3S", "4S", "5S", to_beat="KS").last_player == 2
    assert position("3S", "4S", "5S", to_beat="KS", last_player=1).out_of_round == (2,)
    assert position("3S", "4S", "5S", to_beat="KS", out_of_round=[2]).last_player == 1
    data = view(position("3S", "4S", to_beat="KS KD"), 0).to_dict()
    assert str(position("3S", "4S", to_beat=data["to_beat"]).played) == "KD KS"


def test_bao_1_is_judged():
    hands, rules = ("9D", "4S KS", "5S AS"), {"rules": "traditional", "to_beat": "6S"}
    assert run(position(*hands, **rules), "9D").results[0].at_fault == 2
    rules["last_player"] = 1
    assert run(position(*hands, **rules), "9D").results[0].at_fault is None
    assert run(position(*hands, **rules, passed_on="6S"), "9D").results[0].at_fault == 2


@pytest.mark.parametrize(
    ("chops", "owed"),
    [([], [15]), ([[0, 1]], [30]), ([[1, 0]], [15, 15]), ([[0, (1, "5S 5C 5D 5H")]], [15, 15])],
)
def test_chops_go_on_if_they_made_the_play(chops, owed):
    end = run(position(NINES, "3S", to_beat=SEVENS, chops=chops), NINES)
    assert [payment.amount for payment in end.payments if payment.reason == "chop"] == owed


def test_unknown_cards_are_uniform_among_those_that_fit():
    named = {"3S", "4S", "5S", "6S", "2S", "2C", "2D", "2H"}
    fields = {"rules": "traditional", "to_beat": "4S", "played": "5S 6S"}
    sampler = engine.Sampler(view(position("3S", "??", **fields), 0), seed=1)
    counts = collections.Counter(str(sampler.draw().hands[1]) for _ in range(1320))
    assert (len(counts), named & set(counts)) == (44, set())
    assert sum((n - 30) ** 2 / 30 for n in counts.values()) < 80
    assert not named & {str(position("3S", "??", seed=n, **fields).hands[1]) for n in range(60)}


def test_a_hint_at_a_real_table():
    seen = view(position("2H 4D", "??", "?? ?? ??"), 0)
    assert str(bots.Search(seed=1)(seen)) == "play 2H"


@pytest.mark.parametrize(
    ("hands", "fields", "words"),
    [
        (["3S", ""], {}, "from 1 to 10 cards"),
        (["3S", TEN + "??"], {}, "from 1 to 10 cards"),
        ([TEN, TEN], {}, "played last"),
        (["3S", "?? " * 9], {"to_beat": "4S 4D"}, "played last"),
        (["3S", "4S"], {"to_beat": "3S"}, "two places"),
        (["3S", "4S"], {"played": "4S"}, "two places"),
        (["3S", "4S"], {"to_beat": "5S 6S"}, "combination"),
        (["?? " * 9, TEN], {"played": "4S 5S"}, "only 1 have left"),
        (["3S", "4S"], {"last_player": 1}, "need a play"),
        (["3S", "4S"], {"to_beat": "5S", "last_player": 0}, "its own play"),
        (["3S", "4S", "6S"], {"to_beat": "5S", "last_player": 1, "out_of_round": []}, "skipped"),
        (["3S", "4S"], {"to_beat": "5S", "last_player": 1, "out_of_round": [1]}, "made the play"),
        (["3S", "4S", "6S"], {"to_beat": "2S", "out_of_round": [0]}, "seat 0's turn"),
        (["3S", "4S", "6S"], {"to_beat": "5S", "out_of_round": [1], "pass_lasts": False}, "asked"),
        (["3S", "4S"], {"sam_caller": 0}, "sam_caller"),
        (["3S", TEN], {"sam_caller": 1}, "sam_caller"),
        (["3S", "2S"], {"rules": "traditional"}, "nothing but 2s"),
        (["3S", "4S"], {"to_beat": "5S", "passed_on": "5S"}, "just passed"),
    ],
)
def test_what_no_play_reaches(hands, fields, words):
    with pytest.raises(CardRulesError, match=words):
        position(*hands, **fields)


def minimax(state, seat):
    if state.is_deal_over:
        return state.results[-1].payoffs[seat]
    values = [minimax(apply(state, action), seat) for action in legal_actions(state)]
    return max(values) if state.turn == seat else min(values)


@pytest.mark.parametrize("seed", range(16))
def test_the_solver_is_exact(seed):
    rng = random.Random(seed)
    small = rng.sample(["3S", "3H", "4D", "8C", "8H", "KS", "KD", "AC", "2S"], 6)
    hands = [small[:2], small[2:5], small[5:]]
    if seed % 4 == 0:
        hands = [["2H", "TS", "TD"][: 2 + seed % 3], [*SEVENS.split(), small[0]]]
    options = {"pass_lasts": seed % 3 == 0, "duty_on_pass": seed % 5 > 1}
    state = position(*hands, rules=["default", "common"][seed // 4 % 2], **options)
    wanted = {action: minimax(apply(state, action), 0) for action in legal_actions(state)}
    assert engine.solve(state) == wanted


class TestStopping:
    def chopped(self):
        state = deal("2S", FOUR_PAIRS, "", cong_streaks=[0, 1, 2], cong_leads=False, max_deals=3)
        return run(state, f"2S, {FOUR_PAIRS}, pass, pass")

    def test_nothing_is_shown_or_won(self):
        state = self.chopped()
        end = cardrules.stop_deal(state)
        (result,) = end.results
        assert (paid(state.payments), end.payments) == ([(0, 1, 15, "chop")], ())
        assert (type(result), result.ending, result.winner) == (samloc.Result, "stopped", None)
        assert not any([*result.leftovers, *view(end, 0).shown_hands])
        assert View.from_dict(view(end, 0).to_dict()) == view(end, 0)
        assert records.loads(records.dumps(end)) == end

    def test_the_payments_come_to_the_points(self):
        end = cardrules.stop_deal(self.chopped(), [3, -8, 5])
        assert paid(end.payments) == [(1, 0, 3, "stopped"), (1, 2, 5, "stopped")]
        assert end.payments[0].describe() == "seat 1 pays 3 to seat 0 (set by the table)"

    def test_the_next_deal_opens_with_the_same_runs(self):
        end = cardrules.stop_deal(self.chopped())
        after, moved = apply(end, "deal"), cardrules.reseat(end, [2, 1])
        assert end.cong_streaks == after.cong_streaks == (0, 1, 2)
        assert (after.opening, moved.opening, moved.cong_streaks) == (True, True, (2, 1))

    def test_a_seat_s_record_goes_on_from_it(self):
        after = apply(cardrules.stop_deal(self.chopped()), "deal")
        end = played_out(after, random.Random(1))[-1]
        assert records.validate(records.dumps(end, seat=2)).verdict == "consistent"

    @pytest.mark.parametrize("instant_wins", [False, True])
    def test_before_any_play(self, instant_wins):
        end = cardrules.stop_deal(calling(DRAGON, "3C KD", instant_wins=instant_wins, max_deals=2))
        assert (end.is_calling, apply(end, "deal").opening) == (False, True)
        assert View.from_dict(view(end, 1).to_dict()) == view(end, 1)


def test_a_deal_seed_deals_one_deal():
    state = samloc.new_game(seed=1, deal_seed=2, max_deals=2)
    assert state.hands == samloc.new_game(seed=2).hands
    second = apply(cardrules.stop_deal(state), "deal")
    assert second.hands == samloc.new_game(seed=1, deal_number=2, max_deals=2).hands

"""The house rules of Sâm lốc, and a table whose players change."""

import json
import random

import attrs
import pytest
from samloc_deals import (
    DRAGON,
    FOUR_PAIRS,
    NINES,
    ODDMENTS,
    SEVENS,
    calling,
    deal,
    mixed_deal,
    passes,
    played_out,
)
from stacked_deals import code_of, legal, news, paid, run, same_position, told

from cardrules import CardRulesError, end_match, next_deal, records, reseat, samloc, view
from cardrules.core._registry import find_game
from cardrules.samloc._encoding import Encoding

RUN_OF_8 = "3S 4D 5S 6S 7S 8S 9S TS"
RUN_OF_9 = f"{RUN_OF_8} JS"
KINGS = "KS KC KD KH"


def after_leading(cards, state):
    return passes(run(state, cards))


def test_every_option_is_a_keyword_and_says_what_it_is_about():
    assert all(field.metadata["schema"]["description"] for field in attrs.fields(samloc.Rules))
    rules = samloc.new_game("common", players=3).rules
    assert rules == attrs.evolve(samloc.PRESETS["common"], players=3)


class TestLostSam:
    @pytest.mark.parametrize(
        ("preset", "points"), [("traditional", (-40, 40, 0)), ("common", (-40, 20, 20))]
    )
    def test_whom_the_caller_pays(self, preset, points):
        (result,) = run(calling("3S", "KS", "", preset=preset), "sam, 3S, KS").results
        assert (result.points, result.winner, result.ending) == (points, 1, "sam_lost")
        assert {payment.reason for payment in result.payments} == {"sam_lost"}

    def test_the_seat_that_blocked_wins_even_if_everyone_is_paid(self):
        end = run(calling("3S", "", "KS", preset="common", max_deals=2), "sam, 3S, pass, KS")
        assert (end.results[0].winner, run(end, "deal").leader) == (2, 2)


class TestOutOnTwos:
    def test_the_seat_pays_each_other_and_the_next_leads(self):
        state = deal(f"{RUN_OF_9} 2H", "", "", preset="common", max_deals=2, cong_streaks=[0, 1, 1])
        end = run(after_leading(RUN_OF_9, state), "2H")
        (result,) = end.results
        assert (result.points, result.ending, result.winner) == ((-30, 15, 15), "out_on_twos", 1)
        assert paid(result.payments) == [(0, 1, 15, "out_on_twos"), (0, 2, 15, "out_on_twos")]
        assert (result.cong, result.at_fault, end.cong_streaks) == ((), None, (0, 0, 0))
        assert (end.turn, end.last_player, next_deal(end, [*ODDMENTS, None]).leader) == (1, 0, 1)
        assert told(end)[3] == (
            "seat 0 pays 15 to seat 1 (going out on 2s)",
            "nhà 0 trả 15 cho nhà 1 (về bằng 2, thối 2)",
            "el jugador 0 paga 15 al jugador 1 (acabar amb dosos)",
        )

    @pytest.mark.parametrize(("stake", "ending"), [(None, "out"), (0, "out_on_twos")])
    def test_a_stake_of_nothing_still_loses(self, stake, ending):
        state = deal(f"{RUN_OF_8} 2H 2S", "", out_on_twos_stake=stake)
        assert run(after_leading(RUN_OF_8, state), "2H 2S").results[0].ending == ending

    def test_a_straight_with_a_two_wins(self):
        high = "7S 8S 9S TS JS QS KD"
        state = after_leading(high, deal(f"{high} AD 2H 3D", "", preset="common"))
        assert run(state, "AD 2H 3D").results[0].winner == 0

    def test_the_chop_of_its_last_play_is_paid(self):
        twos = "2S 2C 2D 2H"
        state = deal(f"3S 4S 5S 6S 7S 9H {twos}", f"{KINGS} AH", out_on_twos_stake=40)
        end = run(state, f"3S 4S 5S 6S 7S, pass, 9H, AH, pass, {KINGS}, {twos}")
        assert paid(end.payments) == [(1, 0, 15, "chop"), (0, 1, 40, "out_on_twos")]

    def test_nobody_is_at_fault_for_letting_it_go_out(self):
        state = deal("5C KC", f"{RUN_OF_8} 4H 2H", preset="common", leader=1)
        end = run(after_leading(RUN_OF_8, state), "4H, 5C, 2H")
        assert (end.results[0].at_fault, end.scores) == (None, (15, -15))

    @pytest.mark.parametrize("lost_sam", ["blocker", "everyone"])
    @pytest.mark.parametrize(("reopen", "opening"), [(True, True), (False, False)])
    def test_a_caller_has_lost_its_sam(self, lost_sam, reopen, opening):
        options = {"lost_sam": lost_sam, "reopen_after_sam": reopen, "out_on_twos_stake": 1}
        state = run(calling("", "", f"{RUN_OF_9} 2H", max_deals=2, **options), "2: sam")
        end = run(after_leading(RUN_OF_9, state), "2H")
        assert paid(end.payments) == [(2, 0, 20, "sam_lost"), (2, 1, 20, "sam_lost")]
        assert (end.results[0].ending, end.results[0].winner) == ("sam_lost", 0)
        assert run(end, "deal").opening is opening


@pytest.mark.parametrize(
    ("action", "duty_on_pass", "at_fault"),
    [("pass", True, 0), ("pass", False, None), ("5C", False, 0)],
)
def test_duty_on_pass(action, duty_on_pass, at_fault):
    options = {"last_card_duty": True, "duty_on_pass": duty_on_pass}
    state = after_leading(RUN_OF_8, deal("5C KC", f"{RUN_OF_8} 4H 9H", leader=1, **options))
    assert run(state, f"4H, {action}, 9H").results[0].at_fault == at_fault


class TestChops:
    def test_doubling(self):
        state = deal("2S", SEVENS, NINES, KINGS, chop_pay="doubling")
        state = run(state, f"2S, {SEVENS}, {NINES}")
        assert paid(passes(state).payments) == [(0, 1, 15, "chop"), (1, 2, 30, "chop")]
        assert paid(passes(run(state, KINGS)).payments)[2:] == [(2, 3, 60, "chop")]

    def test_doubling_begins_again_in_each_round(self):
        state = deal(f"2S {NINES}", f"{SEVENS} 2H", chop_pay="doubling")
        state = passes(run(passes(run(state, f"2S, {SEVENS}")), f"2H, {NINES}"))
        assert paid(state.payments) == [(0, 1, 15, "chop"), (1, 0, 15, "chop")]

    @pytest.mark.parametrize(
        ("script", "payments"),
        [
            (f"4S 4C 4D 4H, {SEVENS}", []),
            (f"4S 4C 4D 4H, {SEVENS}, {NINES}", []),
            (f"2S, {SEVENS}, {NINES}", [(1, 2, 30, "chop")]),
            (f"2S 2H, {SEVENS}", [(0, 1, 15, "chop")]),
        ],
    )
    def test_needs_two(self, script, payments):
        state = deal("4S 4C 4D 4H 2S 2H", SEVENS, NINES, chop_needs_two=True)
        assert paid(passes(run(state, script)).payments) == payments

    def test_four_twos_are_a_quad_and_no_two(self):
        state = deal("2S 2C 2D 2H", FOUR_PAIRS, chop_needs_two=True)
        assert passes(run(state, f"2S 2C 2D 2H, {FOUR_PAIRS}")).payments == ()


@pytest.mark.parametrize(("red", "rot"), [(None, 15), (0, 5), (12, 29)])
def test_red_twos(red, rot):
    end = run(deal(DRAGON, "2S 2D 2H 3C 5C 7C 9C JC KC AD", red_two_stake=red), DRAGON)
    assert paid(end.payments)[1] == (1, 0, rot, "thoi")


class TestOpening:
    def test_it_overrides_the_leader_and_a_seat_twice_cong(self):
        state = deal(
            ODDMENTS[1],
            ODDMENTS[0],
            "3D 4D 5D 6D 7D 8D 9D JD KD AS",
            cong_streaks=[0, 0, 2],
            opening=True,
        )
        assert (state.opening, state.leader, state.cong_streaks) == (True, 1, (0, 0, 2))
        assert (view(state, 0).opening, code_of(state, "4C")) == (True, "opening_card_missing")

    def test_instant_wins_tie_from_the_lowest_card(self):
        hands = "3D 4C 5D 6D 7D 8D 9D TD JD QD", DRAGON
        assert [calling(*hands, instant_wins=True, opening=o).turn for o in (False, True)] == [0, 1]

    def test_it_is_saved_only_if_true(self):
        end = run(deal(DRAGON, ODDMENTS[0], max_deals=2), DRAGON)
        for opening in False, True:
            state = next_deal(end, ODDMENTS[::-1], opening=opening)
            text = records.dumps(state)
            assert json.loads(text)["deals"][1].get("opening") == (opening or None)
            assert (records.loads(text), state.leader) == (state, int(opening))
        assert same_position(next_deal(end, opening=False), run(end, "deal"))

    def test_it_must_be_true_or_false(self):
        with pytest.raises(TypeError, match="opening must be true or false"):
            samloc.new_game(opening=1)


class TestATableThatChanges:
    def end(self, script=DRAGON, state=deal):
        """Seat 1 wins; seat 2 has been cóng twice, and seat 0 once."""
        start = {"leader": 1, "cong_streaks": [0, 0, 1], "cong_leads": False, "max_deals": None}
        return run(state(ODDMENTS[0], DRAGON, ODDMENTS[1], **start), script)

    def test_scores_runs_and_the_lead_follow_their_players(self):
        state = reseat(self.end(), [2, None, 0, 1])
        assert (state.scores, state.cong_streaks) == ((-20, 0, -20, 40), (2, 0, 1, 0))
        assert (state.leader, state.opening, state.deal_number, state.ply) == (3, False, 2, 5)
        loaded = records.loads(records.dumps(state))
        assert (loaded, loaded.ply, loaded.rules.players) == (state, 5, 4)

    def test_if_the_winner_leaves_it_is_an_opening_deal(self):
        state = reseat(self.end(), [None, 2])
        assert (state.opening, state.cong_streaks) == (True, (0, 2))

    def test_after_a_sam_a_newcomer_is_not_taken_for_the_winner(self):
        assert reseat(self.end(f"sam, {DRAGON}", calling), [None, 1]).opening

    def test_a_table_of_six_is_refused(self):
        with pytest.raises(CardRulesError, match="players must be from 2 to 5"):
            reseat(self.end(), [0, 1, 2, None, None, None])

    def test_the_sitting_ends(self):
        end = records.loads(records.dumps(end_match(self.end())))
        assert (end.is_over, end.winners, legal(end)) == (True, (1,), [])


@pytest.mark.parametrize("seed", range(40))
def test_payoffs_stay_within_the_bounds_that_the_adapters_state(seed):
    rng = random.Random(seed)
    states = played_out(mixed_deal(rng), rng)
    encoding, end = Encoding(find_game("samloc")), states[-1]
    low, high = encoding.payoff_bounds(end.rules)
    assert low <= min(end.payoffs) <= max(end.payoffs) <= high
    assert sum(len(encoding.spell(action)) for _, action in end.history) <= encoding.most_picks(
        end.rules
    )


@pytest.mark.parametrize(("chop_pay", "chops"), [("last", 6), ("doubling", 63)])
def test_the_bounds_allow_for_two_chops_by_each_seat(chop_pay, chops):
    bounds = Encoding(find_game("samloc")).payoff_bounds
    free, paid_for = (samloc.Rules(players=3, chop_pay=chop_pay, chop_stake=n) for n in (0, 1))
    assert bounds(paid_for)[1] - bounds(free)[1] == chops


@pytest.mark.parametrize(("pass_lasts", "asked"), [(True, 2), (False, 1)])
def test_how_long_a_pass_lasts(pass_lasts, asked):
    state = run(deal("3S KS", "AS", "9H", pass_lasts=pass_lasts), "3S, pass, 9H")
    assert state.out_of_round == ((1,) if pass_lasts else ())
    state = run(state, "KS")
    assert (state.turn, code_of(state, "AS", 1)) == (asked, "out_of_round" if pass_lasts else None)


class TestInstantWinKinds:
    BLACK = "3S 4S 5S 6S 7S 9C TC JC QC AC"
    BLACK_PAIRS = "3S 3C 5S 5C 7S 7C 9S 9C JS JC"
    MIXED = "3D 4D 5H 6D 8H TD QH KS KD 2S"
    NO_COLOUR = ("five_pairs", "three_triples", "four_twos", "straight")

    def dealt(self, kinds, *hands):
        return calling(*hands, instant_wins=True, instant_win_kinds=kinds)

    def test_a_kind_that_is_left_out_does_not_win(self):
        assert self.dealt(self.NO_COLOUR, self.BLACK, self.MIXED).is_calling
        assert self.dealt([], DRAGON, ODDMENTS[0]).is_calling

    def test_a_hand_has_the_best_of_those_listed(self):
        end = run(self.dealt(self.NO_COLOUR, self.MIXED, self.BLACK_PAIRS), "instant_win")
        assert news(end)[0] == samloc.WonAsDealt(1, 1, "five_pairs")

    def test_their_order_never_changes(self):
        triples = "4S 4D 4H 6S 6D 6H 8S 8D 8H KH"
        assert self.dealt(self.NO_COLOUR, self.BLACK_PAIRS, triples).turn == 1
        assert self.dealt(["three_triples", "one_colour"], self.BLACK_PAIRS, triples).turn == 0
        assert samloc.Rules(instant_win_kinds={*self.NO_COLOUR, "one_colour"}) == samloc.Rules()

    def test_what_is_no_list_of_kinds(self):
        with pytest.raises(CardRulesError, match="one_colour"):
            samloc.Rules(instant_win_kinds=["one_color"])
        with pytest.raises(TypeError, match="a list"):
            samloc.Rules(instant_win_kinds="straight")

    @pytest.mark.parametrize(("kinds", "verdict"), [(["straight"], "consistent"), ([], "invalid")])
    def test_a_log_with_no_hands(self, kinds, verdict):
        deals = [{"actions": ["1 instant_win"], "points": [-20, 20]}]
        rules = {"instant_wins": True, "players": 2, "instant_win_kinds": kinds}
        record = {"game": "samloc", "rules": rules, "deals": deals}
        assert records.validate(record).verdict == verdict

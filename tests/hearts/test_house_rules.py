"""The options and fields that tables add to Hearts."""

import json

import pytest
from hearts_tables import PASSES, RANKS, SUITS, deal, moon_deal, passing, playable, split_deal
from stacked_deals import code_of, finish, legal, play_cards, refused, run, same_position, texts

from cardrules import CardRulesError, display, end_match, hearts, next_deal, records, view


def rotating(*hands, **keywords):
    return deal(*hands, first_lead="rotating", **keywords)


class TestTwoPlayers:
    @pytest.mark.parametrize("direction", ["left", "right"])
    def test_they_swap_three_cards(self, direction):
        hands = [f"..{RANKS}.{RANKS}", f"{RANKS}.{RANKS}.."]
        state = hearts.new_game(players=2, hands=hands, direction=direction)
        state = run(state, "1: pass 2H 3H QS, 0: pass 2C 3C 4C")
        assert (str(view(state, 0).received), legal(state, 1)) == ("2H 3H QS", ["play 2C"])
        assert sum(finish(state).results[0].tricks) == 26


class TestForcedQueen:
    def test_a_hand_of_only_penalty_cards_may_throw_her(self):
        state = play_cards(deal("2C", "Q.23456789TJQK..", forced_queen=True), "2C")
        assert playable(state) == "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH QS"

    def test_any_other_card_comes_first(self):
        state = play_cards(deal("2C", "Q.23456789TJQ.4.", forced_queen=True), "2C")
        assert playable(state) == "4D"


class TestRotatingLead:
    @pytest.mark.parametrize(
        ("options", "leads"),
        [
            ({}, "3D"),
            ({"lead_queen_unbroken": True}, "3D"),
            ({"open_any_club": True}, "3D"),
            ({"must_break_hearts": False}, "3D 5H QS"),
        ],
    )
    def test_the_opener_leads_what_need_not_wait(self, options, leads):
        state = rotating("2C", "Q.23456789TJQ.3.", opener=1, **options)
        assert [card for card in ("3D", "5H", "QS") if not code_of(state, card)] == leads.split()

    @pytest.mark.parametrize("preset", ["default", "classic"])
    def test_an_opener_with_only_penalty_cards_leads_any(self, preset):
        assert len(legal(rotating("Q.23456789TJQK..", preset=preset))) == 13

    def test_the_refusal(self):
        wait = "seat 0 may not lead the queen of spades until hearts are broken"
        refused(rotating("QS 2C"), "QS", "hearts_not_broken", wait, seat=0, card="QS")

    def test_the_queen_may_follow_a_spade_but_is_not_thrown(self):
        assert code_of(play_cards(rotating("2S", "QS 3S"), "2S"), "QS") is None
        state = play_cards(rotating("2C", SUITS[3]), "2C")
        assert code_of(state, "QS") == "no_points_on_first_trick"

    def test_it_moves_on_from_the_first_deal_played(self):
        state = passing(first_lead="rotating", opener=3, deal_number=5)
        assert state.turn == 0
        assert run(state, PASSES).turn == 3
        assert next_deal(finish(state), after_pass=True).turn == 0

    def test_an_opener_means_nothing_otherwise(self):
        assert same_position(deal(*SUITS, opener=2), deal(*SUITS))

    def test_the_next_opener_is_part_of_a_position(self):
        hands = "AS", "2S", "3S", "4S"
        one = play_cards(rotating(*hands, opener=0), "AS 2S 3S 4S")
        other = play_cards(rotating(*hands, opener=1), "2S 3S 4S AS")
        assert (one.key == other.key, one == other) == (True, False)


class TestMoons:
    @pytest.mark.parametrize(
        ("options", "points", "is_sun"),
        [
            ({"moon": "none", "no_tricks": -5}, (26, -5, -5, -5), False),
            ({"moon": "none", "sun": True}, (26, 0, 0, 0), False),
            ({"sun": True}, (0, 52, 52, 52), True),
            ({"sun": True, "moon": "subtract"}, (-52, 0, 0, 0), True),
            ({"sun": True, "moon": "choice"}, (0, 52, 52, 52), True),
            ({"sun": True, "jack_of_diamonds": -10}, (-10, 52, 52, 52), True),
            ({"moon_needs_jack": True}, (0, 26, 26, 26), False),
        ],
    )
    def test_seat_0_takes_every_trick(self, options, points, is_sun):
        (result,) = finish(deal(*SUITS, **options)).results
        assert (result.points, result.is_sun) == (points, is_sun)

    def test_a_sun_needs_every_trick(self):
        (result,) = moon_deal(sun=True).results
        assert (result.points, result.is_sun) == ((26, 26, 0, 26), False)

    @pytest.mark.parametrize("options", [{"moon": "none"}, {"moon_needs_jack": True}])
    def test_26_points_that_are_no_moon(self, options):
        state = moon_deal(**{"moon": "choice", "no_tricks": -5, **options})
        (result,) = state.results
        assert (result.points, result.shooter, result.moon) == ((-5, -5, 26, 0), None, None)
        assert hearts.MoonShot not in map(type, view(state, None).events)


class TestTheEnd:
    @pytest.mark.parametrize(("points", "total", "is_over"), [(23, 50, False), (24, 101, True)])
    def test_a_total_of_77_under_reset_to_50(self, points, total, is_over):
        """Seat 0 takes every trick, and the jack brings its 26 down."""
        options = {"reset_to": 50, "moon": "none", "jack_of_diamonds": points - 26}
        state = finish(deal(*SUITS, scores=[77, 0, 0, 0], **options))
        assert (state.results[0].points[0], state.scores[0]) == (points, total)
        assert state.is_over is is_over

    @pytest.mark.parametrize(
        ("before", "options", "after"),
        [
            ([105, 91, 0, 0], {"no_tricks": -5}, (0, 0, 16, 1)),
            ([100, 0, 0, 0], {}, (100, 9, 16, 1)),
        ],
    )
    def test_a_reset_comes_from_either_side_but_not_from_standing_still(
        self, before, options, after
    ):
        state = split_deal(scores=before, reset_to=0, **options)
        assert state.scores == view(state, 0).scores == after

    def test_the_last_deal_ends_the_match_even_on_a_tie(self):
        start = {"scores": [1, 0, 0, 0], "ties": "play_on", "max_deals": 3}
        assert split_deal(deal_number=2, **start).winners == ()
        assert split_deal(deal_number=3, **start).winners == (0, 3)

    def test_a_sitting_can_be_ended(self):
        assert end_match(split_deal()).winners == (0,)


class TestDirection:
    def test_it_holds_for_one_deal(self):
        state = run(passing(direction="right"), PASSES)
        assert (state.direction, state.turn) == ("right", 3)
        assert run(finish(state), "deal").direction == "across"
        assert not next_deal(finish(state), direction="hold").is_passing

    def test_after_the_pass_it_changes_nothing(self):
        state = deal(*SUITS, direction="across")
        assert state.direction == "across"
        assert same_position(state, deal(*SUITS))

    def test_only_four_pass_across(self):
        between = finish(hearts.new_game(players=5, seed=1))
        with pytest.raises(CardRulesError, match="across needs four players, not 5"):
            next_deal(between, direction="across")


def test_a_save_keeps_them_all():
    start = {
        "first_lead": "rotating",
        "opener": 1,
        "sun": True,
        "reset_to": 0,
        "max_deals": 4,
        "target": 500,
    }
    state = next_deal(finish(hearts.new_game(seed=1, players=2, **start)))
    state = finish(next_deal(finish(state), direction="left"))
    text = records.dumps(state)
    assert json.loads(text)["deals"][2]["direction"] == "left"
    assert records.loads(text) == state
    assert records.loads(text).results == state.results


@pytest.mark.parametrize(
    ("state", "shown", "not_shown"),
    [
        (passing(direction="right"), ["passing right"], "points taken"),
        (deal(*SUITS), [], "hearts are broken"),
        (split_deal().previous, ["hearts are broken", "points taken: 9"], "points taken: 0"),
        (split_deal(), ["points taken: 16"], "hearts are broken"),
    ],
)
def test_what_a_picture_says(state, shown, not_shown):
    picture = display.svg(view(state, 0))
    assert [words for words in [*shown, not_shown] if words in picture] == shown


def test_the_words_on_buttons():
    actions = (
        hearts.Pass("AH 2H QS"),
        hearts.Play("QS"),
        hearts.Moon("add"),
        hearts.Moon("subtract"),
    )
    assert [action.describe("ca") for action in actions] == [
        "passa 2♥ A♥ Q♠",
        "tira la dama de piques",
        "suma als altres",
        "resta dels meus punts",
    ]
    assert texts(action.cards for action in actions[:2]) == ["AH 2H QS", "QS"]

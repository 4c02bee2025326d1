"""The conformance suite passes correct games, and catches each kind of fault."""

import json
import subprocess
import sys

import attrs
import cardrules_whist  # noqa: F401
import first_whist as whist
import pytest
from hypothesis import settings
from playing import GAMES

import cardrules
from cardrules import core, records
from cardrules.cards import FRENCH, Suit
from cardrules.core._action import Notation
from cardrules.testing import check_game
from cardrules.trickgame import Bid


@pytest.mark.parametrize("name", [*GAMES, "whist", whist.Whist.name])
def test_our_games_conform(name):
    check_game(name, matches=settings.default.max_examples // 8)


def whist_with(told=None, game=None, **members):
    """Register Whist with some members of its table and game changed.

    *told* is a name and a function of the hands, which gives that field after every move.
    """
    base = whist.Table
    if told is not None:
        name, read = told

        def begin(self):
            whist.Table.begin(self)
            self.must_look = True

        def play(self, seat, move):
            whist.Table.play(self, seat, move)
            self.must_look = True

        def look(self, secrets):
            return read([FRENCH.from_mask(self.hand(seat, secrets)) for seat in range(4)])

        body = {
            "begin": begin,
            "play": play,
            "look": look,
            "hear": lambda s, v: setattr(s, name, v),
        }
        base = attrs.define(type("Told", (base,), {"__annotations__": {name: object}, name: None}))
        members = body | members
    table = type("Table", (base,), members)
    core.register(type("Game", (whist.Whist,), {"name": "odd", "table": table, **(game or {})})())
    return "odd"


def a_trump_turned_up():
    return whist_with(
        ("turned_up", lambda hands: whist.ORDER.sorted(hands[3])[5]),
        play=whist.Table.play,
        trump=property(lambda table: table.turned_up.suit),
    )


def a_match_with_no_end():
    game = {"lowest_wins": True, "presets": {"default": core.Rules()}}
    return whist_with(game=game, trump=Suit.CLUBS)


@pytest.mark.parametrize("make", [a_trump_turned_up, a_match_with_no_end])
def test_other_correct_games_pass(make):
    check_game(make(), matches=4)


def twice(table, seat, hand):
    return [*whist.Table.moves(table, seat, hand)] * 2


def spoiling(table, seat, move):
    whist.Table.play(table, seat, move)
    table._before.tricks_won = table.tricks_won[0] + 1, 0


FAULTS = {
    "legal action twice": {"moves": twice},
    "no legal action": {"moves": lambda table, seat, hand: ()},
    "why_not refuses it": {"why_not": lambda *_: core.Refusal("never", "never")()},
    "points of Whist": {"points": lambda table, secrets: table.tricks_won},
    "ZeroDivisionError": {"points": lambda table, secrets: 1 / 0},
    "zero_sum": {"game": {"zero_sum": True}},
    "are not seats": {"winners": lambda table, scores: (4,)},
    "which no event has shown": {"told": ("next_hand", lambda hands: hands[1])},
    "text shows seat": {"told": ("text", lambda hands: str(hands[1]))},
    "spades changes when": {
        "told": ("spades", lambda hands: tuple(len(h.of_suit(Suit.SPADES)) for h in hands))
    },
    "reading 'play": {"game": {"notation": Notation(FRENCH, {"play": {}.__getitem__}, "play")}},
    "not read back|two states|changes it": {"play": spoiling},
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_with_a_record(fault):
    with pytest.raises(AssertionError, match=fault) as caught:
        check_game(whist_with(**FAULTS[fault]))
    assert json.loads(str(caught.value).splitlines()[-1])["game"] == "odd"


def test_the_record_loads_to_the_position_at_fault():
    def moves(table, seat, hand):
        return (twice if len(table.trick) == 2 else whist.Table.moves)(table, seat, hand)

    with pytest.raises(AssertionError, match="legal action twice") as caught:
        check_game(whist_with(moves=moves))
    legal = cardrules.legal_actions(records.loads(str(caught.value).splitlines()[-1]))
    assert len(legal) == 2 * len(set(legal))


def test_a_bid_that_is_kept_in_no_field_is_caught():
    def moves(table, seat, hand):
        return whist.Table.moves(table, seat, hand) if table._depth else (Bid(0), Bid(1))

    def play(table, seat, move):
        if not isinstance(move, Bid):
            whist.Table.play(table, seat, move)

    def points(table, secrets):
        while table._depth > 1:
            table = table._before
        return (table._move.number,) * 4

    members = {"moves": moves, "play": play, "points": points, "why_not": core.Table.why_not}
    with pytest.raises(AssertionError, match="is the same after 'bid"):
        check_game(whist_with(game={"actions": (whist.Play, Bid)}, **members))


def test_it_needs_no_test_framework():
    code = "import cardrules.testing, sys; print({'pytest', 'hypothesis'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"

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
from cardrules.cards import Card, CardSet, Suit
from cardrules.testing import check_game


@pytest.mark.parametrize("name", [*GAMES, "whist", whist.Whist.name])
def test_our_games_conform(name):
    check_game(name, matches=settings.default.max_examples // 8)


def whist_with(fields=None, game=None, **members):
    """Register Whist on the hooks, with some members of its state, view and game changed."""
    seen = attrs.make_class("View", list(fields or ()), (whist.View,), frozen=True, kw_only=True)
    members |= {name: property(read) for name, read in (fields or {}).items()}
    made = type("State", (whist.State,), {"hook_view_type": lambda self: seen, **members})

    def begin(self, setup):
        return made(setup, 0, None, 0, whist.Table(setup.hands))

    core.register(type("Game", (whist.Whist,), {"name": "odd", "begin": begin, **(game or {})})())
    return "odd"


def dealt(state):
    return core.setup_of(state).hands


def turned_up(state) -> Card:
    return whist.ORDER.sorted(dealt(state)[3])[5]


def unchecked(self, seat, action):
    hands = tuple(hand - [action.card] for hand in self.hands)
    return type(self)(self, seat, action, (seat + 1) % 4, whist.Table(hands))


def lenient(self, seat, action):
    outcome = whist.State.hook_apply(self, seat, action)
    is_revoke = getattr(outcome, "code", None) == "must_follow_suit"
    return unchecked(self, seat, action) if is_revoke else outcome


def telling(self, seat, action):
    if isinstance(action, whist.Play) and action.card in self.hands[(seat + 1) % 4]:
        return core.NO_DEAL_FITS()
    return whist.State.hook_apply(self, seat, action)


def spoiling(self, seat, action):
    outcome = whist.State.hook_apply(self, seat, action)
    if isinstance(outcome, whist.State):
        self._now = outcome._now
    return outcome


@pytest.mark.parametrize(
    "make",
    [
        lambda: whist_with({"turned_up": turned_up}, trump=property(lambda s: turned_up(s).suit)),
        lambda: whist_with(game={"lowest_wins": True, "presets": {"default": core.Rules()}},
                           trump=Suit.CLUBS),
    ],
    ids=["a trump turned up", "a match with no end"],
)  # fmt: skip
def test_other_correct_games_pass(make):
    check_game(make(), matches=4)


def next_hand(state) -> CardSet:
    return state.hands[1]


FAULTS = {
    "apply accepts": {"hook_apply": lenient},
    "legal action twice": {"hook_legal": lambda s, seat: whist.State.hook_legal(s, seat) * 2},
    "no legal action": {"hook_waiting": lambda s: (s.turn, (s.turn + 1) % 4)},
    "not an integer for each seat|IndexError": {"hook_points": lambda s: s.tricks_won},
    "ZeroDivisionError": {"hook_points": lambda s: 1 / 0},
    "zero_sum": {"game": {"zero_sum": True}},
    "are not seats": {"hook_winners": lambda s: (4,)},
    "which no event has shown": {"fields": {"next_hand": next_hand}},
    "text shows seat": {"fields": {"text": lambda s: str(dealt(s)[1])}},
    "spades changes when": {
        "fields": {"spades": lambda s: tuple(len(h.of_suit(Suit.SPADES)) for h in s.hands)}
    },
    "refusal of .* changes when": {"hook_apply": telling},
    "reading 'bid": {"game": {"verbs": {"play": whist.Play, "bid": lambda text: {}[text]}}},
    "raised|two states|changes it": {"hook_apply": spoiling},
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_with_a_record(fault):
    with pytest.raises(AssertionError, match=fault) as caught:
        check_game(whist_with(**FAULTS[fault]))
    assert json.loads(str(caught.value).splitlines()[-1])["game"] == "odd"


def test_the_record_loads_to_the_position_at_fault():
    with pytest.raises(AssertionError) as caught:
        check_game(whist_with(hook_apply=lenient))
    said, record = str(caught.value).splitlines()
    state, action = records.loads(record), said.split("'")[1]
    assert action not in map(str, cardrules.legal_actions(state))
    assert cardrules.why_illegal(state, action) is None


def test_a_position_that_leaves_out_a_bid_is_caught():
    class Forgetful(whist.State):
        def hook_legal(self, seat):
            if self.history:
                return super().hook_legal(seat)
            return (core.Pass(), cardrules.samloc.Sam()) if seat == 0 else ()

        def hook_apply(self, seat, action):
            if self.history:
                return super().hook_apply(seat, action)
            if action not in self.hook_legal(seat):
                return core.CALLS_FIRST()
            return Forgetful(self, seat, action, 0, self._now)

        def hook_points(self):
            return (int(self.history[0][1] == core.Pass()),) * 4

    game = {
        "begin": lambda self, setup: Forgetful(setup, 0, None, 0, whist.Table(setup.hands)),
        "verbs": {
            "play": whist.Play,
            "pass": core.alone(core.Pass()),
            "sam": core.alone(cardrules.samloc.Sam()),
        },
    }
    with pytest.raises(AssertionError, match="hook_position is the same"):
        check_game(whist_with(game=game))


def test_it_needs_no_test_framework():
    code = "import cardrules.testing, sys; print({'pytest', 'hypothesis'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"

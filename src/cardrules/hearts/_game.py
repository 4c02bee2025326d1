"""Hearts, as the rest of the library meets it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from typing_extensions import override

from cardrules._checks import boolean
from cardrules.cards import FRENCH, Card, CardSet
from cardrules.cards._dice import Seed
from cardrules.core._action import Action
from cardrules.core._actions import Hidden
from cardrules.core._game import CardReader, Game
from cardrules.core._match import Hands, start_match
from cardrules.core._registry import register
from cardrules.core._setup import Start
from cardrules.core._violations import Violation
from cardrules.hearts import _events, _state, _table
from cardrules.hearts._actions import VERBS, Pass
from cardrules.hearts._refusals import ALREADY_PASSED
from cardrules.hearts._rules import ORDER, PACKS, PRESETS, Rules
from cardrules.hearts._state import State

if TYPE_CHECKING:
    from cardrules.core._detective import Detective
    from cardrules.core._encoding import Encoding

_UNSEEN_PASS = Hidden("pass", FRENCH.cards(), 3)


class Hearts(Game):
    """The game of Hearts."""

    __slots__ = ()

    name = "hearts"
    title = "Hearts"
    order = ORDER
    presets = PRESETS
    verbs = VERBS
    deal_fields = ("after_pass",)
    lowest_wins = True

    begin = staticmethod(_state.begin)
    events = staticmethod(_events.events)
    spots = staticmethod(_table.spots)

    @override
    def cards(self, rules: Rules) -> CardSet:
        return PACKS[rules.players]

    @override
    def hand_sizes(self, rules: Rules, start: Start) -> tuple[int, ...]:
        return (len(PACKS[rules.players]) // rules.players,) * rules.players

    @override
    def read_fields(self, given: Mapping[str, Any], read_cards: CardReader) -> dict[str, Any]:
        return {name: boolean(name, value) for name, value in given.items()}

    @override
    def seen_action(self, actor: int, action: Action, viewer: int | None) -> Action:
        return _UNSEEN_PASS if isinstance(action, Pass) and viewer != actor else action

    @override
    def private_fields(self, state: State, viewer: int | None) -> dict[str, object]:
        nothing, passed = FRENCH.cards(), state._passed()
        if viewer is None:
            return {"passed": nothing, "received": nothing}
        received = nothing if state.is_passing else passed[state._giver(viewer)]
        return {"passed": passed[viewer], "received": received}

    @override
    def why_unplayable(self, state: State, seat: int, card: Card) -> Violation | None:
        if state.is_passing:
            return ALREADY_PASSED(seat=seat)
        return super().why_unplayable(state, seat, card)

    @override
    def detective(self) -> "type[Detective]":
        from cardrules.hearts._detective import Detective

        return Detective

    @override
    def encoding(self) -> "Encoding":
        from cardrules.hearts._encoding import Encoding

        return Encoding()


GAME = Hearts()
register(GAME)


def new_game(
    rules: Rules | str = "default",
    *,
    seed: Seed | None = None,
    hands: Hands | None = None,
    scores: Sequence[int] | None = None,
    deal_number: int = 1,
    after_pass: bool = False,
) -> State:
    """Start a match of Hearts under some *rules* or a preset's name.

    *hands* fix the first deal, and the *seed* deals the rest. With *after_pass* the deal
    begins with the first lead.
    """
    state: State = start_match(
        GAME, rules, seed, hands, scores=scores, deal_number=deal_number, after_pass=after_pass
    )
    return state

"""Hearts, as the rest of the library meets it."""

from collections.abc import Mapping, Sequence
from typing import Any

from typing_extensions import override

from cardrules import core
from cardrules.cards import CardSet, Seed
from cardrules.core import CardReader, DealError, Game, GivenHands, Parts, register, start_match
from cardrules.hearts._actions import VERBS
from cardrules.hearts._drawing import Drawing
from cardrules.hearts._events import Secrecy
from cardrules.hearts._options import DIRECTIONS, ORDER, PACKS, PRESETS, Direction, Rules, Start
from cardrules.hearts._state import State, begin
from cardrules.kit import boolean, integer, one_of


class Dealing(core.Dealing):
    """The pack is cut down to share out evenly."""

    @override
    def cards(self, rules: Rules) -> CardSet:
        return PACKS[rules.players]

    @override
    def start(
        self,
        rules: Rules,
        common: core.Start,
        given: Mapping[str, Any],
        seed: str,
        sizes: Sequence[int | None],
    ) -> Start:
        seat = given.get("opener")
        opener = 0 if seat is None else integer("opener", seat, 0, rules.players - 1)
        is_rotating = rules.first_lead == "rotating"
        return Start(common.scores, common.deal_number, opener if is_rotating else None)

    @override
    def read_fields(self, given: Mapping[str, Any], read_cards: CardReader) -> dict[str, Any]:
        return {
            name: one_of(name, value, DIRECTIONS) if name == "direction" else boolean(name, value)
            for name, value in given.items()
        }

    @override
    def check_fields(
        self, rules: Rules, hands: Sequence[CardSet], fields: Mapping[str, Any]
    ) -> None:
        if fields.get("direction") == "across" and rules.players != 4:
            raise DealError(f"the direction across needs four players, not {rules.players}")


class Hearts(Game):
    """The game of Hearts."""

    name = "hearts"
    title = "Hearts"
    order = ORDER
    presets = PRESETS
    verbs = VERBS
    start_type = Start
    deal_fields = ("after_pass", "direction")
    lowest_wins = True
    parts = Parts(
        dealing=Dealing,
        secrecy=Secrecy,
        drawing=Drawing,
        detective="cardrules.hearts._detective:Detective",
        sampling="cardrules.hearts._sampling:Sampling",
        encoding="cardrules.hearts._encoding:Encoding",
        policy="cardrules.hearts._policy:Policy",
    )

    begin = staticmethod(begin)


GAME = Hearts()
register(GAME)


def new_game(
    rules: Rules | str = "default",
    *,
    seed: Seed | None = None,
    hands: GivenHands | None = None,
    scores: Sequence[int] | None = None,
    deal_number: int = 1,
    after_pass: bool = False,
    opener: int | None = None,
    direction: Direction | None = None,
    **options: object,
) -> State:
    """Start a match of Hearts under some *rules* or a preset's name, with any *options* changed.

    *hands* fix the first deal, and the *seed* deals the rest. With *after_pass* the deal begins
    with the first lead, and a *direction* replaces the cycle's for this deal. Where the first
    lead rotates, *opener* has it first.
    """
    state: State = start_match(
        GAME,
        rules,
        seed,
        hands,
        scores=scores,
        deal_number=deal_number,
        after_pass=after_pass,
        opener=opener,
        direction=direction,
        **options,
    )
    return state

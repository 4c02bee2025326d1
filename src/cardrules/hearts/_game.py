"""Hearts, as the rest of the library meets it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardrules import core
from cardrules._checks import boolean, one_of
from cardrules._errors import DealError
from cardrules.cards import Card, CardSet, Seed
from cardrules.core import Game, Given, Phrase, Spot, Violation, register
from cardrules.core._dealing import GivenHands, start_match
from cardrules.hearts import _play
from cardrules.hearts._actions import Moon, Pass, Play
from cardrules.hearts._detective import Detective
from cardrules.hearts._encoding import Encoding
from cardrules.hearts._events import EVENT_TYPES, events_of
from cardrules.hearts._options import DIRECTIONS, ORDER, PACKS, PRESETS, Direction, Rules, Start
from cardrules.hearts._policy import Policy
from cardrules.hearts._refusals import ALREADY_PASSED
from cardrules.hearts._result import Result
from cardrules.hearts._sampling import Sampling
from cardrules.hearts._state import Position, State, View
from cardrules.kit._trick_fields import last_trick_spot, trick_spots

_PASSING = {
    "left": Phrase("passing left", "chuyền sang trái", "es passa a l'esquerra"),
    "across": Phrase("passing across", "chuyền đối diện", "es passa al davant"),
    "right": Phrase("passing right", "chuyền sang phải", "es passa a la dreta"),
}
_BROKEN = Phrase("hearts are broken", "cơ đã vỡ", "els cors són oberts")
_MOON = Phrase("shot the moon", "bắn trăng", "ha fet la lluna")
_TAKEN = Phrase("points taken: {points}", "điểm đã ăn: {points}", "punts presos: {points}")


class Hearts(Game):
    """The game of Hearts."""

    name = "hearts"
    title = "Hearts"
    order = ORDER
    presets = PRESETS
    table = _play.Hearts
    actions = (Pass, Play, Moon)
    lowest_wins = True

    _state_type, _view_type, _start_type = State, View, Start
    _detective, _sampling, _encoding, _policy = Detective, Sampling, Encoding, Policy
    _position_type = Position
    _public_fields = ("after_pass", "direction")
    _event_types = EVENT_TYPES
    _events = staticmethod(events_of)

    def cards(self, rules: Rules) -> CardSet:
        """The pack is cut down to share out evenly."""
        return PACKS[rules.players]

    def spots(self, view: View, language: str) -> Iterator[Spot]:
        """Show the pass in progress, or the trick and the points taken."""
        if view.leader is None:
            yield Spot(_PASSING[view.direction].describe(language))
            return
        if view.hearts_broken and not view.is_deal_over:
            yield Spot(_BROKEN.describe(language))
        yield from trick_spots(view.trick, view.leader, view.rules.players, language)
        for seat, points in enumerate(view.points_taken):
            if points:
                yield Spot(_TAKEN.describe(language, points=points), seat=seat)
        if tricks := view.tricks:
            yield last_trick_spot(tricks[-1], language)

    def _ending(self, view: View, result: Result, language: str) -> Iterator[Spot]:
        if result.shooter is not None:
            yield Spot(_MOON.describe(language), seat=result.shooter)

    @staticmethod
    def _announced(told: Any, table: _play.Hearts) -> int:
        plays = (seat for seat, action in told.history if action.verb == "play")
        leader: int = next(plays, told.leader)
        return leader

    def _why_unplayable(self, view: View, card: Card) -> Violation | None:
        if view.is_passing:
            return ALREADY_PASSED(seat=view.seat)
        return super()._why_unplayable(view, card)

    def _start(self, rules: Rules, common: core.Start, given: Given) -> Start:
        opener = given.seat("opener", rules.players) or 0
        is_rotating = rules.first_lead == "rotating"
        return Start(common.scores, common.deal_number, opener if is_rotating else None)

    def _read_field(self, name: str, value: object) -> object:
        return one_of(name, value, DIRECTIONS) if name == "direction" else boolean(name, value)

    def _check_fields(self, rules: Rules, fields: Mapping[str, Any]) -> None:
        if fields.get("direction") == "across" and rules.players != 4:
            raise DealError(f"the direction across needs four players, not {rules.players}")

    def _fields_in_force(self, rules: Rules, start: Start, fields: Mapping[str, Any]) -> object:
        return _play.direction_of(rules, start.deal_number, fields), bool(fields.get("after_pass"))


GAME = Hearts()
register(GAME)


def new_game(
    rules: Rules | str = "default",
    *,
    seed: Seed | None = None,
    hands: GivenHands | None = None,
    deal_seed: Seed | None = None,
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
    lead rotates, *opener* has it first. A *deal_seed* deals the first deal alone.
    """
    state: State = start_match(GAME, **locals())
    return state

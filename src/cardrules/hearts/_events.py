"""What the seats see happen in Hearts."""

from collections.abc import Iterator

import attrs

from cardrules._language import Phrase
from cardrules.cards import CardSet
from cardrules.core._events import Event
from cardrules.core._trick_events import trick_events
from cardrules.hearts._actions import Action, Pass, Play
from cardrules.hearts._rules import SEATS_ON
from cardrules.hearts._state import State

_PASSED_UNSEEN = Phrase(
    "seat {seat} passes three cards to seat {to}",
    "nhà {seat} chuyền ba lá cho nhà {to}",
    "el jugador {seat} passa tres cartes al jugador {to}",
)


@attrs.frozen
class CardsPassed(Event):
    """A seat passed three cards. Only that seat sees which; for others ``cards`` is ``None``."""

    seat: int
    to: int
    cards: CardSet | None

    phrase = Phrase(
        "seat {seat} passes {cards} to seat {to}",
        "nhà {seat} chuyền {cards} cho nhà {to}",
        "el jugador {seat} passa {cards} al jugador {to}",
    )

    def _phrase(self) -> Phrase:
        return _PASSED_UNSEEN if self.cards is None else self.phrase


@attrs.frozen
class CardsReceived(Event):
    """The viewer picked up the cards passed to it."""

    seat: int
    giver: int
    cards: CardSet

    phrase = Phrase(
        "seat {seat} receives {cards} from seat {giver}",
        "nhà {seat} nhận {cards} từ nhà {giver}",
        "el jugador {seat} rep {cards} del jugador {giver}",
    )


@attrs.frozen
class HeartsBroken(Event):
    """A seat played the first card that breaks hearts."""

    seat: int

    phrase = Phrase(
        "seat {seat} breaks hearts", "nhà {seat} làm vỡ cơ", "el jugador {seat} obre els cors"
    )


@attrs.frozen
class MoonShot(Event):
    """A seat took all 26 points, which score as ``choice`` says."""

    seat: int
    choice: str

    phrase = Phrase(
        "seat {seat} shoots the moon", "nhà {seat} bắn trăng", "el jugador {seat} fa la lluna"
    )


def events(
    ply: int, before: State, seat: int, action: Action, after: State, viewer: int | None
) -> Iterator[Event]:
    """Yield what *viewer* saw of one action."""
    if isinstance(action, Pass):
        to = (seat + SEATS_ON[after.direction]) % after.rules.players
        yield CardsPassed(ply, seat, to, action.cards if viewer == seat else None)
        if viewer is not None and not after.is_passing:
            giver = after._giver(viewer)
            yield CardsReceived(ply, viewer, giver, after._passed()[giver])
    elif isinstance(action, Play):
        played, *won = trick_events(ply, seat, action.card, after)
        yield played
        if after.hearts_broken and not before.hearts_broken:
            yield HeartsBroken(ply, seat)
        yield from won
    if after.is_deal_over:
        result = after.hook_result()
        if result.shooter is not None:
            yield MoonShot(ply, result.shooter, after._moon())

"""What the seats see happen in Hearts."""

from collections.abc import Iterator

import attrs

from cardrules.cards import FRENCH, CardSet
from cardrules.core import CardPlayed, Event, Phrase, Step
from cardrules.core._events import TrickWon
from cardrules.kit._trick_fields import trick_events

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

    def _sentence(self) -> Phrase:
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


EVENT_TYPES = (CardsPassed, CardsReceived, CardPlayed, HeartsBroken, TrickWon, MoonShot)


def events_of(step: Step) -> Iterator[Event]:
    """Yield what a seat saw in one step. Only its giver and its taker see a pass."""
    ply, seat, action, before, after, seen, viewer = step
    if action.verb == "pass":
        yield CardsPassed(ply, seat, after.taker(seat), action.cards if viewer == seat else None)
        if viewer is not None and not after.awaited:
            cards = FRENCH.from_mask(after.received(viewer, seen))
            yield CardsReceived(ply, viewer, after.giver(viewer), cards)
    elif action.verb == "play":
        played, *won = trick_events(step)
        yield played
        if after.is_broken() and not before.is_broken():
            yield HeartsBroken(ply, seat)
        yield from won
    if after.is_over and (result := after._outcome.result).shooter is not None:
        yield MoonShot(ply, result.shooter, result.moon)

"""What the seats see happen in Hearts."""

from collections.abc import Iterator

import attrs
from typing_extensions import override

from cardrules import core
from cardrules.cards import Card, CardSet
from cardrules.core import CardPlayed, Event, Phrase, TrickWon, Violation
from cardrules.hearts._actions import Action, Pass, Play
from cardrules.hearts._notes import Notes
from cardrules.hearts._refusals import ALREADY_PASSED
from cardrules.hearts._state import State, phase
from cardrules.kit import trick_events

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

    def hook_phrase(self) -> Phrase:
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


class Secrecy(core.Secrecy):
    """Only its giver and its taker see a pass."""

    notes = Notes
    event_types = (CardsPassed, CardsReceived, CardPlayed, HeartsBroken, TrickWon, MoonShot)

    @override
    def events(
        self, ply: int, before: State, seat: int, action: Action, after: State, viewer: int | None
    ) -> Iterator[Event]:
        now = phase(after)
        if isinstance(action, Pass):
            to = (seat + now.agreed.seats_on) % after.rules.players
            yield CardsPassed(ply, seat, to, action.cards if viewer == seat else None)
            if viewer is not None and not after.is_passing:
                yield CardsReceived(ply, viewer, now.giver(viewer), now.received(viewer))
        elif isinstance(action, Play):
            played, *won = trick_events(ply, before, action.card, after)
            yield played
            if after.hearts_broken and not before.hearts_broken:
                yield HeartsBroken(ply, seat)
            yield from won
        if after.is_deal_over:
            result = after.hook_result()
            if result.shooter is not None and result.moon is not None:
                yield MoonShot(ply, result.shooter, result.moon)

    @override
    def why_unplayable(self, state: State, seat: int, card: Card) -> Violation | None:
        if state.is_passing:
            return ALREADY_PASSED(seat=seat)
        return super().why_unplayable(state, seat, card)

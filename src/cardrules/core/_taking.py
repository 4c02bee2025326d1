"""The event of a seat taking cards that lay face up."""

from collections.abc import Iterator

import attrs

from cardrules._language import Phrase
from cardrules.cards import CardSet
from cardrules.core._events import Event, Step
from cardrules.core._secrets import share


@attrs.frozen
class PickedUp(Event):
    """A seat took into its hand some cards that everyone had seen."""

    seat: int
    cards: CardSet

    phrase = Phrase(
        "seat {seat} picks up {cards}", "nhà {seat} nhặt {cards}", "el jugador {seat} agafa {cards}"
    )


def cards_picked_up(step: Step) -> Iterator[Event]:
    """Yield an event for each seat that a step gave such cards."""
    for seat in range(step.after.players):
        if cards := share(step.after._open, seat) & ~share(step.before._open, seat):
            yield PickedUp(step.ply, seat, step.after._terms.game.pack.from_mask(cards))

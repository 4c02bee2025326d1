"""How a game is put into numbers, for the adapters. It needs no array library."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, ClassVar

import attrs

from cardrules.cards import Card, Suit
from cardrules.core._action import Action
from cardrules.core._events import CardPlayed, TrickWon
from cardrules.core._view import View


@attrs.frozen
class Number:
    """One entry of an observation: ``read(view, seat)``, from 0 to ``high``."""

    name: str
    high: int
    read: Callable[[Any, int], int]


@attrs.frozen
class Flags:
    """An entry for each of ``among``, which is 1 if ``read(view, seat)`` yields it."""

    name: str
    among: Iterable[Hashable]
    read: Callable[[Any, int], Iterable[Hashable]]


Feature = Number | Flags


class Encoding:
    """One game's action ids and observation. Any change to them needs a new ``version``."""

    version: ClassVar[int] = 0
    most_seats: ClassVar[int]
    words: ClassVar[tuple[str, ...]]
    """The names of the ids that follow those of the pack's cards."""
    features: ClassVar[Sequence[Feature]]
    """What is read once, for the viewer's seat."""
    seat_features: ClassVar[Sequence[Feature]]
    """What is read for every seat."""
    stock_field: ClassVar[str | None] = None
    """The deal field that takes the cards left after the hands, if their order matters."""

    def spell(self, action: Action) -> Sequence[Card | str]:
        """Return an action's cards and words.

        No spelling may begin with that of another action which is legal at the same time.
        Its length must follow from what every seat sees of the action.
        """
        raise NotImplementedError

    def payoff_bounds(self, rules: Any) -> tuple[int, int]:
        """Return numbers that no seat's payoff for a deal is below, and above."""
        raise NotImplementedError

    def most_picks(self, rules: Any) -> int:
        """Return a number of picks that no deal takes more than."""
        raise NotImplementedError


def is_seat(field: str) -> Number:
    """Return the feature that marks the seat named by a field of the view."""
    return Number(field, 1, lambda view, seat: getattr(view, field) == seat)


def played(view: View, seat: int) -> Sequence[Card]:
    """Return the cards that *seat* has played to tricks."""
    return [e.card for e in view.events if isinstance(e, CardPlayed) and e.seat == seat]


def in_trick(view: Any, seat: int) -> Sequence[Card]:
    """Return the card of *seat* in the current trick, if it has played one."""
    at = (seat - (view.leader or 0)) % len(view.hand_sizes)
    cards: Sequence[Card] = view.trick[at : at + 1]
    return cards


def voids(view: View, seat: int) -> Iterable[Suit]:
    """Yield the suits that *seat* has failed to follow."""
    led: Suit | None = None
    for event in view.events:
        if isinstance(event, TrickWon):
            led = None
        elif isinstance(event, CardPlayed):
            led = led or event.card.suit
            if event.seat == seat and event.card.suit != led:
                yield led

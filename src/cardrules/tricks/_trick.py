"""A finished trick."""

import attrs

from cardrules.cards import Card


@attrs.frozen
class Trick:
    """A finished trick: who led it, its cards in the order played, and who won it."""

    leader: int
    cards: tuple[Card, ...]
    winner: int

"""The part of a game that says what lies on its table, for text and pictures to lay out."""

from collections.abc import Iterable
from typing import Any, Literal

import attrs

from cardrules._language import Phrase
from cardrules.cards import Card, CardSet
from cardrules.core._part import Part


@attrs.frozen
class Spot:
    """Some cards under a label, or with no cards a note.

    It lies before ``seat``, or in the middle if that is ``None``. A ``"trick"`` spot holds
    the card that its seat has played to the trick in progress. A ``"held"`` spot shows cards
    that lie open but count as part of its seat's hand.
    """

    label: str
    cards: tuple[Card, ...] = ()
    seat: int | None = None
    face_down: int = 0
    kind: Literal["row", "trick", "held"] = "row"
    about: tuple[Phrase, int] | None = None
    """For a label that speaks of ``seat {seat}``, its phrase and that seat, so it can be named."""


class Drawing(Part):
    """How a game's table looks. By default it shows hands and scores alone."""

    shows_counts = False
    """Whether each seat's number of cards is written beside its name."""

    def spots(self, view: Any, language: str) -> Iterable[Spot]:
        """Return what lies on the table, apart from hands and scores."""
        return ()

    def sort_hand(self, cards: CardSet) -> tuple[Card, ...]:
        """Return cards in the order in which a player would hold them."""
        return self.game.order.sorted(cards)

"""Which cards may be played to a trick."""

from typing import Any, Final

from cardrules._native import mypyc_attr
from cardrules.cards import Card, Suit
from cardrules.cards.masks import Mask, holds
from cardrules.core._illegal import Violation
from cardrules.core._refusals import CARD_NOT_PLAYABLE, MUST_FOLLOW_SUIT
from cardrules.kit._action_tables import CardActions
from cardrules.tricks.masks import follow_suit


@mypyc_attr(allow_interpreted_subclasses=True)
class Duties:
    """A deal's rules of play. By default a seat follows suit if it can, else plays anything.

    *plays* lists the game's plays, which are of the class *kind*.
    """

    __slots__ = ("kind", "plays", "trumps")

    def __init__(self, plays: CardActions, kind: Any, trumps: Mask = 0) -> None:
        self.plays: Final = plays
        self.kind: Final[object] = kind
        self.trumps: Final = trumps

    def playable(self, hand: Mask, led: Mask, winning: Mask, gone: Mask, taken: Mask) -> Mask:
        """Return the cards of *hand* that may be played.

        *led* is the suit led, if any, and *winning* the cards that would take the trick so far.
        *gone* is every card played, and *taken* those of finished tricks. A card that one hand
        may not play must stay unplayable when the hand has more cards.
        """
        return follow_suit(hand, led)

    def why_not(
        self, seat: int, card: Card, playable: Mask, led: Suit | None, is_first_trick: bool
    ) -> Violation:
        """Return the violation of playing *card* where only *playable* may be played."""
        if led is not None and card.suit != led and holds(playable, card.pack.suit_mask(led)):
            return MUST_FOLLOW_SUIT(seat=seat, suit=led)
        return self.own_reason(seat, card, led is None, is_first_trick)

    def own_reason(self, seat: int, card: Card, is_lead: bool, is_first_trick: bool) -> Violation:
        """Return the violation of playing *card*, where that is no failure to follow suit."""
        return CARD_NOT_PLAYABLE(seat=seat, card=card)

"""Following suit and winning a trick, on masks."""

from cardrules.cards.masks import Mask

__all__ = ["beaten_by", "follow_suit"]


def follow_suit(hand: Mask, led: Mask) -> Mask:
    """Return the cards of the suit *led* if the hand has any, and otherwise all of it."""
    return hand & led or hand


def beaten_by(suit: Mask, higher: Mask, trumps: Mask) -> Mask:
    """Return what takes a trick from a card of *suit*: those *higher* in it, and other trumps."""
    return higher | trumps & ~suit

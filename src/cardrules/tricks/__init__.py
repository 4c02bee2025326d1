"""Following suit and winning tricks, under any rank order, with or without trumps.

>>> from cardrules.cards import FRENCH, RankOrder
>>> from cardrules.tricks import follow_suit, trick_winner
>>> print(follow_suit("2C 9H KH", led="4H"))
9H KH
>>> trick_winner("4H KH AS AH", RankOrder(FRENCH, [*range(2, 14), 1]))
3
"""

import attrs

from cardrules import _help
from cardrules._errors import CardRulesError
from cardrules.cards import Card, Cards, CardSet, RankOrder, Suit
from cardrules.cards._cards import card_set
from cardrules.cards.masks import NO_CARDS, suits_of
from cardrules.tricks import masks

__all__ = ["Trick", "follow_suit", "trick_winner"]


@attrs.frozen
class Trick:
    """A finished trick: who led it, its cards in the order played, and who won it."""

    leader: int
    cards: tuple[Card, ...]
    winner: int


def follow_suit(hand: Cards, led: Card | str | None) -> CardSet:
    """Return the cards that may be played to the card *led*: its suit if held, else any."""
    cards = card_set(hand)
    suit = NO_CARDS if led is None else suits_of(cards.pack.card(led).mask)
    return cards.pack.from_mask(masks.follow_suit(cards.mask, suit))


def trick_winner(cards: Cards, order: RankOrder, trump: Suit | None = None) -> int:
    """Return the position, from 0, of the card that wins a trick played in this order."""
    played = order.pack.sequence(cards)
    if not order.pack.cards(played):
        raise CardRulesError("a trick needs at least one card")
    trumps = NO_CARDS if trump is None else order.pack.suit_mask(trump)
    winner = 0
    for position, card in enumerate(played):
        best = played[winner]
        if masks.beaten_by(suits_of(best.mask), order.above(best), trumps) & card.mask:
            winner = position
    return winner


_help.restore_help(f"{__name__}.masks")

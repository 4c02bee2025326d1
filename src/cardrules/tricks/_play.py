"""Following suit and winning tricks."""

from typing import Final, final

from cardrules._errors import CardRulesError
from cardrules._native import i64
from cardrules.cards._cards import Card, Cards, CardSet, card_set
from cardrules.cards._faces import Suit
from cardrules.cards._order import RankOrder


def if_able(hand: i64, wanted: i64) -> i64:
    """Return the *wanted* cards of a hand, or the whole hand if it has none."""
    return hand & wanted or hand


def follow_suit(hand: Cards, led: Card | str | None) -> CardSet:
    """Return the cards that may be played to the card *led*: its suit if held, else any."""
    cards = card_set(hand)
    suit: i64 = 0 if led is None else cards._pack.card(led)._suit_mask
    return CardSet(cards._pack, if_able(cards._mask, suit))


@final
class RankedCard:
    """A card, with the cards that would take a trick from it: higher ones, and trumps."""

    __slots__ = ("beaten_by", "bit", "card", "has_call", "suit")

    def __init__(
        self, card: Card, order: RankOrder, trump: Suit | None = None, has_call: bool = False
    ) -> None:
        trumps: i64 = 0 if trump is None else order._pack._suit_mask(trump)
        self.card: Final = card
        self.has_call: Final = has_call  # whether something is said as it is played
        self.bit: Final = card._bit
        self.suit: Final = card._suit_mask
        self.beaten_by: Final[i64] = order._above(card) | trumps & ~card._suit_mask


def trick_winner(cards: Cards, order: RankOrder, trump: Suit | None = None) -> int:
    """Return the position, from 0, of the card that wins a trick played in this order."""
    played = order._pack.sequence(cards)
    if not order._pack.cards(played):
        raise CardRulesError("a trick needs at least one card")
    winner = 0
    for position in range(1, len(played)):
        if played[position]._bit & RankedCard(played[winner], order, trump).beaten_by:
            winner = position
    return winner

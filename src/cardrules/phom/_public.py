"""The fields that a state of Phỏm shares with its views, worked out from what all have seen."""

from typing import Final, final

from cardrules.cards import FRENCH, Card, CardSet
from cardrules.cards.masks import NO_CARDS, Mask, Small, together, without
from cardrules.core import Step, move_of
from cardrules.kit import next_seat
from cardrules.phom._hands import first_card
from cardrules.phom._moves import Discarding, Eating
from cardrules.phom._result import TableMeld
from cardrules.phom._table import Agreed, Table


@final
class Piles:
    """Each seat's pile after some *steps*, and all that each has ``discarded``."""

    __slots__ = ("_piles", "discarded")

    def __init__(self, steps: list[Step], agreed: Agreed) -> None:
        piles: list[list[int]] = [[] for _ in range(agreed.players)]
        discarded = [0] * agreed.players
        first_down = agreed.starter
        for step in steps:
            move = move_of(step.action)
            if isinstance(move, Discarding):
                piles[step.seat].append(step.cards)
                discarded[step.seat] = together(discarded[step.seat], step.cards)
            elif isinstance(move, Eating):
                # The top card of the first seat due down makes up the victim's pile.
                victim = piles[step.seat - 1]
                victim.pop()
                if agreed.tai:
                    if piles[first_down] is not victim:
                        victim.append(piles[first_down].pop())
                    first_down = next_seat(first_down, agreed.players)
        self._piles: Final = piles
        self.discarded: Final = discarded

    def of(self, seat: Small) -> Mask:
        """Return the cards in the pile of *seat*."""
        cards = NO_CARDS
        for card in self._piles[seat]:
            cards = together(cards, card)
        return cards

    def in_order(self) -> tuple[tuple[Card, ...], ...]:
        """Return every pile, from the bottom up."""
        return tuple([tuple([first_card(card) for card in pile]) for pile in self._piles])


def eaten_by(seat: Small, table: Table) -> Mask:
    """Return the cards that *seat* has eaten."""
    cards = NO_CARDS
    for eat in table.eats:
        if eat.seat == seat:
            cards = together(cards, eat.card)
    return cards


def eaten_and_held(seat: Small, table: Table) -> Mask:
    """Return the cards that *seat* has eaten and not yet laid down."""
    return without(eaten_by(seat, table), table.laid)


def eaten_cards(table: Table) -> tuple[CardSet, ...]:
    """Return the eaten cards that each seat holds."""
    seats = range(table.agreed.players)
    return tuple([FRENCH.from_mask(eaten_and_held(seat, table)) for seat in seats])


def table_melds(table: Table) -> tuple[TableMeld, ...]:
    """Return the melds, in the order laid down."""
    return tuple([TableMeld(meld.seat, FRENCH.from_mask(meld.cards)) for meld in table.melds])

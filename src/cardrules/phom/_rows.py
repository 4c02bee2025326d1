"""A row of up to ten cards in order, kept in one number so that a state holds it at no cost."""

from typing import Final, TypeAlias

from cardrules.cards import Card
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, index_of, together
from cardrules.phom._hands import first_card, hand_of, with_hand

Row: TypeAlias = Small
"""Six bits for each card, which are its index and one more. The top card has the lowest."""

Rows: TypeAlias = tuple[Row, Row, Row, Row]
"""A row for each seat."""

EMPTY: Final[Row] = 0


def with_top(row: Row, card: Mask) -> Row:
    """Return the row with another *card* on top."""
    return row << 6 | index_of(card) + 1


def laid_on(rows: Rows, seat: Small, card: Mask) -> Rows:
    """Return the rows with another *card* on top of that of *seat*."""
    return with_hand(rows, seat, with_top(hand_of(rows, seat), card))


def top_of(row: Row) -> Mask:
    """Return the top card of a row that has one."""
    return bit((row & 63) - 1)


def without_top(row: Row) -> Row:
    """Return the row below its top card."""
    return row >> 6


def cards_in(row: Row) -> Mask:
    """Return the cards of a row."""
    cards = NO_CARDS
    while row:
        cards, row = together(cards, top_of(row)), without_top(row)
    return cards


def in_order(row: Row) -> list[Card]:
    """Return the cards of a row, from the bottom up."""
    cards = []
    while row:
        cards.append(first_card(top_of(row)))
        row = without_top(row)
    cards.reverse()
    return cards

"""What a hand of Terceti can declare."""

from typing import Final

from cardrules._native import i64
from cardrules.cards._bits import ACES, LANE, count, lowest, of_rank, ranks_held
from cardrules.cards._cards import SPANISH
from cardrules.melds._masks import is_run, is_set, meldable
from cardrules.terceti._result import Declaration

TOP_CARDS: Final = 0b111 * ACES
"""The aces, 2s and 3s."""

MOST_DECLARED: Final = 19

_POLITANES: Final = tuple([Declaration("politana", suit, None, 3) for suit in SPANISH.suits])
_TERCETS: Final = tuple([Declaration("tercet", None, rank, 3) for rank in (1, 2, 3)])
_QUARTETS: Final = tuple([Declaration("quartet", None, rank, 4) for rank in (1, 2, 3)])


def can_declare(hand: i64) -> bool:
    """Say whether a hand has a run or a set among its aces, 2s and 3s."""
    return meldable(hand & TOP_CARDS) != 0


def declarations(hand: i64) -> tuple[Declaration, ...]:
    """Return every politana, tercet and quartet in a hand."""
    melded = meldable(hand & TOP_CARDS)
    found = [_POLITANES[suit] for suit in range(4) if is_run(melded >> (13 * suit) & LANE)]
    for rank in range(1, 4):
        cards = melded & of_rank(rank)
        if is_set(cards, 3):
            found.append((_QUARTETS if count(cards) == 4 else _TERCETS)[rank - 1])
    return tuple(found)


def declared_points(hand: i64) -> int:
    """Return what a hand's declarations are worth."""
    points = 0
    for declaration in declarations(hand):
        points += declaration.points
    return points


def missing_cards(hand: i64) -> i64:
    """Return the cards that the tercets in a hand lack."""
    return ranks_held(hand & TOP_CARDS, 3) * ACES & ~hand


def may_search(hand: i64) -> i64:
    """Return the cards that may go "a cercar-les": those of a suit with no 1, 2 or 3."""
    while hand & TOP_CARDS:
        hand &= ~SPANISH._at(lowest(hand & TOP_CARDS))._suit_mask
    return hand

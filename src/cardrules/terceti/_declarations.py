"""What a hand of Terceti can declare.

A *claim* is a set of declarations as ten bits: four politanes by suit, and then the tercets and
the quartets of aces, 2s and 3s. It shows no more than the table is told.
"""

from typing import Final

from cardrules.cards import SPANISH
from cardrules.cards.masks import Mask, Small, bit, count, in_every_suit, of_rank, ranks_held
from cardrules.terceti._result import Declaration

_TOP_RANKS: Final[Mask] = 0b111
TOP_CARDS: Final[Mask] = in_every_suit(_TOP_RANKS)
"""The aces, 2s and 3s."""

CLAIM_BITS: Final[Small] = 10
MOST_DECLARED: Final = 19
"""The most that one hand can declare."""

_FIRST_TERCET: Final[Small] = 4
_FIRST_QUARTET: Final[Small] = 7
DECLARATIONS: Final = (
    [Declaration("politana", suit, None, 3) for suit in SPANISH.suits]
    + [Declaration("tercet", None, rank, 3) for rank in (1, 2, 3)]
    + [Declaration("quartet", None, rank, 4) for rank in (1, 2, 3)]
)
_SPOKEN_ORDER: Final = [0, 1, 2, 3, 4, 7, 5, 8, 6, 9]  # by suit, and then by rank


def _politana(suit: Small) -> Mask:
    return _TOP_RANKS << 13 * suit


def claim_of(hand: Mask) -> Mask:
    """Return every politana, tercet and quartet in a hand."""
    quartets = ranks_held(hand & TOP_CARDS, 4)
    tercets = ranks_held(hand & TOP_CARDS, 3) & ~quartets
    claim = tercets << _FIRST_TERCET | quartets << _FIRST_QUARTET
    for suit in range(4):
        if not _politana(suit) & ~hand:
            claim |= bit(suit)
    return claim


def worth(claim: Mask) -> Small:
    """Return a claim's points: 3 a declaration, and one more for a quartet."""
    return 3 * count(claim) + count(claim >> _FIRST_QUARTET)


def spoken(claim: Mask) -> tuple[Declaration, ...]:
    """Return a claim's declarations."""
    return tuple([DECLARATIONS[at] for at in _SPOKEN_ORDER if claim & bit(at)])


def claim_spoken(declarations: tuple[Declaration, ...]) -> Mask:
    """Return the claim that some declarations make."""
    return sum([1 << DECLARATIONS.index(each) for each in set(declarations)])


def tercet_cards(claim: Mask) -> Mask:
    """Return all four cards of the rank of each tercet claimed."""
    return in_every_suit(claim >> _FIRST_TERCET & _TOP_RANKS)


def sure_cards(claim: Mask) -> Mask:
    """Return the cards of the politanes and quartets claimed, which leave nothing in doubt."""
    cards = in_every_suit(claim >> _FIRST_QUARTET)
    for suit in range(4):
        if claim & bit(suit):
            cards |= _politana(suit)
    return cards


def missing_cards(hand: Mask) -> Mask:
    """Return the cards that the tercets in a hand lack."""
    return tercet_cards(claim_of(hand)) & ~hand


def could_claim(claim: Mask, held: Mask, spare: Mask) -> bool:
    """Say whether the cards *held*, with any of some *spare* ones, make just that claim."""
    cards, tercets = held | sure_cards(claim) | tercet_cards(claim), tercet_cards(claim)
    hands = [int(cards)]
    for rank in range(1, 4):
        if lacking := tercets & of_rank(rank):
            hands = [hand & ~card.mask for hand in hands for card in SPANISH.from_mask(lacking)]
    return any(
        [claim_of(h) == claim and count(h) <= 10 and h & ~spare == held & ~spare for h in hands]
    )

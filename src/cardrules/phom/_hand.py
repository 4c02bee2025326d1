"""What a hand of Phỏm may do. *eaten* is always the eaten cards that it still holds."""

from typing import Final

from cardrules._native import i64
from cardrules.cards._bits import LANE, ranks_held
from cardrules.melds._masks import best_melds, can_separate, join_runs, meldable, total

_ONE_EACH: Final = [1] * 52
_RANKS: Final = [index % 13 + 1 for index in range(52)]

Hands = tuple[i64, i64, i64, i64]
"""A mask for each seat. A tuple of fixed size is stored inside a compiled state."""


def hand_of(hands: Hands, seat: i64) -> i64:
    """Return the hand of *seat*. Compiled, such a tuple takes only literal indexes."""
    if seat < 2:
        return hands[1] if seat else hands[0]
    return hands[2] if seat == 2 else hands[3]


def moved(hands: Hands, seat: i64, cards: i64) -> Hands:
    """Return the hands after *cards* enter or leave that of *seat*."""
    a, b, c, d = hands
    if seat < 2:
        return (a, b ^ cards, c, d) if seat else (a ^ cards, b, c, d)
    return (a, b, c ^ cards, d) if seat == 2 else (a, b, c, d ^ cards)


def card_count(hand: i64) -> int:
    """Return what cards count against a seat: the ace 1, up to the king 13."""
    return total(hand, _RANKS)


def is_u_khan(hand: i64) -> bool:
    """Say whether no two cards share a rank, and no two of a suit are within two ranks."""
    if ranks_held(hand, 2):
        return False
    while hand:
        suit = hand & LANE
        if suit & (suit >> 1 | suit >> 2):
            return False
        hand >>= 13
    return True


def can_eat(hand: i64, eaten: i64, card: i64) -> bool:
    """Say whether every eaten card would have a meld of its own, *card* included."""
    return can_separate(hand | card, eaten | card)


def can_spare(hand: i64, eaten: i64, cards: i64) -> bool:
    """Say whether the eaten cards that stay would each keep a meld without *cards*."""
    return can_separate(hand & ~cards, eaten & ~cards)


def spare_cards(hand: i64, eaten: i64, among: i64) -> i64:
    """Return the cards *among* those given that may each be discarded or laid off."""
    spare = among & ~eaten
    in_doubt = spare & meldable(hand) if eaten else i64(0)
    while in_doubt:
        card = in_doubt & -in_doubt
        if not can_spare(hand, eaten, card):
            spare ^= card
        in_doubt ^= card
    return spare


def u_melds(hand: i64, eaten: i64) -> list[int] | None:
    """Return melds that leave no card over, or else one; ``None`` if there are none."""
    stray = hand & ~meldable(hand)
    if stray & stray - 1:
        return None
    best = best_melds(hand, eaten, _ONE_EACH)
    return None if best is None or best[0] > 1 else join_runs(best[1], eaten)

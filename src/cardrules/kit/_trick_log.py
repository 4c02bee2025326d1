"""Reads the tricks of a deal back from its steps, for states and views alike."""

from typing import Final

from cardrules._memo import Memo
from cardrules.cards import Card, Pack, Suit
from cardrules.cards.masks import Mask, bit
from cardrules.core._move import Step, move_of
from cardrules.kit._shared_moves import RankedCard
from cardrules.tricks._trick import Trick

# Each view of a deal lists the same tricks again.
_TRICKS: Final = Memo(lambda fields: Trick(*fields), 256)


def _card(step: Step) -> Card | None:
    move = move_of(step.action)
    return move.card if isinstance(move, RankedCard) else None


def current_trick(steps: list[Step], size: int) -> tuple[Card, ...]:
    """Return the cards of a trick in progress that has *size* of them."""
    return tuple([card for step in steps[len(steps) - size :] if (card := _card(step)) is not None])


def finished_tricks(steps: list[Step], players: int, leader: int) -> tuple[Trick, ...]:
    """Return the finished tricks. Each one's winner led the next, as *leader* does now."""
    seats, played = [], []
    for step in steps:
        card = _card(step)
        if card is not None:
            seats.append(step.seat)
            played.append(card)
    seats.append(leader)
    cards = tuple(played)
    return tuple(
        [
            _TRICKS.of((seats[first], cards[first : first + players], seats[first + players]))
            for first in range(0, len(cards) - players + 1, players)
        ]
    )


def void_suits(voids: Mask, pack: Pack, players: int) -> tuple[tuple[Suit, ...], ...]:
    """Return each seat's voids, given a bit for the seat in the lane of each."""
    return tuple(
        [
            tuple([pack.suits[lane] for lane in range(4) if voids & bit(13 * lane + seat)])
            for seat in range(players)
        ]
    )

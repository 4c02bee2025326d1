"""Sets and runs: recognise them, list them, extend them, and find a hand's best arrangement.

Text is read as French cards; pass ``SPANISH.cards(...)`` for the Spanish pack.

>>> from cardrules import melds
>>> best = melds.best_arrangement("JH QH KH JS JD")
>>> [str(meld) for meld in best.melds], str(best.leftover), best.points
(['JH QH KH'], 'JD JS', 22)
"""

from collections.abc import Callable, Iterable

import attrs

from cardrules import _help
from cardrules._checks import integer
from cardrules._errors import CardRulesError
from cardrules.cards._cards import Card, Cards, CardSet, card_set
from cardrules.melds import masks

__all__ = [
    "Arrangement",
    "best_arrangement",
    "extensions",
    "is_meld",
    "is_run",
    "is_set",
    "runs",
    "sets",
]


@attrs.frozen
class Arrangement:
    """A hand laid out as ``melds``, the ``leftover`` cards, and the ``points`` those count."""

    melds: tuple[CardSet, ...]
    leftover: CardSet
    points: int


def is_set(cards: Cards) -> bool:
    """Say whether the cards are three or four of one rank."""
    return masks.is_set(card_set(cards).mask, 3)


def is_run(cards: Cards) -> bool:
    """Say whether the cards are three or more in sequence in one suit, with the ace low."""
    return masks.is_run(card_set(cards).mask)


def is_meld(cards: Cards) -> bool:
    """Say whether the cards are a set or a run."""
    return masks.is_meld(card_set(cards).mask)


def _listed(hand: CardSet, found: Iterable[int]) -> tuple[CardSet, ...]:
    return tuple(CardSet(hand.pack, mask) for mask in sorted(found))


def sets(cards: Cards) -> tuple[CardSet, ...]:
    """Return every set among the cards; four of a rank give five."""
    hand = card_set(cards)
    return _listed(hand, masks.sets(hand.mask))


def runs(cards: Cards) -> tuple[CardSet, ...]:
    """Return every run among the cards, those inside longer runs included."""
    hand = card_set(cards)
    return _listed(hand, masks.runs(hand.mask))


def extensions(meld: Cards) -> CardSet:
    """Return the cards that could each be added to *meld* and leave it a meld."""
    cards = card_set(meld)
    if not is_meld(cards):
        raise CardRulesError(f"the cards {cards} are not a meld")
    return CardSet(cards.pack, masks.extensions(cards.mask, cards.pack.mask))


def best_arrangement(
    cards: Cards, value: Callable[[Card], int] | None = None, *, separate: Cards = ""
) -> Arrangement:
    """Return the melds that leave the fewest points over. The answer is exact.

    *value* gives a card's points, by default its rank. Each card in *separate* must be in a
    meld with no other of them; if that cannot be done, :class:`~cardrules.CardRulesError`
    is raised.
    """
    hand = card_set(cards)
    required = hand.pack.cards(separate)
    if not required <= hand:
        raise CardRulesError(f"separate names {required - hand}, which the hand does not hold")
    values = [0] * 52
    for card in hand:
        values[card.index] = card.rank if value is None else integer("a value", value(card))
    best = masks.best_melds(hand.mask, required.mask, values)
    if best is None:
        raise CardRulesError(f"the hand cannot put each of {required} in a meld of its own")
    points, parts = best
    melds = _listed(hand, masks.join_runs(parts, required.mask))
    return Arrangement(melds, CardSet(hand.pack, hand.mask & ~sum(parts)), points)


_help.restore_help(f"{__name__}.masks")

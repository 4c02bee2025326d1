"""Cards, sets of cards, the French and Spanish packs, and the seeded shuffle.

>>> from cardrules.cards import FRENCH, Suit
>>> hand = FRENCH.cards("queen of spades, 10♥ 2c")
>>> print(hand)
2C TH QS
>>> "QS" in hand, len(hand.of_suit(Suit.HEARTS))
(True, 1)
"""

from cardrules import _help
from cardrules.cards._cards import FRENCH, SPANISH, Card, Cards, CardSet, Pack
from cardrules.cards._chance import (
    Dice,
    Seed,
    cut,
    deal,
    draw_lot,
    match_seed as match_seed,
    seed_text as seed_text,
    shuffle,
)
from cardrules.cards._faces import Suit
from cardrules.cards._order import RankOrder
from cardrules.cards.masks import NO_CARDS as NO_CARDS, Mask as Mask, Small as Small, bit as bit

__all__ = [
    "FRENCH",
    "SPANISH",
    "Card",
    "CardSet",
    "Cards",
    "Dice",
    "Pack",
    "RankOrder",
    "Seed",
    "Suit",
    "cut",
    "deal",
    "draw_lot",
    "shuffle",
]

_help.restore_help(__name__, f"{__name__}.masks")

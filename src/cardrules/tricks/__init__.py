"""Following suit and winning tricks, under any rank order, with or without trumps.

>>> from cardrules.cards import FRENCH, RankOrder
>>> from cardrules.tricks import follow_suit, trick_winner
>>> print(follow_suit("2C 9H KH", led="4H"))
9H KH
>>> trick_winner("4H KH AS AH", RankOrder(FRENCH, [*range(2, 14), 1]))
3
"""

from cardrules import _help
from cardrules.tricks._friendly import Trick, follow_suit, trick_winner

__all__ = ["Trick", "follow_suit", "trick_winner"]

_help.restore_help(f"{__name__}.masks")

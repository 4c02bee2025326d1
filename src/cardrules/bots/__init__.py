"""Computer players. A bot is any callable from a view to one of its legal actions.

>>> import cardrules
>>> from cardrules import bots
>>> seen = cardrules.view(cardrules.new_game("hearts", seed=7), 0)
>>> bots.simple(seen) in seen.legal_actions
True
"""

from cardrules.bots._duel import Margin, duel
from cardrules.bots._players import Bot, Random, Remark, Search, review, simple

__all__ = ["Bot", "Margin", "Random", "Remark", "Search", "duel", "review", "simple"]

"""Sets and runs: recognise them, list them, extend them, and find a hand's best arrangement.

Text is read as French cards; pass ``SPANISH.cards(...)`` for the Spanish pack.

>>> from cardrules import melds
>>> best = melds.best_arrangement("JH QH KH JS JD")
>>> [str(meld) for meld in best.melds], str(best.leftover), best.points
(['JH QH KH'], 'JD JS', 22)
"""

from cardrules import _help
from cardrules.melds._friendly import (
    Arrangement,
    best_arrangement,
    extensions,
    is_meld,
    is_run,
    is_set,
    runs,
    sets,
)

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

_help.restore_help(f"{__name__}.masks")

"""The bots that ``cardrules play`` seats.

Each choice depends on the view alone, so a resumed match goes on as it would have.
"""

from collections.abc import Mapping

from cardrules import bots
from cardrules.core._action import Action
from cardrules.core._view import View


def _at_random(seen: View) -> Action:
    return bots.Random(seen.ply)(seen)


ADVISER = bots.Search(seed=0)
LEVELS: Mapping[str, bots.Bot] = {
    "random": _at_random,
    "simple": bots.simple,
    "search": ADVISER,
}
USUAL_LEVEL = "simple"

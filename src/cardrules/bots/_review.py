"""Goes over a seat's play, and says where it went wrong."""

import math
from typing import SupportsIndex

import attrs

from cardrules._checks import integer
from cardrules._language import Names, Phrase
from cardrules._native import warn_if_slow
from cardrules.bots._players import weighing_of
from cardrules.cards import Seed
from cardrules.cards._seeds import seed_text
from cardrules.core import Action, State, View, view
from cardrules.core._sight import path_to
from cardrules.core._turns import checked_state

_SOUND = Phrase(
    "{action}: nothing better was found",
    "{action}: không tìm thấy nước nào tốt hơn",
    "{action}: no s'ha trobat res de millor",
)
_LOSES = Phrase(
    "{action}: it loses about {loss} points (± {error}); better: {best}",
    "{action}: thiệt khoảng {loss} điểm (± {error}); tốt hơn: {best}",
    "{action}: perd uns {loss} punts (± {error}); millor: {best}",
)


@attrs.frozen
class Remark:
    """What a review says of one action."""

    ply: int
    """That of the state in which the action was chosen."""
    action: Action
    """The action that was played."""
    best: Action
    """The action that a search prefers, which is the same if it finds none better."""
    loss: float
    """How many points better that is, on average. It is never below 0."""
    error: float
    """The standard error of the loss."""

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return a sentence in ``"en"``, ``"vi"`` or ``"ca"``, with any *names* for the seats."""
        action, best = (each.describe(language, names=names) for each in (self.action, self.best))
        point = "." if language == "en" else ","
        loss, error = (f"{figure:.2f}".replace(".", point) for figure in (self.loss, self.error))
        phrase = _LOSES if self.loss else _SOUND
        return phrase.describe(language, action=action, best=best, loss=loss, error=error)


def review(
    state: State, seat: SupportsIndex, *, iterations: SupportsIndex = 1000, seed: Seed | None = None
) -> tuple[Remark, ...]:
    """Return a remark on each action of *seat* in the state's deal at which it had a choice.

    Each is judged from what the seat could see then, by a search of so many *iterations* that
    always weighs the action played. With a *seed* the answer is repeatable.
    """
    path = path_to(checked_state(state))
    actor = integer("seat", seat, 0, len(state.scores) - 1)
    most, text = integer("iterations", iterations, 1), seed_text(seed)
    warn_if_slow()
    steps = zip(path, state.history, strict=False)
    choices = ((view(before, actor), action) for before, (by, action) in steps if by == actor)
    return tuple(
        _remark(seen, action, most, text) for seen, action in choices if len(seen.legal_actions) > 1
    )


def _remark(seen: View, action: Action, iterations: int, seed: str) -> Remark:
    weighing = weighing_of(seen, seed, action)
    played = weighing.keep(action)
    weighing.run(max(iterations, 2 * weighing.size()), math.inf)  # an error needs two samples
    best = weighing.best()
    loss, error = best.lead_over(played)
    if loss <= 0:
        return Remark(seen.ply, played.action, played.action, 0.0, 0.0)
    return Remark(seen.ply, played.action, best.action, loss, error)

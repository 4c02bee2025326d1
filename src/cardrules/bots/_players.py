"""The bots, and the review of a seat's play that a search gives."""

import math
import numbers
import time
from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex, TypeAlias

import attrs

from cardrules._checks import integer
from cardrules._errors import CardRulesError, quoted, wrong_type
from cardrules._language import Names, Phrase
from cardrules._native import warn_if_slow
from cardrules.bots._weighing import Weighing
from cardrules.cards import Dice, Seed, seed_text
from cardrules.core import Action, State, View, view
from cardrules.core._sight import path_to, text_of, view_key
from cardrules.core._turns import checked_state
from cardrules.deduction._sampling import sampling_of
from cardrules.kit._policy import policy_of

Bot: TypeAlias = Callable[[View], Action | str]
"""Any callable from a view to one of its legal actions."""

_USUAL_ITERATIONS = 1000
_FOR_EVER = 2**32  # seconds; a larger number may not fit a float


def _choices(view: View) -> tuple[int, tuple[Action, ...]]:
    if not isinstance(view, View):
        raise wrong_type("view", "a seat's view", view)
    legal = view.legal_actions
    if view.seat is None or not legal:
        who = "a spectator" if view.seat is None else f"seat {view.seat}"
        raise CardRulesError(f"{who} has no legal action to choose")
    return view.seat, legal


def _own(legal: tuple[Action, ...], actions: Iterable[Any]) -> list[Action]:
    """Return the view's own for each distinct action. An equal one may be worded otherwise."""
    by_text = {text_of(action): action for action in legal}
    return [by_text[text] for text in dict.fromkeys(map(text_of, actions))]


def _dice(seed: str, view: View, call: int = 0) -> Dice:
    """Return dice that depend on the seed and on what the seat has seen."""
    return Dice(seed, f"bot {call} {view_key(view).hex()}")


def weighing_of(view: View, seed: str, *more: Action) -> Weighing:
    """Return the weighing of a view's likeliest actions and any *more*, yet to be run."""
    (seat, legal), table, hand = _choices(view), view._table, view._hand
    policy = policy_of(table._terms.game)
    actions = [policy.choose(table, seat, hand), *more, *policy.candidates(table, seat, hand)]
    return Weighing(sampling_of(view), policy, _own(legal, actions), _dice(seed, view))


def simple(view: View) -> Action:
    """Return what a competent player's rules of thumb choose, always the same for one view.

    It does no needless harm, so it suits a player who has timed out. A game with no rules of
    thumb gets its first legal action.
    """
    seat, legal = _choices(view)
    if len(legal) == 1:
        return legal[0]
    table = view._table
    return _own(legal, [policy_of(table._terms.game).choose(table, seat, view._hand)])[0]


class Random:
    """A bot that takes any legal action. With a *seed*, its run of choices is repeatable."""

    def __init__(self, seed: Seed | None = None) -> None:
        self._seed = seed_text(seed)
        self._calls = 0

    def __call__(self, view: View) -> Action:
        legal = _choices(view)[1]
        self._calls += 1
        return legal[_dice(self._seed, view, self._calls).below(len(legal))]

    def __repr__(self) -> str:
        return "Random()"


class Search:
    """A bot that plays its likeliest actions out on samples of the hidden cards.

    It stops after so many *iterations*, each one playout, or so many *seconds*, whichever is
    first; with neither, after 1,000. With *iterations* and a *seed* its choice depends on the
    view alone, on both builds. The pure build is some thirty times slower, and so weaker at
    equal time: see ``cardrules.COMPILED``.
    """

    def __init__(
        self,
        iterations: SupportsIndex | None = None,
        *,
        seconds: float | None = None,
        seed: Seed | None = None,
    ) -> None:
        if seconds is not None:
            if isinstance(seconds, bool) or not isinstance(seconds, numbers.Real):
                raise wrong_type("seconds", "a number", seconds)
            if not 0 < seconds < math.inf:
                raise CardRulesError(f"seconds must be above 0, and finite, not {quoted(seconds)}")
        if iterations is None and seconds is None:
            iterations = _USUAL_ITERATIONS
        self._iterations = None if iterations is None else integer("iterations", iterations, 1)
        self._seconds = None if seconds is None else float(min(seconds, _FOR_EVER))
        self._seed = seed_text(seed)

    def __call__(self, view: View) -> Action:
        legal = _choices(view)[1]
        warn_if_slow()
        return legal[0] if len(legal) == 1 else self._weigh(view, fewest=2).best().action

    def values(self, view: View) -> dict[Action, float]:
        """Return the seat's estimated payoff for the deal after each action that was weighed.

        Near the target of Hearts or Terceti it is the chance of winning, on the scale of points.
        The bot's own choice comes first, and the rest follow from the best down. One that seems
        better than the choice, by too little to trust, is given the same value.
        """
        seat, legal = _choices(view)
        warn_if_slow()
        if view.is_deal_over:
            return {legal[0]: float(view.results[-1].payoffs[seat])}
        values = self._weigh(view, fewest=1).values()
        return dict(sorted(values.items(), key=lambda item: -item[1]))

    def _weigh(self, view: View, fewest: int) -> Weighing:
        """Weigh the actions worth weighing, if there are at least the *fewest*."""
        deadline = time.perf_counter() + (self._seconds or math.inf)
        weighing = weighing_of(view, self._seed)
        if len(weighing.candidates) >= fewest:
            weighing.run(self._iterations, deadline)
        return weighing

    def __repr__(self) -> str:
        return f"Search({self._iterations}, seconds={self._seconds})"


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
    played = next(each for each in weighing.candidates if each.action == action)
    least = 2 * len(weighing.candidates)  # an error needs two samples
    weighing.run(max(iterations, least), math.inf)
    best = weighing.best()
    loss, error = best.lead_over(played)
    if loss <= 0:
        return Remark(seen.ply, played.action, played.action, 0.0, 0.0)
    return Remark(seen.ply, played.action, best.action, loss, error)

"""Weighs a seat's actions by playing each out on the same samples of the hidden cards."""

import math
from time import perf_counter
from typing import Final, final

from cardrules.cards import Dice
from cardrules.core._action import Action
from cardrules.core._state import State
from cardrules.deduction._sampling import Sampling
from cardrules.kit._policy import Policy

_ROUNDS_BETWEEN_CUTS: Final = 8
_HOPELESS: Final = 2.5
"""By how many standard errors an action must trail the best to be weighed no more."""


@final
class Candidate:
    """An action, and its payoff on each sample that it has been played out on."""

    __slots__ = ("action", "payoffs")

    def __init__(self, action: Action) -> None:
        self.action: Final = action
        self.payoffs: Final[list[int]] = []

    def lead_over(self, other: "Candidate") -> tuple[float, float]:
        """Return its mean lead on the samples that both have, and the lead's standard error."""
        shared = min(len(self.payoffs), len(other.payoffs))
        total = squares = 0
        for at in range(shared):
            lead = self.payoffs[at] - other.payoffs[at]
            total += lead
            squares += lead * lead
        if shared < 2:
            return float(total), math.inf
        return total / shared, math.sqrt((shared * squares - total * total) / (shared - 1)) / shared


@final
class Weighing:
    """One decision. The first of *actions* is the rule of thumb's, which is always weighed.

    Playing all on the same samples cancels the luck of the deal, which is most of the noise.
    """

    __slots__ = ("_dice", "_open", "_policy", "_sampling", "_seat", "candidates", "simulations")

    def __init__(
        self, sampling: Sampling, policy: Policy, seat: int, actions: list[Action], dice: Dice
    ) -> None:
        self._sampling: Final = sampling
        self._policy: Final = policy
        self._seat: Final = seat
        self._dice: Final = dice
        self.candidates: Final = [Candidate(action) for action in actions]
        self._open = list(self.candidates)
        self.simulations = 0

    def run(self, most: float, deadline: float) -> None:
        """Weigh until so many simulations are done, or the clock passes a *deadline*."""
        rounds = 0
        while True:
            sample = self._sampling.draw(self._dice, "search")
            for candidate in self._open:
                candidate.payoffs.append(self._play_out(sample, candidate.action))
                self.simulations += 1
                if self.simulations >= most or perf_counter() >= deadline:
                    return
            rounds += 1
            if rounds % _ROUNDS_BETWEEN_CUTS == 0 and rounds & rounds - 1 == 0:
                self._cut()

    def _play_out(self, sample: State, action: Action) -> int:
        state = sample.hook_apply(self._seat, action)
        assert isinstance(state, State), "a view's legal action is legal in each of its samples"
        while not state._is_deal_over:
            state = self._policy.play_on(state, self._dice)
        return state.payoffs[self._seat]

    def _cut(self) -> None:
        """Stop weighing the actions that are far behind."""
        usual, best = self.candidates[0], self._open[0]
        for candidate in self._open:
            if candidate.lead_over(best)[0] > 0.0:
                best = candidate
        kept = []
        for candidate in self._open:
            lead, error = best.lead_over(candidate)
            if candidate is usual or lead <= _HOPELESS * error:
                kept.append(candidate)
        self._open = kept

    def values(self) -> dict[Action, float]:
        """Return each weighed action's payoff: the first's mean, plus its lead over the first."""
        usual = self.candidates[0]
        base = sum(usual.payoffs) / len(usual.payoffs)
        return {c.action: base + c.lead_over(usual)[0] for c in self.candidates if c.payoffs}

    def best(self) -> Action:
        """Return the action that is surest to be better than the first, or else the first."""
        usual = self.candidates[0]
        best, best_lead, caution = usual, 0.0, self._policy.caution()
        for candidate in self._open:
            lead, error = candidate.lead_over(usual)
            doubt = caution * error if caution > 0.0 else 0.0
            if lead > doubt and lead - doubt > best_lead:
                best, best_lead = candidate, lead - doubt
        return best.action

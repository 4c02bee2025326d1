"""Weighs a seat's actions by playing each out on the same samples of the hidden cards."""

import math
from time import perf_counter
from typing import Final

from cardrules._native import let_others_in
from cardrules.cards import Dice
from cardrules.core import Action, Move, Secrets, Table, advance
from cardrules.deduction._sampling import Sampling
from cardrules.kit._policy import Policy

_IMPATIENCE: Final = 50
"""How many times sooner than a lone draw a search gives up on finding one more sample."""


class Candidate:
    """An action, and its payoff on each sample that it has been played out on."""

    def __init__(self, action: Action) -> None:
        self.action: Final = action
        self.payoffs: Final[list[float]] = []

    def lead_over(self, other: "Candidate") -> tuple[float, float]:
        """Return its mean lead on the samples that both have, and the lead's standard error."""
        shared = min(len(self.payoffs), len(other.payoffs))
        total = squares = 0.0
        for at in range(shared):
            lead = self.payoffs[at] - other.payoffs[at]
            total += lead
            squares += lead * lead
        if shared < 2:
            return total, math.inf
        spread = max(0.0, shared * squares - total * total)
        return total / shared, math.sqrt(spread / (shared - 1)) / shared


class Weighing:
    """One decision. The first of *actions* is the rule of thumb's.

    Playing all on the same samples cancels the luck of the deal, which is most of the noise.
    """

    def __init__(
        self, sampling: Sampling, policy: Policy, actions: list[Action], dice: Dice
    ) -> None:
        self._sampling: Final = sampling
        self._policy: Final = policy
        self._dice: Final = dice
        self.candidates: Final = [Candidate(action) for action in actions]

    def run(self, most: int | None, deadline: float) -> None:
        """Weigh for at *most* so many playouts, or until a *deadline*."""
        playouts = 0
        while (sample := self._draw(deadline)) is not None:
            for candidate in self.candidates:
                candidate.payoffs.append(self._play_out(sample, candidate.action))
                playouts += 1
                if (most is not None and playouts >= most) or _is_past(deadline):
                    return

    def _draw(self, deadline: float) -> Secrets | None:
        """Return a sample, unless time runs out or the game's sampling finds too few."""
        for _ in range(1 + self._sampling.most_attempts // _IMPATIENCE):
            let_others_in()
            sample = self._policy._imagine(self._sampling, self._dice)
            if sample is not None or _is_past(deadline):
                return sample
        return None

    def _play_out(self, secrets: Secrets, move: Move) -> float:
        start: Table = self._sampling.table
        table, policy = start._copy(), self._policy
        seat = viewer = self._sampling.viewer
        while True:
            secrets = advance(table, policy._in_step(table, secrets, move), seat, move)
            if table.is_over:
                let_others_in()
                return policy.worth(table, secrets, viewer)
            seat = table.turn
            move = policy.play_on(table, table.hand(seat, secrets), self._dice)

    def best(self) -> Candidate:
        """Return the candidate that is surest to be better than the first, or else the first."""
        usual = self.candidates[0]
        best, best_lead, caution = usual, 0.0, self._policy.caution(self._sampling.table)
        for candidate in self.candidates:
            lead, error = candidate.lead_over(usual)
            if caution > 0.0:
                lead -= caution * error
            if lead > best_lead:
                best, best_lead = candidate, lead
        return best

    def values(self) -> dict[Action, float]:
        """Return each weighed action's payoff: the best's mean, less what it trails that by."""
        best = self.best()
        if not best.payoffs:
            return {}
        mean = sum(best.payoffs) / len(best.payoffs)
        values = {best.action: mean}
        for candidate in self.candidates:
            if candidate.payoffs:
                values[candidate.action] = mean + min(0.0, candidate.lead_over(best)[0])
        return values


def _is_past(deadline: float) -> bool:
    return deadline != math.inf and perf_counter() >= deadline

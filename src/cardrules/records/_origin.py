"""Where a recorded deal begins from, and what checking it comes to."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, final

from cardrules.cards._cards import CardSet
from cardrules.core._game import Game
from cardrules.core._match import begin_deal
from cardrules.core._results import Result
from cardrules.core._rules import Rules
from cardrules.core._setup import Start
from cardrules.core._state import State
from cardrules.records._faults import WRONG_POINTS, Fault, broken
from cardrules.records._replay import Replay


@final
class Origin:
    """The match as it stood before a deal."""

    def __init__(
        self,
        game: Game,
        rules: Rules,
        seed: str,
        start: Start,
        first_ply: int = 0,
        earlier: State | None = None,
        carried: tuple[Result, ...] = (),
    ) -> None:
        self.game: Final = game
        self.rules: Final = rules
        self.seed: Final = seed
        self.start: Final = start
        self._first_ply: Final = first_ply
        self._earlier: Final = earlier
        self._carried: Final = carried

    def starting(self, start: Start) -> "Origin":
        """Return the same match with other start fields."""
        past = (self._first_ply, self._earlier, self._carried)
        return Origin(self.game, self.rules, self.seed, start, *past)

    def begin(self, hands: tuple[CardSet, ...] | None, fields: Mapping[str, Any]) -> State:
        """Return the first state of the deal with these cards."""
        return begin_deal(
            self.game,
            self.rules,
            self.start,
            self.seed,
            hands,
            fields,
            self._first_ply,
            self._earlier,
            self._carried,
        )


@final
class Finding:
    """What checking a deal from one origin came to.

    ``reach`` is how many actions were found good. ``state`` is the last good state, unless
    it would hold guessed cards. Failing that, ``fitted`` is the last state of a guess that
    fitted, if every such guess scores alike; and failing that, ``starts`` are those that the
    next deal may have.
    """

    def __init__(
        self,
        fault: Fault | None = None,
        reach: int = -1,
        state: State | None = None,
        fitted: State | None = None,
        starts: Sequence[Start] = (),
        unchecked: Sequence[str] = (),
    ) -> None:
        self.fault: Final = fault
        self.reach: Final = reach
        self.state: Final = state
        self.fitted: Final = fitted
        self.starts: Final = starts
        self.unchecked: Final = unchecked


def fault_in(replay: Replay, points: tuple[int, ...] | None) -> Fault | None:
    """Return the refusal that a replay met, or else any fault in the *points* claimed."""
    if replay.violation is not None:
        step = None if replay.seat is None else len(replay.seats)
        return broken(replay.violation, step, replay.seat)
    if points is not None and points != replay.state._deal_points():
        return broken(WRONG_POINTS(claimed=points, points=replay.state._deal_points()))
    return None


def either(findings: list[Finding]) -> Finding:
    """Return what can be told of a deal that may have begun in any of several ways."""
    if len(findings) == 1:
        return findings[0]
    kindest = max(findings, key=lambda finding: (finding.fault is None, finding.reach))
    onward = [_starts_after(finding) for finding in findings if finding.fault is None]
    if len(onward) <= 1:
        return kindest
    starts = [start for some in onward for start in some] if all(onward) else []
    unchecked = kindest.unchecked or ["no seat is named, so who played what is not known"]
    return Finding(None, kindest.reach, starts=starts, unchecked=unchecked)


def _starts_after(finding: Finding) -> Sequence[Start]:
    end = finding.state or finding.fitted
    if end is None:
        return finding.starts
    return [end.hook_next_start()] if end.is_deal_over and not end.is_over else []

"""Where a recorded deal begins from, and what checking it comes to."""

from collections.abc import Mapping
from typing import Any

import attrs

from cardrules.cards import CardSet
from cardrules.core._game import Game
from cardrules.core._match import begin_deal
from cardrules.core._options import Rules
from cardrules.core._results import Result
from cardrules.core._setup import Start
from cardrules.core._state import State
from cardrules.records._faults import WRONG_POINTS, Fault, broken
from cardrules.records._replay import Replay


@attrs.define
class Origin:
    """The match as it stood before a deal."""

    game: Game
    rules: Rules
    seed: str
    start: Start
    first_ply: int = 0
    earlier: State | None = None
    carried: tuple[Result, ...] = ()

    def begin(self, hands: tuple[CardSet, ...] | None, fields: Mapping[str, Any]) -> State:
        """Return the first state of the deal with these cards."""
        past = (self.first_ply, self.earlier, self.carried)
        return begin_deal(self.game, self.rules, self.start, self.seed, hands, fields, *past)


@attrs.define
class Finding:
    """What checking a deal from one origin came to."""

    fault: Fault | None = None
    reach: int = -1
    """How many actions were found good."""
    state: State | None = None
    """The last good state, unless it would hold guessed cards."""
    fitted: State | None = None
    """Or else the last state of a guess that fitted, if every such guess scores alike."""
    starts: list[Start] = attrs.Factory(list)
    """Or else the starts that the next deal may have."""
    unchecked: list[str] = attrs.Factory(list)


def fault_in(replay: Replay, points: tuple[int, ...] | None) -> Fault | None:
    """Return the refusal that a replay met, or else any fault in the *points* claimed."""
    if replay.violation is not None:
        step = None if replay.seat is None else len(replay.seats)
        return broken(replay.violation, step, replay.seat)
    if points is not None and points != replay.state.hook_points():
        return broken(WRONG_POINTS(claimed=points, points=replay.state.hook_points()))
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


def _starts_after(finding: Finding) -> list[Start]:
    end = finding.state or finding.fitted
    if end is None:
        return finding.starts
    return [end.hook_next_start()] if end.is_deal_over and not end.is_over else []

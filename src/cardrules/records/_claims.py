"""Checks the points and totals that a record claims for a deal."""

from collections.abc import Sequence
from typing import Any

import attrs

from cardrules._errors import CardRulesError
from cardrules.core import Start, State
from cardrules.core._match import stop_deal
from cardrules.core._sight import outcome_of
from cardrules.deduction._detective import Log, detective_of
from cardrules.deduction._taken_up import detective_for
from cardrules.records import _faults as faults
from cardrules.records._deal import Claim, RecordedDeal
from cardrules.records._faults import Fault, broken
from cardrules.records._findings import Finding
from cardrules.records._replay import Origin


def _agree(one: Sequence[int | None], other: Sequence[int | None]) -> bool:
    return one == other or all([None in (a, b) or a == b for a, b in zip(one, other, strict=True)])


def _shown(claim: Claim) -> tuple[object, ...]:
    return tuple(["?" if number is None else number for number in claim])


def _checkable(totals: Claim, origin: Origin) -> Claim:
    """Return the totals but for those that would be checked against an assumed score."""
    if not origin.doubted or detective_of(origin.game).scores_bear_on_play:
        return totals
    return _undoubted(totals, origin)


def _undoubted(scores: Claim, origin: Origin) -> Claim:
    return tuple([None if seat in origin.doubted else n for seat, n in enumerate(scores)])


def false_claim(end: State, deal: RecordedDeal, origin: Origin) -> Fault | None:
    """Return any fault in what is claimed for a deal that was played to this *end*."""
    points, totals = deal.points, deal.totals
    if deal.stop is not None and not end._table._is_stopped():
        return None  # they are claimed for what follows the stop
    if points is not None and not _agree(points, outcome_of(end).points):
        return broken(faults.WRONG_POINTS(claimed=_shown(points), points=outcome_of(end).points))
    if totals is not None and not _agree(_checkable(totals, origin), end.scores):
        sure = _shown(_undoubted(end.scores, origin))
        return broken(faults.WRONG_TOTALS(claimed=_shown(totals), totals=sure))
    return None


def with_stop(finding: Finding, deal: RecordedDeal, origin: Origin) -> Finding:
    """Return the finding on a deal that the table stopped, given that on its actions."""
    played, reach = finding.state or finding.fitted, finding.reach
    fault = finding.fault or unbalanced(deal.stop, origin.game.zero_sum)
    unchecked = [*finding.unchecked, "it was stopped, and the table set its points"]
    if fault is None and finding.state is not None and finding.state.is_deal_over:
        fault = broken(faults.NOTHING_TO_STOP())
    if fault is not None or played is None or played.is_deal_over:
        return Finding(fault, reach, finding.state, None, unchecked)
    try:
        end = stop_deal(played, deal.stop)
    except CardRulesError:
        return Finding(broken(faults.IMPOSSIBLE_POINTS(claimed=deal.stop)), reach, finding.state)
    return Finding(false_claim(end, deal, origin), reach, finding.state and end, end, unchecked)


def unbalanced(points: Claim | None, is_zero_sum: bool) -> Fault | None:
    """Return the fault of points that should sum to zero, and do not."""
    if points is None or not is_zero_sum or None in points or not sum(filter(None, points)):
        return None
    return broken(faults.POINTS_DO_NOT_BALANCE(claimed=points))


def check_sum(totals: Claim, total: int) -> None:
    """Refuse totals that do not keep the sum that they began with, whatever is unknown."""
    if None not in totals and sum(filter(None, totals)) != total:
        raise broken(faults.TOTALS_DO_NOT_BALANCE(claimed=totals, total=total))


def score_by_claims(
    finding: Finding, log: Log, deal: RecordedDeal, origin: Origin, end: State | None
) -> Finding:
    """Complete the finding on a deal that cannot be scored: could it score as it claims?

    *end* is the last state of a guess that fitted, if one did.
    """
    if deal.stop is not None:
        return finding
    try:
        ways = _possible_points(log, deal, origin)
    except Fault as fault:
        return Finding(fault, finding.reach)
    if deal.is_last:
        return finding
    starts: list[Start] = []
    for points in ways:
        following = _starts_after(log, points, end, bool(origin.doubted))
        if following is None:
            return finding
        starts += following
        finding.doubted |= {seat for seat, number in enumerate(points) if number is None}
    finding.starts = list(dict.fromkeys(starts))
    return finding


def _possible_points(log: Log, deal: RecordedDeal, origin: Origin) -> list[Claim]:
    kind, is_zero_sum = detective_for(log), log.game.zero_sum
    points = deal.points or (None,) * len(log.hands)
    ways = [points]
    if deal.totals is not None:
        scores = _undoubted(log.start.scores, origin)
        told = {"scores": _shown(scores), "claimed": _shown(deal.totals)}
        ways = kind.points_for(log, _checkable(deal.totals, origin))
        if ways and not any(_agree(points, way) for way in ways):
            raise broken(faults.POINTS_MISS_TOTALS(points=_shown(points), **told))
        ways = [_joined(points, way) for way in ways if _agree(points, way)]
    if is_zero_sum:
        faulty = [unbalanced(way, is_zero_sum) for way in ways]
        if faulty and faulty[0] is not None and all(faulty):
            raise faulty[0]
        ways = [_balanced(way) for way, fault in zip(ways, faulty, strict=True) if fault is None]
    ways = [way for way in ways if set(way) == {None} or kind.could_score(log, way)]
    if ways:
        return ways
    if deal.totals is None:
        raise broken(faults.IMPOSSIBLE_POINTS(claimed=_shown(points)))
    raise broken(faults.IMPOSSIBLE_TOTALS(**told))


def _joined(one: Claim, other: Claim) -> Claim:
    return tuple([b if a is None else a for a, b in zip(one, other, strict=True)])


def _balanced(points: Claim) -> Claim:
    """Return points that sum to zero, with the last one filled in if only that is missing."""
    rest = -sum(filter(None, points))
    return _joined(points, (rest,) * len(points)) if points.count(None) == 1 else points


def _starts_after(
    log: Log, points: Claim, end: State | None, is_doubted: bool
) -> list[Start] | None:
    kind: Any = detective_for(log)
    if None not in points:
        if not is_doubted and kind.ends_match(log, points):
            return []
        return kind.starts_after(log, points, end) or None
    starts = kind.starts_after(log, None, end)
    if any(points) and not kind.scores_bear_on_play:
        scores = kind.scores_after(log, [number or 0 for number in points])
        starts = [attrs.evolve(start, scores=scores) for start in starts]
    return starts or None

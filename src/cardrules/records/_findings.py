"""What can be told of a deal that is stopped, cannot be scored, or may have gone several ways."""

import re
from collections.abc import Sequence
from typing import Any

import attrs

from cardrules._errors import CardRulesError
from cardrules.core import Refusal, Start, State, Violation
from cardrules.core._play import stop_deal
from cardrules.deduction._detective import Claim, Log, agree
from cardrules.deduction._detectives import detective_for
from cardrules.records import _faults as faults
from cardrules.records._deal import RecordedDeal
from cardrules.records._faults import Fault, broken, shown
from cardrules.records._replay import NO_SEATS, Finding, Origin, false_claim

_SEAT = re.compile(r"\bseat ([0-9]+)")
_SEATS = re.compile(r"\bseats? [0-9]+(?:, [0-9]+)*")
_OF_A_SEAT = re.compile(r"\b[Ss]eat \{(\w+)\}")

_NO_WAY_SCORES = (
    "no deal that fits the record scores as it claims",
    "không ván nào khớp với biên bản mà có số điểm như đã ghi",
    "cap joc que encaixi amb el registre no puntua com s'hi ha anotat",
)
_NO_WAY_IS_LEGAL = (
    "the action is illegal in every deal that fits the record",
    "nước này không hợp lệ trong mọi ván khớp với biên bản",
    "l'acció és il·legal en tots els jocs que encaixen amb el registre",
)


def either(findings: list[Finding], first_leads: bool) -> Finding:
    """Return what can be told of a deal that may have gone in any of several ways.

    If the *first_leads*, the seats have no meaning but to count from the leader.
    """
    passed = [finding for finding in findings if finding.fault is None]
    kindest = max(passed or findings, key=lambda finding: (finding.reach, -len(finding.unchecked)))
    if kindest.fault is not None:
        rivals = [finding for finding in findings if finding.reach == kindest.reach]
        if first_leads and "points" not in kindest.fault.code:
            return kindest
        fault = agreed_fault(kindest.fault, [rival.fault for rival in rivals if rival.fault])
        is_alone = all(rival.state == kindest.state for rival in rivals)
        return Finding(fault, kindest.reach, kindest.state if is_alone else None)
    if len(passed) == 1:
        return kindest
    unchecked = kindest.unchecked
    if not first_leads:
        agreed = set(unchecked).intersection(*[finding.unchecked for finding in passed])
        unchecked = [w if w in agreed else _SEATS.sub("some seats", w) for w in unchecked]
    merged = Finding(None, kindest.reach, None, None, unchecked)
    onward = [finding.next_starts() for finding in passed]
    if None not in onward:
        merged.starts = list(dict.fromkeys(start for some in onward for start in some or ()))
    merged.doubted = NO_SEATS.union(*[finding.doubted for finding in passed])
    return merged


def agreed_fault(fault: Fault, rivals: Sequence[Fault]) -> Fault:
    """Return as much of *fault* as holds under the guesses that gave its *rivals*.

    A seat on which they differ is shown as ``?``. If they differ on a card or an amount, the
    sentence gives way to one that names none.
    """
    violation = fault.violation
    if violation is None:
        return fault
    seat = fault.seat if all(rival.seat == fault.seat for rival in rivals) else None
    named = [_SEAT.findall(each.message) for each in (fault, *rivals)]
    agreed = {str(seat)} | {
        number
        for at, number in enumerate(named[0])
        if all(numbers[at : at + 1] == [number] for numbers in named)
    }
    seat_fields = _OF_A_SEAT.findall(violation._refusal.en)
    if any(_differs(violation, rival.violation, seat_fields) for rival in rivals):
        sentences = _NO_WAY_SCORES if fault.step is None else _NO_WAY_IS_LEGAL
        result = broken(Refusal(fault.code, *sentences)(), fault.step, seat)
    else:
        params = {
            name: "?" if name in seat_fields and str(value) not in agreed else value
            for name, value in violation.params.items()
        }
        result = broken(violation._refusal(**params), fault.step, seat)
        result.message = _SEAT.sub(lambda m: m[0] if m[1] in agreed else "seat ?", fault.message)
    result.action_text = fault.action_text
    return result


def _differs(violation: Violation, rival: Violation | None, seat_fields: Sequence[str]) -> bool:
    """Say whether a rival puts in doubt a card or an amount that a violation names."""
    theirs = {} if rival is None else rival.params
    is_comparable = rival is not None and rival.code == violation.code
    return any(
        theirs.get(name) != value
        for name, value in violation.params.items()
        if name not in seat_fields
        and (name in ("points", "totals", "scores", "needed") or (is_comparable and name in theirs))
    )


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
        scores = origin.undoubted(log.start.scores)
        told = {"scores": shown(scores), "claimed": shown(deal.totals)}
        ways = [*kind.points_for(log, origin.checkable(deal.totals))]
        if ways and not any(agree(points, way) for way in ways):
            raise broken(faults.POINTS_MISS_TOTALS(points=shown(points), **told))
        ways = [_joined(points, way) for way in ways if agree(points, way)]
    if is_zero_sum:
        faulty = [unbalanced(way, is_zero_sum) for way in ways]
        if faulty and faulty[0] is not None and all(faulty):
            raise faulty[0]
        ways = [_balanced(way) for way, fault in zip(ways, faulty, strict=True) if fault is None]
    ways = [way for way in ways if set(way) == {None} or kind.could_score(log, way)]
    if ways:
        return ways
    if deal.totals is None:
        raise broken(faults.IMPOSSIBLE_POINTS(claimed=shown(points)))
    raise broken(faults.IMPOSSIBLE_TOTALS(**told))


def _joined(one: Claim, other: Claim) -> Claim:
    return tuple(b if a is None else a for a, b in zip(one, other, strict=True))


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

"""What checking a deal comes to, with nothing in it that was only guessed."""

import re
from collections.abc import Sequence
from typing import Final

from cardrules.core import Refusal, Start, State, Violation
from cardrules.core._sight import next_start
from cardrules.records._faults import Fault, broken

NO_SEATS: Final[frozenset[int]] = frozenset()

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


class Finding:
    """What checking a deal from one origin came to.

    ``reach`` is how many actions were found good. ``state`` is the last good state, unless
    it would hold guessed cards. Failing that, ``fitted`` is the last state of a guess that
    fitted, if every such guess scores alike. Failing that, ``starts`` are those that the next
    deal may have: none if the match is over, and ``None`` if there is no telling. In them, the
    scores of the ``doubted`` seats are assumed.
    """

    def __init__(
        self,
        fault: Fault | None = None,
        reach: int = -1,
        state: State | None = None,
        fitted: State | None = None,
        unchecked: Sequence[str] = (),
    ) -> None:
        self.fault = fault
        self.reach: Final = reach
        self.state = state
        self.fitted: Final = fitted
        self.unchecked = unchecked
        self.starts: list[Start] | None = None
        self.doubted: frozenset[int] = NO_SEATS

    def next_starts(self) -> list[Start] | None:
        """Return the starts that the next deal may have, however much of this one is known."""
        end = self.state or self.fitted
        if end is None:
            return self.starts
        return [next_start(end)] if end.is_deal_over and not end.is_over else []


def either(findings: list[Finding], first_leads: bool) -> Finding:
    """Return what can be told of a deal that may have gone in any of several ways.

    If the *first_leads*, the seats have no meaning but to count from the leader.
    """
    if len(findings) == 1:
        return findings[0]
    passed = [finding for finding in findings if finding.fault is None]
    kindest = max(passed or findings, key=lambda finding: (finding.reach, -len(finding.unchecked)))
    if kindest.fault is not None:
        rivals = [finding for finding in findings if finding.reach == kindest.reach]
        if first_leads and "points" not in kindest.fault.code:
            return kindest
        fault = agreed_fault(kindest.fault, [rival.fault for rival in rivals if rival.fault])
        is_alone = all([rival.state == kindest.state for rival in rivals])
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
        merged.starts = list(dict.fromkeys([start for some in onward for start in some or ()]))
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

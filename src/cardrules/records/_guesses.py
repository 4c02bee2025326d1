"""Keeps what was only guessed out of what a report says."""

import re
from collections.abc import Sequence

from cardrules.core._illegal import Refusal, Violation
from cardrules.records._faults import Fault, broken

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


def agreed_unchecked(unchecked: Sequence[str], rivals: Sequence[Sequence[str]]) -> list[str]:
    """Return what is *unchecked*, naming seats only where every other guess names the same."""
    return [
        what if all(what in rival for rival in rivals) else _SEATS.sub("some seats", what)
        for what in unchecked
    ]

"""What can be wrong with a record, apart from an illegal action."""

from collections.abc import Sequence
from functools import partial
from json import JSONDecodeError
from typing import Final

from cardrules.core import Refusal, Violation

FORMAT = 1

MOST_CHARACTERS: Final = 16 * 1024 * 1024
MOST_ACTIONS: Final = 10_000
MOST_OF_CARDS: Final = 10_000
MOST_NESTING: Final = 64
MOST_DIGITS: Final = 100

DEAL_UNFINISHED = Refusal(
    "deal_unfinished",
    "the deal stops before its end, with seat {turn} to act",
    "ván dừng trước khi kết thúc, đang đến lượt nhà {turn}",
    "el joc s'atura abans d'acabar, quan li toca al jugador {turn}",
)
NOTHING_TO_STOP = Refusal(
    "deal_over",
    "the deal is played to its end, so it cannot have been stopped",
    "ván đã chơi đến hết, nên không thể bị dừng giữa chừng",
    "el joc s'ha jugat fins al final, i per tant no es pot haver aturat",
)
WRONG_POINTS = Refusal(
    "wrong_points",
    "the points claimed are {claimed}, but the deal scores {points}",
    "điểm ghi là {claimed}, nhưng điểm đúng là {points}",
    "els punts anotats són {claimed}, però el joc en dona {points}",
)
WRONG_TOTALS = Refusal(
    "wrong_points",
    "the totals claimed are {claimed}, but the deal brings them to {totals}",
    "tổng điểm ghi là {claimed}, nhưng tổng điểm đúng là {totals}",
    "els totals anotats són {claimed}, però el joc els deixa en {totals}",
)
POINTS_MISS_TOTALS = Refusal(
    "wrong_points",
    "the points claimed, {points}, do not bring the totals from {scores} to {claimed}",
    "điểm ghi là {points}, không đưa được tổng điểm từ {scores} đến {claimed}",
    "els punts anotats, {points}, no porten els totals de {scores} a {claimed}",
)
IMPOSSIBLE_POINTS = Refusal(
    "impossible_points",
    "no deal that fits the record scores the points claimed, {claimed}",
    "không ván nào khớp với biên bản mà có số điểm là {claimed}",
    "cap joc que encaixi amb el registre no dona els punts anotats, {claimed}",
)
IMPOSSIBLE_TOTALS = Refusal(
    "impossible_points",
    "no deal that fits the record brings the totals from {scores} to {claimed}",
    "không ván nào khớp với biên bản mà đưa được tổng điểm từ {scores} đến {claimed}",
    "cap joc que encaixi amb el registre no porta els totals de {scores} a {claimed}",
)
POINTS_DO_NOT_BALANCE = Refusal(
    "points_do_not_balance",
    "the points claimed, {claimed}, do not sum to zero",
    "điểm ghi là {claimed}, cộng lại không bằng không",
    "els punts anotats, {claimed}, no sumen zero",
)
TOTALS_DO_NOT_BALANCE = Refusal(
    "points_do_not_balance",
    "the totals claimed, {claimed}, do not sum to {total}, as they did at the start",
    "tổng điểm ghi là {claimed}, cộng lại không bằng {total} như lúc đầu",
    "els totals anotats, {claimed}, no sumen {total}, com feien al principi",
)


class Fault(Exception):
    """Why a record fails. ``step`` is the index of an action in its deal."""

    def __init__(
        self, code: str, message: str, step: int | None = None, seat: int | None = None
    ) -> None:
        super().__init__(code, message, step, seat)
        self.code = code
        self.message = message
        self.step = step
        self.seat = seat
        self.is_unreadable = code != "impossible_deal"  # it is no record, and so breaks no rule
        self.violation: Violation | None = None
        self.action_text: str | None = None


def broken(violation: Violation, step: int | None = None, seat: int | None = None) -> Fault:
    """Return the fault of breaking a rule."""
    fault = Fault(violation.code, violation.message, step, seat)
    fault.violation, fault.is_unreadable = violation, False
    return fault


def shown(claim: Sequence[int | None]) -> tuple[object, ...]:
    """Return a number for each seat as a message has them, with ``?`` for one not stated."""
    return tuple("?" if number is None else number for number in claim)


def bad_json(error: JSONDecodeError) -> Fault:
    """Return the fault of text that the decoder has refused."""
    text, complaint, rest = error.doc, error.msg, error.doc[error.pos : error.pos + 8]
    if not text:
        return Fault("not_a_record", "the record is empty")
    ends_in_a_word = any(word.startswith(rest) for word in ("true", "false", "null", "-"))
    ends_in_an_escape = complaint.startswith("Invalid \\u") and len(rest) <= 5
    is_unfinished = ends_in_a_word or ends_in_an_escape or complaint.startswith("Unterminated")
    if is_unfinished and text.lstrip().startswith(("{", "[")):
        return Fault("cut_off", "the record is cut off before its end")
    where = f"line {error.lineno} of the record, " if error.lineno > 1 else ""
    return Fault("bad_json", f"not JSON: {complaint} ({where}column {error.colno})")


bad_encoding = partial(Fault, "bad_encoding", "the record is not UTF-8 or UTF-16 text")
too_large = partial(Fault, "too_large", f"the record is longer than {MOST_CHARACTERS:,} characters")
number_too_long = partial(Fault, "number_too_long", f"a number has more than {MOST_DIGITS} digits")
too_deep = partial(Fault, "too_deep", f"the record is nested more than {MOST_NESTING} levels deep")


def too_many(key: str) -> Fault:
    """Return the fault of a deal past the limit on its ``actions`` or its ``tricks``."""
    return Fault("too_large", f"the deal has more than {MOST_ACTIONS:,} {key}")

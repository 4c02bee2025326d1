"""Phỏm as tables log it: a take names its card, and melds or an ù follow the discard."""

import re

import attrs

from cardrules._language import fold
from cardrules.cards import FRENCH
from cardrules.core import Action, Hidden, Refusal, Secrets, Violation, make
from cardrules.core._moving import announced, could_be_legal
from cardrules.deduction._detective import Log
from cardrules.deduction._detectives import Logged, Respelling, meant
from cardrules.melds.masks import least_over
from cardrules.phom._actions import DRAW, EAT, GO_U, Discard
from cardrules.phom._hands import first_card, why_not_part_with
from cardrules.phom._play import Phom
from cardrules.phom._refusals import NO_U

NOT_ON_TOP = Refusal(
    "not_top_of_stock",
    "the {card} is not the top card of the stock",
    "{card} không phải là cây trên cùng của nọc",
    "{card:el} no és la primera carta de la baralla",
    rests_on="deal",
)
NOT_OFFERED = Refusal(
    "not_on_offer",
    "the card on offer is the {offered}, not the {card}",
    "cây vừa đánh là {offered}, không phải {card}",
    "la carta per menjar és {offered:el}, no {card:el}",
)
NOT_OVER = Refusal(
    NO_U.code,
    "seat {seat} cannot meld all that it holds after discarding the {card}",
    "đánh {card} xong, bài nhà {seat} chưa ù",
    "el jugador {seat} no pot combinar tota la mà després de descartar {card:el}",
    rests_on="hand",
)

_NAMED_TAKE = re.compile(r"(draw|eat)[ :]+(.{1,40})")


@attrs.frozen
class NamedTake(Logged):
    """``draw 8C`` or ``eat KD``: the card must be the top of the stock, or the one on offer."""

    def why_false(self, table: Phom, secrets: Secrets, seat: int) -> Violation | None:
        if self.meant is DRAW:
            is_on_top = secrets._stock[table._stock_used] == self.named.index
            return None if is_on_top else NOT_ON_TOP(card=self.named)
        offered = first_card(table.offered)
        return None if offered == self.named else NOT_OFFERED(card=self.named, offered=offered)


@attrs.frozen
class ThrownU(Logged):
    """An ù in place of a discard, which must be the card over."""

    def why_false(self, table: Phom, secrets: Secrets, seat: int) -> Violation | None:
        hand, eaten, card = table.hand(seat, secrets), table.eaten(seat), self.named.mask
        why = why_not_part_with(seat, hand, eaten, card)
        if why is None and least_over(hand & ~card, eaten):
            return NOT_OVER(seat=seat, card=self.named)
        return why


def read_take(text: str) -> Action | None:
    """Return the draw or eat in some *text* that names its card, or has ``??`` for it."""
    found = _NAMED_TAKE.fullmatch(fold(text))
    if found is None:
        return None
    take = DRAW if found[1] == "draw" else EAT
    return take if found[2] == "??" else NamedTake(take, FRENCH.card(found[2]))


def respelt(log: Log) -> Respelling:
    """Put each discard after what its seat then lays down, or an ù in its place."""
    table: Phom = log.blank_table()
    announced(table, lambda _: table.turn)
    steps, order, blamed = list(log.steps), list(range(len(log.steps))), {}
    at = 0
    while at < len(steps):
        seat, discard = steps[at]
        is_own = at == 0 or _may_be_one(steps[at - 1][0], seat)
        if isinstance(discard, Discard) and is_own and not table.offered:
            verbs = ("u", "meld", "layoff") if table.is_lay_down_turn() else ("u",)
            following = (step for step in steps[at + 1 : at + 2] if _may_be_one(seat, step[0]))
            late = next((step for step in following if step[1].verb in verbs), None)
            if late and late[1] != GO_U:  # the two change places, so the discard is met again
                steps[at : at + 2] = late, steps[at]
                order[at : at + 2] = order[at + 1], order[at]
            elif late:
                blamed[at, NO_U.code] = order.pop(at + 1)
                seat = late[0] if seat is None else seat
                steps[at : at + 2] = [(seat, ThrownU(GO_U, discard.card))]
            elif table.hand_size(table.turn) == 1 and order[at - 1] > order[at]:
                steps[at] = seat, ThrownU(GO_U, discard.card)
        # The seats are not judged here, since the log may not tell which of them starts.
        move = table._resolve(meant(steps[at : at + 1])[0][1])
        if isinstance(move, Hidden) or not could_be_legal(table, table.turn, move):
            break
        make(table, table.turn, move)
        at += 1
    return Respelling(steps, order, blamed)


def _may_be_one(seat: int | None, other: int | None) -> bool:
    return seat is None or other in (None, seat)

"""What the seats see happen in Sâm lốc."""

from collections.abc import Iterator

import attrs
from typing_extensions import override

from cardrules import core
from cardrules.cards import Card
from cardrules.core import Event, HandShown, Paid, Passed, Payment, Phrase, Violation
from cardrules.kit import CardList, hands_shown
from cardrules.samloc._actions import Action, InstantWin, Sam
from cardrules.samloc._notes import Notes
from cardrules.samloc._opening import INSTANT_WINS, instant_win
from cardrules.samloc._options import by_power
from cardrules.samloc._refusals import NO_PLAY_WITH_CARD, WRONG_KIND
from cardrules.samloc._result import Combination
from cardrules.samloc._scoring import pairs_in_a_row, rotten_pairs, rotten_quads, rotten_twos
from cardrules.samloc._state import State, cards_held, table_of

_REASONS = {
    "cards": Phrase("cards left", "số lá còn lại", "cartes que li queden"),
    "cong": Phrase("cóng", "cóng", "cóng"),
    "chop": Phrase("a chop", "bị chặt", "tallada"),
    "sam": Phrase("sâm", "thua sâm", "sâm"),
    "sam_lost": Phrase("a lost sâm", "đền sâm", "sâm perdut"),
    "instant_win": Phrase("an instant win", "thua tới trắng", "victòria d'entrada"),
    "den": Phrase("đền, for another seat", "đền bài", "đền, per un altre jugador"),
    "out_on_twos": Phrase("going out on 2s", "về bằng 2, thối 2", "acabar amb dosos"),
}

_INSTANT_WINS = {
    "straight": Phrase("a ten-card straight", "sảnh rồng", "una escala de deu"),
    "four_twos": Phrase("four 2s", "tứ quý 2", "quatre dosos"),
    "one_colour": Phrase("ten cards of one colour", "đồng màu", "deu cartes d'un color"),
    "three_triples": Phrase("three triples", "ba sám cô", "tres trios"),
    "five_pairs": Phrase("five pairs", "năm đôi", "cinc parelles"),
}

_BLOCKS_SAM = Phrase(
    "seat {seat} blocks the sâm with {kind}: {cards}",
    "nhà {seat} chặn sâm bằng {kind}: {cards}",
    "el jugador {seat} atura el sâm amb {kind}: {cards}",
)
_LEAVES_ONE = Phrase(
    "seat {seat} plays {kind}: {cards}, and has one card left (báo 1)",
    "nhà {seat} đánh {kind}: {cards}, báo 1",
    "el jugador {seat} tira {kind}: {cards}, i li queda una carta (báo 1)",
)
_OVER_CHOP = Phrase(
    "seat {seat} over-chops seat {victim}",
    "nhà {seat} chặt đè nhà {victim}",
    "el jugador {seat} sobretalla el jugador {victim}",
)


@attrs.frozen
class SamCalled(Event):
    """A seat called sâm."""

    seat: int

    phrase = Phrase("seat {seat} calls sâm", "nhà {seat} báo sâm", "el jugador {seat} canta sâm")


@attrs.frozen
class Played(Event):
    """A seat played a combination."""

    seat: int
    combination: Combination
    blocks_sam: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)
    """Whether it beat the sâm caller, *chặn sâm*."""
    leaves_one: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)
    """Whether the seat plays on with one card, *báo 1*."""

    phrase = Phrase(
        "seat {seat} plays {kind}: {cards}",
        "nhà {seat} đánh {kind}: {cards}",
        "el jugador {seat} tira {kind}: {cards}",
    )

    def hook_phrase(self) -> Phrase:
        return _BLOCKS_SAM if self.blocks_sam else _LEAVES_ONE if self.leaves_one else self.phrase

    def hook_fields(self) -> dict[str, object]:
        cards = CardList(by_power(self.combination.cards))
        return {"seat": self.seat, "kind": self.combination, "cards": cards}


@attrs.frozen
class Chopped(Event):
    """A seat beat the play of ``victim`` with a quad, three pairs or four pairs."""

    seat: int
    victim: int
    is_over_chop: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)
    """Whether the play that it beat was a chop too, *chặt đè*."""

    phrase = Phrase(
        "seat {seat} chops seat {victim}",
        "nhà {seat} chặt nhà {victim}",
        "el jugador {seat} talla el jugador {victim}",
    )

    def hook_phrase(self) -> Phrase:
        return _OVER_CHOP if self.is_over_chop else self.phrase


@attrs.frozen
class RoundWon(Event):
    """Nobody beat a seat's play, so it leads a new round."""

    seat: int

    phrase = Phrase(
        "seat {seat} leads a new round",
        "nhà {seat} mở vòng mới",
        "el jugador {seat} obre una ronda nova",
    )


@attrs.frozen
class WonAsDealt(Event):
    """A seat showed an instant win. Its ``kind`` is as the game's page lists them."""

    seat: int
    kind: str

    phrase = Phrase(
        "seat {seat} wins as dealt, with {kind}",
        "nhà {seat} ăn trắng: {kind}",
        "el jugador {seat} guanya d'entrada amb {kind}",
    )

    def hook_fields(self) -> dict[str, object]:
        return {"seat": self.seat, "kind": _INSTANT_WINS[self.kind]}


def _why(payment: Payment, state: State) -> Phrase:
    """Return the words for a payment. Vietnamese names what rots."""
    if payment.reason != "thoi":
        return _REASONS[payment.reason]
    hand, rules = cards_held(state, payment.payer), state.rules
    pairs = "bốn đôi thông" if pairs_in_a_row(hand, rules) == 4 else "ba đôi thông"
    parts = {"2": rotten_twos, "tứ quý": rotten_quads, pairs: rotten_pairs}
    rotten = [f"thối {name}" for name, cost in parts.items() if cost(hand, rules)]
    return Phrase("thối", ", ".join(rotten), "thối")


class Secrecy(core.Secrecy):
    """Every action is public, and the hands are shown when the deal ends."""

    notes = Notes
    event_types = (Passed, SamCalled, Played, Chopped, RoundWon, WonAsDealt, HandShown, Paid)

    @override
    def events(
        self, ply: int, before: State, seat: int, action: Action, after: State, viewer: int | None
    ) -> Iterator[Event]:
        was, now = table_of(before), table_of(after)
        play = now.latest
        if play is not None and play is not was.latest:
            blocks = after.sam_caller not in (None, seat)
            leaves_one = now.cards_left(seat) == 1 and not blocks
            yield Played(ply, seat, play.combo.public(), blocks_sam=blocks, leaves_one=leaves_one)
            if play.beaten is not None and play.chops():
                yield Chopped(ply, seat, play.beaten.seat, is_over_chop=play.chops() > 1)
        elif isinstance(action, Sam):
            yield SamCalled(ply, seat)
        elif isinstance(action, InstantWin):
            kind = instant_win(cards_held(after, seat), now.agreed.climbing)
            yield WonAsDealt(ply, seat, INSTANT_WINS[kind])
        else:
            yield Passed(ply, seat, is_call=before.is_calling)
        is_round_won = was.to_beat is not None and now.to_beat is None
        if is_round_won:
            yield RoundWon(ply, after.turn)
        if now.is_over:
            yield from hands_shown(ply, after)
        if is_round_won or now.is_over:
            for payment in after.payments[len(before.payments) :]:
                yield Paid(ply, payment, _why(payment, after))

    @override
    def why_unplayable(self, state: State, seat: int, card: Card) -> Violation | None:
        alone = super().why_unplayable(state, seat, card)
        if alone is not None and alone.code == WRONG_KIND.code:
            return NO_PLAY_WITH_CARD(card=card, cards=alone.params["cards"])
        return alone

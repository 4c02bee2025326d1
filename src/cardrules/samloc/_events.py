"""What the seats see happen in Sâm lốc."""

from collections.abc import Iterator

import attrs

from cardrules.cards._cards import CardList
from cardrules.core import Event, Phrase, Step
from cardrules.core._events import HandShown, Paid, Passed, hands_shown
from cardrules.core._values import CAUSES
from cardrules.samloc._combinations import INSTANT_WINS, combination_of, instant_win
from cardrules.samloc._options import by_power
from cardrules.samloc._result import Combination
from cardrules.samloc._scoring import NOBODY, chops_owed

CAUSES |= {
    "den": Phrase("đền", "đền bài", "đền"),
    "cards": Phrase("cards left", "số lá còn lại", "cartes que li queden"),
    "cong": Phrase("cóng", "cóng", "cóng"),
    "chop": Phrase("a chop", "bị chặt", "tallada"),
    "sam": Phrase("sâm", "thua sâm", "sâm"),
    "sam_lost": Phrase("a lost sâm", "đền sâm", "sâm perdut"),
    "instant_win": Phrase("an instant win", "thua tới trắng", "victòria d'entrada"),
    "thoi": Phrase("thối", "{causes}", "thối"),
    "two": Phrase("thối for a 2", "thối 2", "thối per un dos"),
    "quad": Phrase("thối for a quad", "thối tứ quý", "thối per un pòquer"),
    "three_pairs": Phrase("thối for three pairs", "thối ba đôi thông", "thối per tres parelles"),
    "four_pairs": Phrase("thối for four pairs", "thối bốn đôi thông", "thối per quatre parelles"),
    "last_card_duty": Phrase(
        "đền under báo 1, for seat {seats}",
        "đền bài thay nhà {seats}, lỗi báo 1",
        "đền per báo 1, pel jugador {seats}",
    ),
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

    def _sentence(self) -> Phrase:
        return _BLOCKS_SAM if self.blocks_sam else _LEAVES_ONE if self.leaves_one else self.phrase

    def _blanks(self) -> dict[str, object]:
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

    def _sentence(self) -> Phrase:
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

    def _blanks(self) -> dict[str, object]:
        return {"seat": self.seat, "kind": _INSTANT_WINS[self.kind]}


EVENT_TYPES = (Passed, SamCalled, Played, Chopped, RoundWon, WonAsDealt, HandShown, Paid)


def events_of(step: Step) -> Iterator[Event]:
    """Yield what every seat saw in one step. The hands are shown when the deal ends."""
    ply, seat, action, before, after, _, _ = step
    if action.verb == "play":
        blocks = after.caller not in (NOBODY, seat)
        leaves_one = after.hand_size(seat) == 1 and not blocks
        yield Played(ply, seat, combination_of(action), blocks_sam=blocks, leaves_one=leaves_one)
        if (after.rounds, after.chops) != (before.rounds, before.chops):
            yield Chopped(ply, seat, before.last_player, is_over_chop=bool(before.chops))
    elif action.verb == "pass":
        yield Passed(ply, seat, is_call=before.awaited != 0)
    elif action.verb == "sam":
        yield SamCalled(ply, seat)
    else:
        kind = instant_win(after._outcome.shown[seat], after.climbing)
        yield WonAsDealt(ply, seat, INSTANT_WINS[kind])
    if before.to_beat is not None and after.to_beat is None:
        yield RoundWon(ply, after.turn)
    yield from hands_shown(step)
    if after.is_over or after.rounds != before.rounds:
        owed, was_owed = (chops_owed(t.rounds, t.rules, True).payments() for t in (after, before))
        for payment in (after._outcome.result.payments if after.is_over else owed)[len(was_owed) :]:
            yield Paid(ply, payment)

"""What the seats see happen in Sâm lốc."""

from collections.abc import Iterator

import attrs

from cardrules._language import Phrase
from cardrules.core._events import Event, Passed
from cardrules.core._settling import hands_shown, paid
from cardrules.samloc._actions import Action, InstantWin, Play, Sam
from cardrules.samloc._opening import INSTANT_WINS, instant_win
from cardrules.samloc._options import by_power
from cardrules.samloc._result import Combination
from cardrules.samloc._state import State

REASONS = {
    "cards": Phrase("cards left", "số lá còn lại", "cartes que li queden"),
    "cong": Phrase("cóng", "cóng", "cóng"),
    "thoi": Phrase("thối", "thối", "thối"),
    "chop": Phrase("a chop", "bị chặt", "tallada"),
    "sam": Phrase("sâm", "sâm", "sâm"),
    "sam_lost": Phrase("a lost sâm", "đền sâm", "sâm perdut"),
    "instant_win": Phrase("an instant win", "ăn trắng", "victòria de mà"),
    "den": Phrase("đền, for another seat", "đền bài", "đền, per un altre jugador"),
}

_INSTANT_WINS = {
    "straight": Phrase("a ten-card straight", "sảnh rồng", "una escala de deu"),
    "four_twos": Phrase("four 2s", "tứ quý 2", "quatre dosos"),
    "one_colour": Phrase("ten cards of one colour", "đồng màu", "deu cartes d'un color"),
    "three_triples": Phrase("three triples", "ba sám cô", "tres trios"),
    "five_pairs": Phrase("five pairs", "năm đôi", "cinc parelles"),
}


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

    phrase = Phrase(
        "seat {seat} plays {kind}: {cards}",
        "nhà {seat} đánh {kind}: {cards}",
        "el jugador {seat} tira {kind}: {cards}",
    )

    def _fields(self) -> dict[str, object]:
        cards = " ".join(map(str, by_power(self.combination.cards)))
        return {"seat": self.seat, "kind": self.combination, "cards": cards}


@attrs.frozen
class Chopped(Event):
    """A seat beat the play of ``victim`` with a quad, three pairs or four pairs."""

    seat: int
    victim: int

    phrase = Phrase(
        "seat {seat} chops seat {victim}",
        "nhà {seat} chặt nhà {victim}",
        "el jugador {seat} talla el jugador {victim}",
    )


@attrs.frozen
class RoundWon(Event):
    """Nobody beat a seat's play, so it leads a new round."""

    seat: int

    phrase = Phrase(
        "seat {seat} leads a new round",
        "nhà {seat} được đi vòng mới",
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
        "el jugador {seat} guanya de mà amb {kind}",
    )

    def _fields(self) -> dict[str, object]:
        return {"seat": self.seat, "kind": _INSTANT_WINS[self.kind]}


def events(
    ply: int, before: State, seat: int, action: Action, after: State, viewer: int | None
) -> Iterator[Event]:
    """Yield what every seat saw of one action."""
    climbing = after._hands.climbing
    if isinstance(action, Play):
        yield Played(ply, seat, action._ready.public())
        if after._has_just_chopped():
            yield Chopped(ply, seat, before._player)
    elif isinstance(action, Sam):
        yield SamCalled(ply, seat)
    elif isinstance(action, InstantWin):
        yield WonAsDealt(ply, seat, INSTANT_WINS[instant_win(after.hands[seat].mask, climbing)])
    else:
        yield Passed(ply, seat)
    is_round_won = before._table is not None and after._table is None
    if is_round_won:
        yield RoundWon(ply, after.turn)
    if after.is_deal_over:
        yield from hands_shown(ply, after)
    if is_round_won or after.is_deal_over:
        yield from paid(ply, after.payments[len(before.payments) :], REASONS)

"""What lies on the table in Sâm lốc."""

from collections.abc import Iterator

from typing_extensions import override

from cardrules import core
from cardrules.cards import Card, CardSet
from cardrules.core import Phrase, Spot
from cardrules.samloc._options import by_power
from cardrules.samloc._view import View

_CALLING = Phrase("sâm or pass?", "có báo sâm không?", "sâm o passau?")
_TABLE = Phrase("seat {seat} played", "nhà {seat} vừa đánh", "ha tirat el jugador {seat}")
_CALLER = Phrase("called sâm", "đã báo sâm", "ha cantat sâm")
_OUT = Phrase("passed", "đã bỏ lượt", "ha passat")
_ONE_CARD = Phrase("báo 1: one card left", "báo 1", "báo 1: li queda una carta")


class Drawing(core.Drawing):
    """Shows the play to beat, each seat's count, and who has called, passed or one card left."""

    shows_counts = True

    @override
    def spots(self, view: View, language: str) -> Iterator[Spot]:
        if view.is_calling:
            yield Spot(_CALLING.describe(language))
        if view.to_beat is not None and view.last_player is not None:
            label = _TABLE.describe(language, seat=view.last_player)
            yield Spot(label, by_power(view.to_beat.cards), about=(_TABLE, view.last_player))
        if view.sam_caller is not None:
            yield Spot(_CALLER.describe(language), seat=view.sam_caller)
        for seat in view.out_of_round:
            yield Spot(_OUT.describe(language), seat=seat)
        for seat, size in enumerate(view.hand_sizes):
            if size == 1 and not view.is_deal_over:
                yield Spot(_ONE_CARD.describe(language), seat=seat)

    @override
    def sort_hand(self, cards: CardSet) -> tuple[Card, ...]:
        return by_power(cards)

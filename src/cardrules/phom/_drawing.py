"""What lies on the table in Phỏm."""

from collections.abc import Iterator

from typing_extensions import override

from cardrules import core
from cardrules.cards import Card, CardSet
from cardrules.core import Phrase, Spot
from cardrules.phom._actions import by_rank
from cardrules.phom._events import REASONS
from cardrules.phom._result import Result
from cardrules.phom._view import View

_STOCK = Phrase("stock: {size}", "nọc: {size}", "baralla: {size}")
_OFFERED = Phrase("on offer", "cây vừa đánh", "per menjar")
_LAYING_DOWN = Phrase("laying down", "đang hạ", "baixa cartes")
_PILE = Phrase("pile", "đã đánh", "munt")
_EATEN = Phrase("eaten", "đã ăn", "menjades")
_MELD = Phrase("meld", "phỏm", "combinació")
_COUNT = Phrase("cards count {count}", "còn {count} điểm", "les cartes sumen {count}")


class Drawing(core.Drawing):
    """Shows the stock, and each seat's pile, eaten cards and melds."""

    @override
    def sort_hand(self, cards: CardSet) -> tuple[Card, ...]:
        return by_rank(cards)

    @override
    def spots(self, view: View, language: str) -> Iterator[Spot]:
        yield Spot(_STOCK.describe(language, size=view.stock_size), face_down=view.stock_size)
        if view.offered is not None:
            yield Spot(_OFFERED.describe(language), (view.offered,))
        if view.is_lay_down_turn:
            yield Spot(_LAYING_DOWN.describe(language), seat=view.turn)
        if view.is_deal_over:
            yield from _ending(view.results[-1], language)
        for seat, discards in enumerate(view.piles):
            pile = tuple(card for card in discards if card != view.offered)
            if pile:
                yield Spot(_PILE.describe(language), pile, seat)
            if view.eaten[seat]:
                yield Spot(_EATEN.describe(language), by_rank(view.eaten[seat]), seat, kind="held")
        for meld in view.melds:
            yield Spot(_MELD.describe(language), by_rank(meld.cards), meld.seat)


def _ending(result: Result, language: str) -> Iterator[Spot]:
    if result.ending != "places":
        yield Spot(REASONS[result.ending].describe(language), seat=result.winner)
        return
    for seat, count in enumerate(result.counts):
        note = REASONS["mom"] if seat in result.mom else _COUNT
        yield Spot(note.describe(language, count=count), seat=seat)

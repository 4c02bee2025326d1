"""What lies on the table in Sâm lốc."""

from collections.abc import Iterator

from cardrules._language import Phrase
from cardrules.core._spots import Spot
from cardrules.samloc._options import by_power
from cardrules.samloc._view import View

_CALLING = Phrase("sâm or pass?", "có báo sâm không?", "sâm o passau?")
_TABLE = Phrase("seat {seat} played", "nhà {seat} vừa đánh", "ha tirat el jugador {seat}")
_CALLER = Phrase("called sâm", "đã báo sâm", "ha cantat sâm")
_OUT = Phrase("passed", "đã bỏ lượt", "ha passat")


def spots(view: View, language: str) -> Iterator[Spot]:
    """Yield the play to beat, and who has called or passed."""
    if view.is_calling:
        yield Spot(_CALLING.describe(language))
    if view.to_beat is not None:
        yield Spot(_TABLE.describe(language, seat=view.last_player), by_power(view.to_beat.cards))
    if view.sam_caller is not None:
        yield Spot(_CALLER.describe(language), seat=view.sam_caller)
    for seat in view.out_of_round:
        yield Spot(_OUT.describe(language), seat=seat)

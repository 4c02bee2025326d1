"""What lies on the table in a trick game."""

from collections.abc import Iterator

from typing_extensions import override

from cardrules import core
from cardrules.core import Phrase, Spot
from cardrules.kit import last_trick_spot, trick_spots
from cardrules.trickgame._view import View

_TRUMPS = Phrase("trumps: {suit}", "chủ: {suit}", "trumfos: {suit}")
_BID = Phrase("bid: {number}", "xướng: {number}", "aposta: {number}")
_TRICKS = Phrase("tricks: {number}", "số vòng ăn: {number}", "jugades: {number}")


class Drawing(core.Drawing):
    """Shows the trumps, the trick, and each seat's bid and tricks."""

    @override
    def spots(self, view: View, language: str) -> Iterator[Spot]:
        if view.trump is not None:
            yield Spot(_TRUMPS.describe(language, suit=view.trump))
        yield from trick_spots(view.trick, view.leader, len(view.hand_sizes), language)
        for seat, (bid, won) in enumerate(zip(view.bids, view.tricks_won, strict=True)):
            if bid is not None:
                yield Spot(_BID.describe(language, number=bid), seat=seat)
            if won:
                yield Spot(_TRICKS.describe(language, number=won), seat=seat)
        if view.tricks:
            yield last_trick_spot(view.tricks[-1].cards, view.tricks[-1].winner, language)

"""What lies on the table in Hearts."""

import functools
from collections.abc import Iterator

from typing_extensions import override

from cardrules import core
from cardrules.core import Phrase, Spot
from cardrules.hearts._view import View
from cardrules.kit import last_trick_spot, trick_spots

_PASSING = {
    "left": Phrase("passing left", "chuyền sang trái", "es passa a l'esquerra"),
    "across": Phrase("passing across", "chuyền đối diện", "es passa al davant"),
    "right": Phrase("passing right", "chuyền sang phải", "es passa a la dreta"),
}
_BROKEN = Phrase("hearts are broken", "cơ đã vỡ", "els cors són oberts")
_TAKEN = Phrase("points taken: {points}", "điểm đã ăn: {points}", "punts presos: {points}")


@functools.lru_cache(maxsize=256)
def _taken(points: int, seat: int, language: str) -> Spot:
    return Spot(_TAKEN.describe(language, points=points), seat=seat)


class Drawing(core.Drawing):
    """Shows the pass in progress, or the trick and the points taken."""

    @override
    def spots(self, view: View, language: str) -> Iterator[Spot]:
        if view.leader is None:
            yield Spot(_PASSING[view.direction].describe(language))
            return
        if view.hearts_broken and not view.is_deal_over:
            yield Spot(_BROKEN.describe(language))
        yield from trick_spots(view.trick, view.leader, view.rules.players, language)
        for seat, points in enumerate(view.points_taken):
            if points:
                yield _taken(points, seat, language)
        if view.tricks:
            yield last_trick_spot(view.tricks[-1].cards, view.tricks[-1].winner, language)

"""What lies on the table in Terceti."""

from collections.abc import Iterator

from typing_extensions import override

from cardrules import core
from cardrules.core import Phrase, Spot
from cardrules.kit import last_trick_spot, trick_spots
from cardrules.terceti._view import View

_CANTONS = Phrase("cantons: {won}", "số cantó: {won}", "cantons: {won}")
_THIRDS = Phrase("thirds taken: {taken}", "phần ba đã ăn: {taken}", "terços fets: {taken}")
_MA = Phrase("mà", "mà (đi đầu)", "mà")
_CERCAR = Phrase("a cercar-les: {suit}", "a cercar-les: {suit}", "a cercar-les: {suit}")
_LACKS = Phrase("lacks", "thiếu", "li manca")
_DECLARING = Phrase("declarations", "báo bộ", "es canta")
_ASKING = Phrase("ask seat {seat}?", "hỏi nhà {seat}?", "demanau al jugador {seat}?")


class Drawing(core.Drawing):
    """Shows the trick, the count, and each seat's calls."""

    @override
    def spots(self, view: View, language: str) -> Iterator[Spot]:
        yield Spot(_CANTONS.describe(language, won="{}-{}".format(*view.cantons_won)))
        yield Spot(_THIRDS.describe(language, taken="{}-{}".format(*view.thirds)))
        if view.questioned is not None:
            about = _ASKING, view.questioned
            yield Spot(_ASKING.describe(language, seat=view.questioned), about=about)
        elif view.calling is not None:
            yield Spot(_DECLARING.describe(language))
        yield from trick_spots(view.trick, view.leader, 4, language)
        yield Spot(_MA.describe(language), seat=view.opener)
        if view.cercar is not None:
            yield Spot(_CERCAR.describe(language, suit=view.cercar), seat=view.opener)
        for seat, trick in enumerate(view.last_tricks):
            for declaration in view.declarations[seat]:
                yield Spot(declaration.describe(language), seat=seat)
            if view.missing_cards[seat]:
                yield Spot(_LACKS.describe(language), tuple(view.missing_cards[seat]), seat)
            if trick is not None and trick.winner == seat:
                yield last_trick_spot(trick.cards, seat, language)

"""Declarations, and the account of a deal of Terceti."""

from typing import Literal

import attrs

from cardrules._language import Names, Phrase
from cardrules.cards import Suit
from cardrules.core import _values

_POLITANA = Phrase("politana of {suit}", "politana {suit}", "politana {suit:de}")
_OF_A_RANK = Phrase("{kind} of {rank}", "{kind} {rank}", "{kind} {rank}")
_RANKS: dict[int | None, Phrase] = {
    1: Phrase("aces", "át", "d'asos"),
    2: Phrase("twos", "hai", "de dosos"),
    3: Phrase("threes", "ba", "de tresos"),
}


@attrs.frozen
class Declaration:
    """A politana of a ``suit``, or a tercet or quartet of a ``rank``, and its ``points``."""

    kind: Literal["politana", "tercet", "quartet"]
    suit: Suit | None
    rank: int | None
    points: int

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return its name in ``"en"``, ``"vi"`` or ``"ca"``."""
        if self.suit is not None:
            return _POLITANA.describe(language, suit=self.suit)
        return _OF_A_RANK.describe(language, kind=self.kind, rank=_RANKS[self.rank])


@attrs.frozen
class Result(_values.Result):
    """A finished deal of Terceti, as a score sheet has it. ``payoffs`` are the ``points``.

    ``card_points``, ``last_trick`` and ``declaration_points`` are what was counted, and add
    up to ``points``. Like ``thirds``, they have one entry a seat, equal for partners.
    """

    thirds: tuple[int, ...]
    """The thirds in the tricks that each pair took, counted or not."""
    card_points: tuple[int, ...]
    last_trick: tuple[int, ...]
    declaration_points: tuple[int, ...]
    declarations: tuple[tuple[Declaration, ...], ...]
    """What each seat declared, counted or not."""
    canto_winners: tuple[int, ...]
    """The two seats that won the cantó, if this deal ended one."""
    capot: tuple[int, ...]
    """The two seats that made no card point in a deal played to the end, if any."""

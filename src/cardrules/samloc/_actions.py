"""The actions of Sâm lốc."""

from typing import TypeAlias

import attrs

from cardrules.cards._cards import FRENCH, CardList, CardSet, french_cards
from cardrules.core import Deal, Phrase, _action
from cardrules.core._action import Pass
from cardrules.kit._action_tables import SetActions
from cardrules.samloc._combinations import shape_of
from cardrules.samloc._options import by_power


@attrs.frozen
class Play(_action.Action):
    """Play a combination: ``play 3S 4D 5H``."""

    cards: CardSet = attrs.field(converter=french_cards)

    phrase = Phrase("play {cards}", "đánh {cards}", "tira {cards}")

    def _detail(self) -> int:
        return shape_of(self.cards.mask)

    def _blanks(self) -> dict[str, object]:
        return {"cards": CardList(by_power(self.cards))}

    def __str__(self) -> str:
        return " ".join(["play", *map(str, by_power(self.cards))])


@attrs.frozen
class Sam(_action.Action):
    """Call sâm, undertaking to go out unbeaten: ``sam``."""

    phrase = Phrase("call sâm", "báo sâm", "canta sâm")


@attrs.frozen
class InstantWin(_action.Action):
    """Show a hand that wins as dealt, *ăn trắng*: ``instant_win``."""

    phrase = Phrase("show an instant win", "ăn trắng", "guanya d'entrada")


Action: TypeAlias = Play | Sam | InstantWin | Pass | Deal

SAM, NO_SAM, INSTANT_WIN = Sam(), Pass(is_call=True), InstantWin()

PLAYS = SetActions(FRENCH, Play, 1 << 15)

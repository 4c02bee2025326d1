"""The actions of Sâm lốc."""

from collections.abc import Mapping
from typing import TypeAlias

import attrs

from cardrules.cards import CardSet
from cardrules.cards._cards import FRENCH, french_cards
from cardrules.core import _action
from cardrules.core._actions import PASS, Deal, Pass, Reader, alone, make_ready
from cardrules.core._tables import SetActions
from cardrules.samloc._combinations import classify
from cardrules.samloc._options import by_power


@attrs.frozen
class Play(_action.Action):
    """Play a combination: ``play 3S 4D 5H``."""

    cards: CardSet = attrs.field(converter=french_cards)

    def __attrs_post_init__(self) -> None:
        make_ready(self, classify(self, self.cards.mask))

    def __str__(self) -> str:
        return " ".join(["play", *map(str, by_power(self.cards))])


@attrs.frozen
class Sam(_action.Action):
    """Call sâm, undertaking to go out unbeaten: ``sam``."""

    def __str__(self) -> str:
        return "sam"


@attrs.frozen
class InstantWin(_action.Action):
    """Show a hand that wins as dealt, *ăn trắng*: ``instant_win``."""

    def __str__(self) -> str:
        return "instant_win"


Action: TypeAlias = Play | Sam | InstantWin | Pass | Deal

SAM, INSTANT_WIN = Sam(), InstantWin()

PLAYS = SetActions(FRENCH, Play, 1 << 15)

VERBS: Mapping[str, Reader] = {
    "play": PLAYS.read,
    "pass": alone(PASS),
    "sam": alone(SAM),
    "instant_win": alone(INSTANT_WIN),
}

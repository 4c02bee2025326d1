"""The actions of Sâm lốc."""

from collections.abc import Mapping
from typing import TypeAlias

import attrs

from cardrules import core
from cardrules.cards import FRENCH, Cards, CardSet
from cardrules.core import Deal, Move, Phrase, Reader, alone, prepare
from cardrules.kit import PASS, CardList, Pass, SetActions
from cardrules.samloc._combinations import Combo
from cardrules.samloc._options import by_power


def _cards(cards: Cards) -> CardSet:
    return FRENCH.cards(cards)


@attrs.frozen
class Play(core.Action):
    """Play a combination: ``play 3S 4D 5H``."""

    cards: CardSet = attrs.field(converter=_cards)

    phrase = Phrase("play {cards}", "đánh {cards}", "tira {cards}")

    def __attrs_post_init__(self) -> None:
        prepare(self, Combo(self, self.cards.mask))

    def hook_fields(self) -> dict[str, object]:
        return {"cards": CardList(by_power(self.cards))}

    def __str__(self) -> str:
        return " ".join(["play", *map(str, by_power(self.cards))])


@attrs.frozen
class Sam(core.Action):
    """Call sâm, undertaking to go out unbeaten: ``sam``."""

    phrase = Phrase("call sâm", "báo sâm", "canta sâm")

    def __attrs_post_init__(self) -> None:
        prepare(self, Move(0))

    def __str__(self) -> str:
        return "sam"


@attrs.frozen
class InstantWin(core.Action):
    """Show a hand that wins as dealt, *ăn trắng*: ``instant_win``."""

    phrase = Phrase("show an instant win", "ăn trắng", "guanya d'entrada")

    def __str__(self) -> str:
        return "instant_win"


Action: TypeAlias = Play | Sam | InstantWin | Pass | Deal

SAM, NO_SAM, INSTANT_WIN = Sam(), Pass(is_call=True), InstantWin()

PLAYS = SetActions(FRENCH, Play, 1 << 15)

VERBS: Mapping[str, Reader] = {
    "play": PLAYS.read,
    "pass": alone(PASS),
    "sam": alone(SAM),
    "instant_win": alone(INSTANT_WIN),
}

"""The actions of Hearts."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

import attrs

from cardrules._checks import one_of
from cardrules._errors import NotationError
from cardrules.cards import Card, CardSet
from cardrules.cards._cards import FRENCH, french_card, french_cards
from cardrules.core import _action
from cardrules.core._actions import Deal, Reader, make_ready
from cardrules.core._tables import SetActions
from cardrules.hearts._rules import ORDER
from cardrules.tricks._play import RankedCard


@attrs.frozen
class Pass(_action.Action):
    """Pass three cards: ``pass KH AH QS``."""

    cards: CardSet = attrs.field(converter=french_cards)

    def __str__(self) -> str:
        return " ".join(["pass", *map(str, ORDER.sorted(self.cards))])


@attrs.frozen
class Play(_action.Action):
    """Play a card: ``play 2C``."""

    card: Card = attrs.field(converter=french_card)

    def __attrs_post_init__(self) -> None:
        make_ready(self, RankedCard(self.card, ORDER))

    def __str__(self) -> str:
        return f"play {self.card}"


@attrs.frozen
class Moon(_action.Action):
    """Choose how a moon scores: ``moon add`` or ``moon subtract``."""

    choice: Literal["add", "subtract"]

    def __attrs_post_init__(self) -> None:
        one_of("moon choice", self.choice, ("add", "subtract"))

    def __str__(self) -> str:
        return f"moon {self.choice}"


Action: TypeAlias = Pass | Play | Moon | Deal

MOONS = (Moon("add"), Moon("subtract"))


def _read_moon(rest: str) -> Moon:
    for moon in MOONS:
        if rest == moon.choice:
            return moon
    raise NotationError("moon must be followed by add or subtract")


PASSES = SetActions(FRENCH, Pass, 22100)  # every three cards of the pack

VERBS: Mapping[str, Reader] = {
    "pass": PASSES.read,
    "play": Play,
    "moon": _read_moon,
}

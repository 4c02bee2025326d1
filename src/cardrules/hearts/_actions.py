"""The actions of Hearts."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

import attrs

from cardrules import core
from cardrules.cards import FRENCH, Card, Cards, CardSet
from cardrules.core import Deal, Hidden, NotationError, Phrase, Reader, prepare
from cardrules.hearts._moves import PassedCards
from cardrules.hearts._options import ORDER
from cardrules.kit import CardActions, CardList, RankedCard, SetActions, one_of

UNSEEN_PASS = Hidden("pass", FRENCH.cards(), 3)
_MOON_WORDS = {
    "add": Phrase("add to the others", "cộng điểm các nhà khác", "suma als altres"),
    "subtract": Phrase("subtract from my score", "trừ điểm của mình", "resta dels meus punts"),
}


def _card(card: Card | str) -> Card:
    return FRENCH.card(card)


def _cards(cards: Cards) -> CardSet:
    return FRENCH.cards(cards)


@attrs.frozen
class Pass(core.Action):
    """Pass three cards: ``pass KH AH QS``."""

    cards: CardSet = attrs.field(converter=_cards)

    phrase = Phrase("pass {cards}", "chuyền {cards}", "passa {cards}")

    def __attrs_post_init__(self) -> None:
        prepare(self, PassedCards(self.cards.mask))

    def hook_fields(self) -> dict[str, object]:
        return {"cards": CardList(ORDER.sorted(self.cards))}

    def hook_face_down(self) -> core.Action:
        return UNSEEN_PASS

    def __str__(self) -> str:
        return " ".join(["pass", *map(str, ORDER.sorted(self.cards))])


@attrs.frozen
class Play(core.Action):
    """Play a card: ``play 2C``."""

    card: Card = attrs.field(converter=_card)

    phrase = Phrase("play the {card}", "đánh {card}", "tira {card:el}")

    def __attrs_post_init__(self) -> None:
        prepare(self, RankedCard(Play, self.card, ORDER))

    def __str__(self) -> str:
        return f"play {self.card}"


@attrs.frozen
class Moon(core.Action):
    """Choose how a moon scores: ``moon add`` or ``moon subtract``."""

    choice: Literal["add", "subtract"]

    def __attrs_post_init__(self) -> None:
        one_of("moon choice", self.choice, ("add", "subtract"))

    def hook_phrase(self) -> Phrase:
        return _MOON_WORDS[self.choice]

    def __str__(self) -> str:
        return f"moon {self.choice}"


Action: TypeAlias = Pass | Play | Moon | Deal

MOONS = (Moon("add"), Moon("subtract"))


def _read_moon(rest: str) -> Moon:
    for moon in MOONS:
        if rest == moon.choice:
            return moon
    raise NotationError("moon must be followed by add or subtract")


PLAYS = CardActions(ORDER, Play)
PASSES = SetActions(FRENCH, Pass, 22100)  # every three cards of the pack

VERBS: Mapping[str, Reader] = {"pass": PASSES.read, "play": PLAYS.read, "moon": _read_moon}

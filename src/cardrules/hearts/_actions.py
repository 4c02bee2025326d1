"""The actions of Hearts."""

from typing import Any, Final, Literal, TypeAlias

import attrs

from cardrules._checks import one_of
from cardrules._errors import NotationError
from cardrules.cards._cards import FRENCH, Card, CardList, CardSet, french_card, french_cards
from cardrules.core import Deal, Hidden, Phrase, _action
from cardrules.hearts._options import ORDER
from cardrules.kit._action_tables import CardActions, SetActions

UNSEEN_PASS = Hidden("pass", FRENCH.cards(), 3)
_CHOICES = ("add", "subtract")
_MOON_WORDS = {
    "add": Phrase("add to the others", "cộng điểm các nhà khác", "suma als altres"),
    "subtract": Phrase("subtract from my score", "trừ điểm của mình", "resta dels meus punts"),
}


@attrs.frozen
class Pass(_action.Action):
    """Pass three cards: ``pass KH AH QS``."""

    cards: CardSet = attrs.field(converter=french_cards)

    phrase = Phrase("pass {cards}", "chuyền {cards}", "passa {cards}")
    is_face_down = True

    def _blanks(self) -> dict[str, object]:
        return {"cards": CardList(ORDER.sorted(self.cards))}

    def __str__(self) -> str:
        return " ".join(["pass", *map(str, ORDER.sorted(self.cards))])


@attrs.frozen
class Play(_action.Action):
    """Play a card: ``play 2C``."""

    card: Card = attrs.field(converter=french_card)

    phrase = Phrase("play the {card}", "đánh {card}", "tira {card:el}")


@attrs.frozen
class Moon(_action.Action):
    """Choose how a moon scores: ``moon add`` or ``moon subtract``."""

    choice: Literal["add", "subtract"]

    @classmethod
    def _from_text(cls, rest: Any) -> "Moon":
        if rest not in _CHOICES:
            raise NotationError("moon must be followed by add or subtract")
        return cls(rest)

    def _detail(self) -> int:
        return _CHOICES.index(one_of("moon choice", self.choice, _CHOICES))

    def _sentence(self) -> Phrase:
        return _MOON_WORDS[self.choice]


Action: TypeAlias = Pass | Play | Moon | Deal

MOONS: Final[tuple[Moon, ...]] = (Moon("add"), Moon("subtract"))
PLAYS: Final = CardActions(ORDER, Play)
PASSES = SetActions(FRENCH, Pass, 22100)  # every three cards of the pack

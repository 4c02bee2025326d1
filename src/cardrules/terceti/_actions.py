"""The actions of Terceti."""

import re
from typing import Final, TypeAlias

import attrs

from cardrules._checks import boolean, integer
from cardrules.cards import SPANISH, Card
from cardrules.core import Deal, Phrase, _action
from cardrules.core._action import Pass
from cardrules.kit._action_tables import CardActions
from cardrules.terceti._options import ORDER

_CERCAR = re.compile("(?: a)? cercar(?:-les)?$")
_SEARCH = Phrase(
    'play the {card}, "a cercar-les"',
    'đánh {card}, nói "a cercar-les"',
    'tira {card:el}, "a cercar-les"',
)


def _card(card: Card | str) -> Card:
    return SPANISH.card(card)


def _declarer(seat: int) -> int:
    return integer("declarer", seat, 0)


@attrs.frozen
class Play(_action.Action):
    """Play a card, saying "a cercar-les" or not: ``play 3o``, ``play 6o cercar``."""

    card: Card = attrs.field(converter=_card)
    cercar: bool = False

    phrase = Phrase("play the {card}", "đánh {card}", "tira {card:el}")

    @classmethod
    def _from_text(cls, rest: str) -> "Play":
        card, said = _CERCAR.subn("", rest)
        return cls(card, said > 0)

    def _detail(self) -> int:
        return int(boolean("cercar", self.cercar))

    def _sentence(self) -> Phrase | None:
        return _SEARCH if self.cercar else self.phrase

    def __str__(self) -> str:
        return f"play {self.card} cercar" if self.cercar else f"play {self.card}"


@attrs.frozen
class Declare(_action.Action):
    """Declare everything that the hand was dealt: ``declare``."""

    phrase = Phrase("declare", "báo bộ", "canta")


@attrs.frozen
class Ask(_action.Action):
    """Ask a seat that declared a tercet "quina et manca?": ``ask 2``."""

    declarer: int = attrs.field(converter=_declarer)

    phrase = Phrase(
        'ask seat {declarer} "quina et manca?"',
        'hỏi nhà {declarer} "quina et manca?"',
        'demana al jugador {declarer} "quina et manca?"',
    )

    @classmethod
    def _from_text(cls, rest: str) -> "Ask":
        return cls(_action.number_after("ask", rest, "the declarer's seat"))

    def _detail(self) -> int:
        return min(self.declarer, 4)  # all seats that the table lacks are alike


Action: TypeAlias = Play | Declare | Ask | Pass | Deal

DECLARE = Declare()
ASKS: Final = tuple(Ask(seat) for seat in range(4))
PLAYS: Final = CardActions(ORDER, Play)
SEARCHES: Final = CardActions(ORDER, lambda card: Play(card, cercar=True))

"""The actions of Terceti."""

import re
from collections.abc import Mapping
from typing import TypeAlias

import attrs

from cardrules._checks import boolean, integer
from cardrules._errors import NotationError
from cardrules.cards import SPANISH, Card
from cardrules.core import _action
from cardrules.core._actions import PASS, Deal, Pass, Reader, alone, make_ready
from cardrules.terceti._options import ORDER
from cardrules.tricks._play import RankedCard


def _card(card: Card | str) -> Card:
    return SPANISH.card(card)


def _cercar(said: bool) -> bool:
    return boolean("cercar", said)


def _declarer(seat: int) -> int:
    return integer("declarer", seat, 0)


@attrs.frozen
class Play(_action.Action):
    """Play a card, saying "a cercar-les" or not: ``play 3o``, ``play 6o cercar``."""

    card: Card = attrs.field(converter=_card)
    cercar: bool = attrs.field(default=False, converter=_cercar)

    def __attrs_post_init__(self) -> None:
        make_ready(self, RankedCard(self.card, ORDER, has_call=self.cercar))

    def __str__(self) -> str:
        return f"play {self.card} cercar" if self.cercar else f"play {self.card}"


@attrs.frozen
class Declare(_action.Action):
    """Declare everything that the hand was dealt: ``declare``."""

    def __str__(self) -> str:
        return "declare"


@attrs.frozen
class Ask(_action.Action):
    """Ask a seat that declared a tercet "quina et manca?": ``ask 2``."""

    declarer: int = attrs.field(converter=_declarer)

    def __str__(self) -> str:
        return f"ask {self.declarer}"


Action: TypeAlias = Play | Declare | Ask | Pass | Deal

DECLARE = Declare()
ASKS = tuple(Ask(seat) for seat in range(4))


def _read_play(rest: str) -> Play:
    card, said = re.subn("(?: a)? cercar(?:-les)?$", "", rest)
    return Play(card, cercar=said > 0)


def _read_ask(rest: str) -> Ask:
    if not re.fullmatch("[0-9]{1,9}", rest):
        raise NotationError("ask must be followed by the declarer's seat")
    return Ask(int(rest))


VERBS: Mapping[str, Reader] = {
    "play": _read_play,
    "declare": alone(DECLARE),
    "ask": _read_ask,
    "pass": alone(PASS),
}

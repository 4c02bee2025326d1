"""The actions of Phỏm."""

from collections.abc import Mapping
from typing import TypeAlias

import attrs

from cardrules._errors import NotationError
from cardrules.cards import Card, CardSet
from cardrules.cards._cards import FRENCH, french_card, french_cards
from cardrules.core import _action
from cardrules.core._actions import Deal, Reader, alone, make_ready
from cardrules.core._tables import SetActions


def by_rank(cards: CardSet) -> tuple[Card, ...]:
    """Return cards from the lowest up: by rank, then by suit in the order C D H S."""
    return tuple(sorted(cards, key=lambda card: card.rank))


@attrs.frozen
class Draw(_action.Action):
    """Take the top card of the stock: ``draw``."""

    def __str__(self) -> str:
        return "draw"


@attrs.frozen
class Eat(_action.Action):
    """Take the card just discarded: ``eat``."""

    def __str__(self) -> str:
        return "eat"


@attrs.frozen
class Discard(_action.Action):
    """End the turn: ``discard 7H``."""

    card: Card = attrs.field(converter=french_card)

    def __attrs_post_init__(self) -> None:
        make_ready(self, self.card)

    def __str__(self) -> str:
        return f"discard {self.card}"


@attrs.frozen
class Meld(_action.Action):
    """Lay down one meld: ``meld 5H 6H 7H``."""

    cards: CardSet = attrs.field(converter=french_cards)

    def __str__(self) -> str:
        return " ".join(["meld", *map(str, by_rank(self.cards))])


@attrs.frozen
class Layoff(_action.Action):
    """Add a card to the meld on the table whose lowest card is ``on``: ``layoff 8H on 5H``."""

    card: Card = attrs.field(converter=french_card)
    on: Card = attrs.field(converter=french_card)

    def __str__(self) -> str:
        return f"layoff {self.card} on {self.on}"


@attrs.frozen
class U(_action.Action):
    """Win by ù: ``u``."""

    def __str__(self) -> str:
        return "u"


@attrs.frozen
class UKhan(_action.Action):
    """Win by ù khan: ``u_khan``."""

    def __str__(self) -> str:
        return "u_khan"


Action: TypeAlias = Draw | Eat | Discard | Meld | Layoff | U | UKhan | Deal

DRAW, EAT, GO_U, GO_U_KHAN = Draw(), Eat(), U(), UKhan()


def _read_layoff(rest: str) -> Layoff:
    card, on, target = rest.partition(" on ")
    if not on:
        raise NotationError("a lay-off names its card and its meld, as in: layoff 8H on 5H")
    return Layoff(card, target)


MELDS = SetActions(FRENCH, Meld, 1024)

VERBS: Mapping[str, Reader] = {
    "draw": alone(DRAW),
    "eat": alone(EAT),
    "discard": Discard,
    "meld": MELDS.read,
    "layoff": _read_layoff,
    "u": alone(GO_U),
    "u_khan": alone(GO_U_KHAN),
}

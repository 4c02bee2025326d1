"""The actions of Phỏm."""

import functools
from typing import TypeAlias

import attrs

from cardrules._errors import NotationError
from cardrules.cards._cards import FRENCH, Card, CardSet, french_card, french_cards
from cardrules.core import Deal, Phrase, _action
from cardrules.kit._action_tables import CardActions, SetActions
from cardrules.phom._options import ORDER


def by_rank(cards: CardSet) -> tuple[Card, ...]:
    """Return cards from the lowest up: by rank, then by suit in the order C D H S."""
    return tuple(sorted(cards, key=lambda card: card.rank))


@attrs.frozen
class Draw(_action.Action):
    """Take the top card of the stock: ``draw``."""

    phrase = Phrase("draw", "bốc", "roba")


@attrs.frozen
class Eat(_action.Action):
    """Take the card just discarded: ``eat``."""

    phrase = Phrase("eat", "ăn", "menja")


@attrs.frozen
class Discard(_action.Action):
    """End the turn: ``discard 7H``."""

    card: Card = attrs.field(converter=french_card)

    phrase = Phrase("discard the {card}", "đánh {card}", "descarta {card:el}")


@attrs.frozen
class Meld(_action.Action):
    """Lay down one meld: ``meld 5H 6H 7H``."""

    cards: CardSet = attrs.field(converter=french_cards)

    phrase = Phrase("meld {cards}", "hạ {cards}", "baixa {cards}")

    def __str__(self) -> str:
        return " ".join(["meld", *map(str, by_rank(self.cards))])


@attrs.frozen
class Layoff(_action.Action):
    """Add a card to the meld on the table whose lowest card is ``on``: ``layoff 8H on 5H``."""

    card: Card = attrs.field(converter=french_card)
    on: Card = attrs.field(converter=french_card)

    phrase = Phrase(
        "lay off the {card} on the {on}", "gửi {card} vào {on}", "col·loca {card:el} amb {on:el}"
    )

    @classmethod
    def _from_text(cls, rest: str) -> "Layoff":
        card, on, target = rest.partition(" on ")
        if not on:
            raise NotationError("a lay-off names its card and its meld, as in: layoff 8H on 5H")
        return cls(card, target)

    def _detail(self) -> int:
        return self.on.index

    def __str__(self) -> str:
        return f"layoff {self.card} on {self.on}"


@attrs.frozen
class U(_action.Action):
    """Win by ù: ``u``."""

    phrase = Phrase("ù", "ù", "ù")


@attrs.frozen
class UKhan(_action.Action):
    """Win by ù khan: ``u_khan``."""

    phrase = Phrase("ù khan", "ù khan", "ù khan")


Action: TypeAlias = Draw | Eat | Discard | Meld | Layoff | U | UKhan | Deal

DRAW, EAT, GO_U, GO_U_KHAN = Draw(), Eat(), U(), UKhan()


@functools.cache
def layoff(card: int, on: int) -> Layoff:
    """Return the lay-off of the cards with these indexes."""
    return Layoff(FRENCH.at(card), FRENCH.at(on))


DISCARDS = CardActions(ORDER, Discard)
MELDS = SetActions(FRENCH, Meld, 1024)

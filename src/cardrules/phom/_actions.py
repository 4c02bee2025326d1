"""The actions of Phỏm."""

from collections.abc import Mapping
from typing import TypeAlias

import attrs

from cardrules import core
from cardrules.cards import FRENCH, Card, Cards, CardSet
from cardrules.core import Deal, NotationError, Phrase, Reader, alone, prepare
from cardrules.kit import CardActions, SetActions
from cardrules.phom import _moves
from cardrules.phom._options import ORDER


def by_rank(cards: CardSet) -> tuple[Card, ...]:
    """Return cards from the lowest up: by rank, then by suit in the order C D H S."""
    return tuple(sorted(cards, key=lambda card: card.rank))


def _card(card: Card | str) -> Card:
    return FRENCH.card(card)


def _cards(cards: Cards) -> CardSet:
    return FRENCH.cards(cards)


@attrs.frozen
class Draw(core.Action):
    """Take the top card of the stock: ``draw``."""

    phrase = Phrase("draw", "bốc", "roba")

    def __attrs_post_init__(self) -> None:
        prepare(self, _moves.Drawing(0))

    def __str__(self) -> str:
        return "draw"


@attrs.frozen
class Eat(core.Action):
    """Take the card just discarded: ``eat``."""

    phrase = Phrase("eat", "ăn", "menja")

    def __attrs_post_init__(self) -> None:
        prepare(self, _moves.Eating(0))

    def __str__(self) -> str:
        return "eat"


@attrs.frozen
class Discard(core.Action):
    """End the turn: ``discard 7H``."""

    card: Card = attrs.field(converter=_card)

    phrase = Phrase("discard the {card}", "đánh {card}", "descarta {card:el}")

    def __attrs_post_init__(self) -> None:
        prepare(self, _moves.Discarding(self.card.mask))

    def __str__(self) -> str:
        return f"discard {self.card}"


@attrs.frozen
class Meld(core.Action):
    """Lay down one meld: ``meld 5H 6H 7H``."""

    cards: CardSet = attrs.field(converter=_cards)

    phrase = Phrase("meld {cards}", "hạ {cards}", "baixa {cards}")

    def __attrs_post_init__(self) -> None:
        prepare(self, _moves.Melding(self.cards.mask))

    def __str__(self) -> str:
        return " ".join(["meld", *map(str, by_rank(self.cards))])


@attrs.frozen
class Layoff(core.Action):
    """Add a card to the meld on the table whose lowest card is ``on``: ``layoff 8H on 5H``."""

    card: Card = attrs.field(converter=_card)
    on: Card = attrs.field(converter=_card)

    phrase = Phrase(
        "lay off the {card} on the {on}", "gửi {card} vào {on}", "col·loca {card:el} amb {on:el}"
    )

    def __attrs_post_init__(self) -> None:
        prepare(self, _moves.LayingOff(self.card.mask, self.on.mask))

    def __str__(self) -> str:
        return f"layoff {self.card} on {self.on}"


@attrs.frozen
class U(core.Action):
    """Win by ù: ``u``."""

    phrase = Phrase("ù", "ù", "ù")

    def __attrs_post_init__(self) -> None:
        prepare(self, _moves.SayingU(0))

    def __str__(self) -> str:
        return "u"


@attrs.frozen
class UKhan(core.Action):
    """Win by ù khan: ``u_khan``."""

    phrase = Phrase("ù khan", "ù khan", "ù khan")

    def __attrs_post_init__(self) -> None:
        prepare(self, _moves.ShowingUKhan(0))

    def __str__(self) -> str:
        return "u_khan"


Action: TypeAlias = Draw | Eat | Discard | Meld | Layoff | U | UKhan | Deal

DRAW, EAT, GO_U, GO_U_KHAN = Draw(), Eat(), U(), UKhan()


def _read_layoff(rest: str) -> Layoff:
    card, on, target = rest.partition(" on ")
    if not on:
        raise NotationError("a lay-off names its card and its meld, as in: layoff 8H on 5H")
    return Layoff(card, target)


DISCARDS = CardActions(ORDER, Discard)
MELDS = SetActions(FRENCH, Meld, 1024)

VERBS: Mapping[str, Reader] = {
    "draw": alone(DRAW),
    "eat": alone(EAT),
    "discard": DISCARDS.read,
    "meld": MELDS.read,
    "layoff": _read_layoff,
    "u": alone(GO_U),
    "u_khan": alone(GO_U_KHAN),
}

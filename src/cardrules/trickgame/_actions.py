"""The actions that all trick games have."""

import re

import attrs

from cardrules import core
from cardrules.cards import Card, RankOrder
from cardrules.core import NotationError, Phrase, prepare
from cardrules.kit import CardActions, RankedCard, integer


@attrs.frozen
class Play(core.Action):
    """Play a card: ``play 2C``."""

    card: Card = attrs.field(validator=attrs.validators.instance_of(Card))

    phrase = Phrase("play the {card}", "đánh {card}", "tira {card:el}")

    def __str__(self) -> str:
        return f"play {self.card}"


def _number(number: int) -> int:
    return integer("a bid", number, 0)


@attrs.frozen
class Bid(core.Action):
    """Bid a number: ``bid 3``."""

    number: int = attrs.field(converter=_number)

    phrase = Phrase("bid {number}", "xướng {number}", "aposta {number}")

    def __str__(self) -> str:
        return f"bid {self.number}"


def read_bid(rest: str) -> Bid:
    """Return the bid of the number that follows the verb."""
    if not re.fullmatch("[0-9]{1,9}", rest):
        raise NotationError("bid must be followed by a number")
    return Bid(int(rest))


def plays_under(order: RankOrder) -> CardActions:
    """Return a play of each card, ranked by *order*, by which a game knows them for its own."""

    def ranked(card: Card) -> Play:
        play = Play(card)
        prepare(play, RankedCard(order, card, order))
        return play

    return CardActions(order, ranked)

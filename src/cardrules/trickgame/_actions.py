"""The actions that all trick games have, with the event and the refusals of a bid."""

import attrs

from cardrules._checks import integer
from cardrules.cards import Card
from cardrules.core import Action, Event, Phrase, Refusal


@attrs.frozen
class Play(Action):
    """Play a card: ``play 2C``."""

    card: Card = attrs.field(validator=attrs.validators.instance_of(Card))

    phrase = Phrase("play the {card}", "đánh {card}", "tira {card:el}")


def _number(number: int) -> int:
    return integer("a bid", number, 0)


@attrs.frozen
class Bid(Action):
    """Bid a number: ``bid 3``."""

    number: int = attrs.field(converter=_number)

    phrase = Phrase("bid {number}", "xướng {number}", "aposta {number}")


@attrs.frozen
class BidMade(Event):
    """A seat bid a number."""

    seat: int
    number: int

    phrase = Phrase(
        "seat {seat} bids {number}",
        "nhà {seat} xướng {number}",
        "el jugador {seat} aposta {number}",
    )


NOT_BIDDING = Refusal(
    "not_bidding",
    "no bid is being made now",
    "bây giờ không phải lúc xướng",
    "ara no és el moment d'apostar",
)
BID_NOT_ALLOWED = Refusal(
    "bid_not_allowed",
    "seat {seat} may not bid {number}",
    "nhà {seat} không được xướng {number}",
    "el jugador {seat} no pot apostar {number}",
)

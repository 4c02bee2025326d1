"""What the seats see happen in a trick game, which is every bid and every play."""

import attrs
from typing_extensions import override

from cardrules import core
from cardrules.core import CardPlayed, Event, Phrase, TrickWon
from cardrules.kit import trick_events
from cardrules.trickgame._actions import Bid, Play
from cardrules.trickgame._state import Notes, State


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


class Secrecy(core.Secrecy):
    """Only the hands are hidden."""

    notes = Notes
    event_types = (BidMade, CardPlayed, TrickWon)

    @override
    def events(
        self, ply: int, before: State, seat: int, action: Bid | Play, after: State, viewer: object
    ) -> list[Event]:
        if isinstance(action, Bid):
            return [BidMade(ply, seat, action.number)]
        return trick_events(ply, before, action.card, after)

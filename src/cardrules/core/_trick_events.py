"""What everyone sees when a card is played to a trick."""

from cardrules.cards import Card
from cardrules.core._events import CardPlayed, Event, TrickWon
from cardrules.core._trick_state import TrickState


def trick_events(ply: int, seat: int, card: Card, after: TrickState) -> list[Event]:
    """Return the play of *card*, and the winning of the trick if it was the last to it."""
    played = CardPlayed(ply, seat, card)
    if after._led:
        return [played]
    trick = after._trick_just_won()
    return [played, TrickWon(ply, trick.winner, trick.cards)]

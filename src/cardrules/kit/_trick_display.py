"""What everyone sees of tricks: their events, and their spots on the table."""

import functools

from cardrules.cards import Card
from cardrules.cards.masks import NO_CARDS
from cardrules.core import CardPlayed, Event, Phrase, Spot, TrickWon
from cardrules.kit._trick_facts import seat_leading, suit_led
from cardrules.kit._trick_state import TrickState

_TRICK = Phrase("played", "đã đánh", "ha tirat")
_LAST_TRICK = Phrase("last trick", "vòng trước", "darrera jugada")


def trick_events(ply: int, before: TrickState, card: Card, after: TrickState) -> list[Event]:
    """Return the play of *card*, and the winning of the trick if it was the last to it."""
    played = CardPlayed(ply, before.turn, card)
    if suit_led(after) != NO_CARDS:
        return [played]
    return [played, TrickWon(ply, seat_leading(after), (*before.trick, card))]


def trick_spots(cards: tuple[Card, ...], leader: int, players: int, language: str) -> list[Spot]:
    """Return the spots of a trick in progress."""
    return [_played(card, (leader + place) % players, language) for place, card in enumerate(cards)]


@functools.lru_cache(maxsize=1024)
def _played(card: Card, seat: int, language: str) -> Spot:
    return Spot(_TRICK.describe(language), (card,), seat, kind="trick")


@functools.lru_cache(maxsize=16)
def _last_trick(cards: tuple[Card, ...], winner: int, language: str) -> Spot:
    return Spot(_LAST_TRICK.describe(language), cards, winner)


def last_trick_spot(cards: tuple[Card, ...], winner: int, language: str) -> Spot:
    """Return the spot of a trick that *winner* has taken."""
    return _last_trick(tuple(cards), winner, language)

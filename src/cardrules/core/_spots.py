"""The things that a game puts on its table, for text and pictures to lay out."""

from typing import Literal

import attrs

from cardrules._language import Phrase
from cardrules.cards import Card


@attrs.frozen
class Spot:
    """Some cards under a label, or with no cards a note.

    It lies before ``seat``, or in the middle if that is ``None``. A ``"trick"`` spot holds
    the card that its seat has played to the trick in progress.
    """

    label: str
    cards: tuple[Card, ...] = ()
    seat: int | None = None
    face_down: int = 0
    kind: Literal["row", "trick"] = "row"


_TRICK = Phrase("played", "đã đánh", "ha tirat")
_LAST_TRICK = Phrase("last trick", "vòng trước", "darrera basa")


def trick_spots(cards: tuple[Card, ...], leader: int, players: int, language: str) -> list[Spot]:
    """Return the spots of a trick in progress."""
    label = _TRICK.describe(language)
    return [
        Spot(label, (card,), (leader + place) % players, kind="trick")
        for place, card in enumerate(cards)
    ]


def last_trick_spot(cards: tuple[Card, ...], winner: int, language: str) -> Spot:
    """Return the spot of a trick that *winner* has taken."""
    return Spot(_LAST_TRICK.describe(language), cards, winner)

"""The bases of every game's options and start fields."""

import enum
from typing import TYPE_CHECKING, Any

import attrs

from cardrules._language import Names
from cardrules.core._plain import plain_fields


@attrs.frozen(kw_only=True)
class Rules:
    """The base of each game's ``Rules``. A game with no option ``players`` has four."""

    if TYPE_CHECKING:

        @property
        def players(self) -> int: ...
    else:
        players = 4

    def to_dict(self, language: str = "en", *, names: Names | None = None) -> dict[str, Any]:
        """Return every option as JSON-safe data, which the class takes back as keywords."""
        return plain_fields(self, language, names)


@attrs.frozen
class Start:
    """Where the match stood as a deal began. Games add their own start fields."""

    scores: tuple[int, ...]
    deal_number: int


class Turn(enum.Enum):
    """The default seat: whichever is to act."""

    TURN = enum.auto()

    def __repr__(self) -> str:
        return "turn"

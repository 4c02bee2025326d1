"""What holds for a whole deal: the terms that it begins on, and the outcome that it ends in."""

from collections.abc import Mapping
from typing import Any, Final

from cardrules._errors import DealError
from cardrules.cards.masks import Mask, count
from cardrules.core._secrets import MOST_SEATS
from cardrules.core._values import Ledger, Result


class Terms:
    """What every seat knows of a deal before it begins. It holds no card, seed or state.

    ``fields`` are the deal fields but the stock, ``cards`` those in use, and ``sizes`` those of the
    hands as dealt. A deal that is a ``position`` was dealt the hands that it is taken up with, from
    the cards that do not lie on its table.
    """

    def __init__(
        self, game: Any, rules: Any, start: Any, fields: Mapping[str, Any], first_ply: int = 0
    ) -> None:
        position = fields.get("position")
        cards: Mask = game.cards(rules).mask
        if position is None:
            sizes: tuple[int, ...] = tuple(game.hand_sizes(rules, start))
        else:
            sizes, cards = position.hand_sizes, cards & ~position._placed()
        undealt = int(count(cards)) - sum(sizes)
        if len(sizes) > MOST_SEATS or undealt < 0:
            raise DealError(f"{game.title} cannot deal hands of {sizes} from {count(cards)} cards")
        self.game: Final = game
        self.rules: Final = rules
        self.start: Final = start
        self.fields: Final = {name: fields[name] for name in fields if name != "stock"}
        self.position: Final[Any] = position
        self.cards: Final = cards
        self.sizes: Final = sizes
        self.stock_size: Final[int] = undealt if game.has_stock else 0
        self.first_ply: Final = first_ply
        self.state_type: Final = game._state_type
        self.is_plain: Final[bool] = game._is_plain  # its table is an attrs class
        self.ledger: Ledger | None = None  # the earlier results, put here when first wanted
        self.key = b""  # likewise


class Outcome:
    """What a finished deal came to. The points are worked out first, and the rest when wanted."""

    def __init__(self, points: tuple[int, ...]) -> None:
        self.points: Final = points
        self.scores: tuple[int, ...] | None = None
        self.winners: tuple[int, ...] | None = None
        self.result: Result | None = None
        self.shown: tuple[int, ...] = ()  # each hand, if they are shown; set with the result
        self.stopped_at: Any = None  # the table in play, if the deal was stopped

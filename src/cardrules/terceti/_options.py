"""The options and start fields of Terceti."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal

import attrs

from cardrules.cards import SPANISH, RankOrder
from cardrules.core import _options, _setup
from cardrules.core._options import choice, flag, number

ORDER = RankOrder(SPANISH, [4, 5, 6, 7, 10, 11, 12, 1, 2, 3])
OPENING_CARD = SPANISH.card("5o")


@attrs.frozen(kw_only=True)
class Rules(_options.Rules):
    """The options of Terceti, which its page in the manual explains."""

    target: int = number(30, 1, usual=(11, 15, 20, 21, 25, 31, 40, 41, 50, 51))
    cantons: int = number(3, 1, usual=(1, 2, 4, 5))
    counting: Literal["declarations_first", "cards_first"] = choice(
        "declarations_first", ("declarations_first", "cards_first")
    )
    play_out: bool = flag(False)


PRESETS: Mapping[str, Rules] = MappingProxyType({"default": Rules()})


@attrs.frozen
class Start(_setup.Start):
    """Where the match stood as a deal began. With no ``opener``, the five of oros opens."""

    cantons_won: tuple[int, ...]
    dealer: int
    opener: int | None

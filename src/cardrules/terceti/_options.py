"""The options and start fields of Terceti."""

from types import MappingProxyType
from typing import Literal

import attrs

from cardrules import core
from cardrules.cards import SPANISH, RankOrder
from cardrules.kit._options import choice, flag, number

ORDER = RankOrder(SPANISH, [4, 5, 6, 7, 10, 11, 12, 1, 2, 3])
OPENING_CARD = SPANISH.card("5o")


@attrs.frozen(kw_only=True)
class Rules(core.Rules):
    """The options of Terceti, which its page in the manual explains. ``players`` is 4."""

    target: int = number(
        30, 1, usual=(11, 15, 20, 21, 25, 31, 40, 41, 50, 51), about="The points that win a cantó."
    )
    cantons: int = number(3, 1, usual=(1, 2, 4, 5), about="The cantons that win the match.")
    counting: Literal["declarations_first", "cards_first"] = choice(
        "declarations_first",
        ("declarations_first", "cards_first"),
        about="Whether declarations or card points are counted first.",
    )
    play_out: bool = flag(
        False, about="Every deal has ten tricks, even if the cantó is won sooner."
    )


PRESETS = MappingProxyType({"default": Rules()})


@attrs.frozen
class Start(core.Start):
    """Where the match stood as a deal began. With no ``opener``, the five of oros opens."""

    cantons_won: tuple[int, ...]
    dealer: int
    opener: int | None

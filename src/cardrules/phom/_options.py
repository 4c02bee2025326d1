"""The options, presets and start fields of Phỏm."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Final, Literal

import attrs

from cardrules import core
from cardrules.cards import FRENCH, RankOrder
from cardrules.kit._options import choice, deal_limit, flag, number, stake, stake_or_none, stakes

ORDER = RankOrder(FRENCH, range(1, 14))
DEALT: Final = 9
"""The cards dealt to each seat but the starter, which has one more."""


@attrs.frozen(kw_only=True)
class Rules(core.Rules):
    """The options of Phỏm, which its page in the manual explains."""

    players: int = number(4, 2, 4, about="The number of seats.")
    max_deals: int | None = deal_limit()
    u_khan: bool = flag(True, about="A dealt hand with no two cards near each other wins.")
    hold_back: bool = flag(False, about="A meld with no eaten card may be kept in the hand.")
    chot: Literal["fourth_discard", "last_round"] = choice(
        "fourth_discard",
        ("fourth_discard", "last_round"),
        about="Whether a chốt is the eat of a fourth discard, or any eat in the last round.",
    )
    eat_stakes: Sequence[int] = stakes(
        (0, 0, 0),
        usual=[(1, 1, 1), (1, 2, 3), (1, 2, 4)],
        about="What the victim pays for a seat's first, second and third eat.",
    )
    den_three_eats: bool = flag(
        False, about="A seat that gave the winner three cards pays its ù for everyone."
    )
    den_after_chot: bool = flag(
        False, about="The last other seat to eat a fourth discard pays an ù for everyone."
    )
    place_stakes: Sequence[int] = stakes(
        (1, 2, 3),
        usual=[(1, 1, 1), (1, 2, 4), (2, 4, 6)],
        about="What the second, third and fourth pay the first.",
    )
    mom_stake: int = stake(4, about="What a seat with no meld pays the first.")
    chot_stake: int = stake(4, about="What the victim of a chốt pays.")
    u_stake: int = stake(5, about="What each other seat pays for an ù.")
    u_tron_stake: int = stake(5, about="What each other seat pays for an ù with no card over.")
    tai: bool = flag(
        True, about="An eat evens out the piles, so that a chốt gives another lay-down turn."
    )
    layoffs: bool = flag(True, about="Cards may be laid off on the melds on the table.")
    u_by_layoff: Literal["tron", "plain"] = choice(
        "tron", ("tron", "plain"), about="Whether a seat that has laid off can still go ù tròn."
    )
    den_u_on_chot: bool = flag(
        False, about="A seat whose fourth discard is eaten for an ù pays it for everyone."
    )
    tie_after_tai: Literal["last", "first"] = choice(
        "last", ("last", "first"), about="Which of a seat's lay-down turns counts in a tie."
    )
    u_khan_stake: int | None = stake_or_none(
        about="What each other seat pays for an ù khan; null for the same as an ù."
    )


_ONLINE = Rules(
    hold_back=True,
    chot="last_round",
    eat_stakes=(1, 2, 3),
    den_three_eats=True,
    den_after_chot=True,
    u_tron_stake=10,
)
_COMMON = attrs.evolve(_ONLINE, u_by_layoff="plain", den_u_on_chot=True, tie_after_tai="first")

PRESETS = MappingProxyType({"default": Rules(), "online": _ONLINE, "common": _COMMON})


@attrs.frozen
class Start(core.Start):
    """Where the match stood as a deal began."""

    starter: int

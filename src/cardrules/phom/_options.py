"""The options, presets and start fields of Phỏm."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal

import attrs

from cardrules.cards import FRENCH, RankOrder
from cardrules.core import _options, _setup
from cardrules.core._options import choice, deal_limit, flag, number, stake, stakes

ORDER = RankOrder(FRENCH, range(1, 14))


@attrs.frozen(kw_only=True)
class Rules(_options.Rules):
    """The options of Phỏm, which its page in the manual explains."""

    players: int = number(4, 2, 4)
    max_deals: int | None = deal_limit()
    u_khan: bool = flag(True)
    hold_back: bool = flag(False)
    chot: Literal["fourth_discard", "last_round"] = choice(
        "fourth_discard", ("fourth_discard", "last_round")
    )
    eat_stakes: Sequence[int] = stakes((0, 0, 0), usual=[(1, 1, 1), (1, 2, 3), (1, 2, 4)])
    den_three_eats: bool = flag(False)
    den_after_chot: bool = flag(False)
    place_stakes: Sequence[int] = stakes((1, 2, 3), usual=[(1, 1, 1), (1, 2, 4), (2, 4, 6)])
    mom_stake: int = stake(4)
    chot_stake: int = stake(4)
    u_stake: int = stake(5)
    u_tron_stake: int = stake(5)


PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "default": Rules(),
        "online": Rules(
            hold_back=True,
            chot="last_round",
            eat_stakes=(1, 2, 3),
            den_three_eats=True,
            den_after_chot=True,
            u_tron_stake=10,
        ),
    }
)


@attrs.frozen
class Start(_setup.Start):
    """Where the match stood as a deal began."""

    starter: int

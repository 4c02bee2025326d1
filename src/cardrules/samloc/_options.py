"""The options, presets and start fields of Sâm lốc, and how its cards rank."""

import itertools
from collections.abc import Sequence
from types import MappingProxyType
from typing import Literal

import attrs

from cardrules import core
from cardrules._checks import listed, one_of
from cardrules.cards import FRENCH, Card, CardSet, RankOrder
from cardrules.kit._options import _option, choice, deal_limit, flag, number, stake, stake_or_none

ORDER = RankOrder(FRENCH, [*range(3, 14), 1, 2])
LOW_TO_HIGH = FRENCH.sequence([rank + suit for rank in "3456789TJQKA2" for suit in "SCDH"])
"""The pack by rank, and then by suit. A card's place here is its power."""
POWERS = bytes(map(LOW_TO_HIGH.index, FRENCH))
"""The power of the card with each index."""


def by_power(cards: CardSet) -> tuple[Card, ...]:
    """Return cards from the lowest up."""
    return tuple(sorted(cards, key=lambda card: POWERS[card.index]))


WIN_KINDS = ("straight", "four_twos", "one_colour", "three_triples", "five_pairs")
"""The hands that can win as dealt, from the best down."""


def _read_kinds(name: str, value: object) -> tuple[str, ...]:
    given = value if isinstance(value, (set, frozenset)) else listed(name, value)
    kinds = {one_of(f"{name} entry", kind, WIN_KINDS) for kind in given}
    return tuple(kind for kind in WIN_KINDS if kind in kinds)


@attrs.frozen(kw_only=True, cache_hash=True)
class Rules(core.Rules):
    """The options of Sâm lốc, which its page in the manual explains."""

    players: int = number(4, 2, 5, about="The number of seats.")
    max_deals: int | None = deal_limit()
    suits_rank: bool = flag(True, about="A higher suit beats a lower one of the same rank.")
    low_straights: bool = flag(False, about="A straight may begin A-2-3 or 2-3-4.")
    pair_runs: bool = flag(True, about="Three or four pairs in a row can be played, chop and rot.")
    quad_chops_pair: bool = flag(True, about="A quad beats a pair of 2s.")
    opening_card: bool = flag(True, about="An opening deal's first play needs the lowest card.")
    reopen_after_sam: bool = flag(True, about="The deal after a sâm is an opening deal.")
    cong_leads: bool = flag(True, about="A seat that was cóng twice running takes the lead.")
    finish_on_twos: bool = flag(True, about="A play may leave a hand of nothing but 2s.")
    last_card_duty: bool = flag(
        False, about="Báo 1: a seat that lets the next go out with its last card pays for all."
    )
    instant_wins: bool = flag(False, about="Ăn trắng: some hands win as they are dealt.")
    cong_stake: int = stake(20, about="What a loser pays for having played no card.")
    two_stake: int = stake(5, about="Thối for each 2.")
    three_pairs_stake: int = stake(10, about="Thối for three pairs in a row.")
    quad_stake: int = stake(15, about="Thối for each quad.")
    four_pairs_stake: int = stake(20, about="Thối for four pairs in a row.")
    chop_stake: int = stake(15, about="The price of a round's first chop.")
    sam_stake: int = stake(20, about="What a sâm is worth for each opponent.")
    instant_win_stake: int = stake(20, about="What each seat pays for an instant win.")
    lost_sam: Literal["blocker", "everyone"] = choice(
        "blocker",
        ("blocker", "everyone"),
        about="Whom a beaten sâm caller pays: the seat that beat it, or each other seat.",
    )
    out_on_twos_stake: int | None = stake_or_none(
        about="What a seat that goes out with only 2s pays each other seat; null if it wins."
    )
    duty_on_pass: bool = flag(True, about="Under báo 1 a pass can be a fault too.")
    chop_pay: Literal["last", "doubling"] = choice(
        "last",
        ("last", "doubling"),
        about="Whether the last seat chopped pays for all, or each pays twice the one before.",
    )
    chop_needs_two: bool = flag(
        False, about="A round's chops are paid only if the first beat one or two 2s."
    )
    red_two_stake: int | None = stake_or_none(about="Thối for a red 2; null for two_stake.")
    pass_lasts: bool = flag(True, about="A pass lasts for the round, not just to the next play.")
    instant_win_kinds: Sequence[str] = _option(
        WIN_KINDS,
        _read_kinds,
        itertools.combinations(WIN_KINDS, 4),
        "The hands that win as dealt, where instant_wins is on.",
        type="array",
        items={"enum": WIN_KINDS},
    )


_TRADITIONAL = Rules(
    suits_rank=False,
    low_straights=True,
    pair_runs=False,
    quad_chops_pair=False,
    opening_card=False,
    reopen_after_sam=False,
    cong_leads=False,
    finish_on_twos=False,
    last_card_duty=True,
    instant_wins=True,
    cong_stake=15,
)
_COMMON = attrs.evolve(
    _TRADITIONAL,
    lost_sam="everyone",
    finish_on_twos=True,
    out_on_twos_stake=15,
    duty_on_pass=False,
    chop_pay="doubling",
)

PRESETS = MappingProxyType({"default": Rules(), "traditional": _TRADITIONAL, "common": _COMMON})


@attrs.frozen
class Start(core.Start):
    """Where the match stood as a deal began. ``leader`` is the last winner, if there is one."""

    leader: int | None
    cong_streaks: tuple[int, ...]

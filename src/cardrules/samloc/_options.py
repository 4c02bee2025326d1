"""The options, presets and start fields of Sâm lốc."""

from collections.abc import Mapping
from types import MappingProxyType

import attrs

from cardrules.cards import FRENCH, Card, CardSet, RankOrder
from cardrules.core import _options, _setup
from cardrules.core._options import deal_limit, flag, number, stake

ORDER = RankOrder(FRENCH, [*range(3, 14), 1, 2])


def power(card: Card) -> int:
    """Return a card's place among all 52: by rank, then by suit in the order S C D H."""
    return 4 * ORDER.strength(card) + (FRENCH.suits.index(card.suit) + 1) % 4


LOW_TO_HIGH = tuple(sorted(FRENCH, key=power))


def by_power(cards: CardSet) -> tuple[Card, ...]:
    """Return cards from the lowest up."""
    return tuple([card for card in LOW_TO_HIGH if card._bit & cards._mask])


@attrs.frozen(kw_only=True)
class Rules(_options.Rules):
    """The options of Sâm lốc, which its page in the manual explains."""

    players: int = number(4, 2, 5)
    max_deals: int | None = deal_limit()
    suits_rank: bool = flag(True)
    low_straights: bool = flag(False)
    pair_runs: bool = flag(True)
    quad_chops_pair: bool = flag(True)
    opening_card: bool = flag(True)
    reopen_after_sam: bool = flag(True)
    cong_leads: bool = flag(True)
    finish_on_twos: bool = flag(True)
    last_card_duty: bool = flag(False)
    instant_wins: bool = flag(False)
    cong_stake: int = stake(20)
    two_stake: int = stake(5)
    three_pairs_stake: int = stake(10)
    quad_stake: int = stake(15)
    four_pairs_stake: int = stake(20)
    chop_stake: int = stake(15)
    sam_stake: int = stake(20)
    instant_win_stake: int = stake(20)


PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "default": Rules(),
        "traditional": Rules(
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
        ),
    }
)


@attrs.frozen
class Start(_setup.Start):
    """Where the match stood as a deal began. ``leader`` is the last winner, if there is one."""

    leader: int | None
    cong_streaks: tuple[int, ...]

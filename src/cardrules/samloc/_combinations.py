"""The combinations of Sâm lốc, which beats which, and the hands that win as dealt."""

from typing import Final

from cardrules.cards import FRENCH
from cardrules.cards.masks import EVERY_RANK, Mask, Small, count, index_of, of_rank, ranks_held
from cardrules.core import Move
from cardrules.melds.masks import in_a_row, is_set
from cardrules.samloc._options import LOW_TO_HIGH, WIN_KINDS, Rules
from cardrules.samloc._result import KINDS, Combination

SINGLE: Final = 0  # then the pair and the triple, as in KINDS
QUAD: Final = 3
STRAIGHT: Final = 4
THREE_PAIRS: Final = 5
FOUR_PAIRS: Final = 6
NO_KIND: Final = 7

NO_WIN: Final[Small] = -1
INSTANT_WINS: Final = WIN_KINDS[::-1]
"""The hands that win as dealt, from the worst up."""

TWOS: Final[Mask] = of_rank(2)
RED: Final[Mask] = sum([FRENCH.suit_mask(suit) for suit in FRENCH.suits[1:3]])
_LOW_STEPS: Final = 0b11  # the low ace and the 2, on a ladder
CARDS_BY_POWER: Final[list[int]] = [card.mask for card in LOW_TO_HIGH]
_IS_LOW: Final[Small] = 8  # in a shape, between the kind and the top card
_ANY_CARD: Final[Small] = 0
_NO_CARD: Final[Small] = 52


def ladder(ranks: Mask, from_ace: bool) -> Mask:
    """Return a lane of ranks as steps of a sequence: 3 up to the ace, or A 2 3 up to it."""
    steps = ranks | (ranks & 1) << 13
    return steps if from_ace else steps & ~_LOW_STEPS


def cards_at(step: Small) -> Mask:
    """Return the four cards at one step of a ladder."""
    return of_rank(step % 13 + 1)


def powers(cards: Mask) -> Mask:
    """Return *cards* with each at the bit of its power, so that they run from low to high."""
    by_rank = _spaced(cards >> 39) | _spaced(cards) << 1
    by_rank |= _spaced(cards >> 13) << 2 | _spaced(cards >> 26) << 3
    return by_rank >> 8 | (by_rank & 0xFF) << 44  # the aces and the 2s go on top


def _spaced(cards: Mask) -> Mask:
    """Return the first lane of *cards*, with its ranks four bits apart."""
    ranks = cards & EVERY_RANK
    ranks = (ranks | ranks << 24) & 0xFF000000FF
    ranks = (ranks | ranks << 12) & 0xF000F000F000F
    ranks = (ranks | ranks << 6) & 0x3030303030303
    return (ranks | ranks << 3) & 0x1111111111111


def weakest(cards: Mask) -> Mask:
    """Return the lowest of some *cards*."""
    return CARDS_BY_POWER[index_of(powers(cards))]


def strongest(cards: Mask) -> Mask:
    """Return the highest of some *cards*."""
    return CARDS_BY_POWER[int(powers(cards)).bit_length() - 1]


def is_only_twos(cards: Mask) -> bool:
    """Say whether there are some *cards*, and all are 2s."""
    return cards != 0 and not cards & ~TWOS


def shape_of(cards: Mask) -> Small:
    """Return what *cards* make under the most generous rules, which a play keeps as its detail.

    That is their kind, whether they are a straight from A or 2, and the card that ranks them.
    """
    ranks = ranks_held(cards, 1)
    size, length = count(cards), count(ranks)
    high, low = in_a_row(ladder(ranks, False), length), in_a_row(ladder(ranks, True), length)
    kind: Small = NO_KIND
    top_rank = cards
    if is_set(cards, 1):
        kind = size - 1
    elif length >= 3 and low:
        top_rank = cards & cards_at(index_of(high or low) + length - 1)
        if size == length:
            kind = STRAIGHT if high else STRAIGHT | _IS_LOW
        elif high and length <= 4 and size == 2 * length and ranks_held(cards, 2) == ranks:
            kind = THREE_PAIRS + length - 3
    return index_of(powers(strongest(top_rank))) << 4 | kind


def kind_of(play: Move) -> Small:
    """Return the kind of a play, which may be ``NO_KIND``."""
    return play.detail & 7


def top_of(play: Move) -> Small:
    """Return the power of the card that ranks a play."""
    return play.detail >> 4


def is_chop(play: Move) -> bool:
    """Say whether a play is a quad, three pairs or four pairs."""
    return (kind := kind_of(play)) == QUAD or kind >= THREE_PAIRS


def is_twos(play: Move, most: Small) -> bool:
    """Say whether a play is nothing but 2s, and at *most* so many."""
    return play._size <= most and not play.mask & ~TWOS


def invites_four_pairs(play: Move) -> bool:
    """Say whether a combination is of a kind that four pairs can beat."""
    return is_twos(play, 2) or is_chop(play)


def combination_of(play: Move) -> Combination:
    """Return a play as users see it."""
    return Combination(KINDS[kind_of(play)], FRENCH.from_mask(play.mask), LOW_TO_HIGH[top_of(play)])


class Climbing:
    """The combinations, their ranking and the rules on 2s, under some options."""

    def __init__(self, rules: Rules) -> None:
        self.suits_rank: Final = rules.suits_rank
        self.low_straights: Final = rules.low_straights
        self.pair_runs: Final = rules.pair_runs
        self.pass_lasts: Final = rules.pass_lasts
        self.instant_wins: Final = rules.instant_win_kinds if rules.instant_wins else ()
        self._quad_chops_pair: Final = rules.quad_chops_pair
        self._finish_on_twos: Final = rules.finish_on_twos
        self._twos_lose: Final = rules.out_on_twos_stake is not None

    def allows(self, play: Move) -> bool:
        """Say whether a play is a combination."""
        if kind_of(play) >= THREE_PAIRS:
            return self.pair_runs and kind_of(play) != NO_KIND
        return self.low_straights or not play.detail & _IS_LOW

    def beats(self, play: Move, other: Move) -> bool:
        """A play beats a lower one of its kind and length, or one that it chops."""
        if kind_of(play) == kind_of(other) and play._size != other._size:
            return False
        return top_of(play) >= self.top_to_beat(kind_of(play), other)

    def top_to_beat(self, kind: Small, other: Move) -> Small:
        """Return the power that the top card of some *kind* of play needs, to beat another."""
        if kind == kind_of(other):
            return top_of(other) + 1 if self.suits_rank else (top_of(other) | 3) + 1
        return _ANY_CARD if self._chops(kind, other) else _NO_CARD

    def _chops(self, kind: Small, other: Move) -> bool:
        """Three pairs chop a 2. A quad chops those and maybe two 2s, and four pairs all of them."""
        if kind == THREE_PAIRS:
            return is_twos(other, 1)
        if kind == QUAD:
            most_twos: Small = 2 if self._quad_chops_pair else 1
            return is_twos(other, most_twos) or kind_of(other) == THREE_PAIRS
        return kind == FOUR_PAIRS and invites_four_pairs(other)

    def may_leave(self, rest: Mask) -> bool:
        """Where nobody may finish on 2s, no play may leave a hand of nothing else."""
        return self._finish_on_twos or not is_only_twos(rest)

    def loses_with(self, last_play: Mask) -> bool:
        """Where going out on 2s is fined, a seat that does so loses the deal."""
        return self._twos_lose and is_only_twos(last_play)


def instant_win(cards: Mask, climbing: Climbing) -> Small:
    """Return the place in ``INSTANT_WINS`` of the best win allowed among *cards*, or ``NO_WIN``."""
    wins = climbing.instant_wins
    if in_a_row(ladder(ranks_held(cards, 1), climbing.low_straights), 10) and "straight" in wins:
        return 4
    if not TWOS & ~cards and "four_twos" in wins:
        return 3
    if (count(cards & RED) >= 10 or count(cards & ~RED) >= 10) and "one_colour" in wins:
        return 2
    if count(ranks_held(cards, 3)) >= 3 and "three_triples" in wins:
        return 1
    if count(ranks_held(cards, 2)) + count(ranks_held(cards, 4)) >= 5 and "five_pairs" in wins:
        return 0
    return NO_WIN

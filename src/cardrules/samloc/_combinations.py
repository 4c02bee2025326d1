"""The combinations of Sâm lốc, and which beats which."""

from typing import Final, final

from cardrules._native import i64
from cardrules.cards._bits import ACES, count, lowest, of_rank, ranks_held
from cardrules.cards._cards import FRENCH, CardSet
from cardrules.melds._masks import in_a_row, is_set
from cardrules.samloc._options import LOW_TO_HIGH, Rules, power
from cardrules.samloc._result import KINDS, Combination

SINGLE: Final = 0
PAIR: Final = 1
TRIPLE: Final = 2
QUAD: Final = 3
STRAIGHT: Final = 4
THREE_PAIRS: Final = 5
FOUR_PAIRS: Final = 6

TWOS: Final = 2 * ACES
_LOW_STEPS: Final = 0b11  # the low ace and the 2, on a ladder
_POWERS: Final = bytes([power(card) for card in FRENCH])


def ladder(ranks: i64, from_ace: bool) -> i64:
    """Return a lane of ranks as steps of a sequence: 3 up to the ace, or A 2 3 up to it."""
    steps = ranks | (ranks & 1) << 13
    return steps if from_ace else steps & ~_LOW_STEPS


@final
class Combo:
    """Cards that are a combination under some rules, and the action that plays them."""

    __slots__ = ("action", "cards", "is_low", "kind", "size", "top")

    def __init__(self, action: object, cards: i64, kind: i64, top_rank: i64, is_low: bool) -> None:
        top: i64 = 0
        while top_rank:
            strength: i64 = _POWERS[lowest(top_rank)]
            top = max(top, strength)
            top_rank &= top_rank - 1
        self.action: Final = action
        self.cards: Final = cards
        self.kind: Final = kind
        self.size: Final = count(cards)
        self.top: Final = top
        self.is_low: Final = is_low

    def is_chop(self) -> bool:
        """Say whether this is a quad, three pairs or four pairs."""
        return self.kind == QUAD or self.kind >= THREE_PAIRS

    def is_twos(self, size: i64) -> bool:
        """Say whether this is *size* 2s."""
        return self.size == size and not self.cards & ~TWOS

    def invites_four_pairs(self) -> bool:
        """Say whether this is of a kind that four pairs can beat."""
        return self.is_chop() or self.is_twos(1) or self.is_twos(2)

    def public(self) -> Combination:
        """Return the combination as users see it."""
        return Combination(KINDS[self.kind], CardSet(FRENCH, self.cards), LOW_TO_HIGH[self.top])


def classify(action: object, cards: i64) -> Combo | None:
    """Return the combination that *cards* make under the most generous rules."""
    size = count(cards)
    if is_set(cards, 1):
        return Combo(action, cards, size - 1, cards, False)
    ranks = ranks_held(cards, 1)
    length = count(ranks)
    high, low = in_a_row(ladder(ranks, False), length), in_a_row(ladder(ranks, True), length)
    if length < 3 or not low:
        return None
    top_rank = of_rank((lowest(high or low) + length - 1) % 13 + 1) & cards
    if size == length:
        return Combo(action, cards, STRAIGHT, top_rank, not high)
    if high and length <= 4 and size == 2 * length and ranks_held(cards, 2) == ranks:
        return Combo(action, cards, THREE_PAIRS if length == 3 else FOUR_PAIRS, top_rank, False)
    return None


@final
class Climbing:
    """The combinations and their ranking under some options."""

    __slots__ = ("_quad_chops_pair", "_suits_rank", "low_straights", "pair_runs")

    def __init__(self, rules: Rules) -> None:
        self._suits_rank: Final = rules.suits_rank
        self.low_straights: Final = rules.low_straights
        self._quad_chops_pair: Final = rules.quad_chops_pair
        self.pair_runs: Final = rules.pair_runs

    def allowed(self, combo: Combo | None) -> Combo | None:
        """Return *combo* if it is a combination under these options."""
        if combo is None or (combo.is_low and not self.low_straights):
            return None
        return combo if self.pair_runs or combo.kind < THREE_PAIRS else None

    def beats(self, play: Combo, table: Combo) -> bool:
        """Say whether *play* may be played on *table*."""
        if play.kind == table.kind:
            if play.size != table.size:
                return False
            return play.top > table.top if self._suits_rank else play.top >> 2 > table.top >> 2
        if play.kind == THREE_PAIRS:
            return table.is_twos(1)
        if play.kind == QUAD:
            chops_pair = self._quad_chops_pair and table.is_twos(2)
            return table.is_twos(1) or chops_pair or table.kind == THREE_PAIRS
        return play.kind == FOUR_PAIRS and table.invites_four_pairs()

"""The combinations of Sâm lốc, and which beats which."""

from typing import Final, final

from cardrules._native import i64
from cardrules.cards._bits import ACES, bit, count, lowest, of_rank, ranks_held
from cardrules.cards._cards import FRENCH, CardSet
from cardrules.melds._masks import in_a_row, is_set, subsets
from cardrules.samloc._actions import Play
from cardrules.samloc._result import KINDS, Combination
from cardrules.samloc._rules import LOW_TO_HIGH, Rules, power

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
_CACHE_LIMIT: Final = 1 << 15


def ladder(ranks: i64, from_ace: bool) -> i64:
    """Return a lane of ranks as steps of a sequence: 3 up to the ace, or A 2 3 up to it."""
    steps = ranks | (ranks & 1) << 13
    return steps if from_ace else steps & ~_LOW_STEPS


def _cards_at(step: i64, cards: i64) -> i64:
    return of_rank(step % 13 + 1) & cards


@final
class Combo:
    """Cards that are a combination under some rules."""

    __slots__ = ("action", "cards", "is_low", "kind", "order", "size", "top")

    def __init__(self, cards: i64, kind: i64, top_rank: i64, is_low: bool) -> None:
        top: i64 = 0
        rest = top_rank
        while rest:
            strength: i64 = _POWERS[lowest(rest)]
            top = max(top, strength)
            rest &= rest - 1
        self.cards: Final = cards
        self.kind: Final = kind
        self.size: Final = count(cards)
        self.top: Final = top
        self.is_low: Final = is_low
        self.order: Final[int] = int((kind * 16 + count(cards)) * 64 + top) << 52 | int(cards)
        self.action: Final = Play(CardSet(FRENCH, cards))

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
        return Combination(KINDS[self.kind], self.action.cards, LOW_TO_HIGH[self.top])


_known: Final[dict[int, Combo]] = {}


def _combo(cards: int) -> Combo | None:
    combo = _known.get(cards)
    if combo is None:
        combo = _classify(cards)
        if combo is not None:
            if len(_known) >= _CACHE_LIMIT:
                _known.clear()
            _known[cards] = combo
    return combo


def _classify(cards: i64) -> Combo | None:
    size = count(cards)
    if is_set(cards, 1):
        return Combo(cards, size - 1, cards, False)
    ranks = ranks_held(cards, 1)
    length = count(ranks)
    high, low = in_a_row(ladder(ranks, False), length), in_a_row(ladder(ranks, True), length)
    if length < 3 or not low:
        return None
    top_rank = _cards_at(lowest(high or low) + length - 1, cards)
    if size == length:
        return Combo(cards, STRAIGHT, top_rank, not high)
    if high and length <= 4 and size == 2 * length and ranks_held(cards, 2) == ranks:
        return Combo(cards, THREE_PAIRS if length == 3 else FOUR_PAIRS, top_rank, False)
    return None


def _sequences(hand: i64, steps: i64, width: i64, longest: i64, found: list[int]) -> None:
    """Add every way to take *width* cards from each of three or more *steps* in a row."""
    starts = in_a_row(steps, 3)
    while starts:
        step = lowest(starts)
        parts = [0]
        length: i64 = 0
        while length < longest and steps & bit(step + length):
            choices = subsets(_cards_at(step + length, hand), width)
            parts = [part | choice for part in parts for choice in choices]
            length += 1
            if length >= 3:
                found.extend(parts)
        starts &= starts - 1


def _in_order(combo: Combo) -> int:
    return combo.order


@final
class Climbing:
    """The combinations and their ranking under some options."""

    __slots__ = ("_low_straights", "_quad_chops_pair", "_suits_rank", "pair_runs")

    def __init__(self, rules: Rules) -> None:
        self._suits_rank: Final = rules.suits_rank
        self._low_straights: Final = rules.low_straights
        self._quad_chops_pair: Final = rules.quad_chops_pair
        self.pair_runs: Final = rules.pair_runs

    def combo(self, cards: int) -> Combo | None:
        """Return the combination that *cards* make, if they make one."""
        combo = _combo(cards)
        if combo is None or (combo.is_low and not self._low_straights):
            return None
        return combo if self.pair_runs or combo.kind < THREE_PAIRS else None

    def combos(self, hand: i64) -> list[Combo]:
        """Return every combination in a hand of up to 12: by kind, length and top card."""
        found = subsets(hand, 1)
        ranks = ranks_held(hand, 2)
        while ranks:
            cards = _cards_at(lowest(ranks), hand)
            for size in range(2, count(cards) + 1):
                found.extend(subsets(cards, size))
            ranks &= ranks - 1
        _sequences(hand, ladder(ranks_held(hand, 1), True), 1, 12, found)
        _sequences(hand, ladder(ranks_held(hand, 2), False), 2, 4, found)
        combos = []
        for mask in found:
            combo = self.combo(mask)
            if combo is not None:
                combos.append(combo)
        combos.sort(key=_in_order)
        return combos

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

"""What scores in Terceti: declarations and card points, in the race to win a cantó.

A *claim* is a set of declarations as ten bits: four politanes by suit, and then the tercets and
the quartets of aces, 2s and 3s. It shows no more than the table is told. Pair 0 is seats 0 and 2,
and pair 1 the others.
"""

from typing import Final, TypeAlias

from cardrules.cards import SPANISH
from cardrules.cards.masks import ACES, Mask, Small, bit, count, in_every_suit, of_rank, ranks_held
from cardrules.terceti._options import Rules, Start
from cardrules.terceti._result import Declaration

_TOP_RANKS: Final[Mask] = 0b111
TOP_CARDS: Final[Mask] = in_every_suit(_TOP_RANKS)
"""The aces, 2s and 3s."""

CLAIM_BITS: Final[Small] = 10
MOST_DECLARED: Final = 19
"""The most that one hand can declare."""

_FIRST_TERCET: Final[Small] = 4
_FIRST_QUARTET: Final[Small] = 7
DECLARATIONS: Final = (
    [Declaration("politana", suit, None, 3) for suit in SPANISH.suits]
    + [Declaration("tercet", None, rank, 3) for rank in (1, 2, 3)]
    + [Declaration("quartet", None, rank, 4) for rank in (1, 2, 3)]
)
_SPOKEN_ORDER: Final = [0, 1, 2, 3, 4, 7, 5, 8, 6, 9]  # by suit, and then by rank


def _politana(suit: Small) -> Mask:
    return _TOP_RANKS << 13 * suit


def claim_of(hand: Mask) -> Mask:
    """Return every politana, tercet and quartet in a hand."""
    quartets = ranks_held(hand & TOP_CARDS, 4)
    tercets = ranks_held(hand & TOP_CARDS, 3) & ~quartets
    claim = tercets << _FIRST_TERCET | quartets << _FIRST_QUARTET
    for suit in range(4):
        if not _politana(suit) & ~hand:
            claim |= bit(suit)
    return claim


def worth(claim: Mask) -> Small:
    """Return a claim's points: 3 a declaration, and one more for a quartet."""
    return 3 * count(claim) + count(claim >> _FIRST_QUARTET)


def spoken(claim: Mask) -> tuple[Declaration, ...]:
    """Return a claim's declarations."""
    return tuple([DECLARATIONS[at] for at in _SPOKEN_ORDER if claim & bit(at)])


def claim_spoken(declarations: tuple[Declaration, ...]) -> Mask:
    """Return the claim that some declarations make."""
    return sum([1 << DECLARATIONS.index(each) for each in set(declarations)])


def tercet_cards(claim: Mask) -> Mask:
    """Return all four cards of the rank of each tercet claimed."""
    return in_every_suit(claim >> _FIRST_TERCET & _TOP_RANKS)


def sure_cards(claim: Mask) -> Mask:
    """Return the cards of the politanes and quartets claimed, which leave nothing in doubt."""
    cards = in_every_suit(claim >> _FIRST_QUARTET)
    for suit in range(4):
        if claim & bit(suit):
            cards |= _politana(suit)
    return cards


def missing_cards(hand: Mask) -> Mask:
    """Return the cards that the tercets in a hand lack."""
    return tercet_cards(claim_of(hand)) & ~hand


def could_claim(claim: Mask, held: Mask, spare: Mask) -> bool:
    """Say whether the cards *held*, with any of some *spare* ones, make just that claim."""
    cards, tercets = held | sure_cards(claim) | tercet_cards(claim), tercet_cards(claim)
    hands = [int(cards)]
    for rank in range(1, 4):
        if lacking := tercets & of_rank(rank):
            hands = [hand & ~card.mask for hand in hands for card in SPANISH.from_mask(lacking)]
    return any(
        [claim_of(h) == claim and count(h) <= 10 and h & ~spare == held & ~spare for h in hands]
    )


FIGURES: Final[Mask] = of_rank(2) | of_rank(3) | of_rank(10) | of_rank(11) | of_rank(12)
"""The cards that are worth a third."""

WORTHS: Final = bytes([3 * (ACES >> at & 1) + (FIGURES >> at & 1) for at in range(52)])
"""The thirds of a point in each card, by its index."""

WHOLE_PACK: Final[Mask] = SPANISH.mask
ALL_CARD_POINTS: Final = 11
MOST_POINTS: Final = 32
"""The most that a pair can score in a deal: every trick, four politanes and three tercets."""

NOBODY: Final[Small] = -1

Pair: TypeAlias = tuple[int, int]
"""One number for each pair."""


def pair_of(seat: Small) -> Small:
    """Return the pair that *seat* plays for."""
    return seat & 1


def partner_of(seat: Small) -> Small:
    """Return the seat across the table."""
    return seat ^ 2


def share(totals: Pair, seat: Small) -> int:
    """Return the number that belongs to the pair of *seat*."""
    return totals[1] if pair_of(seat) else totals[0]


def only_for(seat: Small, amount: int) -> Pair:
    """Return *amount* for the pair of *seat*, and nothing for the other."""
    return (0, amount) if pair_of(seat) else (amount, 0)


def added(some: Pair, more: Pair) -> Pair:
    """Return the sum of two pairs of numbers."""
    return some[0] + more[0], some[1] + more[1]


def by_seat(totals: Pair) -> tuple[int, ...]:
    """Return one entry a seat."""
    return totals[0], totals[1], totals[0], totals[1]


def thirds(cards: Mask) -> Small:
    """Return the thirds of a point in some cards: three an ace, one a figure."""
    return 3 * count(cards & ACES) + count(cards & FIGURES)


def whole_points(in_thirds: Pair) -> Pair:
    """Return each pair's thirds, rounded down to points."""
    return in_thirds[0] // 3, in_thirds[1] // 3


class Race:
    """The race to the target in one deal, of which *ma* is the opener.

    ``needed`` is how far short of it each pair began. It ``is_close`` if cards alone could win it.
    """

    def __init__(self, rules: Rules, start: Start, ma: Small) -> None:
        scores, target = start.scores, rules.target
        self.rules: Final = rules
        self.start: Final = start
        self.ma: Final = ma
        self.needed: Final[Pair] = target - scores[0], target - scores[1]
        self.is_close: Final = min(self.needed[0], self.needed[1]) <= ALL_CARD_POINTS
        self.declarations_first: Final = rules.counting == "declarations_first"
        self.play_out: Final = rules.play_out

    def winner(self, points: Pair) -> Small:
        """Return the pair that *points* take to the target: the mà's, if they take both."""
        if points[0] >= self.needed[0]:
            return pair_of(self.ma) if points[1] >= self.needed[1] else 0
        return 1 if points[1] >= self.needed[1] else NOBODY

    def is_won_by(self, points: Pair) -> bool:
        """Say whether *points* take either pair to the target."""
        return self.winner(points) != NOBODY

    def has_early_round(self) -> bool:
        """Say whether one hand's declarations could win the cantó before any play."""
        return self.stops_at((MOST_DECLARED, MOST_DECLARED), (0, 0))

    def stops_at(self, declared: Pair, cards: Pair) -> bool:
        """Say whether these points win the cantó without waiting for the tenth trick."""
        counted = added(declared, cards) if self.declarations_first else cards
        return not self.play_out and self.is_won_by(counted)

    def counts_cards(self, declared: Pair) -> bool:
        """Card points count, unless declarations come first and win by themselves."""
        return not (self.declarations_first and self.is_won_by(declared))

    def counts_declarations(self, cards: Pair) -> bool:
        """Declarations count, unless card points come first and win by themselves."""
        return self.declarations_first or not self.is_won_by(cards)

    def counted(self, declared: Pair, cards: Pair) -> Pair:
        """Return what a deal scores: all that is counted before the cantó is won."""
        if not self.counts_cards(declared):
            return declared
        return added(declared, cards) if self.counts_declarations(cards) else cards

    def cantons_after(self, points: Pair) -> tuple[int, ...]:
        """Return each seat's cantons once the deal has scored *points*."""
        won, winner = self.start.cantons_won, self.winner(points)
        return won if winner == NOBODY else by_seat(added((won[0], won[1]), only_for(winner, 1)))

    def match_winners(self, points: Pair) -> tuple[int, ...]:
        """Return the seats that have won the match once the deal has scored *points*."""
        won = self.cantons_after(points)
        return tuple([seat for seat in range(4) if won[seat] == self.rules.cantons])

    def next_start(self, points: Pair) -> Start:
        """The opener deals next, and the seat on its right opens. A cantó starts from 0."""
        before = self.start.scores
        scores = (0, 0) if self.is_won_by(points) else added((before[0], before[1]), points)
        number, won = self.start.deal_number + 1, self.cantons_after(points)
        return Start(by_seat(scores), number, won, self.ma, (self.ma + 1) % 4)

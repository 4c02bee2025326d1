"""Draws deals of Sâm lốc that give a view, each as likely as any other."""

from math import comb
from typing import Final, TypeAlias

from cardrules.cards import FRENCH, Dice
from cardrules.cards.masks import NO_CARDS, Mask, Small, count
from cardrules.core import Secrets, Sight, seats_from, shares_of
from cardrules.deduction import _sampling
from cardrules.deduction._following import deeds_to
from cardrules.samloc._combinations import CARDS_BY_POWER, NO_WIN, instant_win
from cardrules.samloc._play import SamLoc
from cardrules.samloc._scoring import NOBODY

_USUAL_ATTEMPTS: Final = 10_000
_ATTEMPTS_FOR_A_WIN: Final = 1_000_000  # to beat the viewer's own instant win can take 50,000


Case: TypeAlias = tuple[int, int, int]
"""Some deals: any unseen card that the leader has as the lowest, the cards left free, and a bound.

The bound is in proportion to the number of these deals and those of the cases before.
"""


def _lowest_card_cases(unseen: Mask, leader_has: Mask, room: int, hidden: int) -> list[Case]:
    """Return a case for each card that may be the lowest dealt, leaving those below it undealt.

    The leader has some of the cards seen, and *room* for so many of the *hidden* ones dealt.
    """
    cases: list[Case] = []
    bound = at = 0
    while unseen & CARDS_BY_POWER[at] and count(unseen) >= hidden:
        unseen &= ~CARDS_BY_POWER[at]
        if room:
            bound += room * comb(count(unseen), hidden - 1)
            cases.append((CARDS_BY_POWER[at], unseen, bound))
        at += 1
    if leader_has & CARDS_BY_POWER[at] and count(unseen) >= hidden:
        cases.append((0, unseen, bound + max(hidden, 1) * comb(count(unseen), hidden)))
    return cases


class Filling:
    """The ways to complete the *known* cards of each hand, in a deal that opens as the *table* did.

    An *opening_card* is one that the first play showed to be the lowest dealt.
    """

    def __init__(self, table: SamLoc, known: list[int], opening_card: Mask) -> None:
        seen, is_sound, sizes = NO_CARDS, True, table._terms.sizes
        for seat, cards in enumerate(known):
            is_sound = is_sound and not seen & cards and count(cards) <= sizes[seat]
            seen |= cards
        unseen, hidden = table._terms.cards & ~seen, sum(sizes) - count(seen)
        cases: list[Case] = [(0, unseen, 1)] if is_sound else []
        if is_sound and table.is_opening and table.leader != NOBODY:
            leader_has: Mask = known[table.leader]
            room = 0 if opening_card else 10 - int(count(leader_has))
            cases = _lowest_card_cases(unseen, opening_card or leader_has, room, hidden)
        self._table: Final = table
        self._known: Final = list(known)
        self._cases: Final = cases
        self._order: Final = seats_from(max(table.instant_winner, 0), len(known))

    def is_possible(self) -> bool:
        """Say whether there is any way, leaving instant wins aside."""
        return len(self._cases) > 0

    def draw(self, dice: Dice) -> Secrets | None:
        """Return one way, each as likely; ``None`` if it would announce something else."""
        table, cases, hands = self._table, self._cases, list(self._known)
        lot = dice.below_big(cases[-1][2]) if len(cases) > 1 else 0
        lowest, free = next((card, rest) for card, rest, bound in cases if lot < bound)
        hands[table.leader] |= lowest
        for seat in self._order:
            more = dice.some(free, table._terms.sizes[seat] - count(hands[seat]))
            hands[seat], free = hands[seat] | more, free & ~more
            if seat == table.instant_winner and instant_win(hands[seat], table.climbing) == NO_WIN:
                return None
        secrets = Secrets(shares_of(hands), b"")
        if table._terms.position is not None:  # which announces nothing
            return secrets
        return secrets if table.look(secrets) == (table.leader, table.instant_winner) else None


def _could_outdo(table: SamLoc, known: list[int], best: Small) -> bool:
    """Say whether the instant winner's unseen hand could come before the *best* one known.

    A tie counts from the leader. In an opening deal that may be any seat, if the 3S is unseen.
    """
    unseen: Mask = FRENCH.mask & ~sum(known)
    at_best = instant_win(unseen, table.climbing)
    if at_best != best or best == NO_WIN:
        return at_best > best
    by_right = table.by_right()
    if by_right is None:
        return unseen & CARDS_BY_POWER[0] != 0
    order = seats_from(by_right, len(known))
    return not any([known[seat] for seat in order[: order.index(table.instant_winner)]])


def _attempts(table: SamLoc, known: list[int]) -> int:
    """Return how many draws it may take for the instant wins to be as announced."""
    winner = table.instant_winner
    if table._terms.position is not None:
        return _USUAL_ATTEMPTS
    best = max([instant_win(cards, table.climbing) for cards in known])
    if winner != NOBODY and not known[winner]:
        return _ATTEMPTS_FOR_A_WIN if _could_outdo(table, known, best) else 0
    claimed = NO_WIN if winner == NOBODY else instant_win(known[winner], table.climbing)
    return _USUAL_ATTEMPTS if best == claimed and (best == NO_WIN) == (winner == NOBODY) else 0


class Sampling(_sampling.Sampling):
    """Deals the unseen cards so that the right seat has the lowest, by counting the ways.

    It then rejects what else the past rules out: an instant win that nobody showed, or a hand of
    only 2s where none may be left. A pass tells nothing.
    """

    def __init__(self, view: Sight) -> None:
        super().__init__(view)
        table: SamLoc = self.table
        known = [int(table.played(s) | self.seen.dealt(s)) for s in range(table.players)]
        for seat, hand in enumerate(() if table._outcome is None else table._outcome.shown):
            known[seat] |= hand
        plays = [deed for deed in deeds_to(table) if deed.move.mask]
        opening_card = plays[0].table.card_owed(plays[0].move.mask) if plays else 0
        self._filling: Final = Filling(table, known, opening_card)
        self.most_attempts = _attempts(table, known) if self._filling.is_possible() else 0

    def attempt(self, dice: Dice) -> Secrets | None:
        table: SamLoc = self.table
        secrets = self._filling.draw(dice)
        if secrets is None:
            return None
        for seat in range(table.players):
            if not table.climbing.may_leave(table.hand(seat, secrets)):
                return None
        return secrets

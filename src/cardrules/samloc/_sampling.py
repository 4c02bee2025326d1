"""Draws deals of Sâm lốc that give a view, each as likely as any other."""

from math import comb
from typing import Final, final

from cardrules import core, deduction
from cardrules.cards import FRENCH, Dice
from cardrules.cards.masks import NO_CARDS, Mask, Small, count, holds, together, without
from cardrules.samloc._combinations import Climbing, weakest
from cardrules.samloc._opening import NO_WIN, NOBODY, instant_win
from cardrules.samloc._options import LOW_TO_HIGH
from cardrules.samloc._state import State, table_of
from cardrules.samloc._view import View

_LOW_TO_HIGH: Final = [card.mask for card in LOW_TO_HIGH]


@final
class Case:
    """Deals in which the leader has the unseen card ``lowest``, if any, and the rest are ``free``.

    ``bound`` counts these deals together with those of the cases before.
    """

    __slots__ = ("bound", "free", "lowest")

    def __init__(self, lowest: Mask, free: Mask, bound: int) -> None:
        self.lowest: Final = lowest
        self.free: Final = free
        self.bound: Final = bound


def lowest_card_cases(
    unseen: Mask, known: Mask, leader_has: Mask, room: int, hidden: int
) -> list[Case]:
    """Return a case for each card that may be the lowest dealt, leaving those below it undealt.

    Of the *known* cards the leader has some, and it has *room* for so many of the *hidden* ones.
    """
    cases: list[Case] = []
    bound = 0
    for card in _LOW_TO_HIGH:
        if holds(known, card):
            ways = max(hidden, 1) * comb(count(unseen), hidden) if holds(leader_has, card) else 0
            return [*cases, Case(NO_CARDS, unseen, bound + ways)] if ways else cases
        unseen = without(unseen, card)
        if room and count(unseen) >= hidden - 1:
            bound += room * comb(count(unseen), hidden - 1)
            cases.append(Case(card, unseen, bound))
    return cases


@final
class Sampling(deduction.Sampling):
    """Deals the unseen cards so that the right seat has the lowest, by counting the ways.

    The rule book then rejects what else the past rules out: an instant win that nobody showed,
    or a hand of only 2s where none may be left. A pass tells nothing.
    """

    __slots__ = ("_cases", "_climbing", "_fields", "_known", "_leader", "_winner")

    def __init__(self, view: View) -> None:
        super().__init__(view)
        players, seat = len(view.hand_sizes), view.seat
        known = [hand.mask for hand in view.shown_hands] or [0] * players
        if seat is not None:
            known[seat] |= view.hand.mask
        first_play = NO_CARDS
        for step in self.steps:
            known[step.seat] |= int(step.cards)
            first_play = first_play or step.cards
        seen = NO_CARDS
        for cards in known:
            seen = together(seen, cards)
        unseen, leader = without(FRENCH.mask, seen), view.leader
        cases = [Case(NO_CARDS, unseen, 1)]
        if view.opening and leader is not None:
            room, leader_has = 10 - int(count(known[leader])), known[leader]
            if first_play and view.sam_caller is None and view.rules.opening_card:
                room, leader_has = 0, weakest(first_play)
            cases = lowest_card_cases(unseen, seen, leader_has, room, 10 * players - count(seen))
        is_whole = sum([count(cards) for cards in known]) == count(seen) <= 10 * players
        self._cases: Final = cases if is_whole else []
        self._known: Final = known
        self._climbing: Final = Climbing(view.rules)
        self._leader: Final[Small] = NOBODY if leader is None else leader
        self._winner: Final[Small] = view.turn if leader is None else NOBODY
        self._fields: Final = (
            {"opening": True} if view.opening and view.start.leader is not None else {}
        )

    def most_attempts(self) -> int:
        # The rarest instant win that a view can call for comes once in some 40,000 deals.
        return 0 if not self._cases else 200_000 if self._winner == NOBODY else 1_000_000

    def attempt(self, dice: Dice, seed: str) -> core.State | None:
        case, hands = self._case(dice), list(self._known)
        free = case.free
        if case.lowest:
            hands[self._leader] = together(hands[self._leader], case.lowest)
        for at in range(len(hands)):
            seat = (max(self._winner, 0) + at) % len(hands)
            more = dice.some(free, 10 - count(hands[seat]))
            hands[seat], free = together(hands[seat], more), without(free, more)
            if seat == self._winner and instant_win(hands[seat], self._climbing) == NO_WIN:
                return None
        first = self.begin(hands, seed, self._fields)
        assert isinstance(first, State)
        agreed = table_of(first).agreed
        if agreed.leader != self._leader or agreed.instant_winner != self._winner:
            return None
        return self.replay(first, self.steps)

    def _case(self, dice: Dice) -> Case:
        cases, at = self._cases, 0
        lot = dice.below_big(cases[-1].bound) if len(cases) > 1 else 0
        while lot >= cases[at].bound:
            at += 1
        return cases[at]

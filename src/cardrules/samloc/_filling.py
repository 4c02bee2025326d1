"""Fills partly known hands with unseen cards, so that the right seat has the lowest."""

from math import comb
from typing import Final, final

from cardrules.cards import FRENCH, Dice
from cardrules.cards.masks import NO_CARDS, Mask, count, holds, together, without
from cardrules.core import seats_from
from cardrules.samloc._opening import NO_WIN, NOBODY, Agreed, instant_win
from cardrules.samloc._options import LOW_TO_HIGH

_LOW_TO_HIGH: Final = [card.mask for card in LOW_TO_HIGH]


@final
class Case:
    """Deals in which the leader has the unseen card ``lowest``, if any, and the rest are ``free``.

    ``bound`` is in proportion to the number of these deals and those of the cases before.
    """

    __slots__ = ("bound", "free", "lowest")

    def __init__(self, lowest: Mask, free: Mask, bound: int) -> None:
        self.lowest: Final = lowest
        self.free: Final = free
        self.bound: Final = bound


def _lowest_card_cases(unseen: Mask, leader_has: Mask, room: int, hidden: int) -> list[Case]:
    """Return a case for each card that may be the lowest dealt, leaving those below it undealt.

    The leader has some of the cards seen, and *room* for so many of the *hidden* ones dealt.
    """
    cases: list[Case] = []
    bound = at = 0
    while holds(unseen, _LOW_TO_HIGH[at]) and count(unseen) >= hidden:
        unseen = without(unseen, _LOW_TO_HIGH[at])
        if room:
            bound += room * comb(count(unseen), hidden - 1)
            cases.append(Case(_LOW_TO_HIGH[at], unseen, bound))
        at += 1
    if holds(leader_has, _LOW_TO_HIGH[at]) and count(unseen) >= hidden:
        cases.append(Case(NO_CARDS, unseen, bound + max(hidden, 1) * comb(count(unseen), hidden)))
    return cases


@final
class Filling:
    """The ways to complete the *known* cards of each hand, in a deal that opens as *agreed*.

    An *opening_card* is one that the first play showed to be the lowest dealt.
    """

    __slots__ = ("_agreed", "_cases", "_known", "_order")

    def __init__(self, agreed: Agreed, known: list[int], opening_card: Mask) -> None:
        seen, is_sound = NO_CARDS, True
        for cards in known:
            is_sound = is_sound and not holds(seen, cards) and count(cards) <= 10
            seen = together(seen, cards)
        unseen, hidden = without(FRENCH.mask, seen), 10 * len(known) - count(seen)
        cases = [Case(NO_CARDS, unseen, 1)] if is_sound else []
        if is_sound and agreed.is_opening and agreed.leader != NOBODY:
            leader_has: Mask = known[agreed.leader]
            room = 0 if opening_card else 10 - int(count(leader_has))
            cases = _lowest_card_cases(unseen, opening_card or leader_has, room, hidden)
        self._agreed: Final = agreed
        self._known: Final = list(known)
        self._cases: Final = cases
        self._order: Final = seats_from(max(agreed.instant_winner, 0), len(known))

    def is_possible(self) -> bool:
        """Say whether there is any way, leaving instant wins aside."""
        return len(self._cases) > 0

    def draw(self, dice: Dice) -> list[int] | None:
        """Return one way, each as likely; ``None`` if it gives the instant winner no such hand."""
        agreed, case, hands = self._agreed, self._case(dice), list(self._known)
        free = case.free
        if case.lowest:
            hands[agreed.leader] = together(hands[agreed.leader], case.lowest)
        for seat in self._order:
            more = dice.some(free, 10 - count(hands[seat]))
            hands[seat], free = together(hands[seat], more), without(free, more)
            if (
                seat == agreed.instant_winner
                and instant_win(hands[seat], agreed.climbing) == NO_WIN
            ):
                return None
        return hands

    def _case(self, dice: Dice) -> Case:
        cases, at = self._cases, 0
        lot = dice.below_big(cases[-1].bound) if len(cases) > 1 else 0
        while lot >= cases[at].bound:
            at += 1
        return cases[at]

"""Draws deals of Sâm lốc that give a view, each as likely as any other."""

from typing import Final, final

from cardrules import core, deduction
from cardrules.cards import FRENCH, Dice
from cardrules.cards.masks import NO_CARDS, Mask, Small, count, holds, together, without
from cardrules.core import CardRulesError, Step, seats_from
from cardrules.samloc._filling import Filling
from cardrules.samloc._opening import NO_WIN, NOBODY, Agreed, instant_win, leader_by_right
from cardrules.samloc._options import LOW_TO_HIGH
from cardrules.samloc._play import Table, first_table
from cardrules.samloc._state import State, table_of
from cardrules.samloc._view import View

_USUAL_ATTEMPTS: Final = 10_000
_ATTEMPTS_FOR_A_WIN: Final = 1_000_000  # to beat the viewer's own instant win can take 50,000


def _opening_card(agreed: Agreed, known: list[int], steps: list[Step]) -> int | None:
    """Return the card that the first play owed, if any; ``None`` if the steps cannot be legal."""
    table, opening_card = first_table(agreed), NO_CARDS
    for step in steps:
        dealt: Mask = known[step.seat]
        hand = without(dealt if count(dealt) == 10 else step.cards, table.gone)
        after = None if table.is_over else table.after(step.seat, step.action, hand)
        if not isinstance(after, Table):
            return None
        table, opening_card = after, opening_card or table.card_owed(step.cards)
    return int(opening_card)


def _could_outdo(agreed: Agreed, known: list[int], by_right: int | None, best: Small) -> bool:
    """Say whether the instant winner's unseen hand could come before the *best* one known.

    Only straights can tie so. In an opening deal, one of them could have the 3S that is unseen.
    """
    unseen = FRENCH.mask
    for cards in known:
        unseen = without(unseen, cards)
    at_best = instant_win(unseen, agreed.climbing)
    if at_best != best:
        return at_best > best
    if by_right is None:
        return holds(unseen, LOW_TO_HIGH[0].mask)
    order = seats_from(by_right, len(known))
    return not any([known[seat] for seat in order[: order.index(agreed.instant_winner)]])


def _attempts(agreed: Agreed, known: list[int], by_right: int | None) -> int:
    """Return how many draws it may take for the instant wins to be as agreed."""
    winner = agreed.instant_winner
    if not agreed.rules.instant_wins:
        return _USUAL_ATTEMPTS if winner == NOBODY else 0
    best = max([instant_win(cards, agreed.climbing) for cards in known])
    if winner != NOBODY and not known[winner]:
        return _ATTEMPTS_FOR_A_WIN if _could_outdo(agreed, known, by_right, best) else 0
    claimed = NO_WIN if winner == NOBODY else instant_win(known[winner], agreed.climbing)
    return _USUAL_ATTEMPTS if best == claimed and (best == NO_WIN) == (winner == NOBODY) else 0


@final
class Sampling(deduction.Sampling):
    """Deals the unseen cards so that the right seat has the lowest, by counting the ways.

    The rule book then rejects what else the past rules out: an instant win that nobody showed,
    or a hand of only 2s where none may be left. A pass tells nothing.
    """

    __slots__ = ("_agreed", "_attempts", "_fields", "_filling", "_gone")

    def __init__(self, view: View) -> None:
        super().__init__(view)
        leader, winner = (NOBODY, view.turn) if view.leader is None else (view.leader, NOBODY)
        agreed = Agreed(view.rules, view.opening, leader, winner)
        known = [hand.mask for hand in view.shown_hands] or [0] * view.rules.players
        seats = [view.turn, view.seat or 0, view.leader or 0, *[step.seat for step in self.steps]]
        if len(known) != agreed.players or min(seats) < 0 or max(seats) >= agreed.players:
            raise CardRulesError(
                "found no deal that fits this view, whose seats are not its table's"
            )
        if view.seat is not None:
            known[view.seat] = together(known[view.seat], view.hand.mask)
        gone = NO_CARDS
        for step in self.steps:
            known[step.seat] = together(known[step.seat], step.cards)
            gone = together(gone, step.cards)
        opening_card = _opening_card(agreed, known, self.steps)
        filling = Filling(agreed, known, opening_card or 0)
        is_sound = opening_card is not None and filling.is_possible()
        is_by_field = view.opening and view.start.leader is not None
        self._agreed: Final = agreed
        self._filling: Final = filling
        self._fields: Final = {"opening": True} if is_by_field else {}
        by_right = leader_by_right(view.rules, view.start, self._fields)
        leads_by_right = leader in (NOBODY, by_right) and by_right is not None
        is_sound = is_sound and (by_right is None if view.opening else leads_by_right)
        self._attempts: Final = _attempts(agreed, known, by_right) if is_sound else 0
        self._gone: Final = gone

    def most_attempts(self) -> int:
        return self._attempts

    def attempt(self, dice: Dice, seed: str) -> core.State | None:
        hands = self._filling.draw(dice)
        if hands is None:
            return None
        for hand in hands:
            if not self._agreed.climbing.may_leave(without(hand, self._gone)):
                return None
        first = self.begin(hands, seed, self._fields)
        assert isinstance(first, State)
        return (
            self.replay(first, self.steps) if table_of(first).agreed.is_as(self._agreed) else None
        )

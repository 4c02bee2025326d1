"""Draws deals of Phỏm that give a view, each as likely as any other.

It is Karp and Luby's method: give each eaten card in a hidden hand two partners, deal the rest
at random, and correct for the hands that could have been reached by several choices of partners.
"""

from typing import Final, final

from cardrules import core, deduction
from cardrules.cards import FRENCH, Card, Dice
from cardrules.cards.masks import Mask, Small, count, holds_all, together, without, without_lowest
from cardrules.core import CardRulesError, dealt_hand, move_of, notes_of
from cardrules.melds.masks import can_separate
from cardrules.phom._course import Course
from cardrules.phom._events import Drew
from cardrules.phom._hands import first_card
from cardrules.phom._moves import Drawing
from cardrules.phom._notes import Notes
from cardrules.phom._past import Deed, Past
from cardrules.phom._play import is_u_khan
from cardrules.phom._public import eaten_and_held
from cardrules.phom._view import View

_MOST_ATTEMPTS: Final = 2_000_000
_PATIENCE: Final = 500
"""After so many attempts, each hand is tried alone, in case it has no legal past at all."""
_MOST_MISFITS: Final = 200
"""A replay of a real view fails only on a chance ù khan, so never this often in a row."""
_NO_FIT: Final = "found no deal that fits this view"


def _own_draws(view: View) -> list[Card]:
    notes = notes_of(view)
    if isinstance(notes, Notes):
        return notes.drawn
    return [e.card for e in view.events if isinstance(e, Drew) and e.card is not None]


def _must_have_u_khan(view: View) -> int | None:
    """Only an ù khan takes the turn from the starter, or from an ù khan in the viewer's hand."""
    if view.history or not view.rules.u_khan:
        return None
    is_outranked = view.seat is not None and is_u_khan(view.hand.mask)
    return view.turn if is_outranked or view.turn != view.starter else None


@final
class Sampling(deduction.Sampling):
    """Deals the hidden hands as they stand, works each back to the deal, and replays."""

    __slots__ = (
        "_alone",
        "_attempts",
        "_dealt",
        "_misfits",
        "_most",
        "_stock",
        "_together",
        "_turn",
        "_unseen",
    )

    def __init__(self, view: View) -> None:
        super().__init__(view)
        course, viewer, shown = Course(view.rules, view.starter), view.seat, view.shown_hands
        seats = range(len(course.sizes))
        deeds: list[list[Deed]] = [[] for _ in seats]
        own_draws, stock = iter(_own_draws(view)), []
        is_legal = True
        for step in self.steps:
            move = move_of(step.action)
            is_legal = course.knows(step.seat, move) and course.why_not(step.seat, move) is None
            if not is_legal:
                break
            if isinstance(move, Drawing):
                card = next(own_draws, None) if course.turn == viewer else None
                stock.append(0 if card is None else card.mask)
            deeds[step.seat].append(Deed(move, course))
            course.follow(step.seat, move)
        known = [shown[s].mask if shown else int(eaten_and_held(s, course.table)) for s in seats]
        dealt = [0 for _ in seats]
        if viewer is not None:
            known[viewer], dealt[viewer] = view.hand.mask, dealt_hand(view).mask
        unseen = without(FRENCH.mask, course.shed)
        for cards in known:
            unseen = without(unseen, cards)
        khan = -1 if self.steps else _must_have_u_khan(view)
        pasts = [
            Past(s, deeds[s], known[s], course.sizes[s] - count(known[s]), unseen, s == khan)
            for s in seats
            if s != viewer
        ]
        needy = sum([past.needy for past in pasts])
        has_room = all([past.free >= 0 and len(past.backings) > 0 for past in pasts])
        is_possible = is_legal and has_room and can_separate(together(unseen, needy), needy)
        self._most: Final[int] = _MOST_ATTEMPTS if is_possible else 0
        self._alone: Final = [past for past in pasts if past.stands_alone()]
        self._together: Final = [past for past in pasts if not past.stands_alone()]
        self._dealt: Final = dealt
        self._stock: Final = stock
        self._unseen: Final = unseen
        self._turn: Final = view.turn
        self._misfits = 0
        self._attempts: Small = 0

    def most_attempts(self) -> int:
        return self._most

    def attempt(self, dice: Dice, seed: str) -> core.State | None:
        dealt, stock, left = list(self._dealt), list(self._stock), self._unseen
        self._attempts += 1
        if self._attempts == _PATIENCE:
            for past in self._together:
                self._draw_alone(past, dice, dealt, stock)
        backings: list[int] = []
        for past in self._together:
            backing = past.backing(dice)
            if not holds_all(left, backing):
                return None
            backings.append(backing)
            left = without(left, backing)
        for past in self._alone:
            hidden = self._draw_alone(past, dice, dealt, stock)
            if not holds_all(left, hidden):
                return None
            left = without(left, hidden)
        for at, past in enumerate(self._together):
            free = dice.some(left, past.free)
            left = without(left, free)
            dealt[past.seat] = past.dealt(together(backings[at], free), dice, stock)
            if not dealt[past.seat]:
                return None
        rest: list[Card] = []
        while left:
            rest.append(first_card(left))
            left = without_lowest(left)
        cards = [first_card(card) for card in stock] + dice.shuffle(rest)
        state = self.replay(self.begin(dealt, seed, {"stock": tuple(cards)}), self.steps)
        fits = state is not None and state.turn == self._turn
        self._misfits = 0 if fits else self._misfits + 1
        if self._misfits > _MOST_MISFITS:
            raise CardRulesError(_NO_FIT)
        return state if fits else None

    def _draw_alone(self, past: Past, dice: Dice, dealt: list[int], stock: list[int]) -> Mask:
        """Return hidden cards that have a legal past, as if no other hand were hidden."""
        for _ in range(past.most_tries()):
            backing = past.backing(dice)
            hidden = together(backing, dice.some(without(self._unseen, backing), past.free))
            dealt[past.seat] = past.dealt(hidden, dice, stock)
            if dealt[past.seat]:
                return hidden
        raise CardRulesError(_NO_FIT)

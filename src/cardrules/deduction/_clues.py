"""What the actions of a deal tell about where its unseen cards lay."""

from collections.abc import Sequence

import attrs

from cardrules.cards import CardSet, Dice
from cardrules.core import CARD_NOT_HELD, Violation
from cardrules.core._refusals import NO_DEAL_FITS
from cardrules.deduction._layout import open_layout


@attrs.frozen
class Clue:
    """By the action at index ``step``, ``cards`` were in ``places``, or ``violation`` happened.

    ``is_duty`` marks what holds only because a seat obeyed a rule.
    """

    step: int
    seat: int
    cards: int
    places: int
    violation: Violation | None = None
    is_duty: bool = False


class Contradiction(Exception):
    """No deal fits ``clue`` and those before it. ``earlier`` is the one it clashes with, if one.

    ``step`` is the index of the last action that the clues have gone by.
    """

    def __init__(
        self, clue: Clue, earlier: Clue | None, cards: CardSet, step: int | None = None
    ) -> None:
        self.step = clue.step if step is None else step
        self.clue = clue
        self.earlier = earlier
        self.cards = cards

    @property
    def violation(self) -> Violation:
        """The rule that the action of ``clue`` breaks, if all before it were legal."""
        return self.clue.violation or CARD_NOT_HELD(seat=self.clue.seat, cards=self.cards)


class Clues:
    """Two layouts: ``shown`` fits the cards seen, and ``legal`` the seats' duties as well."""

    def __init__(self, cards: CardSet, sizes: Sequence[int], dice: Dice) -> None:
        self._pack = cards.pack
        self._clues: list[Clue] = []
        self.legal = open_layout(cards.mask, list(sizes), dice)
        self.shown = self.legal.copy()
        self._cards = cards.mask

    def add(self, clue: Clue) -> None:
        """Narrow the layouts by *clue*, or raise :class:`Contradiction`."""
        missing = 0 if clue.is_duty else clue.cards & ~self._cards
        if missing or not self.legal.confine(clue.cards, clue.places):
            overlapping = (old for old in self._clues if old.cards & clue.cards)
            earlier = next((old for old in overlapping if not old.places & clue.places), None)
            is_explained = missing or earlier or clue.is_duty
            if not is_explained and self.shown.copy().confine(clue.cards, clue.places):
                clue = attrs.evolve(clue, violation=NO_DEAL_FITS())
            self.contradict(clue, earlier, missing)
        if not clue.is_duty:
            self.shown.confine(clue.cards, clue.places)
        self._clues.append(clue)

    def contradict(self, clue: Clue, earlier: Clue | None, cards: int = 0) -> None:
        """Raise the contradiction between two clues."""
        cards = cards or (clue.cards if earlier is None else clue.cards & earlier.cards)
        raise Contradiction(clue, earlier, CardSet(self._pack, cards))

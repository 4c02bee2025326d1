"""One hidden hand of Phỏm: what it may hold, and when each of its cards may have come."""

from typing import Final, final

from cardrules.cards import Dice
from cardrules.cards.masks import NO_CARDS, Mask, Small, count, holds_all, together, without
from cardrules.core import Move
from cardrules.melds.masks import partners
from cardrules.phom._course import Course
from cardrules.phom._moves import Discarding, Drawing, Eating
from cardrules.phom._play import is_u_khan, keeps_eaten, owed_before_discard
from cardrules.phom._public import eaten_and_held
from cardrules.phom._table import Table

_FEWEST_TRIES: Final = 1000
_MOST_TRIES: Final = 300_000
_ODDS_OF_A_DRAW: Final = [1, 2, 4, 7]
"""By the eaten cards in a hand: one in so many of its others, at worst, can be the one drawn."""


@final
class Deed:
    """A seat's move as it was about to be made. A draw takes the stock's card at ``depth``."""

    __slots__ = ("depth", "ends_lay_down", "move", "offered", "table")

    def __init__(self, move: Move, course: Course) -> None:
        self.move: Final = move
        self.table: Final[Table] = course.table
        self.offered: Final = course.offered
        self.depth: Final[Small] = course.discards - len(course.table.eats) - 1
        self.ends_lay_down: Final = isinstance(move, Discarding) and course.table.is_last_round(
            course.discards
        )


@final
class Past:
    """A seat that has done some *deeds*, and holds the *known* cards and *hidden* unseen ones.

    Each of its ``backings`` is a way for unseen cards to give the ``needy`` ones, which were
    eaten, a meld of three each. One that *is_khan* was dealt an ù khan.
    """

    __slots__ = ("_deeds", "_is_khan", "backings", "free", "known", "needy", "seat")

    def __init__(
        self,
        seat: Small,
        deeds: list[Deed],
        known: Mask,
        hidden: Small,
        unseen: Mask,
        is_khan: bool,
    ) -> None:
        needy = known if hidden else NO_CARDS
        self.seat: Final = seat
        self.known: Final = known
        self.needy: Final = needy
        self.backings: Final = partners(unseen, needy)
        self.free: Final[Small] = hidden - 2 * count(needy)
        self._deeds: Final = deeds
        self._is_khan: Final = is_khan

    def stands_alone(self) -> bool:
        """Say whether it is quicker to draw this hand by itself, and reject a clash."""
        return self.free <= 1 or self._is_khan

    def most_tries(self) -> int:
        """Return how often to try this hand alone: far more than it takes if it has any past."""
        tries = _MOST_TRIES if self._is_khan else _FEWEST_TRIES
        for deed in self._deeds:
            if isinstance(deed.move, Drawing):
                tries *= _ODDS_OF_A_DRAW[count(eaten_and_held(self.seat, deed.table))]
        return min(tries, _MOST_TRIES)

    def backing(self, dice: Dice) -> Mask:
        """Return one of its backings."""
        return self.backings[dice.below(len(self.backings))]

    def dealt(self, hidden: Mask, dice: Dice, stock: list[int]) -> Mask:
        """Return a hand as dealt that leads to these *hidden* cards, or nothing to reject them.

        The cards were found by way of a backing, so they are kept with a chance of one in the
        number of backings that they hold. Then each draw is undone with any card that it could
        have brought, which is written into the *stock*.
        """
        ways: Small = 0
        for backing in self.backings:
            ways += int(holds_all(hidden, backing))
        if ways > 1 and dice.below(ways):
            return NO_CARDS
        hand = together(self.known, hidden)
        for deed in reversed(self._deeds):
            move, eaten = deed.move, deed.table.eaten
            if isinstance(move, Drawing):
                card = dice.pick(without(hand, eaten))
                hand, stock[deed.depth] = without(hand, card), card
                if not keeps_eaten(hand, eaten):
                    return NO_CARDS
            elif isinstance(move, Eating):
                hand = without(hand, deed.offered)
            else:
                hand = together(hand, move.cards)
                if deed.ends_lay_down and owed_before_discard(hand, deed.table) is not None:
                    return NO_CARDS
        return hand if not self._is_khan or is_u_khan(hand) else NO_CARDS

"""The hands of a deal of Hearts before any card is played, and the pass that makes them."""

from typing import Final, cast, final

from cardrules._native import i64
from cardrules.cards._bits import bit, count
from cardrules.cards._cards import FRENCH, Card, CardSet
from cardrules.cards._dice import Dice
from cardrules.core._action import Action
from cardrules.core._calling import CallingRound, calling_round
from cardrules.core._setup import Setup
from cardrules.hearts._actions import PASSES, Pass
from cardrules.hearts._play import Duties, duties_under
from cardrules.hearts._rules import ORDER, SEATS_ON, Rules, direction

_PASSES: Final = PASSES  # compiled, a Final of this module is read without a lookup
_NO_CARDS: Final = FRENCH.cards()


@final
class Hands:
    """What each seat holds and has passed, and the seats yet to pass."""

    __slots__ = ("_seats_on", "duties", "held", "passed", "passing")

    def __init__(
        self,
        duties: Duties,
        seats_on: int,
        held: tuple[CardSet, ...],
        passed: tuple[CardSet, ...],
        passing: CallingRound | None,
    ) -> None:
        self.duties: Final = duties
        self._seats_on: Final = seats_on
        self.held: Final = held
        self.passed: Final = passed
        self.passing: Final = passing

    def giver(self, seat: int) -> int:
        """Return the seat that passes to *seat*."""
        return (seat - self._seats_on) % len(self.held)

    def holder(self, card: Card) -> int:
        """Return the seat that holds *card*."""
        return [card in hand for hand in self.held].index(True)

    def after_pass(self, seat: int, cards: CardSet, passing: CallingRound | None) -> "Hands":
        """Return the hands once *seat* has passed. Nobody receives until all have."""
        held, passed = list(self.held), list(self.passed)
        held[seat], passed[seat] = CardSet(FRENCH, held[seat]._mask ^ cards._mask), cards
        if passing is None:
            held = [held[s] | passed[self.giver(s)] for s in range(len(held))]
        return Hands(self.duties, self._seats_on, tuple(held), tuple(passed), passing)


def seats_on(rules: Rules, deal_number: int, after_pass: object) -> int:
    """Return how many seats on a deal passes its cards: 0 if it begins with the first lead."""
    return 0 if after_pass else SEATS_ON[direction(rules, deal_number)]


def dealt_hands(setup: Setup) -> Hands:
    """Return the hands as dealt."""
    rules: Rules = setup.rules
    distance = seats_on(rules, setup.start.deal_number, setup.fields.get("after_pass"))
    passing = calling_round(rules.players, 0) if distance else None
    return Hands(duties_under(rules), distance, setup.hands, (_NO_CARDS,) * rules.players, passing)


def every_pass(hand: CardSet) -> tuple[Pass, ...]:
    """Return every way to pass three cards."""
    bits = [int(card._bit) for card in ORDER.sorted(hand)]
    passes = []
    for first in range(len(bits)):
        for second in range(first + 1, len(bits)):
            for third in range(second + 1, len(bits)):
                passes.append(_PASSES.of(bits[first] | bits[second] | bits[third]))
    return tuple(passes)


def random_pass(hand: CardSet, dice: Dice) -> Action:
    """Return a pass of three cards, each as likely as any other."""
    cards: i64 = 0
    while count(cards) < 3:
        cards |= bit(dice.pick(hand._mask))
    return cast("Action", _PASSES.of(cards))

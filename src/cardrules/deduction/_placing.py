"""Places unseen cards with every possible way exactly as likely, by counting the ways."""

from itertools import accumulate
from operator import mul
from typing import Final

from cardrules.cards import Dice
from cardrules.cards.masks import NO_CARDS, Mask, Small, count, lowest, without_lowest

_MOST_PLACES: Final = 10
_ROOM_BITS: Final = 6
_ROOM: Final = 63
_FACTORIALS: Final[list[float]] = list(accumulate(map(float, range(1, 53)), mul, initial=1.0))


class _Fork:
    """A ``place`` open to the next card, with the fork for the card after it there.

    ``other`` has the other places open to this card, and ``ways`` counts those and this one.
    """

    def __init__(
        self, ways: float, place: Small, after: "_Fork | None", other: "_Fork | None"
    ) -> None:
        self.ways: Final = ways
        self.place: Final = place
        self.after: Final = after
        self.other: Final = other


_NO_WAY: Final = _Fork(0.0, 0, None, None)


class Placing:
    """The ways to put *cards* in up to ten places of these *sizes*, filling them all.

    Each place takes only the cards that *allowed* gives it. ``ways`` is how many ways there
    are, which may be 0; it weighs one placing against another.
    """

    def __init__(self, cards: Mask, sizes: list[int], allowed: list[int]) -> None:
        if len(sizes) > _MOST_PLACES:
            raise ValueError(f"there may be {_MOST_PLACES} places, not {len(sizes)}")
        fits = sum(sizes) == int(count(cards)) and all([size >= 0 for size in sizes])
        sizes = sizes if fits else []
        self._sizes: Final = list(sizes)
        self._open: Final = [allowed[at] & cards if sizes[at] else 0 for at in range(len(sizes))]
        once: Mask = 0
        twice: Mask = 0
        for takes in self._open:
            twice |= once & takes
            once |= takes
        self._fixed: Final = [takes & ~twice for takes in self._open]
        room: Small = 0
        free, fits = twice, fits and once == cards
        for at in range(len(sizes)):
            left: Small = sizes[at] - count(self._fixed[at])
            fits = fits and left >= 0
            if left > 0:
                room |= left << _ROOM_BITS * at
                free &= self._open[at]
        self._free: Final = free
        self._bound: Final = twice & ~free
        self._forks: Final[dict[int, _Fork]] = {}
        self._root: Final = self._fork(self._bound, room) if fits else _NO_WAY
        self.ways: Final = self._root.ways

    def _fork(self, cards: Mask, room: Small) -> _Fork:
        """Count the ways to place the bound *cards* still to come, and then the free ones."""
        fork = self._forks.get(room)
        if fork is not None:
            return fork
        fork = _NO_WAY
        if not cards:
            ways = _FACTORIALS[count(self._free)]
            for at in range(len(self._sizes)):
                ways /= _FACTORIALS[room >> _ROOM_BITS * at & _ROOM]
            fork = _Fork(ways, 0, None, None)
        for at in range(len(self._sizes)):
            if room >> _ROOM_BITS * at & _ROOM and self._open[at] & lowest(cards):
                rest = self._fork(without_lowest(cards), room - (1 << _ROOM_BITS * at))
                if rest.ways > 0.0:
                    fork = _Fork(fork.ways + rest.ways, at, rest, fork)
        self._forks[room] = fork
        return fork

    def draw(self, dice: Dice) -> list[int]:
        """Return the cards of each place. There must be some way."""
        ones = twos = fours = eights = NO_CARDS  # each has one binary digit of every card's place
        fork, cards = self._root, self._bound
        while fork.after is not None:
            lot = dice.fraction() * fork.ways
            while fork.other is not None and lot < fork.other.ways:
                fork = fork.other
            card, place = lowest(cards), fork.place
            ones |= card * (place & 1)
            twos |= card * (place >> 1 & 1)
            fours |= card * (place >> 2 & 1)
            eights |= card * (place >> 3)
            fork, cards = fork.after or fork, without_lowest(cards)
        held = list(self._fixed)
        free = self._free
        for at in range(len(held)):
            place = at
            cards = self._bound & (ones ^ (place & 1) - 1) & (twos ^ (place >> 1 & 1) - 1)
            cards &= (fours ^ (place >> 2 & 1) - 1) & (eights ^ (place >> 3) - 1)
            cards |= held[at]
            more = _some(free, self._sizes[at] - count(cards), dice)
            held[at] = cards | more
            free &= ~more
        return held


def _some(cards: Mask, wanted: Small, dice: Dice) -> Mask:
    """Return so many of some *cards*. For more than a few, this is quicker than picking each."""
    chosen, left = NO_CARDS, count(cards)
    while 0 < wanted < left:
        is_taken = (dice.below(left) - wanted) >> 63 & 1
        chosen |= lowest(cards) * is_taken
        cards, wanted, left = without_lowest(cards), wanted - is_taken, left - 1
    return chosen | cards if wanted else chosen

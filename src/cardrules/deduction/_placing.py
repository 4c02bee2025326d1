"""Places unseen cards with every possible way exactly as likely, by counting the ways."""

from typing import Final, final

from cardrules.cards import Dice
from cardrules.cards.masks import Mask, Small, count, holds, lowest, without_lowest

_MOST_PLACES: Final = 10
_ROOM_BITS: Final = 6
_ROOM: Final = 63


def _factorials() -> list[float]:
    values = [1.0]
    for number in range(1, 53):
        values.append(values[-1] * number)
    return values


_FACTORIALS: Final = _factorials()


@final
class _Fork:
    """The places open to the next card, each with its share of the ways and what follows."""

    __slots__ = ("bounds", "nexts", "places", "ways")

    def __init__(self) -> None:
        self.places: Final[list[int]] = []
        self.bounds: Final[list[float]] = []
        self.nexts: Final[list[_Fork]] = []
        self.ways = 0.0


@final
class Placing:
    """The ways to put *cards* in up to ten places of these *sizes*, which sum to their number.

    Each place takes only the cards that *allowed* gives it. ``ways`` is how many ways there
    are, which may be 0; it weighs one placing against another.
    """

    __slots__ = ("_bound", "_fixed", "_forks", "_free", "_open", "_root", "_sizes", "ways")

    def __init__(self, cards: Mask, sizes: list[int], allowed: list[int]) -> None:
        if len(sizes) > _MOST_PLACES or sum(sizes) != count(cards):
            raise ValueError("the places must be at most ten, and hold all the cards between them")
        self._sizes: Final = list(sizes)
        self._open: Final = [allowed[at] & cards if sizes[at] else 0 for at in range(len(sizes))]
        once: Mask = 0
        twice: Mask = 0
        for takes in self._open:
            twice |= once & takes
            once |= takes
        self._fixed: Final = [takes & ~twice for takes in self._open]
        room: Small = 0
        free, fits = twice, once == cards
        for at in range(len(sizes)):
            left: Small = sizes[at] - count(self._fixed[at])
            fits = fits and left >= 0
            if left > 0:
                room |= left << _ROOM_BITS * at
                free &= self._open[at]
        self._free: Final = free
        self._bound: Final = twice & ~free
        self._forks: Final[dict[int, _Fork]] = {}
        self._root: Final = self._fork(self._bound, room) if fits else _Fork()
        self.ways: Final = self._root.ways

    def _fork(self, cards: Mask, room: Small) -> _Fork:
        """Count the ways to place the bound *cards* still to come, and then the free ones."""
        fork = self._forks.get(room)
        if fork is not None:
            return fork
        fork = self._forks[room] = _Fork()
        if not cards:
            fork.ways = _FACTORIALS[count(self._free)]
            for at in range(len(self._sizes)):
                fork.ways /= _FACTORIALS[room >> _ROOM_BITS * at & _ROOM]
            return fork
        for at in range(len(self._sizes)):
            if room >> _ROOM_BITS * at & _ROOM and holds(self._open[at], lowest(cards)):
                rest = self._fork(without_lowest(cards), room - (1 << _ROOM_BITS * at))
                if rest.ways > 0.0:
                    fork.ways += rest.ways
                    fork.places.append(at)
                    fork.bounds.append(fork.ways)
                    fork.nexts.append(rest)
        return fork

    def draw(self, dice: Dice) -> list[int]:
        """Return the cards of each place. There must be some way."""
        held = list(self._fixed)
        fork, cards = self._root, self._bound
        while cards:
            lot, taken = dice.fraction() * fork.ways, 0
            while taken + 1 < len(fork.bounds) and lot >= fork.bounds[taken]:
                taken += 1
            held[fork.places[taken]] |= int(lowest(cards))
            fork, cards = fork.nexts[taken], without_lowest(cards)
        free = self._free
        for at in range(len(held)):
            gap = self._sizes[at] - count(held[at])
            more = free if gap == count(free) else dice.some(free, gap)
            held[at] |= int(more)
            free &= ~more
        return held

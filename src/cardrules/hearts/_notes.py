"""What a seat's view of Hearts is worked out from."""

from typing import Final, final

from cardrules.cards import FRENCH, CardSet
from cardrules.cards.masks import holds
from cardrules.hearts._options import Direction
from cardrules.hearts._scoring import jack_bonus, penalty
from cardrules.hearts._state import State, phase
from cardrules.kit import TrickNotes

_NOTHING: Final = FRENCH.cards()


@final
class Notes(TrickNotes):
    """A seat's notes, with a property for each field that a view of Hearts adds."""

    __slots__ = ("_agreed", "is_passing", "passed", "received")

    def __init__(self, state: State, seat: int | None) -> None:
        super().__init__(state, seat)
        now = phase(state)
        self._agreed: Final = now.agreed
        self.is_passing: Final = now.is_passing
        self.passed: Final[CardSet] = _NOTHING if seat is None else now.passed[seat]
        self.received: Final[CardSet] = _NOTHING if seat is None else now.received(seat)

    def shown(self) -> bytes:
        return self._agreed.shown_with(self.received.mask)

    @property
    def direction(self) -> Direction:
        return self._agreed.direction

    @property
    def after_pass(self) -> bool:
        return self._agreed.after_pass

    @property
    def leader(self) -> int | None:
        return None if self.is_passing else int(self.leading)

    @property
    def points_taken(self) -> tuple[int, ...]:
        piles = [self.cards_won(seat) for seat in range(self.players)]
        return tuple([penalty(pile) + jack_bonus(pile, self._agreed.rules) for pile in piles])

    @property
    def hearts_broken(self) -> bool:
        return holds(self.gone, self._agreed.duties.breakers)

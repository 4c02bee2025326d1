"""What a seat's view of Terceti is worked out from."""

from typing import Final, final

from cardrules.cards import CardSet, Suit
from cardrules.cards.masks import together
from cardrules.kit import TrickNotes
from cardrules.terceti._calls import Calling
from cardrules.terceti._result import Declaration
from cardrules.terceti._scoring import by_seat, thirds
from cardrules.terceti._state import State, latest_tricks, phase
from cardrules.tricks import Trick


@final
class Notes(TrickNotes):
    """A seat's notes, with a property for each field that a view of Terceti adds."""

    __slots__ = ("_told", "calling", "cantons_won", "opener", "questioned")

    def __init__(self, state: State, seat: int | None) -> None:
        super().__init__(state, seat)
        self._told: Final = phase(state).told
        self.calling: Final[Calling | None] = state.calling
        self.cantons_won: Final = state.cantons_won
        self.opener: Final = state.opener
        self.questioned: Final = state.questioned

    def shown(self) -> bytes:
        return self._told.shown_with(self.opener)

    @property
    def dealer(self) -> int:
        dealer: int = self.start.dealer
        return dealer

    @property
    def cercar(self) -> Suit | None:
        return self._told.cercar()

    @property
    def last_tricks(self) -> tuple[Trick | None, ...]:
        return latest_tricks(self.tricks)

    @property
    def thirds(self) -> tuple[int, ...]:
        first = thirds(together(self.cards_won(0), self.cards_won(2)))
        return by_seat((first, thirds(together(self.cards_won(1), self.cards_won(3)))))

    @property
    def declarations(self) -> tuple[tuple[Declaration, ...], ...]:
        return self._told.declarations()

    @property
    def missing_cards(self) -> tuple[CardSet, ...]:
        return self._told.missing_cards()

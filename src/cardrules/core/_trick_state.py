"""The base of trick games' states, which keeps the tricks for them."""

from typing import Any, cast

from cardrules._native import i64, mypyc_attr
from cardrules.cards._bits import count
from cardrules.cards._cards import Card
from cardrules.core._action import Action
from cardrules.core._setup import Setup
from cardrules.core._state import State
from cardrules.tricks._play import RankedCard
from cardrules.tricks._trick import Trick


@mypyc_attr(acyclic=True)
class TrickState(State):
    """A state with tricks. Making one is most of the cost of a move, so it is one flat object.

    A game makes the successor, and then sets what its own rules decide before anyone else
    sees it: ``_playable``, the cards that ``turn`` may play, and ``_table``, its own object
    for all that changes less often than every card.
    """

    __slots__ = (
        "_beaten_by",
        "_gone",
        "_leader",
        "_led",
        "_playable",
        "_players",
        "_table",
        "_taken",
        "_winner",
    )

    def __init__(
        self,
        setup: Setup,
        before: "TrickState | None",
        action: Action | None,
        card: RankedCard | None,
    ) -> None:
        """Make the state after ``turn`` plays *card*, or after an action between tricks."""
        self._setup = setup
        self._previous = before
        self._action = action
        self._is_deal_over = False
        self._points = None
        if before is None or card is None:
            self._between_tricks(before)
            return
        self._table: Any = before._table
        self._players: i64 = before._players
        self._gone: i64 = before._gone | card.bit
        self._actor = seat = before._turn
        led: i64 = before._led
        if not led or card.bit & before._beaten_by:
            self._winner: i64 = seat
            self._beaten_by: i64 = card.beaten_by
        else:
            self._winner = before._winner
            self._beaten_by = before._beaten_by
        seat += 1
        if seat == self._players:
            seat = 0
        if seat == before._leader:
            self._turn = self._winner
            self._leader: i64 = self._winner
            self._taken: i64 = self._gone  # the cards of finished tricks
            self._led: i64 = 0
        else:
            self._turn = seat
            self._leader = before._leader
            self._taken = before._taken
            self._led = led or card.suit

    def _between_tricks(self, before: "TrickState | None") -> None:
        self._playable: i64 = 0
        self._actor = self._turn = self._led = self._winner = self._beaten_by = 0
        if before is None:
            self._table, self._players = None, len(self._setup.hands)
            self._gone = self._taken = self._leader = 0
        else:
            self._table, self._players = before._table, before._players
            self._gone = self._taken = before._gone
            self._leader = before._leader

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the current trick, in the order played."""
        return self._latest(count(self._gone & ~self._taken))

    def _finished_tricks(self) -> tuple[Trick, ...]:
        states = [cast("TrickState", state) for state in self._path()[1:]]
        return tuple([s._trick_just_won() for s in states if s._taken != s._before()._taken])

    def _trick_just_won(self) -> Trick:
        leader = self._before()._leader
        return Trick(leader, self._latest(self._players), self._winner)

    def _cards_won(self) -> list[int]:
        """Return the mask of the cards in the tricks that each seat has won."""
        won = [0] * self._players
        state = self
        while state._taken:
            before = state._before()
            if before._taken != state._taken:
                earlier: i64 = won[state._winner]
                won[state._winner] = earlier | state._taken ^ before._taken
            state = before
        return won

    def _latest(self, number: i64) -> tuple[Card, ...]:
        cards: list[Card] = []
        state = self
        for _ in range(number):
            played: RankedCard = cast("Action", state._action)._ready
            cards.append(played.card)
            state = state._before()
        return tuple(reversed(cards))

    def _before(self) -> "TrickState":
        return cast("TrickState", self._previous)

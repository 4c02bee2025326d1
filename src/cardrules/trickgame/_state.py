"""A position in a trick game, and what a seat's view of it is worked out from."""

from collections.abc import Hashable
from typing import Any, Final, final

from cardrules import core, kit
from cardrules.cards import CardSet, Suit
from cardrules.cards.masks import Small, count
from cardrules.core import Setup, Violation, move_of
from cardrules.kit import RankedCard, TrickNotes, TrickState, cards_won, integers, phase_of
from cardrules.trickgame._actions import Play
from cardrules.trickgame._play import Duties, Phase
from cardrules.trickgame._view import View


@final
class State(TrickState):
    """A position in a :class:`TrickGame`."""

    __slots__ = ()

    @property
    def rules(self) -> Any:
        """The rules in force."""
        return phase(self).agreed.rules

    @property
    def trump(self) -> Suit | None:
        """The suit of trumps in this deal, if any."""
        return phase(self).agreed.trump

    @property
    def bids(self) -> tuple[int | None, ...]:
        """Each seat's bid, or ``None`` where it has made none."""
        return phase(self).bids_by_seat()

    @property
    def cards_won(self) -> tuple[CardSet, ...]:
        """The cards in each seat's tricks."""
        hands = phase(self).hands
        return tuple([CardSet(hands[0].pack, cards_won(self, s)) for s in range(len(hands))])

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks each seat has won."""
        players = len(phase(self).hands)
        return tuple([int(count(cards_won(self, seat))) // players for seat in range(players)])

    def hook_after(
        self, seat: Small, action: core.Action, card: RankedCard | None, phase: kit.Phase
    ) -> TrickState:
        return State(self, seat, action, card, phase)

    def hook_apply(self, seat: int, action: core.Action) -> core.State | Violation | None:
        return super().hook_apply(seat, as_own(phase(self).agreed, action))

    def hook_points(self) -> tuple[int, ...]:
        now = phase(self)
        return integers("the points of a deal", now.agreed.game.points(self), len(now.hands))

    def hook_winners(self) -> tuple[int, ...]:
        game = phase(self).agreed.game
        return tuple(game.winners(self)) if game._states("winners") else self._by_default()

    def _by_default(self) -> tuple[int, ...]:
        return super().hook_winners()

    def hook_position(self) -> Hashable:
        return super().hook_position(), phase(self).bids

    def hook_view_type(self) -> type[View]:
        return View


def phase(state: State) -> Phase:
    """Return the phase of a state of a trick game."""
    now: Phase = phase_of(state)
    return now


def as_own(duties: Duties, action: core.Action) -> core.Action:
    """Return the game's own play of a card, which knows how it ranks, in place of any other."""
    move = move_of(action)
    if isinstance(move, RankedCard) and move.kind is duties.kind:
        return action
    if not isinstance(action, Play) or action.card not in duties.game.pack.cards(duties.game.pack):
        return action
    own: core.Action = duties.plays.one(action.card.mask)
    return own


def begin(setup: Setup) -> State:
    """Return the first state of a deal."""
    duties = Duties(setup.game, setup.rules, setup.start)
    return State(None, 0, None, None, Phase(duties, setup.hands, ()), setup)


@final
class Notes(TrickNotes):
    """A seat's notes, with a property for each field that a view of a trick game adds."""

    __slots__ = ("bids", "trump")

    def __init__(self, state: State, seat: int | None) -> None:
        super().__init__(state, seat)
        self.trump: Final = state.trump
        self.bids: Final = state.bids

    @property
    def tricks_won(self) -> tuple[int, ...]:
        players = self.players
        return tuple([int(count(self.cards_won(seat))) // players for seat in range(players)])

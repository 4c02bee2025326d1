"""What the states of all games have in common, and the hooks that each game fills in."""

from collections.abc import Hashable
from typing import Any, Final, Self, cast

from cardrules._native import i64, mypyc_attr
from cardrules._notebook import picture
from cardrules.cards._cards import CardSet
from cardrules.cards._dice import Dice
from cardrules.core._action import Action
from cardrules.core._calling import seats_from
from cardrules.core._options import Rules
from cardrules.core._results import Result, seats_with
from cardrules.core._setup import Setup, Start
from cardrules.core._view import View
from cardrules.core._violations import Violation

_SETUP: Final[object] = Setup


# Generic would give every compiled state a writable __dict__, so the base stays plain. A state
# points only into its past, so it needs no cycle collection.
@mypyc_attr(allow_interpreted_subclasses=True, acyclic=True)
class State:
    """A position in a match of any game. It never changes, and it holds every secret.

    States are equal when all that bears on play and scores from here is equal, the seed
    included, whatever path led to them.
    """

    __slots__ = ("_action", "_actor", "_is_deal_over", "_points", "_previous", "_setup", "_turn")

    def __init__(
        self,
        before: "State | Setup",
        seat: i64,
        action: Action | None,
        turn: i64,
        is_deal_over: bool,
    ) -> None:
        origin: Any = before
        previous: State | None = None if type(origin) is _SETUP else origin
        # Fields are freed in this order, so a deal unwinds before it lets go of the one before.
        self._previous = previous
        self._setup: Setup = origin if previous is None else previous._setup
        self._actor = seat
        self._action = action
        self._turn = turn
        self._is_deal_over = is_deal_over
        self._points: tuple[int, ...] | None = None

    @property
    def turn(self) -> int:
        """The seat to act: in a calling round, the first yet to answer."""
        return self._turn

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats whose answer is awaited, from ``turn``. Between deals, every seat."""
        if not self._is_deal_over:
            return self.hook_waiting()
        return () if self.is_over else seats_from(self._turn, len(self._setup.hands))

    @property
    def is_deal_over(self) -> bool:
        """Whether this deal has ended."""
        return self._is_deal_over

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self._is_deal_over and len(self.hook_winners()) > 0

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the match; empty until it ends."""
        return self.hook_winners() if self._is_deal_over else ()

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's total. It changes when a deal ends."""
        before: tuple[int, ...] = self._setup.start.scores
        if not self._is_deal_over:
            return before
        points = self._deal_points()
        return tuple([before[seat] + points[seat] for seat in range(len(before))])

    @property
    def deal_number(self) -> int:
        """The number of this deal, from 1."""
        return cast("Start", self._setup.start).deal_number

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """The cards that each seat holds."""
        return tuple([self.hook_hand(seat) for seat in range(len(self._setup.hands))])

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return cast("Rules", self._setup.rules)

    @property
    def results(self) -> tuple[Result, ...]:
        """One result for each deal finished since the start."""
        return self._results()

    @property
    def history(self) -> tuple[tuple[int, Action], ...]:
        """This deal's actions so far, as pairs of seat and action."""
        steps = []
        for state in self._path():
            if state._action is not None:
                steps.append((int(state._actor), state._action))
        return tuple(steps)

    @property
    def previous(self) -> Self | None:
        """The state before the last action, or ``None`` at the start of a deal."""
        return cast("Self | None", self._previous)

    @property
    def ply(self) -> int:
        """The number of actions in the match so far, ``deal`` included."""
        ply: int = self._setup.first_ply
        state = self._previous
        while state is not None:
            ply += 1
            state = state._previous
        return ply

    def hook_hand(self, seat: int) -> CardSet:
        """Return the cards that *seat* holds."""
        raise NotImplementedError

    def hook_legal(self, seat: int) -> tuple[Action, ...]:
        """Return the legal actions of *seat* while the deal is in progress."""
        raise NotImplementedError

    def hook_apply(self, seat: int, action: Action) -> "State | Violation | None":
        """Return the next state or the rule broken; ``None`` for an action of no use here."""
        raise NotImplementedError

    def hook_points(self) -> tuple[int, ...]:
        """Return each seat's points for the finished deal."""
        raise NotImplementedError

    def hook_position(self) -> Hashable:
        """Return all that bears on the rest of the deal in progress, hands and turn apart."""
        raise NotImplementedError

    def hook_result(self) -> Result:
        """Return the account of the finished deal."""
        return Result(self.deal_number, self.hook_points(), self._payoffs())

    def hook_winners(self) -> tuple[int, ...]:
        """Return who wins if the finished deal ends the match: by default, at ``max_deals``."""
        if self.deal_number != self._setup.rules.max_deals:
            return ()
        scores = self.scores
        return seats_with(scores, max(scores))

    def hook_next_start(self) -> Start:
        """Return the start of the deal after this finished one."""
        return Start(self.scores, self.deal_number + 1)

    def hook_view_type(self) -> type[View]:
        """Return the class of this game's views."""
        return View

    def hook_waiting(self) -> tuple[int, ...]:
        """Return the seats whose answer is awaited in the deal in progress."""
        return (self.turn,)

    def hook_may_be_silent(self) -> bool:
        """Say whether a record may leave out a ``pass`` by ``turn`` here."""
        return False

    def hook_resolve(self, action: Action) -> Action:
        """Return the action that one read from text stands for here."""
        return action

    def hook_random_move(self, dice: Dice) -> "State":
        """Return the state after one of ``turn``'s legal actions, each as likely as any other."""
        actions = self.hook_legal(self._turn)
        return cast("State", self.hook_apply(self._turn, actions[dice.below(len(actions))]))

    def _deal_points(self) -> tuple[int, ...]:
        """Return the points of the finished deal, working them out only once."""
        if self._points is None:
            self._points = self.hook_points()
        return self._points

    def _payoffs(self) -> tuple[int, ...]:
        points = self._deal_points()
        return tuple([-p for p in points]) if self._setup.game.lowest_wins else points

    def _results(self) -> tuple[Any, ...]:
        results = [result for setup in self._setup.match() for result in setup.results_added]
        if self._is_deal_over:
            results.append(self.hook_result())
        return tuple(results)

    def _path(self) -> "list[State]":
        """Return this deal's states, from the first to this one."""
        states = []
        state: State | None = self
        while state is not None:
            states.append(state)
            state = state._previous
        states.reverse()
        return states

    def _key(self) -> Hashable:
        setup = self._setup
        match = (setup.game.name, setup.rules, setup.seed, self.turn, self.scores)
        if not self._is_deal_over:
            return match, self.deal_number, self.hands, self.hook_position()
        return match, self.winners or setup.game.bearing(setup.rules, self.hook_next_start())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self is other or self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        from cardrules.core._pickling import reduce_state  # built on this module

        return reduce_state(self)

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"turn={self.turn}"
        where = f"deal={self.deal_number} ply={self.ply} {stage} scores={self.scores}"
        return f"<{self._setup.game.name} state {where}>"

    def __str__(self) -> str:
        from cardrules.core._scene import state_scene  # built on this module

        return str(state_scene(self, "en"))

    def _repr_svg_(self) -> str:
        return picture(self)

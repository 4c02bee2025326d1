"""What the states of all games have in common, and the hooks that each game fills in."""

import functools
import pickle
from collections.abc import Hashable
from types import MappingProxyType
from typing import Any, Final, Self, cast

from cardrules._native import mypyc_attr
from cardrules._notebook import as_text, picture
from cardrules.cards import Card, CardSet, Dice
from cardrules.cards.masks import Small
from cardrules.core._action import Action
from cardrules.core._illegal import Violation
from cardrules.core._move import Step, step_of
from cardrules.core._registry import find_game, learn_from_pickle, packed
from cardrules.core._results import Result, seats_with
from cardrules.core._rules import Rules
from cardrules.core._setup import Setup, Start, Terms, terms_of
from cardrules.core._view import View

_SETUP: Final[object] = Setup
# The rules and the start are most of the cost of a pickle, and the states of a search share them.
_pickled: Final = functools.lru_cache(maxsize=64)(pickle.dumps)
_unpickled: Final = functools.lru_cache(maxsize=64)(pickle.loads)


def seats_from(first: int, players: int) -> tuple[int, ...]:
    """Return every seat, in playing order from *first*."""
    return tuple([(first + step) % players for step in range(players)])


@mypyc_attr(allow_interpreted_subclasses=True)
class _StateHelp:
    __slots__ = ()


# Generic would give every compiled state a writable __dict__, so the base stays plain.
@mypyc_attr(allow_interpreted_subclasses=True)
class State(_StateHelp):
    """A position in a match of any game. It never changes, and it holds every secret.

    States are equal when all that bears on play and scores from here is equal, the seed
    included, whatever path led to them.
    """

    __slots__ = ("_action", "_actor", "_is_deal_over", "_points", "_previous", "_setup", "_turn")

    def __init__(
        self,
        before: "State | Setup",
        seat: Small,
        action: Action | None,
        turn: Small,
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
    def game(self) -> str:
        """The game's name."""
        return self._setup.game.name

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
    def payoffs(self) -> tuple[int, ...]:
        """This deal's points, signed so that higher is better; zeros until it ends."""
        if not self._is_deal_over:
            return (0,) * len(self._setup.hands)
        points = self._deal_points()
        return tuple([-p for p in points]) if self._setup.game.lowest_wins else points

    @property
    def key(self) -> Hashable:
        """A small value, free of the seed, that is equal when the rest of the deal will be."""
        rules = deal_terms(self).rules_key
        if self._is_deal_over:
            return rules, self.payoffs
        return rules, self.turn, self._masks(), self.hook_key()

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
        return results_of(self)

    @property
    def history(self) -> tuple[tuple[int, Action], ...]:
        """This deal's actions so far, as pairs of seat and action."""
        pairs: Any = tuple([step.pair for step in steps_of(self)])
        return cast("tuple[tuple[int, Action], ...]", pairs)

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

    def hook_key(self) -> Hashable:
        """Return what ``key`` holds besides the rules, hands and turn: nothing of later deals."""
        return self._setup.start, self.hook_position()

    def hook_result(self) -> Result:
        """Return the account of the finished deal."""
        return Result(self.deal_number, self._deal_points(), self.payoffs)

    def hook_winners(self) -> tuple[int, ...]:
        """Return who wins if the finished deal ends the match: by default, at ``max_deals``."""
        if self.deal_number != getattr(self._setup.rules, "max_deals", None):
            return ()
        scores = self.scores
        return seats_with(scores, min(scores) if self._setup.game.lowest_wins else max(scores))

    def hook_next_start(self) -> Start:
        """Return the start of the deal after this finished one."""
        return Start(self.scores, self.deal_number + 1)

    def hook_view_type(self) -> type[View]:
        """Return the class of this game's views."""
        return View

    def hook_info_key(self, seat: int | None) -> bytes | None:
        """Return the key of the seat's notes, if there is a quicker way than to take them."""
        return None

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

    def _masks(self) -> tuple[int, ...]:
        return tuple([int(self.hook_hand(seat).mask) for seat in range(len(self._setup.hands))])

    def _identity(self) -> Hashable:
        """Return all that equal states share, but for their game and rules."""
        setup = self._setup
        match = (setup.seed, self.turn, self.scores)
        if not self._is_deal_over:
            return match, self.deal_number, self._masks(), self.hook_position()
        dealing = setup.game.dealing
        return match, self.winners or dealing.what_matters(setup.rules, self.hook_next_start())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        mine, theirs = self._setup, other._setup
        is_same_game = (mine.game.name, mine.rules) == (theirs.game.name, theirs.rules)
        return self is other or (is_same_game and self._identity() == other._identity())

    def __hash__(self) -> int:
        return hash(self._identity())

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        # As its deals and their actions, so that nothing recurses down ``previous``.
        ends = deal_ends(self)
        first, rules = ends[0]._setup, self._setup.rules
        name = first.game.name
        is_ours = type(rules).__module__.startswith("cardrules.")
        terms = _pickled((rules, first.start)) if is_ours else (rules, first.start)
        match = (name, packed(name), terms, first.seed, first.first_ply)
        return _restore, (*match, tuple(first.carried), [_written(end) for end in ends])

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"turn={self.turn}"
        where = f"deal={self.deal_number} ply={self.ply} {stage} scores={self.scores}"
        return f"<{self._setup.game.name} state {where}>"

    def __str__(self) -> str:
        return as_text(self)

    def _repr_svg_(self) -> str:
        return picture(self)


def setup_of(state: State) -> Setup:
    """Return the deal of *state* as it was dealt."""
    return state._setup


def last_action(state: State) -> Action | None:
    """Return the action that led to *state*, or ``None`` at the start of a deal."""
    return state._action


def last_actor(state: State) -> Small:
    """Return the seat that took the last action."""
    return state._actor


def points_of(state: State) -> tuple[int, ...]:
    """Return the points of a finished deal, which are worked out only once."""
    return state._deal_points()


def results_of(state: State) -> tuple[Any, ...]:
    """Return ``state.results``, for a subclass to give them its own type."""
    before = tuple(deal_terms(state).ledger)
    return before + (state.hook_result(),) if state._is_deal_over else before


def steps_of(state: State) -> list[Step]:
    """Return this deal's steps so far."""
    steps = []
    earlier: State | None = state
    while earlier is not None:
        action = earlier._action
        if action is not None:
            steps.append(step_of(earlier._actor, action))
        earlier = earlier._previous
    steps.reverse()
    return steps


def deal_terms(state: State) -> Terms:
    """Return what every seat knows of how the deal of *state* began."""
    return state._setup._terms or terms_of(state._setup)


def path_to(state: State) -> list[State]:
    """Return this deal's states, from the first to *state*."""
    states = []
    earlier: State | None = state
    while earlier is not None:
        states.append(earlier)
        earlier = earlier._previous
    states.reverse()
    return states


def deal_ends(state: State, most: int | None = None) -> list[State]:
    """Return the last state of each deal of the match, or of the latest few, up to *state*."""
    ends = [state]
    while len(ends) != most and (earlier := ends[-1]._setup.earlier) is not None:
        ends.append(earlier)
    ends.reverse()
    return ends


def _written(end: State) -> tuple[object, ...]:
    """Return a deal as its hands, its fields and its steps, in forms that pickle quickly."""
    setup, steps = end._setup, steps_of(end)
    fields = {name: _written_field(value) for name, value in setup.fields.items()}
    is_read_back = setup.game.secrecy.notes is not None  # such a game's steps are told by text
    history = [step.code for step in steps] if is_read_back else [step.pair for step in steps]
    return [int(hand.mask) for hand in setup.hands], fields, history


def _written_field(value: Any) -> tuple[object, bool]:
    """Return a deal field, and whether it is a run of cards written as their indexes."""
    if type(value) is tuple and all([isinstance(item, Card) for item in value]):
        return bytes([card.index for card in value]), True
    return value, False


def _restore(
    name: str,
    packed_game: bytes | None,
    terms: Any,
    seed: str,
    ply: int,
    carried: tuple[Result, ...],
    deals: list[Any],
) -> State | None:
    learn_from_pickle(name, packed_game)
    game = find_game(name)
    rules, start = _unpickled(terms) if isinstance(terms, bytes) else terms
    pack = game.pack
    state: State | None = None
    for masks, written, history in deals:
        if state is not None:
            start, ply, carried = state.hook_next_start(), state.ply + 1, ()
        hands = tuple([pack.from_mask(mask) for mask in masks])
        fields = {
            field: tuple([pack.at(index) for index in value]) if is_cards else value
            for field, (value, is_cards) in written.items()
        }
        frozen = MappingProxyType(fields)
        state = game.begin(Setup(game, rules, start, hands, frozen, seed, ply, state, carried))
        known = game.notation._steps_by_code
        for step in history:
            seat, action = known.of(step) if isinstance(step, bytes) else step
            state = cast("State", state.hook_apply(seat, action))
    return state

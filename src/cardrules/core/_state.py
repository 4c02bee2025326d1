"""A state, and the fields that it shares with a view."""

from collections.abc import Hashable
from importlib import import_module
from typing import TYPE_CHECKING, Any, Self

from cardrules._notebook import picture
from cardrules.cards import CardSet
from cardrules.core import _sight
from cardrules.core._action import Action
from cardrules.core._registry import find_game, learn_from_pickle, packed
from cardrules.core._secrets import Secrets
from cardrules.core._sight import Setup, Sight, history_of, next_start, ply_of, text_of, winners_of
from cardrules.core._table import payoffs_for, seats_from
from cardrules.core._terms import Terms
from cardrules.core._values import Ledger, Result, Rules

if TYPE_CHECKING:
    from cardrules.core._view import View


class Fields(Sight):
    """What everyone at the table knows, which states and views both offer.

    A game adds its own in one subclass, from which its ``State`` and its ``View`` derive. It
    narrows the type of a field by annotating it.
    """

    __slots__ = ()

    @property
    def game(self) -> str:
        """The game's name."""
        name: str = self._table._terms.game.name
        return name

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        rules: Rules = self._table.rules
        return rules

    @property
    def deal_number(self) -> int:
        """The number of this deal, from 1."""
        number: int = self._table.start.deal_number
        return number

    @property
    def ply(self) -> int:
        """The number of actions in the match so far, ``deal`` included."""
        return ply_of(self)

    @property
    def turn(self) -> int:
        """The seat to act: in a calling round, the first yet to answer."""
        return self._table.turn

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats whose answer is awaited, from ``turn``. Between deals, every seat."""
        table = self._table
        if not table.is_over:
            return table._waiting()
        return () if self.is_over else seats_from(table.turn, table.players)

    @property
    def is_deal_over(self) -> bool:
        """Whether this deal has ended."""
        return self._table.is_over

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self._table.is_over and bool(winners_of(self))

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's total. It changes when a deal ends."""
        return _sight.scores_of(self)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the match; empty until it ends."""
        return winners_of(self)

    @property
    def results(self) -> tuple[Result, ...]:
        """One result for each deal finished since the start."""
        before = tuple(_sight.ledger_of(self))
        return (*before, _sight.result_of(self)) if self._table.is_over else before

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __str__(self) -> str:
        return str(import_module("cardrules.display._scene").scene_of(self))  # loaded on first use

    def _repr_svg_(self) -> str:
        return picture(self)


class State(Fields):
    """A position in a match of any game. It never changes, and it holds every secret.

    States are equal when all that bears on play and scores from here is equal, the seed
    included, whatever path led to them.
    """

    __slots__ = ()

    if TYPE_CHECKING:  # by which a type checker follows a state to its own actions and view

        @property
        def _action(self) -> Action: ...
        @property
        def _view(self) -> "View": ...

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """The cards that each seat holds."""
        return tuple(map(self._table._terms.game.pack.from_mask, self._table._hands(self._secrets)))

    @property
    def history(self) -> tuple[tuple[int, Action], ...]:
        """This deal's actions so far, as pairs of seat and action."""
        return tuple(history_of(self, None))

    @property
    def previous(self) -> Self | None:
        """The state before the last action, or ``None`` at the start of a deal."""
        state: Self | None = _sight.state_before(self)
        return state

    @property
    def payoffs(self) -> tuple[int, ...]:
        """This deal's points, signed so that higher is better; zeros until it ends."""
        table = self._table
        points = _sight.outcome_of(self).points if table.is_over else (0,) * table.players
        return payoffs_for(table, points)

    @property
    def key(self) -> Hashable:
        """A small value, free of the seed, that is equal when the rest of the deal will be."""
        return _sight.state_key(self)

    def _identity(self) -> Hashable:
        """Return all that equal states share, but for their game and rules."""
        table = self._table
        match = (self._setup.seed, self.turn, self.scores)
        if not table.is_over:
            return match, self.deal_number, self.key, table._bears_later()
        return match, self.winners or table._terms.game._what_matters(self.rules, next_start(self))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        is_same_game = (self.game, self.rules) == (other.game, other.rules)
        return self is other or (is_same_game and self._identity() == other._identity())

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[object, ...]:
        # As its deals and their actions, so that nothing recurses down the tables.
        ends = _sight.deal_ends(self)
        first = ends[0]._table._terms
        match = (self.game, packed(self.game), self.rules, self._setup.seed)
        past = (first.start, first.first_ply, tuple(first.ledger or ()))
        return _restore, (match, past, [_written(end) for end in ends])

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"turn={self.turn}"
        where = f"deal={self.deal_number} ply={self.ply} {stage} scores={self.scores}"
        return f"<{self.game} state {where}>"


def _written(end: State) -> tuple[object, ...]:
    """Return a deal as its cards, its fields and its steps, in forms that pickle quickly."""
    terms, secrets = end._table._terms, end._secrets
    steps = [(seat, text_of(move)) for seat, move in history_of(end, None)]
    cards = secrets._dealt, secrets._stock, terms.fields, end._setup.deal_seed
    return cards, steps, _sight.stop_points(end)


def _restore(match: Any, past: Any, deals: list[Any]) -> State | None:
    (name, packed_game, rules, seed), (start, ply, results) = match, past
    learn_from_pickle(name, packed_game)
    game, state = find_game(name), None
    for (dealt, stock, fields, deal_seed), steps, stop in deals:
        if state is not None:
            start, ply = next_start(state), state.ply + 1
        terms, secrets = Terms(game, rules, start, fields, ply), Secrets(dealt, stock)
        terms.ledger = Ledger.of(results) if state is None else None
        steps = [(seat, game.notation.read_action(text.decode())) for seat, text in steps]
        state = _sight.replayed(terms, secrets, Setup(seed, state, deal_seed), steps, stop)
    return state

"""Measures one bot against another on duplicate deals."""

import copy
import math
import statistics
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex

import attrs

from cardrules._checks import boolean, integer
from cardrules._errors import CardRulesError, quoted, wrong_type
from cardrules.bots._players import Bot
from cardrules.cards._chance import Seed, derived_seed, match_seed
from cardrules.core import Action, Rules, State, apply, find_game, new_game, read_rules, view
from cardrules.core._registry import learn, packed
from cardrules.records import dumps

if TYPE_CHECKING:
    from concurrent.futures import Executor

_FEWEST_BATCHES, _LARGEST_BATCH = 64, 32


class Margin(NamedTuple):
    """A challenger's payoff a deal above the field's, and the ends of its 95% interval."""

    margin: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.margin:+.2f} ({self.low:+.2f} to {self.high:+.2f})"


def duel(
    game: str,
    challenger: Bot,
    field: Bot,
    deals: SupportsIndex,
    *,
    rules: Rules | str = "default",
    seed: Seed | None = None,
    partners: bool = False,
    executor: "Executor | None" = None,
) -> Margin:
    """Return what *challenger* gains a deal by taking a seat from *field*, which has the rest.

    Each of the *deals* is played with the challenger in each seat, and once by the field alone,
    whose payoffs in those seats are taken off. With one deal the interval is unbounded.
    With *partners* it takes both seats of each pair, in a game that has pairs.

    In every play of a deal each seat gets its own deep copy of its bot, so no bot remembers
    another's cards, and an *executor* changes nothing in the answer. A bot with dice of its own
    should therefore seed them from the view. A function is not copied.
    """
    described = find_game(game)
    in_force, text = read_rules(described, rules), match_seed(seed)
    for name, bot in (("challenger", challenger), ("field", field)):
        _check_bot(name, bot)
    if executor is not None and not hasattr(executor, "submit"):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    if boolean("partners", partners) and not described.has_pairs:
        raise CardRulesError(f"partners needs a game played in pairs, and {described.title} is not")
    seeds = [derived_seed(text, f"duel {deal}") for deal in range(integer("deals", deals, 1))]
    table = _Table(described.name, in_force, challenger, field, partners)
    gains = _gains({}, table, seeds) if executor is None else _spread(executor, table, seeds)
    mean, freedom = statistics.fmean(gains), len(gains) - 1
    if not freedom:
        return Margin(mean, -math.inf, math.inf)
    half = _student_t(freedom) * statistics.stdev(gains) / math.sqrt(len(gains))
    return Margin(mean, mean - half, mean + half)


def _check_bot(name: str, bot: object) -> None:
    if not callable(bot):
        raise wrong_type(name, "a callable from a view to an action", bot)
    if isinstance(bot, type):
        raise TypeError(f"{name} must be a bot, such as {bot.__name__}(), and not its class")
    try:
        copy.deepcopy(bot)
    except TypeError as error:
        raise TypeError(
            f"the {name} cannot be copied for each seat ({error}); give a function that calls it"
        ) from error


@attrs.frozen
class _Table:
    """All of a duel but its deals."""

    game: str
    rules: Rules
    challenger: Bot
    field: Bot
    partners: bool

    def gain(self, seed: str) -> float:
        """Return the challenger's mean gain over the seats of one deal."""
        start = new_game(self.game, self.rules, seed=seed)
        seats = range(len(start.scores))
        sides = len(seats) // 2 if self.partners else len(seats)
        own = [sum(self._payoffs(start, seats[side::sides])[side::sides]) for side in range(sides)]
        return (sum(own) - sum(self._payoffs(start, range(0)))) / len(seats)

    def _payoffs(self, state: State, challenged: range) -> tuple[int, ...]:
        bots = [
            copy.deepcopy(self.challenger if seat in challenged else self.field)
            for seat in range(len(state.scores))
        ]
        while not state.is_deal_over:
            name = "challenger" if state.turn in challenged else "field"
            state = _after_turn(state, bots[state.turn], name)
        return state.payoffs


def _after_turn(state: State, bot: Bot, name: str) -> State:
    seat = state.turn
    try:
        action = bot(view(state, seat))
    except Exception as error:
        error.add_note(f"The {name} failed in seat {seat}. The record so far: {dumps(state)}")
        raise
    try:
        return apply(state, action)
    except (CardRulesError, TypeError) as error:
        chosen = quoted(str(action) if isinstance(action, Action) else action)
        raise CardRulesError(
            f"the {name} chose {chosen} for seat {seat}, which is illegal: {error}."
            f" The record so far: {dumps(state)}"
        ) from None


def _gains(games: Mapping[str, bytes], table: _Table, seeds: list[str]) -> list[float]:
    learn(games)
    return [table.gain(seed) for seed in seeds]


def _spread(executor: "Executor", table: _Table, seeds: list[str]) -> list[float]:
    """Return the gains, in order, from batches of deals played by an executor."""
    game = packed(table.game)
    games = {} if game is None else {table.game: game}
    size = min(_LARGEST_BATCH, math.ceil(len(seeds) / _FEWEST_BATCHES))
    batches = [seeds[at : at + size] for at in range(0, len(seeds), size)]
    futures = [executor.submit(_gains, games, table, batch) for batch in batches]
    try:
        return [gain for future in futures for gain in future.result()]
    finally:
        for future in futures:
            future.cancel()


def _student_t(freedom: int) -> float:
    """Return the 97.5th percentile of Student's t, to 1%."""
    if freedom <= 3:
        return (12.706, 4.303, 3.182)[freedom - 1]
    return 1.96 + 2.3724 / freedom + 2.8227 / freedom**2 + 2.5561 / freedom**3

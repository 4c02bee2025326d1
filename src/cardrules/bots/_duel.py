"""Measures one bot against another on duplicate deals."""

import copy
import math
import statistics
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex

from cardrules._checks import integer
from cardrules._errors import CardRulesError, quoted, wrong_type
from cardrules.bots._players import Bot
from cardrules.cards import Seed
from cardrules.cards._seeds import derived_seed, seed_text
from cardrules.core import Rules, State, apply, read_rules
from cardrules.core._match import new_game
from cardrules.core._registry import find_game, learn, packed_games
from cardrules.core._telling import view
from cardrules.records import dumps

if TYPE_CHECKING:
    from concurrent.futures import Executor

_DEALS_IN_A_BATCH = 4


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
    executor: "Executor | None" = None,
) -> Margin:
    """Return what *challenger* gains a deal by taking a seat from *field*, which has the rest.

    Each of the *deals* is played with the challenger in each seat, and once by the field alone,
    whose payoffs in those seats are taken off. Every deal starts from fresh copies of the bots,
    so an *executor* changes nothing in the answer. With one deal the interval is unbounded.
    """
    described = find_game(game)
    in_force, text = read_rules(described, rules), seed_text(seed)
    for name, bot in (("challenger", challenger), ("field", field)):
        if not callable(bot):
            raise wrong_type(name, "a callable from a view to an action", bot)
    seeds = [derived_seed(text, f"duel {deal}") for deal in range(integer("deals", deals, 1))]
    table = (described.name, in_force, challenger, field)
    if executor is None:
        gains = _gains({}, *table, seeds)
    else:
        games, size = packed_games(), _DEALS_IN_A_BATCH
        batches = [seeds[at : at + size] for at in range(0, len(seeds), size)]
        futures = [executor.submit(_gains, games, *table, batch) for batch in batches]
        try:
            gains = [gain for future in futures for gain in future.result()]
        finally:
            for future in futures:
                future.cancel()
    mean, freedom = statistics.fmean(gains), len(gains) - 1
    half = (
        _student_t(freedom) * statistics.stdev(gains) / len(gains) ** 0.5 if freedom else math.inf
    )
    return Margin(mean, mean - half, mean + half)


def _gains(
    games: Mapping[str, bytes],
    game: str,
    rules: Rules,
    challenger: Bot,
    field: Bot,
    seeds: list[str],
) -> list[float]:
    learn(games)
    gains = []
    for seed in seeds:
        start = new_game(game, rules, seed=seed)
        seats = range(len(start.scores))
        usual = _payoffs(start, challenger, field, None)
        own = [_payoffs(start, challenger, field, seat)[seat] for seat in seats]
        gains.append((sum(own) - sum(usual)) / len(seats))
    return gains


def _payoffs(state: State, challenger: Bot, field: Bot, seat: int | None) -> tuple[int, ...]:
    challenger, field = copy.copy(challenger), copy.copy(field)
    while not state.is_deal_over:
        name, bot = ("challenger", challenger) if state.turn == seat else ("field", field)
        action = bot(view(state, state.turn))
        try:
            state = apply(state, action)
        except (CardRulesError, TypeError) as error:
            raise CardRulesError(
                f"the {name} chose {quoted(str(action))} for seat {state.turn}, which is illegal:"
                f" {error}. The record so far: {dumps(state)}"
            ) from None
    return state.payoffs


def _student_t(freedom: int) -> float:
    """Return the 97.5th percentile of Student's t, to 1%."""
    if freedom <= 3:
        return (12.706, 4.303, 3.182)[freedom - 1]
    return 1.96 + 2.3724 / freedom + 2.8227 / freedom**2 + 2.5561 / freedom**3

"""Many tables stepped at once, as NumPy arrays, for a training loop."""

from typing import Any, NamedTuple, SupportsIndex

from cardrules._checks import integer
from cardrules._errors import CardRulesError
from cardrules._native import warn_if_slow
from cardrules.adapters._codec import Codec, find_coder
from cardrules.adapters._environment import Conditions, needing
from cardrules.adapters._tables import Sheet, Tables
from cardrules.bots import Bot
from cardrules.cards._chance import Seed, derived_seed, match_seed
from cardrules.core import Rules, State

with needing("vector", "numpy"):
    import numpy as np
    from numpy.typing import ArrayLike, DTypeLike, NDArray

__all__ = ["Batch", "VectorEnv"]


class Batch(NamedTuple):
    """What every table shows, a row a table. The arrays are new each time, and yours to keep."""

    observation: NDArray[Any]
    """What the seat to act observes."""
    mask: NDArray[np.bool_]
    """Which ids it may pick."""
    seat: NDArray[np.int64]
    """The seat to act, which against opponents is always the learner's."""
    rewards: NDArray[np.float32]
    """Each seat's payoff for a deal that this step ended, and otherwise 0."""
    done: NDArray[np.bool_]
    """Whether this step ended a deal, in which case the first three show the next one."""


class VectorEnv:
    """So many tables of the game with a versioned *name*, such as ``"hearts_v0"``.

    An episode is one deal. Each of the *keywords* changes an option of the *rules*, or is a
    keyword of the game's ``new_game`` that holds for every deal. Observations have the *dtype*.
    With *opponents*, which are ``"simple"``, ``"random"`` or more slowly any bot, the learner has
    one seat at each table, which moves round from deal to deal.
    The pure build is some 30 to 70 times slower: see ``cardrules.COMPILED``.
    """

    def __init__(
        self,
        name: str,
        count: SupportsIndex,
        rules: Rules | str = "default",
        *,
        opponents: Bot | str | None = None,
        seed: Seed | None = None,
        dtype: DTypeLike = "int8",
        **keywords: Any,
    ) -> None:
        warn_if_slow()
        self._conditions = Conditions(find_coder(name), rules, keywords, opponents)
        self._dtype = np.dtype(dtype)
        if self._dtype.kind not in "iuf":
            raise CardRulesError(f"dtype must hold numbers, which {self._dtype} does not")
        self._count = integer("count", count, 1)
        self._next_seed = match_seed(seed)
        self._tables: Tables | None = None
        self._just_dealt: list[int] = []  # the tables at which the last step began an episode

    @property
    def codec(self) -> Codec:
        """The names of the ids, and the layout of an observation."""
        return Codec(self._conditions.coder.name)

    @property
    def states(self) -> tuple[State, ...]:
        """The true state of each table, with every seat's cards."""
        return tuple([episode.state for episode in self._in_play().episodes])

    def reset(self, seed: Seed | None = None) -> Batch:
        """Deal every table afresh. With no *seed*, the deals go on from the last seed given."""
        text = self._next_seed if seed is None else match_seed(seed)
        own, self._next_seed = derived_seed(text, "tables"), derived_seed(text, "next reset")
        places, seats = [0] * self._count, list(range(self._count))
        if seed is None and self._tables is not None:
            # An episode just dealt keeps its place, or a reset after each deal would skip half.
            unplayed = set(self._just_dealt)
            for at, episode in enumerate(self._tables.episodes):
                onward = at not in unplayed
                places[at] = self._tables.places[at] + onward
                seats[at] = episode.table.turn + onward
        seeds = [f"{own}/{at}" for at in range(self._count)]
        begin = self._conditions.dealer.begin
        episodes = [begin(f"{seeds[at]}/1", places[at], seats[at]) for at in range(self._count)]
        self._tables, self._just_dealt = Tables(episodes, seeds, [1] * self._count, places), []
        return self._batch(self._tables.observe())

    def step(self, ids: ArrayLike) -> Batch:
        """Make one pick at each table. An illegal id raises, and then no table changes."""
        tables, picks = self._in_play(), np.asarray(ids)
        if picks.shape != (self._count,):
            raise CardRulesError(f"ids must have the shape ({self._count},), not {picks.shape}")
        legal, self._tables = tables.checked(picks.tolist()), None  # none is left if a bot fails
        sheet = tables.step(legal, self._conditions.dealer)
        self._tables, self._just_dealt = tables, sheet.done
        return self._batch(sheet)

    def _in_play(self) -> Tables:
        if self._tables is None:
            raise CardRulesError("no table is in play: call reset() first")
        return self._tables

    def _batch(self, sheet: Sheet) -> Batch:
        count, players = self._count, self._conditions.players
        rewards, done = np.zeros((count, players), np.float32), np.zeros(count, np.bool_)
        if sheet.done:
            done[sheet.done] = True
            rewards[done] = np.array(sheet.payoffs, np.float32).reshape(-1, players)
        return Batch(
            np.frombuffer(sheet.rows, np.int8).reshape(count, -1).astype(self._dtype, copy=False),
            np.frombuffer(sheet.masks, np.bool_).reshape(count, -1),
            np.frombuffer(sheet.seats, np.int8).astype(np.int64),
            rewards,
            done,
        )

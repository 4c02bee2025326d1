"""Many episodes, stepped together and written into flat buffers."""

from collections.abc import Callable
from typing import Any, Final, final

from cardrules._errors import CardRulesError
from cardrules.adapters._episode import Episode
from cardrules.cards.masks import Small
from cardrules.core._state import State


@final
class Table:
    """One deal, with its latest ``episode``.

    The garbage collector would spend a third of a step on states that are only kept, so there
    are two ways round it. Where the encoding needs no past, the episode has none, and the picks
    are taken again when the true state is wanted. Otherwise each step lets go of one state of
    the *spent* deal before, so that as many objects are freed as are made.
    """

    __slots__ = ("_needs_past", "_picks_since", "_spent", "_whole", "episode")

    def __init__(self, episode: Episode, spent: State | None = None) -> None:
        self.episode = self._whole = episode
        self._needs_past: Final = episode.coder.encoding.needs_past()
        self._picks_since: Final[list[object]] = []
        self._spent = spent

    def pick(self, pick: object) -> None:
        """Make a legal *pick*."""
        self.episode = self.episode.after(pick)
        if self._needs_past:
            self._whole = self.episode
        else:
            self._picks_since.append(pick)
            if self.episode.state is not self._whole.state:
                self.episode.state._previous = None
        if self._spent is not None:
            self._spent = self._spent._previous

    def whole(self) -> Episode:
        """Return the episode, with a state that has its past."""
        for pick in self._picks_since:
            self._whole = self._whole.after(pick)
        self._picks_since.clear()
        return self._whole

    def __reduce__(self) -> tuple[object, ...]:
        return Table, (self.whole(),)


@final
class Sheet:
    """What the tables show, one after another, and the ``payoffs`` of those that are ``done``."""

    __slots__ = ("_ids", "_row", "_size", "done", "masks", "payoffs", "rows", "seats")

    def __init__(self, tables: list[Table]) -> None:
        coder, count = tables[0].episode.coder, len(tables)
        self._size: Final[Small] = len(coder.highs)
        self._ids: Final[Small] = len(coder.names)
        self.rows: Final = bytearray(count * len(coder.highs))
        self.masks: Final = bytearray(count * len(coder.names))
        self.seats: Final = bytearray(count)
        self.done: Final[list[int]] = []
        self.payoffs: Final[list[int]] = []
        self._row: Final = coder.row_into(self.rows, tables[0].episode.state)

    def write(self, table: Small, episode: Episode) -> None:
        """Write what the seat to act at a *table* observes, and may pick."""
        state = episode.state
        episode.coder.observe(state, state._turn, episode.picks, self._row, table * self._size)
        episode.write_mask(self.masks, table * self._ids)
        self.seats[table] = state._turn


def observe_all(tables: list[Table]) -> Sheet:
    """Return what the tables show."""
    sheet = Sheet(tables)
    for at in range(len(tables)):
        sheet.write(at, tables[at].episode)
    return sheet


def step_all(tables: list[Table], picks: list[Any], deal: Callable[[int], Episode]) -> Sheet:
    """Make a pick at each table, or at none, and *deal* again at those that it finishes."""
    _check(tables, picks)
    sheet = Sheet(tables)
    for at in range(len(tables)):
        table = tables[at]
        table.pick(picks[at])
        state = table.episode.state
        if state._is_deal_over:
            sheet.done.append(at)
            sheet.payoffs.extend(state.payoffs)
            table = tables[at] = Table(deal(at), state)
        sheet.write(at, table.episode)
    return sheet


def _check(tables: list[Table], picks: list[Any]) -> None:
    table = 0
    try:
        for table in range(len(tables)):
            tables[table].episode.checked(picks[table])
    except CardRulesError as error:
        raise CardRulesError(f"table {table}: {error}") from None
    except TypeError as error:
        raise TypeError(f"table {table}: {error}") from None

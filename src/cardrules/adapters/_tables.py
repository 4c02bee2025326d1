"""Many episodes, stepped together and written into flat buffers."""

from typing import Any, Final, final

from cardrules._errors import CardRulesError
from cardrules.adapters._coder import Coder
from cardrules.adapters._episode import Episode, episode_after
from cardrules.cards.masks import Small
from cardrules.core._match import Opening


@final
class Table:
    """The ``episode`` in play at a table, in its deal of this *number* from its own *seed*.

    The garbage collector would spend a third of a step on states that are only kept. So where the
    encoding needs no past the episode's state has none, and the picks are made again from the
    last whole state when another is wanted.
    """

    __slots__ = ("_needs_past", "_number", "_picks_since", "_seed", "_whole", "episode")

    def __init__(self, episode: Episode, seed: str, number: int) -> None:
        self.episode: Final = episode
        self._seed: Final = seed
        self._number: Final = number
        self._needs_past: Final = episode.coder.encoding.needs_past()
        self._whole = episode.state
        self._picks_since = list(episode.picks)

    def take(self, pick: Small) -> None:
        """Make a legal *pick*."""
        episode = self.episode
        episode.take(pick)
        if not self._needs_past:
            self._picks_since.append(pick)
            if episode.state is not self._whole:
                episode.state._previous = None

    def whole(self) -> Episode:
        """Return the episode, with a state that has its past."""
        if self._needs_past:
            return self.episode
        episode = episode_after(self.episode.coder, self._whole, bytes(self._picks_since))
        self._whole, self._picks_since = episode.state, list(episode.picks)
        return episode

    def dealt_again(self, opening: Opening) -> "Table":
        """Return the table with its next deal."""
        return dealt(self.episode.coder, opening, self._seed, self._number + 1)

    def __reduce__(self) -> tuple[object, ...]:
        return Table, (self.whole(), self._seed, self._number)


def dealt(coder: Coder, opening: Opening, seed: str, number: int) -> Table:
    """Return a table at the start of a deal."""
    return Table(Episode(coder, opening.deal(f"{seed}/{number}")), seed, number)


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


def step_all(tables: list[Table], ids: list[Any], opening: Opening) -> Sheet:
    """Make a pick at each table, or at none, and deal again at those that it finishes."""
    picks, sheet = _checked(tables, ids), Sheet(tables)
    for at in range(len(tables)):
        table = tables[at]
        table.take(picks[at])
        state = table.episode.state
        if state._is_deal_over:
            sheet.done.append(at)
            sheet.payoffs.extend(state.payoffs)
            table = tables[at] = table.dealt_again(opening)
        sheet.write(at, table.episode)
    return sheet


def _checked(tables: list[Table], ids: list[Any]) -> bytearray:
    picks, at = bytearray(len(tables)), 0
    try:
        for at in range(len(tables)):
            picks[at] = tables[at].episode.checked(ids[at])
    except CardRulesError as error:
        raise CardRulesError(f"table {at}: {error}") from None
    except TypeError as error:
        raise TypeError(f"table {at}: {error}") from None
    return picks

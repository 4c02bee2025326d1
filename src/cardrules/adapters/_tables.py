"""Many episodes, stepped together and written into flat buffers."""

from typing import Any, Final

from cardrules._errors import CardRulesError
from cardrules.adapters._coder import Coder
from cardrules.adapters._episode import Episode
from cardrules.cards.masks import Small
from cardrules.core._dealing import Opening
from cardrules.core._position import points_at
from cardrules.core._table import payoffs_for


class Slot:
    """The ``episode`` in play at one table, in its deal of this *number* from its own *seed*."""

    def __init__(self, episode: Episode, seed: str, number: int) -> None:
        self.episode: Final = episode
        self._seed: Final = seed
        self._number: Final = number

    def dealt_again(self, opening: Opening) -> "Slot":
        """Return the slot with its next deal."""
        return dealt(self.episode.coder, opening, self._seed, self._number + 1)

    def __reduce__(self) -> tuple[object, ...]:
        return Slot, (self.episode, self._seed, self._number)


def dealt(coder: Coder, opening: Opening, seed: str, number: int) -> Slot:
    """Return a slot at the start of a deal."""
    return Slot(Episode(coder, opening.deal(f"{seed}/{number}")), seed, number)


class Sheet:
    """What the tables show, one after another, and the ``payoffs`` of those that are ``done``."""

    def __init__(self, tables: list[Slot]) -> None:
        coder, count = tables[0].episode.coder, len(tables)
        self._size: Final[Small] = len(coder.highs)
        self._ids: Final[Small] = len(coder.names)
        self.rows: Final = bytearray(count * len(coder.highs))
        self.masks: Final = bytearray(count * len(coder.names))
        self.seats: Final = bytearray(count)
        self.done: Final[list[int]] = []
        self.payoffs: Final[list[int]] = []
        self._row: Final = coder.row_into(self.rows, tables[0].episode.table)

    def write(self, table: Small, episode: Episode) -> None:
        """Write what the seat to act at a *table* observes, and may pick."""
        turn, at = episode.table.turn, table * self._size
        episode.coder.observe(episode.table, episode.secrets, turn, episode.picks, self._row, at)
        episode.write_mask(self.masks, table * self._ids)
        self.seats[table] = turn


def observe_all(tables: list[Slot]) -> Sheet:
    """Return what the tables show."""
    sheet = Sheet(tables)
    for at in range(len(tables)):
        sheet.write(at, tables[at].episode)
    return sheet


def step_all(tables: list[Slot], ids: list[Any], opening: Opening) -> Sheet:
    """Make a pick at each table, or at none, and deal again at those that it finishes."""
    picks, sheet = _checked(tables, ids), Sheet(tables)
    for at in range(len(tables)):
        episode = tables[at].episode
        episode.take(picks[at])
        if episode.table.is_over:
            sheet.done.append(at)
            sheet.payoffs.extend(
                payoffs_for(episode.table, points_at(episode.table, episode.secrets))
            )
            tables[at] = tables[at].dealt_again(opening)
        sheet.write(at, tables[at].episode)
    return sheet


def _checked(tables: list[Slot], ids: list[Any]) -> bytearray:
    picks, at = bytearray(len(tables)), 0
    try:
        for at in range(len(tables)):
            picks[at] = tables[at].episode.checked(ids[at])
    except CardRulesError as error:
        raise CardRulesError(f"table {at}: {error}") from None
    except TypeError as error:
        raise TypeError(f"table {at}: {error}") from None
    return picks

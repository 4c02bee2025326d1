"""Many episodes, stepped together and written into flat buffers."""

from collections.abc import Callable
from typing import Any, Final, final

from cardrules._errors import CardRulesError
from cardrules.adapters._episode import Episode
from cardrules.cards.masks import Small
from cardrules.core._state import State


@final
class Sheet:
    """What the tables show, one after another, and the ``payoffs`` of those that are ``done``."""

    __slots__ = ("_ids", "_row", "_size", "done", "masks", "payoffs", "rows", "seats")

    def __init__(self, episodes: list[Episode]) -> None:
        coder, count = episodes[0].coder, len(episodes)
        self._size: Final[Small] = len(coder.highs)
        self._ids: Final[Small] = len(coder.names)
        self.rows: Final = bytearray(count * len(coder.highs))
        self.masks: Final = bytearray(count * len(coder.names))
        self.seats: Final = bytearray(count)
        self.done: Final[list[int]] = []
        self.payoffs: Final[list[int]] = []
        self._row: Final = coder.row_into(self.rows, episodes[0].state)

    def write(self, table: Small, episode: Episode) -> None:
        """Write what the seat to act at a *table* observes, and may pick."""
        state = episode.state
        episode.coder.observe(state, state._turn, episode.picks, self._row, table * self._size)
        episode.write_mask(self.masks, table * self._ids)
        self.seats[table] = state._turn


def observe_all(episodes: list[Episode]) -> Sheet:
    """Return what the tables show."""
    sheet = Sheet(episodes)
    for table in range(len(episodes)):
        sheet.write(table, episodes[table])
    return sheet


def step_all(
    episodes: list[Episode],
    spent: list[State | None],
    picks: list[Any],
    deal: Callable[[int], Episode],
) -> Sheet:
    """Make a pick at each table, or at none, and *deal* again at those that it finishes.

    *spent* holds each table's last deal, and lets go of one of its states at each step. As many
    objects are then freed as are made, which saves a third of the time in garbage collection.
    """
    _check(episodes, picks)
    sheet = Sheet(episodes)
    for table in range(len(episodes)):
        episode, last = episodes[table].after(picks[table]), spent[table]
        if episode.state._is_deal_over:
            sheet.done.append(table)
            sheet.payoffs.extend(episode.state.payoffs)
            spent[table], episode = episode.state, deal(table)
        elif last is not None:
            spent[table] = last._previous
        episodes[table] = episode
        sheet.write(table, episode)
    return sheet


def _check(episodes: list[Episode], picks: list[Any]) -> None:
    table = 0
    try:
        for table in range(len(episodes)):
            episodes[table].checked(picks[table])
    except CardRulesError as error:
        raise CardRulesError(f"table {table}: {error}") from None
    except TypeError as error:
        raise TypeError(f"table {table}: {error}") from None

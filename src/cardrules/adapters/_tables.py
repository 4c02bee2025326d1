"""Many episodes, stepped together and written into flat buffers."""

from typing import Any, Final

from cardrules._errors import CardRulesError
from cardrules.adapters._episode import Dealer, Episode
from cardrules.cards.masks import Small
from cardrules.core._sight import points_at
from cardrules.core._table import payoffs_for


class Sheet:
    """What the tables show, one after another, and the ``payoffs`` of those that are ``done``."""

    def __init__(self, episodes: list[Episode]) -> None:
        coder, count = episodes[0].coder, len(episodes)
        self._size: Final[Small] = len(coder.highs)
        self._ids: Final[Small] = len(coder.names)
        self.rows: Final = bytearray(count * len(coder.highs))
        self.masks: Final = bytearray(count * len(coder.names))
        self.seats: Final = bytearray(count)
        self.done: Final[list[int]] = []
        self.payoffs: Final[list[int]] = []
        self._row: Final = coder.row_into(self.rows, episodes[0].table)

    def write(self, table: Small, episode: Episode) -> None:
        """Write what the seat to act at a *table* observes, and may pick."""
        turn, at = episode.table.turn, table * self._size
        episode.coder.observe(episode.table, episode.secrets, turn, episode.picks, self._row, at)
        episode.write_mask(self.masks, table * self._ids)
        self.seats[table] = turn


class Tables:
    """The ``episodes`` in play, each in the deal of some number from its table's own seed.

    ``places`` count each table's episodes since its round began.
    """

    def __init__(
        self, episodes: list[Episode], seeds: list[str], numbers: list[int], places: list[int]
    ) -> None:
        self.episodes: Final = episodes
        self.places: Final = places
        self._seeds: Final = seeds
        self._numbers: Final = numbers

    def observe(self) -> Sheet:
        """Return what the tables show."""
        sheet = Sheet(self.episodes)
        for at in range(len(self.episodes)):
            sheet.write(at, self.episodes[at])
        return sheet

    def checked(self, ids: list[Any]) -> bytearray:
        """Return the *ids* if each is legal at its table, and otherwise raise."""
        picks, at = bytearray(len(ids)), 0
        try:
            for at in range(len(ids)):
                picks[at] = self.episodes[at].checked(ids[at])
        except (CardRulesError, TypeError) as error:
            raise type(error)(f"table {at}: {error}") from None
        return picks

    def step(self, picks: bytearray, dealer: Dealer) -> Sheet:
        """Make a checked pick at each table, and deal again at those that it finishes."""
        episodes, sheet = self.episodes, Sheet(self.episodes)
        for at in range(len(episodes)):
            episode = episodes[at]
            table, seat = episode.table, episode.table.turn
            dealer.take(episode, picks[at])
            if table.is_over:
                sheet.done.append(at)
                sheet.payoffs.extend(payoffs_for(table, points_at(table, episode.secrets)))
                self._numbers[at] += 1
                self.places[at] += 1
                seed = f"{self._seeds[at]}/{self._numbers[at]}"
                episodes[at] = episode = dealer.begin(seed, self.places[at], seat + 1)
            sheet.write(at, episode)
        return sheet

    def __reduce__(self) -> tuple[object, ...]:
        return Tables, (self.episodes, self._seeds, self._numbers, self.places)

"""Many episodes, stepped together into flat buffers."""

from typing import Any, Final, final

from cardrules._errors import CardRulesError
from cardrules.adapters._coder import Coder
from cardrules.adapters._episode import Episode
from cardrules.cards.masks import Small
from cardrules.core._match import Opening


@final
class Tables:
    """So many tables, each dealt again as soon as its deal ends."""

    __slots__ = ("_coder", "_dealt", "_opening", "_seed", "episodes")

    def __init__(self, coder: Coder, opening: Opening, seed: str, count: int) -> None:
        self._coder: Final = coder
        self._opening: Final = opening
        self._seed: Final = seed
        self._dealt = 0
        self.episodes = [self._deal() for _ in range(count)]

    def _deal(self) -> Episode:
        self._dealt += 1
        return Episode(self._coder, self._opening.deal(f"{self._seed}/{self._dealt}"))

    def step(self, picks: list[Any]) -> tuple[list[int], list[int]]:
        """Make a pick at each table, or at none. Return the tables done, and their payoffs."""
        after: list[Episode] = []
        try:
            for episode in self.episodes:
                after.append(episode.after(picks[len(after)]))
        except CardRulesError as error:
            raise CardRulesError(f"table {len(after)}: {error}") from None
        done: list[int] = []
        payoffs: list[int] = []
        for table in range(len(after)):
            state = after[table].state
            if state._is_deal_over:
                done.append(table)
                payoffs.extend(state.payoffs)
                after[table] = self._deal()
        self.episodes = after
        return done, payoffs

    def observe(self) -> tuple[bytearray, bytearray, bytearray]:
        """Return the observations, the masks and the seats to act, table after table."""
        coder, count = self._coder, len(self.episodes)
        size: Small = len(coder.highs)
        ids: Small = len(coder.names)
        rows, masks, seats = bytearray(count * size), bytearray(count * ids), bytearray(count)
        row = coder.row_into(rows)
        table: Small = 0
        for episode in self.episodes:
            state = episode.state
            coder.observe(state, state._turn, episode.picks, row, table * size)
            episode.write_mask(masks, table * ids)
            seats[table] = state._turn
            table += 1
        return rows, masks, seats

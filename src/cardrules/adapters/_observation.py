"""Lays a game's features out as one flat row of numbers."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from cardrules.core._encoding import Encoding, Feature, Flags, Number, is_seat
from cardrules.core._game import Game
from cardrules.core._view import View


class _Block:
    """One feature, read for the viewer's seat and the ``rows - 1`` seats after it."""

    def __init__(self, feature: Feature, start: int, rows: int) -> None:
        self.feature, self.start, self.rows = feature, start, rows
        among: Iterable[Hashable] = feature.among if isinstance(feature, Flags) else [None]
        self.columns = {item: column for column, item in enumerate(among)}
        self.stop = start + rows * len(self.columns)

    def entries(self, view: View, seats: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Yield the index and value of each entry that may not be 0."""
        for row, seat in enumerate(seats[: self.rows]):
            at = self.start + row * len(self.columns)
            if isinstance(self.feature, Number):
                yield at, int(self.feature.read(view, seat))
            else:
                items = self.feature.read(view, seat)
                yield from ((at + self.columns[item], 1) for item in items if item is not None)


class Observation:
    """The picks in progress, the viewer's features, and then those of every seat."""

    def __init__(self, game: Game, encoding: Encoding, id_count: int) -> None:
        once = [Flags("hand", game.pack, lambda view, _: view.hand), *encoding.features]
        by_seat = [
            Number("seated", 1, lambda view, seat: 1),
            is_seat("turn"),
            Number("hand_size", len(game.pack), lambda view, seat: view.hand_sizes[seat]),
            *encoding.seat_features,
        ]
        self.layout = {"picks": slice(0, id_count)}
        self.highs = [1] * id_count
        self._blocks: list[_Block] = []
        for features, rows in ((once, 1), (by_seat, encoding.most_seats)):
            for feature in features:
                block = _Block(feature, len(self.highs), rows)
                high = feature.high if isinstance(feature, Number) else 1
                self.layout[feature.name] = slice(block.start, block.stop)
                self.highs += [high] * (block.stop - block.start)
                self._blocks.append(block)

    def entries(self, view: View, picks: Sequence[int]) -> dict[int, int]:
        """Return the value at each index where it may not be 0."""
        players = len(view.hand_sizes)
        seats = [((view.seat or 0) + step) % players for step in range(players)]
        entries = dict.fromkeys(picks, 1)
        for block in self._blocks:
            entries.update(block.entries(view, seats))
        return entries

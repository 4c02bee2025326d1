"""One deal, played a pick at a time."""

from collections.abc import Mapping
from typing import Any, Self

import attrs

from cardrules._errors import CardRulesError, unknown_name
from cardrules.adapters._codec import Codec, Picks, Spellings, next_ids
from cardrules.core._game import Game
from cardrules.core._match import read_rules
from cardrules.core._moves import apply, legal_actions
from cardrules.core._options import Rules
from cardrules.core._seeing import view
from cardrules.core._state import State
from cardrules.core._view import View


def house_rules(game: Game, rules: object, options: Mapping[str, Any]) -> Rules:
    """Return *rules*, or the preset of that name, with some *options* changed."""
    base = read_rules(game, rules)
    known = attrs.fields_dict(type(base))
    for name in options:
        if name not in known:
            raise CardRulesError(unknown_name(f"{game.name} option", name, known))
    return attrs.evolve(base, **options)


class Episode:
    """A state, and the picks that ``turn`` has made towards its action. It never changes."""

    def __init__(self, codec: Codec, state: State, picks: Picks = ()) -> None:
        self.codec, self.state, self.picks = codec, state, picks
        self._open: Spellings | None = None
        self._views: dict[int, View] = {}

    def _spellings(self) -> Spellings:
        if self._open is None:
            every = self.codec._spellings(legal_actions(self.state))
            made = len(self.picks)
            self._open = {run: a for run, a in every.items() if run[:made] == self.picks}
        return self._open

    def legal_ids(self) -> tuple[int, ...]:
        """Return the ids open to ``turn``; none once the deal is over."""
        return next_ids(self._spellings(), self.picks)

    def after(self, pick: object) -> "Episode":
        """Return the episode after a pick, or raise if it is illegal."""
        left, picks = self.codec._narrow(self._spellings(), self.picks, pick)
        if picks in left:
            return Episode(self.codec, apply(self.state, left[picks]))
        later = Episode(self.codec, self.state, picks)
        later._open, later._views = left, self._views
        return later

    def view(self, seat: int) -> View:
        """Return what *seat* knows of the state."""
        if seat not in self._views:
            self._views[seat] = view(self.state, seat)
        return self._views[seat]

    def picks_seen(self, seat: int) -> Picks:
        """Return the picks in progress if they are those of *seat*, and otherwise none."""
        return self.picks if seat == self.state.turn else ()

    def observe(self, seat: int, row: Any) -> None:
        """Write what *seat* observes into an array of zeros."""
        entries = self.codec._observation.entries(self.view(seat), self.picks_seen(seat))
        row[list(entries)] = list(entries.values())

    def payoffs(self) -> list[float]:
        """Return each seat's payoff, which is 0 until the deal is over."""
        if not self.state.is_deal_over:
            return [0.0] * len(self.state.scores)
        return [float(payoff) for payoff in self.state.results[-1].payoffs]

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return Episode, (self.codec, self.state, self.picks)

"""What every episode of one environment has in common."""

from collections.abc import Mapping
from typing import Any, Self

import attrs

from cardrules.adapters._coder import Coder
from cardrules.adapters._episode import Episode
from cardrules.core import Rules
from cardrules.core._match import Opening, option_names


@attrs.frozen
class Conditions:
    """A game's ids, its ``rules``, and any ``hands`` and start or deal ``fields`` that are set."""

    coder: Coder
    rules: Rules
    hands: object
    fields: Mapping[str, Any]

    @classmethod
    def read(cls, coder: Coder, rules: object, keywords: Mapping[str, Any]) -> Self:
        """Return the conditions that ``new_game`` would take these for, or raise as it would."""
        given = dict(keywords)
        hands, options = given.pop("hands", None), option_names(coder.game)
        opening = Opening(coder.game, rules, hands, given)
        coder.check_seats(len(opening.deal("").hands))
        return cls(coder, opening.rules, hands, {k: given[k] for k in given if k not in options})

    @property
    def players(self) -> int:
        """The number of seats."""
        return int(self.coder.game.dealing.players(self.rules))

    def begin(self, seed: str) -> Episode:
        """Return the episode that ``new_game`` deals from *seed*, which also draws any lots."""
        opening = Opening(self.coder.game, self.rules, self.hands, self.fields, seed)
        return Episode(self.coder, opening.deal(seed))

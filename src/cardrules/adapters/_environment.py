"""What the environments share: the conditions of their episodes, and advice on extras."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

from cardrules.adapters._coder import Coder
from cardrules.adapters._episode import Episode
from cardrules.core._dealing import Opening, option_names


class Conditions:
    """A game's ids, its ``rules``, and any start or deal ``fields`` that are set.

    The rules and *keywords* are read as ``new_game`` reads them, with the same errors.
    """

    def __init__(self, coder: Coder, rules: object, keywords: Mapping[str, Any]) -> None:
        given, options = dict(keywords), option_names(coder.game)
        self._hands = given.pop("hands", None)
        self.opening = Opening(coder.game, rules, self._hands, given)
        self.coder = coder
        self.rules = self.opening.rules
        self.fields = {name: given[name] for name in given if name not in options}
        self.players = len(self.opening.deal("").hands)
        coder.check_seats(self.players)

    def begin(self, seed: str) -> Episode:
        """Return the episode that ``new_game`` deals from *seed*."""
        return Episode(self.coder, self.opening.deal(seed))

    def __reduce__(self) -> tuple[object, ...]:
        return Conditions, (self.coder, self.rules, {**self.fields, "hands": self._hands})


@contextlib.contextmanager
def needing(adapter: str, extra: str) -> Iterator[None]:
    """Turn a module that is not found, within the block, into advice to install *extra*."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = (
            f'cardrules.adapters.{adapter} needs {error.name}: pip install "cardrules[{extra}]"'
        )
        raise ModuleNotFoundError(advice, name=error.name) from None

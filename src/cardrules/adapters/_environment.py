"""What the environments share: the conditions of their episodes, and advice on extras."""

import contextlib
import functools
from collections.abc import Iterator, Mapping
from typing import Any

from cardrules._checks import one_of
from cardrules._errors import wrong_type
from cardrules.adapters._coder import Coder
from cardrules.adapters._dealer import Dealer, Opponents
from cardrules.adapters._episode import Episode
from cardrules.bots import Bot, Random, simple
from cardrules.bots._duel import _after_turn
from cardrules.core import Opening, State
from cardrules.core._dealing import option_names


class Conditions:
    """A game's ids, its ``rules``, any start or deal ``fields`` that are set, and a ``dealer``.

    The rules and *keywords* are read as ``new_game`` reads them, with the same errors.
    """

    def __init__(
        self, coder: Coder, rules: object, keywords: Mapping[str, Any], opponents: object = None
    ) -> None:
        if "seed" in keywords:
            raise TypeError("give the seed to reset(), not to the environment")
        given, options = dict(keywords), option_names(coder.game)
        self._hands, self._opponents = given.pop("hands", None), opponents
        self._opening = Opening(coder.game, rules, self._hands, given)
        self.coder = coder
        self.rules = self._opening.rules
        self.fields = {name: given[name] for name in given if name not in options}
        self.players = len(self._opening.deal("").hands)
        coder.check_seats(self.players)
        self.dealer = Dealer(coder, [self._opening, *self._later_openings()], _read(opponents))

    def _later_openings(self) -> Iterator[Opening]:
        """Yield the rest of the game's round, unless the keywords fix a place in it."""
        fixed = {name for name, value in self.fields.items() if value is not None}
        for fields in self.coder.encoding.later_episodes(self.rules):
            if fixed.isdisjoint(["deal_number", *fields]):
                yield Opening(self.coder.game, self.rules, self._hands, {**self.fields, **fields})

    def begin(self, seed: str) -> Episode:
        """Return the episode that ``new_game`` deals from *seed*."""
        return Episode(self.coder, self._opening.deal(seed))

    def __reduce__(self) -> tuple[object, ...]:
        keywords = {**self.fields, "hands": self._hands}
        return Conditions, (self.coder, self.rules, keywords, self._opponents)


def _read(opponents: object) -> Opponents:
    """Return who plays the other seats. Our two quick bots need no view, and roll our dice."""
    if opponents is simple or type(opponents) is Random:
        return "simple" if opponents is simple else "random"
    if opponents is None or isinstance(opponents, str):
        return None if opponents is None else one_of("opponents", opponents, ("simple", "random"))
    if isinstance(opponents, type):
        raise TypeError(f"opponents must be a bot, such as {opponents.__name__}(), not its class")
    if not callable(opponents):
        raise wrong_type("opponents", '"simple", "random" or a bot', opponents)
    return functools.partial(_move_of, opponents)


def _move_of(bot: Bot, state: State) -> object:
    return _after_turn(state, bot, "opponent").history[-1][1]


@contextlib.contextmanager
def needing(adapter: str, extra: str) -> Iterator[None]:
    """Turn a module that is not found, within the block, into advice to install *extra*."""
    try:
        yield
    except ModuleNotFoundError as error:
        mend = f'pip install "cardrules[{extra}]"'
        advice = f"cardrules.adapters.{adapter} needs {error.name}: {mend}"
        raise ModuleNotFoundError(advice, name=error.name) from None

"""What the environments share: the conditions of episodes, and one table's run of them."""

import contextlib
import functools
import re
from collections.abc import Iterator, Mapping
from typing import Any

from cardrules._checks import integer, one_of
from cardrules._errors import CardRulesError, wrong_type
from cardrules.adapters._codec import Codec
from cardrules.adapters._coder import Coder
from cardrules.adapters._episode import Dealer, Episode, Opponents
from cardrules.bots import Bot, Random, simple
from cardrules.bots._duel import _after_turn
from cardrules.cards._chance import derived_seed, draw_lot, match_seed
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
        self.opening = Opening(coder.game, rules, self._hands, given)
        self.coder = coder
        self.rules = self.opening.rules
        self.fields = {name: given[name] for name in given if name not in options}
        self.sizes = [len(hand) for hand in self.opening.deal("").hands]
        self.players = len(self.sizes)
        coder.check_seats(self.players)
        self.dealer = Dealer(coder, [self.opening, *self._later_openings()], _read(opponents))

    def _later_openings(self) -> Iterator[Opening]:
        """Yield the rest of the game's round, unless the keywords fix a place in it."""
        fixed = {name for name, value in self.fields.items() if value is not None}
        for fields in self.coder.encoding.later_episodes(self.rules):
            if fixed.isdisjoint(["deal_number", *fields]):
                yield Opening(self.coder.game, self.rules, self._hands, {**self.fields, **fields})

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


RENDER_MODES = ("ansi", "human")


def registered_as(name: str) -> str:
    """Return the id for ``make`` of a versioned name, which may have spaces where an id may not."""
    return "cardrules/" + re.sub(r"[^\w.-]", "_", name)


class Single:
    """An episode, which once it is over has ``_payoffs``, and ``_forfeits`` by seat."""

    def __init__(self, conditions: Conditions, illegal: str, render_mode: str | None) -> None:
        super().__init__()
        if render_mode is not None:
            one_of("render_mode", render_mode, RENDER_MODES)
        self.render_mode = render_mode
        self.codec = Codec(conditions.coder.name)
        """The names of the ids, and the layout of an observation."""
        self._conditions = conditions
        self._lowest: int | None = None  # what a forfeit pays, if there are forfeits
        if one_of("illegal", illegal, ("raise", "forfeit")) == "forfeit":
            self._lowest = conditions.coder.encoding.payoff_bounds(conditions.rules)[0]
        self._next_seed: str | None = None
        self._place = self._seat = 0  # in the round of episodes, and of any lone learner
        self._episode = Episode(conditions.coder, conditions.opening.deal(match_seed(None)))
        self._payoffs: list[float] = []
        self._forfeits: dict[int, dict[str, Any]] = {}

    @property
    def game_state(self) -> State:
        """The state of the deal, with every seat's cards."""
        return self._episode.state

    def render(self) -> Any:
        """Print or return the table, with every hand, as ``render_mode`` says."""
        if self.render_mode == "human":
            print(self.game_state)
        return str(self.game_state) if self.render_mode == "ansi" else None

    def _begin(self, seed: object) -> None:
        """Begin the next episode, or with a *seed* the first of another run."""
        text = match_seed(self._next_seed if seed is None else seed)
        if seed is None and self._next_seed is not None:
            place, seat = self._place + 1, self._seat + 1
        else:
            place, seat = 0, draw_lot(text, "learner's seat", self._conditions.players)
        self._next_seed = derived_seed(text, "next episode/0")
        self._episode = self._conditions.dealer.begin(text, place, seat)
        self._place, self._seat = place, self._episode.table.turn
        self._payoffs, self._forfeits = [], {}
        self._show()

    def _pick(self, given: object) -> None:
        """Make a pick, or forfeit for it. What is no id at all always raises."""
        episode, conditions, lowest = self._episode, self._conditions, self._lowest
        pick = integer("an action id", given, 0, len(conditions.coder.names) - 1)
        try:
            episode.checked(pick)
        except CardRulesError as error:
            if lowest is None:
                raise
            self._forfeits = {episode.table.turn: {"forfeit": True, "illegal": str(error)}}
            self._payoffs = [0.0] * conditions.players
            self._payoffs[episode.table.turn] = float(lowest)
            return
        conditions.dealer.take(episode, pick)
        self._show()
        if episode.table.is_over:
            self._payoffs = [float(payoff) for payoff in episode.state.payoffs]
            if lowest is not None and min(self._payoffs) < lowest:
                raise CardRulesError(
                    f"a deal of {conditions.coder.game.title} paid {min(self._payoffs):g}, which "
                    f"is less than a forfeit's {lowest}: widen the game's points_range"
                )

    def _mask(self, seat: int) -> bytearray:
        return bytearray(len(self.codec.names)) if self._forfeits else self._episode.mask(seat)

    def _show(self) -> None:
        if self.render_mode == "human" and not self._episode.picks:
            self.render()

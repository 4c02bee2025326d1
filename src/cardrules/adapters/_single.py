"""One table's run of episodes: the base of the PettingZoo and Gymnasium environments."""

import re
from typing import Any

from cardrules._checks import integer, one_of
from cardrules._errors import CardRulesError
from cardrules.adapters._codec import Codec
from cardrules.adapters._environment import Conditions
from cardrules.cards._dealing import draw_lot
from cardrules.cards._seeds import derived_seed, match_seed
from cardrules.core import State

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
        self._episode = conditions.begin(match_seed(None))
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

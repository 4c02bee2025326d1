"""One table's run of episodes, as PettingZoo and Gymnasium step it."""

from typing import Any

from cardrules._checks import integer, one_of
from cardrules._errors import CardRulesError
from cardrules.adapters._environment import Conditions
from cardrules.cards._dealing import draw_lot
from cardrules.cards._seeds import derived_seed, match_seed

RENDER_MODES = ("ansi", "human")


class Single:
    """The ``episode`` in play, and the ``seat`` of any learner that has opponents.

    Once it is over it has ``rewards``. If it was forfeited, ``fault`` says who did so, and why.
    """

    def __init__(self, conditions: Conditions, illegal: object, render_mode: object) -> None:
        self._conditions = conditions
        self._lowest: int | None = None  # what a forfeit pays, if there are forfeits
        if one_of("illegal", illegal, ("raise", "forfeit")) == "forfeit":
            self._lowest = conditions.coder.encoding.payoff_bounds(conditions.rules)[0]
        if render_mode is not None:
            one_of("render_mode", render_mode, RENDER_MODES)
        self._next_seed: str | None = None
        self._place = self.seat = 0
        self.episode = conditions.begin(match_seed(None))
        self.rewards: list[float] = []
        self.fault: tuple[int, str] | None = None

    def reset(self, seed: object) -> None:
        """Begin the next episode, or with a *seed* the first of another run."""
        text = match_seed(self._next_seed if seed is None else seed)
        if seed is None and self._next_seed is not None:
            self._place, seat = self._place + 1, self.seat + 1
        else:
            self._place, seat = 0, draw_lot(text, "learner's seat", self._conditions.players)
        self._next_seed = derived_seed(text, "next episode/0")
        self.episode = self._conditions.dealer.begin(text, self._place, seat)
        self.seat, self.rewards, self.fault = self.episode.table.turn, [], None

    def step(self, given: object) -> None:
        """Make a pick, or forfeit for it. What is no id at all always raises."""
        episode, conditions = self.episode, self._conditions
        pick = integer("an action id", given, 0, len(conditions.coder.names) - 1)
        try:
            episode.checked(pick)
        except CardRulesError as error:
            if self._lowest is None:
                raise
            self.fault, self.rewards = (episode.table.turn, str(error)), [0.0] * conditions.players
            self.rewards[episode.table.turn] = float(self._lowest)
            return
        conditions.dealer.take(episode, pick)
        if episode.table.is_over:
            self.rewards = [float(payoff) for payoff in episode.state.payoffs]
            if self._lowest is not None and min(self.rewards) < self._lowest:
                raise CardRulesError(
                    f"a deal of {conditions.coder.game.title} paid {min(self.rewards):g}, which is "
                    f"less than a forfeit's {self._lowest}: widen the game's points_range"
                )

    def mask(self, seat: int) -> bytearray:
        """Return a flag for each id, which is 1 if it is open to *seat*."""
        return (
            bytearray(len(self._conditions.coder.names)) if self.fault else self.episode.mask(seat)
        )

    def info(self, seat: int) -> dict[str, Any]:
        """Return what *seat* is told if it has forfeited."""
        if self.fault is None or self.fault[0] != seat:
            return {}
        return {"forfeit": True, "illegal": self.fault[1]}

    def render(self, mode: str | None) -> str | None:
        """Print or return the table, with every hand."""
        if mode == "human":
            print(self.episode.state)
        return str(self.episode.state) if mode == "ansi" else None

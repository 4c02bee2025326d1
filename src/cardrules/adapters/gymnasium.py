"""Every game as a Gymnasium environment, in which one learner plays a deal against bots.

Importing this module also registers ``"cardrules/hearts_v0"`` and the rest with ``gymnasium.make``.
"""

from typing import TYPE_CHECKING, Any, SupportsIndex

from cardrules._errors import CardRulesError, wrong_type
from cardrules.adapters._codec import Codec, coders, find_coder
from cardrules.adapters._environment import Conditions, needing
from cardrules.adapters._single import RENDER_MODES, Single
from cardrules.bots import Bot
from cardrules.core import Rules, State

with needing("gymnasium", "gymnasium"):
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from gymnasium.envs.registration import EnvSpec

if TYPE_CHECKING:
    from numpy.typing import NDArray

__all__ = ["Env"]

_ENTRY_POINT = f"{__name__}:Env"


class Env(gymnasium.Env["NDArray[np.float32]", SupportsIndex]):
    """One seat of the game with a versioned *name*, such as ``"hearts_v0"``.

    The *opponents* are ``"simple"``, ``"random"`` or any bot, and the learner's seat moves round
    from one episode to the next. An *illegal* id forfeits the episode, or with ``"raise"`` raises.
    Each of the *keywords* changes an option of the *rules*, or is a keyword of the game's
    ``new_game`` that holds for every episode.
    """

    metadata = {"render_modes": [*RENDER_MODES], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        name: str,
        rules: Rules | str = "default",
        *,
        opponents: Bot | str = "simple",
        illegal: str = "forfeit",
        render_mode: str | None = None,
        **keywords: Any,
    ) -> None:
        if opponents is None:
            raise wrong_type("opponents", '"simple", "random" or a bot', opponents)
        coder = find_coder(name)
        self._table = Single(Conditions(coder, rules, keywords, opponents), illegal, render_mode)
        self._is_in_play = False
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(len(coder.names))
        self.observation_space = spaces.Box(0, np.array(coder.highs, np.float32))
        given = dict(keywords, name=name, rules=rules, opponents=opponents, illegal=illegal)
        given["render_mode"] = render_mode
        self.spec = EnvSpec(f"cardrules/{name}", _ENTRY_POINT, kwargs=given)

    @property
    def codec(self) -> Codec:
        """The names of the ids, and the layout of an observation."""
        return Codec(self._table.episode.coder.name)

    @property
    def game_state(self) -> State:
        """The state of the deal, with every seat's cards."""
        return self._table.episode.state

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> "tuple[NDArray[np.float32], dict[str, Any]]":
        """Begin an episode. A *seed* fixes it, and those that follow."""
        super().reset(seed=seed)
        self._is_in_play = False  # and so it stays if an opponent fails
        self._table.reset(seed)
        self._is_in_play = True
        return self._shown()

    def step(
        self, action: SupportsIndex
    ) -> "tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]":
        """Make one pick, and play the opponents until the learner's next one or the end."""
        table = self._table
        # An opponent is left with the turn only if it has failed.
        if not self._is_in_play or table.rewards or table.episode.table.turn != table.seat:
            raise CardRulesError("no episode is in play: call reset() first")
        table.step(action)
        reward = table.rewards[table.seat] if table.rewards else 0.0
        observation, info = self._shown()
        return observation, reward, bool(table.rewards), False, info

    def action_masks(self) -> "NDArray[np.bool_]":
        """Return which ids the learner may pick."""
        return np.frombuffer(self._table.mask(self._table.seat), np.bool_)

    def render(self) -> Any:
        """Print or return the table, with every hand, as ``render_mode`` says."""
        return self._table.render(self.render_mode)

    def _shown(self) -> "tuple[NDArray[np.float32], dict[str, Any]]":
        table, mask = self._table, self.action_masks().astype(np.int8)
        if self.render_mode == "human" and not table.episode.picks:
            self.render()
        info = {"action_mask": mask, "seat": table.seat, "forfeit": False, **table.info(table.seat)}
        return np.frombuffer(table.episode.observe(table.seat), np.int8).astype(np.float32), info


for _name in coders():
    gymnasium.register(f"cardrules/{_name}", _ENTRY_POINT, kwargs={"name": _name})

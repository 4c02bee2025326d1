"""Every game as a Gymnasium environment, in which one learner plays a deal against bots.

Importing this module also registers ``"cardrules/hearts_v0"`` and the rest with ``gymnasium.make``.
"""

from typing import Any, SupportsIndex, TypeAlias

from cardrules._errors import CardRulesError, wrong_type
from cardrules.adapters._codec import coders, find_coder
from cardrules.adapters._environment import RENDER_MODES, Conditions, Single, needing, registered_as
from cardrules.bots import Bot
from cardrules.core import Rules

with needing("gymnasium", "gymnasium"):
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from gymnasium.envs.registration import EnvSpec
    from numpy.typing import NDArray

__all__ = ["Env"]

_Row: TypeAlias = NDArray[np.float32]
_ENTRY_POINT = f"{__name__}:Env"


class Env(Single, gymnasium.Env[_Row, SupportsIndex]):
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
        super().__init__(Conditions(coder, rules, keywords, opponents), illegal, render_mode)
        self._is_in_play = False
        self.action_space = spaces.Discrete(len(coder.names))
        self.observation_space = spaces.Box(0, np.array(coder.highs, np.float32))
        given = dict(keywords, name=name, rules=rules, opponents=opponents, illegal=illegal)
        given["render_mode"] = render_mode
        self.spec = EnvSpec(registered_as(name), _ENTRY_POINT, kwargs=given)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Row, dict[str, Any]]:
        """Begin an episode. A *seed* fixes it, and those that follow."""
        super().reset(seed=seed)
        self._is_in_play = False  # and so it stays if an opponent fails
        self._begin(seed)
        self._is_in_play = True
        return self._observation(), self._info()

    def step(self, action: SupportsIndex) -> tuple[_Row, float, bool, bool, dict[str, Any]]:
        """Make one pick, and play the opponents until the learner's next one or the end."""
        # An opponent is left with the turn only if it has failed.
        if not self._is_in_play or self._payoffs or self._episode.table.turn != self._seat:
            raise CardRulesError("no episode is in play: call reset() first")
        self._pick(action)
        reward = self._payoffs[self._seat] if self._payoffs else 0.0
        return self._observation(), reward, bool(self._payoffs), False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which ids the learner may pick."""
        return np.frombuffer(self._mask(self._seat), np.bool_)

    def _observation(self) -> _Row:
        return np.frombuffer(self._episode.observe(self._seat), np.int8).astype(np.float32)

    def _info(self) -> dict[str, Any]:
        info = {"action_mask": self.action_masks().astype(np.int8), "seat": self._seat}
        return info | self._forfeits.get(self._seat, {"forfeit": False})


for _name in coders():
    gymnasium.register(registered_as(_name), _ENTRY_POINT, kwargs={"name": _name})

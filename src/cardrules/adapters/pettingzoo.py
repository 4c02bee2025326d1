"""Every game as a PettingZoo AEC environment, in which an episode is one deal.

``env("hearts_v0")`` makes one, as does ``hearts_v0.env()`` with ``hearts_v0`` imported from here.
Importing this module also registers ``"cardrules/hearts_v0"`` and the rest with
``pettingzoo.make``, in the versions of PettingZoo that have it.
"""

import functools
from operator import attrgetter
from typing import Any, SupportsIndex

import attrs

from cardrules._checks import one_of
from cardrules.adapters._codec import coders, find_coder
from cardrules.adapters._environment import RENDER_MODES, Conditions, Single, needing, registered_as
from cardrules.cards import Seed
from cardrules.core import Rules

with needing("pettingzoo", "pettingzoo"):
    import numpy as np
    import pettingzoo  # type: ignore[import-untyped]
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

__all__ = ["env"]


class _Env(Single, AECEnv):  # type: ignore[misc]
    """The environment, without the wrapper that checks the order of calls."""

    def __init__(self, conditions: Conditions, illegal: str, render_mode: str | None) -> None:
        super().__init__(conditions, illegal, render_mode)
        name = conditions.coder.name
        self.metadata = {"name": name, "render_modes": [*RENDER_MODES], "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(conditions.players)]
        ids, highs = len(self.codec.names), np.array(conditions.coder.highs, np.float32)
        self.state_space = spaces.Box(0, np.tile(highs, len(self.possible_agents)))
        self.action_spaces = {agent: spaces.Discrete(ids) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, highs), action_mask=spaces.Box(0, 1, (ids,), np.int8)
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: Seed | None = None, options: object = None) -> None:
        self._begin(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection: str = self.possible_agents[self._episode.table.turn]

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._pick(action)
        if self._payoffs:
            self.rewards = dict(zip(self.possible_agents, self._payoffs, strict=True))
            self.infos |= {f"player_{seat}": info for seat, info in self._forfeits.items()}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self.agent_selection = self.possible_agents[self._episode.table.turn]

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self.possible_agents.index(one_of("agent", agent, self.possible_agents))
        return {
            "observation": np.frombuffer(self._episode.observe(seat), np.int8).astype(np.float32),
            "action_mask": np.frombuffer(self._mask(seat), np.int8),
        }

    def state(self) -> NDArray[np.float32]:
        """Return every seat's observation in turn, which between them show every hand."""
        rows = b"".join([self._episode.observe(seat) for seat in range(self.max_num_agents)])
        return np.frombuffer(rows, np.int8).astype(np.float32)

    def close(self) -> None:
        """Do nothing: the environment holds no resources."""


def _forwarded(name: str) -> property:
    return property(
        attrgetter(f"env.{name}"), lambda wrapper, value: setattr(wrapper.env, name, value)
    )


class _Ordered(OrderEnforcingWrapper):  # type: ignore[misc]
    """PettingZoo's wrapper, less the calls of its ``__getattr__`` that take half of a step."""

    agents = _forwarded("agents")
    agent_selection = _forwarded("agent_selection")
    terminations = _forwarded("terminations")
    truncations = _forwarded("truncations")
    infos = _forwarded("infos")
    _cumulative_rewards = _forwarded("_cumulative_rewards")

    def __str__(self) -> str:
        return str(self.env)


def env(
    name: str,
    rules: Rules | str = "default",
    *,
    illegal: str = "raise",
    render_mode: str | None = None,
    **keywords: Any,
) -> AECEnv:
    """Return the environment with a versioned *name*, such as ``"hearts_v0"``.

    *rules* are the game's ``Rules`` or a preset's name. Each of the *keywords* changes one of
    its options, or is a keyword of the game's ``new_game`` that holds for every episode.
    An *illegal* id raises, or with ``"forfeit"`` ends the episode at its seat's lowest payoff.
    """
    return _Ordered(_Env(Conditions(find_coder(name), rules, keywords), illegal, render_mode))


@attrs.frozen
class _Versioned:
    """Stands for the module that PettingZoo has for each of its own environments."""

    name: str

    def env(self, rules: Rules | str = "default", **keywords: Any) -> AECEnv:
        """Return the environment."""
        return env(self.name, rules, **keywords)

    def raw_env(self, rules: Rules | str = "default", **keywords: Any) -> AECEnv:
        """Return the environment with no wrapper."""
        return env(self.name, rules, **keywords).env


def __getattr__(name: str) -> _Versioned:
    if name not in coders():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _Versioned(name)


def __dir__() -> list[str]:
    return [*__all__, *coders()]


if hasattr(pettingzoo, "register"):
    for _name in coders():
        pettingzoo.register("aec", registered_as(_name), functools.partial(env, _name))

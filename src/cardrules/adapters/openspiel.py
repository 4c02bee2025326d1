"""Importing this module registers every game with OpenSpiel, by its versioned name.

``pyspiel.load_game("hearts_v0")`` is then one deal, which begins with a chance node a card.
"""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self

import attrs

from cardrules._checks import integer
from cardrules._errors import CardRulesError
from cardrules.adapters._codec import Codec, shared_codec
from cardrules.adapters._dealer import Dealer
from cardrules.adapters._episode import Episode, house_rules
from cardrules.adapters._extras import needing
from cardrules.adapters._names import encoded_games
from cardrules.core._game import Game
from cardrules.core._rules import Rules, usual_values
from cardrules.core._state import State
from cardrules.engine import sample_state

with needing("openspiel"):
    import numpy as np
    import pyspiel  # type: ignore[import-not-found]

__all__: list[str] = []


def _parameters(game: Game) -> dict[str, Any]:
    # OpenSpiel fills in every default, so only nested options can be told from the preset's.
    parameters = {"preset": "default", "options": {"name": "options"}}
    return {**parameters, "players": game.dealing.players(game.presets["default"])}


def _rules(game: Game, parameters: Mapping[str, Any]) -> Rules:
    default = attrs.asdict(game.presets["default"])
    options = {name: value for name, value in parameters["options"].items() if name != "name"}
    for name, value in options.items():
        if isinstance(default.get(name), (list, tuple)):
            options[name] = [int(word) if word.isdecimal() else word for word in str(value).split()]
    if parameters["players"] != _parameters(game)["players"]:
        options["players"] = parameters["players"]
    return house_rules(game, parameters["preset"], options)


def _game_type(codec: Codec) -> Any:
    game, kinds = codec._game, pyspiel.GameType
    default = game.presets["default"]
    seats: Any = usual_values(default).get("players") or [game.dealing.players(default)]
    return pyspiel.GameType(
        short_name=codec._name,
        long_name=f"cardrules {game.title}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if game.zero_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=max(seats),
        min_num_players=min(seats),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(game),
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    """One deal under some rules. Each game has a subclass, which sets ``codec``."""

    codec: ClassVar[Codec]

    def __init__(self, params: Mapping[str, Any]) -> None:
        game, encoding = self.codec._game, self.codec._encoding
        rules = _rules(game, params)
        self._dealer = Dealer(self.codec, rules)
        least, most = encoding.payoff_bounds(rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.codec.names),
            max_chance_outcomes=len(game.pack),
            num_players=game.dealing.players(rules),
            min_utility=least,
            max_utility=max(most, least + 1),  # OpenSpiel needs a range, even for no stakes
            utility_sum=0.0 if game.zero_sum else None,
            max_game_length=encoding.most_picks(rules),
        )
        # With no name, empty options would be written as text that does not load again.
        options = {**params["options"], "name": "options"}
        super().__init__(_game_type(self.codec), info, {**params, "options": options})

    def new_initial_state(self) -> "_State":
        return _State(self, self._dealer)

    def max_chance_nodes_in_history(self) -> int:
        return self._dealer.count

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        if isinstance(iig_obs_type, dict):  # with no type, C++ passes the parameters first
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        is_one_seat = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or not (kind.public_info and is_one_seat):
            raise CardRulesError("an observer has no parameters, and sees what one seat sees")
        return _Observer(self.codec, kind.perfect_recall)

    def __reduce__(self) -> tuple[object, ...]:
        return _load, (str(self),)


def _load(text: str) -> Any:
    """Load a pickled game. Finding this function imports the module, which registers it."""
    return pyspiel.load_game(text)


class _State(pyspiel.State):  # type: ignore[misc]
    """The cards dealt so far, and then the episode that they begin."""

    def __init__(self, game: _Game, dealer: Dealer) -> None:
        super().__init__(game)
        # OpenSpiel clones a state by deep copies of these, and serializes it by pickling them.
        self._dealer = dealer
        self._dealt = b""
        self._episode: Episode | None = None

    @property
    def game_state(self) -> State | None:
        """The state of the deal, with every seat's cards; ``None`` until they are dealt."""
        return None if self._episode is None else self._episode.state

    def current_player(self) -> int:
        if self._episode is None:
            return int(pyspiel.PlayerId.CHANCE)
        state = self._episode.state
        return int(pyspiel.PlayerId.TERMINAL) if state.is_deal_over else state.turn

    def is_terminal(self) -> bool:
        return self._episode is not None and self._episode.state.is_deal_over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        left = self._dealer.left(self._dealt) if self._episode is None else []
        return [(card, 1 / len(left)) for card in left]

    def _legal_actions(self, player: int) -> tuple[int, ...]:
        return () if self._episode is None else self._episode.legal_ids()

    def _apply_action(self, action: int) -> None:
        if self._episode is not None:
            self._episode = self._episode.after(action)
            return
        self._dealt = self._dealer.add(self._dealt, action)
        if len(self._dealt) == self._dealer.count:
            self._episode = self._dealer.begin(self._dealt)

    def _action_to_string(self, player: int, action: int) -> str:
        names = self._dealer.codec.names
        return names[integer("an action id", action, 0, len(names) - 1)]

    def returns(self) -> list[float]:
        return [0.0] * self.num_players() if self._episode is None else self._episode.payoffs()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Self:
        """Return a state that *player* cannot tell from this one, with a history to match."""
        seat = integer("player", player, 0, self.num_players() - 1)
        twin: Self = self.get_game().new_initial_state()
        if self._episode is not None:  # until then no seat has seen a card
            sample = sample_state(self._episode.view(seat), repr(float(sampler())))
            for pick in (*self._dealer.history(sample), *self._episode.picks_seen(seat)):
                twin.apply_action(pick)
        return twin

    def __str__(self) -> str:
        names = self._dealer.codec.names
        if self._episode is None:
            return " ".join(["dealing:", *(names[card] for card in self._dealt)])
        return " ".join(
            [f"{self._episode.state}\npicks:", *(names[n] for n in self._episode.picks)]
        )


class _Observer:
    """One seat's observation or, with perfect recall, its information state as text alone."""

    def __init__(self, codec: Codec, has_perfect_recall: bool) -> None:
        self._codec, self._has_perfect_recall = codec, has_perfect_recall
        row = np.zeros(len(codec._observation.highs), np.float32)
        self.tensor = None if has_perfect_recall else row
        self.dict = {} if has_perfect_recall else {k: row[at] for k, at in codec.layout.items()}

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            self.tensor.fill(0)
            if state._episode is not None:
                state._episode.observe(player, self.tensor)

    def string_from(self, state: _State, player: int) -> str:
        if state._episode is None:
            return f"seat {player}, dealing"
        view = state._episode.view(player)
        picks = " ".join(self._codec.names[n] for n in state._episode.picks_seen(player))
        seen = map(repr, view.events) if self._has_perfect_recall else [str(view)]
        return "\n".join([f"seat {player}, turn {view.turn}", *seen, f"picks: {picks}"])


for _name in encoded_games():
    # OpenSpiel drops what it is given here after Python has shut down, which only a class survives.
    _codec = shared_codec(_name)
    pyspiel.register_game(_game_type(_codec), type(_name, (_Game,), {"codec": _codec}))

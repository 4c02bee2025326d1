"""Importing this module registers every game with OpenSpiel, by its versioned name.

``pyspiel.load_game("hearts_v0")`` is then one deal, which begins with a chance node a card.
"""

import itertools
import math
from collections.abc import Callable, Mapping
from hashlib import blake2b
from typing import Any, ClassVar, Self

import attrs

from cardrules._checks import integer
from cardrules._errors import CardRulesError
from cardrules.adapters._codec import coders
from cardrules.adapters._coder import Coder
from cardrules.adapters._environment import Conditions, needing
from cardrules.adapters._episode import Episode
from cardrules.adapters._recall import Recall
from cardrules.core import Game, Given, Opening, State, read_rules, view
from cardrules.core._dealing import read_start
from cardrules.core._sight import text_of, view_key
from cardrules.engine import sample_state
from cardrules.kit._options import usual_values

with needing("openspiel", "openspiel"):
    import numpy as np
    import pyspiel  # type: ignore[import-not-found]

__all__: list[str] = []

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_SEED = "unused"  # every card that bears on the deal is given


def _parameters(game: Game) -> dict[str, Any]:
    # OpenSpiel fills in every default, so only nested options can be told from the preset's.
    parameters = {"preset": "default", "options": {"name": "options"}}
    return {**parameters, "players": game.players(game.presets["default"])}


def _conditions(coder: Coder, parameters: Mapping[str, Any]) -> Conditions:
    """Read the parameters, which can hold neither a list nor ``None`` except as text."""
    game, usual = coder.game, coder.game.presets["default"]
    default = attrs.asdict(usual) | attrs.asdict(read_start(game, usual, Given({}, "", ())))
    options = {name: value for name, value in parameters["options"].items() if name != "name"}
    for name, value in options.items():
        if isinstance(default.get(name), (list, tuple)):
            words = str(value).split()
            options[name] = [int(w) if w.removeprefix("-").isdecimal() else w for w in words]
        elif value == "None":
            options[name] = None
    if parameters["players"] != _parameters(game)["players"]:
        options["players"] = parameters["players"]
    own = {*game.start_fields, *game.deal_fields} - {"stock"}
    fields = {name: options.pop(name) for name in own & options.keys()}
    return Conditions(coder, read_rules(game, parameters["preset"], options), fields)


def _game_type(coder: Coder) -> Any:
    game, kinds = coder.game, pyspiel.GameType
    default = game.presets["default"]
    seats: Any = usual_values(default).get("players") or [game.players(default)]
    return pyspiel.GameType(
        short_name=coder.name,
        long_name=f"cardrules {game.title}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if game.zero_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=max(seats),
        min_num_players=min(seats),
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(game),
    )


class _Dealer:
    """Turns ``count`` card ids, which OpenSpiel draws, into each hand in turn and any stock."""

    def __init__(self, conditions: Conditions) -> None:
        self._conditions = conditions
        self.coder = coder = conditions.coder
        self._ends = [0, *itertools.accumulate(conditions.sizes)]
        in_use = coder.game.cards(conditions.rules)
        self.cards = {coder.card_ids[card.index]: card for card in in_use}
        self.count = len(self.cards) if coder.game.has_stock else sum(conditions.sizes)

    def begin(self, dealt: bytes) -> Episode:
        """Return the episode that these ids deal."""
        cards = [self.cards[card] for card in dealt]
        hands = [cards[start:end] for start, end in itertools.pairwise(self._ends)]
        stock = {"stock": cards[self._ends[-1] :]} if self.coder.game.has_stock else {}
        coder, conditions = self.coder, self._conditions
        opening = Opening(coder.game, conditions.rules, hands, {**conditions.fields, **stock})
        return Episode(coder, opening.deal(_SEED))

    def dealt(self, state: State) -> bytes:
        """Return the ids that deal a state's cards."""
        secrets, seats = state._secrets, range(state._table.players)
        hands = [self.coder.game.pack.from_mask(secrets.dealt(seat)) for seat in seats]
        indexes = [*(card.index for hand in hands for card in hand), *secrets._stock]
        return bytes([self.coder.card_ids[index] for index in indexes])

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return _Dealer, (self._conditions,)


class _Game(pyspiel.Game):  # type: ignore[misc]
    """One deal under some rules. Each game has a subclass, which sets ``coder``."""

    coder: ClassVar[Coder]

    def __init__(self, params: Mapping[str, Any]) -> None:
        coder, conditions = self.coder, _conditions(self.coder, params)
        game, encoding, rules = coder.game, coder.encoding, conditions.rules
        self._dealer = _Dealer(conditions)
        least, most = encoding.payoff_bounds(rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(coder.names),
            max_chance_outcomes=len(game.pack),
            num_players=conditions.players,
            min_utility=least,
            max_utility=max(most, least + 1),  # OpenSpiel needs a range, even for no stakes
            utility_sum=0.0 if game.zero_sum else None,
            max_game_length=encoding.most_picks(rules),
        )
        # With no name, empty options would be written as text that does not load again.
        options = {**params["options"], "name": "options"}
        super().__init__(_game_type(coder), info, {**params, "options": options})

    def new_initial_state(self) -> "_State":
        return _State(self, self._dealer)

    def max_chance_nodes_in_history(self) -> int:
        return self._dealer.count

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer | None":
        """Return an observer of what one seat sees. Any other kind is ``None``."""
        if isinstance(iig_obs_type, dict):  # with no type, C++ passes the parameters first
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        is_one_seat = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or not (kind.public_info and is_one_seat):
            return None
        recall = Recall(self.coder, self.num_players(), self.max_game_length())
        return _Observer(self.coder, recall if kind.perfect_recall else None)

    def make_observer(self, *given: Any, **named: Any) -> Any:
        """Return ``None`` for an unsupported kind, on which OpenSpiel's own method raises."""
        kind = named.get("imperfect_information_observation_type", given[0] if given else None)
        params = named.get("params", given[1] if given[1:] else None)
        return self.make_py_observer(kind, params) and super().make_observer(*given, **named)

    def __reduce__(self) -> tuple[object, ...]:
        return _load, (str(self),)


def _load(text: str) -> Any:
    """Load a pickled game. Finding this function imports the module, which registers it."""
    return pyspiel.load_game(text)


class _State(pyspiel.State):  # type: ignore[misc]
    """The cards dealt so far, and then the episode that they begin."""

    def __init__(self, game: _Game, dealer: _Dealer) -> None:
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
            return _CHANCE
        state = self._episode.state
        return _TERMINAL if state.is_deal_over else state.turn

    def is_terminal(self) -> bool:
        return self._episode is not None and self._episode.state.is_deal_over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        left = [card for card in self._dealer.cards if card not in self._dealt]
        return [(card, 1 / len(left)) for card in left] if self._episode is None else []

    def _legal_actions(self, player: int) -> list[int]:
        return [] if self._episode is None else self._episode.legal_ids()

    def _apply_action(self, action: int) -> None:
        if self._episode is not None:
            self._episode.take(self._episode.checked(action))
            return
        if action not in self._dealer.cards or action in self._dealt:
            raise CardRulesError(f"chance outcome {action} is not a card left in the pack")
        self._dealt += bytes([action])
        if len(self._dealt) == self._dealer.count:
            self._episode = self._dealer.begin(self._dealt)

    def _action_to_string(self, player: int, action: int) -> str:
        names = self._dealer.coder.names
        return names[integer("an action id", action, 0, len(names) - 1)]

    def returns(self) -> list[float]:
        if self._episode is None:
            return [0.0] * int(self.num_players())
        return [float(payoff) for payoff in self._episode.state.payoffs]

    def _seat(self, player: object) -> int:
        return integer("player", player, 0, self.num_players() - 1)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Self:
        """Return a state that *player* cannot tell from this one, with a history to match."""
        seat = self._seat(player)
        twin: Self = self.get_game().new_initial_state()
        if self._episode is not None:  # until then no seat has seen a card
            sample: State = sample_state(view(self._episode.state, seat), repr(float(sampler())))
            spell = self._dealer.coder.spell
            picks = [spell(action) for _, action in sample.history]
            picks.append(self._episode.picks_seen(seat))
            for pick in self._dealer.dealt(sample) + b"".join(picks):
                twin.apply_action(pick)
        return twin

    def __str__(self) -> str:
        names = self._dealer.coder.names
        if self._episode is None:
            return " ".join(["dealing:", *(names[card] for card in self._dealt)])
        picks = [names[pick] for pick in self._episode.picks]
        return " ".join([f"{self._episode.state}\npicks:", *picks])


class _Observer:
    """One seat's observation or, with a *recall*, its information state."""

    def __init__(self, coder: Coder, recall: Recall | None) -> None:
        self._recall = recall
        self.tensor = np.zeros(len(coder.highs) if recall is None else recall.size, np.float32)
        self.dict = {name: self.tensor[part] for name, part in coder.layout.items()}
        start = len(coder.highs)
        for name, shape in ({} if recall is None else recall.shapes).items():
            self.dict[name] = self.tensor[start : start + math.prod(shape)].reshape(shape)
            start += math.prod(shape)

    def set_from(self, state: _State, player: int) -> None:
        episode, recall, seat = state._episode, self._recall, state._seat(player)
        if episode is None:
            self.tensor.fill(0)
        else:
            row = episode.observe(seat) if recall is None else recall.write(episode, seat)
            self.tensor[:] = np.frombuffer(row, np.int8)

    def string_from(self, state: _State, player: int) -> str:
        """With a recall, the text is equal exactly when the seat has seen and picked the same."""
        episode, seat = state._episode, state._seat(player)
        if episode is None:
            return f"seat {seat}, dealing"
        seen = view(episode.state, seat)
        heading = f"seat {seat}, turn {seen.turn}"
        picks = " ".join(episode.coder.names[n] for n in episode.picks_seen(seat))
        if self._recall is None:
            return f"{heading}\n{seen}\npicks: {picks}"
        steps = ", ".join([f"{actor} {text_of(move).decode()}" for actor, move in seen.history])
        # The key stands for what the other lines leave out, such as the order of cards drawn.
        key = blake2b(view_key(seen), digest_size=16).hexdigest()
        return f"{heading}\nhand: {seen.hand}\nactions: {steps}\npicks: {picks}\nkey: {key}"


for _name, _coder in coders().items():
    # OpenSpiel drops what it is given here after Python has shut down, which only a class survives.
    pyspiel.register_game(_game_type(_coder), type(_name, (_Game,), {"coder": _coder}))

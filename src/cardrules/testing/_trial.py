"""One random match, and how a fault in it is told."""

import contextlib
import json
import random
from collections.abc import Iterator
from typing import Any

from cardrules import records
from cardrules._errors import NotationError
from cardrules.core import Action, Deal, Game, Hidden, Rules, State, apply, legal_actions, new_game
from cardrules.core._sight import deal_ends

LONGEST_DEAL = 3000
"""How many actions a deal is followed for."""


class Fault(AssertionError):
    """A game's fault, whose last line is a record."""


class Trial:
    """A match of a game, played at random. ``deals`` holds the states of each deal."""

    def __init__(self, game: Game, rules: Rules, seed: str) -> None:
        self.game, self.rules, self.seed = game, rules, seed
        self.rng = random.Random(seed)
        self.deals: list[list[State]] = []
        self.state: State | None = None
        """The position under test."""

    def require(self, holds: object, fault: str) -> None:
        """Raise *fault*, at the position under test, unless something *holds*."""
        if not holds:
            raise self._fault(fault)

    @contextlib.contextmanager
    def at(self, state: State | None, doing: str) -> Iterator[None]:
        """Test a position, and take any exception for a fault of the game."""
        self.state = state
        try:
            yield
        except Fault:
            raise
        except Exception as error:
            raise self._fault(f"{doing} raised {error!r}") from error

    def play(self, deals: int) -> None:
        """Play so many deals, or fewer if the match ends or a deal does not."""
        with self.at(None, "new_game"):
            state = new_game(self.game.name, self.rules, seed=self.seed)
        while True:
            self.deals.append(path := [state])
            while not state.is_deal_over and len(path) <= LONGEST_DEAL:
                path.append(state := self._move(state))
            with self.at(state, "ending the deal"):
                if state.is_over or not state.is_deal_over or len(self.deals) == deals:
                    return
                state = apply(state, Deal())

    def _move(self, state: State) -> State:
        with self.at(state, "legal_actions"):
            self.require(state.waiting, "the deal is not over, yet no seat is awaited")
            seat = self.rng.choice(state.waiting)
            legal: tuple[Action, ...] = legal_actions(state, seat)
            self.require(legal, f"seat {seat} is awaited, yet it has no legal action")
        # The first action is often to pass, which lets a deal run its whole course.
        action = legal[0] if self.rng.random() < 0.3 else self.rng.choice(legal)
        with self.at(state, f"the legal action '{action}' of seat {seat}"):
            return apply(state, action, seat)

    def some(self, count: int) -> list[tuple[list[State], int]]:
        """Return the first and last positions and some between, as a deal and an index in it."""
        every = [(path, at) for path in self.deals for at in range(len(path))]
        return [every[0], *self.rng.sample(every, min(count, len(every))), every[-1]]

    def candidates(self, state: State) -> list[Action]:
        """Return actions that may or may not be legal: the match's own, and made-up ones."""
        taken = [action for path in self.deals for _, action in path[-1].history]
        texts = [f"{self.game.notation.card_verb} {card}" for hand in state.hands for card in hand]
        pack = [str(card) for card in self.game.pack]
        for verb in self.game.notation.verbs:
            texts += [f"{verb} {number}" for number in (0, self.rng.randrange(1, 15))]
            texts += [" ".join([verb, *self.rng.sample(pack, size)]) for size in range(4)]
        found = [*self.rng.sample(taken, min(12, len(taken))), Deal()]
        for text in texts:
            with self.at(state, f"reading '{text}'"), contextlib.suppress(NotationError):
                found.append(self.game.notation.read_action(text))
        return [action for action in found if not isinstance(action, Hidden)]

    def _fault(self, fault: str) -> Fault:
        return Fault(f"{self.game.name}: {fault}. This record reproduces it:\n{self._record()}")

    def _record(self) -> str:
        with contextlib.suppress(Exception):  # the fault may be in what a record is made from
            if self.state is not None:
                return records.dumps(self.state)
        ends = [] if self.state is None else deal_ends(self.state)
        deals = [{"actions": [f"{seat} {action}" for seat, action in end.history]} for end in ends]
        record: dict[str, Any] = {"game": self.game.name, "rules": self.rules.to_dict()}
        return json.dumps(record | {"seed": self.seed, "deals": deals or [{"actions": []}]})

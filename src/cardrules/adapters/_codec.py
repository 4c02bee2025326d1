"""Actions as ids, and views as rows of numbers."""

import functools
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import SupportsIndex

from cardrules._checks import integer, listed
from cardrules._errors import CardRulesError, quoted, wrong_type
from cardrules.adapters._names import find_encoded
from cardrules.adapters._observation import Observation
from cardrules.core._action import Action
from cardrules.core._actions import Deal
from cardrules.core._view import View

Picks = tuple[int, ...]
Spellings = Mapping[Picks, Action]


class Codec:
    """The action ids and the observation of one game, as both adapters use them.

    An action is a run of one or more ids, its *picks*.

    >>> codec = Codec("samloc_v0")
    >>> [codec.names[pick] for pick in codec.spell("play 4D 4S")]
    ['play 2', '4S', '4D']
    """

    def __init__(self, name: str) -> None:
        self._game, self._encoding = find_encoded(name)
        self._name = name
        self._names = (*map(str, self._game.pack), *self._encoding.words)
        self._ids = {word: pick for pick, word in enumerate(self._names)}
        self._observation = Observation(self._game, self._encoding, len(self._names))
        self._spell = functools.lru_cache(maxsize=1 << 15)(self._spell_anew)

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each id: the pack's cards, and then the game's words."""
        return self._names

    @property
    def layout(self) -> Mapping[str, slice]:
        """Where each feature lies in an observation."""
        return MappingProxyType(self._observation.layout)

    def spell(self, action: Action | str) -> tuple[int, ...]:
        """Return the picks of an action or its text. They are the same in every position."""
        if isinstance(action, str):
            action = self._game.read_action(action)
        if not isinstance(action, Action):
            raise wrong_type("action", "an action or its text", action)
        return self._spell(action)

    def legal_ids(self, view: View, picks: Iterable[SupportsIndex] = ()) -> tuple[int, ...]:
        """Return, in rising order, the ids that lead on from *picks* to a legal action."""
        return next_ids(*self._follow(view, picks))

    def action(self, view: View, picks: Iterable[SupportsIndex]) -> Action | None:
        """Return the legal action that *picks* spell, or ``None`` if they only begin one."""
        spellings, made = self._follow(view, picks)
        return spellings.get(made)

    def observe(self, view: View, picks: Iterable[SupportsIndex] = ()) -> list[int]:
        """Return the observation of a view whose seat has made *picks* towards its action."""
        row = [0] * len(self._observation.highs)
        for at, value in self._observation.entries(view, self._follow(view, picks)[1]).items():
            row[at] = value
        return row

    def _spell_anew(self, action: Action) -> Picks:
        words = [str(word) for word in self._encoding.spell(action)]
        if not words or not all(word in self._ids for word in words):
            raise CardRulesError(f"{self._name} has no ids for {quoted(str(action))}")
        return tuple(self._ids[word] for word in words)

    def _spellings(self, legal: Iterable[Action]) -> Spellings:
        """Return the actions by their picks. ``deal`` lies outside an episode, and has none."""
        return {self._spell(action): action for action in legal if not isinstance(action, Deal)}

    def _follow(self, view: View, picks: Iterable[SupportsIndex]) -> tuple[Spellings, Picks]:
        if not isinstance(view, View):
            raise wrong_type("view", "a seat's view", view)
        if view.game != self._game.name:
            raise CardRulesError(f"{self._name} cannot encode a view of {view.game}")
        spellings = self._spellings(view.legal_actions)
        made: Picks = ()
        for pick in listed("picks", picks):
            spellings, made = self._narrow(spellings, made, pick)
        return spellings, made

    def _narrow(self, spellings: Spellings, made: Picks, pick: object) -> tuple[Spellings, Picks]:
        """Return the spellings still open after one more pick, and the picks with it."""
        picks = (*made, integer("an action id", pick, 0, len(self._names) - 1))
        left = {run: action for run, action in spellings.items() if run[: len(picks)] == picks}
        if not left:
            legal = ", ".join(f"{n} ({self._names[n]})" for n in next_ids(spellings, made))
            raise CardRulesError(
                f"action id {picks[-1]} ({self._names[picks[-1]]}) is illegal here; "
                + (f"the legal ids are {legal}" if legal else "no id is legal")
            )
        return left, picks

    def __reduce__(self) -> tuple[object, ...]:
        return shared_codec, (self._name,)

    def __repr__(self) -> str:
        return f"Codec({self._name!r})"


@functools.cache
def shared_codec(name: str) -> Codec:
    """Return the one codec that all episodes of a game use."""
    return Codec(name)


def next_ids(spellings: Spellings, made: Picks) -> tuple[int, ...]:
    """Return the ids that come after the picks *made*, in spellings that all begin with them."""
    return tuple(sorted({run[len(made)] for run in spellings if len(run) > len(made)}))

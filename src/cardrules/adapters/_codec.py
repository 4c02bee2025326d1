"""Actions as ids, and views as rows of numbers, under each game's versioned name."""

import contextlib
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import SupportsIndex

from cardrules._checks import integer, listed
from cardrules._errors import CardRulesError, unknown_name, wrong_type
from cardrules.adapters._coder import Coder, coder_of
from cardrules.core import Action, Deal, View, find_game
from cardrules.core._registry import game_names


class Codec:
    """The action ids and the observation of one game, as every adapter uses them.

    An action is a run of one or more ids, its *picks*.

    >>> codec = Codec("samloc_v0")
    >>> [codec.names[pick] for pick in codec.spell("play 4D 4S")]
    ['play 2', '4S', '4D']
    """

    def __init__(self, name: str) -> None:
        self._coder = find_coder(name)

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each id: the pack's cards, and then the game's words."""
        return self._coder.names

    @property
    def layout(self) -> Mapping[str, slice]:
        """Where each feature lies in an observation."""
        return MappingProxyType(self._coder.layout)

    def spell(self, action: Action | str) -> tuple[int, ...]:
        """Return the picks of an action or its text. They are the same in every position."""
        if isinstance(action, str):
            action = self._coder.game.notation.read_action(action)
        if not isinstance(action, Action):
            raise wrong_type("action", "an action or its text", action)
        return tuple(self._coder.spell(action))

    def legal_ids(self, view: View, picks: Iterable[SupportsIndex] = ()) -> tuple[int, ...]:
        """Return, in rising order, the ids that lead on from *picks* to a legal action."""
        return tuple(_next_ids(*self._follow(view, picks)))

    def action(self, view: View, picks: Iterable[SupportsIndex]) -> Action | None:
        """Return the legal action that *picks* spell, or ``None`` if they only begin one."""
        spellings, made = self._follow(view, picks)
        return spellings.get(made)

    def observe(self, view: View, picks: Iterable[SupportsIndex] = ()) -> list[int]:
        """Return the observation of a view whose seat has made *picks* towards its action."""
        coder, made = self._coder, self._follow(view, picks)[1]
        out, table = bytearray(len(coder.highs)), view._table
        coder.observe(table, view._secrets, view._viewer, made, coder.row_into(out, table), 0)
        return list(out)

    def _follow(
        self, view: View, picks: Iterable[SupportsIndex]
    ) -> tuple[Mapping[bytes, Action], bytes]:
        """Return the legal actions that begin with *picks*, by their spellings, and the picks."""
        coder = self._coder
        if not isinstance(view, View):
            raise wrong_type("view", "a seat's view", view)
        if view.game != coder.game.name:
            raise CardRulesError(f"{coder.name} cannot encode a view of {view.game}")
        # The action deal lies outside an episode, and has no ids.
        spellings = {coder.spell(a): a for a in view.legal_actions if not isinstance(a, Deal)}
        made = b""
        for given in listed("picks", picks):
            pick = integer("an action id", given, 0, len(coder.names) - 1)
            if pick not in (legal := _next_ids(spellings, made)):
                raise coder.illegal_pick(pick, legal)
            made += bytes([pick])
            spellings = {run: action for run, action in spellings.items() if run.startswith(made)}
        return spellings, made

    def __repr__(self) -> str:
        return f"Codec({self._coder.name!r})"


def _next_ids(spellings: Iterable[bytes], made: bytes) -> list[int]:
    return sorted({run[len(made)] for run in spellings if len(run) > len(made)})


def coders() -> dict[str, Coder]:
    """Return the coder of each game, by its versioned name."""
    found = {}
    for name in game_names():
        with contextlib.suppress(CardRulesError):  # one broken plug-in must not hide the rest
            coder = coder_of(find_game(name))
            found[coder.name] = coder
    return found


def find_coder(name: object) -> Coder:
    """Return the coder that a versioned name stands for."""
    if not isinstance(name, str):
        raise wrong_type("name", "a game's versioned name", name)
    game = name.rpartition("_v")[0]
    coder = coder_of(find_game(game)) if game in game_names() else None
    if coder is None or coder.name != name:
        raise CardRulesError(unknown_name("versioned name", name, coders()))
    return coder

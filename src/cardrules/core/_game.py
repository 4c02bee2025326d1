"""The description of a game, which points to its parts."""

from collections.abc import Mapping
from functools import cached_property
from pkgutil import resolve_name
from typing import Any, ClassVar, TypeVar

import attrs

from cardrules.cards import Pack, RankOrder
from cardrules.core._dealing import Dealing
from cardrules.core._drawing import Drawing
from cardrules.core._notation import Notation, Reader
from cardrules.core._part import Part
from cardrules.core._rules import Rules
from cardrules.core._secrecy import Secrecy
from cardrules.core._setup import Setup, Start
from cardrules.core._shortcuts import SHORTCUTS, Shortcuts
from cardrules.core._state import State

_P = TypeVar("_P", bound=Part)


@attrs.frozen(kw_only=True)
class Parts:
    """The class that does each job for a game.

    The last four may be given as ``"module:Class"``, to be imported when first needed.
    """

    dealing: type[Dealing] = Dealing
    notation: type[Notation] = Notation
    secrecy: type[Secrecy] = Secrecy
    drawing: type[Drawing] = Drawing
    detective: type | str = "cardrules.deduction:Detective"
    """Works out the unknown cards of a record: a ``deduction.Detective``."""
    sampling: type | str = "cardrules.deduction:Guessing"
    """Draws states that fit a view: a ``deduction.Sampling``."""
    encoding: type | str | None = None
    """Gives the action ids and the observation, without which there are no adapters."""
    policy: type | str = "cardrules.kit:Policy"
    """Holds the rules of thumb that bots play by: a ``kit.Policy``."""


def _loaded(part: type | str) -> Any:
    return resolve_name(part) if isinstance(part, str) else part


class Game(Shortcuts):
    """Describes one game to records, views, pictures and engines.

    A subclass sets ``name``, ``title``, ``order``, ``presets`` and ``verbs``, writes
    :meth:`begin`, and names in ``parts`` whatever it does in its own way.
    """

    name: ClassVar[str]
    """The name in records and on the command line."""
    title: ClassVar[str]
    """The name as players write it."""
    order: ClassVar[RankOrder]
    """The pack, and how its cards rank."""
    presets: ClassVar[Mapping[str, Rules]]
    """Rules by name, ``"default"`` among them."""
    verbs: ClassVar[Mapping[str, Reader]]
    """For the first word of each action, the function that reads the rest."""
    parts: ClassVar[Parts] = Parts()
    """The class that does each job."""
    card_verb: ClassVar[str] = "play"
    """The action that parts with one card."""
    start_type: ClassVar[type[Start]] = Start
    """The class that holds its start fields."""
    deal_fields: ClassVar[tuple[str, ...]] = ()
    """The names of what a deal may be given besides its hands."""
    lowest_wins: ClassVar[bool] = False
    """Whether points are bad to have."""
    zero_sum: ClassVar[bool] = False
    """Whether every deal's points sum to zero."""
    clockwise: ClassVar[bool] = True
    """Whether seat + 1 is on the left."""

    @property
    def pack(self) -> Pack:
        """The game's pack."""
        return self.order.pack

    def begin(self, setup: Setup) -> State:
        """Return the first state of a deal."""
        raise NotImplementedError

    @cached_property
    def dealing(self) -> Dealing:
        """The part that starts a match and deals."""
        return self._part("dealing", self.parts.dealing)

    @cached_property
    def notation(self) -> Notation:
        """The part that reads actions."""
        return self._part("notation", self.parts.notation)

    @cached_property
    def secrecy(self) -> Secrecy:
        """The part that says what each seat sees."""
        return self._part("secrecy", self.parts.secrecy)

    @cached_property
    def drawing(self) -> Drawing:
        """The part that says what lies on the table."""
        return self._part("drawing", self.parts.drawing)

    @cached_property
    def sampling(self) -> Any:
        """The class that draws states to fit a view."""
        return _loaded(self.parts.sampling)

    @cached_property
    def policy(self) -> Any:
        """The rules of thumb."""
        return _loaded(self.parts.policy)()

    def detective(self) -> Any:
        """Return the class that works out the unknown cards of a record."""
        return _loaded(self.parts.detective)

    def encoding(self) -> Any:
        """Return the action ids and the observation, or ``None`` if the game has none."""
        return None if self.parts.encoding is None else _loaded(self.parts.encoding)(self)

    def _part(self, job: str, kind: type[_P]) -> _P:
        """Make a part, with any of its methods that the game has written as its own."""
        part = kind(self)
        for own_name, name in SHORTCUTS[job].items():
            if getattr(type(self), own_name) is not getattr(Shortcuts, own_name):
                setattr(part, name, getattr(self, own_name))
        return part

    def __getstate__(self) -> dict[str, object]:
        fields = getattr(self, "__dict__", {})
        return {
            k: v
            for k, v in fields.items()
            if not isinstance(getattr(type(self), k, None), cached_property)
        }

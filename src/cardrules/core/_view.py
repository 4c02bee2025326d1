"""What one seat knows."""

import functools
from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import attrs

from cardrules._language import Names, language_of, read_names
from cardrules._notebook import as_text, picture
from cardrules.cards import Card, Cards, CardSet
from cardrules.core._action import Action
from cardrules.core._events import Dealt, Event
from cardrules.core._illegal import Violation
from cardrules.core._move import cards_used
from cardrules.core._plain import plain, public_names
from cardrules.core._registry import find_game, learn_from_pickle, packed
from cardrules.core._results import Result
from cardrules.core._rules import Rules
from cardrules.core._setup import Start

if TYPE_CHECKING:
    from cardrules.core._notes import Notes
    from cardrules.core._state import State

LEFT_OUT_WHEN_BRIEF = ("events", "history")


class Selection(NamedTuple):
    """What some chosen cards come to."""

    addable: CardSet
    """The cards that may still be added, on the way to a legal action."""
    actions: tuple[Action, ...]
    """The legal actions that use exactly the cards chosen."""
    reason: Violation | None
    """Why there is no such action, if there is none and any card is chosen."""


class _Noted:
    """Gives a view a place for its notes that is none of its fields."""

    __slots__ = ("_notes",)


@attrs.frozen(kw_only=True, eq=False)
class View(_Noted):
    """What one seat, or a spectator, has seen. It holds no state and no seed.

    Fields named as on :class:`State` mean the same. Each game's view adds its own. A field is
    worked out when it is first read, and ``events`` and ``unplayable`` cost the most.
    """

    game: str
    """The game's name."""
    seat: int | None
    """Whose view this is; ``None`` for a spectator."""
    hand: CardSet
    """The seat's own cards; empty for a spectator."""
    hand_sizes: tuple[int, ...]
    """How many cards each seat holds."""
    legal_actions: tuple[Action, ...]
    """The actions open to the seat."""
    unplayable: tuple[tuple[Card, Violation], ...]
    """Each card in the hand that no legal action uses, with the reason."""
    events: tuple[Event, ...]
    """This deal's events, as the seat saw them."""
    history: tuple[tuple[int, Action], ...]
    """This deal's seats and actions, with ``??`` for cards that the seat did not see."""
    start: Start
    """The start fields as they stood when this deal began."""
    rules: Rules
    deal_number: int
    ply: int
    turn: int
    waiting: tuple[int, ...]
    is_deal_over: bool
    is_over: bool
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    results: tuple[Result, ...]

    if TYPE_CHECKING:

        @property
        def _state_type(self) -> type["State"]: ...
    else:

        def __getattr__(self, name: str) -> Any:
            if name == "_notes":
                return None
            if self._notes is None or name not in _fields_of(type(self)):
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            if not hasattr(type(self._notes), name):
                find_game(self.game).secrecy._complete(self)
                return object.__getattribute__(self, name)
            value = getattr(self._notes, name)
            object.__setattr__(self, name, value)
            return value

    @property
    def unseen(self) -> CardSet:
        """The cards in use whose place the seat cannot see: it has not seen them in this deal."""
        seen = dealt_hand(self).mask | self.hand.mask
        for _, action in self.history:
            seen |= cards_used(action)
        for hand in getattr(self, "shown_hands", ()):
            seen |= hand.mask
        cards = find_game(self.game).dealing.cards(self.rules)
        return cards.pack.from_mask(cards.mask & ~seen)

    @property
    def sorted_hand(self) -> tuple[Card, ...]:
        """The hand in the order in which players of this game hold their cards."""
        return find_game(self.game).drawing.sort_hand(self.hand)

    def select(self, cards: Cards) -> Selection:
        """Return what may be done with some *cards* of the hand, chosen in any order."""
        return find_game(self.game).secrecy._select(self, self.hand.pack.cards(cards))

    def to_dict(
        self, language: str = "en", *, names: Names | None = None, brief: bool = False
    ) -> dict[str, Any]:
        """Return the view as JSON-safe data, with its sentences in *language*.

        A *brief* one has no events or history, and only the latest result, so it never grows.
        """
        language, called = language_of(language), read_names(names) or None
        data = {}
        for name in _field_names(self):
            if brief and name == "results":
                data[name] = plain(self._latest_result(), language, called)
            elif not (brief and name in LEFT_OUT_WHEN_BRIEF):
                data[name] = plain(getattr(self, name), language, called)
        return data

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Return the view that :meth:`to_dict` gave as *data*, in whichever language."""
        view: Self = import_module("cardrules._wire").read_view(cls, data)  # loaded on first use
        return view

    def _latest_result(self) -> tuple[Result, ...]:
        notes = notes_of(self)
        if notes is None:
            return self.results[-1:]
        return () if notes.ledger.latest is None else (notes.ledger.latest,)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View) or type(other) is not type(self):
            return NotImplemented
        mine, theirs = notes_of(self), notes_of(other)
        if mine is not None and theirs is not None:
            return mine.key() == theirs.key() and (self.ply, self.results) == (
                other.ply,
                other.results,
            )
        return all(getattr(self, n) == getattr(other, n) for n in _field_names(self))

    def __hash__(self) -> int:
        return hash((self.seat, self.ply, self.hand, self.history))

    def __reduce__(self) -> tuple[object, ...]:
        return _blank, (type(self), self.game, packed(self.game)), self.__getstate__()

    def __str__(self) -> str:
        return as_text(self)

    def _repr_svg_(self) -> str:
        return picture(self)


def _blank(kind: type[View], name: str, packed_game: bytes | None) -> View:
    """Return a view for a pickle to fill in, in a process that may not know its game."""
    learn_from_pickle(name, packed_game)
    return object.__new__(kind)


def _field_names(view: View) -> Mapping[str, None]:
    kind: type = type(view)
    return _fields_of(kind)


@functools.cache
def _fields_of(kind: type) -> Mapping[str, None]:
    return dict.fromkeys(public_names(kind))


def notes_of(view: View) -> "Notes | None":
    """Return the notes that a view is worked out from. A copy made field by field has none."""
    return getattr(view, "_notes", None)


def dealt_hand(view: View) -> CardSet:
    """Return the cards that the view's seat was dealt."""
    notes = notes_of(view)
    if notes is not None:
        return notes.dealt
    return next(event.hand for event in view.events if isinstance(event, Dealt))

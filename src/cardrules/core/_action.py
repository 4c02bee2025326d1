"""The base of all actions, and those that belong to no one game."""

import functools
import re
import sys
from typing import TYPE_CHECKING, Any, ClassVar

import attrs

from cardrules._language import Names, Phrase, language_of
from cardrules.cards import FRENCH, Card, CardSet, Pack
from cardrules.core._move import Move


def snake_case(kind: type) -> str:
    """Return the name of a class as it is written in text and data."""
    return _snake_case(kind.__name__)


@functools.cache
def _snake_case(name: str) -> str:
    return sys.intern(re.sub("(?<!^)(?=[A-Z])", "_", name).lower())


class _Cards:
    """The cards that the action takes from the hand, if any."""

    # It has no __set__, so that an action's own field of the same name comes first.
    def __get__(self, action: "Action | None", kind: type) -> Any:
        if action is None:
            return self
        card: Card | None = getattr(action, "card", None)
        return FRENCH.cards() if card is None else card.pack.from_mask(card.mask)


class Action(Move):
    """The base of every action. ``str(action)`` is its text, which reads back.

    Each action is a frozen attrs class, and its text is the name of the class and then its field,
    if it has one: a ``number``, a ``suit``, or the ``card`` or ``cards`` that it takes from the
    hand. Every action has those as ``cards`` and as a ``mask``, and its first word as ``verb``.
    """

    __slots__ = ()

    phrase: ClassVar[Phrase | None] = None
    """What :meth:`describe` says, filled with the fields. With none, it gives the text."""
    is_face_down: ClassVar[bool] = False
    """Whether the other seats see only how many cards it has."""

    if TYPE_CHECKING:

        @property
        def cards(self) -> CardSet: ...

    else:
        cards = _Cards()

    def __attrs_post_init__(self) -> None:
        cards, verb = self.cards, self._verb()
        size = len(cards) + getattr(self, "unknown", 0)
        write = functools.partial(object.__setattr__, self)
        write("verb", verb)
        write("mask", cards.mask)
        write("detail", self._detail())
        write("_size", size)
        is_hidden = self.is_face_down and size
        write("_face_down", _hidden(verb, cards.pack, size) if is_hidden else None)
        write("_text", b"")
        write("_game", None)
        write("_spelling", None)

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return words for a button, in ``"en"``, ``"vi"`` or ``"ca"``."""
        language = language_of(language)
        phrase = self._sentence()
        if phrase is None:
            return str(self)
        return phrase.describe(language, **{"names": names, **self._blanks()})

    def _verb(self) -> str:
        return snake_case(type(self))

    def _detail(self) -> int:
        return 0

    def _sentence(self) -> Phrase | None:
        """Return the words of this action, where its class has several."""
        return self.phrase

    def _blanks(self) -> dict[str, object]:
        """Return what fills its phrase."""
        return _fields(self)

    def __str__(self) -> str:
        return " ".join(filter(None, [self.verb, *map(str, _fields(self).values())]))

    def __reduce__(self) -> tuple[object, ...]:
        # By way of the constructor, which fills in the move again.
        return functools.partial(type(self), **_fields(self)), ()


def _fields(action: Any) -> dict[str, object]:
    return attrs.asdict(action, recurse=False)


@attrs.frozen
class Deal(Action):
    """Deal the next deal. Between deals any seat may take it."""

    phrase = Phrase("deal", "chia bài", "reparteix")


@attrs.frozen
class Hidden(Action):
    """An action seen with ``unknown`` of its cards face down. It is never legal to apply."""

    word: str
    cards: CardSet
    unknown: int

    def _verb(self) -> str:
        return sys.intern(self.word)

    def __str__(self) -> str:
        return " ".join([self.word, *map(str, self.cards), *["??"] * self.unknown])


@functools.cache
def _hidden(verb: str, pack: Pack, size: int) -> Hidden:
    return Hidden(verb, pack.cards(), size)


@attrs.frozen
class Repeated(Action):
    """Readable text that names one card twice, which is an illegal action."""

    twice: Card


@attrs.frozen
class Pass(Action):
    """Say or play nothing: ``pass``."""

    is_call: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)
    """Whether it answers a call, which changes only its words."""

    phrase = Phrase("pass", "bỏ lượt", "passa")

    def _sentence(self) -> Phrase:
        return attrs.evolve(self.phrase, vi="không báo") if self.is_call else self.phrase

    def __str__(self) -> str:
        return "pass"


DEAL = Deal()
PASS = Pass()

"""The base of all actions, and those that belong to no one game."""

from typing import TYPE_CHECKING, Any, ClassVar

import attrs

from cardrules._language import Names, Phrase, language_of
from cardrules.cards import FRENCH, Card, CardSet
from cardrules.core._move import Prepared


class _Cards:
    """The cards that the action takes from the hand, if any."""

    # It has no __set__, so that an action's own field of the same name comes first.
    def __get__(self, action: "Action | None", kind: type) -> Any:
        if action is None:
            return self
        card: Card | None = getattr(action, "card", None)
        return FRENCH.cards() if card is None else card.pack.from_mask(card.mask)


class Action(Prepared):
    """The base of every action. ``str(action)`` is its text, which reads back.

    Each action is a frozen attrs class. One that takes cards from the hand names them in a
    field ``card`` or ``cards``, and every action has ``cards``. A class's ``phrase``, filled
    with its fields, is what :meth:`describe` says.
    """

    __slots__ = ()

    phrase: ClassVar[Phrase | None] = None

    if TYPE_CHECKING:

        @property
        def cards(self) -> CardSet: ...
    else:
        cards = _Cards()

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return words for a button, in ``"en"``, ``"vi"`` or ``"ca"``."""
        language = language_of(language)
        phrase = self.hook_phrase()
        if phrase is None:
            return str(self)
        return phrase.describe(language, **{"names": names, **self.hook_fields()})

    def hook_phrase(self) -> Phrase | None:
        """Return the words of this action, where its class has several."""
        return self.phrase

    def hook_fields(self) -> dict[str, object]:
        """Return what fills its phrase."""
        return _fields(self)

    def hook_face_down(self) -> "Action | None":
        """Return the action as the other seats see it, if they do not see all of it."""
        return None

    def __reduce__(self) -> tuple[object, ...]:
        # By way of the constructor, which prepares it again.
        return _rebuild, (type(self), _fields(self))


def _fields(action: Any) -> dict[str, object]:
    return attrs.asdict(action, recurse=False)


def _rebuild(kind: Any, values: dict[str, object]) -> object:
    return kind(**values)


@attrs.frozen
class Deal(Action):
    """Deal the next deal. Between deals any seat may take it."""

    phrase = Phrase("deal", "chia bài", "reparteix")

    def __str__(self) -> str:
        return "deal"


@attrs.frozen
class Hidden(Action):
    """An action seen with ``unknown`` of its cards face down. It is never legal to apply."""

    verb: str
    cards: CardSet
    unknown: int

    def __str__(self) -> str:
        return " ".join([self.verb, *map(str, self.cards), *["??"] * self.unknown])


@attrs.frozen
class Repeated(Action):
    """Readable text that names one card twice, which is an illegal action."""

    twice: Card


DEAL = Deal()

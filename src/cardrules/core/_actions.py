"""The base of all actions, those that games share, and the pieces that read them."""

from collections.abc import Callable
from typing import TypeAlias

import attrs

from cardrules._errors import NotationError, quoted
from cardrules.cards import Card, CardSet
from cardrules.core._action import Action


@attrs.frozen
class Deal(Action):
    """Deal the next deal. Between deals any seat may take it."""

    def __str__(self) -> str:
        return "deal"


@attrs.frozen
class Pass(Action):
    """Say or play nothing."""

    def __str__(self) -> str:
        return "pass"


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
PASS = Pass()

Reader: TypeAlias = Callable[[str], Action]
"""Makes an action from the text after its verb."""


def make_ready(action: Action, ready: object) -> None:
    """Give a frozen action, as it is made, what its game needs to take it quickly."""
    object.__setattr__(action, "_ready", ready)


def alone(action: Action) -> Reader:
    """Return the reader of an action that is only a verb."""

    def read(rest: str) -> Action:
        if rest:
            raise NotationError(f"nothing may follow {str(action)!r}, but {quoted(rest)} does")
        return action

    return read


def cards_used(action: Action) -> int:
    """Return the mask of the cards that *action* takes from the hand."""
    card: Card | None = getattr(action, "card", None)
    if card is not None:
        return card._bit
    cards: CardSet | None = getattr(action, "cards", None)
    return 0 if cards is None else cards.mask

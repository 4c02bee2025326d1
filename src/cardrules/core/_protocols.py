"""Protocols that let a type checker follow a state to its own actions and view."""

import enum
from typing import Protocol, SupportsIndex, TypeAlias, TypeVar

_A_co = TypeVar("_A_co", covariant=True)
_S_co = TypeVar("_S_co", covariant=True)
_V_co = TypeVar("_V_co", covariant=True)


class HasActions(Protocol[_A_co]):
    """A state, seen by the type of its actions."""

    def hook_legal(self, seat: int) -> tuple[_A_co, ...]: ...


class HasView(Protocol[_V_co]):
    """A state, seen by the type of its view."""

    def hook_view_type(self) -> type[_V_co]: ...


class HasState(Protocol[_S_co]):
    """A view, seen by the type of its state."""

    @property
    def _state_type(self) -> type[_S_co]: ...


class Turn(enum.Enum):
    """The default seat: whichever is to act."""

    TURN = enum.auto()

    def __repr__(self) -> str:
        return "turn"


SeatOrTurn: TypeAlias = SupportsIndex | Turn | None

"""The base of all actions."""

from typing import Any

import attrs

from cardrules._native import mypyc_attr


@mypyc_attr(allow_interpreted_subclasses=True)
class Action:
    """The base of every action. ``str(action)`` is its text, which reads back.

    Each action is a frozen attrs class. One that takes cards from the hand names them in a
    field ``card`` or ``cards``.
    """

    __slots__ = ("_ready",)

    _ready: Any
    """What the game needs to take the action, where compiled code reads it in one step."""

    def __reduce__(self) -> tuple[object, ...]:
        # By way of the constructor, which sets _ready again.
        values: dict[str, object] = attrs.asdict(self, recurse=False)  # type: ignore[arg-type]
        return _rebuild, (type(self), values)


def _rebuild(kind: Any, values: dict[str, object]) -> object:
    return kind(**values)

"""An action as the rules read it."""

from typing import Any

from cardrules._native import mypyc_attr
from cardrules.cards.masks import Mask, Small


@mypyc_attr(allow_interpreted_subclasses=True)
class Move:
    """The compiled base of :class:`Action`, whose fields compiled rules read in one step.

    ``verb`` is the first word of its text, ``mask`` the cards that it takes from the hand, and
    ``detail`` whatever else it says, such as a number or a seat.
    """

    __slots__ = ("_face_down", "_game", "_size", "_spelling", "_text", "detail", "mask", "verb")

    verb: str
    mask: Mask
    detail: Small
    _size: Small  # how many cards leave the hand, seen or not
    _face_down: "Move | None"  # what the other seats see, if not this
    _text: bytes
    _game: object  # the last game that was found to have this action
    _spelling: tuple[Any, ...]  # a coder and its ids, which the adapters keep here

"""What compiled code keeps on an action, where it is read in one step."""

from typing import Any, Final, final

from cardrules._native import mypyc_attr
from cardrules.cards import Pack
from cardrules.cards.masks import Mask


@mypyc_attr(allow_interpreted_subclasses=True)
class Move:
    """An action as the rules read it, worked out once: the mask of its ``cards``.

    A game has a subclass for each frequent kind of action, which ``isinstance`` tells apart
    much faster than it does the actions themselves.
    """

    __slots__ = ("cards",)

    def __init__(self, cards: Mask) -> None:
        self.cards: Final = cards


@mypyc_attr(allow_interpreted_subclasses=True)
class Prepared:
    """The compiled base of :class:`Action`. Each field is set when it is first wanted."""

    __slots__ = ("_move", "_spelling", "_steps")

    _move: Move
    _spelling: object  # its ids, which the adapters keep here
    _steps: "list[Step]"


@final
class Step:
    """An ``action`` taken by a ``seat``, with the mask of its ``cards``. Each is made once."""

    __slots__ = ("action", "cards", "code", "face_down", "pair", "seat")

    def __init__(self, seat: int, action: Any, cards: Mask, face_down: "Step | None") -> None:
        self.seat: Final = seat
        self.action: Final = action
        self.cards: Final = cards
        self.face_down: Final = face_down  # what the other seats see, if not this
        self.pair: Final[object] = (seat, action)
        self.code: Final = _code(seat, action)


def _code(seat: int, action: Any) -> bytes:
    """Return bytes that no other step has or begins with: two for a plain play."""
    card, text = getattr(action, "card", None), str(action)
    if card is not None and text == f"play {card}":
        return bytes([seat, 0x80 + card.index])
    return bytes([seat, 0]) + text.encode() + b"\xff"


_NO_MOVE: Final = Move(0)


def prepare(action: Prepared, move: Move) -> None:
    """Give a frozen action its :class:`Move`, as it is made."""
    object.__setattr__(action, "_move", move)


def move_of(action: Prepared) -> Move:
    """Return what was prepared for *action*, or else a plain move of no cards."""
    try:
        return action._move
    except AttributeError:
        return _NO_MOVE


def step_of(seat: int, action: Prepared) -> Step:
    """Return the step of *seat* taking *action*."""
    try:
        return action._steps[seat]
    except (AttributeError, IndexError):
        return _make_steps(action, max(seat + 1, 5))[seat]


def _make_steps(action: Any, seats: int) -> list[Step]:
    hidden, cards = action.hook_face_down(), cards_used(action)
    steps = [
        Step(seat, action, cards, None if hidden is None else step_of(seat, hidden))
        for seat in range(seats)
    ]
    object.__setattr__(action, "_steps", steps)
    return steps


def cards_used(action: Any) -> int:
    """Return the mask of the cards that *action* takes from the hand."""
    card = getattr(action, "card", None)
    mask: int = getattr(action.cards if card is None else card, "mask", 0)
    return mask


def text_of(code: bytes, pack: Pack) -> str:
    """Return the text of the action in a step's code, whose first byte is the seat."""
    return f"play {pack.at(code[1] - 0x80)}" if code[1] else code[2:-1].decode()

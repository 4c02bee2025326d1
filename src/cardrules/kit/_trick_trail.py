"""The order of a trick deal's actions, kept so that a view or a key need not walk its states.

Most plays are packed ten to a number, a *run*. Each other action begins a new :class:`Trail`.
"""

from typing import Any, Final, final

from cardrules.cards.masks import Small, bit
from cardrules.core._move import Step, step_of

NO_RUN: Final[Small] = 0
_MOST_VIEWERS: Final = 9


def is_full(run: Small) -> bool:
    """Say whether a run has no room for another card."""
    return run >> 54 != 0


def with_card(run: Small, number: Small) -> Small:
    """Return a run with one more card, whose *number* is its index and 1."""
    return run << 6 | number


def cards_in(run: Small) -> list[int]:
    """Return the cards of a run, from the first."""
    cards: list[int] = []
    while run:
        cards.append(bit((run & 63) - 1))
        run >>= 6
    cards.reverse()
    return cards


@final
class Seen:
    """A trail as one seat saw it. ``code`` tells it from any other."""

    __slots__ = ("code", "earlier", "run", "step")

    def __init__(self, earlier: "Seen | None", run: Small, step: Step) -> None:
        self.earlier: Final = earlier
        self.run: Final = run
        self.step: Final = step
        before, number = b"" if earlier is None else earlier.code, int(run)
        self.code: Final[bytes] = b"".join([before, step.code, number.to_bytes(8, "big")])


@final
class Trail:
    """An *earlier* trail, then a *run* of plays, then an *action* by a *seat*."""

    __slots__ = ("_action", "_earlier", "_run", "_seat", "_seen")

    def __init__(self, earlier: "Trail | None", run: Small, seat: Small, action: Any) -> None:
        self._earlier: Final = earlier
        self._run: Final = run
        self._seat: Final = seat
        self._action: Final = action
        self._seen: list[Seen | None] | None = None

    def seen_by(self, viewer: Small) -> Seen:
        """Return what a seat, or with -1 a spectator, saw. The states that follow share it."""
        known = self._seen
        if known is None:
            known = self._seen = [None] * _MOST_VIEWERS
        seen = known[viewer + 1]
        if seen is None:
            hidden = None if viewer == self._seat else self._action.hook_face_down()
            step = step_of(self._seat, self._action if hidden is None else hidden)
            earlier = None if self._earlier is None else self._earlier.seen_by(viewer)
            seen = known[viewer + 1] = Seen(earlier, self._run, step)
        return seen

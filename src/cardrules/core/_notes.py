"""A seat's notes: the little that is copied when a view is made, for its fields to come from."""

from typing import Any, Final

from cardrules._native import mypyc_attr
from cardrules.cards import CardSet
from cardrules.cards.masks import Mask, Small, count
from cardrules.core._move import Step
from cardrules.core._results import Ledger, Result
from cardrules.core._state import State, deal_terms, steps_of

SPECTATOR: Final[Small] = -1


def own_part(dealt: Mask, viewer: Small, turn: Small) -> Small:
    """Return the part of a key that has the seat, its dealt hand and the turn."""
    return dealt << 10 | (viewer + 1) << 5 | turn


def dealt_key(state: State, seat: int | None) -> bytes:
    """Return bytes for the rules, the start, the turn, and *seat* with its hand as dealt.

    A game's ``hook_info_key`` adds what the seat has seen since.
    """
    viewer: Small = SPECTATOR if seat is None else seat
    dealt: Mask = 0 if seat is None else state._setup.hands[seat].mask
    own: int = own_part(dealt, viewer, state._turn)
    return own.to_bytes(8, "big") + deal_terms(state).key


@mypyc_attr(allow_interpreted_subclasses=True)
class Notes:
    """What one seat, or with ``None`` a spectator, knows of a state. It must not keep the state.

    A game's subclass copies its public facts and the seat's own, and has a property for each
    field that its view adds. Any field without one is read from a sample of the view.
    """

    __slots__ = (
        "_dealt",
        "_hand",
        "_result",
        "_scores",
        "_sizes",
        "_steps",
        "_terms",
        "_turn",
        "_viewer",
        "_waiting",
        "_winners",
    )

    def __init__(self, state: State, seat: int | None) -> None:
        dealt = state._setup.hands
        viewer: Small = SPECTATOR if seat is None else seat
        hand = CardSet(dealt[0].pack, 0) if viewer == SPECTATOR else dealt[viewer]
        self._dealt: Final = hand
        sizes = [0] * len(dealt)
        for other in range(len(dealt)):
            held = state.hook_hand(other)
            sizes[other] = count(held.mask)
            if other == viewer:
                hand = held
        self._terms: Final = deal_terms(state)
        self._viewer: Final = viewer
        self._steps = self.steps_seen(state)
        self._hand: Final = hand
        self._sizes: Final = sizes
        self._turn: Final = state._turn
        self._waiting: Final = state.waiting
        self._winners: Final = state.winners if state._is_deal_over else ()
        self._result: Final = state.hook_result() if state._is_deal_over else None
        self._scores: Final = state.scores if state._is_deal_over else None

    def steps_seen(self, state: State) -> list[Step] | None:
        """Return the steps as the seat saw them, or ``None`` to recall them when asked."""
        steps = steps_of(state)
        for at in range(len(steps)):
            face_down = steps[at].face_down
            if face_down is not None and face_down.seat != self._viewer:
                steps[at] = face_down
        return steps

    def steps_recalled(self) -> list[Step]:
        """Return the steps from what the notes keep, where :meth:`steps_seen` gave ``None``."""
        raise NotImplementedError

    def shown(self) -> bytes:
        """Return what else the seat has seen, besides its dealt hand, the steps and the turn.

        Notes that agree in those must give the same bytes exactly when their views are equal.
        """
        return b""

    def key(self) -> bytes:
        """Return bytes that are equal exactly when the seat has seen the same in this deal."""
        own: int = own_part(self._dealt.mask, self._viewer, self._turn)
        parts = [step.code for step in self.steps]
        parts.append(b"\xff")
        parts.append(own.to_bytes(8, "big"))
        parts.append(self._terms.key)
        parts.append(self.shown())
        return b"".join(parts)

    @property
    def steps(self) -> list[Step]:
        """The steps of this deal, as the seat saw them. The list must not be changed."""
        if self._steps is None:
            self._steps = self.steps_recalled()
        return self._steps

    @property
    def dealt(self) -> CardSet:
        """The cards that the seat was dealt."""
        return self._dealt

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self._sizes)

    @property
    def ledger(self) -> Ledger:
        """The results so far, of which the latest is at hand."""
        before = self._terms.ledger
        return before if self._result is None else Ledger(before, self._result)

    # The rest are the fields of every view.

    @property
    def game(self) -> str:
        return self._terms.game.name

    @property
    def seat(self) -> int | None:
        return None if self._viewer == SPECTATOR else int(self._viewer)

    @property
    def hand(self) -> CardSet:
        return self._hand

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return tuple(self._sizes)

    @property
    def history(self) -> tuple[Any, ...]:
        return tuple([step.pair for step in self.steps])

    @property
    def start(self) -> Any:
        return self._terms.start

    @property
    def rules(self) -> Any:
        return self._terms.rules

    @property
    def deal_number(self) -> int:
        number: int = self._terms.start.deal_number
        return number

    @property
    def ply(self) -> int:
        return self._terms.first_ply + len(self.steps)

    @property
    def turn(self) -> int:
        return self._turn

    @property
    def waiting(self) -> tuple[int, ...]:
        return self._waiting

    @property
    def is_deal_over(self) -> bool:
        return self._result is not None

    @property
    def is_over(self) -> bool:
        return len(self._winners) > 0

    @property
    def scores(self) -> tuple[int, ...]:
        return self._scores or self._terms.start.scores

    @property
    def winners(self) -> tuple[int, ...]:
        return self._winners

    @property
    def results(self) -> tuple[Result, ...]:
        return tuple(self.ledger)

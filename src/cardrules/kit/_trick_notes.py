"""A seat's notes in a trick game."""

import struct
from typing import Any, Final

from cardrules._native import mypyc_attr
from cardrules.cards import Card, Suit
from cardrules.cards.masks import NO_CARDS, Mask, Small, count, without
from cardrules.core._move import Step, move_of, step_of
from cardrules.core._notes import SPECTATOR, Notes, own_part
from cardrules.core._state import State, deal_terms
from cardrules.kit._calling import next_seat
from cardrules.kit._shared_moves import RankedCard
from cardrules.kit._trick_log import current_trick, finished_tricks, void_suits
from cardrules.kit._trick_state import TrickState, given_to, winner_of
from cardrules.kit._trick_trail import Seen, cards_in
from cardrules.tricks._trick import Trick

_TWO_NUMBERS: Final[Any] = struct.Struct("<2q").pack


def _key(seen: Seen | None, run: Small, own: Small, terms: bytes, shown: bytes) -> bytes:
    steps = b"" if seen is None else seen.code
    return b"".join([_TWO_NUMBERS(run, own), steps, b"\xff", terms, shown])


def trick_info_key(state: TrickState, seat: int | None, shown: bytes) -> bytes:
    """Return the key of a seat's notes without taking them, given what they have as ``shown``."""
    viewer: Small = SPECTATOR if seat is None else seat
    dealt = NO_CARDS if viewer == SPECTATOR else state._setup.hands[viewer].mask
    seen = None if state._trail is None else state._trail.seen_by(viewer)
    own = own_part(dealt, viewer, state._turn)
    return _key(seen, state._run, own, deal_terms(state).key, shown)


@mypyc_attr(allow_interpreted_subclasses=True)
class TrickNotes(Notes):
    """Notes with the view's fields ``leader``, ``trick``, ``tricks`` and ``voids``.

    ``gone`` is every card played, and ``leading`` the seat that leads the current trick.
    """

    __slots__ = ("_plays", "_run", "_seen", "_taken", "_voids", "_won", "gone", "leading")

    def __init__(self, state: TrickState, seat: int | None) -> None:
        super().__init__(state, seat)
        self.gone: Final = state._gone
        self.leading: Final = state._leader
        self._taken: Final = state._taken
        self._voids: Final = state._voids
        self._won: Final = state._won
        self._plays: Final = state._phase.duties.plays
        self._seen: Final = None if state._trail is None else state._trail.seen_by(self._viewer)
        self._run: Final = state._run

    def steps_seen(self, state: State) -> list[Step] | None:
        return None

    def steps_recalled(self) -> list[Step]:
        parts = []
        seen, run = self._seen, self._run
        while seen is not None:
            parts.append((seen.step, cards_in(run)))
            run = seen.run
            seen = seen.earlier
        parts.reverse()
        steps = []
        players: Small = self.players
        played: Small = 0
        turn: Small = 0
        for step, cards in parts:
            steps.append(step)
            if isinstance(move_of(step.action), RankedCard):
                played += 1
                turn = self._turn_after(step.seat, step.cards, played % players)
            for card in cards:
                steps.append(step_of(turn, self._plays.one(card)))
                played += 1
                turn = self._turn_after(turn, card, played % players)
        return steps

    def _turn_after(self, seat: Small, card: Mask, on_table: Small) -> Small:
        return next_seat(seat, self.players) if on_table else winner_of(self._won, card)

    def key(self) -> bytes:
        own = own_part(self._dealt.mask, self._viewer, self._turn)
        return _key(self._seen, self._run, own, self._terms.key, self.shown())

    def cards_won(self, seat: Small) -> Mask:
        """Return the cards in the tricks that *seat* has won."""
        return given_to(self._won, self._taken, seat)

    @property
    def leader(self) -> int | None:
        return int(self.leading)

    @property
    def trick(self) -> tuple[Card, ...]:
        return current_trick(self.steps, count(without(self.gone, self._taken)))

    @property
    def tricks(self) -> tuple[Trick, ...]:
        return finished_tricks(self.steps, self.players, self.leading)

    @property
    def voids(self) -> tuple[tuple[Suit, ...], ...]:
        return void_suits(self._voids, self._hand.pack, self.players)

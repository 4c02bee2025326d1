"""A state of Sâm lốc, what a seat knows of it, and a position with no past."""

from collections.abc import Iterable, Mapping
from typing import cast

import attrs

from cardrules._checks import integer, listed
from cardrules._errors import DealError
from cardrules.cards import FRENCH, Card, CardSet
from cardrules.core import Move, Payment, _positions, _state, _view, seats_from
from cardrules.core._positions import Facts
from cardrules.core._sight import result_of
from cardrules.samloc import _combinations as kinds
from cardrules.samloc._actions import Action
from cardrules.samloc._listing import play_of
from cardrules.samloc._options import Rules, Start
from cardrules.samloc._play import SamLoc
from cardrules.samloc._result import Combination, Result
from cardrules.samloc._scoring import NOBODY, Chain, chops_owed
from cardrules.samloc._settle import cards_of, read_chops


def _seat_or_none(seat: int) -> int | None:
    return None if seat == NOBODY else seat


class Fields(_state.Fields):
    """What everyone knows in Sâm lốc."""

    __slots__ = ()
    _table: SamLoc
    rules: Rules
    results: tuple[Result, ...]

    @property
    def opening(self) -> bool:
        """Whether this is an opening deal, which the holder of the lowest card leads."""
        return self._table.is_opening

    @property
    def leader(self) -> int | None:
        """The seat that leads this deal unless sâm is called, if that is known."""
        return _seat_or_none(self._table.leader)

    @property
    def is_calling(self) -> bool:
        """Whether seats may still call sâm."""
        return self._table.awaited != 0

    @property
    def sam_caller(self) -> int | None:
        """The seat that called sâm, if one did."""
        return _seat_or_none(self._table.caller)

    @property
    def to_beat(self) -> Combination | None:
        """The play on the table; ``None`` when a round is about to be led."""
        play = self._table.to_beat
        return None if play is None else kinds.combination_of(play)

    @property
    def last_player(self) -> int | None:
        """The seat that made the play on the table."""
        return _seat_or_none(self._table.last_player)

    @property
    def out_of_round(self) -> tuple[int, ...]:
        """The seats that have passed in this round."""
        return tuple(filter(self._table.is_out, range(self._table.players)))

    @property
    def played(self) -> CardSet:
        """Every card played in this deal."""
        return FRENCH.from_mask(self._table.gone)

    @property
    def cong_streaks(self) -> tuple[int, ...]:
        """For each seat, how many finished deals running it has been cóng."""
        return self._table.streaks()

    @property
    def payments(self) -> tuple[Payment, ...]:
        """This deal's payments so far: a round's chops are owed once it ends."""
        if self.is_deal_over:
            return cast("Result", result_of(self)).payments
        return chops_owed(self._table.rounds, self.rules, True).payments()


class State(Fields, _state.State):
    """A position in Sâm lốc."""

    __slots__ = ()
    _action: Action
    _view: "View"


class View(Fields, _view.ShowsHands):
    """A view of Sâm lốc. It has the public fields of :class:`State` as well."""

    __slots__ = ()
    _state: State
    legal_actions: tuple[Action, ...]
    start: Start


@attrs.frozen
class Position(_positions.Position):
    """The fields of the same names in a state, with the ``chops`` so far and any ``passed_on``.

    That is a single on which the seat before ``turn`` has just passed, which báo 1 may judge.
    """

    to_beat: CardSet
    last_player: int | None
    out_of_round: tuple[int, ...]
    played: CardSet
    sam_caller: int | None
    chops: tuple[Chain, ...]
    passed_on: CardSet

    def _places(self) -> Iterable[tuple[str, Iterable[Card]]]:
        return ("the play to beat", self.to_beat), ("the cards played", self.played - self.to_beat)

    @classmethod
    def _read(cls, rules: Rules, facts: Facts) -> "Position":
        sizes, given = facts.hand_sizes, facts.get("to_beat", "")
        for seat, size in enumerate(sizes):
            if not 1 <= size <= 10:
                raise DealError(f"seat {seat}'s hand must have from 1 to 10 cards, not {size}")
        given = given.cards if isinstance(given, Combination) else given
        to_beat = FRENCH.cards(given.get("cards", given) if isinstance(given, Mapping) else given)
        play = play_of(to_beat.mask) if to_beat else None
        if play is not None and not kinds.Climbing(rules).allows(play):
            raise DealError(f"to_beat must be a combination, and {to_beat} is none")
        last, out = _round(rules, facts, play)
        chops = read_chops(facts.get("chops", ()), rules, sizes)
        passed_on = facts.cards("passed_on")
        played = facts.cards("played") | to_beat | cards_of(chops) | passed_on
        ahead, gone = facts.turn if last is None else last, 10 * len(sizes) - sum(sizes)
        if sizes[ahead] + (len(to_beat) or 1) > 10:
            raise DealError(f"seat {ahead} played last, so it cannot hold {sizes[ahead]} cards")
        if len(played) > gone:
            raise DealError(f"{len(played)} cards are played, but only {gone} have left the hands")
        caller, before = facts.seat("sam_caller"), (facts.turn - 1) % len(sizes)
        if caller is not None and (caller != ahead or chops or gone != 10 - sizes[caller]):
            raise DealError(f"seat {caller} can be sam_caller only if no other seat has played")
        is_plausible = play is None or (passed_on == to_beat and before in out)
        if passed_on and (len(passed_on) > 1 or not is_plausible):
            raise DealError(f"seat {before} cannot have just passed on {passed_on} as a single")
        table = to_beat, last, out, played, caller, chops, passed_on
        return cls(*table, turn=facts.turn, hand_sizes=sizes)


def _round(rules: Rules, facts: Facts, play: Move | None) -> tuple[int | None, tuple[int, ...]]:
    """Return who made the *play* and who is out of the round. Each can stand in for the other."""
    turn, last, named = facts.turn, facts.seat("last_player"), facts.get("out_of_round", ())
    most = facts.players - 1
    out = {integer("each of out_of_round", s, 0, most) for s in listed("out_of_round", named)}
    if play is None:
        if last is not None or out:
            raise DealError("last_player and out_of_round need a play to_beat")
        return None, ()
    backwards = seats_from(turn, facts.players)[:0:-1]
    last = next((seat for seat in backwards if seat not in out), turn) if last is None else last
    if last == turn:
        raise DealError(f"seat {turn} cannot be asked to beat its own play")
    asked = set(backwards[: backwards.index(last)])
    out = asked if facts.get("out_of_round") is None else out
    if asked - out:
        raise DealError(f"seat {min(asked - out)} is skipped, so it must be in out_of_round")
    for seat in sorted(out - asked):
        if not rules.pass_lasts or facts.get("sam_caller") is not None:
            raise DealError(f"seat {seat} is not yet asked, so it cannot be in out_of_round")
    if last in out and kinds.kind_of(play) != kinds.FOUR_PAIRS:
        raise DealError(f"seat {last} made the play to beat, so it cannot be in out_of_round")
    could_chop = rules.pair_runs and kinds.invites_four_pairs(play) and facts.hand_sizes[turn] >= 8
    if turn in out and not could_chop:
        raise DealError(f"it cannot be seat {turn}'s turn, since it is in out_of_round")
    return last, tuple(sorted(out))

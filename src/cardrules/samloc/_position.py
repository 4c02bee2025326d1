"""A position of Sâm lốc with no past: what it says, and which ones play could reach."""

from collections.abc import Iterable, Mapping

import attrs

from cardrules._checks import integer, listed
from cardrules._errors import DealError
from cardrules.cards import FRENCH, Card, CardSet
from cardrules.core import Move, _positions, seats_from
from cardrules.core._positions import Facts
from cardrules.samloc import _combinations as kinds
from cardrules.samloc._listing import play_of
from cardrules.samloc._options import Rules
from cardrules.samloc._result import Combination
from cardrules.samloc._scoring import Chain
from cardrules.samloc._settle import cards_of, read_chops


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

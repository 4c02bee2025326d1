"""How a deal whose hands are not all known may have ended, given the points claimed for it."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import attrs

from cardrules.cards import FRENCH
from cardrules.cards.masks import count, ranks_held
from cardrules.deduction._detective import Claim, agree
from cardrules.melds.masks import in_a_row, subsets
from cardrules.samloc import _scoring as scoring
from cardrules.samloc._combinations import TWOS, Climbing, ladder
from cardrules.samloc._options import Rules
from cardrules.samloc._play import SamLoc
from cardrules.samloc._scoring import NOBODY, Finish


class Outcome(NamedTuple):
    """An ending, as far as it bears on the next deal."""

    winner: int
    had_sam: bool = False
    may_be_cong: tuple[int, ...] = ()


class Bill(NamedTuple):
    """What a loser with a hand of some ``size``, and so many ``twos`` in it, may owe."""

    size: int
    twos: int
    amount: int


@functools.lru_cache(maxsize=256)
def _bills(rules: Rules, size: int, held: int, unseen: int) -> frozenset[Bill]:
    """Return every bill for a hand of which some cards are *held*, and the rest are *unseen*."""
    for_cards = scoring.price_of_cards(size, rules)
    if count(held) == size:
        return frozenset([Bill(size, count(held & TWOS), for_cards + scoring.rot(held, rules))])
    pool = (held | unseen) & ~TWOS
    pairs = ladder(ranks_held(pool, 2), False) if rules.pair_runs else 0
    bills = set()
    for more in range(min(4, size - count(held)) + 1):
        for drawn in subsets(unseen & TWOS, more):
            twos = drawn | held & TWOS
            for quads, length in itertools.product(range(3), (0, 3, 4)):
                has_quads = quads <= count(ranks_held(pool, 4))
                has_pairs = not length or in_a_row(pairs, length)
                if has_quads and has_pairs and count(twos) + 4 * quads + 2 * length <= size:
                    rotten = quads * rules.quad_stake + scoring.price_of_pairs(length, rules)
                    rotten += scoring.rot(twos, rules)
                    bills.add(Bill(size, count(twos), for_cards + rotten))
    return frozenset(bills)


@attrs.frozen
class _Evidence:
    """The *points* claimed, each seat's possible *bills*, and its *chops* if they are known."""

    rules: Rules
    points: Claim
    bills: Sequence[frozenset[Bill]]
    twos: int
    """How many 2s the losers can hold between them."""
    chops: Sequence[int] | None

    def fits(self, seat: int, gain: int, size: int = 0) -> bool:
        """Say whether chops can make up the difference between a seat's *gain* and its claim.

        To be paid for one takes four cards from a hand, and to pay for one takes at least one.
        """
        claimed, stake = self.points[seat], self.rules.chop_stake
        if claimed is None:
            return True
        chops = claimed - gain
        if self.chops is not None:
            return chops == self.chops[seat]
        has_played_enough = size <= (6 if chops > 0 else 9)
        is_payable = 0 < abs(chops) <= scoring.most_for_chops(self.rules) and chops % stake == 0
        return chops == 0 or (has_played_enough and is_payable)

    def going_out(self, winner: int, has_fault: bool) -> Outcome | None:
        """Return the outcome in which *winner* goes out, if it can give the points."""
        at_fault = (winner - 1) % len(self.points) if has_fault else None
        losers = {
            seat: [
                bill
                for bill in bills
                if seat == at_fault or self.fits(seat, 0 if has_fault else -bill.amount, bill.size)
            ]
            for seat, bills in enumerate(self.bills)
            if seat != winner
        }
        if not all(losers.values()):
            return None
        sums = {(0, 0)}
        for bills in losers.values():
            owed = {(bill.twos, bill.amount) for bill in bills}
            sums = {(a + b, x + y) for a, x in sums for b, y in owed if a + b <= self.twos}
        for _, total in sums:
            if self.fits(winner, total) and (at_fault is None or self.fits(at_fault, -total)):
                cong = [seat for seat, bills in losers.items() if any(b.size == 10 for b in bills)]
                return Outcome(winner, may_be_cong=tuple(cong))
        return None


def could_settle(end: SamLoc, known: Sequence[int], points: Claim) -> bool:
    """Say whether a deal that ended so can give *points*, given the cards *known* of each hand."""
    if end.finish().ending() != "out":
        return _agrees(end.finish(), points)
    rules, last, unseen = end.rules, end.to_beat, FRENCH.mask & ~sum(known)
    chops = scoring.chops_owed((*end.rounds, end.chops), rules)
    bills = [
        _bills(rules, end.hand_size(seat), cards & ~end.gone, unseen)
        for seat, cards in enumerate(known)
    ]
    evidence = _Evidence(rules, points, bills, count(TWOS & ~end.gone), chops.points)
    may_have_fault = rules.last_card_duty and last is not None and last._size == 1
    return any(evidence.going_out(end.turn, fault) for fault in {False, may_have_fault})


def _agrees(finish: Finish, points: Claim) -> bool:
    return agree(points, finish.account().points)


def _after_sam(rules: Rules, points: Claim, caller: int) -> Iterator[Outcome]:
    players = len(points)
    endings = [(seat, seat) for seat in range(players)]
    if rules.finish_on_twos and rules.out_on_twos_stake is not None:
        endings.append((caller, (caller + 1) % players))
    for last_player, winner in endings:
        if _agrees(Finish(rules, winner, last_player, caller), points):
            yield Outcome(winner, had_sam=True)


def _after_play(rules: Rules, points: Claim) -> Iterator[Outcome]:
    players = len(points)
    bills = frozenset().union(*[_bills(rules, size, 0, FRENCH.mask) for size in range(1, 11)])
    evidence = _Evidence(rules, points, [bills] * players, 4, None)
    for seat in range(players):
        endings = [evidence.going_out(seat, fault) for fault in {False, rules.last_card_duty}]
        yield from filter(None, endings)
        if rules.finish_on_twos and rules.out_on_twos_stake is not None:
            fines = Finish(rules, (seat + 1) % players, seat, NOBODY).account()
            if all(evidence.fits(other, gain) for other, gain in enumerate(fines.points)):
                yield Outcome((seat + 1) % players)


@functools.lru_cache(maxsize=64)
def outcomes(
    rules: Rules, points: tuple[int | None, ...], caller: int, is_calling_over: bool
) -> tuple[Outcome, ...]:
    """Return every way in which a deal whose end is not recorded may have given *points*."""
    if caller != NOBODY:
        return tuple(_after_sam(rules, points, caller))
    found = list(_after_play(rules, points))
    for seat in () if is_calling_over else range(len(points)):
        found += _after_sam(rules, points, seat)
        if Climbing(rules).instant_wins and _agrees(Finish(rules, seat, NOBODY, NOBODY), points):
            found.append(Outcome(seat))
    return tuple(dict.fromkeys(found))

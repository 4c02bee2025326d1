"""How a deal of Phỏm can have come out, when not all of its cards are known."""

import functools
import itertools
from collections.abc import Iterator, Sequence, Set
from typing import TypeAlias

from cardrules.cards import FRENCH
from cardrules.core._table import seats_from
from cardrules.phom._options import Rules
from cardrules.phom._play import Phom
from cardrules.phom._scoring import (
    Debts,
    after_places,
    after_u,
    card_count,
    eat_stake,
    pay_for_places,
    pay_for_u,
)

Claim: TypeAlias = Sequence[int | None]
"""Each seat's points, where they are stated."""

_Eats: TypeAlias = tuple[int, int]
"""How many cards a seat ate, and how many of those were chốt."""


def _agrees(debts: Debts, claim: Claim) -> bool:
    return all(said in (None, points) for said, points in zip(claim, debts.net, strict=True))


def could_pay_for_u(claim: Claim, table: Phom, endings: Sequence[str]) -> bool:
    """Say whether an ù of one of these kinds, by ``turn``, gives the points claimed."""
    seat = table.turn
    kinds = ["u" if e == "u_tron" and not table.may_be_tron(seat) else e for e in endings]
    bills = (after_u(seat, kind, table.on_chot, table.eats, table.rules) for kind in kinds)
    return any(_agrees(debts, claim) for debts in bills)


def count_range(known: int, size: int, unseen: int) -> range:
    """Return what a hand may count that has the *known* cards, and the rest from the *unseen*."""
    ranks, gaps = sorted(card.rank for card in FRENCH.from_mask(unseen)), size - known.bit_count()
    sure = card_count(known)
    return range(sure + sum(ranks[:gaps]), sure + sum(ranks[::-1][:gaps]) + 1)


def first_places(claim: Claim, table: Phom, counts: Sequence[range]) -> set[int]:
    """Return the seats that can have ranked first, given what each hand may count."""
    in_ties = seats_from(table.first_in_ties(), len(counts))
    moms = [seat for seat in in_ties if not table.melders & 1 << seat]
    winners = set()
    for melders in itertools.permutations(seat for seat in in_ties if seat not in moms):
        ranked = [*melders, *moms]
        debts = after_places(ranked, table.melders, table.eats, table.rules)
        if _agrees(debts, claim) and _can_rank(melders, counts, in_ties):
            winners.add(ranked[0])
    return winners


def _can_rank(ranked: Sequence[int], counts: Sequence[range], in_ties: Sequence[int]) -> bool:
    least = place_in_ties = 0
    for seat in ranked:
        least = max(counts[seat].start, least + (in_ties.index(seat) < place_in_ties))
        place_in_ties = in_ties.index(seat)
        if least not in counts[seat]:
            return False
    return True


def winners_of_any_deal(claim: Claim, rules: Rules) -> set[int]:
    """Return the seats that can have won a deal of which only the points are known."""
    return {
        winner
        for winner in range(rules.players)
        if any(_eats_make_up(claim, *way) for way in _ways_to_win(winner, rules))
    }


@functools.lru_cache(maxsize=64)
def _ways_to_win(winner: int, rules: Rules) -> set[tuple[Sequence[int], Sequence[Set[int]]]]:
    """Return the points of each ending but for eats, with what each seat may gain by those."""
    gain = {own: _gain(own, rules) for own in _ways_to_eat(rules, 3)}
    return {
        (tuple(debts.net), tuple(frozenset(map(gain.__getitem__, ways)) for ways in eats))
        for debts, eats in itertools.chain(_by_places(winner, rules), _by_u(winner, rules))
    }


def _ways_to_eat(rules: Rules, most: int) -> list[_Eats]:
    """With no tái, a seat has only one turn in the last round."""
    ways = itertools.combinations_with_replacement(range(most, -1, -1), 2)
    return [(eats, chots) for eats, chots in ways if rules.tai or chots <= 1]


def _gain(own: _Eats, rules: Rules) -> int:
    eats, chots = own
    return sum(eat_stake(rules, before, before >= eats - chots) for before in range(eats))


def _by_places(winner: int, rules: Rules) -> Iterator[tuple[Debts, list[list[_Eats]]]]:
    """Yield the payments for places, with each seat's ways to have eaten.

    A móm seat ate nothing, and one that ate three cards would have had to go ù.
    """
    seats = range(rules.players)
    for losers in itertools.permutations(seat for seat in seats if seat != winner):
        for melded in range(rules.players + 1):
            debts, melders = Debts(rules.players), (winner, *losers)[:melded]
            pay_for_places(debts, [winner, *losers], sum(1 << seat for seat in melders), rules)
            yield debts, [_ways_to_eat(rules, 2 if seat in melders else 0) for seat in seats]


def _by_u(winner: int, rules: Rules) -> Iterator[tuple[Debts, list[list[_Eats]]]]:
    """Yield the payments for an ù, with the ways to have eaten that go with whoever pays it."""
    seats, victim = range(rules.players), (winner - 1) % rules.players
    anyhow = _ways_to_eat(rules, 3)
    with_chot = [own for own in anyhow if own[1]]
    blameless = [own for own in anyhow if own[0] < 3 or not rules.den_three_eats]
    is_each_chot_den = rules.den_after_chot and rules.chot == "fourth_discard"
    bystander = [own for own in anyhow if not (own[1] and is_each_chot_den)]
    cases: list[tuple[int | None, dict[int, list[_Eats]]]] = [
        (None, {**dict.fromkeys(seats, bystander), winner: blameless})
    ]
    if rules.den_three_eats:
        cases.append((victim, {winner: [own for own in anyhow if own[0] == 3]}))
    if rules.den_u_on_chot:
        cases.append((victim, {winner: with_chot}))
    if rules.den_after_chot:
        cases += [(seat, {seat: with_chot, winner: blameless}) for seat in seats if seat != winner]
    for (payer, eats), ending in itertools.product(cases, ("u", "u_tron")):
        debts = Debts(rules.players)
        pay_for_u(debts, winner, ending, payer, rules)
        yield debts, [eats.get(seat, anyhow) for seat in seats]
    if rules.u_khan:
        debts = Debts(rules.players)
        pay_for_u(debts, winner, "u_khan", None, rules)
        yield debts, [_ways_to_eat(rules, 0) for _ in seats]


def _eats_make_up(claim: Claim, points: Sequence[int], gains: Sequence[Set[int]]) -> bool:
    """Say whether eats make up the difference. A seat pays what the next one gains by eating."""
    for first in gains[0]:
        reached: Set[int] = {first}
        for said, own, following in zip(claim, points, [*gains[1:], {first}], strict=True):
            if said is not None:
                reached = following & {gain + own - said for gain in reached}
            elif reached:
                reached = following
        if reached:
            return True
    return False

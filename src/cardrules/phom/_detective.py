"""What the actions of Phỏm tell about unseen cards, and about how the deal came out."""

import functools
import itertools
from collections.abc import Iterator, Sequence, Set
from typing import TypeAlias

import attrs

from cardrules import core
from cardrules.cards import FRENCH, Card, Dice
from cardrules.cards.masks import count
from cardrules.core import CARD_NOT_HELD, Hidden, Violation, seats_from
from cardrules.core._refusals import NO_DEAL_FITS
from cardrules.deduction._detective import Claim, Clue, Contradiction, Log, agree
from cardrules.deduction._detectives import LogDetective, meant, takers_at
from cardrules.deduction._following import Deed, follow
from cardrules.deduction._layout import Layout
from cardrules.kit._account import Account
from cardrules.phom import _logs, _refusals as refuse
from cardrules.phom._actions import GO_U_KHAN
from cardrules.phom._hands import first_card, is_u_khan
from cardrules.phom._needs import NO_MELD, PARTNERS, U_KHAN, Holding, Need, Search, U
from cardrules.phom._options import DEALT, Rules, Start
from cardrules.phom._play import PACK, Phom
from cardrules.phom._scoring import Den, card_count, eat_debts, eat_stake, pay_places, pay_u

_Eats: TypeAlias = tuple[int, int]
"""How many cards a seat ate, and how many of those were chốt."""

_NEEDS = (refuse.NO_U, refuse.NO_U_KHAN, refuse.MUST_LAY_MELDS)
"""The refusals that more cards do not lift, which only a search can prove."""


def _why_never(deed: Deed) -> Violation | None:
    """Return a rule that a deed would break even if its seat held every unseen card."""
    table: Phom = deed.table
    unseen = 0 if deed.move.verb == "u" else PACK & ~table.gone  # to meld the pack is slow
    why = table.why_not(deed.seat, unseen | table.eaten(deed.seat), deed.move)
    return None if why is None or why._refusal in _NEEDS else why


def _followed(log: Log) -> tuple[list[Deed], Violation | None, Phom]:
    """Return the deeds of a log, up to one that is hidden or plainly illegal, and their table.

    An illegal one is the last of the deeds, and comes with the rule that it breaks.
    """
    steps = meant([*itertools.takewhile(lambda step: not isinstance(step[1], Hidden), log.steps)])
    showers = [s for s, action in steps[:1] if action == GO_U_KHAN and s in range(len(log.hands))]
    deeds, table = follow(log.blank_table(), steps, lambda now: next(iter(showers), now.turn))
    for named, action in steps[len(deeds) :][:1]:
        seat = table.turn if named is None else named
        if not table.is_over and seat < table.players and type(action) in log.game.actions:
            deeds.append(Deed(len(deeds), seat, table._resolve(action), table))
    for deed in deeds:
        if (violation := _why_never(deed)) is not None:
            return deeds[: deed.step + 1], violation, deed.table
    return deeds, None, table


def _seated(log: Log) -> Log:
    """Return the log with the seats that it leaves out, which follow from the starter."""
    seated = [(deed.seat, log.steps[deed.step][1]) for deed in _followed(log)[0]]
    return attrs.evolve(log, steps=(*seated, *log.steps[len(seated) :]))


class Detective(LogDetective):
    """Each hand as dealt is a place, each draw is another, and the rest of the stock the last."""

    read_action, respelt = staticmethod(_logs.read_take), staticmethod(_logs.respelt)

    def __init__(self, log: Log, dice: Dice) -> None:
        self._deeds, self._violation, table = _followed(log)
        self.takers = takers_at(table)
        super().__init__(log, dice)

    @classmethod
    def openings(cls, log: Log) -> list[Log]:
        first_seat, first_action = log.steps[0] if log.steps else (None, None)
        starters = [log.start.starter]
        if "position" in log.fields:
            return [_seated(log)]
        if "starter" in log.defaulted and DEALT + 1 not in log.sizes:
            starters = [seat for seat, size in enumerate(log.sizes) if size is None] or starters
        if first_seat in starters and first_action != GO_U_KHAN:
            starters = [first_seat]
        beginnings = [log.steps]
        if first_action == GO_U_KHAN and first_seat is None:
            beginnings = [((seat, GO_U_KHAN), *log.steps[1:]) for seat in range(len(log.hands))]
        return [
            _seated(attrs.evolve(log, start=attrs.evolve(log.start, starter=starter), steps=steps))
            for starter in starters
            for steps in beginnings
        ]

    @classmethod
    def could_score(cls, log: Log, points: Claim) -> bool:
        return bool(_winners(log, points))

    @classmethod
    def starts_after(cls, log: Log, points: Sequence[int] | None, end: object) -> list[core.Start]:
        winners = _winners(log, points or [None] * len(log.hands))
        scores = cls.scores_after(log, points)
        return [Start(scores, log.start.deal_number + 1, seat) for seat in sorted(winners)]

    def gather(self) -> None:
        self._needs: list[Need] = []
        self._at_first: list[Need] = []  # what a position needs, which only steers the guesses
        self.gather_hands()
        first = self.log.blank_table()
        for seat in range(self.players):
            if eaten := first.eaten(seat):
                self.played(-1, seat, eaten, 1 << seat)
                hand = Holding(1 << seat, self.sizes[seat], eaten, first.gone)
                self._at_first.append(Need(-1, seat, hand, PARTNERS, NO_DEAL_FITS()))
        self.gather_stock()
        try:
            self._gather_moves()
        finally:  # a need that cannot be met comes before whatever ended the gathering
            self._test_needs()

    def _gather_moves(self) -> None:
        places, why = [1 << seat for seat in range(self.players)], self._violation
        for deed in self._deeds:
            step, seat, move, table = deed.step, deed.seat, deed.move, deed.table
            if deed is self._deeds[-1] and why is not None and why.code != CARD_NOT_HELD.code:
                self.refute(step, seat, why)
            if not table.gone:
                self._check_u_khan_shown(seat, move.verb)
            logged, eaten = self.log.steps[step][1], table.eaten(seat)
            if move.verb == "draw":
                places[seat] |= (drawn := 1 << self.players + table._stock_used)
                if isinstance(logged, _logs.NamedTake):
                    self._note_drawn(step, seat, logged.named, drawn)
            elif isinstance(logged, _logs.ThrownU):  # the card is gone, but still counts as over
                self.played(step, seat, logged.named.mask & ~eaten, places[seat])
            hand = Holding(places[seat], table.hand_size(seat), eaten, self.gone)
            self.played(step, seat, move.mask & ~eaten, places[seat])
            self._needs += _needs_of(deed, hand)

    def _note_drawn(self, step: int, seat: int, card: Card, place: int) -> None:
        try:
            self.clues.add(Clue(step, seat, card.mask, place))
        except Contradiction:
            self.refute(step, seat, _logs.NOT_ON_TOP(card=card))

    def _check_u_khan_shown(self, seat: int, verb: str) -> None:
        """Refute a first action that passes over a recorded hand that is an ù khan."""
        hands = self.log.hands
        for holder in seats_from(self.log.start.starter, self.players):
            if holder == seat and verb == "u_khan":
                return
            is_whole = len(hands[holder]) == self.sizes[holder]
            if self.log.rules.u_khan and is_whole and is_u_khan(hands[holder].mask):
                self.refute(0, seat, refuse.U_KHAN_FIRST(turn=holder))

    def _test_needs(self) -> None:
        """Refute the first action whose need no deal meets, taking every card seen as true."""
        if self._search(self._needs) is not None:
            return
        for at, need in enumerate(self._needs):
            so_far = self._needs[: at + 1]
            for needs in [need], [n for n in so_far if n.seat == need.seat], so_far:
                if Search(needs, self.dice).is_hopeless(self.clues.legal):
                    del self._needs[at:]
                    self.refute(need.step, need.seat, need.violation)

    def _search(self, needs: list[Need]) -> Layout | None:
        # One seat after another, so that a dead end undoes that seat's own choices first.
        seats = self.dice.shuffle(list(range(self.players)))
        in_order = sorted(needs, key=lambda need: seats[need.seat])
        return Search(in_order, self.dice).narrow(self.clues.legal)

    def supposed(self) -> Layout:
        return self._search(self._at_first + self._needs) or self.clues.legal


def _needs_of(deed: Deed, hand: Holding) -> Iterator[Need]:
    """Yield what a deed needs of the *hand* that does it."""
    step, seat, move, table = deed.step, deed.seat, deed.move, deed.table
    if move.verb == "u_khan":
        yield Need(step, seat, hand, U_KHAN, refuse.NO_U_KHAN(seat=seat))
    elif move.verb == "u":
        yield Need(step, seat, hand, U, refuse.NO_U(seat=seat))
    elif move.verb == "eat":
        after = Holding(hand.places, hand.size + 1, hand.eaten | table.offered, hand.gone)
        cannot = refuse.CANNOT_EAT(seat=seat, card=first_card(table.offered))
        yield Need(step, seat, after, PARTNERS, cannot)
    elif move.mask and (eaten := (hand.eaten & ~move.mask)):
        size, gone = hand.size - count(move.mask), hand.gone | move.mask
        strands = refuse.STRANDS_EATEN_CARD(seat=seat, cards=FRENCH.from_mask(move.mask))
        yield Need(step, seat, Holding(hand.places, size, eaten, gone), PARTNERS, strands)
    elif move.verb == "discard" and table.owed_first(PACK) is refuse.MUST_LAY_MELDS:
        yield Need(step, seat, hand, NO_MELD, refuse.MUST_LAY_MELDS(seat=seat))


# How a deal can have come out, when not all of its cards are known.


def _winners(log: Log, claim: Claim) -> set[int]:
    """Return the seats that can have won a deal that begins as *log* does, and scores so."""
    deeds, _, table = _followed(log)
    if not table.is_over:
        ways = [(seat, _ways_to_win(seat, log.rules)) for seat in range(table.players)]
        return {seat for seat, own in ways if any(_eats_make_up(claim, *way) for way in own)}
    if table.is_played_out():
        held = [hand.mask for hand in log.hands]
        for seat, card in zip(takers_at(table), log.fields.get("stock", ()), strict=False):
            if seat is not None and card is not None:
                held[seat] |= card.mask
        for deed, (_, logged) in zip(deeds, log.steps, strict=False):
            held[deed.seat] |= logged.named.mask if isinstance(logged, _logs.NamedTake) else 0
        unseen = PACK & ~sum(held) & ~table.gone
        counts = [
            _count_range(cards & ~table.gone, table.hand_size(seat), unseen)
            for seat, cards in enumerate(held)
        ]
        return _first_places(claim, table, counts)
    size = table.hand_size(table.turn)
    endings = {0: ["u_tron"], 1: ["u"], 3: ["u_tron"]}.get(size, ["u", "u_tron"])
    if deeds[-1].move.verb == "u_khan":
        endings = ["u_khan"]
    elif not table.may_be_tron(table.turn):
        endings = ["u"]
    return {table.turn for ending in endings if agree(claim, table.debts_for_u(ending).points)}


def _count_range(known: int, size: int, unseen: int) -> range:
    """Return what a hand may count that has the *known* cards, and the rest from the *unseen*."""
    ranks, gaps = sorted(card.rank for card in FRENCH.from_mask(unseen)), size - known.bit_count()
    sure = card_count(known)
    return range(sure + sum(ranks[:gaps]), sure + sum(ranks[::-1][:gaps]) + 1)


def _first_places(claim: Claim, table: Phom, counts: Sequence[range]) -> set[int]:
    """Return the seats that can have ranked first, given what each hand may count."""
    in_ties = seats_from(table.first_in_ties(), len(counts))
    moms = [seat for seat in in_ties if not table.melders & 1 << seat]
    winners = set()
    for melders in itertools.permutations(seat for seat in in_ties if seat not in moms):
        ranked = [*melders, *moms]
        debts = pay_places(eat_debts(table.eats, table.rules), ranked, table.melders, table.rules)
        if agree(claim, debts.points) and _can_rank(melders, counts, in_ties):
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


@functools.lru_cache(maxsize=64)
def _ways_to_win(winner: int, rules: Rules) -> set[tuple[Sequence[int], Sequence[Set[int]]]]:
    """Return the points of each ending but for eats, with what each seat may gain by those."""
    gain = {own: _gain(own, rules) for own in _ways_to_eat(rules, 3)}
    return {
        (tuple(debts.points), tuple(frozenset(map(gain.__getitem__, ways)) for ways in eats))
        for debts, eats in itertools.chain(_by_places(winner, rules), _by_u(winner, rules))
    }


def _ways_to_eat(rules: Rules, most: int) -> list[_Eats]:
    """With no tái, a seat has only one turn in the last round."""
    ways = itertools.combinations_with_replacement(range(most, -1, -1), 2)
    return [(eats, chots) for eats, chots in ways if rules.tai or chots <= 1]


def _gain(own: _Eats, rules: Rules) -> int:
    eats, chots = own
    return sum(eat_stake(rules, before, before >= eats - chots) for before in range(eats))


def _by_places(winner: int, rules: Rules) -> Iterator[tuple[Account, list[list[_Eats]]]]:
    """Yield the payments for places, with each seat's ways to have eaten.

    A móm seat ate nothing, and one that ate three cards would have had to go ù.
    """
    seats = range(rules.players)
    for losers in itertools.permutations(seat for seat in seats if seat != winner):
        for melded in range(rules.players + 1):
            melders = sum(1 << seat for seat in (winner, *losers)[:melded])
            debts = pay_places(Account(rules.players), [winner, *losers], melders, rules)
            yield debts, [_ways_to_eat(rules, 2 if melders >> seat & 1 else 0) for seat in seats]


def _by_u(winner: int, rules: Rules) -> Iterator[tuple[Account, list[list[_Eats]]]]:
    """Yield the payments for an ù, with the ways to have eaten that go with whoever pays it."""
    seats, victim = range(rules.players), (winner - 1) % rules.players
    anyhow = _ways_to_eat(rules, 3)
    with_chot = [own for own in anyhow if own[1]]
    blameless = [own for own in anyhow if own[0] < 3 or not rules.den_three_eats]
    is_each_chot_den = rules.den_after_chot and rules.chot == "fourth_discard"
    bystander = [own for own in anyhow if not (own[1] and is_each_chot_den)]
    cases: dict[Den | None, dict[int, list[_Eats]]] = {}
    cases[None] = {**dict.fromkeys(seats, bystander), winner: blameless}
    if rules.den_three_eats:
        cases[victim, "three_eats", 0] = {winner: [own for own in anyhow if own[0] == 3]}
    if rules.den_u_on_chot:
        cases[victim, "u_on_chot", 0] = {winner: with_chot}
    for seat in set(seats) - {winner} if rules.den_after_chot else ():
        cases[seat, "after_chot", 0] = {seat: with_chot, winner: blameless}
    for (den, eats), ending in itertools.product(cases.items(), ("u", "u_tron")):
        debts = pay_u(Account(rules.players), winner, ending, den, rules)
        yield debts, [eats.get(seat, anyhow) for seat in seats]
    if rules.u_khan:
        debts = pay_u(Account(rules.players), winner, "u_khan", None, rules)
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

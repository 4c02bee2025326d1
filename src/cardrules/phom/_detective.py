"""What the actions of Phỏm tell about unseen cards."""

from collections.abc import Iterator, Sequence

import attrs
from typing_extensions import override

from cardrules import core, deduction
from cardrules.cards import FRENCH
from cardrules.cards.masks import count, without
from cardrules.core import Move, Violation, move_of, seats_from
from cardrules.deduction import Clue, Guess, Layout, Log
from cardrules.phom import _outcomes
from cardrules.phom import _refusals as refuse
from cardrules.phom._actions import GO_U_KHAN
from cardrules.phom._course import DEALT, Course
from cardrules.phom._hands import first_card
from cardrules.phom._moves import Discarding, Drawing, Eating, SayingU, ShowingUKhan
from cardrules.phom._needs import NO_MELD, PARTNERS, U_KHAN, Holding, Need, Search, U
from cardrules.phom._options import Start
from cardrules.phom._play import OVER, is_u_khan
from cardrules.phom._public import eaten_and_held


def _moves(log: Log, course: Course) -> Iterator[tuple[int, int, Move, Violation | None]]:
    """Yield each step's index, seat and move, up to one that is hidden or plainly illegal.

    That one comes with the rule that it breaks. The *course* follows a move once it is yielded.
    """
    for step, (given, action) in enumerate(log.steps):
        seat, move = course.turn if given is None else given, move_of(action)
        if not course.knows(seat, move):
            return
        violation = course.why_not(seat, move)
        yield step, seat, move, violation
        if violation is not None:
            return
        course.follow(seat, move)


def _seated(log: Log) -> Log:
    """Return the log with the seats that it leaves out, which follow from the starter."""
    steps = list(log.steps)
    for step, seat, _, _ in _moves(log, Course(log.rules, log.start.starter)):
        steps[step] = seat, steps[step][1]
    return attrs.evolve(log, steps=tuple(steps))


def _winners(log: Log, claim: _outcomes.Claim) -> set[int]:
    """Return the seats that can have won a deal that begins as *log* does, and scores so."""
    course, held = Course(log.rules, log.start.starter), [hand.mask for hand in log.hands]
    stock, move = iter(log.fields.get("stock", ())), None
    for _, seat, move, _ in _moves(log, course):
        if isinstance(move, Drawing) and (card := next(stock, None)) is not None:
            held[seat] |= card.mask
    if course.stage != OVER:
        return _outcomes.winners_of_any_deal(claim, log.rules)
    table, winner = course.table, course.turn
    if table.is_played_out(course.discards):
        unseen = without(FRENCH.mask, sum(held) | course.shed)
        hands = zip([without(cards, course.shed) for cards in held], course.sizes, strict=True)
        return _outcomes.first_places(
            claim, table, [_outcomes.count_range(known, size, unseen) for known, size in hands]
        )
    endings = {0: ["u_tron"], 1: ["u"], 3: ["u_tron"]}.get(course.sizes[winner], ["u", "u_tron"])
    if isinstance(move, ShowingUKhan):
        endings = ["u_khan"]
    fits = _outcomes.could_pay_for_u(claim, table, course.discards, winner, endings)
    return {winner} if fits else set()


class Detective(deduction.Detective):
    """Each hand as dealt is a place, each draw is another, and the rest of the stock the last."""

    @classmethod
    @override
    def openings(cls, log: Log) -> list[Log]:
        first_seat, first_action = log.steps[0] if log.steps else (None, None)
        starters = [log.start.starter]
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
    @override
    def rebuilt(cls, log: Log) -> Guess | None:
        return None  # no action tells which of a seat's cards were dealt and which drawn

    @classmethod
    @override
    def could_score(cls, log: Log, points: Sequence[int | None]) -> bool:
        return bool(_winners(log, points))

    @classmethod
    @override
    def starts_after(cls, log: Log, points: Sequence[int] | None, end: object) -> list[core.Start]:
        winners = _winners(log, points or [None] * len(log.hands))
        scores = cls.scores_after(log, points)
        return [Start(scores, log.start.deal_number + 1, seat) for seat in sorted(winners)]

    @override
    def places(self) -> list[tuple[int | None, int]]:
        moves = _moves(self.log, Course(self.log.rules, self.log.start.starter))
        draws = [(s, 1) for _, s, move, why in moves if isinstance(move, Drawing) and why is None]
        self._draws = len(draws)
        return [*enumerate(self.sizes), *draws, (None, 52 - sum(self.sizes) - len(draws))]

    @override
    def gather(self) -> None:
        self._needs: list[Need] = []
        self.gather_hands()
        for at, card in enumerate(self.log.fields.get("stock", ())):
            if card is not None:
                self.clues.add(Clue(-1, 0, card.mask, 1 << self.players + min(at, self._draws)))
        try:
            self._gather_moves()
        finally:  # a need that cannot be met comes before whatever ended the gathering
            self._test_needs()

    def _gather_moves(self) -> None:
        course = Course(self.log.rules, self.log.start.starter)
        places, drawn = [1 << seat for seat in range(self.players)], 0
        for step, seat, move, violation in _moves(self.log, course):
            eaten = eaten_and_held(seat, course.table)
            if violation is not None and violation.code != core.CARD_NOT_HELD.code:
                self.refute(step, seat, violation)
            if step == 0:
                self._check_u_khan_shown(seat, move)
            if isinstance(move, Drawing):
                places[seat] |= 1 << self.players + drawn
                drawn += 1
            before = Holding(places[seat], course.sizes[seat], eaten, self.gone)
            self.played(step, seat, without(move.cards, eaten), places[seat])
            self._needs += _needs_of(step, seat, move, before, course)

    def _check_u_khan_shown(self, seat: int, move: Move) -> None:
        """Refute a first action that passes over a recorded hand that is an ù khan."""
        hands = self.log.hands
        for holder in seats_from(self.log.start.starter, self.players):
            if holder == seat and isinstance(move, ShowingUKhan):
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

    @override
    def suppose(self, layout: Layout) -> None:
        layout.become((self._search(self._needs) or layout).copy())

    @override
    def arrange(self, holds: Sequence[int]) -> Guess:
        drawn = [first_card(card) for card in holds[self.players : -1]]
        named = self.log.fields.get("stock", ())[self._draws :]
        stock = (*drawn, *named[: named.index(None) if None in named else len(named)])
        return Guess(self.as_sets(holds[: self.players]), {"stock": stock}, self.log.steps)


def _needs_of(step: int, seat: int, move: Move, hand: Holding, course: Course) -> Iterator[Need]:
    """Yield what a move needs of the *hand* that makes it."""
    is_laying_all = (
        course.table.is_last_round(course.discards) and not course.table.agreed.hold_back
    )
    if isinstance(move, ShowingUKhan):
        yield Need(step, seat, hand, U_KHAN, refuse.NO_U_KHAN(seat=seat))
    elif isinstance(move, SayingU):
        yield Need(step, seat, hand, U, refuse.NO_U(seat=seat))
    elif isinstance(move, Eating):
        after = Holding(hand.places, hand.size + 1, hand.eaten | course.offered, hand.gone)
        cannot = refuse.CANNOT_EAT(seat=seat, card=first_card(course.offered))
        yield Need(step, seat, after, PARTNERS, cannot)
    elif move.cards and (eaten := without(hand.eaten, move.cards)):
        size, gone = hand.size - count(move.cards), hand.gone | move.cards
        strands = refuse.STRANDS_EATEN_CARD(seat=seat, cards=FRENCH.from_mask(move.cards))
        yield Need(step, seat, Holding(hand.places, size, eaten, gone), PARTNERS, strands)
    elif isinstance(move, Discarding) and is_laying_all:
        yield Need(step, seat, hand, NO_MELD, refuse.MUST_LAY_MELDS(seat=seat))

"""What the actions of Terceti tell about unseen cards."""

from collections.abc import Sequence

import attrs
from typing_extensions import override

from cardrules.cards import SPANISH
from cardrules.cards.masks import of_rank
from cardrules.core import NOT_YOUR_TURN, Hidden, Start, Violation
from cardrules.deduction import Layout, Log, TrickDetective, possible_leaders
from cardrules.kit import Duties
from cardrules.terceti import _refusals as refuse
from cardrules.terceti._actions import Ask, Declare
from cardrules.terceti._declarations import TOP_CARDS, claim_of, spoken
from cardrules.terceti._options import OPENING_CARD
from cardrules.terceti._play import DUTIES
from cardrules.terceti._result import Declaration
from cardrules.terceti._scoring import Race

_EVERY_PLACE = 0b11111
_WHATEVER_WAS_DECLARED = (NOT_YOUR_TURN.code, refuse.CERCAR_NOT_FIRST_CARD.code)


class Detective(TrickDetective):
    """The play gives exact clues. What an unseen hand declared has to be guessed."""

    @classmethod
    @override
    def duties(cls, log: Log) -> Duties:
        return DUTIES

    @classmethod
    @override
    def openings(cls, log: Log) -> list[Log]:
        opener = log.start.opener
        return possible_leaders(log) if opener is None else [attrs.evolve(log, leader=opener)]

    @classmethod
    @override
    def starts_after(cls, log: Log, points: Sequence[int] | None, end: object) -> list[Start]:
        is_cut_short = any(isinstance(action, Hidden) for _, action in log.steps)
        if points is None and is_cut_short:
            return []
        if log.leader is None:
            led = [attrs.evolve(log, leader=seat) for seat in range(4)]
            return [start for each in led for start in cls.starts_after(each, points, end)]
        # With every play seen, only a deal that stopped at the target leaves cards unknown.
        race = Race(log.rules, log.start, log.leader)
        outcomes = (
            [(points[0], points[1])] if points else [(race.needed[0], 0), (0, race.needed[1])]
        )
        return [race.next_start(each) for each in outcomes if not race.match_winners(each)]

    @override
    def gather(self) -> None:
        self._declarers = {s for _, s, action in self.steps() if isinstance(action, Declare)}
        self.gather_hands()
        leader, plays = self.log.leader, self.plays(self.log)
        if leader is None:
            return
        if self.log.start.opener is None:
            self.opens(plays[0].step if plays else 0, leader, OPENING_CARD, 1 << leader)
        if plays and plays[0].card.has_call:
            card = plays[0].card
            violation = refuse.CERCAR_WITH_TOP_CARD(seat=leader, suit=card.card.suit)
            self.lacked(plays[0].step, leader, card.suit & TOP_CARDS, 1 << leader, violation)
        self.gather_plays([1 << seat for seat in range(4)])

    @override
    def suppose(self, layout: Layout) -> None:
        for seat in self.dice.shuffle(sorted(self._declarers)):
            open_to_it = self.dice.shuffle(list(spoken(claim_of(layout.possible()[seat]))))
            for declaration in open_to_it[: 1 + self.dice.below(1 + self.dice.below(6))]:
                self._suppose_declaration(layout, seat, declaration)

    def _suppose_declaration(self, layout: Layout, seat: int, declaration: Declaration) -> None:
        if declaration.suit is not None:
            layout.confine(SPANISH.suit_mask(declaration.suit) & TOP_CARDS, 1 << seat)
            return
        assert declaration.rank is not None
        rank = of_rank(declaration.rank)
        if declaration.kind == "quartet" and not self.dice.below(3):
            layout.confine(rank, 1 << seat)
            return
        held = self.give(layout, rank, 3, 1 << seat)
        elsewhere = _EVERY_PLACE & ~(1 << seat)
        layout.confine(rank & ~held, elsewhere)
        for _, asker, action in self.steps():
            if action == Ask(seat):
                layout.confine(rank & ~held, elsewhere & ~(1 << asker))

    def _is_a_declaration_unsure(self) -> bool:
        return any(self.unsure[seat] & TOP_CARDS for seat in self._declarers)

    @override
    def is_sure(self, seat: int, violation: Violation) -> bool:
        if violation.code == refuse.NOTHING_TO_DECLARE.code:
            return not claim_of(self.clues.legal.possible()[seat])
        if violation.code in _WHATEVER_WAS_DECLARED:
            return True
        return not self._is_a_declaration_unsure() and super().is_sure(seat, violation)

    @override
    def knows_points(self) -> bool:
        return not self._is_a_declaration_unsure()

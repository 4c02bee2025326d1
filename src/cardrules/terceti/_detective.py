"""What the actions of Terceti tell about unseen cards."""

from collections.abc import Sequence

import attrs
from typing_extensions import override

from cardrules.cards import SPANISH
from cardrules.cards._bits import of_rank
from cardrules.core import _detective, _view
from cardrules.core._actions import Hidden
from cardrules.core._detective import Log
from cardrules.core._game import Game
from cardrules.core._layout import Layout
from cardrules.core._refusals import MUST_FOLLOW_SUIT, NOT_YOUR_TURN
from cardrules.core._setup import Start
from cardrules.core._trick_clues import plays, possible_leaders
from cardrules.core._violations import Violation
from cardrules.terceti import _refusals as refuse
from cardrules.terceti import _rules
from cardrules.terceti._actions import Ask, Declare
from cardrules.terceti._declarations import TOP_CARDS, declarations
from cardrules.terceti._result import Declaration
from cardrules.terceti._view import View

_EVERY_PLACE = 0b11111
_WHATEVER_WAS_DECLARED = (NOT_YOUR_TURN.code, refuse.CERCAR_NOT_FIRST_CARD.code)


class Detective(_detective.Detective):
    """The play gives exact clues. What an unseen hand declared has to be guessed."""

    @classmethod
    @override
    def log_of(cls, game: Game, view: _view.View) -> Log:
        assert isinstance(view, View)
        return attrs.evolve(super().log_of(game, view), leader=view.opener)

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
        scores, won = (0, 0, 0, 0), log.start.cantons_won
        if points is not None:
            totals = cls.scores_after(log, points)
            reached = [
                s % 2 for s in (log.leader, log.leader + 1) if totals[s % 2] >= log.rules.target
            ]
            if not reached:
                return [_next_start(log, log.leader, totals, won)]
            won = tuple(n + (seat % 2 == reached[0]) for seat, n in enumerate(won))
        return [_next_start(log, log.leader, scores, won)] if max(won) < log.rules.cantons else []

    @override
    def gather(self) -> None:
        self._declarers = {s for _, s, action in self.steps() if isinstance(action, Declare)}
        self.gather_hands()
        leader = self.log.leader
        if leader is None:
            return
        if self.log.start.opener is None:
            first = next((play.step for play in plays(self.log)), 0)
            self.opens(first, leader, _rules.OPENING_CARD, 1 << leader)
        for step, seat, action, led, suit, _ in plays(self.log):
            card = action.card
            if action.cercar and not self.gone:
                violation = refuse.CERCAR_WITH_TOP_CARD(seat=seat, suit=card.suit)
                self.lacked(step, seat, card._suit_mask & TOP_CARDS, 1 << seat, violation)
            self.played(step, seat, card._bit, 1 << seat)
            if led and not card._bit & led:
                self.lacked(step, seat, led, 1 << seat, MUST_FOLLOW_SUIT(seat=seat, suit=suit))

    @override
    def suppose(self, layout: Layout) -> None:
        view: View | None = self.log.view
        for seat in self.dice.shuffle(sorted(self._declarers)):
            if view is None:
                open_to_it = list(declarations(layout.possible()[seat]))
                declared = self.dice.shuffle(open_to_it)[
                    : 1 + self.dice.below(1 + self.dice.below(6))
                ]
            else:
                declared = list(view.declarations[seat])
                layout.confine(view.missing_cards[seat].mask, _EVERY_PLACE & ~(1 << seat))
            for declaration in declared:
                self._suppose_declaration(layout, seat, declaration, view is None)

    def _suppose_declaration(
        self, layout: Layout, seat: int, declaration: Declaration, is_guessed: bool
    ) -> None:
        if declaration.suit is not None:
            layout.confine(SPANISH._suit_mask(declaration.suit) & TOP_CARDS, 1 << seat)
            return
        assert declaration.rank is not None
        rank = of_rank(declaration.rank)
        if declaration.kind == "quartet" and not (is_guessed and self.dice.below(3)):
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
            return not declarations(self.clues.legal.possible()[seat])
        if violation.code in _WHATEVER_WAS_DECLARED:
            return True
        return not self._is_a_declaration_unsure() and super().is_sure(seat, violation)

    @override
    def knows_points(self) -> bool:
        return not self._is_a_declaration_unsure()


def _next_start(log: Log, opener: int, scores: tuple[int, ...], won: tuple[int, ...]) -> Start:
    return _rules.Start(scores, log.start.deal_number + 1, won, opener, (opener + 1) % 4)

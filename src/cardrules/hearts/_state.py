"""A position in Hearts."""

from collections.abc import Hashable
from typing import final

from cardrules import core, kit
from cardrules.cards import FRENCH, Dice
from cardrules.cards.masks import NO_CARDS, Small, among, count, holds
from cardrules.core import Setup, last_action, points_of, results_of, setup_of
from cardrules.hearts._actions import Action, Moon
from cardrules.hearts._options import Direction, Rules, Start
from cardrules.hearts._passes import pass_of
from cardrules.hearts._play import Phase, agreed_on, first_phase
from cardrules.hearts._result import Result
from cardrules.hearts._scoring import (
    JACK,
    PENALTY_CARDS,
    deal_points,
    is_sun,
    jack_bonus,
    match_winners,
    next_opener,
    penalty,
    piles_won,
    shooter,
    total_after,
)
from cardrules.hearts._view import View
from cardrules.kit import (
    RankedCard,
    TrickState,
    cards_gone,
    cards_held,
    phase_of,
    seat_leading,
    trick_info_key,
    trick_position,
)


@final
class State(TrickState):
    """A position in Hearts."""

    __slots__ = ()

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return phase(self).agreed.rules

    @property
    def results(self) -> tuple[Result, ...]:
        """One result for each deal finished since the start."""
        return results_of(self)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's total. It changes when a deal ends."""
        before: tuple[int, ...] = setup_of(self).start.scores
        if not self.is_deal_over:
            return before
        rules, points = self.rules, points_of(self)
        return tuple([total_after(before[s], points[s], rules) for s in range(len(before))])

    @property
    def direction(self) -> Direction:
        """Where cards are passed in this deal."""
        return phase(self).agreed.direction

    @property
    def after_pass(self) -> bool:
        """Whether this deal was given as the hands after its pass."""
        return phase(self).agreed.after_pass

    @property
    def is_passing(self) -> bool:
        """Whether some seat has yet to pass its cards."""
        return phase(self).is_passing

    @property
    def leader(self) -> int | None:
        """The seat that leads the current trick; ``None`` while cards are being passed."""
        return None if self.is_passing else int(seat_leading(self))

    @property
    def points_taken(self) -> tuple[int, ...]:
        """The points in each seat's tricks so far, with any for the jack of diamonds."""
        return tuple([penalty(pile) + jack_bonus(pile, self.rules) for pile in self._piles()])

    @property
    def hearts_broken(self) -> bool:
        """Whether a card that breaks hearts has been played."""
        return holds(cards_gone(self), phase(self).agreed.duties.breakers)

    def _piles(self) -> list[int]:
        return piles_won(self, len(phase(self).hands))

    def _moon(self) -> str:
        last = last_action(self)
        return (
            last.choice
            if phase(self).agreed.asks_moon and isinstance(last, Moon)
            else self.rules.moon
        )

    def hook_after(
        self, seat: Small, action: core.Action, card: RankedCard | None, phase: kit.Phase
    ) -> TrickState:
        return State(self, seat, action, card, phase)

    def hook_legal(self, seat: int) -> tuple[Action, ...]:
        return super().hook_legal(seat)

    def hook_random_move(self, dice: Dice) -> core.State:
        if not self.is_passing:
            return super().hook_random_move(dice)
        after = self.hook_apply(self.turn, pass_of(dice.some(cards_held(self, self.turn), 3)))
        assert isinstance(after, State)
        return after

    def hook_points(self) -> tuple[int, ...]:
        return deal_points(self._piles(), self.rules, self._moon())

    def hook_winners(self) -> tuple[int, ...]:
        return match_winners(self.scores, self.deal_number, self.rules)

    def hook_result(self) -> Result:
        piles = self._piles()
        shot_by = shooter(piles, self.rules)
        return Result(
            self.deal_number,
            points_of(self),
            self.payoffs,
            tricks=tuple([int(count(pile)) // len(piles) for pile in piles]),
            penalty_cards=tuple([FRENCH.from_mask(among(pile, PENALTY_CARDS)) for pile in piles]),
            jack_taker=[holds(pile, JACK) for pile in piles].index(True),
            shooter=shot_by,
            moon=None if shot_by is None else self._moon(),
            is_sun=shot_by is not None and is_sun(piles, self.rules),
        )

    def hook_next_start(self) -> Start:
        opener = next_opener(phase(self).agreed.opener, self.rules)
        return Start(self.scores, self.deal_number + 1, opener)

    def hook_key(self) -> Hashable:
        now, rules = phase(self), self.rules
        if now.is_passing:
            return now.passed, now.agreed.seats_on % rules.players, now.agreed.opener
        jack_matters = rules.jack_of_diamonds != 0 or rules.moon_needs_jack
        tricks_matter = rules.no_tricks != 0 or rules.sun
        taken = 0
        for pile in self._piles():
            taken = 4 * (32 * taken + penalty(pile))
            taken += 2 * (jack_matters and holds(pile, JACK)) + (tricks_matter and pile != 0)
        return trick_position(self), taken

    def hook_position(self) -> Hashable:
        return self.hook_key(), phase(self).agreed.opener

    def hook_info_key(self, seat: int | None) -> bytes:
        now = phase(self)
        received = NO_CARDS if seat is None else now.received(seat).mask
        return trick_info_key(self, seat, now.agreed.shown_with(received))

    def hook_view_type(self) -> type[View]:
        return View


def phase(state: State) -> Phase:
    """Return the phase of a state of Hearts."""
    now: Phase = phase_of(state)
    return now


def begin(setup: Setup) -> State:
    """Return the first state of a deal."""
    agreed = agreed_on(setup.rules, setup.start, setup.fields)
    return State(None, 0, None, None, first_phase(agreed, setup.hands), setup)

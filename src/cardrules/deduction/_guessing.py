"""Sampling for a game that has none of its own."""

from cardrules.cards import Dice
from cardrules.core import Action, State, View, legal_actions
from cardrules.core._match import begin_deal
from cardrules.core._moves import attempt
from cardrules.core._telling import view as view_of
from cardrules.deduction._sampling import Sampling


class Guessing(Sampling):
    """Replays the guesses of the game's detective until one gives the view.

    With no clue but who played what, it may give up late in a deal.
    """

    __slots__ = ("_detective", "_view")

    def __init__(self, view: View) -> None:
        super().__init__(view)
        game = self._terms.game
        kind = game.detective()
        self._view = view
        self._detective = kind(kind.log_of(game, view), Dice("", "guessing"))

    def most_attempts(self) -> int:
        return 5000 if self._detective.contradiction is None else 0

    def attempt(self, dice: Dice, seed: str) -> State | None:
        self._detective.dice = dice
        guess, terms = self._detective.guess(), self._terms
        state = begin_deal(
            terms.game,
            terms.rules,
            terms.start,
            f"{seed}-{dice.roll()}",  # it fills any stock, which must differ from guess to guess
            guess.hands,
            guess.fields,
            terms.first_ply,
            carried=terms.ledger,
        )
        for seat, action in guess.steps:
            after = attempt(state, seat, self._turned_over(state, seat, action, dice))
            if not isinstance(after, State):
                return None
            state = after
        is_alike = state.turn == self._view.turn and view_of(state, self._view.seat) == self._view
        return state if is_alike else None

    def _turned_over(self, state: State, seat: int, seen: Action, dice: Dice) -> Action:
        """Return the action that was *seen*, or if it was face down, any that would look so."""
        secrecy, viewer = self.game.secrecy, self._view.seat
        legal: tuple[Action, ...] = legal_actions(state, seat)
        alike = [action for action in legal if secrecy.seen_action(seat, action, viewer) == seen]
        return alike[dice.below(len(alike))] if alike and alike != [seen] else seen

"""States that a seat cannot tell from the true one."""

from typing import TypeVar, cast

from cardrules._errors import CardRulesError, wrong_type
from cardrules.cards._dice import Dice, Seed, seed_text
from cardrules.core._detective import Guess
from cardrules.core._game import Game
from cardrules.core._match import begin_deal
from cardrules.core._moves import attempt
from cardrules.core._registry import find_game
from cardrules.core._seeing import view as view_of
from cardrules.core._state import State
from cardrules.core._typing import HasState
from cardrules.core._view import View

_S = TypeVar("_S")
_MOST_GUESSES = 5000


def sample_state(view: HasState[_S], seed: Seed | None = None) -> _S:
    """Return a state that the view's seat cannot tell from the true one.

    It is made from the view alone, has a legal past in its deal, and has a seed of its own
    for later deals. In Hearts every possible set of hands is equally likely.
    """
    return cast("_S", _sample(view, seed))


def _sample(view: object, seed: Seed | None) -> State:
    if not isinstance(view, View):
        raise wrong_type("view", "a seat's view", view)
    game = find_game(view.game)
    dice = Dice(seed_text(seed), "sample")
    own_seed = f"{dice.below_big(1 << 128):032x}"
    kind = game.detective()
    detective = kind(kind.log_of(game, view), dice)
    for _ in range(_MOST_GUESSES if detective.contradiction is None else 0):
        state = _replay(game, view, detective.guess(uniformly=kind.is_exact), own_seed)
        if state is not None and state.turn == view.turn and view_of(state, view.seat) == view:
            return state
    raise CardRulesError("found no deal that fits this view")


def _replay(game: Game, view: View, guess: Guess, seed: str) -> State | None:
    state = begin_deal(
        game,
        view.rules,
        view.start,
        seed,
        guess.hands,
        guess.fields,
        first_ply=view.ply - len(view.history),
        carried=view.results[:-1] if view.is_deal_over else view.results,
    )
    for seat, action in guess.steps:
        assert seat is not None
        after = attempt(state, seat, action)
        if not isinstance(after, State):
            return None
        state = after
    return state

"""Checks of the rules of play and the scores."""

from cardrules.cards import Dice
from cardrules.core._action import Action
from cardrules.core._illegal import IllegalAction
from cardrules.core._match import new_game
from cardrules.core._play import apply, legal_actions, view, why_illegal
from cardrules.core._sight import Setup, state_of
from cardrules.core._state import State
from cardrules.core._view import View
from cardrules.deduction._sampling import Sampling, sampling_of
from cardrules.kit._policy import policy_of
from cardrules.records import dumps, loads
from cardrules.testing._trial import Trial

_PATIENCE = 30


def check_table(trial: Trial, state: State) -> None:
    """The hands, the turn and the history agree with one another."""
    hands, before = state.hands, state.previous
    held = [card for hand in hands for card in hand]
    trial.require(len(hands) == trial.game.players(state.rules), "a seat has no hand")
    trial.require(len(set(held)) == len(held), "a card is in two hands")
    trial.require(state.turn in range(len(hands)), f"turn is {state.turn!r}, which is no seat")
    if not state.is_deal_over:
        trial.require(state.turn in state.waiting, "the seat whose turn it is is not awaited")
    if before is not None:
        trial.require(len(state.history) == len(before.history) + 1, "history lacks an action")
        seat, action = state.history[-1]
        again = apply(before, action, seat)
        trial.require(
            (again, again.hands) == (state, hands), f"'{action}' gives two states from one"
        )


def check_legality(trial: Trial, state: State) -> None:
    """``apply`` accepts exactly ``legal_actions``, and can say why it refuses the rest."""
    candidates = trial.candidates(state)
    for seat in range(len(state.hands)):
        legal: tuple[Action, ...] = legal_actions(state, seat)
        trial.require(len(set(legal)) == len(legal), f"seat {seat} has a legal action twice")
        for action in (*candidates, *trial.rng.sample(legal, min(15, len(legal)))):
            with trial.at(state, f"'{action}' by seat {seat}"):
                _check_action(trial, state, seat, action, action in legal)


def _check_action(trial: Trial, state: State, seat: int, action: Action, is_legal: bool) -> None:
    what = f"'{action}' by seat {seat}"
    try:
        after = apply(state, action, seat)
    except IllegalAction as refused:
        trial.require(not is_legal, f"{what} is listed as legal, yet apply says: {refused}")
        trial.require(
            why_illegal(state, action, seat) == refused.violation, f"{what} has two reasons"
        )
        for language in ("en", "vi", "ca"):
            refused.violation.to_dict(language)
        return
    trial.require(is_legal, f"apply accepts {what}, which is not listed as legal")
    if not state.is_deal_over:
        trial.require(after.previous == state, f"the state after {what} has another before it")
        trial.require(after.history[-1][0] == seat, f"history gives {what} to another seat")
    trial.require(apply(state, str(action), seat) == after, f"the text of {what} is not read back")


def check_purity(trial: Trial, state: State) -> None:
    """Playing on from a state leaves it as it was, and its seed deals the same again."""

    def picture() -> object:
        seats = range(len(state.hands))
        return hash(state), state.hands, [view(state, seat).to_dict() for seat in seats]

    before, later = picture(), state
    for _ in range(12):
        if later.is_over:
            break
        later = apply(later, trial.rng.choice(legal_actions(later)))
    trial.require(picture() == before, "playing on from a state changes it")
    first = new_game(trial.game.name, trial.rules, seed=trial.seed)
    trial.require(first == trial.deals[0][0], "the same seed gives another first state")


def check_equality(trial: Trial, state: State) -> None:
    """Where two actions lead to equal states, the rest of the deal goes alike from both."""
    legal: tuple[Action, ...] = () if state.is_deal_over else legal_actions(state)
    reached: dict[object, tuple[Action, State]] = {}
    for action in trial.rng.sample(legal, min(15, len(legal))):
        after = apply(state, action)
        for name, key in (("the state", after), ("the key", after.key)):
            other, twin = reached.setdefault((name, key), (action, after))
            trial.require(
                twin is after or _go_alike(trial, after, twin),
                f"{name} is the same after '{action}' as after '{other}', yet the deals differ",
            )


def _go_alike(trial: Trial, one: State, other: State) -> bool:
    for _ in range(300):
        if one.is_deal_over or other.is_deal_over:
            return (one.is_deal_over, one.payoffs) == (other.is_deal_over, other.payoffs)
        legal: tuple[Action, ...] = legal_actions(one)
        if legal != legal_actions(other):
            return False
        action = trial.rng.choice(legal)
        one, other = apply(one, action), apply(other, action)
    return True


def check_end(trial: Trial, state: State) -> None:
    """A finished deal has points for every seat, and a finished match has winners."""
    if not state.is_deal_over:
        return
    game, seats, points = trial.game, range(len(state.hands)), state.results[-1].points
    trial.require(
        not game.zero_sum or sum(points) == 0, f"zero_sum is set, yet points are {points}"
    )
    trial.require(set(state.winners) <= set(seats), f"the winners {state.winners} are not seats")
    if game._encoding is not None:
        least, most = game._encoding(game).payoff_bounds(state.rules)
        is_within = all(least <= payoff <= most for payoff in state.payoffs)
        trial.require(is_within, f"the payoffs {state.payoffs} are not within {least} to {most}")


def check_samples(trial: Trial, state: State) -> None:
    """A sample gives the view that it was asked for, and the rules of thumb a legal action."""
    for seat in (state.turn, None):
        seen: View = view(state, seat)
        sampling, dice = sampling_of(seen), Dice(trial.seed, "sample")
        if type(sampling) is Sampling:  # with no clues it may need long, through no fault of a game
            secrets = next(filter(None, (sampling.attempt(dice) for _ in range(_PATIENCE))), None)
        else:
            secrets = sampling.draw(dice)
        if secrets is None:
            continue
        sample = state_of(seen._table, secrets, Setup(trial.seed, None))
        trial.require(view(sample, seat) == seen, f"a sample gives seat {seat} another view")
        is_legal = loads(dumps(sample)).hands == sample.hands
        trial.require(is_legal, f"a sample for seat {seat} has no legal past")
    if not state.is_deal_over:
        choice = policy_of(trial.game).choose(state._table, state.turn, state._hand)
        trial.require(
            choice in legal_actions(state), f"the policy chooses '{choice}', which is illegal"
        )

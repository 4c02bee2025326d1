"""Checks on random matches of a game: of its rules and scores, and of what is saved or sent."""

import json
import pickle
import random
from collections.abc import Iterator
from itertools import chain, islice
from typing import SupportsIndex

import attrs

from cardrules import display, records
from cardrules._checks import integer
from cardrules.cards import Dice, Seed, seed_text
from cardrules.core import Action, Game, Rules, Setup, State, View, apply, find_game, state_of, view
from cardrules.core._play import legal_actions, new_game, why_illegal
from cardrules.core._refusals import IllegalAction
from cardrules.core._registry import packed
from cardrules.deduction._sampling import Sampling, sampling_of
from cardrules.kit._options import usual_values
from cardrules.kit._own_encoding import encoding_of
from cardrules.kit._policy import policy_of
from cardrules.testing._leaks import check_leaks, check_stock
from cardrules.testing._trial import LONGEST_DEAL, Trial

_PATIENCE = 30


def check_game(name: str, *, matches: SupportsIndex = 12, seed: Seed = 0) -> None:
    """Raise ``AssertionError`` if the game with this *name* breaks the library's contract.

    It plays so many random *matches*, under the presets and then mixes of the options. The
    error's last line is a record of the position at fault. It cannot know whether the rules
    are the ones that people play.
    """
    game, text = find_game(name), seed_text(seed)
    tables = islice(_tables(game, random.Random(text)), integer("matches", matches, 1))
    trials = [Trial(game, rules, f"{text}-{number}") for number, rules in enumerate(tables)]
    for number, trial in enumerate(trials):
        trial.play(deals=3 if number % 4 == 0 else 1)
        _check(trial)
    has_ended = any(trial.deals[0][-1].is_deal_over for trial in trials)
    trials[-1].require(has_ended, f"no deal ends within {LONGEST_DEAL} actions")


def _check(trial: Trial) -> None:
    for state in chain(*trial.deals):
        with trial.at(state, "shuffling the stock"):
            check_stock(trial, state)
    for path, at in trial.some(3):
        for doing, check in _CHECKS.items():
            with trial.at(path[at], doing):
                check(trial, path[at])
    for path, at in trial.some(4):
        with trial.at(path[at], "swapping unseen cards"):
            check_leaks(trial, path, at)
    for path in trial.deals:
        with trial.at(path[-1], "scoring the deal"):
            check_end(trial, path[-1])
        for state in path[:8]:  # where calls are made, and most often left out of a position
            with trial.at(state, "comparing states"):
                check_equality(trial, state)


def _tables(game: Game, rng: random.Random) -> Iterator[Rules]:
    """Yield each preset, and then without end mixes of the values that tables commonly play."""
    yield from game.presets.values()
    default = game.presets["default"]
    while True:
        mix = {name: rng.choice(usual) for name, usual in usual_values(default).items() if usual}
        try:
            yield attrs.evolve(default, **mix)
        except ValueError:  # the game does not let these options go together
            yield default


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
        seat, action = state.history[-1]
        again = apply(before, action, seat)
        is_same = (again, again.hands) == (state, hands)
        trial.require(is_same, f"'{action}' gives two states from one")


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
        reason = why_illegal(state, action, seat)
        trial.require(reason == refused.violation, f"{what} has two reasons")
        for language in ("en", "vi", "ca"):
            refused.violation.to_dict(language)
        return
    trial.require(is_legal, f"apply accepts {what}, which is not listed as legal")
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
    is_balanced = not game.zero_sum or sum(points) == 0
    trial.require(is_balanced, f"zero_sum is set, yet points are {points}")
    trial.require(set(state.winners) <= set(seats), f"the winners {state.winners} are not seats")
    least, most = encoding_of(game).payoff_bounds(state.rules)
    trial.require(
        all(least <= payoff <= most for payoff in state.payoffs),
        f"the payoffs {state.payoffs} are not within {least} to {most}: widen points_range",
    )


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
        is_legal = records.loads(records.dumps(sample)).hands == sample.hands
        trial.require(is_legal, f"a sample for seat {seat} has no legal past")
    if not state.is_deal_over:
        choice = policy_of(trial.game).choose(state._table, state.turn, state._hand)
        is_legal = choice in legal_actions(state)
        trial.require(is_legal, f"the policy chooses '{choice}', which is illegal")


def check_views(trial: Trial, state: State) -> None:
    """A view can be hashed, turned into JSON and drawn."""
    seat = trial.rng.choice([state.turn, state.turn, None])
    seen, language = view(state, seat), trial.rng.choice(["en", "vi", "ca"])
    trial.require(hash(seen) == hash(view(state, seat)), "two views of one state differ")
    data = seen.to_dict(language)
    trial.require(json.loads(json.dumps(data)) == data, "a view's to_dict is not plain JSON")
    display.svg(seen, language=language)


def check_saves(trial: Trial, state: State) -> None:
    """A record loads to an equal state, as does a pickle if the game's classes have names."""
    twins = {"record": records.loads(records.dumps(state))}
    if packed(trial.game.name) is not None or trial.game.__module__.startswith("cardrules."):
        twins["pickle"] = pickle.loads(pickle.dumps(state))
        seen = view(state, state.turn)
        trial.require(pickle.loads(pickle.dumps(seen)) == seen, "a pickled view comes back changed")
    for way, twin in twins.items():
        is_same = (twin, hash(twin), twin.history) == (state, hash(state), state.history)
        trial.require(is_same, f"the state's {way} loads as another state")


def check_hiding(trial: Trial, state: State) -> None:
    """The record of a legal match passes, whichever hands are left out of it."""
    seat = trial.rng.choice([*range(len(state.hands)), None])
    report = records.validate(records.dumps(state, seat=seat))
    trial.require(report.ok, f"the record as seat {seat} saw it fails: {report}")


_CHECKS = {
    "reading the state": check_table,
    "scoring the deal": check_end,
    "trying actions": check_legality,
    "playing on": check_purity,
    "comparing states": check_equality,
    "making a view": check_views,
    "saving and loading": check_saves,
    "validating a record with hidden hands": check_hiding,
    "sampling and choosing": check_samples,
}

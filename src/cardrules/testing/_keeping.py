"""Checks that states and views can be saved, sent and drawn."""

import json
import pickle

from cardrules import display, records
from cardrules.core._play import events, view
from cardrules.core._registry import packed
from cardrules.core._state import State
from cardrules.testing._trial import Trial


def check_views(trial: Trial, state: State) -> None:
    """A view can be hashed, turned into JSON and drawn."""
    seat = trial.rng.choice([state.turn, state.turn, None])
    seen, language = view(state, seat), trial.rng.choice(["en", "vi", "ca"])
    trial.require(hash(seen) == hash(view(state, seat)), "two views of one state differ")
    data = seen.to_dict(language)
    trial.require(json.loads(json.dumps(data)) == data, "a view's to_dict is not plain JSON")
    trial.require(seen.events == events(state, seat), "a view's events are not those of its state")
    display.svg(seen, language=language)


def check_saves(trial: Trial, state: State) -> None:
    """A record loads to an equal state, as does a pickle if the game's classes have names."""
    twins = {"record": records.loads(records.dumps(state, include_seed=True))}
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

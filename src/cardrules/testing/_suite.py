"""Runs every check on random matches of a game."""

import random
from collections.abc import Iterator
from itertools import islice
from typing import SupportsIndex

import attrs

from cardrules._checks import integer
from cardrules.cards import Seed
from cardrules.cards._seeds import seed_text
from cardrules.core._game import Game
from cardrules.core._registry import find_game
from cardrules.core._rules import Rules
from cardrules.kit._options import usual_values
from cardrules.testing import _keeping, _play
from cardrules.testing._leaks import check_leaks
from cardrules.testing._trial import LONGEST_DEAL, Trial

_CHECKS = {
    "reading the state": _play.check_table,
    "scoring the deal": _play.check_end,
    "trying actions": _play.check_legality,
    "playing on": _play.check_purity,
    "comparing states": _play.check_equality,
    "making a view": _keeping.check_views,
    "saving and loading": _keeping.check_saves,
    "validating a record with hidden hands": _keeping.check_hiding,
    "sampling and choosing": _play.check_samples,
}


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
    for path, at in trial.some(3):
        for doing, check in _CHECKS.items():
            with trial.at(path[at], doing):
                check(trial, path[at])
    for path, at in trial.some(4):
        with trial.at(path[at], "swapping unseen cards"):
            check_leaks(trial, path, at)
    for path in trial.deals:
        with trial.at(path[-1], "scoring the deal"):
            _play.check_end(trial, path[-1])
        for state in path[:8]:  # where calls are made, and most often left out of a position
            with trial.at(state, "comparing states"):
                _play.check_equality(trial, state)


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

"""Ways to write records for tests."""

import json
from importlib.resources import files

from playing import random_states

from cardrules.records import dumps, validate

RECORD_SCHEMA = json.loads((files("cardrules.records") / "schema.json").read_text("utf-8"))


def saved(state):
    return json.loads(dumps(state, include_seed=False))


def record_of(game, seed=1, rules="default", deals=1):
    return saved(random_states(game, seed, rules, deals)[-1])


def written(game, *deals, **keys):
    """A record whose deals may be given as actions apart by commas, with no hands."""
    listed = [{"actions": deal.split(", ")} if isinstance(deal, str) else deal for deal in deals]
    return {"game": game, "deals": listed, **keys}


def blind(game, *deals, **keys):
    return validate(written(game, *deals, **keys))


def where(report):
    return report.verdict, report.deal, report.action, report.seat, report.code


def tricks_of(state, by_seat=False):
    """The cards of each trick of a deal, the one in progress included."""
    plays = [(seat, str(action.card)) for seat, action in state.history if hasattr(action, "card")]
    size = len(state.hands)
    tricks = [plays[first : first + size] for first in range(0, len(plays), size)]
    if by_seat:
        return [[dict(trick).get(seat) for seat in range(size)] for trick in tricks]
    return [[card for _, card in trick] for trick in tricks]

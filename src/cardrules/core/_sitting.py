"""A table that changes between deals: players come and go, and the sitting ends."""

from collections.abc import Iterable
from typing import SupportsIndex, TypeVar, cast

import attrs

from cardrules._checks import integer, listed
from cardrules._errors import CardRulesError
from cardrules.core._match import begin_deal, between_deals, option_names, read_start
from cardrules.core._moves import apply
from cardrules.core._state import State

_S = TypeVar("_S", bound=State)


def reseat(state: _S, seats: Iterable[SupportsIndex | None]) -> _S:
    """Between deals of Phỏm or Sâm lốc, deal the next deal to a new table.

    Item ``i`` of *seats* is the old seat of the new seat ``i``, or ``None`` for a newcomer,
    whose score is 0. ``deal_number`` and ``ply`` go on counting; ``results`` and the record
    begin afresh.
    """
    setup = between_deals(state)._setup
    game, last = setup.game, len(setup.hands) - 1
    old = [s if s is None else integer("each of seats", s, 0, last) for s in listed("seats", seats)]
    for seat in old:
        if seat is not None and old.count(seat) > 1:
            raise CardRulesError(f"seat {seat} cannot take two places at the new table")
    start = state.hook_next_start()
    fields = {
        **game.dealing.reseat(start, old),
        "scores": [0 if seat is None else start.scores[seat] for seat in old],
        "deal_number": start.deal_number,
    }
    rules = attrs.evolve(setup.rules, players=len(old))
    new_start = read_start(game, rules, fields, setup.seed, ())
    own = game.dealing.read_fields({}, game.pack.sequence)
    return cast("_S", begin_deal(game, rules, new_start, setup.seed, None, own, state.ply + 1))


def end_match(state: _S) -> _S:
    """Between deals, end the match as it stands, by making this deal its ``max_deals``."""
    setup = between_deals(state)._setup
    if "max_deals" in option_names(setup.game):
        rules = attrs.evolve(setup.rules, max_deals=state.deal_number)
        end = setup.game.begin(attrs.evolve(setup, rules=rules))
        for seat, action in state.history:
            end = apply(end, action, seat)
        if end.is_over:
            return cast("_S", end)
    raise CardRulesError(
        f"a match of {setup.game.title} has no max_deals, so it cannot be cut short"
    )

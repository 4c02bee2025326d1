"""A match as a table runs it: its first deal, a stacked one, new players, and an early end."""

from collections.abc import Iterable
from typing import SupportsIndex, TypeVar, cast

import attrs

from cardrules._checks import integer, integers, listed
from cardrules._errors import CardRulesError
from cardrules.cards import Seed
from cardrules.core import _refusals as refuse
from cardrules.core._dealing import (
    Given,
    GivenHands,
    KnownCards,
    begin_deal,
    deal_after,
    deal_seed_of,
    option_names,
    read_fields,
    read_start,
    refuse_unknown,
    start_match,
)
from cardrules.core._illegal import IllegalAction
from cardrules.core._moving import stopped
from cardrules.core._registry import find_game
from cardrules.core._rules import Rules
from cardrules.core._sight import (
    Setup,
    ledger_of,
    next_start,
    path_to,
    replayed,
    state_of,
    stop_points,
)
from cardrules.core._state import State
from cardrules.core._terms import Terms
from cardrules.core._turns import checked_state

_S = TypeVar("_S", bound=State)


def new_game(
    game: str,
    rules: Rules | str = "default",
    *,
    seed: Seed | None = None,
    hands: GivenHands | None = None,
    deal_seed: Seed | None = None,
    **fields: object,
) -> State:
    """Start a match of the game with this name, as its own ``new_game`` does.

    The other keywords are its options, start fields and deal fields. A *deal_seed* deals the first
    deal alone, so it can be published once that is over.
    """
    state: State = start_match(find_game(game), rules, seed, hands, fields, deal_seed=deal_seed)
    return state


def _between_deals(state: State) -> Terms:
    """Return the terms of the finished deal, if *state* lies between two."""
    terms = checked_state(state)._table._terms
    if state.is_over or not state.is_deal_over:
        raise IllegalAction(refuse.MATCH_OVER() if state.is_over else refuse.DEAL_NOT_OVER())
    return terms


def next_deal(
    state: _S, hands: GivenHands | None = None, *, deal_seed: Seed | None = None, **fields: object
) -> _S:
    """Between deals, deal these *hands* and deal *fields* in place of the action ``deal``.

    It has no text form, so a client that sends actions cannot stack the pack. A *deal_seed* deals
    this one deal as ``new_game(seed=...)`` would deal its first.
    """
    game = _between_deals(state).game
    refuse_unknown(fields, game.deal_fields)
    known = None if hands is None else KnownCards(game.pack, hands)
    return cast("_S", deal_after(state, known, read_fields(game, fields), deal_seed_of(deal_seed)))


def reseat(
    state: _S, seats: Iterable[SupportsIndex | None], *, deal_seed: Seed | None = None
) -> _S:
    """Between deals of Phỏm or Sâm lốc, deal the next deal to a new table.

    Item ``i`` of *seats* is the old seat of the new seat ``i``, or ``None`` for a newcomer,
    whose score is 0. ``deal_number`` and ``ply`` go on counting; ``results`` and the record
    begin afresh. A *deal_seed* is as for :func:`next_deal`.
    """
    terms = _between_deals(state)
    game, seed, last = terms.game, state._setup.seed, len(terms.sizes) - 1
    old = [s if s is None else integer("each of seats", s, 0, last) for s in listed("seats", seats)]
    for seat in old:
        if seat is not None and old.count(seat) > 1:
            raise CardRulesError(f"seat {seat} cannot take two places at the new table")
    start = next_start(state)
    fields = {
        **game._reseat(start, old),
        "scores": [0 if seat is None else start.scores[seat] for seat in old],
        "deal_number": start.deal_number,
    }
    rules = attrs.evolve(terms.rules, players=len(old))
    terms = Terms(game, rules, read_start(game, rules, Given(fields, seed, ())), {}, state.ply + 1)
    return cast("_S", begin_deal(terms, Setup(seed, None, deal_seed_of(deal_seed)), None, {}))


def stop_deal(state: _S, points: Iterable[SupportsIndex] | None = None) -> _S:
    """End a deal in progress, as when a player leaves or it was misdealt.

    The table sets each seat's *points*, which are 0 by default. No hidden card is shown, the deal
    has no winner, and the match goes on.
    """
    table = checked_state(state)._table
    if table.is_over:
        raise IllegalAction(refuse.MATCH_OVER() if state.is_over else refuse.DEAL_OVER())
    game, half = table._terms.game, table.players // 2
    agreed = (0,) * table.players if points is None else integers("points", points, table.players)
    if game.zero_sum and sum(agreed):
        raise CardRulesError(
            f"the points of a deal of {game.title} must sum to 0, not {sum(agreed)}"
        )
    if game.has_pairs and agreed[:half] != agreed[half:]:
        raise CardRulesError("points must be equal for partners, who sit opposite")
    return cast("_S", state_of(stopped(table, agreed), state._secrets, state._setup))


def end_match(state: _S) -> _S:
    """Between deals, end the match as it stands, by making this deal its ``max_deals``."""
    old = _between_deals(state)
    if "max_deals" in option_names(old.game):
        rules = attrs.evolve(old.rules, max_deals=state.deal_number)
        terms = Terms(old.game, rules, old.start, old.fields, old.first_ply)
        terms.ledger, secrets = ledger_of(state), path_to(state)[0]._secrets
        end: _S = replayed(terms, secrets, state._setup, list(state.history), stop_points(state))
        if end.is_over:
            return end
    raise CardRulesError(f"a match of {old.game.title} has no max_deals, so it cannot be cut short")

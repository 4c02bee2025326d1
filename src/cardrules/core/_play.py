"""The functions that run a match of any game, and tell a seat what it knows."""

from collections.abc import Iterable
from typing import Any, Protocol, SupportsIndex, TypeAlias, TypeVar, cast

import attrs

from cardrules._checks import integer, integers, listed
from cardrules._errors import CardRulesError, quoted, wrong_type
from cardrules.cards import Seed
from cardrules.core import _dealing, _refusals as refuse, _sight, _turns
from cardrules.core._action import Action
from cardrules.core._dealing import Given, GivenHands, KnownCards
from cardrules.core._events import Event, Missed
from cardrules.core._moving import stopped
from cardrules.core._refusals import IllegalAction, Violation
from cardrules.core._registry import find_game
from cardrules.core._sight import Setup, view_key, view_of
from cardrules.core._state import State
from cardrules.core._terms import Terms
from cardrules.core._turns import actions_open, checked_seat, checked_state, take
from cardrules.core._values import Rules, Turn
from cardrules.core._view import View, deal_events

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
    found = find_game(game)
    state: State = _dealing.start_match(found, rules, seed, hands, fields, deal_seed=deal_seed)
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
    _dealing.refuse_unknown(fields, game.deal_fields)
    known = None if hands is None else KnownCards(game.pack, hands)
    fields, seed = _dealing.read_fields(game, fields), _dealing.deal_seed_of(deal_seed)
    return cast("_S", _dealing.deal_after(state, known, fields, seed))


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
    start = _sight.next_start(state)
    fields = {
        **game._reseat(start, old),
        "scores": [0 if seat is None else start.scores[seat] for seat in old],
        "deal_number": start.deal_number,
    }
    rules = attrs.evolve(terms.rules, players=len(old))
    start = _dealing.read_start(game, rules, Given(fields, seed, ()))
    terms = Terms(game, rules, start, {}, state.ply + 1)
    setup = Setup(seed, None, _dealing.deal_seed_of(deal_seed))
    return cast("_S", _dealing.begin_deal(terms, setup, None, {}))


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
    return cast("_S", _sight.state_of(stopped(table, agreed), state._secrets, state._setup))


def end_match(state: _S) -> _S:
    """Between deals, end the match as it stands, by making this deal its ``max_deals``."""
    old = _between_deals(state)
    if "max_deals" in _dealing.option_names(old.game):
        rules = attrs.evolve(old.rules, max_deals=state.deal_number)
        terms = Terms(old.game, rules, old.start, old.fields, old.first_ply)
        terms.ledger, secrets = _sight.ledger_of(state), _sight.path_to(state)[0]._secrets
        steps, stop = list(state.history), _sight.stop_points(state)
        end: _S = _sight.replayed(terms, secrets, state._setup, steps, stop)
        if end.is_over:
            return end
    raise CardRulesError(f"a match of {old.game.title} has no max_deals, so it cannot be cut short")


_T_co = TypeVar("_T_co", covariant=True)

SeatOrTurn: TypeAlias = SupportsIndex | Turn | None


class HasActions(Protocol[_T_co]):
    """A state, seen by the type of its actions."""

    @property
    def _action(self) -> _T_co: ...


class HasView(Protocol[_T_co]):
    """A state, seen by the type of its view."""

    @property
    def _view(self) -> _T_co: ...


class HasState(Protocol[_T_co]):
    """A view, seen by the type of its state."""

    @property
    def _state(self) -> _T_co: ...


def legal_actions(state: HasActions[_T_co], seat: SeatOrTurn = Turn.TURN) -> tuple[_T_co, ...]:
    """Return the actions open to *seat*, by default ``state.turn``.

    Each game's page gives their order, which never changes. ``None`` is a spectator, who
    has no action.
    """
    return actions_open(state, seat)


def apply(state: _S, action: Action | str, seat: SeatOrTurn = Turn.TURN) -> _S:
    """Return the state after *seat*, by default ``state.turn``, takes an action or its text.

    An illegal action raises :class:`IllegalAction`, and unreadable text
    :class:`NotationError`.
    """
    return take(state, action, seat)  # type: ignore[no-any-return]


def why_illegal(
    state: State | View, action: Action | str, seat: SeatOrTurn = Turn.TURN
) -> Violation | None:
    """Return the violation that :func:`apply` would raise with, or ``None`` if it would not.

    Given a view, it answers for the view's own seat.
    """
    if not isinstance(state, View):
        return _turns.why_not_by(checked_state(state), seat, _turns.read_move(state, action))
    if seat is not Turn.TURN and seat != state.seat:
        raise CardRulesError(f"a view answers only for its own seat, not for {quoted(seat)}")
    return state._why_not(action)


def read_action(game: str, text: str) -> Action:
    """Return the action that *text* names in the game of this name. It needs no state."""
    if not isinstance(text, str):
        raise wrong_type("text", "an action's text", text)
    action: Action = _turns.face_up(find_game(game).notation.read_action(text))
    return action


def view(state: HasView[_T_co], seat: SupportsIndex | None) -> _T_co:
    """Return what *seat* knows. ``None`` is a spectator."""
    sight = checked_state(state)
    return view_of(sight, checked_seat(sight, seat))  # type: ignore[no-any-return]


def events(
    state: State, seat: SupportsIndex | None, since: SupportsIndex | None = None
) -> tuple[Event, ...]:
    """Return what *seat* saw happen after ply *since*, in whichever deals that was.

    Without *since*, return this deal's events, as a view has them. If the state lacks a deal
    that is asked for, the first event is :class:`Missed`.
    """
    if since is None:
        return view(state, seat).events
    ends: list[Any] = [checked_state(state)]
    after = integer("since", since)
    while (first_ply := ends[-1]._table._terms.first_ply) > after and ends[-1]._setup.earlier:
        ends.append(ends[-1]._setup.earlier)
    told = tuple(event for end in reversed(ends) for event in deal_events(view(end, seat), after))
    return (Missed(first_ply - 1), *told) if first_ply - 1 > max(after, -1) else told


def info_key(state: State, seat: SupportsIndex | None) -> bytes:
    """Return bytes that are equal exactly when *seat* has seen the same in this deal.

    The rules and the start fields count as seen. Earlier deals do not.
    """
    return view_key(view(state, seat))

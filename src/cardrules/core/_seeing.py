"""Builds up what a seat has seen."""

import itertools
from collections.abc import Iterator
from typing import Any, SupportsIndex, TypeVar, cast

import attrs

from cardrules._checks import integer
from cardrules.cards import Card, CardSet
from cardrules.core import _refusals as refuse
from cardrules.core._action import Action
from cardrules.core._actions import cards_used
from cardrules.core._events import DealScored, Dealt, Event, MatchWon
from cardrules.core._moves import checked_seat, checked_state, legal_actions
from cardrules.core._state import State
from cardrules.core._typing import HasView
from cardrules.core._violations import Violation

_V = TypeVar("_V")


def view(state: HasView[_V], seat: SupportsIndex | None) -> _V:
    """Return what *seat* knows. ``None`` is a spectator."""
    position = checked_state(state)
    viewer = None if seat is None else checked_seat(position, seat)
    game = position._setup.game
    hands = position.hands
    legal = legal_actions(position, viewer)
    fields: dict[str, Any] = {
        "game": game.name,
        "seat": viewer,
        "hand": _own(position, hands, viewer),
        "hand_sizes": tuple(len(hand) for hand in hands),
        "legal_actions": legal,
        "unplayable": () if viewer is None else tuple(_unplayable(position, viewer, legal)),
        "events": tuple(_deal_events(position, viewer, -1)),
        "history": seen_history(position, viewer),
        "start": position._setup.start,
        **game.private_fields(position, viewer),
    }
    view_type = position.hook_view_type()
    public = {n: getattr(position, n) for n in attrs.fields_dict(view_type) if n not in fields}
    return cast("_V", view_type(**fields, **public))


def events(state: State, seat: SupportsIndex | None, since: int | None = None) -> tuple[Event, ...]:
    """Return what *seat* saw happen after ply *since*, in whichever deals that was.

    Without *since*, return this deal's events, as a view has them.
    """
    position = checked_state(state)
    viewer = None if seat is None else checked_seat(position, seat)
    if since is None:
        return tuple(_deal_events(position, viewer, -1))
    after = integer("since", since)
    ends = [position]
    while (setup := ends[-1]._setup).first_ply > after and setup.earlier is not None:
        ends.append(setup.earlier)
    return tuple(event for end in reversed(ends) for event in _deal_events(end, viewer, after))


def seen_history(state: State, viewer: int | None) -> tuple[tuple[int, Action], ...]:
    """Return this deal's seats and actions as *viewer* saw them."""
    game = state._setup.game
    return tuple((seat, game.seen_action(seat, action, viewer)) for seat, action in state.history)


def _own(state: State, hands: tuple[CardSet, ...], viewer: int | None) -> CardSet:
    return state._setup.game.pack.cards() if viewer is None else hands[viewer]


def _deal_events(state: State, viewer: int | None, since: int) -> Iterator[Event]:
    setup = state._setup
    ply = setup.first_ply
    if ply > since:
        yield Dealt(ply, state.deal_number, _own(state, setup.hands, viewer))
    for before, after in itertools.pairwise(state._path()):
        ply += 1
        if ply > since:
            yield from setup.game.events(ply, before, after._actor, after._action, after, viewer)
    if state.is_deal_over and ply > since:
        yield DealScored(ply, state.hook_points(), state.scores)
        if state.is_over:
            yield MatchWon(ply, state.winners)


def _unplayable(
    state: State, seat: int, legal: tuple[Action, ...]
) -> Iterator[tuple[Card, Violation]]:
    game = state._setup.game
    used = 0
    for action in legal:
        used |= cards_used(action)
    for card in game.sort_hand(CardSet(game.pack, state.hook_hand(seat).mask & ~used)):
        if state.is_deal_over:
            yield card, refuse.MATCH_OVER() if state.is_over else refuse.DEAL_OVER()
        else:
            violation = game.why_unplayable(state, seat, card)
            assert violation is not None, "a legal action uses this card after all"
            yield card, violation

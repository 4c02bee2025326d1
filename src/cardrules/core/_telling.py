"""Tells a seat what it knows of a state: its view, its events and its key."""

from hashlib import blake2b
from typing import Any, Final, SupportsIndex, TypeVar

from cardrules._checks import integer
from cardrules.core._events import Event, Missed
from cardrules.core._moves import checked_seat, checked_state, legal_actions
from cardrules.core._notes import Notes
from cardrules.core._protocols import HasView
from cardrules.core._state import State
from cardrules.core._view import View

_V = TypeVar("_V")
_NEW: Final[Any] = object.__new__
_SET: Final[Any] = object.__setattr__


def _viewer(state: State, seat: object) -> int | None:
    return None if seat is None else checked_seat(state, seat)


def view(state: HasView[_V], seat: SupportsIndex | None) -> _V:
    """Return what *seat* knows. ``None`` is a spectator."""
    position = checked_state(state)
    viewer = _viewer(position, seat)
    secrecy: Any = position._setup.game.secrecy
    take_notes = secrecy.notes
    seen: _V
    if take_notes is None:
        seen = secrecy._whole_view(position, viewer)
        return seen
    seen = _NEW(position.hook_view_type())
    _SET(seen, "_notes", take_notes(position, viewer))
    if viewer is None or position._is_deal_over:
        _SET(seen, "legal_actions", legal_actions(position, viewer))
    else:
        _SET(seen, "legal_actions", position.hook_legal(viewer))
    return seen


def whole_view(state: State, seat: int | None) -> View:
    """Return a view for one who will read all of it, which is quicker with the state at hand."""
    seen: View = view(state, seat)
    secrecy = state._setup.game.secrecy
    if secrecy.notes is not None:
        secrecy._complete(seen, state)
    return seen


def events(
    state: State, seat: SupportsIndex | None, since: SupportsIndex | None = None
) -> tuple[Event, ...]:
    """Return what *seat* saw happen after ply *since*, in whichever deals that was.

    Without *since*, return this deal's events, as a view has them. If the state lacks a deal
    that is asked for, the first event is :class:`Missed`.
    """
    position = checked_state(state)
    viewer = _viewer(position, seat)
    secrecy = position._setup.game.secrecy
    if since is None:
        return tuple(secrecy._deal_events(position, viewer))
    after: int = integer("since", since)
    ends = [position]
    while (setup := ends[-1]._setup).first_ply > after and setup.earlier is not None:
        ends.append(setup.earlier)
    ends.reverse()
    told = tuple([event for end in ends for event in secrecy._deal_events(end, viewer, after)])
    last_lost = setup.first_ply - 1
    return (Missed(last_lost), *told) if last_lost > max(after, -1) else told


def info_key(state: State, seat: SupportsIndex | None) -> bytes:
    """Return bytes that are equal exactly when *seat* has seen the same in this deal.

    The rules and the start fields count as seen. Earlier deals do not.
    """
    position = checked_state(state)
    viewer = _viewer(position, seat)
    key = position.hook_info_key(viewer)
    if key is not None:
        return key
    take_notes = position._setup.game.secrecy.notes
    if take_notes is not None:
        notes: Notes = take_notes(position, viewer)
        return notes.key()
    data = whole_view(position, viewer).to_dict()
    del data["results"], data["ply"]
    for event in data["events"]:
        del event["ply"]
    return blake2b(repr(data).encode(), digest_size=32).digest()

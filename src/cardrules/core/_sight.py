"""The inside of states and views: a table with secrets, and how one leads to the next."""

from collections.abc import Hashable
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Final

import attrs

from cardrules._checks import integers
from cardrules._native import mypyc_attr
from cardrules.cards.masks import NO_CARDS, Mask, Small
from cardrules.core._move import Move
from cardrules.core._moving import advance, first_table, is_face_down, seen_by, stopped, successor
from cardrules.core._secrets import BYTES, Secrets, lays_of
from cardrules.core._table import SPECTATOR, Table, in_play
from cardrules.core._terms import Outcome, Terms
from cardrules.core._values import Ledger, Result, Start


class Setup:
    """What a state knows of its match and a view does not: the seeds, and the deal before."""

    def __init__(self, seed: str, earlier: "Sight | None", deal_seed: str | None = None) -> None:
        self.seed: Final = seed
        self.deal_seed: Final = deal_seed  # what dealt this one deal, if the match's did not
        self.earlier: Final = earlier  # its last state


_NONE: Final[tuple[Any, ...]] = ()
NO_SETUP: Final = Setup("", None)
"""What a view has in place of a setup."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Sight:
    """A table with some of its secrets: the compiled base of states and views.

    A state has all the secrets, and the ``_hand`` of ``turn``. A view has only the secrets that
    its ``_viewer`` has seen, and that seat's hand.
    """

    # Fields are freed in this order, so a deal unwinds before it lets go of the one before.
    __slots__ = ("_hand", "_listed", "_secrets", "_setup", "_table", "_viewer")

    _table: Table
    _secrets: Secrets
    _setup: Setup
    _hand: Mask
    _viewer: Small
    _listed: tuple[Any, ...]  # what legal_actions last gave for turn, which needs no second check


def state_of(table: Table, secrets: Secrets, setup: Setup) -> Any:
    """Return the state at a table."""
    state: Sight = table._terms.state_type()
    state._table, state._secrets, state._setup = table, secrets, setup
    state._hand, state._listed = table.hand(table.turn, secrets), _NONE
    return state


def view_at(table: Table, seen: Secrets, viewer: Small) -> Any:
    """Return the view of a table whose ledger and any outcome are worked out."""
    view: Sight = table._terms.game._view_type()
    view._table, view._secrets, view._setup, view._viewer = table, seen, NO_SETUP, viewer
    view._hand = NO_CARDS if viewer == SPECTATOR else table.hand(viewer, seen)
    return view


def view_of(state: Sight, viewer: Small) -> Any:
    """Return what a seat, or a spectator, knows of a state."""
    table = state._table
    ledger_of(state)
    if table.is_over:
        result_of(state)
        winners_of(state)
    return view_at(table, seen_by(table, state._secrets, viewer), viewer)


def state_after(state: Sight, seat: Small, move: Move) -> Any:
    """Return the state after a legal move."""
    table = successor(state._table, seat, move)
    return state_of(table, advance(table, state._secrets, seat, move), state._setup)


def state_before(state: Sight) -> Any:
    """Return the state before the last action, or ``None`` at the start of a deal."""
    before, played = state._table._before, in_play(state._table)
    if played is not state._table:
        return state_of(played, state._secrets, state._setup)
    if before is None:
        return None
    return state_of(before, secrets_before(state._table, state._secrets), state._setup)


def replayed(terms: Terms, dealt: Secrets, setup: Setup, steps: list[Any], stop: Any) -> Any:
    """Return the state after some legal *steps*, and after a *stop* with those points, if any."""
    state = state_of(first_table(terms, dealt), dealt, setup)
    for seat, move in steps:
        state = state_after(state, seat, move)
    return state if stop is None else state_of(stopped(state._table, stop), state._secrets, setup)


def stop_points(sight: Sight) -> tuple[int, ...] | None:
    """Return the points that were set for a stopped deal, or ``None`` for any other."""
    return outcome_of(sight).points if sight._table._is_stopped() else None


def secrets_before(table: Table, secrets: Secrets) -> Secrets:
    """Return the secrets as they were before the move that led to a table."""
    before = secrets._before
    return before if before is not None and is_face_down(table._move) else secrets


def ply_of(sight: Sight) -> int:
    """Return the number of actions in the match so far."""
    return sight._table._terms.first_ply + int(sight._table._depth)


def hand_of(state: Sight, seat: Small) -> Mask:
    """Return the cards that a *seat* holds in a state."""
    return state._hand if seat == state._table.turn else state._table.hand(seat, state._secrets)


def history_of(sight: Sight, viewer: Small | None) -> list[Any]:
    """Return each seat and action of the deal as *viewer* saw them, or with ``None`` in full."""
    steps = []
    table, secrets = sight._table, sight._secrets
    while (before := table._before) is not None:
        move: Any = table._move
        if is_face_down(move) and (viewer is None or viewer == table._actor):
            move = table._terms.game._turned_over(move.verb, secrets._last_laid)
        steps.append((table._actor, move))
        table, secrets = before, secrets_before(table, secrets)
    steps.reverse()
    return steps


def path_to(state: Sight) -> list[Any]:
    """Return this deal's states, from the first to *state*."""
    states = [state]
    while (earlier := state_before(states[-1])) is not None:
        states.append(earlier)
    states.reverse()
    return states


def deal_ends(state: Sight, most: int | None = None) -> list[Any]:
    """Return the last state of each deal of the match, or of the latest few, up to *state*."""
    ends = [state]
    while len(ends) != most and (earlier := ends[-1]._setup.earlier) is not None:
        ends.append(earlier)
    ends.reverse()
    return ends


# The end of a deal. Each answer is left on the table, where every view can read it.


def points_at(table: Table, secrets: Secrets) -> tuple[int, ...]:
    """Return each seat's points for a finished deal, working them out afresh."""
    points = table.points(secrets)
    if table._terms.is_plain:
        return integers(f"the points of {table._terms.game.title}", points, table.players)
    return tuple(points)


def outcome_of(end: Sight) -> Outcome:
    """Return the outcome of a finished deal, which has at least its points."""
    table = end._table
    outcome = table._outcome
    if outcome is None:
        outcome = table._outcome = Outcome(points_at(table, end._secrets))
    return outcome


def scores_of(sight: Sight) -> tuple[int, ...]:
    """Return each seat's total."""
    table = sight._table
    if not table.is_over:
        before: tuple[int, ...] = table._terms.start.scores
        return before
    outcome = outcome_of(sight)
    if outcome.scores is None:
        outcome.scores = table._scores(outcome.points)
    return outcome.scores


def winners_of(sight: Sight) -> tuple[int, ...]:
    """Return the seats that have won the match."""
    if not sight._table.is_over:
        return ()
    outcome = outcome_of(sight)
    if outcome.winners is None:
        outcome.winners = tuple(sight._table._winners(sight, scores_of(sight)))
    return outcome.winners


def result_of(end: Sight) -> Result:
    """Return the account of a finished deal."""
    table, outcome = end._table, outcome_of(end)
    if outcome.result is None:
        outcome.shown = tuple(table._hands(end._secrets)) if table._terms.game.shows_hands else ()
        outcome.result = table._result(end._secrets, outcome.points)
    return outcome.result


def next_start(end: Sight) -> Start:
    """Return the start of the deal after a finished one."""
    return end._table._next_start(scores_of(end))


def ledger_of(sight: Sight) -> Ledger:
    """Return the results of the deals before this one."""
    known = sight._table._terms.ledger
    if known is not None:
        return known
    unsettled = [sight]
    while known is None and (earlier := unsettled[-1]._setup.earlier) is not None:
        unsettled.append(earlier)
        known = earlier._table._terms.ledger
    first = unsettled.pop()
    ledger = first._table._terms.ledger = known or Ledger()
    while unsettled:
        ledger, first = Ledger(ledger, result_of(first)), unsettled.pop()
        first._table._terms.ledger = ledger
    return ledger


# Keys.


@lru_cache(maxsize=64)
def _rules_key(game: str, rules: Any) -> bytes:
    return blake2b(repr((game, attrs.astuple(rules))).encode(), digest_size=12).digest()


def _terms_key(terms: Terms) -> bytes:
    """Return bytes that are equal where the game, the rules, the start and the fields are."""
    if not terms.key:
        start = [getattr(terms.start, field.name) for field in terms.start.__attrs_attrs__]
        fields = terms.game._fields_in_force(terms.rules, terms.start, terms.fields)
        terms.key = (
            _rules_key(terms.game.name, terms.rules)
            + repr((start, fields, terms.position)).encode()
        )
    return terms.key


def state_key(state: Sight) -> Hashable:
    """Return a value that is equal when the rest of the deal will be."""
    table = state._table
    rules = _terms_key(table._terms)[:12]
    if table.is_over:
        return rules, outcome_of(state).points
    return rules, table.turn, tuple(table._hands(state._secrets)), table._key(state._secrets)


def text_of(move: Move) -> bytes:
    """Return the text of a move, which it keeps."""
    if not move._text:
        object.__setattr__(move, "_text", str(move).encode())
    return move._text


def view_key(view: Sight) -> bytes:
    """Return bytes that are equal exactly when a seat has seen the same in a deal."""
    table, seen, viewer = view._table, view._secrets, view._viewer
    outcome = table._outcome
    own: list[object] = [viewer, seen._dealt[0], seen._stock]
    if outcome is not None:
        own.append((outcome.points, outcome.shown, table._is_stopped()))
    own += [cards for _, cards in reversed(lays_of(seen))]
    parts = [_terms_key(table._terms)]
    earlier: Table | None = table
    while earlier is not None:
        if earlier._told is not None:
            own.append((earlier._depth, earlier._told))
        move = earlier._move
        if move is not None:
            parts.append(BYTES[earlier._actor])
            parts.append(text_of(move))
        earlier = earlier._before
    parts.append(b"\xff" + repr(own).encode())
    return b"".join(parts)

"""What a trick game's rules, encoding and rules of thumb read from its state, on masks."""

from typing import Any

from cardrules.cards.masks import ACES, EVERY_RANK, Mask, Small, without
from cardrules.kit._trick_state import TrickState, given_to


def phase_of(state: TrickState) -> Any:
    """Return the state's phase."""
    return state._phase


def cards_held(state: TrickState, seat: Small) -> Mask:
    """Return the hand of *seat*."""
    phase = state._phase
    return given_to(phase._holders, without(phase._cards, state._gone), seat)


def cards_playable(state: TrickState) -> Mask:
    """Return the cards that ``turn`` may play: none while a round is asking."""
    return state._playable


def cards_gone(state: TrickState) -> Mask:
    """Return every card played."""
    return state._gone


def cards_taken(state: TrickState) -> Mask:
    """Return the cards of the finished tricks."""
    return state._taken


def cards_played(state: TrickState, seat: Small) -> Mask:
    """Return the cards that *seat* has played."""
    return given_to(state._phase._holders, state._gone, seat)


def cards_won(state: TrickState, seat: Small) -> Mask:
    """Return the cards in the tricks that *seat* has won."""
    return given_to(state._won, state._taken, seat)


def cards_winning(state: TrickState) -> Mask:
    """Return the cards that would take the trick in progress."""
    return state._winning


def suit_led(state: TrickState) -> Mask:
    """Return the suit led to the trick in progress, if any."""
    return state._led


def suits_void(state: TrickState, seat: Small) -> Mask:
    """Return the whole of each suit that *seat* has failed to follow."""
    return (state._voids >> seat & ACES) * EVERY_RANK


def seat_leading(state: TrickState) -> Small:
    """Return the seat that leads the current trick."""
    return state._leader


def seat_winning(state: TrickState) -> Small:
    """Return the seat whose card is best in the trick in progress."""
    return state._winner

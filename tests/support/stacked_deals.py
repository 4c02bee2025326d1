"""Stacks hands, plays scripts, and reads what the seats are told."""

import pytest

from cardrules import IllegalAction, apply, events, legal_actions, why_illegal

LANGUAGES = ("en", "vi", "ca")


def stack(pack, sizes, *hands):
    """Return *hands* made up to these *sizes* with the other cards, dealt round in pack order."""
    stacked = [list(pack.cards(hand)) for hand in hands] + [[] for _ in sizes[len(hands) :]]
    spare = [card for card in pack if not any(card in hand for hand in stacked)]
    while short := [hand for hand, size in zip(stacked, sizes, strict=True) if len(hand) < size]:
        for hand in short:
            hand.append(spare.pop(0))
    return stacked


def rotated(by_seat, steps):
    """Return the entries moved on *steps* seats."""
    return [by_seat[(seat - steps) % len(by_seat)] for seat in range(len(by_seat))]


def seats_from(first, players):
    return [(first + on) % players for on in range(players)]


def run(state, script):
    """Apply actions set apart by commas. ``2: pass`` is seat 2's; others are ``turn``'s."""
    for entry in filter(str.strip, script.split(",")):
        seat, _, action = entry.rpartition(":")
        state = apply(state, action, int(seat) if seat else state.turn)
    return state


def play_cards(state, cards):
    """Play single cards in turn."""
    return run(state, ",".join(cards.split()))


def finish(state):
    """Take the first legal action until the deal is over."""
    while not state.is_deal_over:
        state = apply(state, legal_actions(state)[0])
    return state


def legal(state, seat=None):
    """Return the text of each legal action, in order."""
    return [str(action) for action in legal_actions(state, state.turn if seat is None else seat)]


def texts(values):
    return [str(value) for value in values]


def expect(state, waiting, options):
    """Check who is awaited, and that each seat has just its *options*, in order."""
    assert state.is_deal_over is False
    assert (state.turn, list(state.waiting)) == (waiting[0], waiting)
    for seat in range(len(state.scores)):
        assert legal(state, seat) == options.get(seat, []), (seat, texts(state.hands))


def step(state, seat, action):
    """Apply an action's text, and check that the history has it."""
    after = apply(state, action, seat)
    actor, last = after.history[-1]
    assert (actor, str(last)) == (seat, action)
    return after


def refused(state, action, code, message, by=None, **params):
    """Check how an action is refused. *params* are compared as text."""
    seat = state.turn if by is None else by
    violation = why_illegal(state, action, seat)
    assert violation is not None, f"{action} is accepted"
    assert (violation.code, violation.message) == (code, message), violation
    assert {name: str(value) for name, value in violation.params.items()} == {
        name: str(value) for name, value in params.items()
    }, violation.params
    assert len({violation.describe(language) for language in LANGUAGES}) == len(LANGUAGES)
    assert str(action) not in legal(state, seat)
    with pytest.raises(IllegalAction) as raised:
        apply(state, action, seat)
    assert raised.value.violation == violation


def code_of(state, action, by=None):
    """Return the code of the rule that an action breaks, if it breaks one."""
    violation = why_illegal(state, action, state.turn if by is None else by)
    return None if violation is None else violation.code


def news(state, viewer=None):
    """Return the events of the last action."""
    return list(events(state, viewer, since=state.ply - 1))


def told(state, viewer=None):
    """Return the last action's events as sentences in English, Vietnamese and Catalan."""
    return [tuple(map(event.describe, LANGUAGES)) for event in news(state, viewer)]


def paid(payments):
    """Return payments as (payer, payee, amount, reason)."""
    return [(p.payer, p.payee, p.amount, p.reason) for p in payments]


def same_position(one, other):
    """Say whether two states are equal, checking what equal states must share."""
    if one != other:
        return False
    assert hash(one) == hash(other)
    for seat in range(len(one.scores)):
        assert legal_actions(one, seat) == legal_actions(other, seat)
    return True

"""What our own games must do besides passing check_game, and with what we know of their rules."""

import copy
import enum
import itertools
import json
import pickle
import random
import re

import attrs
import pytest
from hypothesis import given, settings, strategies as st
from playing import CARD, GAMES, games, random_states

import cardrules
from cardrules import IllegalAction, apply, legal_actions, records, view, why_illegal
from cardrules.cards import Card, CardSet
from cardrules.core._registry import find_game

pytestmark = pytest.mark.parametrize("game", GAMES)
few = settings(max_examples=max(8, settings.default.max_examples // 6))


def some(states, count=6):
    """The first and last states, and a few between."""
    return [states[0], *random.Random(len(states)).choices(states, k=count), states[-1]]


def seats(state):
    return range(len(state.hands))


def candidates(game, states, rng):
    """Actions that were legal for someone at some time, and made-up ones."""
    found = [rng.choice(legal_actions(state)) for state in states if not state.is_over]
    description = find_game(game)
    pack = [str(card) for card in description.pack]
    for verb, size in itertools.product(description.notation.verbs, range(5)):
        cards = rng.choices(pack, k=size)
        for text in (" ".join([verb, *cards]), f"{verb} {size}", f"{verb} {' on '.join(cards)}"):
            try:
                found.append(description.notation.read_action(text))
            except cardrules.NotationError:
                continue
    return [*found, cardrules.Deal(), cardrules.phom.Draw(), cardrules.hearts.Play("2C")]


@few
@given(data=st.data())
def test_apply_accepts_exactly_the_legal_actions_and_why_illegal_agrees(game, data):
    states = data.draw(games(game))
    rng = random.Random(len(states))
    pool = candidates(game, states, rng)
    for state in some(states, 4):
        own = [find_game(game).notation.card_verb + f" {card}" for card in state.hands[state.turn]]
        for seat in (*seats(state), None):
            legal = legal_actions(state, seat)
            tried = [*rng.sample(pool, min(25, len(pool))), *legal[:15]]
            for action in tried + [find_game(game).notation.read_action(text) for text in own]:
                violation = why_illegal(state, action, seat)
                assert (violation is None) == (action in legal)
                if violation is None:
                    assert apply(state, action, seat).ply == state.ply + 1
                    continue
                with pytest.raises(IllegalAction) as caught:
                    apply(state, action, seat)
                assert caught.value.violation == violation
                assert len({violation.describe(language) for language in ("en", "vi", "ca")}) == 3


@given(data=st.data())
def test_there_is_always_a_move_and_the_common_fields_agree(game, data):
    states = data.draw(games(game))
    assert states[-1].is_deal_over
    for ply, (state, after) in enumerate(itertools.pairwise(states)):
        legal = legal_actions(state)
        assert type(legal) is tuple
        assert len(set(legal)) == len(legal) > 0
        assert legal == legal_actions(state, state.turn)
        assert not {"pass", "draw"} & {str(action) for action in legal[1:3]}
        assert (state.ply, state.winners, state.waiting[0]) == (ply, (), state.turn)
        if state.is_deal_over:
            assert all(legal_actions(state, seat) == (cardrules.Deal(),) for seat in seats(state))
            assert (after.previous, after.history) == (None, ())
        else:
            assert after.previous == state
            assert after.history[:-1] == state.history
            points = after.results[-1].points if after.is_deal_over else [0] * len(state.hands)
            assert after.scores == tuple(map(sum, zip(state.scores, points, strict=True)))
    last = states[-1]
    assert type(last.turn) is int
    assert last.is_over == bool(last.winners) == (not legal_actions(last)) == (not last.waiting)


@few
@given(data=st.data())
def test_cards_are_conserved(game, data):
    states = data.draw(games(game, deals=1))

    def everywhere(state):
        held = [card for hand in state.hands for card in hand]
        if game == "phom":
            melded = [card for meld in state.melds for card in meld.cards]
            return [*held, *state.stock, *itertools.chain(*state.piles), *melded]
        pack, passes = state.hands[0].pack, getattr(state, "is_passing", False)
        moved = [a for _, a in state.history if passes or str(a).startswith("play")]
        return held + [card for a in moved for card in CardSet(pack, a.mask)]

    dealt = sorted(map(str, everywhere(states[0])))
    assert len(set(dealt)) == len(dealt)
    for state in states:
        assert sorted(map(str, everywhere(state))) == dealt


def assert_frozen(value):
    if isinstance(value, tuple):
        for item in value:
            assert_frozen(item)
    elif attrs.has(type(value)):
        for field in attrs.fields(type(value)):
            with pytest.raises(AttributeError):
                setattr(value, field.name, None)
            assert_frozen(getattr(value, field.name))
    else:
        kinds = int | str | bytes | Card | CardSet | enum.Enum | cardrules.State | None
        assert isinstance(value, kinds)


def test_nothing_public_can_be_changed(game):
    for state in some(random_states(game, 1), 2):
        for value in (state, view(state, state.turn)):
            assert not hasattr(value, "__dict__")
            for name in [name for name in dir(value) if not name.startswith("_")] + ["new"]:
                with pytest.raises(AttributeError):
                    setattr(value, name, None)
                with pytest.raises(AttributeError):
                    delattr(value, name)
                if name != "new" and not callable(getattr(value, name)):
                    assert_frozen(getattr(value, name))


@few
@given(data=st.data())
def test_states_views_and_actions_round_trip(game, data):
    for state in some(data.draw(games(game)), 3):
        seen = view(state, state.turn)
        saved = records.dumps(state)
        for twin in (pickle.loads(pickle.dumps(state)), copy.deepcopy(state), records.loads(saved)):
            assert (twin, hash(twin)) == (state, hash(state))
            assert (view(twin, state.turn), records.dumps(twin)) == (seen, saved)
        assert copy.copy(state) == state
        assert (pickle.loads(pickle.dumps(seen)), hash(copy.deepcopy(seen))) == (seen, hash(seen))
        assert json.loads(json.dumps(seen.to_dict("vi"))) == seen.to_dict("vi")
        for action in seen.legal_actions[:10]:
            after = apply(state, action)
            assert apply(state, str(action)) == after
            assert apply(state, pickle.loads(pickle.dumps(action))) == after
            assert after.is_deal_over or not after.history or after.history[-1][1] == action


def test_states_differ_by_move_and_by_seed_which_stays_secret(game):
    states = random_states(game, "a secret")
    assert len(set(states)) == len(states)
    hands = states[0].hands
    assert cardrules.new_game(game, hands=hands, seed=1) != cardrules.new_game(game, hands=hands)
    for state in some(states):
        seen = view(state, 0)
        assert "a secret" not in repr(state) + str(state) + repr(seen)
        assert b"a secret" not in pickle.dumps(seen)


@few
@given(data=st.data())
def test_events_since_a_ply_are_those_that_a_client_missed(game, data):
    states = data.draw(games(game))
    last = states[-1]
    for seat in (0, None):
        whole = cardrules.events(last, seat, since=-1)
        ends = [state for state in states if state.is_deal_over]
        assert whole == sum((view(end, seat).events for end in ends), ())
        assert cardrules.events(last, seat) == view(last, seat).events
        for state in some(states, 2):
            seen = cardrules.events(state, seat, since=-1)
            assert seen + cardrules.events(last, seat, since=state.ply) == whole
        assert {event.ply for event in whole} == set(range(last.ply + 1))


@few
@given(data=st.data())
def test_each_card_is_either_playable_or_has_a_reason(game, data):
    for state in some(data.draw(games(game))):
        for seat in seats(state):
            seen = view(state, seat)
            used = {card for action in seen.legal_actions for card in uses(state, action)}
            assert {card for card, _ in seen.unplayable} == set(seen.hand) - used


def uses(state, action):
    return CardSet(state.hands[0].pack, action.mask)


def known_to(seat, game, states):
    """The cards whose place the rules let a seat know or infer, found without any view."""
    first, last = states[0], states[-1]
    known = {card for state in states if seat is not None for card in state.hands[seat]}
    for actor, action in last.history:
        if actor == seat or not str(action).startswith("pass"):
            known |= set(uses(last, action))
    pack = first.hands[0].pack
    if game == "hearts":
        known |= set(pack.cards("2C 3C"))
    if game == "terceti":
        tops = [card for card in pack if card.rank <= 3 and any(last.declarations)]
        known |= {pack.card("5o"), *tops}
    if game == "samloc":
        order = find_game(game).sort_hand(pack.cards(pack))
        lowest = min(order.index(card) for hand in first.hands for card in hand)
        known |= set(order[: lowest + 1])
    return {str(card) for card in known}


def shows_at_once(state):
    return str(legal_actions(state)[0]) in ("u_khan", "instant_win")


@given(data=st.data())
def test_nothing_leaks(game, data):
    """Swap two cards that a seat has not seen: all that it is told stays the same."""
    states = data.draw(games(game, deals=1))
    rng = random.Random(data.draw(st.integers(0, 1000)))
    states = states[: rng.randrange(1, len(states))]
    state, seat = states[-1], rng.choice([*seats(states[0]), None])
    known = known_to(seat, game, states)
    unseen = [str(card) for card in find_game(game).cards(state.rules) if str(card) not in known]
    record = json.loads(records.dumps(state))
    deals = json.dumps(record["deals"])
    pool = rng.sample(candidates(game, states, rng), 5)
    for _ in range(4 if len(unseen) > 1 else 0):
        a, b = rng.sample(unseen, 2)
        swapped = re.sub(rf"\b({a}|{b})\b", lambda m, a=a, b=b: a if m[0] == b else b, deals)
        report = records.validate({**record, "deals": json.loads(swapped)})
        if not report.ok:  # the swap broke a rule, such as following suit
            continue
        other = report.state
        if not state.history and (shows_at_once(state) or shows_at_once(other)):
            continue
        assert (other.turn, other.waiting) == (state.turn, state.waiting)
        assert view(other, seat) == view(state, seat)
        assert records.dumps(other, seat=seat) == records.dumps(state, seat=seat)
        verb = find_game(game).notation.card_verb
        for action in (*pool, f"{verb} {a}", f"{verb} {b}"):
            assert why_illegal(other, action, seat) == why_illegal(state, action, seat)


def test_the_leak_test_has_cards_to_swap(game):
    states = random_states(game, 2)[:12]
    assert len(known_to(0, game, states)) < 34


@few
@given(data=st.data())
def test_a_record_as_one_seat_saw_it_holds_no_more_and_never_fails(game, data):
    states = data.draw(games(game, deals=1))
    states = states[: data.draw(st.integers(1, len(states)))]
    for seat in (0, None):
        text = records.dumps(states[-1], seat=seat)
        cards = set(CARD.findall(text))
        assert cards <= known_to(seat, game, states)
        assert "seed" not in text
        assert records.validate(text).ok


@given(data=st.data())
def test_hiding_any_cards_of_a_legal_record_never_makes_it_invalid(game, data):
    state = data.draw(st.sampled_from(data.draw(games(game, deals=3))[::-1]))
    rng = random.Random(data.draw(st.integers(0, 1000)))
    record = json.loads(records.dumps(state, include_seed=rng.random() < 0.2))
    record.get("start", {}).pop("starter", None)

    def hide(text, chance):
        return CARD.sub(lambda m: "??" if rng.random() < chance else m[0], text)

    for deal in record["deals"]:
        chance = rng.choice([0, 0.05, 0.5, 1])
        deal["hands"] = [None if rng.random() < chance else hide(h, chance) for h in deal["hands"]]
        in_play = rng.choice([0, 0, 0.02])
        deal["actions"] = [hide(a, chance if "pass" in a else in_play) for a in deal["actions"]]
        if "stock" in deal:
            deal["stock"] = hide(deal["stock"], chance)
        for key in ("hands", "stock", "points"):
            if rng.random() < 0.25:
                deal.pop(key, None)
    report = records.validate(record)
    assert report.ok, report
    if report.state is not None and "seed" not in record:
        assert (report.state.hands, report.state.scores) == (state.hands, state.scores)

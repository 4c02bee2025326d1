"""What Oh Hell, Briscola and gin rummy get from their rules alone."""

import collections
import functools
import itertools
import json
import random

import attrs
import briscola
import gin_rummy
import oh_hell  # noqa: F401
import pytest
from playing import CARD, random_states

import cardrules
from cardrules import apply, bots, core, display, engine, legal_actions, records, view
from cardrules.adapters import Codec
from cardrules.cards import FRENCH, SPANISH, Card
from cardrules.testing import check_game

every_game = pytest.mark.parametrize("game", ["oh_hell", "briscola", "gin_rummy"])


@functools.cache
def deal_of(game, seed=1):
    if game != "gin_rummy":
        return random_states(game, seed)
    states, rng = [cardrules.new_game(game, seed=seed)], random.Random(seed)
    while not (state := states[-1]).is_deal_over:  # each seat plays for the least deadwood
        legal, hand = legal_actions(state), state.hands[state.turn]
        if state.has_drawn:
            action = min(legal[::-1], key=lambda a: gin_rummy.arranged(hand - a.cards).points)
        else:
            action = rng.choice(legal)
        states.append(apply(state, action))
    return states


def bare(state, seats=True):
    actions = [f"{seat} {action}" if seats else str(action) for seat, action in state.history]
    return {"game": state.game, "deals": [{"actions": actions}]}


@every_game
def test_it_conforms(game):
    check_game(game, matches=1)


@every_game
def test_a_seat_is_told_just_the_cards_that_it_has_seen(game):
    states = deal_of(game)
    pack = {*map(str, states[0].hands[0].pack)}
    seen = {str(states[0].upcard if game == "gin_rummy" else states[0].turned)}
    for at, state in enumerate(states[:-1]):
        seen |= {*map(str, state.hands[1])}
        seen |= {str(card) for _, action in state.history[-1:] for card in action.cards}
        mine = view(state, 1)
        assert {*map(str, mine.unseen)} == pack - seen
        if at % 9 == 0:
            told = json.dumps(mine.to_dict()) + records.dumps(state, seat=1) + str(mine)
            assert {*CARD.findall(told)} == seen


@every_game
def test_a_sample_gives_the_same_view_and_record_at_any_point(game):
    states = deal_of(game)
    for state in *states[::7], *states[-2:]:
        for seat in 0, None:
            seen = view(state, seat)
            sample = engine.sample_state(seen, seed=1)
            assert view(sample, seat) == seen
            assert records.dumps(sample, seat=seat) == records.dumps(state, seat=seat)
    assert cardrules.View.from_dict(view(states[-3], 1).to_dict()) == view(states[-3], 1)
    late = view(states[-6], states[-6].turn)
    assert bots.Search(20, seed=1)(late) in late.legal_actions


def shrunk(game, cards, size):
    members = {
        "name": "shrunk",
        "cards": lambda self, rules: cards,
        "hand_sizes": lambda self, rules, start: (size, size),
    }
    core.register(type("Shrunk", (game,), members)())


@pytest.mark.parametrize(
    ("game", "cards", "actions"),
    [
        (briscola.Briscola, SPANISH.cards("1o 2o 3o 4o 1c 2c 3c 4c"), "1o,2c,2o,3c"),
        (
            gin_rummy.GinRummy,
            FRENCH.cards("AC 2C 3C 4C AD 2D 3D 4D 5D 6D"),
            "take,discard AC,draw,discard 2D,draw,discard 2C,take,discard 3D",
        ),
    ],
)
def test_samples_are_the_deals_that_rejection_keeps_and_as_often(game, cards, actions):
    shrunk(game, cards, 2)
    own, rest = [*cards][:2], [*cards][2:]

    def played(order):
        state = cardrules.new_game("shrunk", hands=[own, order[:2]], stock=order[2:])
        for action in actions.split(","):
            if cardrules.why_illegal(state, action):
                return None
            state = apply(state, action)
        return state

    def deal(state):
        record = json.loads(records.dumps(state))["deals"][0]
        return record["hands"][1], *record["stock"].split()[:4]

    turned, mine = rest[1], rest[2]
    others = [card for card in rest if card not in (turned, mine)]
    place = 1 if game is briscola.Briscola else 2  # that of the card which seat 0 draws
    kept = {}
    for a, b, *below in itertools.permutations(others, 4):
        below += [card for card in others if card not in (a, b, *below)]
        below.insert(place - 1, mine)
        if (state := played([a, b, turned, *below])) is not None:
            kept.setdefault(view(state, 0), set()).add(deal(state))
    seen, fitting = max(kept.items(), key=lambda item: len(item[1]))
    sampler = engine.Sampler(seen, seed=1)
    drawn = collections.Counter(deal(sampler.draw()) for _ in range(25 * len(fitting)))
    assert set(drawn) == fitting
    assert sum((n - 25) ** 2 / 25 for n in drawn.values()) < 2 * len(fitting) + 10


def test_samples_of_oh_hell_keep_to_voids_and_fill_the_stock_evenly():
    hands = ["AC 2D", "KH 3H", "2C 4D", "5C 6D"]
    state = cardrules.new_game("oh_hell", deal_number=9, hands=hands, stock="7S")
    for action in *["bid 0"] * 4, "AC", "KH", "2C", "5C":
        state = apply(state, action)
    sampler = engine.Sampler(view(state, 0), seed=1)
    samples = [sampler.draw() for _ in range(1000)]
    held = collections.Counter(card for sample in samples for card in sample.hands[1])
    assert FRENCH.cards(held.keys()) == view(state, 0).unseen - FRENCH.cards(
        [card for card in FRENCH if card.suit == "clubs"]
    )
    clubs_on_top = sum(sample.stock[0].suit == "clubs" for sample in samples)
    assert abs(clubs_on_top - 1000 * 10 / 45) < 45


@every_game
@pytest.mark.parametrize("seed", [1, 2])
def test_a_seats_record_validates_and_so_do_the_actions_alone(game, seed):
    states = deal_of(game, seed)
    for state in states[len(states) // 2], states[-1]:
        for record in records.dumps(state, seat=seed - 1), bare(state, seats=seed == 1):
            assert records.validate(record).ok


@every_game
@pytest.mark.parametrize("seats", [True, False])
def test_a_card_played_twice_is_invalid_with_no_hands(game, seats):
    end = deal_of(game)[-1]
    record, history = bare(end, seats), [action for _, action in end.history]
    first = next(
        at for at, a in enumerate(history) if a.cards and history[at + 1].verb in ("play", "draw")
    )
    actions = record["deals"][0]["actions"]
    actions[first + 8] = actions[first + 8].replace(
        str(history[first + 8].cards), str(history[first].cards)
    )
    report = records.validate(record)
    assert (report.verdict, report.action) == ("invalid", first + 9)


def test_a_discard_that_was_picked_up_may_be_discarded_again():
    def verdict(*actions):
        return records.validate({"game": "gin_rummy", "deals": [{"actions": actions}]}).verdict

    opening = "draw", "discard 5H", "take", "discard 2C", "draw"
    assert verdict(*opening, "discard 3C", "draw", "discard 5H") == "consistent"
    assert verdict(*opening, "discard 5H") == "invalid"
    assert verdict(*opening, "discard 3C", "take", "discard 5H", "draw", "discard 3C") == "invalid"
    assert verdict("draw", "draw") == verdict("take", "discard 5H", "2 draw") == "invalid"


def test_a_revoke_in_oh_hell_is_proved_whatever_was_turned():
    plays = ["0 2C", "1 3D", "2 4C", "3 5C", "3 6C", "0 7C", "1 8C"]
    report = records.validate({"game": "oh_hell", "deals": [{"actions": ["bid 0"] * 4 + plays}]})
    assert (report.code, report.seat, report.action) == ("must_follow_suit", 1, 6)


def test_a_turned_card_that_is_only_supposed_is_never_reported():
    record = json.loads(records.dumps(deal_of("oh_hell")[-1], include_seed=False))
    del record["deals"][0]["stock"]
    report = records.validate(record)
    assert (report.verdict, report.state) == ("consistent", None)
    assert "turned up is not recorded" in report.unchecked[0]


@pytest.mark.parametrize("game", ["oh_hell", "briscola"])
def test_the_points_in_a_seats_record_are_checked(game):
    record = json.loads(records.dumps(deal_of(game)[-1], seat=0))
    record["deals"][0]["points"][0] += 1
    assert records.validate(record).code == "wrong_points"


@every_game
def test_it_has_ids_an_observation_and_pictures(game):
    codec, states = Codec(f"{game}_v0"), deal_of(game)[:-1]
    for state in states[::5] + states[-1:]:
        seen = view(state, state.turn)
        assert all(codec.action(seen, codec.spell(a)) == a for a in seen.legal_actions)
        assert codec.observe(view(engine.sample_state(seen, 1), seen.seat)) == codec.observe(seen)
    assert len({bytes(codec.observe(view(state, 0))) for state in states}) == len(states)
    assert "<svg" in display.svg(states[5])


@attrs.define
class Peeking(gin_rummy.Table):
    """Leaks one fact, once, and names no card."""

    is_next_red: bool | None = None

    def look(self, secrets):
        if not self.upcard:
            return super().look(secrets)
        return next(iter(FRENCH.from_mask(secrets.in_stock(2)))).suit in ("hearts", "diamonds")

    def hear(self, told):
        if isinstance(told, Card):
            super().hear(told)
            self.must_look = True
        else:
            self.is_next_red = told


def test_a_planted_leak_of_the_stock_is_caught():
    core.register(type("Leaky", (gin_rummy.GinRummy,), {"name": "leaky", "table": Peeking})())
    with pytest.raises(AssertionError, match="leaky: look leaks the stock"):
        check_game("leaky", matches=1)

"""What the library does with the secrets of a table in plain Python: keep, sample and read them."""

import collections
import gc
import itertools
import json
import math
import pickle
import random
import types

import attrs
import pytest
from first_whist import Play
from other_kinds import BlindGame, StockGame
from playing import CARD, GAMES, random_states

import cardrules
from cardrules import CardRulesError, View, apply, core, engine, legal_actions, records, view
from cardrules.cards import FRENCH, Card, CardSet
from cardrules.core import _registry
from cardrules.core._secrets import UNSEEN
from cardrules.core._sight import path_to
from cardrules.testing import check_game

SEVEN = FRENCH.cards("AC 2C 3C 4C 5C 6C 7C")


@attrs.frozen
class Draw(cardrules.Action):
    pass


@attrs.frozen
class Take(cardrules.Action):
    pass


@attrs.frozen
class Lay(cardrules.Action):
    cards: CardSet
    is_face_down = True


@attrs.define
class Scripted(core.Table):
    """Two seats do as the game's ``script`` says. Where it says ``low``, the lowest card is played.

    ``take`` picks up the ``top`` card, and ``give`` lays a card for the other seat to receive.
    """

    top: Card | None = None
    done: int = 0

    def step(self):
        return self._terms.game.script.split(", ")[self.done].split()

    def begin(self):
        self.turn = int(self.step()[0])
        self.turn_up()

    def hear(self, card):
        self.top = card

    def moves(self, seat, hand):
        cards = FRENCH.from_mask(hand)
        lays = [Lay(FRENCH.cards([card])) for card in cards]
        plays = [Play(card) for card in cards]
        by_word = {"draw": [Draw()], "take": [Take()], "play": plays, "low": plays[:1]}
        return (by_word | {"keep": [Lay(FRENCH.cards())]}).get(self.step()[1], lays)

    def play(self, seat, move):
        match self.step()[1]:
            case "draw":
                self.draw(seat)
            case "take":
                self.pick_up(seat, self.top.mask)
            case "give":
                self.receive(1 - seat, seat, 1)
            case "give_both":
                self.receive(1 - seat, seat, 2)
            case "play" | "low":
                self.top = move.card
        self.done += 1
        self.is_over = self.done == len(self._terms.game.script.split(", "))
        self.turn = seat if self.is_over else int(self.step()[0])

    def points(self, secrets):
        return [self.hand(seat, secrets) & 1 for seat in (0, 1)]  # for the ace of clubs


class ScriptedGame(StockGame):
    name = title = "scripted"
    table, actions = Scripted, (Play, Draw, Take, Lay)

    def __init__(self, script, shows_hands=False, cards=SEVEN):
        self.script, self.shows_hands, self.in_use = script, shows_hands, cards

    def cards(self, rules):
        return self.in_use

    def hand_sizes(self, rules, start):
        return 2, 2


@pytest.fixture(autouse=True)
def registry(monkeypatch):
    monkeypatch.setattr(_registry, "_games", dict(_registry._games))
    core.register(StockGame())
    core.register(BlindGame())


def scripted(script, *actions, **keywords):
    core.register(ScriptedGame(script, **keywords))
    state = cardrules.new_game("scripted", hands=["AC 2C", "3C 4C"], stock="5C 6C 7C")
    for action in actions:
        state = apply(state, action)
    return state


def hands(state):
    return [str(hand) for hand in state.hands]


# Where the cards are.


def test_a_card_that_was_picked_up_can_be_passed():
    state = scripted("0 play, 1 take, 1 give, 0 play, 0 play", "AC", "take", "lay AC")
    assert hands(state) == ["AC 2C", "3C 4C"]
    assert hands(apply(state, "AC")) == ["2C", "3C 4C"]


def test_a_card_that_was_passed_can_be_picked_up_by_its_giver():
    state = scripted("0 give, 1 play, 0 take, 0 play", "lay AC", "AC", "take")
    assert hands(state) == ["AC 2C", "3C 4C"]
    assert str(view(state, 0).hand) == "AC 2C"


def test_no_cards_laid_face_down_are_an_action_like_any_other():
    state = scripted("0 lay, 1 keep, 1 play", "lay AC", "lay")
    assert [str(action) for _, action in state.history] == ["lay AC", "lay"]
    assert hands(state.previous.previous) == ["AC 2C", "3C 4C"]
    assert pickle.loads(pickle.dumps(state)) == state


@pytest.mark.parametrize(
    ("script", "actions", "cause"),
    [
        ("0 give, 0 lay", ["lay AC", "lay 2C"], "face down after a seat has received"),
        ("0 draw, 0 draw, 0 draw", ["draw"] * 3, "takes a card from an empty stock"),
    ],
)
def test_what_the_secrets_cannot_follow_is_refused(script, actions, cause):
    with pytest.raises(CardRulesError, match=cause):
        scripted(script, *actions)


def test_hands_are_shown_only_at_the_end_and_only_if_the_game_says_so():
    state = scripted("0 play, 0 play", "AC", shows_hands=True)
    end = view(apply(state, "2C"), None)
    assert (view(state, None).shown_hands, end.shown_hands) == (
        (),
        (FRENCH.cards(), state.hands[1]),
    )
    assert [str(event) for event in end.events[-2:-1]] == ["seat 1 shows 3C 4C"]
    assert str(end.unseen) == "6C 7C"
    assert not hasattr(view(scripted("0 play", "AC"), None), "shown_hands")


# What a seat is told.


def with_cards_seen(seed):
    """Yield states of a game with a stock, each with a seat and the cards that it has seen."""
    states = random_states("eights", seed)
    for seat in (0, 1, None):
        seen = set()
        for state in states:
            seen |= {str(state.top), *map(str, () if seat is None else state.hands[seat])}
            yield state, seat, seen


def cards_in(value):
    """Return every card that a value holds however deep, in any form but a table's own masks."""
    found = set()
    for part in reached(value):
        if isinstance(part, Card | CardSet | str):
            found.update(CARD.findall(str(part)))
        elif isinstance(part, core.Secrets):
            in_stock = [FRENCH.at(index) for index in part._stock if index != UNSEEN]
            found.update(map(str, [*FRENCH.from_mask(part._dealt[0] | part._laid[0]), *in_stock]))
    return found


def reached(value):
    """Return all that a value leads to, short of what is the same in every match."""
    shared = (type, types.ModuleType, types.FunctionType, core.Game, type(FRENCH))
    found, pending = {}, [value]
    while pending:
        part = pending.pop()
        if id(part) not in found and not isinstance(part, shared):
            found[id(part)] = part
            if type(part).__name__ != "CardActions":
                pending += gc.get_referents(part)
    return list(found.values())


@pytest.mark.parametrize("seed", range(3))
def test_a_seat_is_told_of_the_stock_only_what_it_drew_or_saw_turned_up(seed):
    for state, seat, seen in with_cards_seen(seed):
        mine = view(state, seat)
        told = {
            "data": json.dumps(mine.to_dict()),
            "text": f"{mine} {mine!r}",
            "events": cardrules.events(state, seat, since=-1),
            "view": mine,
            "pickle": pickle.loads(pickle.dumps(mine)),
        }
        for way, value in told.items():
            assert cards_in(value) <= seen, way
        assert cards_in(told["events"]) == cards_in(mine) == seen
        assert len(cards_in(state)) == 52


@pytest.mark.parametrize("seed", range(3))
def test_a_seats_record_has_of_the_stock_only_what_it_has_seen(seed):
    for state, seat, seen in with_cards_seen(seed):
        record = records.dumps(state, seat=seat)
        assert cards_in(record) <= seen
        assert "seed" not in json.loads(record)


def test_a_views_pickle_is_the_same_whatever_its_seat_has_not_seen():
    one = scripted("0 draw, 1 draw, 1 lay, 0 play", "draw", "draw", "lay 3C")
    other = cardrules.new_game("scripted", hands=["AC 2C", "7C 4C"], stock="5C 6C 3C")
    for action in ("draw", "draw", "lay 4C"):
        other = apply(other, action)
    for seat in (0, None):
        assert pickle.dumps(view(one, seat)) == pickle.dumps(view(other, seat))
    assert pickle.dumps(view(one, 1)) != pickle.dumps(view(other, 1))


@pytest.mark.parametrize("game", [*GAMES, "eights", "blind", "first_whist"])
def test_a_view_leads_to_no_state_seed_or_unseen_card(game):
    states = random_states(game, "a secret seed", deals=2)
    for state, seat in itertools.product([*states[:6], *states[::-23]], (0, None)):
        seen = view(state, seat)
        parts = reached(seen)
        assert not any(isinstance(part, cardrules.State) for part in parts)
        assert not any(isinstance(part, str) and "secret seed" in part for part in parts)
        for secrets in (part for part in parts if isinstance(part, core.Secrets)):
            in_stock = sum(1 << index for index in secrets._stock if index != UNSEEN)
            assert not (secrets._dealt[0] | secrets._laid[0] | in_stock) & seen.unseen.mask
        if state.deal_number == 1 and not state.is_deal_over:
            cards = [part for part in parts if isinstance(part, Card | CardSet)]
            named = {card for part in cards for card in CARD.findall(str(part))}
            assert game == "terceti" or not named & set(map(str, seen.unseen))
    assert "a secret seed" in reached(states[0])


@pytest.mark.parametrize("game", [*GAMES, "eights", "first_whist"])
def test_a_state_and_a_view_show_a_user_no_hooks(game):
    state = cardrules.new_game(game, seed=1)
    inside = {"begin", "moves", "why_not", "play", "look", "hear", "points", "must_look"}
    for value in (state, view(state, 0)):
        assert [name for name in dir(value) if name.startswith("hook") or name in inside] == []


# Samples.

SCRIPTS = {
    "a stock": "1 draw, 1 low, 1 draw, 1 play, 0 play",
    "a card picked up": "1 take, 1 draw, 1 play, 1 low, 0 play",
    "a card picked up and perhaps laid": "1 take, 1 lay, 1 draw, 1 play, 0 play",
    "a card received": "1 draw, 1 give, 0 play, 1 low, 0 play",
    "a card given": "0 give, 1 draw, 1 play, 1 play, 0 play",
    "a card picked up and perhaps given": "0 play, 1 take, 1 give, 0 play, 1 play, 0 play",
    "the points": "1 draw, 1 lay, 0 play",
}


def every_course(state, steps):
    if steps == 0:
        yield state
    else:
        for action in legal_actions(state):
            yield from every_course(apply(state, action), steps - 1)


def secrets_of(state):
    return path_to(state)[0].hands, state._secrets._stock, state.history


def every_deal():
    """Yield each deal in which the five is turned up."""
    cards = SEVEN - "5C"
    for mine in itertools.combinations(cards, 2):
        for theirs in itertools.combinations(cards - mine, 2):
            for rest in itertools.permutations(cards - mine - theirs):
                stock = ["5C", *rest]
                yield cardrules.new_game("scripted", hands=[mine, theirs], stock=stock, seed=0)


def fitting(true, seat):
    """By rejection: the secrets of every deal, played in every way, that gives the same view."""
    first, *later = (view(state, seat) for state in path_to(true))
    states = [state for state in every_deal() if view(state, seat) == first]
    for seen in later:
        states = [s for state in states for s in every_course(state, 1) if view(s, seat) == seen]
    return set(map(secrets_of, states))


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize("name", SCRIPTS)
def test_samples_are_the_deals_that_give_the_view_and_evenly(name, seat):
    steps = SCRIPTS[name].count(",") + (name == "the points")
    true = random.Random(name).choice(list(every_course(scripted(SCRIPTS[name]), steps)))
    wanted, sampler = fitting(true, seat), engine.Sampler(view(true, seat), 1)
    each = max(4, 500 // len(wanted))
    drawn = collections.Counter(secrets_of(sampler.draw()) for _ in range(each * len(wanted)))
    assert set(drawn) <= wanted
    freedom = len(wanted) - 1
    squares = sum((drawn[secrets] - each) ** 2 / each for secrets in wanted)
    assert 0 < squares < freedom + 4 * math.sqrt(2 * freedom)


@pytest.mark.parametrize("shows_hands", [False, True])
@pytest.mark.parametrize("script", [*SCRIPTS.values(), "0 give, 1 play, 0 take, 0 play, 1 play"])
def test_every_view_is_sampled_pickled_and_read_back(script, shows_hands):
    ends = list(every_course(scripted(script, shows_hands=shows_hands), script.count(",") + 1))
    for end in random.Random(1).sample(ends, 3):
        for state, seat in itertools.product((end, end.previous), (0, 1, None)):
            seen = view(state, seat)
            assert view(engine.sample_state(seen, 1), seat) == seen
            assert pickle.loads(pickle.dumps(seen)) == View.from_dict(seen.to_dict()) == seen


def test_cards_given_one_by_one_are_read_back():
    seen = view(scripted("0 lay, 0 give_both, 1 play", "lay AC", "lay 2C"), 1)
    assert View.from_dict(seen.to_dict()).to_dict() == seen.to_dict()


@pytest.mark.parametrize("name", ["a stock", "a card picked up and perhaps laid"])
def test_such_games_conform(name):
    check_game(scripted(SCRIPTS[name], cards=FRENCH.cards(FRENCH)).game, matches=2)


# Views read from data.


def changed(data, path, value):
    *way, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    owner = data
    for key in way:
        owner = owner[key]
    owner[last] = value
    return data


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("top", "7C"),
        ("done", 2),
        ("turn", 1),
        ("hand.0", "3C"),
        ("hand.0", "KS"),
        ("hand_sizes.1", 4),
        ("history.0.0", 1),
        ("history.1.1", "play 2C"),
        ("history.1.1", "play 5C"),
        ("history.1.1", "play KS"),
        ("history.1.1", "draw"),
        ("history.2.1", "lay ?? ??"),
        ("history.2.1", "lay 4C"),
        ("events.0.hand", ["AC"]),
        ("events.0.hand", ["AC", "2C", "7C"]),
        ("events.1.card", "AC"),
        ("events.3.card", None),
        ("events.3.card", "5C"),
        ("legal_actions", []),
        ("is_deal_over", True),
    ],
)
def test_data_that_no_deal_gives_is_refused(path, value):
    data = view(scripted("0 draw, 1 low, 1 lay, 0 play", "draw", "3C", "lay 4C"), 0).to_dict()
    assert View.from_dict(data).to_dict() == data
    with pytest.raises(CardRulesError, match=r"^cannot read the view"):
        View.from_dict(changed(data, path, value))


def test_a_card_from_outside_the_pack_in_use_is_refused_wherever_it_is_named():
    text = json.dumps(view(scripted("1 play, 0 play", "3C"), 0).to_dict())
    for card in ("3C", "AC", "5C"):
        with pytest.raises(CardRulesError, match="no deal gives this view"):
            View.from_dict(json.loads(text.replace(card, "KS")))


def test_a_card_may_be_turned_up_and_another_drawn_in_one_move(monkeypatch):
    draw = Scripted.draw
    monkeypatch.setattr(Scripted, "draw", lambda s, seat: (s.turn_up(), draw(s, seat)))
    told = cardrules.events(scripted("0 draw, 0 play", "draw"), 0, since=0)
    assert sorted(map(str, told[1:])) == [
        "seat 0 draws the 7 of clubs",
        "the 6 of clubs is turned up",
    ]


@pytest.mark.parametrize(
    ("stock", "cause"),
    [("KS", "not in the pack"), ("AC", "to seat 0 and to the stock"), ("3C 4C 5C 6C", "only 3")],
)
def test_a_stock_that_cannot_be_is_refused(stock, cause):
    scripted("0 play")
    with pytest.raises(CardRulesError, match=cause):
        cardrules.new_game("scripted", hands=["AC 2C", None], stock=stock)


def test_playouts_take_any_of_the_listed_actions():
    own, other = engine.playouts(scripted("0 play"), 200, seed=1)
    assert (own, other) == (pytest.approx(0.5, abs=0.12), 0)

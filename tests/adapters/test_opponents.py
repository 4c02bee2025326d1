"""A learner against fixed opponents, and the round of passes, at many tables."""

import copy
import pickle

import attrs
import cardrules_whist
import pytest

from cardrules import CardRulesError, apply, bots, core, events, records, view
from cardrules.core import _registry

np = pytest.importorskip("numpy")

from cardrules.adapters.vector import VectorEnv  # noqa: E402

TABLES = [
    *[(f"{game}_v0", {}) for game in ("hearts", "terceti", "phom", "samloc", "whist")],
    ("hearts_v0", {"rules": "omnibus", "players": 3, "moon": "choice"}),
    ("phom_v0", {"rules": "online", "players": 2}),
    ("samloc_v0", {"rules": "traditional", "players": 5}),
]
DRAGON = "3S 4C 5D 6H 7S 8C 9D TH JS QC"


def at_random(batch, rng):
    return (rng.random(batch.mask.shape) + batch.mask).argmax(axis=1)


def same(one, other):
    return all(np.array_equal(a, b) for a, b in zip(one, other, strict=True))


def played_by_simple(state, learner):
    while not state.is_deal_over and state.turn != learner:
        state = apply(state, bots.simple(view(state, state.turn)))
    return state


@pytest.mark.parametrize(("name", "keywords"), TABLES)
def test_the_other_seats_do_what_simple_does_and_the_learner_moves_round(name, keywords):
    env, rng = VectorEnv(name, 1, opponents="simple", seed=1, **keywords), np.random.default_rng(1)
    batch, codec, players = env.reset(), env.codec, len(env.states[0].hands)
    for learner in [*range(players), 0]:
        state = dealt = env.states[0]
        while dealt.previous is not None:
            dealt = dealt.previous
        assert state == played_by_simple(dealt, learner)
        picks = []
        while not state.is_deal_over:
            seen = view(state, learner)
            assert batch.seat[0] == learner
            assert batch.observation[0].tolist() == codec.observe(seen, picks)
            assert tuple(batch.mask[0].nonzero()[0]) == codec.legal_ids(seen, picks)
            assert events(env.states[0], None) == events(state, None)
            picks.append(at_random(batch, rng)[0])
            batch = env.step(picks[-1:])
            if (action := codec.action(seen, picks)) is not None:
                state, picks = played_by_simple(apply(state, action), learner), []
            assert (batch.done[0], tuple(batch.rewards[0])) == (state.is_deal_over, state.payoffs)


@pytest.mark.parametrize(("name", "keywords"), TABLES[:5])
def test_random_opponents_play_legally_and_as_the_seed_says(name, keywords):
    env, twin = (VectorEnv(name, 2, opponents="random", seed=3, **keywords) for _ in range(2))
    batch, rng = env.reset(), np.random.default_rng(3)
    assert same(twin.reset(), batch)
    for step in range(24):
        if step % 8 == 3:
            twin = pickle.loads(pickle.dumps(copy.deepcopy(twin)))
            assert records.validate(records.dumps(env.states[0])).verdict in ("valid", "incomplete")
        ids = at_random(batch, rng)
        batch = env.step(ids)
        assert same(twin.step(ids), batch)


def test_random_opponents_take_each_legal_action_alike():
    hands = ["2C 3C 4C 5C " + "?? " * 9, None, None, None]
    rules = {"after_pass": True, "open_any_club": True, "hands": hands}
    env = VectorEnv("hearts_v0", 400, opponents="random", seed=0, **rules)
    learners = env.reset().seat
    assert learners.tolist() == [0, 1, 2, 3] * 100
    leads = [str(state.history[0][1]) for state in env.states if state.history]
    assert all(30 <= leads.count(f"play {rank}C") <= 75 for rank in "2345")


def test_any_bot_may_be_the_opponents_and_one_that_fails_stops_the_tables():
    def bot(seen):
        return "play AS" if len(seen.history) > 6 and "AS" not in seen.hand else bots.simple(seen)

    env, quick = (VectorEnv("hearts_v0", 1, opponents=b, seed=0) for b in (bot, "simple"))
    batch, _ = env.reset(), quick.reset()
    for _ in range(2):
        ids = batch.mask.argmax(axis=1)
        batch = env.step(ids)
        assert same(batch, quick.step(ids))

    def play_on(batch):
        while True:
            batch = env.step(batch.mask.argmax(axis=1))

    with pytest.raises(CardRulesError, match="the opponent chose 'play AS' for seat"):
        play_on(batch)
    with pytest.raises(CardRulesError, match="reset"):
        env.step([0])
    assert env.reset().mask.any()


def test_a_deal_that_ends_before_the_learner_is_asked_is_dealt_again():
    hands = ["3S 4C 5D 6H 7S 8C 9D TH JS ??", None]
    env = VectorEnv("samloc_v0", 40, "traditional", players=2, hands=hands, opponents="simple")
    batch = env.reset(seed=0)
    instant = batch.mask[:, env.codec.names.index("instant_win")]
    assert batch.seat.tolist() == [0, 1] * 20
    assert instant[::2].any()
    assert batch.mask.any(axis=1).all()
    assert not any(state.is_deal_over for state in env.states)


def test_a_game_that_is_over_as_dealt_is_refused(monkeypatch):
    @attrs.define
    class Over(core.Table):
        def begin(self):
            self.is_over = True

        moves = play = points = None

    class Void(core.Game):
        name, title, table, actions = "void", "Void", Over, ()
        presets = cardrules_whist.Whist.presets

    monkeypatch.setitem(_registry._games, "void", None)
    core.register(Void())
    with pytest.raises(CardRulesError, match="ends before a seat can act"):
        VectorEnv("void_v0", 1).reset()


def test_a_seat_that_is_never_asked_is_passed_over():
    hands = [None, DRAGON, None]
    env = VectorEnv("samloc_v0", 3, "traditional", players=3, hands=hands, opponents="simple")
    batch = env.reset(seed=0)
    for _ in range(2):
        assert batch.seat.tolist() == [1, 1, 1]
        batch = env.step(batch.mask.argmax(axis=1))
        assert batch.done.all()
        assert (batch.rewards[:, 1] > 0).all()


@pytest.mark.parametrize(
    ("opponents", "error", "words"),
    [
        ("simpel", CardRulesError, "simple"),
        (3, TypeError, "opponents"),
        (bots.Search, TypeError, r"Search\(\)"),
    ],
)
def test_bad_opponents_are_refused_at_once(opponents, error, words):
    with pytest.raises(error, match=words):
        VectorEnv("hearts_v0", 1, opponents=opponents)


def finish(env, batch):
    while not (batch := env.step(batch.mask.argmax(axis=1))).done.any():
        pass
    return batch


@pytest.mark.parametrize(
    ("keywords", "passes"),
    [
        ({}, "left across right hold left"),
        ({"rules": "classic", "opponents": None}, "left right across hold left"),
        ({"players": 3, "direction": None, "max_deals": 1}, "left right hold left"),
        ({"passing": ["right"]}, "right right"),
        ({"direction": "left"}, "left left"),
        ({"deal_number": 1}, "left left"),
        ({"deal_number": 2}, "across across"),
    ],
)
def test_episodes_go_round_the_passes(keywords, passes):
    env = VectorEnv("hearts_v0", 1, seed=0, **{"opponents": "random", **keywords})
    batch = env.reset()
    for direction in passes.split():
        assert env.states[0].direction == direction
        batch = finish(env, batch)


def test_a_reset_goes_on_round_unless_it_is_seeded():
    env, met = VectorEnv("hearts_v0", 1, opponents="random", seed=0), []
    for plays, seed in [(1, None), (1, None), (0, None), (0, None), (0, None), (1, None), (0, 5)]:
        batch = env.reset(seed)
        met.append(f"{env.states[0].direction} {batch.seat[0]}")
        if plays:
            finish(env, batch)
    assert met == ["left 0", "across 1", "right 2", "hold 3", "left 0", "across 1", "left 0"]

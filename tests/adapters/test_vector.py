"""Many tables at once, step for step against the codec."""

import copy
import pickle

import cardrules_whist  # noqa: F401
import pytest
from hypothesis import given, settings, strategies as st
from playing import GAMES, any_rules

import cardrules
from cardrules import CardRulesError, apply, records, view
from cardrules.adapters import Codec

np = pytest.importorskip("numpy")

from cardrules.adapters.vector import VectorEnv  # noqa: E402

NAMES = [f"{game}_v0" for game in (*GAMES, "whist")]
TABLES = [
    *[(name, {}) for name in NAMES],
    ("hearts_v0", {"players": 2, "first_lead": "rotating", "opener": 1, "direction": "hold"}),
    ("hearts_v0", {"rules": "omnibus", "players": 5, "sun": True}),
    ("terceti_v0", {"target": 11, "scores": [9, 9, 9, 9]}),
    ("phom_v0", {"rules": "common", "players": 3}),
    ("samloc_v0", {"rules": "common", "players": 5}),
    ("samloc_v0", {"players": 2, "opening": True, "max_deals": None}),
]


def at_random(batch, rng):
    return (rng.random(batch.mask.shape) * batch.mask + batch.mask).argmax(axis=1)


def same(one, other):
    return all(np.array_equal(a, b) for a, b in zip(one, other, strict=True))


def follow_the_codec(env, deals, seed=0):
    """Play each table beside a state of its own, which only the codec and ``apply`` move."""
    codec, rng, batch = env.codec, np.random.default_rng(seed), env.reset()
    states, picks = list(env.states), [[] for _ in env.states]
    assert not batch.done.any()
    assert not batch.rewards.any()
    while deals > 0:
        views = [view(state, state.turn) for state in states]
        assert batch.seat.tolist() == [state.turn for state in states]
        assert batch.observation.tolist() == list(map(codec.observe, views, picks))
        legal = [tuple(row.nonzero()[0]) for row in batch.mask]
        assert legal == list(map(codec.legal_ids, views, picks))
        ids = at_random(batch, rng)
        batch = env.step(ids)
        for table, seen in enumerate(views):
            picks[table].append(ids[table])
            if (action := codec.action(seen, picks[table])) is not None:
                states[table], picks[table] = apply(states[table], action), []
            assert batch.done[table] == states[table].is_deal_over
            assert tuple(batch.rewards[table]) == states[table].payoffs
            if batch.done[table]:
                assert records.validate(records.dumps(states[table])).verdict == "valid"
                assert env.states[table].hands != states[table].hands
                assert env.states[table].history == ()
                states[table], deals = env.states[table], deals - 1
        assert list(env.states) == states


@pytest.mark.parametrize(("name", "keywords"), TABLES)
def test_every_step_is_what_the_codec_says(name, keywords):
    follow_the_codec(VectorEnv(name, 2, seed=1, **keywords), 3 if "samloc" in name else 2)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=settings().max_examples // 10)
@given(data=st.data(), seed=st.integers(0, 999))
def test_so_it_is_under_any_rules(game, data, seed):
    follow_the_codec(VectorEnv(f"{game}_v0", 1, data.draw(any_rules(game)), seed=seed), 1, seed)


@pytest.mark.parametrize("name", NAMES)
def test_states_have_their_whole_past_however_seldom_they_are_read(name):
    often, seldom = VectorEnv(name, 3, seed=4), VectorEnv(name, 3, seed=4)
    batch, _, rng, kept = often.reset(), seldom.reset(), np.random.default_rng(4), []
    for step in range(70):
        ids, states = at_random(batch, rng), often.states
        if step % 17 == 5:
            kept += [(s, twin.history) for s, twin in zip(seldom.states, states, strict=True)]
        batch = often.step(ids)
        assert same(seldom.step(ids), batch)
    assert max(len(history) for _, history in kept) > 4
    for state, history in kept:
        assert state.history == history
        assert records.loads(records.dumps(state)) == state


@pytest.mark.parametrize("dtype", ["int8", "uint8", np.float32, "float16", "int64"])
def test_the_arrays(dtype):
    env = VectorEnv("phom_v0", np.int64(5), players=3, seed=0, dtype=dtype)
    first = env.reset()
    assert {name: (array.shape, array.dtype) for name, array in first._asdict().items()} == {
        "observation": ((5, 1071), dtype),
        "mask": ((5, 65), bool),
        "seat": ((5,), "int64"),
        "rewards": ((5, 3), "float32"),
        "done": ((5,), bool),
    }
    assert same(first, VectorEnv("phom_v0", 5, players=3, seed=0).reset())
    assert env.codec.layout == Codec("phom_v0").layout


def test_a_batch_is_the_callers_to_keep_and_to_change():
    env, twin = VectorEnv("hearts_v0", 3, seed=0), VectorEnv("hearts_v0", 3, seed=0)
    first, expected = env.reset(), twin.reset()
    ids = first.mask.argmax(axis=1)
    second = env.step(ids)
    assert same(first, expected)
    ids, _ = second.mask.argmax(axis=1), twin.step(ids)
    for array in second:
        array.fill(1)
    assert same(env.step(ids.tolist()), twin.step(ids.astype("uint8")))


@pytest.mark.parametrize("name", NAMES)
def test_an_illegal_id_names_its_table_and_changes_none(name):
    env, twin, rng = (
        VectorEnv(name, 3, seed=2),
        VectorEnv(name, 3, seed=2),
        np.random.default_rng(0),
    )
    batch, _ = env.reset(), twin.reset()
    for _ in range(70):  # through the end of a deal
        ids, before = at_random(batch, rng), env.states
        for bad in (batch.mask[2].argmin(), -1, batch.mask.shape[1], 1 << 70):
            with pytest.raises(CardRulesError, match=r"^table 2: .*action id"):
                env.step([*ids[:2].tolist(), int(bad)])
        assert all(now is was for now, was in zip(env.states, before, strict=True))
        batch = env.step(ids)
        assert same(batch, twin.step(ids))


def test_a_seed_fixes_each_tables_deals_whatever_the_others_do():
    def deals(count, seed, play):
        env, rng = VectorEnv("samloc_v0", count, seed=seed), np.random.default_rng(play)
        batch = env.reset()
        found = [env.states[1].hands]
        while len(found) < 3:
            batch = env.step(at_random(batch, rng))
            found += [env.states[1].hands] if batch.done[1] else []
        return found

    assert deals(2, 7, play=0) == deals(4, "7", play=1) != deals(2, 8, play=0)
    assert len(set(deals(2, 7, play=0))) == 3


def test_resetting():
    env = VectorEnv("hearts_v0", 4, seed=5)
    first, second = env.reset(), env.reset()
    assert not same(first, second)
    assert len({state.hands for state in env.states}) == 4
    assert same(env.reset(seed=5), first)
    assert same(env.reset(), second)
    assert not same(VectorEnv("hearts_v0", 1).reset(), VectorEnv("hearts_v0", 1).reset())


def test_each_deal_draws_its_own_lots():
    env = VectorEnv("terceti_v0", 40, seed=0)
    env.reset()
    assert {view(state, 0).start.dealer for state in env.states} == {0, 1, 2, 3}


def test_keywords_hold_for_every_deal():
    env = VectorEnv("hearts_v0", 2, hands=["QS " + "?? " * 12, None, None, None], deal_number=4)
    batch = env.reset()
    for _ in range(52):
        batch = env.step(batch.mask.argmax(axis=1))
    assert batch.done.all()
    assert [("QS" in state.hands[0], state.direction) for state in env.states] == [
        (True, "hold")
    ] * 2


def test_copies_play_on_alike():
    env, rng = VectorEnv("samloc_v0", 3, players=2), np.random.default_rng(0)
    batch = env.reset()
    for _ in range(30):
        twins, ids = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))], at_random(batch, rng)
        batch = env.step(ids)
        assert all(same(twin.step(ids), batch) for twin in twins)


@pytest.mark.parametrize(
    ("arguments", "keywords", "error", "words"),
    [
        (("hearts", 1), {}, CardRulesError, "hearts_v0"),
        (("hearts_v0", 0), {}, CardRulesError, "count"),
        (("hearts_v0", 2.0), {}, TypeError, "count"),
        (("hearts_v0", 1, "clasic"), {}, CardRulesError, "classic"),
        (("hearts_v0", 1, cardrules.phom.Rules()), {}, TypeError, "hearts.Rules"),
        (("hearts_v0", 1), {"colour": 1}, TypeError, "colour"),
        (("hearts_v0", 1), {"players": 3, "direction": "across"}, CardRulesError, "across"),
        (("hearts_v0", 1), {"seed": 1.5}, TypeError, "seed"),
        (("hearts_v0", 1), {"dtype": bool}, CardRulesError, "dtype"),
    ],
)
def test_bad_arguments_are_refused_at_once(arguments, keywords, error, words):
    with pytest.raises(error, match=words):
        VectorEnv(*arguments, **keywords)


def test_bad_steps():
    env = VectorEnv("hearts_v0", 2)
    with pytest.raises(CardRulesError, match="reset"):
        env.step([0, 0])
    ids = env.reset().mask.argmax(axis=1)
    for shapeless in (ids[0], ids[:1], ids[:, None]):
        with pytest.raises(CardRulesError, match=r"shape \(2,\)"):
            env.step(shapeless)
    for kind in (float, bool, str):
        with pytest.raises(TypeError, match="table 0: an action id must be an integer"):
            env.step(ids.astype(kind))


@pytest.mark.parametrize("name", ["hearts_v0", "phom_v0"])
def test_states_have_their_past_however_seldom_they_are_asked_for(name):
    often, seldom = VectorEnv(name, 2, seed=1), VectorEnv(name, 2, seed=1)
    batch = often.reset()
    seldom.reset()
    for step in range(1, 91):
        ids = batch.mask.argmax(axis=1)
        batch = often.step(ids)
        seldom.step(ids)
        histories = [state.history for state in often.states]
        if step % 30 == 0:
            seldom = pickle.loads(pickle.dumps(seldom))
            assert [state.history for state in seldom.states] == histories
            assert max(map(len, histories)) > 1

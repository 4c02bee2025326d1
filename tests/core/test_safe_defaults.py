"""A blank seed deals nothing, lost events are owned up to, and bots speak as their views do."""

import json
import subprocess
import sys

import pytest
from playing import GAMES, random_states

import cardrules
from cardrules import CardRulesError, Dealt, Missed, bots, events, new_game, view
from cardrules.records import dumps, loads, validate

BLANKS = ["", " ", "\t\n", "\u00a0"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", BLANKS)
def test_a_blank_seed_starts_no_match(game, seed):
    seedless = dumps(new_game(game), include_seed=False)
    for start in (
        lambda: new_game(game, seed=seed),
        lambda: getattr(cardrules, game).new_game(seed=seed),
        lambda: loads(seedless, seed=seed),
        lambda: bots.duel(game, bots.simple, bots.simple, deals=1, seed=seed),
    ):
        with pytest.raises(CardRulesError, match="the seed is blank"):
            start()


def test_a_blank_seed_starts_no_episode():
    vector = pytest.importorskip("cardrules.adapters.vector", exc_type=ImportError)
    zoo = pytest.importorskip("cardrules.adapters.pettingzoo", exc_type=ImportError)
    for start in (
        lambda: vector.VectorEnv("hearts_v0", 2, seed=""),
        lambda: vector.VectorEnv("hearts_v0", 2).reset(seed=" "),
        lambda: zoo.env("hearts_v0").reset(seed=""),
    ):
        with pytest.raises(CardRulesError, match="the seed is blank"):
            start()


def test_the_command_refuses_a_blank_seed_and_saves_nothing(tmp_path):
    save = tmp_path / "match.json"
    command = [sys.executable, "-m", "cardrules", "play", "hearts", "--seed", "", "--save", save]
    done = subprocess.run(command, input="", capture_output=True, text=True)
    assert (done.returncode, save.exists()) == (2, False)
    assert "the seed is blank" in done.stderr


@pytest.mark.parametrize("seed", BLANKS)
def test_a_stored_blank_seed_still_opens_and_deals(seed):
    state = loads({"game": "hearts", "seed": seed, "deals": []})
    assert set(state.hands[0]) == set(cardrules.cards.shuffle(cardrules.cards.FRENCH, seed)[::4])
    assert json.loads(dumps(state))["seed"] == seed
    assert loads(dumps(state)) == validate(dumps(state)).state == state


@pytest.mark.parametrize("game", GAMES)
def test_events_of_a_dropped_deal_are_said_to_be_missed(game):
    rules = "default" if game in ("hearts", "terceti") else unlimited(game)
    whole = random_states(game, 1, rules, deals=2)[-1]
    short = loads(dumps(whole, last_deals=1))
    dealt = events(whole, 0)[0]
    assert (type(dealt), dealt.deal_number) == (Dealt, 2)
    for since in (-7, -1, 0, dealt.ply - 2):
        assert events(short, 0, since) == (Missed(dealt.ply - 1), *events(whole, 0))
        assert Missed not in map(type, events(whole, 0, since))
    for since in (None, dealt.ply - 1, dealt.ply, whole.ply):
        assert events(short, 0, since) == events(whole, 0, since)


def unlimited(game):
    return getattr(cardrules, game).Rules(max_deals=None)


@pytest.mark.parametrize("game", GAMES)
def test_missed_is_translated_and_in_the_schema(game):
    jsonschema = pytest.importorskip("jsonschema")
    told = [Missed(41).to_dict(language) for language in ("en", "vi", "ca")]
    assert len({data["message"] for data in told}) == 3
    for data in told:
        assert (data["type"], data["ply"], "41" in data["message"]) == ("missed", 41, True)
        jsonschema.validate(data, cardrules.schema(game))


@pytest.mark.parametrize("game", GAMES)
def test_every_bot_returns_the_views_own_action(game):
    search = bots.Search(4, seed=0)
    states = random_states(game, 1)
    for state in states[:10] + states[10::9]:
        seen = view(state, state.turn)
        if seen.legal_actions:
            chosen = [bots.simple(seen), bots.Random(0)(seen), search(seen), *search.values(seen)]
            assert set(map(id, chosen)) <= set(map(id, seen.legal_actions))


def test_a_hint_in_the_calling_round_reads_as_its_button():
    state = new_game("samloc", seed=1)
    assert bots.simple(view(state, state.turn)).describe("vi") == "không báo"

"""What core does for a game whose table is in plain Python."""

import pickle
import subprocess
import sys

import attrs
import first_whist as whist
import pytest
from playing import random_states, walk

import cardrules
from cardrules import CardRulesError, apply, core, engine, legal_actions, records, view
from cardrules.cards import FRENCH, Suit
from cardrules.core import _registry
from cardrules.core._values import plain


@pytest.fixture(autouse=True)
def registry(monkeypatch):
    monkeypatch.setattr(_registry, "_games", dict(_registry._games))


def table_with(**members):
    return type("Table", (whist.Table,), members)


def variant(table=whist.Table, **members):
    game = type("Variant", (whist.Whist,), {"name": "variant", "table": table, **members})()
    core.register(game)
    return game


def test_lowest_wins_decides_the_default_winners():
    variant()
    highest = random_states("variant", 1)[-1]
    variant(lowest_wins=True)
    lowest = random_states("variant", 1)[-1]
    assert lowest.scores == highest.scores == highest.payoffs
    assert lowest.payoffs == tuple(-points for points in highest.payoffs)
    assert sorted([highest.winners, lowest.winners]) == [(0, 2), (1, 3)]
    assert lowest.scores[lowest.winners[0]] == 0


def test_with_no_max_deals_the_match_never_ends():
    variant(table_with(trump=Suit.CLUBS), presets={"default": core.Rules()})
    end = random_states("variant", 1, deals=3)[-1]
    assert (end.deal_number, end.is_over, legal_actions(end)) == (3, False, (cardrules.Deal(),))
    assert (end.rules.players, records.loads(records.dumps(end))) == (4, end)
    with pytest.raises(CardRulesError, match="has no max_deals"):
        cardrules.end_match(end)
    with pytest.raises(CardRulesError, match="cannot change during a match"):
        cardrules.reseat(end, [0, 1, 2, None])


@pytest.mark.parametrize("error", [AttributeError, TypeError])
def test_a_fault_in_the_rules_is_raised_and_the_move_is_not_run_again(error):
    calls = []

    def play(self, seat, action):
        calls.append(action)
        raise error("a slip")

    variant(table_with(play=play))
    state = cardrules.new_game("variant", seed=1)
    with pytest.raises(error, match="a slip"):
        apply(state, legal_actions(state)[0])
    assert len(calls) == 1


def test_its_views_have_keys_selections_and_unseen_cards():
    state = walk(cardrules.new_game(whist.Whist.name, seed=1), 1)[1]
    seen = view(state, state.turn)
    twin = engine.sample_state(seen, seed=1)
    assert engine.info_key(twin, seen.seat) == engine.info_key(state, seen.seat)
    assert engine.info_key(twin, 0) != engine.info_key(state, 0)
    assert (state.key != twin.key, len(seen.unseen)) == (True, 38)
    card, reason = seen.unplayable[0]
    assert seen.select([card]).reason == reason
    assert (
        seen.select([a.card for a in seen.legal_actions[:2]]).reason.code == "no_action_with_cards"
    )
    assert seen.legal_actions[0].describe("vi") == str(seen.legal_actions[0])
    assert pickle.loads(pickle.dumps(state)) == state


def test_a_pickle_brings_its_game_to_a_process_that_has_not_registered_it(tmp_path):
    (tmp_path / "first_whist.py").write_text(
        pytest.importorskip("inspect").getsource(whist).replace("core.register(Whist())", "")
    )
    state = cardrules.new_game(whist.Whist.name, seed=1)
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).hands[0])"
    said = subprocess.check_output(
        [sys.executable, "-c", code], input=pickle.dumps(state), cwd=tmp_path
    )
    assert said.decode().strip() == str(state.hands[0])


def test_a_game_is_learned_only_if_it_is_not_known():
    packed = _registry.packed_games()
    del _registry._games[whist.Whist.name]
    _registry.learn(packed)
    learned = _registry.find_game(whist.Whist.name)
    _registry.learn(packed)
    assert _registry.find_game(whist.Whist.name) is learned


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a module under the entry point ``late``."""

    def write(source):
        (tmp_path / "late_game.py").write_text(source)
        (tmp_path / "late-1.dist-info").mkdir()
        (tmp_path / "late-1.dist-info/METADATA").write_text("Name: late\nVersion: 1\n")
        points = "[cardrules.games]\nlate = late_game\n"
        (tmp_path / "late-1.dist-info/entry_points.txt").write_text(points)
        monkeypatch.syspath_prepend(tmp_path)
        _registry._installed.cache_clear()

    yield write
    sys.modules.pop("late_game", None)
    _registry._installed.cache_clear()


def test_an_entry_point_is_imported_when_named_and_replaces_no_game(install):
    by_hand = variant()
    install(
        "import first_whist as whist\n"
        "for name in 'late', 'variant':\n"
        "    whist.core.register(type('Late', (whist.Whist,), {'name': name})())"
    )
    assert "late_game" not in sys.modules
    assert cardrules.new_game("Late").game == "late"
    assert _registry.find_game("variant") is by_hand


@pytest.mark.parametrize(
    ("source", "cause"),
    [("1 / 0", "cannot be loaded from late_game: ZeroDivisionError"), ("", "registers no game")],
)
def test_a_broken_entry_point_is_named(install, source, cause):
    install(source)
    with pytest.raises(CardRulesError, match=cause):
        cardrules.new_game("late")


def test_an_action_with_neither_card_nor_cards_has_no_cards():
    @attrs.frozen
    class Knock(cardrules.Action):
        pass

    assert Knock().cards == cardrules.Deal().cards == FRENCH.cards()
    assert whist.Play("2C").cards == FRENCH.cards("2C")


def test_a_game_with_an_ending_of_its_own_is_not_cut_short():
    variant(table_with(winners=lambda self, scores: ()))
    with pytest.raises(CardRulesError, match="cannot be cut short"):
        cardrules.end_match(random_states("variant", 1)[-1])


def test_a_built_in_game_is_imported_when_first_named(monkeypatch):
    game = _registry.find_game("phom")
    del _registry._games["phom"]
    monkeypatch.setattr(_registry, "import_module", lambda name: _registry._games.update(phom=game))
    assert _registry.find_game("phom") is game


def test_a_pickle_brings_its_game_to_a_process_that_lacks_it():
    state = cardrules.new_game("first_whist", seed=1)
    data = pickle.dumps(state)
    del _registry._games[state.game]
    assert pickle.loads(data).hands == state.hands
    assert state.game in _registry._games


def test_a_hidden_action_may_have_other_words():
    action = _registry.find_game("phom").notation.read_action("layoff ?? on 5H")
    assert (action.verb, action.unknown, len(action.cards)) == ("layoff", 1, 0)


def test_what_moves_leaves_out_is_refused_with_or_without_a_reason():
    variant(table_with(why_not=core.Table.why_not))
    for game, code in (("first_whist", "must_follow_suit"), ("variant", "not_allowed_now")):
        state = cardrules.new_game(game, hands=[None, "2C" + " ??" * 12, None, None], seed=1)
        seen = view(apply(state, "2C"), 2)
        assert {why.code for _, why in seen.unplayable} == {code}
        assert cardrules.why_illegal(seen, "2C").code == "card_not_held"


def test_a_table_may_not_refuse_what_it_lists():
    variant(table_with(why_not=lambda *_: core.Refusal("never", "never")()))
    state = cardrules.new_game("variant", seed=1)
    with pytest.raises(CardRulesError, match="in moves, but its why_not refuses it as never"):
        apply(state, legal_actions(state)[0])


@pytest.mark.parametrize(
    ("fields", "is_face_down", "cause"),
    [
        (["card", "number"], False, "Odd may have one field"),
        (["number"], True, "Odd is face down, so it needs card or cards"),
    ],
)
def test_an_action_that_cannot_be_read_or_hidden_is_named(fields, is_face_down, cause):
    odd = attrs.make_class("Odd", fields, (cardrules.Action,), frozen=True)
    odd.is_face_down = is_face_down
    with pytest.raises(CardRulesError, match=cause):
        variant(actions=(whist.Play, odd))


def test_hands_that_the_pack_cannot_fill_are_refused():
    variant(hand_sizes=lambda self, rules, start: (14,) * 4)
    with pytest.raises(CardRulesError, match="cannot deal hands of"):
        cardrules.new_game("variant")


def test_private_fields_of_a_table_are_not_offered():
    @attrs.define
    class Table(whist.Table):
        _notes: int = 0
        rounds: int = 1

    variant(Table)
    state = cardrules.new_game("variant", seed=1)
    assert (state.rounds, view(state, 0).to_dict()["rounds"]) == (1, 1)
    assert not hasattr(state, "_notes")


def test_a_frozenset_field_is_a_sorted_list_as_data():
    assert plain(frozenset([2, 0])) == [0, 2]


def test_a_pickle_does_not_replace_a_game_of_the_main_process():
    data = pickle.dumps(cardrules.new_game("first_whist", seed=1))
    replacement = variant(name="first_whist")
    pickle.loads(data)
    assert _registry.find_game("first_whist") is replacement

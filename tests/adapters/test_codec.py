"""The id space and the observation that the adapters share."""

import pickle
import random
import subprocess
import sys

import attrs
import pytest

import cardrules
from cardrules import CardRulesError, apply, engine, hearts, legal_actions, samloc, terceti, view
from cardrules.adapters import Codec
from cardrules.cards import FRENCH, SPANISH

TABLES = [
    ("hearts", hearts.Rules(moon="choice")),
    ("hearts", hearts.Rules(players=5)),
    ("terceti", terceti.Rules(target=15)),
    ("phom", "default"),
    ("phom", attrs.evolve(cardrules.phom.PRESETS["online"], players=2)),
    ("samloc", samloc.Rules(players=5)),
    ("samloc", "traditional"),
]


def positions(name, rules, deals):
    rng = random.Random(name)
    for seed in range(deals):
        state = cardrules.new_game(name, rules, seed=seed)
        while not state.is_deal_over:
            yield state
            state = apply(state, rng.choice([a for a in legal_actions(state) if str(a) != "sam"]))
        yield state


def walk(codec, seen, picks=()):
    """Yield the picks and the action at the end of every way through the masks."""
    action, ids = codec.action(seen, picks), codec.legal_ids(seen, picks)
    assert (action is None) == bool(ids), "a run of picks is a dead end, or ends ambiguously"
    if action is not None:
        yield picks, action
    for pick in ids:
        yield from walk(codec, seen, (*picks, pick))


@pytest.mark.parametrize(
    ("name", "pack", "words", "length"),
    [
        ("hearts_v0", FRENCH, ["moon add", "moon subtract"], 1036),
        ("terceti_v0", SPANISH, ["pass", "declare", "ask", "cercar"], 659),
        (
            "phom_v0",
            FRENCH,
            ["draw", "eat", "u", "u_khan", "layoff", *(f"meld {n}" for n in range(3, 11))],
            1071,
        ),
        (
            "samloc_v0",
            FRENCH,
            ["pass", "sam", "instant_win", *(f"play {n}" for n in range(2, 11))],
            472,
        ),
    ],
)
def test_the_ids_and_the_length_of_an_observation_are_pinned(name, pack, words, length):
    codec = pickle.loads(pickle.dumps(Codec(name)))
    assert codec.names == (*map(str, pack), *words)
    covered = [at for part in codec.layout.values() for at in range(part.start, part.stop)]
    assert covered == list(range(length))


@pytest.mark.parametrize(
    ("name", "once", "by_seat"),
    [
        (
            "hearts_v0",
            "passed received direction is_passing hearts_broken",
            "leader trick played voids taken",
        ),
        (
            "terceti_v0",
            "calling cercar",
            "opener leader questioned trick played voids declarations missing_cards thirds needed",
        ),
        (
            "phom_v0",
            "offered targets is_lay_down_turn stock_size",
            "first_down pile discarded ate melded",
        ),
        (
            "samloc_v0",
            "to_beat kind is_calling chops",
            "leader sam_caller last_player out_of_round played",
        ),
    ],
)
def test_the_order_of_the_features_is_pinned(name, once, by_seat):
    assert " ".join(Codec(name).layout) == f"picks hand {once} seated turn hand_size {by_seat}"


@pytest.mark.parametrize(
    ("name", "action", "words"),
    [
        ("hearts_v0", "play QS", ["QS"]),
        ("hearts_v0", "pass QS AH KH", ["KH", "AH", "QS"]),
        ("hearts_v0", "moon subtract", ["moon subtract"]),
        ("terceti_v0", "play 6o", ["6o"]),
        ("terceti_v0", "play 6o cercar", ["cercar", "6o"]),
        ("terceti_v0", "ask 2", ["ask"]),
        ("phom_v0", "discard 7H", ["7H"]),
        ("phom_v0", "meld 7H 5H 6H", ["meld 3", "5H", "6H", "7H"]),
        ("phom_v0", "layoff 8H on 5H", ["layoff", "8H", "5H"]),
        ("phom_v0", "u_khan", ["u_khan"]),
        ("samloc_v0", "play 2H", ["2H"]),
        ("samloc_v0", "play AC KS QH", ["play 3", "QH", "KS", "AC"]),
        ("samloc_v0", "instant_win", ["instant_win"]),
    ],
)
def test_spellings(name, action, words):
    codec = Codec(name)
    assert [codec.names[pick] for pick in codec.spell(action)] == words


@pytest.mark.parametrize(("name", "rules"), TABLES)
def test_the_masks_reach_each_legal_action_once_and_nothing_else(name, rules):
    codec = Codec(f"{name}_v0")
    for state in positions(name, rules, 1 if name == "hearts" else 4):
        seen = view(state, state.turn)
        if state.is_deal_over:
            assert codec.legal_ids(seen) == ()
        else:
            reached = list(walk(codec, seen))
            assert len(reached) == len(seen.legal_actions)
            assert dict(reached) == {codec.spell(action): action for action in seen.legal_actions}


def test_a_hand_with_every_kind_of_play_is_spelled_without_clashes():
    hands = ["3S 3C 3D 3H 4S 4C 5S 5C 6S 6C", "5D 6D 7D 8D 9D TD JD QD KD AD"]
    for leader in (0, 1):
        state = samloc.new_game(samloc.Rules(players=2), hands=hands, leader=leader)
        seen = view(apply(apply(state, "pass"), "pass"), leader)
        reached = [action for _, action in walk(Codec("samloc_v0"), seen)]
        assert sorted(map(str, reached)) == sorted(map(str, seen.legal_actions))


@pytest.mark.parametrize(("name", "rules"), TABLES)
def test_an_observation_shows_no_hidden_card(name, rules):
    codec = Codec(f"{name}_v0")
    for state in list(positions(name, rules, 1))[::5]:
        seen = view(state, state.ply % len(state.scores))
        twin = engine.sample_state(seen, 0)
        assert codec.observe(view(twin, seen.seat)) == codec.observe(seen)


def features(name, state, seat, picks=()):
    codec = Codec(name)
    row = codec.observe(view(state, seat), picks)
    return {feature: row[part] for feature, part in codec.layout.items()}


def cards_in(flags, pack=FRENCH):
    """Return the text of the cards flagged in each row of a feature."""
    rows = [flags[at : at + len(pack)] for at in range(0, len(flags), len(pack))]
    return [" ".join(str(c) for c, flag in zip(pack, row, strict=True) if flag) for row in rows]


def play(state, actions):
    for action in actions.split(", "):
        state = apply(state, action)
    return state


def test_an_observation_of_hearts():
    hands = [FRENCH.cards(FRENCH).of_suit(suit) for suit in FRENCH.suits]
    state = hearts.new_game(hands=hands)
    assert features("hearts_v0", state, 0, [1, 4])["picks"] == [0, 1, 0, 0, 1] + [0] * 49
    state = play(state, "pass 3C 4C 5C, pass 3D 4D 5D, pass 3H 4H 5H, pass 3S 4S 5S")
    seen = features("hearts_v0", play(state, "2C, 3C, 4D, 2S, 4C, 3D"), 1)
    assert cards_in(seen["hand"]) == ["5C AD 2D 6D 7D 8D 9D TD JD QD KD"]
    assert cards_in(seen["passed"] + seen["received"]) == ["3D 4D 5D", "3C 4C 5C"]
    assert seen["direction"] == [1, 0, 0, 0]
    assert seen["seated"] == [1, 1, 1, 1, 0]
    assert (seen["leader"], seen["turn"]) == ([1, 0, 0, 0, 0], [0, 0, 1, 0, 0])
    assert seen["hand_size"] == [11, 11, 12, 12, 0]
    assert cards_in(seen["trick"]) == ["4C", "3D", "", "", ""]
    assert cards_in(seen["played"]) == ["3C 4C", "3D 4D", "2S", "2C", ""]
    assert cards_in(seen["taken"]) == ["2C 3C 4D 2S", "", "", "", ""]
    assert seen["voids"] == [0] * 4 + [1, 0, 0, 0] * 2 + [0] * 8


def test_an_observation_of_terceti():
    hands = [
        "4o 5o 6o 7o 10o 4c 5c 6c 7c 10c",
        "1o 2o 3o 2c 2e 4e 5e 6e 7e 10e",
        "11o 1c 11c 12c 3e 11e 12e 4b 5b 6b",
        "12o 3c 1e 1b 2b 3b 7b 10b 11b 12b",
    ]
    state = terceti.new_game(hands=hands, scores=[5, 2, 5, 2])
    state = play(state, "play 4o cercar, 1o, 11o, 12o, pass, declare, pass, pass")
    assert features("terceti_v0", state, 0)["questioned"] == [0, 1, 0, 0]
    seen = features("terceti_v0", apply(state, "ask 1"), 1)
    assert (seen["cercar"], seen["opener"]) == ([1, 0, 0, 0], [0, 0, 0, 1])
    assert seen["declarations"] == [1, 0, 0, 0, 0, 1, 0, 0, 0, 0] + [0] * 30
    assert cards_in(seen["missing_cards"], SPANISH) == ["2b", "", "", ""]
    assert (seen["thirds"], seen["needed"]) == ([5, 0, 5, 0], [28, 25, 28, 25])


def test_an_observation_of_phom():
    hands = ["5H AC AD 3C 7C 9C JC KC 3S 7S", "6H 7H 2C 2D 4S 9D JD KD QS"]
    stock = "TS 8C 4D 6S 9H QH 5C"
    state = cardrules.phom.new_game(cardrules.phom.Rules(players=2), hands=hands, stock=stock)
    assert cards_in(features("phom_v0", apply(state, "discard 5H"), 1)["offered"]) == ["5H"]
    state = play(state, "discard 5H, eat, discard KD, draw")
    for card in stock.split()[:5]:
        state = play(state, f"discard {card}, draw")
    seen = features("phom_v0", apply(state, "meld 5H 6H 7H"), 0)
    assert (seen["is_lay_down_turn"], seen["stock_size"]) == ([1], [27])
    assert seen["first_down"] == [0, 1, 0, 0]
    assert cards_in(seen["pile"]) == ["4D 9H TS", "8C KD 6S", "", ""]
    assert cards_in(seen["discarded"])[0] == "4D 5H 9H TS"
    assert cards_in(seen["ate"] + seen["targets"]) == ["", "5H", "", "", "5H"]
    assert cards_in(seen["melded"]) == ["", "5H 6H 7H", "", ""]


def test_an_observation_of_samloc():
    hands = ["2S 3S 4S 5S 6S 8S 9S TS JS QS", "7S 7C 7D 7H 3C 4C 5C 9C TC JC"]
    state = samloc.new_game(samloc.Rules(players=2), hands=hands, leader=0)
    state = play(state, "pass, pass, 2S, play 7S 7C 7D 7H")
    seen = features("samloc_v0", state, 0)
    assert cards_in(seen["to_beat"]) == ["7C 7D 7H 7S"]
    assert (seen["kind"], seen["chops"]) == ([0, 0, 0, 1, 0, 0, 0], [1])
    assert (seen["leader"], seen["last_player"]) == ([1, 0, 0, 0, 0], [0, 1, 0, 0, 0])
    assert cards_in(seen["played"]) == ["2S", "7C 7D 7H 7S", "", "", ""]
    assert features("samloc_v0", apply(state, "pass"), None)["chops"] == [0]


def test_bad_input():
    codec, seen = Codec("hearts_v0"), view(hearts.new_game(seed=1, after_pass=True), None)
    with pytest.raises(CardRulesError, match="did you mean 'hearts_v0'"):
        Codec("hearts")
    with pytest.raises(TypeError, match="name"):
        Codec(hearts)
    with pytest.raises(CardRulesError, match="no ids for 'deal'"):
        codec.spell("deal")
    with pytest.raises(TypeError, match="action"):
        codec.spell(3)
    with pytest.raises(CardRulesError, match=r"id 1 \(2C\) is illegal here; no id is legal"):
        codec.action(seen, [1])
    with pytest.raises(CardRulesError, match="view of hearts"):
        Codec("phom_v0").observe(seen)
    with pytest.raises(TypeError, match="view"):
        codec.observe(hearts.new_game())


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


def test_ids_need_no_optional_library():
    code = (
        "import sys, cardrules.adapters; cardrules.adapters.Codec('phom_v0');"
        "print({'numpy', 'gymnasium', 'pettingzoo', 'pyspiel', 'rich'} & set(sys.modules))"
    )
    assert run_python(code).stdout.strip() == "set()"


@pytest.mark.parametrize(
    ("module", "extra"),
    [("vector", "numpy"), ("pettingzoo", "pettingzoo"), ("openspiel", "openspiel")],
)
def test_a_missing_extra_says_what_to_install(module, extra):
    code = (
        "import sys; sys.modules['numpy'] = None\n"
        f"try: import cardrules.adapters.{module}\n"
        "except ImportError as error: print(error)"
    )
    [line] = run_python(code).stdout.splitlines()
    assert line.endswith(f'pip install "cardrules[{extra}]"')

import copy
import json
import pickle
import re
import unicodedata
from importlib import resources

import pytest
import write_schema
from hypothesis import given, settings, strategies as st
from playing import CARD, GAMES, random_states, rules_of, walk
from recorded import record_of, where

import cardrules
from cardrules import CardRulesError, hearts, phom, records, samloc
from cardrules.records import RecordError, Suggestion, dumps, loads, validate
from cardrules.records._faults import MOST_CHARACTERS

SUITS = [" ".join(rank + suit for rank in "23456789TJQKA") for suit in "CDHS"]


def test_the_canonical_form():
    state = hearts.new_game("omnibus", seed=7, hands=SUITS, scores=[1, 0, 0, 0], after_pass=True)
    assert json.loads(dumps(cardrules.apply(state, "2c"), meta={"table": "Phở"})) == {
        "format": 1,
        "game": "hearts",
        "rules": {
            "passing": ["left", "right", "across", "hold"],
            "queen_breaks_hearts": False,
            "lead_queen_unbroken": True,
            "jack_of_diamonds": -10,
        },
        "start": {"scores": [1, 0, 0, 0]},
        "seed": "7",
        "deals": [{"hands": SUITS, "after_pass": True, "actions": ["0 play 2C"]}],
        "meta": {"table": "Phở"},
    }
    assert list(json.loads(dumps(hearts.new_game(), include_seed=False))) == [
        "format",
        "game",
        "preset",
        "deals",
    ]


def test_where_later_deals_come_from():
    state = random_states("hearts", 1)[-1]
    published = dumps(state, include_seed=False)
    assert loads(published, seed=1) == loads(dumps(state), seed=2) == state
    assert loads(published) != loads(published)
    assert loads('{"game": "hearts", "seed": 1, "deals": []}') == hearts.new_game(seed=1)


@pytest.mark.parametrize(
    ("meta", "error"),
    [
        ({"x": float("nan")}, CardRulesError),
        ({"x": 10**100}, CardRulesError),
        ({"x": json.loads("[" * 70 + "]" * 70)}, CardRulesError),
        ({1: "a", "1": "b"}, CardRulesError),
        ({"x": "x" * MOST_CHARACTERS}, CardRulesError),
        ({"x": object()}, TypeError),
    ],
    ids=["nan", "long", "deep", "twice", "large", "object"],
)
def test_dumps_refuses_what_could_not_be_loaded(meta, error):
    with pytest.raises(error):
        dumps(hearts.new_game(), meta=meta)


def test_an_illegal_action_is_placed_and_the_good_prefix_kept():
    record = record_of("hearts", deals=2)
    actions = record["deals"][1]["actions"]
    actions[6], actions[7] = actions[7], actions[6]
    report = validate({**record, "meta": {"table": 5}})
    assert where(report) == ("invalid", 2, 7, int(actions[6][0]), "not_your_turn")
    assert (report.state.deal_number, len(report.state.history), report.meta) == (
        2,
        6,
        {"table": 5},
    )
    assert "lượt" in report.describe("vi")
    with pytest.raises(
        RecordError, match=r"deal 2, action 7: it is seat .* \[not_your_turn\]"
    ) as e:
        loads(json.dumps(record))
    twin = pickle.loads(pickle.dumps(e.value))
    assert (twin.report, twin.report.state) == (e.value.report, e.value.report.state)


def changed(record, path, value):
    record = copy.deepcopy(record)
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    target = record
    for key in parents:
        target = target[key] if isinstance(key, int) else target.setdefault(key, {})
    if value is ...:
        del target[last]
    else:
        target[last] = value
    return record


HEARTS = json.loads(dumps(walk(hearts.new_game(hands=SUITS, seed=0), 0, deals=2)[-1]))
PHOM = record_of("phom")
OF_THE_RULES = (
    *("impossible_deal", "no_such_seat", "card_repeated"),
    *("wrong_points", "deal_unfinished", "match_over"),
)


@pytest.mark.parametrize(
    ("record", "path", "value", "code", "words"),
    [
        (HEARTS, "format", 2, "newer_format", "upgrade"),
        (HEARTS, "format", True, "bad_field", "integer"),
        (HEARTS, "game", ..., "missing_key", "no 'game'"),
        (HEARTS, "game", "herts", "unknown_game", "did you mean 'hearts'"),
        (HEARTS, "dealz", [], "unknown_key", "did you mean 'deals'"),
        (HEARTS, "rules.mon", "add", "unknown_key", "did you mean 'moon'"),
        (HEARTS, "start.score", [], "unknown_key", "did you mean 'scores'"),
        (HEARTS, "deals.0.stock", "", "unknown_key", "'stock'"),
        (HEARTS, "rules", [], "bad_field", "must be an object"),
        (HEARTS, "rules.players", 6, "bad_rules", "from 2 to 5"),
        (HEARTS, "rules.open_any_club", 1, "bad_rules", "true or false"),
        (HEARTS, "preset", "clasic", "bad_rules", "did you mean 'classic'"),
        (HEARTS, "preset", 1, "bad_field", "preset must be a name"),
        (HEARTS, "seed", 1.5, "bad_field", "seed"),
        (HEARTS, "deals", {}, "bad_field", "list"),
        (HEARTS, "deals.1", None, "bad_field", "object"),
        (PHOM, "start.starter", True, "bad_start", "starter must be an integer, not bool"),
        (HEARTS, "deals.0.hands.0", "2C 3X", "bad_cards", "'3x'"),
        (HEARTS, "deals.0.hands.0", [2, 3], "bad_field", "not int"),
        (HEARTS, "deals.0.actions.5", "1 fold", "bad_action", "unknown action 'fold'"),
        (HEARTS, "deals.0.actions.5", True, "bad_action", "must be text"),
        (HEARTS, "deals.0.actions.5", "true play 2D", "bad_action", "true"),
        (HEARTS, "deals.0.actions.5", "1 deal", "bad_action", "does not write"),
        (HEARTS, "deals.0.points", [0, 26], "bad_field", "4 entries"),
        (HEARTS, "meta", json.loads("[" * 64 + "]" * 64), "too_deep", "64 levels"),
        (HEARTS, "meta", [-(10**100)], "number_too_long", "100 digits"),
        (HEARTS, "deals.0.hands.0", SUITS[0][3:], "impossible_deal", "too short: it has 12 cards"),
        (HEARTS, "deals.0.hands.0", "2D" + SUITS[0][2:], "impossible_deal", "2D is dealt twice"),
        (HEARTS, "deals.0.hands.0", "3C" + SUITS[0][2:], "impossible_deal", "3C is dealt twice"),
        (HEARTS, "deals.0.hands", ["?? 2C", None, None, None], "impossible_deal", "too short"),
        (HEARTS, "rules.players", 3, "impossible_deal", "3 seats, but 4 hands"),
        (
            PHOM,
            "deals.0.stock",
            PHOM["deals"][0]["hands"][1],
            "impossible_deal",
            "and to the stock",
        ),
        (HEARTS, "deals.0.actions.0", "7 pass 2C 3C 4C", "no_such_seat", "0 to 3"),
        (HEARTS, "deals.0.actions.0", "0 pass 2C 2C 4C", "card_repeated", "2C"),
        (HEARTS, "deals.0.points", [1, 2, 3, 20], "wrong_points", "claimed are 1, 2, 3, 20"),
        (HEARTS, "deals.0.actions.55", ..., "deal_unfinished", "stops before its end"),
        (HEARTS, "deals.1.actions.55", ..., "deal_unfinished", "stops before its end"),
        (HEARTS, "rules.target", 1, "match_over", "over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_fault_has_its_code_and_names_its_cause(record, path, value, code, words):
    bad = changed(record, path, value)
    for report in (validate(bad), validate(json.dumps(bad))):
        assert (report.code, report.ok) == (code, False)
        assert report.verdict == ("invalid" if code in OF_THE_RULES else "unreadable")
        assert words in report.message == report.describe()


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "not_a_record"),
        ("[1]", "not_a_record"),
        ("{'game': 'hearts'}", "bad_json"),
        ('{"game": "hearts", "game": "phom", "deals": []}', "duplicate_key"),
        ('{"meta": {"a": 1, "a": 1}}', "duplicate_key"),
        (b'{"meta": "\xe9"}', "bad_encoding"),
        ('{"meta": NaN}', "bad_json"),
        ('{"meta": [-Infinity]}', "bad_json"),
        (' {"game": "hearts", "deals": []} {}', "bad_json"),
        ('{"game": "hearts", "deals": []}'.encode("utf-16")[:-1], "bad_encoding"),
        ("[" * 100_000, "too_deep"),
        ("1" * 100_000, "number_too_long"),
        ("1." + "1" * 200, "number_too_long"),
        (" " * MOST_CHARACTERS + "{}", "too_large"),
    ],
    ids=lambda value: value[:16],
)
def test_text_that_is_no_record(text, code):
    assert where(validate(text)) == ("unreadable", None, None, None, code)


def test_a_line_cut_off_anywhere_says_so():
    text = json.dumps({"meta": [True, None, -15, "é"], **record_of("phom")})
    assert {validate(text[:end]).code for end in range(1, len(text))} == {"cut_off"}


def test_an_unreadable_action_keeps_the_state_before_it():
    report = validate(changed(HEARTS, "deals.1.actions.9", "xyz"))
    assert (report.deal, report.action, len(report.state.history)) == (2, 10, 9)


def test_wrong_types():
    for call in (
        lambda: validate(7),
        lambda: validate(HEARTS, preset=7),
        lambda: validate(HEARTS, rules=["moon"]),
        lambda: dumps(HEARTS),
        lambda: list(records.validate_files([7])),
    ):
        with pytest.raises(TypeError):
            call()


SIGNS = dict(zip("CDHS", "♣♢♥♤", strict=True))
SPELLINGS = {
    "lower": lambda card: str(card).lower(),
    "suit first": lambda card: str(card)[-1] + str(card)[:-1].replace("T", "10"),
    "signs": lambda card: str(card)[:-1] + SIGNS.get(str(card)[-1], str(card)[-1]) + "\ufe0f",
    "english": lambda card: card.describe("en"),
    "vietnamese": lambda card: unicodedata.normalize("NFD", card.describe("vi")),
    "catalan": lambda card: card.describe("ca"),
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_state_of_the_clean_record(game, spelling):
    clean = record_of(game)
    pack = loads(clean).hands[0].pack
    text = CARD.sub(lambda m: SPELLINGS[spelling](pack.card(m[0])), json.dumps(clean))
    record = json.loads(text)
    record |= {"game": f" {game.upper()} ", "preset": "Default"}
    deal = record["deals"][0]
    deal["actions"] = [f"  {a.upper().replace(' ', '  ')} " for a in deal["actions"]]
    assert dumps(loads(record, seed=0)) == dumps(loads(clean, seed=0))
    if game in ("hearts", "terceti"):
        deal["actions"] = [re.sub(r"^ *\d +PLAY", "", action) for action in deal["actions"]]
        assert dumps(loads(record, seed=0)) == dumps(loads(clean, seed=0))


def without_silent_passes(states):
    return [
        "{} {}".format(*state.history[-1])
        for state in states[1:]
        if not (str(state.history[-1][1]) == "pass" and state.previous._table._may_be_silent())
    ]


@pytest.mark.parametrize("game", ["terceti", "samloc"])
def test_silence_is_a_pass(game):
    for seed in range(40):
        states = random_states(game, seed)
        record = json.loads(dumps(states[-1]))
        record["deals"][0]["actions"] = without_silent_passes(states)
        assert loads(record) == states[-1]


def test_no_other_pass_is_supplied_and_a_call_with_no_seat_is_turns():
    state = samloc.new_game(seed=1, leader=2)
    record = json.loads(dumps(state))

    def check(*actions):
        return validate(changed(record, "deals.0.actions", list(actions)))

    assert check("pass", "sam").state.sam_caller == 3
    assert check("0 pass").state.waiting == (2, 3, 1)
    card, other = next(iter(state.hands[2])), next(iter(state.hands[0]))
    assert where(check(str(card), f"0 play {other}")) == ("invalid", 1, 2, 0, "not_your_turn")


def test_a_record_past_deal_one_has_no_limit_unless_it_gives_one():
    record = record_of("phom", rules=rules_of("phom", max_deals=2), deals=2)
    assert loads(record).is_over
    assert loads(changed(record, "rules", ...)).rules.max_deals is None
    assert loads(changed(PHOM, "start.deal_number", 9)).rules.max_deals is None
    assert loads(PHOM).is_over
    assert where(validate(changed(record, "rules.max_deals", 1)))[:3] == ("invalid", 2, None)


def test_a_stock_may_stop_at_the_last_card_drawn():
    state = random_states("phom", 1)[9]
    record = json.loads(dumps(state))
    drawn = record["deals"][0]["stock"].split()[: 15 - state.stock_size]
    report = validate(changed(record, "deals.0.stock", drawn))
    assert (report.verdict, report.state) == ("valid", state)


def test_suggestions_and_supplied_rules():
    record = record_of("hearts", rules=rules_of("hearts", jack_of_diamonds=-10))
    assert validate(record, suggest=True).suggestions == ()
    assert validate(record, preset="classic", rules={"target": 1}).state.rules.target == 100
    del record["rules"]
    assert validate(record).suggestions == ()
    suggestions = validate(record, suggest=True).suggestions
    assert Suggestion(option="jack_of_diamonds", value=-10) in suggestions
    for found in suggestions:
        options = {found.option: found.value} if found.option else None
        assert validate(record, preset=found.preset, rules=options).verdict == "valid"
    traditional = record_of("samloc", 4, "traditional")
    del traditional["rules"]
    assert "preset traditional" in map(str, validate(traditional, suggest=True).suggestions)
    three = changed(record_of("phom", rules=phom.Rules(players=3)), "rules", ...)
    assert list(map(str, validate(three, suggest=True).suggestions)) == ["players=3"]


junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 5)
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=5)
    | st.sampled_from(["??", "2C", "5o", "pass", "0 play ??", "9 u", "3 declare", "eat", "ask 9"]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)
PATHS = [
    *("format", "game", "preset", "rules", "start", "seed", "deals", "meta", "deals.0"),
    *("rules.players", "rules.max_deals", "rules.target", "rules.passing", "rules.eat_stakes"),
    *("start.scores", "start.deal_number", "start.leader", "start.starter", "start.opener"),
    *(f"deals.0.{key}" for key in ("hands", "hands.1", "actions", "points", "stock", "after_pass")),
    *("seats", "trick_order", "first_ply", "deals.0.tricks", "deals.0.totals"),
    *("deals.0.direction", "deals.0.opening", "deals.0.points.1"),
    *(f"deals.0.actions.{n}" for n in (0, 1, 4, 9, 20)),
]
SAMPLES = {game: record_of(game, 4) for game in GAMES}
SCHEMA = resources.files("cardrules.records").joinpath("schema.json").read_text(encoding="utf-8")


@settings(max_examples=8 * settings.default.max_examples)
@given(st.sampled_from(GAMES), st.sampled_from(PATHS), junk, st.booleans())
def test_any_damage_gets_a_report_and_what_the_schema_refuses_is_refused(game, path, value, hide):
    jsonschema = pytest.importorskip("jsonschema")
    record = changed(SAMPLES[game], "deals.0.hands.0", None) if hide else SAMPLES[game]
    record = changed(record, path, value)
    report = validate(json.dumps(record))
    assert report == validate(record)
    assert report.ok or report.message.isprintable()
    fits = jsonschema.Draft202012Validator(json.loads(SCHEMA)).is_valid(record)
    assert fits or not report.ok
    assert not fits or report.code not in ("unknown_key", "missing_key", "unknown_game")


def test_the_schema_is_current_and_accepts_all_that_dumps_writes():
    jsonschema = pytest.importorskip("jsonschema")
    assert write_schema.schema_text() == SCHEMA
    jsonschema.Draft202012Validator.check_schema(json.loads(SCHEMA))
    for game in GAMES:
        for preset in getattr(cardrules, game).PRESETS:
            state = random_states(game, 1, preset)[-1]
            for text in (dumps(state, meta={"a": 1}), dumps(state, seat=1)):
                jsonschema.validate(json.loads(text), json.loads(SCHEMA))

"""The schema of each game, against what the game really sends."""

import json

import attrs
import cardrules_whist  # noqa: F401  (registers a fifth game)
import pytest
from hypothesis import given, settings, strategies as st
from playing import GAMES, games, rules_of

import cardrules
from cardrules import CardRulesError, view
from cardrules.core._registry import find_game

Validator = pytest.importorskip("jsonschema").Draft202012Validator


def validator(game, part):
    return Validator({"$defs": cardrules.schema(game)["$defs"], "$ref": f"#/$defs/{part}"})


def sent(value, **keywords):
    return json.loads(json.dumps(value.to_dict("vi", names=["Lan", "Minh"], **keywords)))


@pytest.mark.parametrize("game", [*GAMES, "whist"])
@settings(max_examples=max(settings().max_examples // 25, 2))
@given(data=st.data())
def test_real_output_fits(game, data):
    states = data.draw(games(game, deals=1))
    early, end = view(states[len(states) // 5], 0), view(states[-1], 1)
    one_of_each = {type(event): event for event in end.events}
    for part, value in [
        ("View", sent(early)),
        ("BriefView", sent(end, brief=True)),
        ("Rules", sent(end.rules)),
        ("Result", sent(end.results[-1])),
        *[("Event", sent(event)) for event in one_of_each.values()],
    ]:
        validator(game, part).validate(value)


@pytest.mark.parametrize("game", GAMES)
def test_events_are_a_union_tagged_by_type(game):
    definitions = cardrules.schema(game)["$defs"]
    members = [definitions[ref["$ref"].split("/")[-1]] for ref in definitions["Event"]["oneOf"]]
    tags = [member["properties"]["type"]["const"] for member in members]
    assert len(set(tags)) == len(tags) == len(find_game(game)._event_types) + 5
    assert all("type" in member["required"] for member in members)


@pytest.mark.parametrize("game", GAMES)
def test_each_option_has_its_default_a_description_and_its_true_range(game):
    options = cardrules.schema(game)["$defs"]["Rules"]["properties"]
    defaults = type(rules_of(game))()
    assert {name: option["default"] for name, option in options.items()} == defaults.to_dict()
    for name, option in options.items():
        assert option["description"].endswith(".")
        fits, convert = (
            Validator(option).is_valid,
            attrs.fields_dict(type(defaults))[name].converter,
        )
        for value in (None, True, "x", [], [1], *range(-1, 7), *option.get("enum", ())):
            try:
                convert.converter(value, attrs.fields_dict(type(defaults))[name])
            except (CardRulesError, TypeError):
                assert not fits(value), (name, value)
            else:
                assert fits(value), (name, value)


def test_the_whole_schema_takes_each_part_and_nothing_wrong():
    schema = cardrules.schema("Sâm lốc")
    Validator.check_schema(schema)
    fits, seen = Validator(schema).is_valid, view(cardrules.new_game("samloc", seed=1), 0)
    good = [sent(seen), sent(seen, brief=True), sent(seen.rules), sent(seen.events[0])]
    assert [fits(data) for data in good] == [True] * 4
    for data in good:
        assert not fits({**data, "extra": 1})
        assert not fits(dict(list(data.items())[1:]))
    for change in ({"game": "phom"}, {"hand": ["1o"]}, {"history": [["pass", 0]]}, {"seat": "0"}):
        assert not fits(good[0] | change)


def test_each_call_gives_data_of_its_own():
    cardrules.schema("hearts")["$defs"]["Card"]["enum"].clear()
    assert len(cardrules.schema("hearts")["$defs"]["Card"]["enum"]) == 52
    with pytest.raises(CardRulesError, match="unknown game"):
        cardrules.schema("bridge")

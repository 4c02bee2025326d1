"""The wire for a table in plain Python, which has no sampler of its own."""

import enum
import json
from typing import NamedTuple

import attrs
import first_whist as whist
import pytest
from playing import random_states

import cardrules
from cardrules import CardRulesError, View, core, engine, view
from cardrules.cards import Card

WRONG_SUIT = core.Refusal("wrong_suit", "seat {seat} has {cards}", "nhà {seat} còn {cards}")


class Mood(enum.Enum):
    CALM = "calm"


class Count(NamedTuple):
    tricks: int
    share: float


@attrs.frozen
class Action:
    """It holds its own kind, and has a name that the schema may want."""

    card: Card | None
    rest: "tuple[Action, ...]"


@attrs.define
class Table(whist.Table):
    mood: Mood = Mood.CALM
    count: Count = Count(1, 0.5)  # noqa: RUF009
    friends: frozenset[int] = frozenset({2, 0})
    chain: Action = Action(None, (Action(whist.FRENCH.card("QS"), ()),))
    whatever: object = (1, ("a",))
    message: str = "hello"

    def why_not(self, seat, hand, move):
        if whist.Table.why_not(self, seat, hand, move) is None:
            return None
        if len(self.trick) == 2:
            return core.Refusal("made_up", "{{wait}}, {who}")(who=core.Phrase("friend"))
        return WRONG_SUIT(seat=seat, cards=whist.FRENCH.from_mask(hand).of_suit(self.trick[0].suit))


class Rich(whist.Whist):
    name, table = "rich", Table


core.register(Rich())
STATES = random_states("rich", 1)


def sent(seen, *language, **keywords):
    return json.loads(json.dumps(seen.to_dict(*language, **keywords)))


@pytest.mark.parametrize("ply", [0, 1, 2, 51, 52])
def test_its_views_come_back_equal_and_fit_its_schema(ply):
    seen = view(STATES[ply], STATES[ply].turn)
    data = sent(seen, "vi", names=["Lan"])
    back = View.from_dict(data)
    assert (back, hash(back)) == (seen, hash(seen))
    assert [why.describe() for _, why in back.unplayable] == [str(w) for _, w in seen.unplayable]
    if ply in (2, 52):
        pytest.importorskip("jsonschema").validate(data, cardrules.schema("rich"))


def test_its_own_refusals_speak_every_language_again():
    seen = view(STATES[1], 2)
    (_, why), (_, back) = seen.unplayable[0], View.from_dict(sent(seen)).unplayable[0]
    assert (back.code, back.params) == ("wrong_suit", why.params)
    assert back.describe("vi") == why.describe("vi") != why.describe()


def test_a_view_that_no_deal_gives_is_refused():
    data = sent(view(STATES[2], 0))
    assert view(engine.sample_state(View.from_dict(data), seed=1), 0) == view(STATES[2], 0)
    data["history"][0][1] = f"play {data['hand'][0]}"
    with pytest.raises(CardRulesError, match="no deal"):
        View.from_dict(data)


def test_its_own_field_named_message_may_not_be_left_out():
    data = sent(view(STATES[2], 0))
    del data["message"]
    with pytest.raises(CardRulesError, match="view lacks the key 'message'"):
        View.from_dict(data)

"""The wire for a game on the bare contract, which lists no events and has no sampler."""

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


@attrs.frozen
class Shouted(core.Event):
    seat: int

    def describe(self, language="en"):
        return "hey"


@attrs.frozen
class Score(core.Result):
    tricks_won: tuple[int, int]


@attrs.frozen(kw_only=True)
class RichView(whist.View):
    mood: Mood
    count: Count
    friends: frozenset[int]
    chain: Action
    whatever: object


class State(whist.State):
    mood, count, friends, whatever = Mood.CALM, Count(1, 0.5), frozenset({2, 0}), (1, ("a",))
    chain = Action(None, (Action(whist.FRENCH.card("QS"), ()),))

    def hook_apply(self, seat, action):
        after = super().hook_apply(seat, action)
        if isinstance(after, whist.State):
            return State(self, seat, action, after.turn, after._now)
        if after.code == "must_follow_suit":
            return WRONG_SUIT(seat=seat, cards=self.hands[seat].of_suit(self.trick[0].suit))
        if self.ply == 0:
            return core.Refusal("made_up", "{{wait}}, {who}")(who=core.Phrase("friend"))
        return after

    def hook_view_type(self):
        return RichView

    def hook_result(self):
        return Score(self.deal_number, self.hook_points(), self.payoffs, self.tricks_won)


class Rich(whist.Whist):
    name = "rich"

    def begin(self, setup):
        return State(setup, 0, None, 1, whist.Table(setup.hands))

    def events(self, ply, before, seat, action, after, viewer):
        yield core.CardPlayed(ply, seat, action.card)
        yield Shouted(ply, seat)
        yield core.Paid(ply, core.Payment(seat, 0, 1, "fee"), core.Phrase("a fee"))


core.register(Rich())
STATES = random_states("rich", 1)


def sent(seen, *language, **keywords):
    return json.loads(json.dumps(seen.to_dict(*language, **keywords)))


@pytest.mark.parametrize("ply", [0, 1, 2, 51, 52])
def test_its_views_come_back_equal_and_fit_its_schema(ply):
    seen = view(STATES[ply], 2)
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


def test_a_view_that_no_deal_gives_is_refused_by_the_sampler():
    data = sent(view(STATES[2], 0))
    assert view(engine.sample_state(View.from_dict(data), seed=1), 0) == view(STATES[2], 0)
    data["history"][0][1] = f"play {data['hand'][0]}"
    with pytest.raises(CardRulesError, match="no deal"):
        engine.sample_state(View.from_dict(data), seed=1)

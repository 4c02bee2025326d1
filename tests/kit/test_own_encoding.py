"""The ids, observation and picture of a plain table follow from its actions and its fields."""

import enum
from typing import Literal

import attrs
import pytest
from other_kinds import Pass, Play, StockGame

import cardrules
from cardrules import Action, CardRulesError, apply, core, view
from cardrules.adapters import Codec
from cardrules.cards import FRENCH, Card, CardSet, Suit


@attrs.frozen
class Name(Action):
    suit: Suit


@attrs.frozen
class Bet(Action):
    number: int


@attrs.frozen
class Bury(Action):
    cards: CardSet
    is_face_down = True


class Stage(enum.Enum):
    EARLY = "early"
    LATE = "late"


@attrs.define
class Table(core.Table):
    pile: tuple[Card, ...] = ()
    suit: Suit | None = None
    stage: Stage = Stage.LATE
    mood: Literal["calm", "wild"] = "wild"
    pot: int = 500
    is_open: bool = True
    is_shut: bool = False
    bets: tuple[int | None, ...] = (None, 7)
    laid: tuple[CardSet, ...] = (FRENCH.cards(), FRENCH.cards("AS"))
    later: tuple[bool, ...] = ()
    notes: tuple[tuple[int, ...], ...] = ()
    words: str = ""

    def moves(self, seat, hand):
        cards = FRENCH.from_mask(hand)
        return [*map(Play, cards), Name(Suit.HEARTS), Bet(1), Bet(12), Bury(cards), Pass()]

    def play(self, seat, move):
        self.pile += tuple(move.cards)
        self.suit = getattr(move, "suit", self.suit)

    def points(self, secrets):
        return 0, 0


class Game(StockGame):
    name = title = "every_kind"
    table, actions = Table, (Play, Name, Bet, Bury, Pass)


@pytest.fixture
def state():
    core.register(Game())
    first = cardrules.new_game("every_kind", hands=["2C 3C 4C", None], seed=1)
    return apply(apply(apply(first, "3C"), "2C"), "Name Hearts")


def test_an_action_is_spelled_by_its_verb_and_its_field(state):
    codec, seen = Codec("every_kind_v0"), view(state, 0)
    spelled = [" ".join(codec.names[n] for n in codec.spell(a)) for a in seen.legal_actions]
    assert spelled == ["4C", "name hearts", "bet 1 end", "bet 1 2 end", "bury 4C end", "pass"]
    assert codec._coder.encoding.most_picks(state.rules) == 500 * 54
    with pytest.raises(CardRulesError, match="has no ids"):
        codec.spell(cardrules.Deal())
    with pytest.raises(cardrules.NotationError, match="followed by one of clubs, diamonds"):
        apply(state, "name oros")


def test_each_field_is_observed_under_its_name(state):
    codec = Codec("every_kind_v0")

    def ones(name, seen):
        return [at for at, n in enumerate(codec.observe(seen)[codec.layout[name]]) if n]

    seen, ids = view(state, 1), codec.names.index
    wanted = {"suit": [2], "stage": [1], "mood": [1], "is_open": [0], "is_shut": [], "seat": [1]}
    wanted |= {"pile": [ids("2C"), ids("3C")], "pile.last": [ids("2C")], "laid_": [ids("AS")]}
    assert {name: ones(name, seen) for name in wanted} == wanted
    numbers = [codec.observe(seen)[codec.layout[name]] for name in ("pot", "bets", "stock_size")]
    assert numbers == [[127], [7, 0], [46]]
    assert not {"notes", "words"} & set(codec.layout)
    buried = [ones("laid", view(apply(state, "bury 4C"), seat)) for seat in (0, 1, None)]
    assert buried == [[ids("4C")], [], []]


def test_and_is_in_its_picture(state):
    lines = [line.strip() for line in str(view(state, 0)).splitlines()]
    middle = ["pile: 3C 2C", "suit: hearts", "stage: late", "mood: wild", "pot: 500", "is open"]
    assert lines[2:8] == middle
    assert lines[-1] == "bets: 7; laid: AS"

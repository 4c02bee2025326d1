"""An author's usual mistakes get an error that names the game and the mend."""

import importlib

import attrs
import pytest
from other_kinds import PASS, Eights, Pass, Play, StockGame

import cardrules
from cardrules import CardRulesError, core
from cardrules.cards import FRENCH
from cardrules.core import _registry
from cardrules.trickgame import TrickGame


@pytest.fixture(autouse=True)
def registry(monkeypatch):
    monkeypatch.setattr(_registry, "_games", dict(_registry._games))


def table(*fields, **members):
    kind = type("Table", (Eights,), members)
    return {"table": attrs.make_class("Table", dict(fields), (kind,), slots=True)}


class Bare(cardrules.Action):
    pass


@attrs.frozen
class Frozen(core.Table):
    pass


def twice(self):
    self.turn_up()
    self.turn_up()


@pytest.mark.parametrize(
    ("members", "mend"),
    [
        ({"presets": {"usual": core.Rules()}}, "set presets to"),
        ({"presets": core.Rules()}, "set presets to"),
        ({"actions": Pass}, "must set actions to a tuple"),
        ({"actions": (PASS,)}, "must set actions to a tuple"),
        ({"actions": (Bare,)}, "Bare, which needs @attrs.frozen"),
        ({"table": dict}, "must set table to"),
        ({"table": type("Table", (core.Table,), {})}, "needs @attrs.define"),
        ({"table": Frozen}, "needs @attrs.define"),
        (table(moves=core.Table.moves), r"write moves\(self, seat, hand\)"),
        (table(play=core.Table.play), r"write play\(self, seat, move\)"),
        (table(points=core.Table.points), r"write points\(self, secrets\)"),
        (table(hear=core.Table.hear), r"needs hear\(self, told\)"),
        (table(begin=lambda self: setattr(self, "must_look", True)), r"needs look\(self, secrets"),
        (table(begin=twice), "turn up the next in hear"),
        (table(("hands", attrs.field(default=()))), "hands, which the library keeps"),
        (table(("_draws", attrs.field(default=0))), "_draws, which the library keeps"),
        (table(("pile", attrs.field(kw_only=True))), "pile with no default"),
        (table(("pile", attrs.field(factory=list))), "mutable field pile: .* use a tuple"),
        (table(moves=lambda *_: None), "seat 0 no legal action: list one"),
        (table(moves=lambda *_: ["pass"]), "lists 'pass' in moves: list only instances"),
        (table(moves=lambda *_: map(Play, FRENCH)), "must come from the hand"),
        ({"actions": (Play,)}, r"lists Pass\(\) in moves"),
        ({"has_stock": False}, "set has_stock"),
    ],
)
def test_in_a_table(members, mend):
    def begin():
        core.register(type("Game", (StockGame,), {"title": "Odd", **members})())
        cardrules.legal_actions(cardrules.new_game("eights", seed=1))

    with pytest.raises(CardRulesError, match=f"^Odd .*{mend}"):
        begin()


def test_in_registering():
    with pytest.raises(TypeError, match=r"write register\(StockGame\(\)\)"):
        core.register(StockGame)
    with pytest.raises(CardRulesError, match="Nameless has no name: set it"):
        core.register(type("Nameless", (core.Game,), {})())
    members = {"name": "odd", "title": "Odd", "presets": StockGame.presets}
    with pytest.raises(CardRulesError, match=r"Odd has no points: write points\(self, state\)"):
        core.register(type("Game", (TrickGame,), members)())


def test_a_game_on_a_table_of_its_own_has_no_positions():
    importlib.import_module("gin_rummy")
    with pytest.raises(CardRulesError, match="Gin rummy has no positions"):
        cardrules.position("gin_rummy", hands=["AS", "2S"], turn=0)

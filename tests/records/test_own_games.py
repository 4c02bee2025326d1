"""Records of games with no detective, in which hands may gain cards."""

import json

import attrs
import pytest
from other_kinds import PASS, Eights, StockGame
from playing import walk

import cardrules
from cardrules import core
from cardrules.records import dumps, loads, validate


class Drawing(StockGame):
    name = title = "drawing_eights"


@attrs.define
class TakeBack(Eights):
    """A seat that passes takes the last card played, once, and draws if there is none to take."""

    pile: int = 0

    def play(self, seat, move):
        if move == PASS and self.pile:
            self.pick_up(seat, self.pile)
            self.turn, self.pile = 1 - seat, 0
        else:
            super().play(seat, move)
            self.pile = move.mask


class TakingBack(StockGame):
    name = title = "taking_eights"
    table = TakeBack


core.register(Drawing())
core.register(TakingBack())

HANDS = ["2C 3D 4D", "5C 6H 7H"]


def check(game, actions, **deal):
    report = validate({"game": game, "deals": [{"actions": actions.split(", "), **deal}]})
    return report.verdict, report.action, report.code


@pytest.mark.parametrize("game", ["drawing_eights", "taking_eights"])
@pytest.mark.parametrize("seed", range(4))
def test_a_true_record_passes_whatever_it_leaves_out(game, seed):
    end = walk(cardrules.new_game(game, seed=seed), seed)[-1]
    record = json.loads(dumps(end, include_seed=False))
    assert loads(record, seed=seed) == end
    for key in ("hands", "stock"):
        deal = {name: value for name, value in record["deals"][0].items() if name != key}
        assert validate(record | {"deals": [deal]}).ok
    assert validate(dumps(end, seat=0)).ok


def test_the_stock_need_be_given_only_as_far_as_the_table_takes_from_it():
    deal = {"hands": HANDS, "stock": "9C 8C"}
    assert check("drawing_eights", "0 pass, 1 5C, 0 8C", **deal) == ("valid", None, None)
    assert check("drawing_eights", "0 pass, 1 5C, 0 7C", **deal) == ("invalid", 3, "card_not_held")


@pytest.mark.parametrize("actions", ["0 pass", "0 pass, 1 5C, 0 2C"])
@pytest.mark.parametrize("stock", ["9C", "9C ??", None])
def test_a_place_in_the_stock_that_is_not_given_is_never_taken_as_known(actions, stock):
    assert check("drawing_eights", actions, hands=HANDS, stock=stock) == ("consistent", None, None)


def test_a_card_that_a_known_hand_lacked_tells_what_was_drawn():
    found = check("drawing_eights", "0 pass, 1 5C, 0 7C", hands=HANDS, stock="9C")
    assert found == ("valid", None, None)


def test_a_card_played_twice_is_a_fault_only_if_no_hand_has_gained_one():
    assert check("taking_eights", "0 2C, 1 2C", stock="9C") == ("invalid", 2, "card_not_held")
    assert check("taking_eights", "0 2C, 1 pass, 0 3C, 1 2C", stock="9C")[0] == "consistent"

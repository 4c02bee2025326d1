"""Tables in plain Python that are not trick games get all that the manual promises them."""

import functools
import json
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import attrs
import pytest
from other_kinds import BlindGame, Eights, Pass, ShortGame, StockGame, cards_dealt_here

import cardrules
from cardrules import bots, core, engine, records
from cardrules.cards import FRENCH, Card
from cardrules.testing import check_game


def begun(base, **members):
    core.register(type("Game", (base,), members)())
    return cardrules.new_game(base.name, seed=1)


@pytest.mark.parametrize("game", [StockGame, BlindGame])
def test_they_conform(game):
    check_game(begun(game).game, matches=6)


@attrs.define
class OpenStock(Eights):
    stock: tuple[Card, ...] = ()

    def look(self, secrets):
        return tuple(FRENCH.at(secrets.in_stock(1 << at).bit_length() - 1) for at in range(46))

    def hear(self, cards):
        self.top, self.stock = cards[0], cards[1:]

    def draw(self, seat):
        Eights.draw(self, seat)
        self.stock = self.stock[1:]


def test_a_view_of_the_stock_is_a_leak():
    with pytest.raises(AssertionError, match="look leaks the stock"):
        check_game(begun(StockGame, table=OpenStock).game)


def test_a_card_that_may_have_been_drawn_is_unchecked_and_not_invalid():
    deals = [{"hands": ["2C 3C 4C", None], "actions": ["0 pass", "1 pass", "0 play AH"]}]
    report = records.validate(json.dumps({"game": begun(StockGame).game, "deals": deals}))
    assert report.ok
    assert report.unchecked


def test_a_sample_has_the_card_turned_up():
    seen = cardrules.view(begun(StockGame), 0)
    sampler = engine.Sampler(seen, 1)
    assert [cardrules.view(sampler.draw(), 0) for _ in range(3)] == [seen] * 3


def test_a_sample_fills_in_a_card_laid_face_down():
    state = begun(BlindGame)
    seen = cardrules.view(cardrules.apply(state, cardrules.legal_actions(state)[0]), 1)
    assert cardrules.view(engine.sample_state(seen, 1), 1) == seen


def test_a_game_needs_no_verb_for_one_card():
    waiting = cardrules.view(begun(StockGame, actions=(Pass,)), 1)
    assert [why.code for _, why in waiting.unplayable] == ["card_not_playable"] * 3


def test_a_worker_follows_the_game_that_its_parent_has_registered():
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:

        def in_worker(game, send):
            core.register(game())
            return pool.submit(cards_dealt_here, send(cardrules.new_game("blind"))).result()

        assert in_worker(BlindGame, lambda state: cardrules.view(state, 0)) == 13
        assert in_worker(ShortGame, lambda state: state) == 2
        core.register(BlindGame())
        duel = functools.partial(bots.duel, "blind", bots.Random(1), bots.simple, 3, seed=1)
        assert duel(executor=pool) == duel()


def test_a_pickle_leaves_the_programs_own_choice_of_game():
    core.register(ShortGame())
    saved = pickle.dumps(cardrules.view(cardrules.new_game("blind"), 0))
    core.register(BlindGame())
    assert cards_dealt_here(pickle.loads(saved)) == 13

"""``bots.duel``."""

import math
import multiprocessing
import pickle
import random
import sys
import threading
import types
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import cardrules_whist
import pytest
from playing import GAMES
from toy_bots import Dicing, cheat, first, last

import cardrules
from cardrules import CardRulesError, apply, phom, records, samloc, view
from cardrules.bots import Margin, Random, Search, duel, simple
from cardrules.bots._duel import _student_t
from cardrules.core import _registry

TWO = samloc.Rules(players=2)


def record_in(text):
    return records.loads(text.partition("The record so far: ")[2])


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_gains_nothing_on_itself(game):
    assert duel(game, Random(1), Random(1), 2) == (0, 0, 0)


def test_the_challenger_has_each_seat_of_the_same_deals():
    hands = {"challenger": [], "field": []}

    def noting(name):
        def bot(seen):
            if len(seen.hand) == 13 and not seen.passed:
                hands[name].append((seen.seat, seen.hand))
            return seen.legal_actions[0]

        return bot

    duel("hearts", noting("challenger"), noting("field"), 2, seed=1)
    assert [seat for seat, _ in hands["challenger"]] == [0, 1, 2, 3] * 2
    assert len(set(hands["challenger"])) == 8
    assert set(hands["field"]) == set(hands["challenger"])


def test_the_margin_and_its_interval_are_those_of_the_deals_played():
    dealt = {}

    def challenger(seen):
        dealt.setdefault(seen.events[0].hand, None)
        return last(seen)

    def payoff(start, bots, seat):
        while not start.is_deal_over:
            start = apply(start, bots[start.turn](view(start, start.turn)))
        return start.payoffs[seat]

    found = duel("hearts", challenger, first, 3, seed=1)
    hands, gains = list(dealt), []
    for at in (0, 4, 8):
        start = cardrules.new_game("hearts", hands=hands[at : at + 4])
        tables = [[last if n == seat else first for n in range(4)] for seat in range(4)]
        own = sum(payoff(start, bots, seat) for seat, bots in enumerate(tables))
        gains.append((own - sum(payoff(start, [first] * 4, seat) for seat in range(4))) / 4)
    mean = sum(gains) / 3
    half = 4.303 * math.sqrt(sum((gain - mean) ** 2 for gain in gains) / 2 / 3)
    assert half > 0
    assert found == pytest.approx((mean, mean - half, mean + half))


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (4, 2.776), (10, 2.228), (120, 1.980)])
def test_students_t(freedom, t):
    assert _student_t(freedom) == pytest.approx(t, rel=0.005)


def test_one_deal_proves_nothing():
    found = duel("samloc", first, last, 1, rules=TWO)
    assert (found.low, found.high) == (-math.inf, math.inf)


def test_a_margin_prints_with_its_interval():
    assert str(Margin(1.234, -0.5, 3)) == "+1.23 (-0.50 to +3.00)"


def test_a_seed_fixes_the_deals_and_the_bots_given_are_left_as_they_were():
    bot = Dicing()

    def run(seed):
        return duel("phom", bot, first, 3, seed=seed)

    assert run(7) == run("7") != run(8)
    assert bot.rng.getstate() == random.Random(0).getstate()


def test_no_bot_remembers_another_seat_or_another_play_of_the_deal():
    class Spy:
        def __init__(self):
            self.seen = []

        def __call__(self, seen):
            assert all(old.seat == seen.seat and old.ply < seen.ply for old in self.seen)
            self.seen.append(seen)
            return seen.legal_actions[0]

    assert duel("phom", Spy(), Spy(), 2) == (0, 0, 0)


@pytest.fixture(scope="module", params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "threads":
        with ThreadPoolExecutor(3) as pool:
            yield pool
    elif request.param == "processes":
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
            yield pool
    else:
        distributed = pytest.importorskip("distributed")
        settings = {"processes": False, "protocol": "tcp://", "dashboard_address": None}
        with distributed.Client(**settings, host="127.0.0.1", threads_per_worker=2) as client:
            yield client.get_executor()


@pytest.mark.parametrize(
    ("game", "rules", "challenger", "field", "deals"),
    [
        ("phom", phom.Rules(players=2), Dicing(), Random(2), 66),
        ("samloc", TWO, Search(4, seed=1), simple, 2),
        ("whist", "default", last, first, 2),
    ],
    ids=["stateful", "search", "registered by hand"],
)
def test_an_executor_changes_nothing(executor, game, rules, challenger, field, deals):
    arguments = {"rules": rules, "seed": 1}
    alone = duel(game, challenger, field, deals, **arguments)
    assert duel(game, challenger, field, deals, **arguments, executor=executor) == alone


def test_a_game_that_workers_cannot_import_spoils_no_other(executor, monkeypatch):
    notebook = types.ModuleType("notebook")
    notebook.Own = type("Own", (cardrules_whist.Whist,), {"__module__": "notebook", "name": "own"})
    monkeypatch.setitem(sys.modules, "notebook", notebook)
    monkeypatch.setitem(_registry._games, "own", notebook.Own())
    assert _registry.packed("own")
    assert duel("hearts", first, first, 2, executor=executor) == (0, 0, 0)


def test_an_illegal_action_is_told_alike_from_a_worker(executor):
    errors = []
    for pool in (None, executor):
        with pytest.raises(CardRulesError) as caught:
            duel("hearts", cheat, first, 3, seed=1, executor=pool)
        errors.append(str(caught.value))
    assert errors[0] == errors[1]


def test_an_illegal_action_is_told_with_the_record_so_far():
    with pytest.raises(CardRulesError) as caught:
        duel("hearts", first, cheat, 3, seed=1)
    message = str(pickle.loads(pickle.dumps(caught.value)))
    state = record_in(message)
    card = view(state, state.turn).unplayable[0][0]
    assert message.startswith(f"the field chose 'play {card}' for seat {state.turn}")
    assert str(cardrules.why_illegal(state, f"play {card}")) in message
    assert state.ply >= 4


@pytest.mark.parametrize("answer", [None, 3, "nonsense", "deal"])
def test_what_is_no_action_is_told_as_well(answer):
    with pytest.raises(CardRulesError, match=f"challenger chose {answer!r} for seat 0") as caught:
        duel("hearts", lambda seen: answer, first, 1)
    assert record_in(str(caught.value)).ply == 0


def test_a_bots_own_error_gains_the_record():
    with pytest.raises(KeyError) as caught:
        duel("hearts", first, lambda seen: {}[0], 1)
    assert record_in(caught.value.__notes__[0]).ply == 1


class Locked:
    def __init__(self):
        self.lock = threading.Lock()

    __call__ = staticmethod(first)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"game": "harts"}, CardRulesError, "did you mean 'hearts'"),
        ({"rules": "nope"}, CardRulesError, "preset"),
        ({"rules": TWO}, TypeError, "rules must be hearts.Rules"),
        ({"deals": 0}, CardRulesError, "deals must be at least 1"),
        ({"deals": 2.0}, TypeError, "deals must be"),
        ({"seed": 0.5}, TypeError, "seed must be"),
        ({"challenger": "simple"}, TypeError, "challenger must be a callable"),
        ({"field": Random}, TypeError, r"such as Random\(\)"),
        ({"field": Locked()}, TypeError, "field cannot be copied"),
        ({"executor": 2}, TypeError, "executor must be"),
    ],
)
def test_bad_arguments(arguments, error, words):
    with pytest.raises(error, match=words):
        duel(**{"game": "hearts", "challenger": first, "field": first, "deals": 1, **arguments})

"""Views, keys and samples of Terceti."""

import collections
import itertools
import math
import pickle
import random

import attrs
import pytest
from stacked_deals import play_cards, run, stack, texts
from terceti_tables import PACK, any_start, played

from cardrules import CardRulesError, apply, engine, legal_actions, terceti, view, why_illegal
from cardrules.cards import SPANISH, Suit

SEATS = (0, 1, 2, 3, None)
TERCETS = [{"kind": "tercet", "suit": None, "rank": rank, "points": 3} for rank in (1, 2, 3)]


def deal(*hands, **start):
    return terceti.new_game(seed=1, hands=stack(SPANISH, [10] * 4, *hands), **start)


def first(state):
    while state.previous is not None:
        state = state.previous
    return state


def dealt(state):
    return tuple(frozenset(texts(hand)) for hand in first(state).hands)


def replayed(seen, hands):
    """Return the state after a view's history with other hands, if that is legal."""
    start = attrs.asdict(seen.start)
    state = terceti.new_game(seen.rules, seed=0, hands=[list(hand) for hand in hands], **start)
    for seat, action in seen.history:
        if state.is_deal_over or why_illegal(state, action, seat):
            return None
        state = apply(state, action, seat)
    return state


def shares(cards, sizes):
    if not sizes:
        yield ()
        return
    for some in itertools.combinations(sorted(cards), sizes[0]):
        for rest in shares(cards - set(some), sizes[1:]):
            yield set(some), *rest


def deals_that_give(state, seat):
    """Return every deal that gives a seat's view, by trying them all."""
    seen, held = view(state, seat), [set(texts(hand)) for hand in state.hands]
    others = [other for other in range(4) if other != seat]
    found = set()
    for share in shares(set(texts(seen.unseen)), [len(held[other]) for other in others]):
        hands = list(dealt(state))
        for other, cards in zip(others, share, strict=True):
            hands[other] = hands[other] - held[other] | cards
        end = replayed(seen, hands)
        if end is not None and view(end, seat) == seen:
            found.add(tuple(hands))
    return found


def late_position(seed):
    """Return a deal with six or seven cards unseen, most of them high."""
    rng = random.Random(seed)
    state = any_start(rng)
    while not state.is_deal_over and sum(map(len, state.hands)) > 9:
        legal = legal_actions(state)
        low = min(legal, key=lambda a: PACK.index(str(getattr(a, "card", "4o"))) % 10)
        state = apply(state, legal[-1] if state.calling and rng.random() < 0.7 else low)
    return state, rng.randrange(4)


class TestViews:
    @pytest.mark.parametrize("seed", range(4))
    def test_a_view_has_the_state_s_public_fields(self, seed):
        rng = random.Random(seed)
        names = [n for n in view(any_start(rng), 0).to_dict() if hasattr(terceti.State, n)]
        assert {"voids", "cercar", "declarations", "missing_cards", "thirds"} <= set(names)
        for state in played(any_start(rng), rng):
            seen = view(state, rng.choice(SEATS))
            assert [getattr(seen, n) for n in names] == [getattr(state, n) for n in names]

    def test_voids(self):
        state = play_cards(deal("4o", "5o", " ".join(PACK[20:30]), "6o", opener=0), "4o 5o 4e")
        assert view(state, None).voids == ((), (), (Suit.OROS,), ())

    def test_only_a_state_lists_the_finished_tricks(self):
        state = play_cards(deal("4o", "5o", "3o", "6o", opener=0), "4o 5o 3o 6o")
        assert [(trick.leader, trick.winner) for trick in state.tricks] == [(0, 2)]
        assert not hasattr(view(state, 0), "tricks")

    def test_there_are_four_players(self):
        assert terceti.new_game().rules.players == view(terceti.new_game(), 0).rules.players == 4

    @pytest.mark.parametrize("seed", range(3))
    def test_info_keys_are_equal_exactly_when_views_are(self, seed):
        rng = random.Random(seed)
        states = played(any_start(rng), rng)[:14]
        states += [engine.sample_state(view(s, rng.choice(SEATS)), seed) for s in states]
        by_key, by_data = collections.defaultdict(set), collections.defaultdict(set)
        for state, seat in itertools.product(states, (0, None)):
            key, data = engine.info_key(state, seat), repr(view(state, seat).to_dict())
            by_key[key].add(data)
            by_data[data].add(key)
        assert len(by_key) < 2 * len(states)
        assert {len(alike) for alike in (*by_key.values(), *by_data.values())} == {1}

    def test_what_the_calls_tell_is_in_the_info_key(self):
        def key(aces, script):
            state = deal(f"4o {aces}", "5o", "6o", "7o 2o 2c 2e 2b 3o 3c 3e 3b 4b", opener=0)
            return engine.info_key(run(state, f"4o, 5o, 6o, 7o, {script}"), None)

        bastos, espases = "1o 1c 1e 4c 5c 6c 7c 4e 5e", "1o 1c 1b 4c 5c 6c 7c 4e 5e"
        asked = "declare, pass, pass, pass, 3: ask 0"
        assert key(bastos, "declare") == key(espases, "declare") != key("1o 1c 1e 1b", "declare")
        assert key(bastos, asked) != key(espases, asked)

    def test_the_opener_is_in_the_info_key(self):
        """Seats 0 and 1 have answered, so it is seat 2's turn whichever of them opens."""
        states = [deal(*["4o"] * seat, "5o", scores=[29] * 4) for seat in (0, 1)]
        one, other = (run(state, "0: pass, 1: pass") for state in states)
        assert one.turn == other.turn
        assert engine.info_key(one, None) != engine.info_key(other, None)


class TestKeys:
    HANDS = tuple(" ".join(PACK[at : at + 10]) for at in range(0, 40, 10))

    def key(self, script="", scores=(0, 0), **start):
        return run(deal(*self.HANDS, scores=scores * 2, **{"opener": 0, **start}), script).key

    def test_what_bears_only_on_later_deals_is_left_out(self):
        assert self.key() == self.key(cantons_won=(1, 2, 1, 2), dealer=2, deal_number=5)

    def test_scores_matter_once_the_target_is_in_reach(self):
        """A pair can make 11 and declare 6, and after passing only the 11."""
        passed = "4o, 4c, 4e, 4b, pass, pass, pass, pass"
        keys = [self.key(scores=(score, 0), play_out=True) for score in (0, 12, 13, 14)]
        assert keys[0] == keys[1]
        assert len(set(keys)) == 3
        keys = [self.key(passed, (0, score), play_out=True) for score in (0, 18, 19, 20)]
        assert keys[0] == keys[1]
        assert len(set(keys)) == 3

    @pytest.mark.parametrize(("scores", "equal"), [((0, 25), True), ((25, 25), False)])
    def test_the_ma_matters_if_both_pairs_can_reach_it(self, scores, equal):
        start = {"scores": scores * 2, "play_out": True}
        one = run(deal("4o", "3o", "5o", "6o", opener=0, **start), "4o, 3o, 5o, 6o")
        other = run(deal("4o", "3o", "5o", "6o", opener=1, **start), "3o, 5o, 6o, 4o")
        passed = "pass, pass, pass, pass"
        assert (run(one, passed).key == run(other, passed).key) is equal

    @pytest.mark.parametrize("seed", range(6))
    def test_equal_keys_have_the_same_future(self, seed):
        rng = random.Random(seed)
        start, by_key = any_start(rng), {}
        for _ in range(25):
            state = start
            while not state.is_deal_over and len(state.history) < 22:
                seat = rng.choice(state.waiting)
                legal = legal_actions(state, seat)
                state = apply(state, rng.choice(legal) if state.calling else legal[0], seat)
                future = [legal_actions(state, s) for s in range(4)], engine.playouts(state, 1, 1)
                if not state.is_deal_over:
                    assert by_key.setdefault(state.key, future) == future
        assert len(by_key) > 1


class TestSamples:
    @pytest.mark.parametrize("seed", range(6))
    def test_every_sample_gives_the_view(self, seed):
        rng = random.Random(seed)
        for state in played(any_start(rng), rng)[seed % 3 :: 3]:
            seat = rng.choice(SEATS)
            seen = view(state, seat)
            sent = terceti.View.from_dict(seen.to_dict())
            for copy in seen, pickle.loads(pickle.dumps(seen)), sent:
                assert copy == seen
                assert view(engine.sample_state(copy, seed), seat).to_dict() == seen.to_dict()

    def test_late_in_a_deal_they_are_just_the_deals_that_fit_and_evenly(self):
        positions = (late_position(seed) for seed in itertools.count())
        told = ((s, seat) for s, seat in positions if any(s.declarations) and not s.is_deal_over)
        squares = freedom = 0
        for state, seat in itertools.islice(told, 10):
            fitting = deals_that_give(state, seat)
            sampler = engine.Sampler(view(state, seat), 1)
            drawn = collections.Counter(dealt(sampler.draw()) for _ in range(12 * len(fitting)))
            assert set(drawn) == fitting
            squares += sum((times - 12) ** 2 / 12 for times in drawn.values())
            freedom += len(fitting) - 1
        assert freedom > 30
        assert squares < freedom + 4 * math.sqrt(2 * freedom)

    def test_after_a_tercet_they_agree_with_rejection(self):
        """Seat 1 declares three 3s and no more. Seat 2 has no oros, and seat 3 asks nothing."""
        hands = [
            "5o 4o 1o 4c 5c 1c 4e 5e 4b 5b",
            "3o 3c 3e 6o 2c 6b 7b 10b 11b 12b",
            " ".join(PACK[12:16] + PACK[22:28]),
        ]
        state = run(deal(*hands, "7o"), "4o, 6o, 6e, 7o, pass, declare, pass, pass")
        seen, rng = view(state, 0), random.Random(1)
        unseen, plain = texts(seen.unseen), collections.Counter()
        low = [card for card in unseen if card[-1] != "o"]
        kept = 0
        while kept < 2500:
            third = rng.sample(low, 9)
            second = set(rng.sample([card for card in unseen if card not in third], 9))
            ranks = [sum(rank + suit in second for suit in "oceb") for rank in "123"]
            has_politana = any({"1" + s, "2" + s, "3" + s} <= second for s in "oceb")
            if max(ranks[:2]) < 3 and ranks[2] == 3 and not has_politana:
                kept += 1
                plain.update([(1, card) for card in second] + [(2, card) for card in third])
        sampler, ours = engine.Sampler(seen, 1), collections.Counter()
        for _ in range(1500):
            hands = sampler.draw().hands
            ours.update((seat, str(card)) for seat in (1, 2) for card in hands[seat])
        assert set(ours) == set(plain)
        assert max(abs(ours[place] / 1500 - plain[place] / kept) for place in plain) < 0.06

    def test_the_opening_and_the_questions_are_clues(self):
        state = run(
            deal("5o 4c 6c 7c 10c 11c 12c 5c 4e 4b", "1o 1e 1b 2c", "1c", "3c"), "4c cercar"
        )
        state = run(state, "2c, 1c, 3c, pass, declare, pass, pass")
        sampler = engine.Sampler(view(state, None), 1)
        for hands in (sampler.draw().hands for _ in range(30)):
            assert "5o" in hands[0]
            assert SPANISH.cards("1o 1e 1b") <= hands[1]

    def test_a_seat_that_passed_may_have_had_anything(self):
        state = run(
            deal("4o", "5o", "6o", "7o", opener=0), "4o, 5o, 6o, 7o, pass, pass, pass, pass"
        )
        sampler = engine.Sampler(view(state, None), 1)
        draws = (sampler.draw().previous.previous.previous.previous for _ in range(100))
        assert any(len(legal_actions(sample)) == 2 for sample in draws)

    @pytest.mark.parametrize(
        "damage",
        [
            lambda sent: {"history": [*sent["history"][:-1], [3, "declare"]]},
            lambda sent: {"declarations": [sent["declarations"][0]] * 4},
            lambda sent: {"declarations": [TERCETS] * 4},
            lambda sent: {"declarations": [sent["declarations"][0] + TERCETS[:1], [], [], []]},
            lambda sent: {"declarations": [sent["declarations"][0], TERCETS[:2], [], []]},
            lambda sent: {"declarations": [[], [], [], []]},
            lambda sent: {"missing_cards": [["1c"], [], [], []]},
            lambda sent: {"opener": 1},
            lambda sent: {"opener": -1},
            lambda sent: {"opener": 70},
        ],
    )
    def test_a_view_of_no_deal_is_refused(self, damage):
        state = run(deal(*TestKeys.HANDS), "4o, 4c, 4e, 4b, declare, 3: pass, 1: pass")
        sent = view(state, 0).to_dict()
        with pytest.raises(CardRulesError, match="no deal gives this view"):
            terceti.View.from_dict(sent | damage(sent))

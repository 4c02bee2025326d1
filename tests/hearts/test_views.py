"""Views, keys and samples of Hearts."""

import collections
import itertools
import math
import pickle
import random

import pytest
from hearts_tables import PACK, PASSES, RANKS, SUITS, any_start, deal, moon_deal, passing, played
from stacked_deals import play_cards, rotated, run, seats_from, texts

from cardrules import CardRulesError, apply, engine, hearts, legal_actions, view, why_illegal
from cardrules.cards import FRENCH, Suit


def any_seat(state, rng):
    return rng.choice([*range(state.rules.players), None])


def first(state):
    while state.previous is not None:
        state = state.previous
    return state


def held(state):
    return tuple(frozenset(hand) for hand in state.hands)


class TestViews:
    @pytest.mark.parametrize("seed", range(4))
    def test_a_view_has_the_state_s_public_fields(self, seed):
        rng = random.Random(seed)
        names = [name for name in view(passing(), 0).to_dict() if hasattr(hearts.State, name)]
        names.remove("history")  # in which a view hides the passes
        assert {"voids", "tricks", "leader", "points_taken", "hearts_broken"} <= set(names)
        for state in played(any_start(rng), rng):
            seen = view(state, any_seat(state, rng))
            assert [getattr(seen, n) for n in names] == [getattr(state, n) for n in names]

    def test_voids(self):
        state = play_cards(deal("2C", "3C", SUITS[1], "4C"), "2C 3C 2D")
        assert view(state, None).voids == ((), (), (Suit.CLUBS,), ())

    def test_the_cards_that_a_seat_passed_are_not_unseen(self):
        seen = view(play_cards(run(passing(), PASSES), "2C"), 2)
        assert seen.unseen == FRENCH.cards(FRENCH) - SUITS[2] - "2D 3D 4D 2C"

    @pytest.mark.parametrize("seed", range(4))
    def test_info_keys_are_equal_exactly_when_views_are(self, seed):
        rng = random.Random(seed)
        states = played(any_start(rng), rng)
        states = states[:7] + states[14:18]
        states += [engine.sample_state(view(s, rng.choice([0, 1, None])), seed) for s in states]
        by_key, by_data = collections.defaultdict(set), collections.defaultdict(set)
        for state, seat in itertools.product(states, (0, None)):
            key, data = engine.info_key(state, seat), repr(view(state, seat).to_dict())
            by_key[key].add(data)
            by_data[data].add(key)
        assert len(by_key) < 2 * len(states)
        assert {len(alike) for alike in (*by_key.values(), *by_data.values())} == {1}

    def test_a_pass_is_in_the_info_keys_of_its_giver_and_its_taker(self):
        one, other = (run(passing(), PASSES.replace("QS", card)) for card in ("QS", "4S"))
        seats = 0, 1, 2, 3, None
        assert [s for s in seats if engine.info_key(one, s) != engine.info_key(other, s)] == [0, 3]

    def test_how_a_deal_began_is_in_the_info_key(self):
        ways = itertools.product(["left", "across", "right", "hold"], [False, True])
        states = [passing(direction=way, after_pass=is_after) for way, is_after in ways]
        states += [passing(first_lead="rotating", opener=seat) for seat in (0, 1)]
        assert len({engine.info_key(state, 0) for state in states}) == len(states)
        assert len({view(state, 0) for state in states}) == len(states)


class TestKeys:
    def test_what_bears_only_on_later_deals_is_left_out(self):
        later = hearts.new_game(seed=2, hands=SUITS, scores=[5, 0, 90, 0], deal_number=5)
        assert passing().key == later.key
        assert run(passing(), PASSES).key == deal(*run(passing(), PASSES).hands).key

    def test_what_bears_on_the_pass_is_kept(self):
        states = [passing(direction=way) for way in ("left", "across", "right", "hold")]
        states += [passing(first_lead="rotating", opener=seat) for seat in (0, 1)]
        assert len({state.key for state in states}) == len(states)

    def test_between_two_players_left_is_right(self):
        left, right = (hearts.new_game(players=2, seed=1, direction=d) for d in ("left", "right"))
        assert left.key == right.key

    @pytest.mark.parametrize(
        ("one", "other", "options", "equal"),
        [
            ("AS 4S 2S 2H 5S KS 3S 3H", "AS 4S 2S 3H 5S KS 3S 2H", {"sun": True}, True),
            ("AS 4S 2S 2H 5S KS 3S 2D", "AS 4S 2S 2D 5S KS 3S 2H", {}, False),
            ("AS 4S 2S JD 5S KS 3S 2D", "AS 4S 2S 2D 5S KS 3S JD", {}, True),
            (
                "AS 4S 2S JD 5S KS 3S 2D",
                "AS 4S 2S 2D 5S KS 3S JD",
                {"moon_needs_jack": True},
                False,
            ),
            ("5S KS 2S 2D 4S 3S 3D AS", "AS KS 2S 2D 5S 4S 3S 3D", {}, True),
            ("5S KS 2S 2D 4S 3S 3D AS", "AS KS 2S 2D 5S 4S 3S 3D", {"sun": True}, False),
        ],
    )
    def test_tricks_matter_only_for_what_they_may_score(self, one, other, options, equal):
        state = deal(".23456.23456JK.2", "AC AS 5S", "3C KS 4S", "4C 2S 3S", **options)
        keys = {play_cards(state, f"2C AC 3C 4C {cards}").key for cards in (one, other)}
        assert (len(keys) == 1) is equal

    def test_keys_tell_apart_every_way_to_share_what_scores(self):
        """Five tricks of the same cards fall to the seats in every way, and a sixth to seat 2."""
        options = {"players": 3, "first_lead": "rotating", "must_break_hearts": False}
        options |= {"first_trick_points": True, "no_tricks": -5, "jack_of_diamonds": -10}
        tricks = ["2H 3H 4H", "5H 6H 7H", "9D JD TD", "JS QS TS", "3C 4C 2C"]
        keys, outcomes = {}, set()
        for winners in itertools.product(range(3), repeat=len(tricks)):
            hands, leader, order = [["5C"], ["6C"], ["AC"]], 0, []
            for trick, winner in zip(tricks, winners, strict=True):
                cards = sorted(trick.split(), key=lambda card: -RANKS.index(card[0]))
                by_seat = rotated(cards, winner)
                order += [by_seat[seat] for seat in seats_from(leader, 3)]
                hands, leader = [[*h, c] for h, c in zip(hands, by_seat, strict=True)], winner
            order += [hands[seat][0] for seat in seats_from(leader, 3)]
            spare = sorted(set(PACK) - {"2D", *order})
            hands = [hand + spare[seat::3] for seat, hand in enumerate(hands)]
            state = play_cards(
                hearts.new_game(hands=hands, after_pass=True, **options), " ".join(order)
            )
            outcome = state.points_taken, winners[2], 0 in winners, 1 in winners
            outcomes.add(outcome)
            assert keys.setdefault(state.key, outcome) == outcome
        assert len(keys) == len(outcomes)

    @pytest.mark.parametrize("seed", range(8))
    def test_equal_keys_have_the_same_future(self, seed):
        """Every way to play the last cards is tried, and many lead to one position."""
        rng = random.Random(seed)
        states = played(any_start(rng, players=2 + seed % 2), rng)
        by_key, visits = {}, []

        def future(state):
            after = (
                {str(a): future(apply(state, a)) for a in legal_actions(state)}
                if not state.is_deal_over
                else state.payoffs
            )
            visits.append(state)
            assert by_key.setdefault(state.key, after) == after
            return after

        future(next(s for s in states if sum(map(len, s.hands)) <= 8 + seed % 2))
        assert len(by_key) < len(visits)


def shares(cards, sizes):
    if not sizes:
        yield ()
        return
    for some in itertools.combinations(cards, sizes[0]):
        for rest in shares([card for card in cards if card not in some], sizes[1:]):
            yield frozenset(some), *rest


def fits(state, seat, hands):
    """Say whether the cards seen could have been played, had the seats now held *hands*."""
    plays = [(s, action) for s, action in state.history if isinstance(action, hearts.Play)]
    if seat is not None and not state.is_passing:
        taker = (seat + {"left": 1, "across": 2, "right": -1, "hold": 0}[state.direction]) % len(
            hands
        )
        if set(view(state, seat).passed) & set().union(*hands) - hands[taker]:
            return False
    dealt = [[*hand, *(a.card for s, a in plays if s == at)] for at, hand in enumerate(hands)]
    other = hearts.new_game(
        state.rules, seed=0, hands=dealt, after_pass=True, opener=view(state, None).start.opener
    )
    for actor, action in plays:
        if why_illegal(other, action, actor):
            return False
        other = apply(other, action, actor)
    return other.turn == state.turn


def assert_even(counts, expected):
    freedom = len(counts) - 1
    squares = sum((times - expected) ** 2 / expected for times in counts)
    assert squares < freedom + 4 * math.sqrt(2 * freedom)


class TestSamples:
    @pytest.mark.parametrize("seed", range(8))
    def test_every_sample_gives_the_view(self, seed):
        rng = random.Random(seed)
        states = played(any_start(rng), rng)
        for state in states[:6] + states[::-9]:
            seat = any_seat(state, rng)
            seen = view(state, seat)
            copy = hearts.View.from_dict(seen.to_dict()) if rng.random() < 0.2 else seen
            sample = pickle.loads(pickle.dumps(engine.sample_state(copy, seed)))
            assert view(sample, seat) == seen

    def test_a_moon_that_waits_for_its_choice(self):
        state = moon_deal(moon="choice")
        for position in state, run(state, "moon subtract"):
            assert view(engine.sample_state(view(position, 0), 1), 0) == view(position, 0)

    def test_late_in_a_deal_they_are_just_the_deals_that_fit_and_evenly(self):
        counts, ruled_out = [], 0
        for seed in range(14):
            rng = random.Random(seed)
            states = played(any_start(rng, players=3 + seed % 3), rng)
            state = next(s for s in states if sum(map(len, s.hands)) <= 7 - seed % 3 // 2)
            seat, hands = rng.randrange(3), held(state)
            others = [len(hand) for at, hand in enumerate(hands) if at != seat]
            unseen = [card for at, hand in enumerate(state.hands) if at != seat for card in hand]
            tried = [(*s[:seat], hands[seat], *s[seat:]) for s in shares(unseen, others)]
            fitting = {hands for hands in tried if fits(state, seat, hands)}
            sampler = engine.Sampler(view(state, seat), 1)
            drawn = collections.Counter(held(sampler.draw()) for _ in range(15 * len(fitting)))
            assert set(drawn) == fitting
            counts += drawn.values()
            ruled_out += len(tried) - len(fitting)
        assert min(len(counts), ruled_out) > 40
        assert_even(counts, 15)

    def test_early_in_a_deal_they_agree_with_rejection(self):
        """Seat 1 has shown that it has no clubs, and seat 2 that it has no diamonds."""
        hands = "2C AC 2D AD 5C 6C 7C 3D 4D 5D 2H 3H 2S", "6D 7D 8D 9D 4H 5H 6H 7H 3S 4S 5S 6S 7S"
        state = deal(*hands, "3C 8C 9C TC 8H 9H TH JH 8S 9S TS JS QS", open_any_club=True)
        state = play_cards(state, "AC 3S 3C 4C  AD 6D 8S TD")
        seen, rng = view(state, 0), random.Random(1)
        unseen, plain, kept = texts(seen.unseen), collections.Counter(), 0
        no_clubs = [card for card in unseen if card[1] != "C"]
        while kept < 3000:
            second = rng.sample(no_clubs, 11)
            third = rng.sample([card for card in unseen if card not in second], 11)
            if not any(card[1] == "D" for card in third):
                kept += 1
                plain.update([(1, card) for card in second] + [(2, card) for card in third])
        sampler, ours = engine.Sampler(seen, 1), collections.Counter()
        for _ in range(2000):
            drawn = sampler.draw().hands
            ours.update((seat, str(card)) for seat in (1, 2) for card in drawn[seat])
        assert set(ours) == set(plain)
        assert max(abs(ours[place] / 2000 - plain[place] / kept) for place in plain) < 0.05

    def test_any_of_a_seat_s_cards_may_be_those_that_it_was_passed(self):
        """Seat 2 has played the 2 of diamonds, which is as likely to be one as any other."""
        state = play_cards(run(passing(), PASSES), "2C 2D")
        sampler, times = engine.Sampler(view(state, 0), 1), 0
        for _ in range(650):
            times += "2D" in first(sampler.draw()).hands[1]
        assert 110 < times < 190  # 3 in 13

    def test_during_the_pass_a_seat_s_own_cards_are_its_own(self):
        state = run(passing(), "2: pass 2H 3H 4H, 0: pass 2C 3C 4C")
        sampler = engine.Sampler(view(state, 0), 1)
        samples = [sampler.draw() for _ in range(60)]
        assert {first(sample).hands[0] for sample in samples} == {FRENCH.cards(SUITS[0])}
        assert len({sample.history[0] for sample in samples}) > 50

    @pytest.mark.parametrize(
        ("options", "cards", "seat", "must_hold"),
        [
            ({}, "", 0, "2C"),
            ({"open_any_club": True}, "AC", 0, "2C"),
            ({}, "2C 2D 2H", 2, "3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH QS"),
        ],
    )
    def test_the_rules_of_the_first_trick_are_clues(self, options, cards, seat, must_hold):
        sampler = engine.Sampler(view(play_cards(deal(*SUITS, **options), cards), None), 1)
        shown = FRENCH.cards(must_hold)
        for _ in range(20):
            hand = sampler.draw().hands[seat]
            assert shown <= hand or hand <= shown

    def test_a_rotating_opener_need_not_hold_the_lowest_club(self):
        sampler = engine.Sampler(view(deal(*SUITS, first_lead="rotating"), None), 1)
        assert {"2C" in sampler.draw().hands[0] for _ in range(40)} == {False, True}

    @pytest.mark.parametrize(
        "damage",
        [
            {"hand_sizes": [13, 13, 13, 13]},
            {"hand_sizes": [13, 30, -6, 13]},
            {"hand": texts(FRENCH.cards(f"{RANKS}..."))},
            {"passed": ["2C", "3C"]},
            {"passed": ["2C", "3C", "4C", "5C"]},
            {"received": ["AH", "KH", "QH"]},
            {"is_passing": True},
            {"turn": 1},
            {"history": [[4, "pass 2C 3C 4C"]]},
            {"hand_sizes": [25, 25]},
        ],
    )
    def test_a_view_of_no_deal_is_refused(self, damage):
        data = view(play_cards(run(passing(), PASSES), "2C 2D"), 0).to_dict()
        with pytest.raises(CardRulesError, match="cannot read the view"):
            hearts.View.from_dict(data | damage)

    def test_a_view_in_which_a_seat_passes_twice_is_refused(self):
        data = view(run(passing(), "1: pass 2D 3D 4D"), None).to_dict()
        twice = {"history": data["history"] * 2, "hand_sizes": [13, 7, 13, 13], "ply": 2}
        with pytest.raises(CardRulesError, match="no deal gives this view"):
            hearts.View.from_dict(data | twice)

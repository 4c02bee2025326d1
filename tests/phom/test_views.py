"""Views, keys, pictures and observations of Phỏm."""

import collections
import itertools
import pickle
import random

import pytest
from phom_deals import (
    CHOT,
    MOM,
    TAI,
    THREE_EATS,
    THREE_ROUNDS,
    any_start,
    lay,
    laying,
    played,
    suited,
)
from stacked_deals import run, texts

from cardrules import apply, engine, events, legal_actions, phom, view
from cardrules.adapters import Codec
from cardrules.adapters._codec import find_coder
from cardrules.adapters._episode import Episode
from cardrules.cards import FRENCH
from cardrules.phom._game import GAME


def any_viewer(state, rng):
    return rng.choice([*range(len(state.hands)), None])


class TestViews:
    @pytest.mark.parametrize("seed", range(8))
    def test_a_view_has_the_state_s_public_fields(self, seed):
        rng = random.Random(seed)
        names = [name for name in view(suited(""), 0).to_dict() if hasattr(phom.State, name)]
        assert {"history", "piles", "eaten", "melds", "payments", "first_down"} <= set(names)
        for state in played(any_start(rng), rng):
            seen = view(state, any_viewer(state, rng))
            assert [getattr(seen, n) for n in names] == [getattr(state, n) for n in names]

    @pytest.mark.parametrize("seed", range(3))
    def test_unseen_is_the_stock_and_the_others_uneaten_cards(self, seed):
        rng = random.Random(seed)
        for state in played(any_start(rng), rng):
            seat, unseen = any_viewer(state, rng), FRENCH.cards(state.stock)
            for other, hand in enumerate(state.hands):
                if other != seat and not state.is_deal_over:
                    unseen |= hand - state.eaten[other]
            assert view(state, seat).unseen == unseen

    @pytest.mark.parametrize("starter", range(4))
    def test_a_seat_remembers_its_own_draws(self, starter):
        rng = random.Random(starter)
        end = played(phom.new_game(seed=starter, starter=starter), rng)[-1]
        for seat in range(4):
            drawn = [e.card for e in events(end, seat) if isinstance(e, phom.Drew) and e.card]
            drawers = [who for who, action in end.history if action == phom.Draw()]
            stock = phom.new_game(seed=starter, starter=starter).stock
            assert drawn == [card for who, card in zip(drawers, stock, strict=False) if who == seat]

    @pytest.mark.parametrize("seed", range(4))
    def test_a_view_is_read_back_from_its_data_and_its_pickle(self, seed):
        rng = random.Random(seed)
        for state in played(any_start(rng), rng)[::-5]:
            seen = view(state, any_viewer(state, rng))
            assert phom.View.from_dict(seen.to_dict()) == seen
            assert pickle.loads(pickle.dumps(seen)).to_dict() == seen.to_dict()

    def test_a_hand_is_held_by_rank(self):
        seen = view(suited(", draw 4C"), 1)
        assert " ".join(texts(seen.sorted_hand)) == "AD 2D 3D 4C 5D 6D 8D 9D JD QD"


class TestInfoKeys:
    @pytest.mark.parametrize("seed", range(4))
    def test_they_are_equal_exactly_when_views_are(self, seed):
        rng = random.Random(seed)
        states = played(any_start(rng, players=2), rng)
        states += [apply(s, a) for s in states[-6:-1] for a in legal_actions(s)[:3]]
        states += [engine.sample_state(view(s, any_viewer(s, rng)), seed) for s in states]
        by_key, by_data = collections.defaultdict(set), collections.defaultdict(set)
        for state, seat in itertools.product(states, (0, None)):
            key, seen = engine.info_key(state, seat), view(state, seat)
            data = seen.seat, seen.turn, seen.hand, seen.history, seen.events
            by_key[key].add(data)
            by_data[data].add(key)
        assert len(by_key) < 2 * len(states)
        assert {len(alike) for alike in (*by_key.values(), *by_data.values())} == {1}

    def test_the_order_of_a_seat_s_draws_is_its_own_secret(self):
        script = ", draw {}, discard QD, draw 4C, discard ?, draw {}"
        one, other = (suited(script.format(*c), players=2) for c in (("7H", "7S"), ("7S", "7H")))
        alike = [engine.info_key(one, s) == engine.info_key(other, s) for s in (0, 1, None)]
        assert (one.hands, alike) == (other.hands, [True, False, True])

    def test_the_order_of_laying_down_is_seen(self):
        state = laying("AC 2C 3C 5H 6H 7H KS JD")
        one = run(state, "meld AC 2C 3C, meld 5H 6H 7H")
        other = run(state, "meld 5H 6H 7H, meld AC 2C 3C")
        assert one.key == other.key
        assert engine.info_key(one, None) != engine.info_key(other, None)

    def test_the_rules_and_the_start_count_but_not_the_seed(self):
        def key(seed=1, **keywords):
            return engine.info_key(phom.new_game(seed=seed, u_khan=False, **keywords), None)

        assert key() == key(2)
        assert len({key(), key(tai=False), key(starter=1), key(scores=[1, 0, 0, -1])}) == 4


class TestKeys:
    def test_the_seed_and_the_match_are_left_out(self):
        first = phom.new_game(seed=1, max_deals=9)
        cards = {"hands": first.hands, "stock": first.stock, "max_deals": 9}
        assert first.key == phom.new_game(seed=2, scores=[3, 0, 0, 0], deal_number=4, **cards).key

    @pytest.mark.parametrize(("u_by_layoff", "equal"), [("tron", True), ("plain", False)])
    def test_having_laid_off_matters_if_it_makes_an_u_plain(self, u_by_layoff, equal):
        state = laying("AC 2C 3C 4C KS JD", u_by_layoff=u_by_layoff)
        one, other = run(state, "meld AC 2C 3C, layoff 4C on AC"), run(state, "meld AC 2C 3C 4C")
        assert (one.key == other.key) is equal

    @pytest.mark.parametrize("layoffs", [True, False])
    def test_the_grouping_on_the_table_matters_only_for_lay_offs(self, layoffs):
        state = laying("AC 2C 3C 4C 4H 4S 4D KS JD 9H", layoffs=layoffs)
        one = run(state, "meld AC 2C 3C 4C, meld 4D 4H 4S")
        assert (one.key == run(state, "meld AC 2C 3C, meld 4C 4D 4H 4S").key) is not layoffs

    @pytest.mark.parametrize("den", [True, False])
    def test_a_chot_in_this_turn_matters_for_den(self, den):
        options = {"den_u_on_chot": den, "chot_stake": 0, "tai": False}
        ate = suited(CHOT + ", meld AS 2S 3S 4S", [MOM], **options)
        script = THREE_ROUNDS + ", -" + lay("D") + lay("H", "KS") + ", draw 4S, meld AS 2S 3S 4S"
        drew = suited(script, [MOM], **options)
        assert (ate.key == drew.key) is not den

    def test_a_chot_in_an_earlier_turn_does_not(self):
        options = {"den_u_on_chot": True, "chot_stake": 0, "tai": False}
        script = THREE_ROUNDS + ", draw {}, discard ?, {}, meld AD 2D 3D 4D, discard QD"
        ate = suited(script.format("4D", "eat"), [MOM], **options)
        drew = suited(script.format("KH", "draw 4D"), [MOM], **options)
        assert ate._table._key(ate._secrets)[-1] == drew._table._key(drew._secrets)[-1]

    @pytest.mark.parametrize("seed", range(6))
    def test_equal_keys_have_the_same_future(self, seed):
        rng = random.Random(seed)
        start, by_key = played(any_start(rng, players=2, u_khan=False), rng)[-8:][0], {}
        states = {(s.history): s for _ in range(25) for s in played(start, rng)[:-1]}
        for state in states.values():
            future = legal_actions(state), engine.playouts(state, 2, 1)
            assert by_key.setdefault(state.key, future) == future


class TestPictures:
    def spots(self, state):
        seen = view(state, None)
        ending = [spot for result in state.results for spot in GAME._ending(seen, result, "en")]
        spots = [*GAME.spots(seen, "en"), *ending]
        return [(spot.seat, spot.label, " ".join(texts(spot.cards))) for spot in spots]

    def test_each_card_is_drawn_once(self):
        assert self.spots(suited(", eat, discard 5D")) == [
            (None, "stock: 15", ""),
            (None, "on offer", "5D"),
            (1, "eaten", "KD"),
        ]

    def test_a_lay_down_turn(self):
        spots = self.spots(suited(CHOT, [MOM]))
        assert {(3, "laying down", ""), (1, "meld", "AD 2D 3D"), (3, "eaten", "4S")} <= set(spots)
        assert [len(cards.split()) for _, label, cards in spots if label == "pile"] == [3, 4, 4, 3]

    def test_endings(self):
        assert (1, "ù tròn", "") in self.spots(suited(THREE_EATS + ", u"))
        spots = self.spots(suited(TAI, [MOM], tai=False))
        assert {(0, "móm", ""), (3, "cards count 39", "")} <= set(spots)


class TestObservations:
    def test_piles_discards_eats_and_melds(self):
        state, codec = suited(CHOT + ", meld AS 2S 3S 4S", [MOM]), Codec("phom_v0")
        row = codec.observe(view(state, 0))

        def cards(feature):
            flags = row[codec.layout[feature]]
            rows = (flags[at : at + 52] for at in range(0, len(flags), 52))
            return [FRENCH.cards(list(itertools.compress(FRENCH, own))) for own in rows]

        thrown = [(seat, a.card) for seat, a in state.history if isinstance(a, phom.Discard)]
        assert cards("pile") == [FRENCH.cards(pile) for pile in state.piles]
        assert cards("discarded") == [
            FRENCH.cards([c for s, c in thrown if s == n]) for n in range(4)
        ]
        assert texts(cards("ate")) == ["", "", "", "4S"]
        assert texts(cards("melded")) == ["", "AD 2D 3D", "AH 2H 3H", "AS 2S 3S 4S"]
        assert (texts(cards("targets")), row[codec.layout["first_down"]]) == (
            ["AD AH AS"],
            [0, 1, 0, 0],
        )

    @pytest.mark.parametrize("seed", range(6))
    def test_an_episode_offers_just_the_legal_actions_within_its_bounds(self, seed):
        rng, coder = random.Random(seed), find_coder("phom_v0")
        states, picks = played(any_start(rng), rng), 0
        for state, after in itertools.pairwise(states):
            episode = Episode(coder, state)
            assert set(episode.legal_ids()) == {coder.spell(a)[0] for a in legal_actions(state)}
            for pick in coder.spell(after.history[-1][1]):
                episode.take(episode.checked(pick))
                picks += 1
            assert episode.state == after
        least, most = coder.encoding.payoff_bounds(after.rules)
        assert least <= min(after.payoffs) <= max(after.payoffs) <= most
        assert picks <= coder.encoding.most_picks(after.rules)

"""Positions with no past, deals settled from their last facts, bills and stopped deals."""

import collections
import functools
import itertools
import json
import pickle
import random

import attrs
import pytest
from phom_deals import CHOT, KHAN, MOM, OTHER_KHAN, THREE_EATS, THREE_ROUNDS, lay, suited
from stacked_deals import run

import cardrules
from cardrules import CardRulesError, apply, bots, legal_actions, phom, position, stop_deal, view
from cardrules.cards import FRENCH
from cardrules.core._values import plain
from cardrules.engine import sample_state
from cardrules.melds.masks import can_separate

PLAIN = ("piles", "eaten", "melds", "stock", "first_down", "offered")
ALL = (*PLAIN, "eats", "laid_off")
TABLES = [
    ("default", {}),
    ("online", {"players": 3}),
    ("common", {}),
    ("common", {"players": 2}),
    ("common", {"tai": False}),
    ("default", {"tai": False, "players": 2, "layoffs": False}),
]


def eager(state, dice):
    """Return an action that eats and lays down where it can, and likes to feed the next seat."""
    actions = legal_actions(state)
    keen = [a for a in actions if not isinstance(a, phom.Draw | phom.Discard | phom.U)]
    if keen:
        return dice.choice(keen)
    if phom.U() in actions and (len(actions) == 1 or dice.random() < 0.5):
        return phom.U()
    feeding = [a for a in actions if phom.Eat() in legal_actions(apply(state, a))]
    return dice.choice(feeding if feeding and dice.random() < 0.6 else actions)


@functools.cache
def deals(table):
    """Return every state of some played deals."""
    (preset, options), paths = TABLES[table], []
    for seed in range(25):
        dice, path = (
            random.Random(seed),
            [phom.new_game(preset, seed=seed, starter=seed % 2, **options)],
        )
        while not path[-1].is_deal_over:
            path.append(apply(path[-1], eager(path[-1], dice)))
        paths.append(path)
    return paths


def copied(state, names=ALL, form=lambda value: value, **changes):
    fields = {name: form(getattr(state, name)) for name in ("hands", *names)}
    return position("phom", state.rules, turn=state.turn, **fields | changes)


def hidden(state, seat):
    return [hand if s == seat else "?? " * len(hand) for s, hand in enumerate(state.hands)]


def lines(payment):
    return [(item.cause, item.amount, str(item.cards), item.seat) for item in payment.items]


@pytest.mark.parametrize("table", range(len(TABLES)))
class TestCopies:
    @pytest.mark.parametrize("names", [PLAIN, ALL])
    def test_a_copy_plays_on_alike(self, table, names):
        for number, path in enumerate(deals(table)[:5]):
            for at in range(1, len(path) - 1):
                copy = copied(path[at], names)
                assert (copy.previous, legal_actions(copy)) == (None, legal_actions(path[at]))
                if (at + number) % 9:
                    continue
                for state in path[at + 1 :]:
                    copy = apply(copy, state.history[-1][1])
                    assert (copy.turn, copy.piles) == (state.turn, state.piles)
                    assert legal_actions(copy) == legal_actions(state)
                if names is ALL:
                    assert (copy.results, copy.starter) == (state.results, state.starter)

    def test_it_reads_back_from_json_and_has_the_same_key(self, table):
        for state in deals(table)[0][1:-1]:
            copy = copied(state, form=lambda value: json.loads(json.dumps(plain(value))))
            assert (copy.key, copy.payments) == (state.key, state.payments)
            assert view(copy, 0).position == view(copied(state), 0).position

    def test_views_samples_and_bots_work_with_hidden_hands(self, table):
        for seed, path in enumerate(deals(table)[:3]):
            told = path[len(path) * (seed + 1) // 4]
            state = copied(told, PLAIN, hands=hidden(told, told.turn), stock=None, seed=seed)
            assert legal_actions(state) == legal_actions(told)
            while not state.is_deal_over:
                seen = view(state, state.turn)
                assert view(sample_state(seen, seed), state.turn) == seen
                state = apply(state, bots.simple(seen))
            assert pickle.loads(pickle.dumps(state)) == state
            assert phom.View.from_dict(seen.to_dict()) == seen


def two_seats(**changes):
    """Seat 1 has eaten 7H and discarded 2S."""
    hands = ["AC 3C 5C 9D JD KD 2H 4S QS", "7H 7C 7D AD 3D 5S 9S JH KC"]
    fields = {"hands": hands, "turn": 0, "piles": ["", "2S"], "eaten": ["", "7H"]}
    return position("phom", players=2, **fields | changes)


LATE = {
    "hands": ["AC 3C 5C 9D JD KD", "7H 7C 7D AD 3D 5S 9S JH KC"],
    "piles": ["2H 4S QS 8C", "2S 6D 8D"],
    "melds": [(0, "TC TD TH")],
    "turn": 1,
}


class TestReading:
    def test_what_is_left_out_is_worked_out(self):
        state = two_seats()
        assert (str(state.offered), state.first_down, state.starter) == ("2S", 1, 0)
        assert state.eats == (phom.TableEat(1, FRENCH.card("7H")),)
        assert two_seats(piles=None, offered="2S", seed=1) == two_seats(seed=1)

    def test_the_stock_may_be_partial(self):
        stock = two_seats(stock="8H ?? 9H").stock
        assert (str(stock[0]), str(stock[2]), len(set(stock))) == ("8H", "9H", 33)

    def test_a_lay_down_turn_is_advised(self):
        state = run(two_seats(**LATE, stock="TS"), "draw")
        assert list(map(str, phom.lay_down(state))) == [
            "meld 7C 7D 7H",
            "layoff TS on TC",
            "discard KC",
        ]
        assert str(phom.arrange(view(state, 1)).melds[0]) == "7C 7D 7H"

    @pytest.mark.parametrize(
        ("changes", "cause"),
        [
            ({"piles": ["", "AC"]}, "AC is in two places"),
            ({"eaten": ["", "2S"]}, "2S is in two places"),
            ({"eaten": ["7H", "7H"]}, "7H is eaten twice"),
            ({"piles": None, "eaten": None}, "after the first discard"),
            ({"piles": ["8C 8D", "2S"]}, r"the piles count \[2, 1\] discards"),
            ({"first_down": 0}, "go round evenly from first_down"),
            ({"piles": ["8C", "8D 2S"], "offered": "8D"}, "on top of seat 1's pile"),
            ({"offered": None}, "seat 0's hand has 9 cards, but must have 10"),
            ({"hands": ["7H" + " ??" * 8, "?? " * 9]}, "seat 0 cannot hold 7H: seat 1 ate it"),
            ({"eaten": ["", "AD"]}, "must hold what it ate, each with a meld: AD"),
            ({"eaten": ["", "8H"]}, "must hold what it ate, each with a meld: 8H"),
            ({"eaten": ["7H", ""]}, "seat 0 must hold what it ate"),
            ({"hands": ["?? " * 9] * 2, "stock": "7H"}, "the stock has 7H, which has been eaten"),
            ({"hands": ["7C 7D 6H 8H" + " ??" * 5, "?? " * 9]}, "no way to deal"),
            ({"melds": [(0, "TC TD 9H")]}, "is not a meld"),
            ({"melds": [(0, "TC TD TH", 1)]}, "each of melds has only these: seat, cards"),
            ({"melds": [(0, "TC TD TH")]}, "has not laid down yet"),
            ({"eats": []}, "the eats of seat 1 do not agree"),
            ({"eats": [(1, "8H")]}, "the eats of seat 1 do not agree"),
            ({"eats": [(1, "7H", "fourth_discard")]}, "the last round has not begun"),
            ({"eats": [(1, "7H", "chot")]}, "unknown time of an eat"),
            ({"laid_off": [0]}, "seat 0 cannot have laid off"),
            ({"tai": False, "starter": 1}, "first_down must be the starter"),
            (LATE | {"eaten": ["AC", ""]}, "has laid down, so it cannot still hold AC"),
            (LATE | {"hands": ["AC 2C 3C 9D JD KD", "?? " * 9]}, "cannot still hold a meld"),
            (LATE | {"hands": ["?? " * 7, "?? " * 9]}, "has 7 cards, but must have from 1 to 6"),
            (LATE | {"hands": ["?? " * 5, "?? " * 9]}, "must have 18 cards in all, not 17"),
        ],
    )
    def test_a_bad_one_is_refused_with_the_cause(self, changes, cause):
        with pytest.raises(CardRulesError, match=cause):
            two_seats(**changes)


class TestUnknownCards:
    def test_three_hidden_hands_with_three_eaten_cards_each(self):
        eaten = ["", "2C 6D TH", "2S 6C TD", "4H 8S QC"]
        hands, piles = ["?? " * 9] * 4, ["", "", "", "KD"]
        state = position("phom", hands=hands, turn=0, piles=piles, eaten=eaten, seed=1)
        assert all(
            can_separate(h.mask, e.mask) for h, e in zip(state.hands, state.eaten, strict=True)
        )

    @pytest.mark.parametrize("known", ["7H 7C AD 3D 5S JH KC", "7H 7C 7D AD 3D 5S JH"])
    def test_each_hand_that_fits_is_as_likely(self, known):
        free, mine = (
            FRENCH.cards("7D 7S 5H 6H 8H 9H") - FRENCH.cards(known),
            "AC 3C 5C 9D JD KD 2H 4S QS",
        )
        stock = FRENCH.from_mask(FRENCH.mask) - free - FRENCH.cards(f"{known} {mine} 2S")
        hands = [FRENCH.cards(known) | set(pair) for pair in itertools.combinations(free, 2)]
        fitting = {hand for hand in hands if can_separate(hand.mask, FRENCH.card("7H").mask)}
        drawn = collections.Counter(
            two_seats(hands=[mine, f"{known} ?? ??"], stock=list(stock), seed=seed).hands[1]
            for seed in range(50 * len(fitting))
        )
        assert set(drawn) == fitting
        assert sum((times - 50) ** 2 / 50 for times in drawn.values()) < 32  # p = 0.001

    def test_a_seat_that_has_laid_down_is_given_no_meld(self):
        state = two_seats(**LATE | {"hands": ["AC 2C 4C 5C KD ??", "?? " * 9]}, seed=1)
        hands = [sample_state(view(state, 1), seed).hands[0] for seed in range(100)]
        assert not any(cardrules.melds.best_arrangement(hand).melds for hand in hands)


def settled(end, hands):
    result = end.results[-1]
    key = {"u_khan": "u_khan", "places": None}.get(result.ending, "u")
    facts = {"eats": end.eats, "laid_off": end.laid_off} | ({key: result.winner} if key else {})
    return phom.settle(hands, end.rules, mom=result.mom, first_down=end.first_down, **facts)


class TestSettle:
    def test_played_deals_with_every_ending(self):
        ends = [path[-1] for table in range(len(TABLES)) for path in deals(table)]
        for preset in phom.PRESETS:
            ends += [
                run(phom.new_game(preset, players=2, hands=[f"{KHAN} QS", OTHER_KHAN]), "u_khan")
            ]
            ends += [suited(THREE_EATS + ", u", preset=preset)]
            on_chot = ", -" * 8 + ", draw 8D, discard ?, eat, u"
            ends += [suited(on_chot, [MOM, "A235679TQ"], 3, preset=preset)]
        seen = set()
        for end in ends:
            (result,) = end.results
            for hands in end.hands, result.leftovers, result.counts:
                again = settled(end, hands)
                assert attrs.evolve(again, melds=result.melds, leftovers=result.leftovers) == result
                assert list(map(lines, again.payments)) == list(map(lines, result.payments))
            assert settled(end, end.hands).leftovers == result.leftovers
            assert all(sum(i.amount for i in p.items) == p.amount for p in result.payments)
            seen |= {
                result.ending,
                *(payment.rule or payment.reason for payment in result.payments),
            }
        dens = {"den_three_eats", "den_u_on_chot", "den_after_chot"}
        assert seen == {"places", "place", "mom", "eat", "chot", "u", "u_tron", "u_khan", *dens}

    def test_with_few_facts(self):
        assert phom.settle([12, None, 12, None], mom={1, 3}, first_down=2).points == (-1, -4, 9, -4)
        assert phom.settle([None] * 3, "online", u=1, eats=[1]).points == (-6, 11, -5)
        assert phom.settle([None, 0, None], "online", u=1).points == (-10, 20, -10)
        assert phom.settle([None, "", None], "common", u=1, laid_off=[1]).points == (-5, 10, -5)

    @pytest.mark.parametrize(
        ("hands", "facts", "cause"),
        [
            ([5], {}, "players must be from 2 to 4"),
            ([5, 6], {"players": 3}, "there are 3 seats, but 2 hands"),
            (["AC", "AC 2D"], {}, "AC is in two places"),
            (["", "2D"], {}, "seat 0 is ranked, so it has .* cards, not 0"),
            (["AC", "2D"], {"mom": [1]}, "seat 1 is móm, so it has 9 cards, not 1"),
            ([KHAN, 5], {}, "so it has 1, 2, 3, 4, 5, 6 cards, not 9"),
            (["AC 2C 3C", 5], {}, "cannot still hold a meld"),
            ([0, 5], {}, "seat 0's count must be from 1 to 76"),
            ([14, None], {"u": 0}, "seat 0's count must be from 0 to 13"),
            ([5, None], {"mom": [1], "eats": [1]}, "seat 1 cannot be móm, having eaten 1"),
            ([5, 5], {"eats": [1] * 3}, "cannot be ranked, having eaten 3"),
            ([5, 5], {"eats": [1] * 4, "u": 1}, "more than three"),
            (["7H", 5], {"eats": [(0, "7H")]}, "cannot have an eaten card left: 7H"),
            ([5, "7H 2C"], {"u": 0, "eats": [(1, "7H")]}, "each with a meld: 7H"),
            ([5, 5], {"eats": [(1, None, "fourth_discard"), 0]}, "in the order made"),
            ([5, 5], {"eats": [(1, None, "last_round")] * 2, "tai": False}, "only one turn"),
            ([5, None], {"u": 0, "mom": [1]}, "only one of u, u_khan and mom"),
            (["AC 5D", None], {"u": 0}, "hand is no ù"),
            (["AC AD 4C 7C TC KC 5D 8D JD", None], {"u_khan": 0}, "hand is no ù khan"),
            ([None, None], {"u_khan": 0, "eats": [1]}, "before any eat"),
            ([5, 5], {"laid_off": [0], "layoffs": False}, "with the option layoffs"),
            ([None, 5], {}, "seat 0 is ranked"),
        ],
    )
    def test_impossible_facts_are_refused(self, hands, facts, cause):
        with pytest.raises(CardRulesError, match=cause):
            phom.settle(hands, **facts)


class TestBill:
    def test_eats_name_their_cards_and_a_den_its_rule_and_shares(self):
        *eats, den = suited(THREE_EATS + ", u", preset="online").payments
        assert [lines(eat) for eat in eats] == [
            [("eat", n, card, 0)] for n, card in enumerate(["4D", "7D", "TD"], 1)
        ]
        assert (den.reason, den.rule) == ("den", "den_three_eats")
        assert lines(den) == [("three_eats", 10, "4D 7D TD", seat) for seat in (2, 3, 0)]
        assert "đền for three eats" in den.items[0].describe()

    def test_places_are_named(self):
        end = suited(THREE_ROUNDS + "".join(map(lay, "CDHS")))
        assert [p.items[0].cause for p in end.payments] == ["second", "third", "last"]


class TestStopping:
    @pytest.mark.parametrize("points", [(0, 0, 0, 0), (3, 0, -4, 1)])
    def test_the_table_s_points_replace_what_was_owed(self, points):
        end = stop_deal(suited(CHOT, [MOM], max_deals=2), points)
        (result,) = end.results
        assert (result.ending, result.winner, result.is_stopped) == ("stopped", None, True)
        net = [
            sum(p.amount * ((p.payee == s) - (p.payer == s)) for p in end.payments)
            for s in range(4)
        ]
        assert tuple(net) == result.points == end.scores == points
        assert not any(result.leftovers + view(end, None).shown_hands)
        assert phom.View.from_dict(view(end, 1).to_dict()) == view(end, 1)

    def test_the_same_seat_starts_the_next(self):
        state = phom.new_game(seed=1, starter=2, max_deals=None)
        end = stop_deal(apply(state, legal_actions(state)[0]))
        assert (end.turn, end.offered, apply(end, "deal").starter) == (2, None, 2)
        assert cardrules.reseat(end, [2, 0, None]).starter == 0
        assert cardrules.reseat(end, [0, 2]).starter == 1

    def test_a_shown_u_khan_does_not_take_the_start(self):
        state = phom.new_game(players=2, hands=[None, OTHER_KHAN], seed=1, max_deals=2)
        end = stop_deal(state)
        assert (state.turn, end.turn) == (1, 0)
        for seat in 0, 1, None:
            assert phom.View.from_dict(view(end, seat).to_dict()).turn == 0


def test_a_deal_seed_deals_one_deal():
    state, same = phom.new_game(seed=1, deal_seed="room 7"), phom.new_game(seed="room 7")
    assert (state.hands, state.stock) == (same.hands, same.stock)

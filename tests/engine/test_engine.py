"""``engine.sample_state`` and ``engine.playouts``."""

import collections
import itertools
import json
import math
import random
import statistics

import attrs
import pytest
from playing import GAMES

import cardrules
from cardrules import (
    CardRulesError,
    IllegalAction,
    apply,
    hearts,
    legal_actions,
    melds,
    phom,
    records,
    samloc,
    terceti,
    view,
)
from cardrules.cards import FRENCH, SPANISH
from cardrules.engine import playouts, sample_state

PLAYER_COUNTS = {hearts: (3, 4, 5), terceti: (4,), phom: (2, 3, 4), samloc: (2, 3, 4, 5)}

# playouts(new_game(name, seed=1), 20, seed=2), compiled or not.
PINNED = {
    "hearts": (-6.95, -3.7, -5.6, -9.75),
    "terceti": (8.5, 3.25, 8.5, 3.25),
    "phom": (3.1, -4.35, 1.65, -0.4),
    "samloc": (-18.15, -3.15, 14.8, 6.5),
}


def tables():
    for game, counts in PLAYER_COUNTS.items():
        for (preset, rules), players in itertools.product(game.PRESETS.items(), counts):
            wanted = {"players": players, "max_deals": None}
            rules = attrs.evolve(rules, **{k: v for k, v in wanted.items() if hasattr(rules, k)})
            yield pytest.param(game, rules, id=f"{game.__name__}-{preset}-{players}")


def telling_action(state, rng):
    """Choose at random, but favour the actions that tell most and end a deal least."""
    actions = [action for action in legal_actions(state) if str(action) != "sam"]
    telling = [action for action in actions if str(action).startswith(("eat", "declare", "ask"))]
    return rng.choice(telling or actions)


def advance(state, count, seed=0):
    rng = random.Random(seed)
    for _ in range(count):
        state = apply(state, telling_action(state, rng))
    return state


def after(state, *actions):
    for action in actions:
        state = apply(state, action)
    return state


def stacked(pack, sizes, *known):
    """Return hands that begin with the *known* cards, filled up in a fixed, mixed order."""
    hands = [list(pack.cards(cards)) for cards in known] + [[] for _ in sizes[len(known) :]]
    rest = [card for card in pack if not any(card in hand for hand in hands)]
    random.Random(0).shuffle(rest)
    return [
        hand + [rest.pop() for _ in range(size - len(hand))]
        for hand, size in zip(hands, sizes, strict=True)
    ]


def samples(state, seat, count=25):
    seen = view(state, seat)
    found = [sample_state(seen, seed) for seed in range(count)]
    assert all(view(sample, seat) == seen for sample in found)
    return found


def dealt_hands(state):
    while state.previous is not None:
        state = state.previous
    return state.hands


def holders(found, card):
    """Return every seat that holds *card* in some sample, with None for no seat."""
    return {next((n for n, hand in enumerate(s.hands) if card in hand), None) for s in found}


class TestEverySample:
    @pytest.mark.parametrize(("game", "rules"), list(tables()))
    def test_fits_the_view_and_has_a_legal_past(self, game, rules):
        rng = random.Random(repr(rules))
        state = game.new_game(rules, seed=rng.getrandbits(32))
        seats = [None, *range(len(state.scores))]
        viewers = itertools.cycle(seats)
        while True:
            is_an_edge = state.is_deal_over or not state.history
            for seat in seats if is_an_edge else [next(viewers)] * (state.ply % 3 == 0):
                seen = view(state, seat)
                sample = sample_state(seen, state.ply)
                assert type(sample) is game.State
                assert view(sample, seat) == seen
                report = records.validate(records.dumps(sample))
                assert report.verdict == "valid", report.message
                assert (report.state.hands, report.state.scores) == (sample.hands, state.scores)
            if len(state.results) == 2:
                break
            state = apply(state, telling_action(state, rng))

    @pytest.mark.parametrize("name", GAMES)
    def test_one_seed_gives_one_sample_and_others_vary(self, name):
        seen = view(advance(cardrules.new_game(name, seed=3), 9), 1)
        first = records.dumps(sample_state(seen, 7))
        assert records.dumps(sample_state(seen, 7)) == first
        assert records.dumps(sample_state(seen, "7")) == first
        assert len({sample_state(seen, seed).hands for seed in range(10)}) == 10
        assert sample_state(seen).hands != sample_state(seen).hands

    @pytest.mark.parametrize("name", GAMES)
    def test_has_a_seed_of_its_own(self, name):
        state = cardrules.new_game(name, seed="secret")
        seeds = {json.loads(records.dumps(s))["seed"] for s in samples(state, 0, 5)}
        assert len(seeds) == 5
        assert not seeds & {"secret", *"01234"}

    def test_later_deals_differ_from_the_true_ones(self):
        end = advance(hearts.new_game(seed=1), 4 + 52)
        assert len({apply(state, "deal").hands for state in [end, *samples(end, 0, 4)]}) == 5

    @pytest.mark.parametrize("name", GAMES)
    def test_depends_on_the_view_alone(self, name):
        state = advance(cardrules.new_game(name, seed=4), 11)
        twin = sample_state(view(state, 2), 0)
        assert twin.hands != state.hands
        assert sample_state(view(twin, 2), 1) == sample_state(view(state, 2), 1)

    def test_refuses_what_is_no_view_or_seed(self):
        state = hearts.new_game(seed=1)
        with pytest.raises(TypeError, match="view"):
            sample_state(state)
        with pytest.raises(TypeError, match="seed"):
            sample_state(view(state, 0), 1.5)

    def test_gives_up_on_a_view_that_no_deal_fits(self):
        hands = stacked(FRENCH, [10, 10], "2S 2C 2D 2H")
        start = samloc.new_game(samloc.Rules(players=2, instant_wins=True), seed=0, hands=hands)
        seen = view(apply(start, "instant_win"), 0)
        with pytest.raises(CardRulesError, match="no deal"):
            sample_state(attrs.evolve(seen, turn=1), 0)


def hearts_layouts(state, seat):
    """Return every set of hands that fits, by trying them all against the rules of play."""
    seen, players = view(state, seat), len(state.hands)
    plays = [(n, action) for n, action in state.history if isinstance(action, hearts.Play)]
    gone = [FRENCH.cards([play.card for n, play in plays if n == s]) for s in range(players)]
    others = [n for n in range(players) if n != seat]

    def splits(cards, seats):
        if not seats:
            yield {seat: seen.hand}
            return
        for hand in itertools.combinations(cards, seen.hand_sizes[seats[0]]):
            for rest in splits([card for card in cards if card not in hand], seats[1:]):
                yield {seats[0]: FRENCH.cards(hand), **rest}

    fitting, tried = set(), 0
    for split in splits([card for n in others for card in state.hands[n]], others):
        tried += 1
        hands = [split[n] | gone[n] for n in range(players)]
        if seen.passed <= hands[(seat + 1) % players]:
            replay = hearts.new_game(state.rules, seed=0, hands=hands, after_pass=True)
            try:
                for n, play in plays:
                    replay = apply(replay, play, n)
            except IllegalAction:
                continue
            fitting.add(replay.hands)
    return fitting, tried


class TestHearts:
    @pytest.mark.parametrize(
        ("rules", "seed", "actions"),
        [
            (hearts.Rules(passing=["hold"]), 37, 41),
            (hearts.PRESETS["classic"], 11, 45),
            (hearts.Rules(players=3), 9, 42),
            (hearts.Rules(players=5), 13, 47),
        ],
    )
    def test_is_uniform_over_the_possible_hands(self, rules, seed, actions):
        state = advance(hearts.new_game(rules, seed=seed), actions, seed)
        possible, tried = hearts_layouts(state, 0)
        assert 10 <= len(possible) < tried / 2
        seen, each = view(state, 0), 20
        drawn = collections.Counter(
            sample_state(seen, n).hands for n in range(each * len(possible))
        )
        assert set(drawn) == possible
        chi_square = sum((count - each) ** 2 / each for count in drawn.values())
        freedom = len(possible) - 1
        # Wilson and Hilferty: the cube root is close to normal.
        spread = 2 / (9 * freedom)
        normal = statistics.NormalDist(1 - spread, math.sqrt(spread))
        assert normal.cdf((chi_square / freedom) ** (1 / 3)) < 0.999

    def test_a_seat_never_holds_a_suit_that_it_showed_out_of(self):
        state = advance(hearts.new_game(seed=2), 4 + 36)
        voids = {
            ((trick.leader + at) % 4, trick.cards[0].suit)
            for trick in state.tricks
            for at, card in enumerate(trick.cards)
            if card.suit != trick.cards[0].suit
        }
        assert len(voids) >= 3
        for sample in samples(state, None):
            assert not any(sample.hands[seat].of_suit(suit) for seat, suit in voids)

    @pytest.mark.parametrize(("deal_number", "receiver"), [(1, 1), (2, 2), (3, 3)])
    def test_passed_cards_lie_with_their_receiver(self, deal_number, receiver):
        state = advance(hearts.new_game(seed=5, deal_number=deal_number), 4)
        seen = view(state, 0)
        for sample in samples(state, 0):
            assert seen.passed <= sample.hands[receiver]
            assert seen.received <= dealt_hands(sample)[-receiver]

    def test_the_first_leader_holds_the_lowest_club(self):
        state = hearts.new_game(hearts.Rules(players=5), seed=1, deal_number=3)
        assert holders(samples(state, None), "3C") == {state.turn}

    def test_ends_where_only_one_deal_in_millions_fits(self):
        hands = [FRENCH.cards(FRENCH).of_suit(suit) for suit in FRENCH.suits]
        state = hearts.new_game(hands=hands, seed=0, after_pass=True)
        state = after(state, "play 2C", "play 2D", "play 2H", "play 2S")
        # A heart on the first trick shows a hand of penalty cards, and the queen may be one.
        for sample in samples(state, 0, 10):
            assert sample.hands[2] <= hands[2] | "QS"


def terceti_deal(*known, **fields):
    return terceti.new_game(seed=0, hands=stacked(SPANISH, [10] * 4, *known), opener=0, **fields)


class TestTerceti:
    HANDS = ("4o 1b 3c", "1o 2o 3o 2c 2e 4c 5c 6c 7c 4e", "5o 3e", "6o 2b")

    def declared(self):
        state = after(terceti_deal(*self.HANDS), "play 4o", "play 1o", "play 5o", "play 6o")
        return after(state, "pass", "declare", "pass", "pass")

    def test_a_declarer_has_just_what_it_declared(self):
        found = samples(self.declared(), None, 40)
        twos = [SPANISH.cards("2o 2c 2e 2b") & sample.hands[1] for sample in found]
        assert all(sample.hands[1] >= "2o 3o" for sample in found)
        assert {len(held) for held in twos} == {3}
        assert len(set(twos)) == 3

    def test_an_answered_ask_keeps_the_card_from_declarer_and_asker(self):
        assert holders(samples(after(self.declared(), "ask 1"), None), "2b") == {0, 3}

    def test_cercar_denies_the_top_cards_of_its_suit(self):
        state = after(terceti_deal("4c", "1c", "2c", "3c"), "play 4c cercar")
        found = samples(state, None, 40)
        assert [holders(found, card) for card in ("1c", "2c", "3c")] == [{1, 2, 3}] * 3

    def test_a_seat_never_holds_a_suit_that_it_showed_out_of(self):
        state = terceti_deal("4o", "1c 2c 3c 4c 5c 6c 7c 4e 5e 6e")
        found = samples(after(state, "play 4o", "play 4c"), 0)
        assert not any(sample.hands[1].of_suit(SPANISH.card("4o").suit) for sample in found)

    def test_the_first_opener_holds_the_five_of_oros(self):
        state = terceti.new_game(seed=1)
        assert holders(samples(state, None), "5o") == {state.opener}

    def test_ends_where_a_declaration_fixes_a_whole_hand(self):
        best = "3o 2o 1o 3c 2c 1c 3e 2e 1e 3b"
        state = after(terceti_deal(best, scores=[11, 0, 11, 0]), "declare")
        assert {sample.hands[0] for sample in samples(state, None, 10)} == {SPANISH.cards(best)}


class TestPhom:
    U_KHAN = "AC 4C 7C 2D 5D 8D 3H 6H 9H"

    def test_ends_with_a_separate_meld_for_each_of_three_eaten_cards(self):
        hands = stacked(FRENCH, [10, 9], "5H 9C KD", "6H 7H 9D 9S KS KC 2C 3D 4S")
        state = phom.new_game(phom.Rules(players=2), seed=0, hands=hands)
        state = after(state, "discard 5H", "eat", "discard 2C", "draw", "discard 9C", "eat")
        state = after(state, "discard 3D", "draw", "discard KD", "eat", "discard 4S")
        eaten = list(state.eaten[1])
        found = samples(state, 0)
        assert len({sample.hands[1] for sample in found}) > 5
        for sample in found:
            pairs = list(itertools.combinations(sample.hands[1] - eaten, 2))
            needs = [[pair for pair in pairs if melds.is_meld([*pair, card])] for card in eaten]
            assert any(len({*a, *b, *c}) == 6 for a, b, c in itertools.product(*needs))

    @pytest.mark.parametrize("seat", [0, 1, 2, None])
    def test_ends_where_eight_eaten_cards_compete_for_the_low_cards(self, seat):
        hands = [
            "AH AS 2D 3H 3S 4D 4H 5D 5H 7C",
            "AD 2C 2H 2S 3D 4S 6S 7D 8S",
            "AC 3C 4C 5C 5S 6H 7S 8D 8H",
        ]
        state = phom.new_game(phom.Rules(players=3), seed=0, hands=hands, stock="8C 6D 6C 9C 9S")
        for card in ["3S", "2C", "5C", "2D", "8S", "4C"]:
            state = after(state, f"discard {card}", "eat")
        state = after(state, "discard AH", "draw", "discard 6S", "eat", "discard 6H", "draw")
        state = after(state, "discard 6D", "draw", "discard 2H", "draw", "discard 9C")
        state = after(state, "draw", "discard 7C", "eat", "discard 7D")
        for sample in samples(state, seat, 3):
            assert records.validate(records.dumps(sample)).verdict == "valid"

    def test_the_viewer_draws_what_it_drew_and_the_rest_of_the_stock_varies(self):
        state = advance(phom.new_game(seed=2), 12)
        found = samples(state, 1)
        assert {dealt_hands(sample)[1] for sample in found} == {dealt_hands(state)[1]}
        assert len({sample.stock[0] for sample in found}) > 10

    @pytest.mark.parametrize("seat", [0, 2, None])
    def test_a_seat_that_takes_the_first_turn_from_the_starter_has_u_khan(self, seat):
        state = phom.new_game(seed=0, hands=stacked(FRENCH, [10, 9, 9, 9], "KS KD", self.U_KHAN))
        assert state.turn == 1
        assert {legal_actions(sample) for sample in samples(state, seat)} == {(phom.UKhan(),)}

    def test_a_viewer_whose_u_khan_must_wait_knows_of_the_starters(self):
        hands = stacked(FRENCH, [10, 9, 9, 9], "AS 4S 7S TS 2H 5H 8H JH 3C 6C", self.U_KHAN)
        state = phom.new_game(seed=0, hands=hands)
        assert state.turn == 0
        assert {legal_actions(sample) for sample in samples(state, 1)} == {(phom.UKhan(),)}


class TestSamLoc:
    def test_the_leader_holds_the_lowest_card_dealt(self):
        state = samloc.new_game(samloc.Rules(players=2), seed=1)
        assert holders(samples(state, None), "3S") == {state.leader, None}

    def test_ends_where_a_high_opening_card_leaves_few_to_deal(self):
        hands = ["JS JC QS QC KS KC AS AC 2S 2C", "JD JH QD QH KD KH AD AH 2D 2H"]
        state = samloc.new_game(samloc.Rules(players=2), seed=0, hands=hands)
        high = FRENCH.cards(" ".join(hands))
        for sample in samples(after(state, "pass", "pass", "play JS"), None, 10):
            assert sample.hands[0] | sample.hands[1] == high - "JS"

    @pytest.mark.parametrize("seat", [0, 3, None])
    @pytest.mark.parametrize(
        "hands", [("", "2S 2C 2D 2H"), ("2S 2C 2D 2H", "3S 4C 5D 6H 7S 8C 9D TH JS QC")]
    )
    def test_the_seat_to_act_has_the_best_instant_win(self, hands, seat):
        state = samloc.new_game("traditional", seed=0, hands=stacked(FRENCH, [10] * 4, *hands))
        assert state.turn == 1
        found = samples(state, seat, 10)
        assert {legal_actions(sample, 1) for sample in found} == {(samloc.InstantWin(),)}

    def test_a_pass_rules_nothing_out(self):
        state = samloc.new_game(seed=0, hands=stacked(FRENCH, [10] * 4, "3S"))
        state = after(state, *["pass"] * 4, "play 3S", "pass")
        assert holders(samples(state, None, 60), "2H") == {0, 1, 2, 3, None}


def exact_moments(state):
    """Return each seat's mean payoff and mean squared payoff, over every random finish."""
    if state.is_deal_over:
        return [(payoff, payoff**2) for payoff in state.results[-1].payoffs]
    branches = [exact_moments(apply(state, action)) for action in legal_actions(state)]
    return [
        tuple(map(statistics.fmean, zip(*seat, strict=True)))
        for seat in zip(*branches, strict=True)
    ]


def finished(name, seed):
    state, rng = cardrules.new_game(name, seed=seed), random.Random(seed)
    while not state.is_deal_over:
        state = apply(state, telling_action(state, rng))
    return state


def endgames():
    hands = ["3S 4S 5S 6S 7S 8S 9S JC JD KH", "3C 4C 5C 6C 7C 8C 9C TD QD 2H"]
    climbing = samloc.new_game(samloc.Rules(players=2), seed=0, hands=hands)
    straights = [f"play {hand[:20]}" for hand in hands]
    laying_down = phom.new_game(phom.Rules(players=2), seed=1)
    return [
        advance(hearts.new_game(seed=1), 4 + 40),
        advance(terceti.new_game(seed=1), 4 + 28),
        advance(laying_down, 12),
        after(climbing, "pass", "pass", *straights),
    ]


class TestPlayouts:
    @pytest.mark.parametrize("name", GAMES)
    def test_pinned_values(self, name):
        assert playouts(cardrules.new_game(name, seed=1), 20, seed=2) == PINNED[name]

    @pytest.mark.parametrize("state", endgames(), ids=GAMES)
    def test_agree_with_the_exact_expectation_of_an_endgame(self, state):
        exact, count = exact_moments(state), 1500
        assert any(square - mean**2 > 0.1 for mean, square in exact), "the ending is not open"
        for found, (mean, square) in zip(playouts(state, count, seed=0), exact, strict=True):
            error = math.sqrt(abs(square - mean**2) / count)
            assert found == pytest.approx(mean, abs=4 * error + 1e-9)

    @pytest.mark.parametrize("name", GAMES)
    def test_a_finished_deal_gives_its_payoffs(self, name):
        end = finished(name, 2)
        assert playouts(end, 3) == end.results[-1].payoffs

    def test_seeds(self):
        state = hearts.new_game(seed=1)
        assert playouts(state, 5, 7) == playouts(state, 5, "7") != playouts(state, 5, 8)
        assert len({playouts(state, 5) for _ in range(4)}) > 1

    @pytest.mark.parametrize(
        ("arguments", "error", "word"),
        [
            ((0,), CardRulesError, "count"),
            ((-1,), CardRulesError, "count"),
            ((1.0,), TypeError, "count|int"),
            ((True,), TypeError, "count"),
            ((1, 0.5), TypeError, "seed"),
        ],
    )
    def test_bad_arguments(self, arguments, error, word):
        with pytest.raises(error, match=word):
            playouts(hearts.new_game(seed=1), *arguments)

    def test_a_view_is_no_state(self):
        with pytest.raises(TypeError, match=r"(?i)state"):
            playouts(view(hearts.new_game(seed=1), 0), 1)

"""What a trick game gets for nothing."""

import collections
import itertools
import json
import pickle
import random

import attrs
import cardrules_whist  # noqa: F401
import first_whist
import pytest
import spades  # noqa: F401
from playing import random_states

import cardrules
from cardrules import CardRulesError, apply, core, engine, kit, legal_actions, records, view
from cardrules.adapters import Codec
from cardrules.cards import FRENCH, SPANISH, RankOrder, Suit
from cardrules.core._values import seats_with
from cardrules.testing import check_game
from cardrules.trickgame import Bid, Play, TrickGame
from cardrules.tricks.masks import follow_suit


@attrs.frozen(kw_only=True)
class Rules(core.Rules):
    players: int = kit.number(3, 2, 5)
    max_deals: int | None = kit.deal_limit(2)


class Small(TrickGame):
    """Three cards each of twenty. A seat must win if it can, and the bids may not add up."""

    name = title = "small"
    order = RankOrder(SPANISH, [2, 4, 5, 6, 7, 10, 11, 12, 3, 1])
    presets = {"default": Rules()}  # noqa: RUF012
    bids = range(4)
    lowest_wins = True
    points_range = (0, 3)

    def cards(self, rules):
        return SPANISH.cards([card for card in SPANISH if card.rank <= 5])

    def hand_sizes(self, rules, start):
        return (3,) * rules.players

    def trump(self, rules, start):
        return SPANISH.suits[0]

    def may_play(self, hand, trick):
        following = follow_suit(hand, trick.led)
        return following & trick.winning or following

    def may_bid(self, rules, start, earlier):
        is_last = len(earlier) == rules.players - 1
        return [bid for bid in self.bids if not is_last or sum(earlier) + bid != 3]

    def points(self, state):
        return [abs(bid - won) for bid, won in zip(state.bids, state.tricks_won, strict=True)]


core.register(Small())
BY_SUIT = [" ".join(rank + suit for rank in "23456789TJQKA") for suit in "CDHS"]


def after(state, *actions):
    for action in actions:
        state = apply(state, action)
    return state


def variant(**members):
    core.register(type("Variant", (Small,), {"name": "variant", **members})())
    return "variant"


@pytest.mark.parametrize("name", ["spades", "small"])
def test_it_conforms(name):
    check_game(name, matches=4)


@pytest.mark.parametrize("seed", range(3))
def test_whist_plays_as_the_one_written_as_a_table(seed):
    ours = cardrules.new_game("whist", seed=seed, max_deals=3)
    theirs = cardrules.new_game(first_whist.Whist.name, seed=seed, max_deals=3)
    rng = random.Random(seed)
    while not theirs.is_over:
        legal = [str(action) for action in legal_actions(theirs)]
        assert (ours.turn, [str(action) for action in legal_actions(ours)]) == (theirs.turn, legal)
        action = rng.choice(legal)
        ours, theirs = apply(ours, action), apply(theirs, action)
    assert (ours.scores, ours.winners) == (theirs.scores, theirs.winners)


def test_bids_go_round_from_the_leader():
    state = cardrules.new_game("small", seed=1, deal_number=2)
    assert (state.turn, state.bids) == (1, (None, None, None))
    assert cardrules.why_illegal(state, "bid 1", 0).code == "not_your_turn"
    assert cardrules.why_illegal(state, f"play {next(iter(state.hands[1]))}").code == "calls_first"
    state = after(state, "bid 2", Bid(0))
    assert legal_actions(state) == (Bid(0), Bid(2), Bid(3))
    assert cardrules.why_illegal(state, "bid 1").code == "bid_not_allowed"
    state = apply(state, "BID 3")
    assert (state.turn, state.bids) == (1, (3, 2, 0))
    assert cardrules.why_illegal(state, "bid 1").code == "not_bidding"
    assert str(view(state, None).events[-1]) == "seat 0 bids 3"
    assert "bid: 2" in str(state)
    with pytest.raises(cardrules.NotationError, match="followed by a number"):
        apply(state, "bid two")
    assert cardrules.why_illegal(cardrules.new_game("whist"), Bid(1)).code == "unknown_action"


def test_trumps_win_and_a_game_gives_its_own_reasons_in_one_language():
    hands = [BY_SUIT[0].replace("AC", "2S"), *BY_SUIT[1:3], BY_SUIT[3].replace("2S", "AC")]
    state = after(cardrules.new_game("spades", hands=hands), *["bid 3"] * 4)
    refusal = cardrules.why_illegal(state, "2S")
    assert (refusal.code, refusal.describe("vi")) == ("spades_not_broken", refusal.message)
    state = after(state, "KC", "2D", "2H")
    assert cardrules.why_illegal(state, "3S").code == "must_follow_suit"
    state = after(state, "AC")
    assert (state.turn, state.tricks_won) == (3, (0, 0, 0, 1))
    state = after(state, "3S", "2S", "3D", "3H")
    assert state.cards_won[3] == FRENCH.cards("KC 2D 2H AC 3S 2S 3D 3H")
    assert view(state, 0).voids == ((), (Suit.CLUBS, Suit.SPADES), (Suit.CLUBS, Suit.SPADES), ())
    assert "trumps: spades" in str(state)


def test_a_play_made_by_hand_ranks_as_the_games_own():
    state = cardrules.new_game("whist", hands=BY_SUIT)
    by_hand = after(state, *[Play(FRENCH.card(card)) for card in ("2D", "2H", "2S", "2C")])
    assert by_hand == after(state, "2D", "2H", "2S", "2C")
    assert cardrules.why_illegal(state, Play(SPANISH.card("1o"))).code == "unknown_action"


def test_the_default_ending_heeds_lowest_wins_and_a_game_may_have_its_own():
    end = random_states("small", 5, deals=2)[-1]
    assert end.winners == seats_with(end.scores, min(end.scores)) != (0, 1, 2)
    more = variant(winners=lambda self, state: TrickGame.winners(self, state)[:1])
    assert random_states(more, 5, deals=2)[-1].winners == end.winners[:1]
    end = random_states("spades", 1, deals=99)[-1]
    assert max(map(abs, end.scores)) >= 500
    assert len(end.winners) == 2


def test_a_revoke_is_proved_with_no_hands():
    plays = ["1 2D", "2 3D", "3 2C", "0 4D", "0 5D", "1 6D", "2 7D", "3 8D"]
    report = records.validate({"game": "whist", "deals": [{"actions": plays}]})
    assert (report.ok, report.seat, report.code) == (False, 3, "must_follow_suit")


@pytest.mark.parametrize("name", ["whist", "spades", "small"])
def test_a_match_with_no_hands_and_no_seats_passes(name):
    end = random_states(name, 3, deals=2)[-1]
    record = json.loads(records.dumps(end, include_seed=False))
    for deal in record["deals"]:
        del deal["hands"]
        deal["actions"] = [action[2:] for action in deal["actions"]]
    assert records.validate(record).ok
    record["deals"][0]["points"][0] += 1
    assert not records.validate(record).ok


def test_samples_are_uniform_over_the_deals_that_give_the_view():
    rules = Rules(players=2)
    state = cardrules.new_game("small", rules, hands=["4c 2e 5b", "2c 3e 2b"])
    state = after(state, "bid 1", "bid 1", "4c", "2c")
    seen, fitting = view(state, 0), set()
    for rest in itertools.combinations(Small().cards(rules) - "4c 2e 5b 2c", 2):
        other = cardrules.new_game("small", rules, hands=["4c 2e 5b", ["2c", *rest]])
        if not cardrules.why_illegal(after(other, "bid 1", "bid 1", "4c"), "2c"):
            fitting.add(SPANISH.cards(rest))
    sampler = engine.Sampler(pickle.loads(pickle.dumps(seen)), seed=1)
    drawn = collections.Counter(sampler.draw().hands[1] for _ in range(20 * len(fitting)))
    assert set(drawn) == fitting
    assert len(fitting) == 78  # no 1c, 3c or 5c, any of which would have had to win
    assert sum((count - 20) ** 2 / 20 for count in drawn.values()) < 120


def test_a_view_that_no_deal_gives_is_refused():
    state = after(cardrules.new_game("whist", hands=BY_SUIT), "2D", "2H", "2S", "2C")
    data = view(state, 0).to_dict()
    with pytest.raises(CardRulesError, match="no deal"):
        cardrules.View.from_dict(data | {"hand": BY_SUIT[2].split()[1:]})


@pytest.mark.parametrize("name", ["whist", "small"])
def test_it_has_ids_observations_and_a_wire_form(name):
    codec, observations = Codec(f"{name}_v0"), set()
    states = random_states(name, 2)[:-1]
    for state in states:
        seen = view(state, state.turn)
        assert len(codec.legal_ids(seen)) == len(seen.legal_actions)
        observations.add(bytes(codec.observe(seen)))
    assert len(observations) == len(states)
    assert cardrules.View.from_dict(seen.to_dict("ca")) == seen


def test_its_tables_are_stepped_in_batches():
    vector = pytest.importorskip("cardrules.adapters.vector")
    env = vector.VectorEnv("small_v0", 2, seed=1)
    batch = env.reset()
    for _ in range(3 + 9):
        assert not batch.done.any()
        batch = env.step(batch.mask.argmax(axis=1))
    assert batch.done.all()
    assert Codec("small_v0")._coder.encoding.most_picks(Rules()) >= 3 + 9


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"hand_sizes": lambda self, rules, start: (3, 3, 4)}, "equal hands"),
        ({"leader": lambda self, rules, start: 3}, "leader must be from 0 to 2"),
        ({"may_play": lambda self, hand, trick: 0}, "leaves a seat no card"),
        ({"may_bid": lambda *_: [9]}, "at least one of its bids"),
        ({"draws": True}, "11 cards, which its seats cannot draw evenly"),
        ({"points": lambda self, state: [1, 2]}, "points of a deal"),
    ],
)
def test_a_rule_that_cannot_work_is_named(members, cause):
    with pytest.raises(CardRulesError, match=cause):
        random_states(variant(**members), 1)[-1].scores  # noqa: B018


def test_the_default_duty_is_to_follow_suit():
    name = variant(may_play=lambda self, hand, trick: TrickGame.may_play(self, hand, trick))
    state = cardrules.new_game(name, players=2, hands=["4c 2e 5b", "2c 1c 2b"])
    assert len(legal_actions(after(state, "bid 1", "bid 1", "4c"))) == 2


def test_a_void_is_forgotten_as_its_seat_draws():
    name = variant(draws=True, bids=(), may_play=TrickGame.may_play, points=lambda *_: [0, 0])
    state = cardrules.new_game(name, players=2, hands=["4c 2e 5b", "2o 1e 2b"], seed=1)
    assert after(state, "4c", "2o").voids == ((), ())


def test_states_whose_tricks_came_in_another_order_have_other_keys():
    state = cardrules.new_game("whist", hands=BY_SUIT)
    twos, threes = ["2D", "2H", "2S", "2C"], ["3D", "3H", "3S", "3C"]
    assert after(state, *twos, *threes).key != after(state, *threes, *twos).key


def test_there_are_no_trumps_by_default():
    assert TrickGame.trump(Small(), Rules(), None) is None


def test_a_match_goes_on_past_a_deal_of_unknown_cards_and_then_ends():
    def lines(count):
        sheet = [{"points": [1, 0, 0]}] * count
        return records.validate({"game": "small", "rules": {"max_deals": 2}, "deals": sheet})

    assert (lines(2).verdict, lines(3).code) == ("consistent", "match_over")


def test_points_are_checked_though_cards_that_were_not_dealt_stay_unknown():
    end = random_states("small", 1)[-1]
    record = json.loads(records.dumps(end, include_seed=False))
    del record["deals"][0]["hands"]
    assert records.validate(record).ok
    record["deals"][0]["points"][0] += 1
    assert records.validate(record).code == "wrong_points"


def test_payoffs_are_bounded_and_playouts_bid():
    assert Codec("small_v0")._coder.encoding.payoff_bounds(Rules()) == (-3, 0)
    means = engine.playouts(cardrules.new_game("small", seed=1), 20, seed=1)
    assert all(-3 < mean < 0 for mean in means)


def test_a_spectator_of_a_game_with_no_trumps_or_bids_yet():
    seen = view(cardrules.new_game(variant(trump=lambda *_: None), seed=1), None)
    assert "trumps" not in str(seen)
    assert "bid" not in str(seen)
    assert view(engine.sample_state(seen, 1), None) == seen

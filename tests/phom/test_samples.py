"""Samples of Phỏm: every deal that gives a view is as likely as any other."""

import collections
import itertools
import pickle
import random

import pytest
from phom_deals import KHAN, MOM, OTHER_KHAN, any_start, played, scripted, suited
from stacked_deals import run, stack, texts

from cardrules import (
    CardRulesError,
    apply,
    engine,
    legal_actions,
    phom,
    read_action,
    view,
    why_illegal,
)
from cardrules.cards import FRENCH
from cardrules.core._moving import announced, blank_table, table_after
from cardrules.core._sight import view_at


def first(state):
    while state.previous is not None:
        state = state.previous
    return state


def places(state):
    """Return where each card lay as dealt: with a seat, or at a depth that has been drawn."""
    start = first(state)
    drawn = start.stock[: start.stock_size - state.stock_size]
    dealt = [(seat, card) for seat, hand in enumerate(start.hands) for card in hand]
    held = [(f"now {seat}", card) for seat, hand in enumerate(state.hands) for card in hand]
    return [*dealt, *held, *((f"draw {depth}", card) for depth, card in enumerate(drawn))]


def by_rejection(state, seat, rng):
    """Yield deals that give a seat's view, from shuffles of which none is favoured.

    A card that a seat has shown is kept among that seat's cards, since no other shuffle can fit.
    """
    seen, start, seats = view(state, seat), first(state), range(len(state.hands))
    drawers = [who for who, action in state.history if action == phom.Draw()]
    drawn = [[c for who, c in zip(drawers, start.stock, strict=False) if who == s] for s in seats]
    own, unseen = [[*start.hands[s], *drawn[s]] for s in seats], list(seen.unseen)
    shown = [[card for card in cards if card not in unseen] for cards in own]
    while True:
        rest = rng.sample(unseen, len(unseen))
        mixed = [shown[s] + [rest.pop() for _ in own[s][len(shown[s]) :]] for s in seats]
        mixed = [own[s][:] if s == seat else rng.sample(mixed[s], len(own[s])) for s in seats]
        stock = [mixed[who].pop(len(start.hands[who])) for who in drawers]
        trial = phom.new_game(state.rules, seed=0, hands=mixed, stock=stock + rest)
        for who, action in state.history:
            if why_illegal(trial, action, who) is not None:
                break
            if (trial := apply(trial, action, who)).is_deal_over:
                break
        else:
            if trial.turn == state.turn:
                yield trial


def assert_alike(state, seat, count):
    """Check each card's places, and their sum of squares, against rejection."""
    sampler, plain = (
        engine.Sampler(view(state, seat), 1),
        by_rejection(state, seat, random.Random(1)),
    )
    ours = collections.Counter(p for _ in range(count) for p in places(sampler.draw()))
    right = collections.Counter(p for s in itertools.islice(plain, count) for p in places(s))
    squares = []
    for place in ours | right:
        both = ours[place] + right[place]
        if 10 < both < 2 * count - 10:
            squares.append((ours[place] - right[place]) ** 2 / both / (1 - both / (2 * count)))
    assert max(squares) < 18
    assert sum(squares) < 1.5 * len(squares)


def test_after_two_eats_seat_3_holds_the_9_of_clubs_one_time_in_five_or_six():
    script = "discard TH, draw, discard KS, draw, discard JS, draw, discard QH, draw, discard 7C"
    script += ", eat, discard TC, draw, discard 9D, eat, discard 9S, draw, discard KD"
    sampler = engine.Sampler(view(run(phom.new_game(seed=2), script), 1), 1)
    assert 0.14 < sum("9C" in sampler.draw().hands[3] for _ in range(1000)) / 1000 < 0.22


@pytest.mark.parametrize("seed", range(3))
def test_drawn_positions_agree_with_rejection(seed):
    rng = random.Random(seed)
    deals = (played(any_start(rng, players=2), rng)[:-1] for _ in itertools.count())
    state = next(s for deal in deals for s in deal[5:] if s.eaten[1])
    assert_alike(state, 0, 150)


@pytest.mark.parametrize("hold_back", [False, True])
def test_a_seat_that_laid_nothing_has_no_meld_unless_it_may_hold_back(hold_back):
    state = suited(", -" * 6, [MOM], players=2, hold_back=hold_back)
    assert_alike(state, 1, 200)


def test_two_hidden_hands_may_need_the_same_cards():
    hands = [
        "5H KC QC JC 9C 8C 2C 2D 2S KD",
        "6H 7H 8H 3C 3D TS JS KS QD",
        "9H TH AC AD 4S 6S 8S 7D JD",
    ]
    state = scripted(hands, "discard 5H, eat, discard 8H, eat")
    assert_alike(state, 0, 100)


def test_hands_that_are_all_melds_never_share_a_card():
    """Seats 1 and 2 have each eaten three times, and could need the same partners."""
    hands = [
        "2C 5C 8C KC KD QC QD JC JD TC",
        "2D 2H 5D 5H 8D 8H 3C 6C 9C",
        "3D 3H 6D 6H 9D 9H KH QH JH",
    ]
    script = "discard 2C, eat, discard 3C, eat, discard KH, draw KS, discard 5C, eat, discard 6C"
    script += ", eat, discard QH, draw QS, discard 8C, eat, discard 9C, eat"
    seen = view(scripted(hands, script), None)
    sampler = engine.Sampler(seen, 1)
    for _ in range(20):
        hands = sampler.draw().hands
        assert not hands[1] & hands[2]
    assert view(sampler.draw(), None) == seen


@pytest.mark.parametrize("seed", range(16))
def test_every_sample_gives_the_view(seed):
    rng = random.Random(seed)
    states = played(any_start(rng), rng)
    for state in states[::-7]:
        seat = rng.choice([*range(len(state.hands)), None])
        seen = view(state, seat)
        assert view(engine.sample_state(seen, seed), seat) == seen
    for copy in (
        pickle.loads(pickle.dumps(seen := view(states[-1], 0))),
        phom.View.from_dict(seen.to_dict()),
    ):
        assert view(engine.sample_state(copy, seed), 0) == seen


class TestUKhan:
    def shown(self, hands, seat):
        state = phom.new_game(players=3, hands=stack(FRENCH, [10, 9, 9], *hands), seed=1)
        sampler = engine.Sampler(view(state, seat), 1)
        return [(s.turn, texts(legal_actions(s))) for s in (sampler.draw(), sampler.draw())]

    @pytest.mark.parametrize("seat", [0, 1, 2, None])
    def test_a_seat_that_takes_the_turn_from_the_starter_has_one(self, seat):
        assert self.shown(["", "", KHAN], seat) == [(2, ["u_khan"])] * 2

    def test_so_has_a_starter_that_keeps_it_from_a_seat_with_one(self):
        assert self.shown([f"{KHAN} QS", OTHER_KHAN], 1) == [(0, ["u_khan"])] * 2


class TestViewsOfNoDeal:
    def refuses(self, state, seat, script, **changes):
        """Run the table on unchecked, so that all the fields of the forged view agree."""
        seen = view(state, seat)
        steps = [step.strip().split(" ", 1) for step in script.split(",") if step]
        more = [(int(who), read_action("phom", text)) for who, text in steps]
        table = announced(blank_table(seen._table._terms), lambda table: table.turn)
        for who, move in *seen.history, *more:
            table = table_after(table, who, move)
        data = {**view_at(table, seen._secrets, seen._viewer).to_dict(), **changes}
        data["hand"] = seen.to_dict()["hand"]
        cause = "".join(f"view.{name}" for name in changes) or "its cards and its history"
        with pytest.raises(CardRulesError, match=f"no deal gives this view: {cause}"):
            phom.View.from_dict(data)

    @pytest.mark.parametrize(
        "script",
        [
            pytest.param("2 draw", id="out of turn"),
            pytest.param("1 draw, 1 discard AC", id="the viewer's card"),
            pytest.param(
                "1 draw, 1 discard KH, 2 draw, 2 discard KS, 3 eat, 3 discard QS", id="stranded"
            ),
        ],
    )
    def test_a_history_that_breaks_a_rule(self, script):
        self.refuses(suited(""), 0, script)

    def test_a_turn_that_the_history_does_not_lead_to(self):
        self.refuses(suited(""), 0, "", turn=2)

    def test_a_discard_that_passes_over_the_viewer_s_u_khan(self):
        state = phom.new_game(players=3, hands=stack(FRENCH, [10, 9, 9], "QS", "", KHAN), seed=1)
        self.refuses(state, 2, "0 discard QS")

    def test_eats_that_need_the_same_card(self):
        hands = stack(FRENCH, [10, 9, 9], "AH AC AD AS 4C 4D 4S 5H 6H")
        state = run(phom.new_game(players=3, seed=1, hands=hands), "discard AH")
        self.refuses(state, 0, "1 eat, 1 discard 4H, 2 eat")

    def test_two_melds_on_a_tai_that_were_not_there_before(self):
        state = phom.new_game(players=2, u_khan=False, seed=1)
        script = "0 discard KC, 1 draw, 1 discard KD, 0 draw, 0 discard QC, 1 draw, 1 discard QD"
        script += ", 0 draw, 0 discard JC, 1 draw, 1 discard JD, 0 draw, 0 discard TH, 1 eat"
        script += ", 1 meld 8H 9H TH, 1 discard 9S, 0 draw, 0 meld 5S 6S 7S, 0 meld 2C 3C 4C"
        self.refuses(state, None, script)

"""Phỏm's rules of thumb, and its advice to players."""

import random

import pytest
from phom_deals import KHAN, OTHER_KHAN, any_start, holding, laying, played, suited
from stacked_deals import texts

from cardrules import CardRulesError, apply, bots, engine, legal_actions, phom, view, why_illegal
from cardrules.cards import Dice
from cardrules.core import state_of
from cardrules.phom._policy import Policy
from cardrules.phom._sampling import Sampling


def choice(state):
    return str(bots.simple(view(state, state.turn)))


def thoughts(state):
    """Return what the rules of thumb choose, and what else they would weigh."""
    asked = state._table, state.turn, state.hands[state.turn].mask
    return Policy().choose(*asked), Policy().candidates(*asked)


def turn(state):
    """Return what the rules of thumb do in the rest of this turn."""
    seat, actions = state.turn, []
    while state.turn == seat and not state.is_deal_over:
        actions.append(choice(state))
        state = apply(state, actions[-1])
    return actions


@pytest.mark.parametrize("seed", range(8))
def test_it_never_peeks(seed):
    rng = random.Random(seed)
    for state in played(any_start(rng), rng)[:-1]:
        seat = state.turn
        chosen, weighed = thoughts(state)
        assert {chosen, *weighed} <= set(legal_actions(state))
        sample = engine.sample_state(view(state, seat), seed)
        assert thoughts(sample) == (chosen, weighed)


@pytest.mark.parametrize("seed", range(20))
def test_it_takes_its_u_and_keeps_its_melds(seed):
    state = any_start(random.Random(seed))
    while not state.is_deal_over:
        action, seat, could_u = (
            thoughts(state)[0],
            state.turn,
            phom.U() in legal_actions(state),
        )
        if isinstance(action, phom.Discard):
            assert not could_u
            before, after = (phom.arrange(view(s, seat)) for s in (state, apply(state, action)))
            assert after.melds or not before.melds
        state = apply(state, action)


@pytest.mark.parametrize("seed", range(20))
def test_a_search_imagines_that_everyone_plays_so(seed):
    state = start = any_start(random.Random(seed))
    while not state.is_deal_over:
        state = apply(state, Policy().play_on(state._table, state._hand, Dice(1)))
    assert state.payoffs == engine.playouts(start, 1, policy="simple")


@pytest.mark.parametrize(
    ("held", "offered", "action"),
    [
        pytest.param("5H 6H", "7H", "eat", id="a new meld"),
        pytest.param("4H 5H 6H", "7H", "eat", id="a longer one"),
        pytest.param("5H 6H 7H 7C", "7D", "draw", id="not by breaking one up"),
        pytest.param("5H 6H", "9H", "draw", id="no meld"),
    ],
)
def test_what_it_eats(held, offered, action):
    assert choice(holding(held, offered)) == action


@pytest.mark.parametrize(
    ("held", "card"),
    [
        pytest.param("JH QH KH AC 3D 5S 7C 9D 2S TS", "TS", id="high, but from no meld"),
        pytest.param("JH QH 2C 3C 4C AD 5S 7H 6D 9C", "9C", id="keeps a live cạ"),
        pytest.param("KH* KD KC AC 3D 5S 7C 9D 2H TS", "TS", id="keeps an eaten card's meld"),
    ],
)
def test_what_it_discards(held, card):
    assert choice(holding(held)) == f"discard {card}"


@pytest.mark.parametrize(
    ("preset", "last"), [("default", "u"), ("online", "layoff TS on JS"), ("common", "u")]
)
def test_it_lays_off_for_an_u_tron_only_where_that_pays_more(preset, last):
    assert turn(laying("AC 2C 3C 4C 5H 6H 7H 8H 9H TS", "JS QS KS", preset=preset))[-1] == last


def test_it_lays_down_all_that_it_can():
    state = laying("AC 2C 3C TS KH 7D 5H 9C 4S JD", "JS QS KS", hold_back=True)
    assert turn(state)[:2] == ["meld AC 2C 3C", "layoff TS on JS"]


def test_it_shows_its_u_khan():
    state = phom.new_game(players=2, hands=[f"{KHAN} QS", OTHER_KHAN])
    assert str(thoughts(state)[0]) == "u_khan"


def test_a_search_weighs_a_few_discards_and_no_lay_downs():
    state = suited(", draw 4C")
    values = bots.Search(12, seed=1).values(view(state, 1))
    assert len(values) == 5
    assert not any(action.card in ["AD", "2D", "3D"] for action in values)
    assert thoughts(state.previous)[1] == legal_actions(state.previous)
    assert thoughts(laying("AC 2C 3C KS"))[1] == ()


@pytest.mark.parametrize("seed", range(12))
def test_every_deal_that_a_search_imagines_gives_its_view(seed):
    rng = random.Random(seed)
    # A swap may deal a seat an ù khan by chance, which makes no difference to what follows.
    state = phom.new_game(seed=seed, players=2 + seed % 3, tai=seed % 4 > 0, u_khan=False)
    while not state.is_deal_over:
        seen, policy, dice = view(state, state.turn), Policy(), Dice(seed)
        sampling = Sampling(seen)
        for _ in range(3 * (rng.random() < 0.3)):
            secrets = next(filter(None, (policy._imagine(sampling, dice) for _ in range(10_000))))
            assert sampling.fits(secrets)
            assert view(state_of(state._table, secrets, state._setup), state.turn) == seen
            assert sorted([*secrets._stock, *indexes(secrets._dealt[0])]) == list(range(52))
        state = apply(state, bots.simple(seen))


def indexes(cards):
    return [index for index in range(52) if cards >> index & 1]


def test_an_imagined_eat_leaves_the_later_draws_to_the_same_seats():
    state = suited(", draw ?").previous
    table, secrets = state._table, state._secrets
    assert Policy()._in_step(table, secrets, phom.Draw()) is secrets
    top, *rest = secrets._stock
    assert list(Policy()._in_step(table, secrets, phom.Eat())._stock) == [*rest, top]


def test_it_beats_random_seats():
    assert bots.duel("phom", bots.simple, bots.Random(1), 6, seed=1).low > 0


class TestLayDownOfAView:
    @pytest.mark.parametrize("seed", range(4))
    def test_it_is_that_of_the_state(self, seed):
        rng = random.Random(seed)
        turns = [s for s in played(any_start(rng, u_khan=False), rng) if s.is_lay_down_turn]
        assert turns
        for state in turns:
            assert phom.lay_down(view(state, state.turn)) == phom.lay_down(state)

    @pytest.mark.parametrize("seat", [0, None])
    def test_it_must_be_the_seat_s_own(self, seat):
        with pytest.raises(CardRulesError, match="seat 1 is laying down, and this view is not its"):
            phom.lay_down(view(laying("AC 2C 3C"), seat))

    def test_a_view_explains_a_refusal(self):
        state = laying("5H* 6H 7H KS")
        assert why_illegal(view(state, 1), "discard KS") == why_illegal(state, "discard KS")


class TestArrange:
    def groups(self, state, seat=1):
        found = phom.arrange(view(state, seat))
        return texts(found.melds), texts(found.ca), str(found.rest)

    def test_melds_ca_and_the_rest(self):
        state = holding("AC 2C 3C 7D 7S 9H JH KS 5H AD")
        assert self.groups(state) == (["AC 2C 3C"], ["7D 7S", "9H JH"], "AD 5H KS")

    def test_an_eaten_card_is_in_a_meld_though_another_leaves_less(self):
        assert self.groups(holding("JH QH KH JS JD"))[0] == ["JH QH KH"]
        assert self.groups(holding("JD* JS JH QH KH"))[0] == ["JD JH JS"]

    def test_as_many_ca_as_can_be_made(self):
        state = holding("5C 6C 5D 8C AH 2H 3H JS QS KS")
        assert self.groups(state)[1:] == (["5C 5D", "6C 8C"], "")

    @pytest.mark.parametrize(("gone", "ca"), [("5H", "5C 6C"), ("7C", "5C 5D")])
    def test_of_two_ca_the_one_with_more_cards_to_come(self, gone, ca):
        state = holding("5C 6C 5D TD AH 2H 3H JS QS", gone)
        assert ca in self.groups(state)[1]

    def test_a_spectator_has_nothing(self):
        assert self.groups(suited(""), None) == ([], [], "")

    def test_it_needs_a_view_of_phom(self):
        with pytest.raises(TypeError, match="view must be a view of Phỏm, not State"):
            phom.arrange(suited(""))

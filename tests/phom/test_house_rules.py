"""The house rules of Phỏm, and tables that change."""

import pytest
from phom_deals import (
    CHOT,
    KHAN,
    MELDING,
    MOM,
    OTHER_KHAN,
    TAI,
    THREE_EATS,
    THREE_ROUNDS,
    lay,
    laying,
    scripted,
    sizes,
    suited,
    under,
)
from stacked_deals import legal, news, paid, refused, run, texts, told

from cardrules import CardRulesError, phom, reseat

NEARLY_U = "A235679TQ"
"""With the 8 of its suit, all but the queen is in runs."""
U_ON_CHOT = ", -" * 8 + ", draw 8D, discard ?, eat, u"
"""Of three players, seat 1 eats the fourth discard of seat 0."""


class TestUByLayoff:
    @pytest.mark.parametrize(
        ("preset", "points", "ending"),
        [("online", (-10, 20, -10), "u_tron"), ("common", (-5, 10, -5), "u")],
    )
    def test_a_seat_melds_and_lays_off_the_rest(self, preset, points, ending):
        script = ", -" * 9 + ", draw TD, meld AD 2D 3D"
        script += "".join(f", layoff {rank}D on AD" for rank in "456789T")
        (result,) = suited(script, [MELDING, "A23456789"], 3, preset=preset).results
        assert (result.points, result.ending) == (points, ending)

    @pytest.mark.parametrize(("first", "ending"), [("", "u_tron"), (", layoff TS on JS", "u")])
    def test_it_is_plain_however_the_rest_goes_down(self, first, ending):
        state = laying("AC 2C 3C 5H 6H 7H 7S 8S 9S TS", "JS QS KS", u_by_layoff="plain")
        assert run(state, f"meld AC 2C 3C{first}, u").results[0].ending == ending

    @pytest.mark.parametrize(("u_by_layoff", "length"), [("tron", 3), ("plain", 1)])
    def test_lay_down_lays_off_only_if_that_gains(self, u_by_layoff, length):
        state = laying("AC 2C 3C 4C 5H 6H 7H 8H 9H TS", "JS QS KS", u_by_layoff=u_by_layoff)
        assert len(phom.lay_down(state)) == length


class TestDenUOnChot:
    @pytest.mark.parametrize(
        ("preset", "points"), [("online", (-9, 14, -5)), ("common", (-14, 14, 0))]
    )
    def test_the_victim_pays_for_everyone_and_for_the_chot(self, preset, points):
        assert suited(U_ON_CHOT, [MELDING, NEARLY_U], 3, preset=preset).scores == points

    def test_it_overrides_an_earlier_chot(self):
        script = THREE_ROUNDS + ", draw 4D, discard ?, eat, meld AD 2D 3D 4D, discard QD"
        script += ", draw 8S, discard ?, eat, u"
        hands = [MELDING, MELDING, MELDING, NEARLY_U]
        ends = [suited(script, hands, preset=preset) for preset in ("online", "common")]
        assert [paid(end.payments)[-1] for end in ends] == [(1, 3, 15, "den"), (2, 3, 15, "den")]

    def test_an_eat_that_opens_the_last_round_does_not_count(self):
        script = ", -" * 10 + ", draw 8C, discard ?, eat, u"
        end = suited(script, [NEARLY_U], preset="common")
        assert [payment.reason for payment in end.payments] == ["chot", "u", "u", "u"]

    def test_nor_does_an_u_on_a_later_turn(self):
        script = "discard KD" + ", -" * 5 + ", draw 4D, discard ?, eat, meld AD 2D 3D 4D"
        script += ", discard 4C, eat, meld AC 2C 3C 4C, discard QC, draw 8D, u"
        hands = ["AC 2C 3C 5C 6C 8C 9C JC QC KD", "AD 2D 3D 5D 6D 7D 9D TD 4C"]
        end = scripted(hands, script, den_u_on_chot=True, hold_back=True)
        assert [payment.reason for payment in end.payments] == ["chot", "chot", "u_tron"]


class TestNoLayoffs:
    def test_there_is_none_and_a_last_card_says_u(self):
        state = laying("AC 2C 3C 4C 5H 6H 7H 8H 9H TS", "JS QS KS", layoffs=False)
        state = run(state, "meld AC 2C 3C 4C, meld 5H 6H 7H 8H 9H")
        assert legal(state) == ["u"]
        refused(state, "layoff TS on JS", "no_layoffs", "cards are not laid off at this table")
        last = "seat 1 may not discard its last card: it says ù"
        refused(state, "discard TS", "last_card", last, seat=1)


class TestNoTai:
    def test_a_chot_is_paid_and_the_deal_still_ends(self):
        state = suited(CHOT, [MOM], tai=False)
        assert (sizes(state), state.first_down, state.is_lay_down_turn) == ([4, 4, 3, 3], 0, True)
        assert [type(event).__name__ for event in news(state)] == ["Ate", "Paid"]
        assert paid(state.payments) == [(2, 3, 4, "chot")]
        end = suited(TAI, [MOM], tai=False)
        assert (end.results[0].ranking, end.stock_size) == ((3, 1, 2, 0), 1)

    @pytest.mark.parametrize(
        ("chot", "payments"), [("fourth_discard", []), ("last_round", [(3, 0, 4, "chot")])]
    )
    def test_a_starter_that_eats_as_the_last_round_opens_lays_down(self, chot, payments):
        state = suited(", -" * 10 + ", draw 4C, discard ?, eat", tai=False, chot=chot)
        assert (state.is_lay_down_turn, paid(state.payments)) == (True, payments)

    def test_eaten_discards_count_towards_the_fourth_turn(self):
        state = suited(THREE_EATS, [MOM], tai=False)
        assert sizes(state) == [1, 3, 3, 3]
        assert state.is_lay_down_turn
        early = "seat 1 may lay cards down only when it has discarded three times"
        refused(suited(", eat", tai=False), "meld AD 2D 3D", "not_laying_down", early, seat=1)


class TestTies:
    @pytest.mark.parametrize(("tie", "ranking"), [("last", (3, 1, 2, 0)), ("first", (3, 0, 1, 2))])
    def test_after_a_tai(self, tie, ranking):
        script = THREE_ROUNDS + lay("C") + lay("D") + lay("H", "4S") + ", eat, meld AS 2S 3S 4S"
        (result,) = suited(script + ", discard QS, -", tie_after_tai=tie).results
        assert (result.counts, result.ranking) == ((51, 51, 51, 39), ranking)

    @pytest.mark.parametrize(("tie", "ranking"), [("last", (3, 1, 2, 0)), ("first", (3, 0, 1, 2))])
    def test_a_first_turn_counts_though_nothing_was_laid(self, tie, ranking):
        script = THREE_ROUNDS + ", -" + lay("D") + lay("H", "4S") + ", eat, meld AS 2S 3S 4S"
        end = suited(script + ", discard QS" + lay("C"), tie_after_tai=tie, hold_back=True)
        assert end.results[0].ranking == ranking

    def test_an_earlier_eat_still_moves_the_first_seat_on(self):
        script = ", eat, discard 5D" + ", -" * 11 + ", draw ?, meld JD QD KD, discard ?" + ", -" * 3
        end = suited(script, tie_after_tai="first", hold_back=True)
        assert end.results[0].ranking == (1, 2, 3, 0)


@pytest.mark.parametrize(("stake", "points"), [(None, (7, -7)), (0, (0, 0)), (20, (20, -20))])
def test_the_stake_of_an_u_khan(stake, points):
    rules = under(players=2, u_stake=7, u_khan_stake=stake)
    assert run(phom.new_game(rules, hands=[f"{KHAN} QS", OTHER_KHAN]), "u_khan").scores == points
    assert suited(THREE_EATS + ", u", u_khan_stake=stake).scores[1] == 15


def test_options_are_keywords_too():
    assert phom.new_game("common", players=3, tai=False).rules == under(
        "common", players=3, tai=False
    )
    with pytest.raises(CardRulesError, match="u_khan_stake must be at least 0"):
        phom.new_game(u_khan_stake=-1)


@pytest.mark.parametrize(
    ("seats", "starter", "scores"),
    [
        ([3, None, 1], 2, (-5, 0, 15)),
        ([1, 0], 0, (15, -5)),
        ([None, 2, 3, 0], 0, (0, -5, -5, -5)),
    ],
)
def test_the_lead_follows_the_winner_to_a_new_table_or_else_is_seat_0_s(seats, starter, scores):
    state = reseat(suited(THREE_EATS + ", u", max_deals=None, u_khan=False), seats)
    assert (state.starter, state.turn, state.scores) == (starter, starter, scores)
    assert (len(state.hands[starter]), state.stock_size) == (10, 51 - 9 * len(seats))


@pytest.mark.parametrize(
    ("suits", "places"),
    [("CD", ["nhì"]), ("CDH", ["nhì", "bét"]), ("CDHS", ["nhì", "ba", "bét"])],
)
def test_places_are_paid_in_the_players_words(suits, places):
    script = ", -" * (3 * len(suits) - 1) + "".join(map(lay, suits))
    sentences = [vi for _, vi, _ in told(suited(script, players=len(suits))) if "trả" in vi]
    assert sentences == [f"nhà {n} trả {n} cho nhà 0 (về {p})" for n, p in enumerate(places, 1)]


def test_buttons_and_names():
    actions = [phom.Draw(), phom.Eat(), phom.Discard("7H"), phom.Meld("5H 6H 7H")]
    assert [a.describe("vi") for a in actions] == ["bốc", "ăn", "đánh 7 cơ", "hạ 5♥ 6♥ 7♥"]
    assert phom.Layoff("8H", "5H").describe("vi") == "gửi 8 cơ vào 5 cơ"
    assert texts(action.cards for action in actions) == ["", "", "7H", "5H 6H 7H"]
    (ate,) = news(suited(", eat"))
    assert ate.describe("vi", names=["Lan", "Minh", "An", "Hoa"]) == "Minh ăn K rô của Lan"

"""The rules of Phỏm, on stacked deals. A star marks an eaten card."""

import json

import attrs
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
    holding,
    lay,
    laying,
    scripted,
    sizes,
    suited,
    under,
)
from stacked_deals import (
    code_of,
    legal,
    news,
    paid,
    refused,
    rotated,
    run,
    same_position,
    stack,
    texts,
    told,
)

from cardrules import (
    CardRulesError,
    HandShown,
    NotationError,
    Payment,
    engine,
    hearts,
    melds,
    next_deal,
    phom,
    records,
    view,
)
from cardrules.cards import FRENCH, shuffle


class TestOptions:
    def test_presets(self):
        default = {
            "players": 4,
            "max_deals": 1,
            "u_khan": True,
            "hold_back": False,
            "chot": "fourth_discard",
            "eat_stakes": (0, 0, 0),
            "den_three_eats": False,
            "den_after_chot": False,
            "place_stakes": (1, 2, 3),
            "mom_stake": 4,
            "chot_stake": 4,
            "u_stake": 5,
            "u_tron_stake": 5,
            "tai": True,
            "layoffs": True,
            "u_by_layoff": "tron",
            "den_u_on_chot": False,
            "tie_after_tai": "last",
            "u_khan_stake": None,
        }
        online = default | {
            "hold_back": True,
            "chot": "last_round",
            "eat_stakes": (1, 2, 3),
            "den_three_eats": True,
            "den_after_chot": True,
            "u_tron_stake": 10,
        }
        presets = {name: attrs.asdict(rules) for name, rules in phom.PRESETS.items()}
        common = online | {"u_by_layoff": "plain", "den_u_on_chot": True, "tie_after_tai": "first"}
        assert presets == {"default": default, "online": online, "common": common}
        assert phom.new_game().rules == phom.Rules(eat_stakes=[0, 0, 0])

    @pytest.mark.parametrize(
        ("options", "words"),
        [
            ({"players": 1}, "players must be from 2 to 4"),
            ({"players": 5}, "players must be from 2 to 4"),
            ({"max_deals": 0}, "max_deals must be at least 1"),
            ({"chot": "last"}, "unknown chot 'last'"),
            ({"eat_stakes": [1, 2]}, "eat_stakes must have 3 entries"),
            ({"place_stakes": [1, 2, -3]}, "each of place_stakes must be at least 0"),
            ({"mom_stake": -1}, "mom_stake must be at least 0"),
        ],
    )
    def test_impossible_options(self, options, words):
        with pytest.raises(CardRulesError, match=words):
            phom.Rules(**options)

    @pytest.mark.parametrize(
        ("start", "words"),
        [
            ({"deal_number": 2}, "deal_number must be from 1 to 1"),
            ({"scores": [0] * 4}, "scores must have 2 entries"),
            ({"starter": 2}, "^starter must be from 0 to 1"),
            ({"starter": 1}, "too long.*the starter, seat 1, has ten and the others nine$"),
            ({"hands": [KHAN, OTHER_KHAN]}, "seat 0's hand is too short"),
            ({"hands": [KHAN, OTHER_KHAN, f"{KHAN} QS"]}, "2 seats, but 3 hands"),
            ({"stock": "QH 3H QH"}, "QH is dealt twice to the stock"),
            ({"stock": "QH 2H"}, "2H is dealt twice, to seat 1 and to the stock"),
            ({"hands": None, "stock": list(FRENCH)[:34]}, "has 34 cards, but only 33 are left"),
        ],
    )
    def test_impossible_starts(self, start, words):
        with pytest.raises(CardRulesError, match=words):
            phom.new_game(under(players=2), **{"hands": [f"{KHAN} QS", OTHER_KHAN], **start})


class TestDealing:
    @pytest.mark.parametrize("players", [2, 3, 4])
    def test_the_starter_has_ten_and_the_rest_is_the_stock(self, players):
        rules = under(players=players, max_deals=None, u_khan=False)
        state = phom.new_game(rules, seed=5, starter=1, deal_number=3)
        assert [len(hand) for hand in state.hands] == [9, 10, 9, 9][:players]
        assert state.stock == shuffle(FRENCH, 5, 3)[9 * players + 1 :]
        assert (state.stock_size, state.deal_number) == (51 - 9 * players, 3)
        assert (state.starter, state.turn, state.first_down, state.offered) == (1, 1, 1, None)

    def test_who_starts_by_default(self):
        assert phom.new_game(seed=5).starter == 0
        assert phom.new_game(hands=stack(FRENCH, [9, 9, 9, 10])).starter == 3

    @pytest.mark.parametrize("hands", [None, stack(FRENCH, [10, 9, 9, 9])])
    @pytest.mark.parametrize("given", [0, 2, 14, 15])
    def test_the_seed_fills_in_below_the_top_of_the_stock(self, hands, given):
        top = tuple(FRENCH)[::-1][:given]
        state = phom.new_game(seed=5, hands=hands, stock=top)
        assert (state.stock[:given], state.stock_size) == (top, 15)
        assert FRENCH.cards([*state.stock, *texts(state.hands)]) == FRENCH.cards(FRENCH)

    def test_a_record_needs_the_stock_only_as_far_as_it_is_drawn(self):
        hands = [texts(hand) for hand in stack(FRENCH, [10, 9, 9, 9])]

        def verdict(stock):
            deal = {"hands": hands, "stock": stock, "actions": ["discard AC", "draw"]}
            return records.validate(
                {"game": "phom", "rules": {"u_khan": False}, "deals": [deal]}
            ).verdict

        assert list(map(verdict, ["KS", "", "??"])) == ["valid", "consistent", "consistent"]


class TestUKhan:
    @pytest.mark.parametrize(
        ("tenth", "is_khan"),
        [("QS", True), ("KS", False), ("QC", False), ("3D", False), ("9D", False)],
    )
    def test_no_two_cards_may_be_near(self, tenth, is_khan):
        hands = stack(FRENCH, [10, 9], f"{KHAN} {tenth}", "2H 2S")
        assert (legal(phom.new_game(under(players=2), hands=hands)) == ["u_khan"]) is is_khan

    def test_two_ranks_apart_is_near_in_every_suit_and_suits_do_not_touch(self):
        def is_khan(hand):
            hands = stack(FRENCH, [9, 10], hand)
            return phom.new_game(under(players=2), hands=hands).turn == 0

        assert is_khan("KC AD QD 2H 5H 8H 3S 6S 9S")
        assert not is_khan("KC AD QD 2H 5H 8H 3S 7S 9S")
        assert not is_khan("KC AD QD 2H 5H 8H 3S 9S TS")
        assert not is_khan("KC AD 2D 5H 8H JH 3S 6S 9S")

    def test_the_first_from_the_starter_must_show_it(self):
        hands = stack(FRENCH, [9, 10, 9], KHAN, "", OTHER_KHAN)
        state = phom.new_game(under(players=3, u_stake=7), hands=hands)
        assert [legal(state, seat) for seat in range(3)] == [[], [], ["u_khan"]]
        first = "seat 2 has an ù khan, and must show it"
        refused(state, "discard 2H", "u_khan_first", first, turn=2)
        refused(state, "discard 2C", "u_khan_first", first, by=1, turn=2)
        refused(state, "u_khan", "no_u_khan", "seat 0 has no ù khan to show", by=0, seat=0)
        end = run(state, "u_khan")
        (result,) = end.results
        assert paid(result.payments) == [(0, 2, 7, "u_khan"), (1, 2, 7, "u_khan")]
        assert (result.ending, result.winner, end.turn, end.winners) == ("u_khan", 2, 2, (2,))
        assert told(end)[0] == ("seat 2 wins by ù khan", "nhà 2 ù khan", "el jugador 2 fa ù khan")

    def test_it_can_be_turned_off(self):
        state = phom.new_game(under(players=2, u_khan=False), hands=[f"{KHAN} QS", OTHER_KHAN])
        assert (len(legal(state)), code_of(state, "u_khan")) == (10, "no_u_khan")

    def test_others_cannot_tell_that_the_starter_has_one(self):
        plain = OTHER_KHAN.replace("2H", "3H")
        states = [
            phom.new_game(under(players=2), hands=[f"{KHAN} {card}", plain], seed=1)
            for card in ("QS", "QC")
        ]
        assert [legal(state) == ["u_khan"] for state in states] == [True, False]
        assert view(states[0], 1) == view(states[1], 1)
        assert [code_of(state, "draw", by=1) for state in states] == ["not_your_turn"] * 2
        assert code_of(states[0], "discard AC") == "u_khan_first"


class TestTurns:
    def test_take_then_discard(self):
        state = suited("")
        assert (legal(state), str(state.offered), state.stock_size) == (["draw", "eat"], "KD", 15)
        drawn = run(state, "draw")
        assert drawn.hands[1] == state.hands[1] | [state.stock[0]]
        assert (drawn.stock, drawn.offered, drawn.stock_size) == (state.stock[1:], None, 14)
        assert legal(drawn) == [f"discard {card}" for card in drawn.hands[1]]

    def test_refusals(self):
        state = suited("")
        take = "seat 1 must first draw or eat"
        for action in "discard AD", "u", "meld AD 2D 3D", "layoff 4D on AD":
            refused(state, action, "must_take_first", take, seat=1)
        refused(
            state, "eat", "not_your_turn", "it is seat 1's turn, not seat 2's", 2, seat=2, turn=1
        )
        has_card = "seat 0 already has its card for this turn"
        refused(state.previous, "draw", "already_taken", has_card, seat=0)
        state = run(state, "eat")
        assert code_of(state, "eat") == "already_taken"
        refused(state, "discard AC", "card_not_held", "seat 1 does not hold AC", seat=1, cards="AC")
        early = "seat 1 may lay cards down only when its pile holds three"
        refused(state, "meld AD 2D 3D", "not_laying_down", early, seat=1)
        refused(state, "layoff 4D on AD", "not_laying_down", early, seat=1)
        foreign = "that is not an action of Phỏm"
        refused(state, hearts.Play("AD"), "unknown_action", foreign, game="Phỏm")


class TestEating:
    @pytest.mark.parametrize(
        ("held", "offered", "may_eat"),
        [
            ("5H* 6H 7H", "8H", False),
            ("5H* 6H 7H 9H TH", "8H", True),
            ("7H* 7D 7C 8D", "9D", False),
            ("7H* 7D 7C", "7S", False),
            ("3H 7H", "5H", False),
            ("4H 6H", "5H", True),
            ("QS KS", "AS", False),
            ("2S 3S", "AS", True),
            ("5C 5D", "5H", True),
        ],
    )
    def test_each_eaten_card_needs_a_meld_of_its_own(self, held, offered, may_eat):
        state = holding(held, offered)
        assert legal(state) == ["draw", "eat"][: 1 + may_eat]
        assert code_of(state, "eat") == (None if may_eat else "cannot_eat")

    def test_the_refusal(self):
        no_meld = "seat 1 has no meld of its own for the ace of spades"
        refused(holding("QS KS", "AS"), "eat", "cannot_eat", no_meld, seat=1, card="AS")

    def test_melds_may_be_regrouped_but_not_lost(self):
        state = holding("7H* 7D 7C 6H 8H KS")
        assert (texts(state.eaten), code_of(state, "discard 7D")) == (["", "7H"], None)
        stays = "the 7 of hearts was eaten, and can leave the hand only in a new meld"
        refused(state, "discard 7H", "eaten_card_stays", stays, card="7H")
        strands = "without 7D, seat 1 would have no meld for a card that it ate"
        state = holding("7H* 7D 7C KS")
        refused(state, "discard 7D", "strands_eaten_card", strands, seat=1, cards="7D")

    def test_the_piles_are_evened_out(self):
        before = suited(", draw 7C, discard ?, draw 4S, discard ?")
        state = run(before, "eat")
        assert [texts(pile) for pile in state.piles] == [[], ["7C"], ["KD"], []]
        assert (state.first_down, state.payments) == (1, ())
        assert told(state) == [
            (
                "seat 3 eats the 4 of spades from seat 2",
                "nhà 3 ăn 4 bích của nhà 2",
                "el jugador 3 menja el 4 de piques del jugador 2",
            ),
            (
                "the king of diamonds moves from seat 0's pile to seat 2's",
                "chuyển K rô từ chồng bài đánh của nhà 0 sang chồng bài đánh của nhà 2",
                "el rei de diamants passa del munt del jugador 0 al del jugador 2",
            ),
        ]

    def test_no_card_moves_when_the_victim_was_due_down_first(self):
        state = suited(", eat")
        assert news(state) == [phom.Ate(2, 1, 0, FRENCH.card("KD"), is_chot=False)]
        assert (sizes(state), state.first_down) == ([0, 0, 0, 0], 1)

    @pytest.mark.parametrize(
        ("chot", "payments"), [("fourth_discard", []), ("last_round", [(3, 0, 4, "chot")])]
    )
    def test_an_eat_as_the_last_round_opens(self, chot, payments):
        state = suited(", -" * 10 + ", draw 4C, discard ?, eat", chot=chot)
        assert (sizes(state.previous), sizes(state)) == ([3, 3, 3, 3], [2, 3, 3, 3])
        assert (state.first_down, state.is_lay_down_turn) == (1, False)
        assert paid(state.payments) == payments
        assert phom.TaiGiven not in map(type, news(state))

    def test_each_eat_has_its_stake(self):
        state = suited(THREE_EATS, eat_stakes=[1, 2, 7])
        assert paid(state.payments) == [(0, 1, 1, "eat"), (0, 1, 2, "eat"), (0, 1, 7, "eat")]
        assert state.scores == (0, 0, 0, 0)
        assert told(state)[-1] == (
            "seat 0 pays 7 to seat 1 (an eat)",
            "nhà 0 trả 7 cho nhà 1 (bị ăn)",
            "el jugador 0 paga 7 al jugador 1 (carta menjada)",
        )


class TestChotAndTai:
    def test_the_victim_pays_and_the_first_down_lays_down_again(self):
        state = suited(CHOT, [MOM])
        assert (sizes(state.previous), sizes(state)) == ([4, 4, 4, 3], [3, 4, 4, 3])
        assert (state.turn, state.is_lay_down_turn, state.first_down) == (3, True, 1)
        assert paid(state.payments) == [(2, 3, 4, "chot")]
        ate, _, tai, payment = told(state)
        assert ate == (
            "seat 3 eats the 4 of spades from seat 2: a chốt",
            "nhà 3 ăn chốt 4 bích của nhà 2",
            "el jugador 3 menja el 4 de piques del jugador 2: és chốt",
        )
        assert tai == ("seat 0 gets a tái", "nhà 0 được tái", "el jugador 0 torna a baixar (tái)")
        assert payment[0] == "seat 2 pays 4 to seat 3 (chốt)"
        again = suited(TAI + ", draw ?", [MOM])
        assert (again.turn, again.is_lay_down_turn) == (0, True)

    def test_a_meld_laid_on_the_tai_saves_a_mom(self):
        end = suited(TAI + ", draw 3C, meld AC 2C 3C 4C 5C, discard KC", [MOM], chot_stake=9)
        left = ["7C 8C TC JC", "5D 6D 8D 9D JD QD", "5H 6H 8H 9H JH QH", "5S 6S 8S 9S JS"]
        laid = ["AC 2C 3C 4C 5C", "AD 2D 3D", "AH 2H 3H", "AS 2S 3S 4S"]
        assert end.results == (
            phom.Result(
                deal_number=1,
                points=(6, -2, -12, 8),
                payoffs=(6, -2, -12, 8),
                payments=(
                    Payment(2, 3, 9, "chot"),
                    Payment(3, 0, 1, "place"),
                    Payment(1, 0, 2, "place"),
                    Payment(2, 0, 3, "place"),
                ),
                ending="places",
                winner=0,
                ranking=(0, 3, 1, 2),
                melds=tuple((FRENCH.cards(meld),) for meld in laid),
                leftovers=tuple(map(FRENCH.cards, left)),
                counts=(36, 51, 51, 39),
                mom=(),
            ),
        )
        assert (end.turn, end.winners, end.payments) == (0, (3,), end.results[0].payments)
        assert (end.offered, end.is_lay_down_turn, end.stock_size) == (None, False, 0)


class TestLayingDown:
    def test_the_order_of_actions(self):
        state = laying("TS 9S 2C 2D 2H 2S 3C 4C 7D KH", "JS QS KS", "TC TD TH", hold_back=True)
        assert legal(state)[:6] == [
            "meld 2C 3C 4C",
            "meld 2C 2D 2H",
            "meld 2C 2D 2S",
            "meld 2C 2H 2S",
            "meld 2D 2H 2S",
            "meld 2C 2D 2H 2S",
        ]
        discards = [f"discard {card}" for card in ("3C", "4C", "7D", "KH", "2S", "9S", "TS")]
        layoffs = ["layoff 2S on 2C", "layoff TS on TC", "layoff TS on JS"]
        assert legal(run(state, "meld 2C 2D 2H")) == layoffs + discards

    def test_lay_offs_chain_on_a_run(self):
        state = run(laying("TS 9S AC 2C 3C 5H", "TC TD TH", "JS QS KS"), "meld AC 2C 3C")
        misfit = "the 9 of spades does not fit on JS QS KS"
        refused(state, "layoff 9S on JS", "does_not_fit", misfit, card="9S", cards="JS QS KS")
        assert "layoff 9S on TS" in legal(run(state, "layoff TS on JS"))
        assert not any("layoff" in action for action in legal(run(state, "layoff TS on TC")))
        state = run(state, "layoff TS on KS")
        assert state.history[-1] == (1, phom.Layoff("TS", on="JS"))
        assert [(meld.seat, str(meld.cards)) for meld in state.melds] == [
            (0, "TC TD TH"),
            (0, "TS JS QS KS"),
            (1, "AC 2C 3C"),
        ]
        assert told(state) == [
            (
                "seat 1 lays off the 10 of spades, making TS JS QS KS",
                "nhà 1 gửi 10 bích, thành 10♠ J♠ Q♠ K♠",
                "el jugador 1 col·loca el 10 de piques i fa 10♠ J♠ Q♠ K♠",
            )
        ]

    def test_melds_never_merge_and_the_ace_is_low(self):
        state = run(laying("AS 7S 8S 9S TS 5H", "JS QS KS"), "meld 7S 8S 9S, layoff TS on 7S")
        assert texts(meld.cards for meld in state.melds) == ["JS QS KS", "7S 8S 9S TS"]
        assert code_of(state, "layoff AS on JS") == "does_not_fit"

    def test_refusals_of_lay_offs(self):
        state = laying("TS AC 2C 3C 5H", "JS QS KS")
        own = "seat 1 needs a meld of its own on the table before it lays off"
        refused(state, "layoff TS on JS", "no_meld_yet", own, seat=1)
        state = run(state, "meld AC 2C 3C")
        unnamed = "no meld on the table is named by the {} of spades"
        refused(state, "layoff TS on 9S", "no_such_meld", unnamed.format(9), card="9S")
        refused(state, phom.Layoff("TS", "KS"), "no_such_meld", unnamed.format("king"), card="KS")
        not_held = "seat 1 does not hold 4C"
        refused(state, "layoff 4C on AC", "card_not_held", not_held, seat=1, cards="4C")

    def test_a_lay_off_respects_eaten_cards(self):
        state = run(laying("7H* 7D 7C 8H 9H TH 4D 5D 6D KS"), "meld 8H 9H TH, meld 4D 5D 6D")
        assert code_of(state, "layoff 7H on 8H") == "eaten_card_stays"
        strands = "without 7D, seat 1 would have no meld for a card that it ate"
        refused(state, "layoff 7D on 4D", "strands_eaten_card", strands, seat=1, cards="7D")
        assert legal(state) == ["u", "meld 7C 7D 7H"]

    def test_refusals_of_melds(self):
        state = laying("5H* 8H* 6H 7H 9H TH 6C 6D AS KS")
        shape = "a meld is three or four of a rank, or three or more in sequence in one suit"
        for cards in "6H 7H", "QS KS AS", "6C 7H 8H", "":
            refused(state, f"meld {cards}", "not_a_meld", shape)
        not_held = "seat 1 does not hold JH"
        refused(state, "meld 9H TH JH", "card_not_held", not_held, seat=1, cards="JH")
        two = "a meld may hold only one eaten card, not 5H 8H"
        refused(state, "meld 5H 6H 7H 8H", "two_eaten_cards", two, cards="5H 8H")
        strands = "without 6C 6D 6H, seat 1 would have no meld for a card that it ate"
        refused(state, "meld 6C 6D 6H", "strands_eaten_card", strands, seat=1, cards="6C 6D 6H")
        assert legal(state) == ["meld 5H 6H 7H", "meld 8H 9H TH"]

    @pytest.mark.parametrize("hold_back", [False, True])
    def test_what_must_be_laid_before_the_discard(self, hold_back):
        state = laying("5H* 6H 7H AC 2C 3C KS", hold_back=hold_back)
        eaten = "seat 1 must lay down the cards that it ate before it discards"
        refused(state, "discard KS", "must_lay_eaten", eaten, seat=1)
        assert code_of(state, "discard 4H") == "card_not_held"
        state = run(state, "meld 5H 6H 7H")
        assert told(state) == [
            ("seat 1 lays down 5H 6H 7H", "nhà 1 hạ phỏm 5♥ 6♥ 7♥", "el jugador 1 baixa 5♥ 6♥ 7♥")
        ]
        assert texts(state.eaten) == ["", ""]
        if hold_back:
            assert run(state, "discard KS").hands[1] >= "AC 2C 3C"
        else:
            every = "seat 1 must lay down every meld before it discards"
            refused(state, "discard KS", "must_lay_melds", every, seat=1)

    def test_a_meld_held_back_counts_and_leaves_a_seat_mom(self):
        (result,) = suited(THREE_ROUNDS + ", -" + "".join(map(lay, "DHS")), hold_back=True).results
        assert (result.counts[0], result.mom, result.points) == (57, (0,), (-4, 7, -1, -2))


class TestU:
    def test_the_starter_may_say_it_at_once_but_need_not(self):
        hands = stack(FRENCH, [10, 9, 9], "AH 2H 3H 5S 6S 7S 9C 9D 9H KS")
        state = phom.new_game(under(players=3, u_tron_stake=10), hands=hands)
        assert (legal(state)[0], len(legal(state))) == ("u", 11)
        end = run(state, "u")
        (result,) = end.results
        assert paid(result.payments) == [(1, 0, 5, "u"), (2, 0, 5, "u")]
        assert (result.ending, result.ranking, result.mom) == ("u", (0,), ())
        assert sorted(texts(result.melds[0])) == ["5S 6S 7S", "9C 9D 9H", "AH 2H 3H"]
        assert (str(result.leftovers[0]), result.counts[0]) == ("KS", 13)
        assert told(end)[0] == ("seat 0 wins by ù", "nhà 0 ù", "el jugador 0 fa ù")

    def test_it_is_tron_wherever_it_can_be(self):
        end = run(holding("AH 2H 3H 4H 4S 4C 4D 9C 9D 9H", u_tron_stake=10), "u")
        assert (end.results[0].ending, paid(end.payments)) == ("u_tron", [(0, 1, 10, "u_tron")])
        assert told(end)[0] == ("seat 1 wins by ù tròn", "nhà 1 ù tròn", "el jugador 1 fa ù tròn")

    def test_a_long_run_is_one_meld_unless_it_has_two_eaten_cards(self):
        def u_melds(held):
            return sorted(texts(run(holding(held), "u").results[0].melds[1]))

        assert u_melds("AH 2H 3H 4H 5H 6H 9C 9D 9S KS") == ["9C 9D 9S", "AH 2H 3H 4H 5H 6H"]
        assert u_melds("AH* 2H 3H 4H 5H 6H* 9C 9D 9S KS") == ["4H 5H 6H", "9C 9D 9S", "AH 2H 3H"]

    def test_an_eaten_card_may_not_be_the_one_over(self):
        no_u = "seat 1 cannot meld its hand with at most one card over"
        refused(holding("5H* 6H 7H 6S 6D 7S 7D KS KD KC"), "u", "no_u", no_u, seat=1)
        assert code_of(holding("5H 6H 7H 6S 6D 7S 7D KS KD KC"), "u") is None

    def test_u_lays_nothing_off_and_the_last_card_is_not_discarded(self):
        state = laying("AC 2C 3C 4C 5H 6H 7H 8H TS 9S", "JS QS KS")
        state = run(state, "meld AC 2C 3C 4C, meld 5H 6H 7H 8H")
        assert code_of(state, "u") == "no_u"
        state = run(state, "layoff TS on JS")
        assert legal(state) == ["u", "layoff 9S on TS"]
        last = "seat 1 may not discard its last card: it says ù, or lays the card off"
        refused(state, "discard 9S", "last_card", last, seat=1)
        endings = [run(state, action).results[0].ending for action in legal(state)]
        assert endings == ["u", "u_tron"]

    def test_a_meld_that_empties_the_hand_ends_the_deal(self):
        end = run(
            laying("AC 2C 3C 4C 5C 5H 6H 7H 8H 9H"), "meld AC 2C 3C 4C 5C, meld 5H 6H 7H 8H 9H"
        )
        assert (end.results[0].ending, end.scores) == ("u_tron", (-5, 5))

    @pytest.mark.parametrize(
        ("options", "points", "reason"),
        [
            ({}, (-5, 15, -5, -5), "u_tron"),
            ({"den_three_eats": True}, (-15, 15, 0, 0), "den"),
            ({"preset": "online"}, (-36, 36, 0, 0), "den"),
        ],
    )
    def test_den_for_three_eats(self, options, points, reason):
        end = suited(THREE_EATS + ", u", **options)
        assert (end.scores, end.payments[-1].reason) == (points, reason)

    @pytest.mark.parametrize(
        ("den", "payments"),
        [(False, [(1, 0, 5, "u"), (2, 0, 5, "u"), (3, 0, 5, "u")]), (True, [(3, 0, 15, "den")])],
    )
    def test_den_after_a_chot(self, den, payments):
        script = TAI + ", draw 8C, u"
        end = suited(script, ["A235679TQ"], den_after_chot=den, hold_back=True)
        assert paid(end.payments) == [(2, 3, 4, "chot"), *payments]

    def test_the_latest_chot_but_the_winner_s_pays(self):
        script = THREE_ROUNDS + ", draw 4D, discard ?, eat, meld AD 2D 3D 4D, discard QD"
        script += ", draw 4S, discard ?, eat, meld AS 2S 3S 4S, discard 8C, eat, u"
        hands = ["AC 2C 3C 5C 6C 7C 9C TC QC KD", *([r + s for r in MELDING] for s in "DHS")]
        hands[3][-1] = "8C"
        end = scripted(hands, f"discard KD{script}", den_after_chot=True, hold_back=True)
        assert paid(end.payments)[3:] == [(3, 0, 15, "den")]
        assert told(end)[-3] == (
            "seat 3 pays 15 to seat 0 (đền, for everyone)",
            "nhà 3 trả 15 cho nhà 0 (đền làng)",
            "el jugador 3 paga 15 al jugador 0 (đền, per tothom)",
        )

    def test_an_eat_that_opens_the_last_round_is_no_cause_for_den(self):
        script = ", -" * 10 + ", draw 4C, discard ?, eat, discard QC, draw 8D, u"
        end = suited(script, [MELDING, "A235679TQ"], preset="online")
        assert [payment.reason for payment in end.payments] == ["chot", "u", "u", "u"]


class TestPlaces:
    def test_the_lowest_count_wins_and_ties_go_to_the_first_down(self):
        script = THREE_ROUNDS + lay("C") + lay("D") + lay("H", "4C", "QH") + lay("S")
        (result,) = suited(script).results
        assert (result.counts, result.ranking) == ((51, 51, 43, 51), (2, 0, 1, 3))
        assert result.points == (-1, -2, 6, -3)
        assert suited(script, place_stakes=[0, 5, 7]).scores == (0, -5, 12, -7)
        assert len(suited(script, place_stakes=[0, 5, 7]).payments) == 2

    def test_two_mom_rank_last_whatever_they_count(self):
        script = ", -, -, draw 4C, discard KS" + ", -" * 8 + lay("C") + lay("D") + ", -"
        end = suited(script + ", draw 3H, discard JS", [MELDING, MELDING, MOM, MOM])
        (result,) = end.results
        assert (result.counts, result.mom) == ((51, 51, 61, 44), (2, 3))
        assert (result.ranking, result.points) == ((0, 1, 2, 3), (9, -1, -4, -4))
        assert [sentences[0] for sentences in told(end)[5:8]] == [
            "seat 1 pays 1 to seat 0 (its place)",
            "seat 2 pays 4 to seat 0 (móm)",
            "seat 3 pays 4 to seat 0 (móm)",
        ]

    def test_if_all_are_mom_the_first_down_wins(self):
        end = suited(", -" * 11, players=3, hold_back=True, mom_stake=6)
        assert (end.results[0].mom, end.scores) == ((0, 1, 2), (12, -6, -6))

    def test_ties_are_counted_from_the_final_first_down(self):
        script = THREE_ROUNDS + lay("C") + lay("D") + lay("H", "4S") + ", eat, meld AS 2S 3S 4S"
        end = suited(script + ", discard QS, -")
        assert (end.results[0].counts, end.results[0].ranking) == ((51, 51, 51, 39), (3, 1, 2, 0))


class TestMatch:
    def test_the_winner_starts_the_next_deal(self):
        end = suited(THREE_EATS + ", u", max_deals=2)
        assert (end.turn, legal(end), end.winners) == (1, ["deal"], ())
        hands = rotated(stack(FRENCH, [10, 9, 9, 9], "AH 2H 3H 5S 6S 7S 9C 9D 9H KS"), 1)
        second = next_deal(end, hands, stock="QS")
        assert (second.starter, second.deal_number, str(second.stock[0])) == (1, 2, "QS")
        assert (run(second, "u").scores, run(second, "u").winners) == ((-10, 30, -10, -10), (1,))

    def test_ties_share_and_a_table_may_never_end(self):
        start = {"hands": [f"{KHAN} QS", OTHER_KHAN], "scores": [0, 10]}
        assert run(phom.new_game(under(players=2), **start), "u_khan").winners == (0, 1)
        endless = phom.new_game(under(players=2, max_deals=None), deal_number=99, **start)
        assert legal(run(endless, "u_khan")) == ["deal"]


class TestBestMelding:
    def test_the_run_leaves_less_than_the_set(self):
        best = melds.best_arrangement("JH QH KH JS JD")
        assert (texts(best.melds), best.points) == (["JH QH KH"], 22)
        state = laying("JH QH KH JS JD KC AC 2D 4S 5C")
        assert texts(phom.lay_down(state)) == ["meld JH QH KH", "discard KC"]

    def test_the_aces_split(self):
        assert melds.best_arrangement("AS AC AD AH 2S 3S").points == 0
        actions = texts(phom.lay_down(laying("AS AC AD AH 2S 3S 7C 9D JH KC")))
        assert sorted(actions) == ["discard KC", "meld AC AD AH", "meld AS 2S 3S"]

    def test_a_meld_is_broken_up_to_lay_off_more(self):
        state = laying("AS 2S 3S 9C 9D 9H TC TD KS QH", "6C 7C 8C", "6D 7D 8D")
        end = run(state, ",".join(texts(phom.lay_down(state))))
        assert str(end.results[0].leftovers[1]) == "9H QH"

    @pytest.mark.parametrize(
        ("hand", "ending", "length"),
        [
            ("AC 2C 3C 4C 5H 6H 7H 8H 9H TS", "u_tron", 3),
            ("AC 2C 3C 4C 5H 6H 7H 8H 9H AD", "u", 1),
            ("AC 2C 3C 4C 5H 6H 7H 8H TS AD", "u", 3),
        ],
    )
    def test_it_goes_u_by_the_shortest_way_and_prefers_tron(self, hand, ending, length):
        state = laying(hand, "JS QS KS")
        actions = texts(phom.lay_down(state))
        assert (run(state, ",".join(actions)).results[0].ending, len(actions)) == (ending, length)

    def test_it_needs_a_lay_down_turn_of_phom(self):
        with pytest.raises(CardRulesError, match=r"^this is not a lay-down turn: see state.is_lay"):
            phom.lay_down(suited(THREE_ROUNDS))
        with pytest.raises(TypeError, match=r"^state must be a state or a view of Phỏm, not State"):
            phom.lay_down(hearts.new_game())


class TestActions:
    def test_text(self):
        actions = [phom.Draw(), phom.Eat(), phom.Discard("7h"), phom.U(), phom.UKhan()]
        assert texts(actions) == ["draw", "eat", "discard 7H", "u", "u_khan"]
        assert texts(map(phom.Meld, ["7H 5H 6H", "5S 5C 5H"])) == ["meld 5H 6H 7H", "meld 5C 5H 5S"]
        assert str(phom.Layoff("8H", on="5H")) == "layoff 8H on 5H"

    def test_a_lay_off_needs_a_target(self):
        with pytest.raises(NotationError, match=r": a lay-off names its card and its meld, as in"):
            run(suited(""), "layoff 8H")


class TestWhatSeatsSee:
    def test_only_the_drawer_sees_the_card(self):
        state, other = suited(", draw 4C"), suited(", draw 7C")
        assert told(state, 1) == [
            (
                "seat 1 draws the 4 of clubs",
                "nhà 1 bốc được 4 tép",
                "el jugador 1 roba el 4 de trèvols",
            )
        ]
        assert told(state, 0) == [("seat 1 draws", "nhà 1 bốc", "el jugador 1 roba")]
        unaware = [seat for seat in (0, 1, 2, 3, None) if view(state, seat) == view(other, seat)]
        assert unaware == [0, 2, 3, None]

    def test_a_sample_from_a_view_keeps_the_cards_that_the_seat_drew(self):
        seen = view(suited(", draw 4C, discard AD, -, draw 7C"), 1)
        assert view(engine.sample_state(seen, seed=1), 1) == seen

    def test_a_seat_s_record_has_only_its_own_draws(self):
        state = suited(", draw 4C, discard AD, draw 7C")
        stocks = [json.loads(records.dumps(state, seat=s))["deals"][0]["stock"] for s in (1, 2, 3)]
        assert stocks == ["4C ??", "?? 7C", "?? ??"]

    def test_a_discard(self):
        assert told(suited("")) == [
            (
                "seat 0 discards the king of diamonds",
                "nhà 0 đánh K rô",
                "el jugador 0 descarta el rei de diamants",
            )
        ]

    def test_hands_are_shown_when_the_deal_ends(self):
        end = suited(THREE_EATS + ", u")
        assert (view(end.previous, 0).shown_hands, view(end, None).shown_hands) == ((), end.hands)
        shown = [(event.seat, event.cards) for event in news(end) if isinstance(event, HandShown)]
        assert shown == list(enumerate(end.hands))


class TestEquality:
    def test_the_order_of_laying_down_does_not_matter(self):
        state = laying("AC 2C 3C 4C 5H 6H 7H 8H KS JD")
        one = run(state, "meld AC 2C 3C, meld 5H 6H 7H")
        assert same_position(one, run(state, "meld 5H 6H 7H, meld AC 2C 3C"))
        assert same_position(
            run(state, "meld AC 2C 3C, layoff 4C on AC"), run(state, "meld AC 2C 3C 4C")
        )

    def test_the_grouping_on_the_table_matters(self):
        state = laying("AC 2C 3C 4C 4H 4S 4D KS JD 9H")
        one = run(state, "meld AC 2C 3C 4C, meld 4D 4H 4S")
        assert one != run(state, "meld AC 2C 3C, meld 4C 4D 4H 4S")

    def test_only_the_discard_on_offer_matters(self):
        one = suited(", draw 4C, discard ?, draw 7C, discard ?")
        other = suited(", draw 7C, discard ?, draw 4C, discard ?")
        assert (one.hands, one.stock) == (other.hands, other.stock)
        assert one != other
        assert same_position(run(one, "draw"), run(other, "draw"))

    def test_the_stock_matters(self):
        assert suited(", draw 4C").previous != suited(", draw 7C").previous

    def test_which_card_was_eaten_matters(self):
        def after_eating(card, kept):
            hands = stack(FRENCH, [10, 9], card, f"{kept} 6H")
            return run(phom.new_game(under(players=2), seed=1, hands=hands), f"discard {card}, eat")

        one, other = after_eating("5H", "7H"), after_eating("7H", "5H")
        assert (one.hands, one.stock) == (other.hands, other.stock)
        assert one != other

    @pytest.mark.parametrize(("depth", "equal"), [(7, False), (8, True)])
    def test_the_stock_matters_only_as_far_as_it_can_be_drawn(self, depth, equal):
        hands, stock = (
            stack(FRENCH, [10, 9], "KH KS", "QH QS"),
            FRENCH.sequence("2S 3S 4S 5S 6S 7S 8S"),
        )
        tops = ([*stock[: depth - 1], card] for card in ("9S", "TS"))
        states = [phom.new_game(under(players=2), seed=1, hands=hands, stock=top) for top in tops]
        assert same_position(*states) is equal

    @pytest.mark.parametrize(
        ("options", "equal"),
        [({}, True), ({"den_three_eats": True}, False), ({"eat_stakes": [1, 1, 1]}, False)],
    )
    def test_eats_laid_down_matter_for_what_they_cost(self, options, equal):
        """Seat 0 lays down the same melds, with two cards eaten or dealt, and may eat on a tái."""
        own, other = "6H 7H 9D 9S AC 2D 4S JC", "AD 3C 4D 6S 8C TD QS"
        rest = ", meld 5H 6H 7H, meld 9C 9D 9S, discard QD, draw 2S"
        feeding = "discard KS, draw KH, discard 5H, eat, discard KC, draw KD, discard 9C, eat"
        feeding += ", discard JC, -, -, -, draw QD"
        keeping = "discard JC" + ", -" * 5 + ", draw QD"
        ate = scripted([f"{own} KS KC", f"{other} 5H 9C"], feeding + rest, **options)
        dealt = scripted([f"{own} 5H 9C", f"{other} KH KD"], keeping + rest, **options)
        assert (ate.hands, ate.first_down) == (dealt.hands, dealt.first_down)
        assert same_position(ate.previous, dealt.previous) is equal

    @pytest.mark.parametrize("den", [False, True])
    def test_who_ate_the_chot_before_the_latest_matters_for_den(self, den):
        def after(script, last_of_seat_1):
            hands = [[rank + suit for rank in MELDING] for suit in "CDHS"]
            hands[0].append("KD")
            hands[1][-1], hands[2][-1] = last_of_seat_1, "4S"
            script += ", meld AH 2H 3H 4H, discard 4S, eat, meld AS 2S 3S 4S, discard QS"
            script = f"discard KD{THREE_ROUNDS}{script}, draw KS, discard KS, draw KH"
            state = scripted(hands, script, den_after_chot=den, chot_stake=0, hold_back=True)
            return state.previous.previous.previous.previous

        by_1 = after(", draw 4D, discard ?, eat, meld AD 2D 3D 4D, discard QD, draw 4H", "QD")
        by_2 = after(", -, draw 4D, meld AD 2D 3D 4D, discard 4H, eat", "4H")
        assert same_position(by_1, by_2) is not den

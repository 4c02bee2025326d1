"""The rules of Sâm lốc, on stacked deals."""

import itertools

import attrs
import pytest
from samloc_deals import DRAGON, FOUR_PAIRS, NINES, ODDMENTS, SEVENS, calling, deal, passes, under
from stacked_deals import (
    code_of,
    legal,
    news,
    paid,
    refused,
    rotated,
    run,
    same_position,
    texts,
    told,
)

from cardrules import CardRulesError, HandShown, Payment, next_deal, phom, records, samloc, view
from cardrules.cards import FRENCH


class TestOptions:
    def test_presets(self):
        on = "suits_rank pair_runs quad_chops_pair opening_card reopen_after_sam cong_leads"
        off = "low_straights last_card_duty instant_wins"
        flags = dict.fromkeys([*on.split(), "finish_on_twos"], True) | dict.fromkeys(
            off.split(), False
        )
        numbers = {
            "players": 4,
            "max_deals": 1,
            "cong_stake": 20,
            "two_stake": 5,
            "three_pairs_stake": 10,
            "quad_stake": 15,
            "four_pairs_stake": 20,
            "chop_stake": 15,
            "sam_stake": 20,
            "instant_win_stake": 20,
        }
        flipped = {name: not value for name, value in flags.items()}
        house = {
            "lost_sam": "blocker",
            "out_on_twos_stake": None,
            "duty_on_pass": True,
            "chop_pay": "last",
            "chop_needs_two": False,
            "red_two_stake": None,
            "pass_lasts": True,
            "instant_win_kinds": (
                "straight",
                "four_twos",
                "one_colour",
                "three_triples",
                "five_pairs",
            ),
        }
        common = {
            "lost_sam": "everyone",
            "finish_on_twos": True,
            "out_on_twos_stake": 15,
            "duty_on_pass": False,
            "chop_pay": "doubling",
        }
        traditional = numbers | flipped | house | {"cong_stake": 15}
        assert {name: attrs.asdict(rules) for name, rules in samloc.PRESETS.items()} == {
            "default": numbers | flags | house,
            "traditional": traditional,
            "common": traditional | common,
        }
        state = samloc.new_game()
        assert (state.rules, state.deal_number) == (samloc.Rules(), 1)
        assert state.scores == state.cong_streaks == (0, 0, 0, 0)

    @pytest.mark.parametrize(
        ("options", "words"),
        [
            ({"players": 1}, "players must be from 2 to 5"),
            ({"players": 6}, "players must be from 2 to 5"),
            ({"max_deals": 0}, "max_deals must be at least 1"),
            ({"chop_stake": -1}, "chop_stake must be at least 0"),
        ],
    )
    def test_impossible_options(self, options, words):
        with pytest.raises(CardRulesError, match=words):
            samloc.Rules(**options)

    @pytest.mark.parametrize(
        ("start", "words"),
        [
            ({"deal_number": 2}, "deal_number must be from 1 to 1"),
            ({"leader": 2}, "^leader must be from 0 to 1"),
            ({"scores": [0]}, "^scores must have 2 entries"),
            ({"cong_streaks": [0]}, "^cong_streaks must have 2 entries"),
            ({"cong_streaks": [0, -1]}, "each of cong_streaks must be at least 0"),
            ({"leader": 1, "cong_streaks": [0, 1]}, "must be 0 for the leader, seat 1"),
            ({"hands": [DRAGON, "2H"]}, "seat 1's hand is too short"),
            ({"hands": [DRAGON, DRAGON]}, "dealt twice"),
        ],
    )
    def test_impossible_starts(self, start, words):
        with pytest.raises(CardRulesError, match=words):
            samloc.new_game(under(players=2), **start)

    @pytest.mark.parametrize("players", [2, 3, 4, 5])
    def test_ten_cards_each(self, players):
        state = samloc.new_game(under(players=players), seed=2)
        assert [len(hand) for hand in state.hands] == [10] * players


class TestCombinations:
    @pytest.mark.parametrize(
        ("cards", "default", "traditional", "top"),
        [
            ("2H", "single", "single", "2H"),
            ("5C 5S", "pair", "pair", "5C"),
            ("5C 5S 5D", "triple", "triple", "5D"),
            (SEVENS, "quad", "quad", "7H"),
            ("QH KH AS", "straight", "straight", "AS"),
            ("QH KH AC", "straight", "straight", "AC"),
            ("3S 4S 5S 6S 7S 8S 9S TS JS QS KS AD", "straight", "straight", "AD"),
            ("AH 2D 3C", None, "straight", "3C"),
            ("2S 3D 4C", None, "straight", "4C"),
            ("QS QC KS KC AS AD", "three_pairs", None, "AD"),
            (FOUR_PAIRS, "four_pairs", None, "9C"),
            ("KS AS 2S", None, None, None),
            ("KS AS 2S 3S", None, None, None),
            ("KS KC AS AC 2S 2C", None, None, None),
            ("AS AC 2S 2C 3S 3C", None, None, None),
            (f"{FOUR_PAIRS} TS TC", None, None, None),
            ("3S 3C 4S 4C", None, None, None),
            ("3S 3C 3D 4S 5S 5C", None, None, None),
            ("3S 4S", None, None, None),
            ("", None, None, None),
        ],
    )
    def test_what_cards_make(self, cards, default, traditional, top):
        for found, kind in [
            (samloc.combination(cards), default),
            (samloc.combination(cards, "traditional"), traditional),
        ]:
            assert found == (
                kind and samloc.Combination(kind, FRENCH.cards(cards), FRENCH.card(top))
            )

    @pytest.mark.parametrize(
        ("cards", "table", "default", "traditional"),
        [
            ("2H", "2C", True, False),
            ("3C", "3S", True, False),
            ("3D", "3C", True, False),
            ("3H", "3D", True, False),
            ("4S", "3H", True, True),
            ("2S", "AH", True, True),
            ("5S 5H", "5C 5D", True, False),
            ("4S 5S 6S 7S", "3C 4C 5C", False, False),
            ("3S 4S 5D", "3H 4H 5C", True, False),
            ("2S 3D 4C", "AH 2D 3C", False, True),
            ("2H 3S 4D", "2S 3D 4C", False, False),
            ("3S 4S 5S", "2H 3D 4C", False, True),
            ("5S 5C 5D 5H", "2S", True, True),
            ("5S 5C 5D 5H", "AS", False, False),
            ("5S 5C 5D 5H", "2S 2H", True, False),
            ("5S 5C 5D 5H", "2S 2C 2H", False, False),
            ("5S 5C 5D 5H", NINES, False, False),
            (NINES, SEVENS, True, True),
            (NINES, "QS QC KS KC AS AD", True, False),
            (NINES, "3S 3C 4S 4C 5S 5C 6S 6C", False, False),
            ("3S 3C 4S 4C 5S 5C", "2H", True, False),
            ("3S 3C 4S 4C 5S 5C", "2S 2H", False, False),
            ("3S 3C 4S 4C 5S 5C", SEVENS, False, False),
            (FOUR_PAIRS, "2H", True, False),
            (FOUR_PAIRS, "2S 2H", True, False),
            (FOUR_PAIRS, "2S 2C 2H", False, False),
            (FOUR_PAIRS, "AS AH", False, False),
            (FOUR_PAIRS, "QS QC KS KC AS AD", True, False),
            (FOUR_PAIRS, "2S 2C 2D 2H", True, False),
            (FOUR_PAIRS, "6D 6H 7D 7H 8D 8H 9D 9H", False, False),
            ("6D 6H 7D 7H 8D 8H 9D 9H", FOUR_PAIRS, True, False),
            ("3S 4S 5S", "2H", False, False),
        ],
    )
    def test_what_beats_what(self, cards, table, default, traditional):
        assert samloc.beats(cards, table) is default
        assert samloc.beats(cards, table, "traditional") is traditional
        for preset, wins in ("default", default), ("traditional", traditional):
            if samloc.combination(table, preset):
                state = run(deal(table, cards, preset=preset), table)
                assert (code_of(state, cards) is None) is wins
                assert (str(samloc.Play(cards)) in legal(state)) is wins

    def test_the_order_of_plays(self):
        state = deal("3S 3H 4C 4D 5S 5C 5D 5H KS 2C", "")
        plays = [action.removeprefix("play ") for action in legal(state)]
        assert " ".join(plays[:10]) == "3S 3H 4C 4D 5S 5C 5D 5H KS 2C"
        assert ", ".join(plays[10:18]) == "3S 3H, 4C 4D, 5S 5C, 5S 5D, 5C 5D, 5S 5H, 5C 5H, 5D 5H"
        assert plays[23:27] == ["3S 4C 5S", "3H 4C 5S", "3S 4D 5S", "3H 4D 5S"]
        kinds = [kind for kind, _ in itertools.groupby(samloc.combination(p).kind for p in plays)]
        assert kinds == ["single", "pair", "triple", "quad", "straight", "three_pairs"]

    def test_refusals(self):
        state = deal("3C 4C 5C", "3S 4S 5S 6S 7S 7H KH", "")
        refused(state, "pass", "leader_must_play", "seat 0 has the lead, and may not pass", seat=0)
        state = run(state, "3C 4C 5C")
        for cards in "", "3S 4S":
            refused(state, f"play {cards}", "not_a_combination", "those cards make no combination")
        length = "the straight must have 3 cards"
        refused(state, "4S 5S 6S 7S", "wrong_length", length, length=3)
        low = "the play is too low to beat 3C 4C 5C"
        refused(state, "3S 4S 5S", "too_low", low, cards="3C 4C 5C")
        kind, pair = "a pair cannot beat 3C 4C 5C", samloc.combination("7S 7H")
        refused(state, "7S 7H", "wrong_kind", kind, kind=pair, cards="3C 4C 5C")
        refused(
            state, "QH KH AH", "card_not_held", "seat 1 does not hold AH QH", seat=1, cards="AH QH"
        )
        turn = "it is seat 1's turn, not seat 2's"
        refused(state, "pass", "not_your_turn", turn, by=2, seat=2, turn=1)
        foreign = "that is not an action of Sâm lốc"
        refused(state, phom.Draw(), "unknown_action", foreign, game="Sâm lốc")

    def test_why_a_card_is_of_no_use(self):
        state = run(deal("5C 5D", "3S 3H 7S 7H KH 4S 6S 8S 9S TS"), "5C 5D")
        reasons = {str(card): why for card, why in view(state, 1).unplayable}
        assert " ".join(reasons) == "3S 3H 4S 6S 8S 9S TS KH"
        assert reasons["KH"].code == "no_play_with_card"
        assert texts(reasons["KH"].params.values()) == ["KH", "5C 5D"]
        assert reasons["KH"].message == "no play with the king of hearts beats 5C 5D"
        assert {why.code for _, why in view(state, 0).unplayable} == {"not_your_turn"}


class TestWhoLeads:
    def test_the_lowest_card_dealt_opens(self):
        state = deal(ODDMENTS[1], ODDMENTS[0], leader=None)
        assert (state.turn, state.leader) == (1, 1)
        assert legal(state)[:2] == ["play 3C", "play 3C 4C 5C"]
        assert all("3C" in action for action in legal(state))
        missing = "the first play must contain the 3 of clubs, the lowest card dealt"
        refused(state, "4C", "opening_card_missing", missing, card="3C")
        assert code_of(passes(run(state, "3C")), "KC") is None

    def test_the_opening_card_is_not_always_owed(self):
        state = deal(ODDMENTS[1], ODDMENTS[0], leader=None, preset="traditional")
        assert (state.turn, code_of(state, "4C")) == (1, None)
        assert code_of(deal(*ODDMENTS, leader=0), "4C") is None

    @pytest.mark.parametrize(
        ("leader", "streaks", "options", "first"),
        [
            (2, [1, 1, 0, 1], {}, 2),
            (2, [0, 2, 0, 1], {}, 1),
            (2, [5, 2, 0, 2], {}, 3),
            (2, [0, 2, 0, 0], {"cong_leads": False}, 2),
            (None, [0, 2, 0, 0], {}, 0),
        ],
    )
    def test_twice_cong_takes_the_lead(self, leader, streaks, options, first):
        state = calling("3S", "", "", "", leader=leader, cong_streaks=streaks, **options)
        assert (state.waiting[0], passes(state).turn) == (first, first)

    def test_runs_of_cong_carry_over(self):
        hands = [DRAGON, *ODDMENTS]
        first = run(deal(*hands, max_deals=None), DRAGON)
        assert (first.turn, first.cong_streaks, first.previous.cong_streaks) == (
            0,
            (0, 1, 1),
            (0,) * 3,
        )
        second = run(passes(next_deal(first, hands)), DRAGON)
        assert (second.turn, second.cong_streaks, second.scores) == (0, (0, 2, 2), (80, -40, -40))
        third = run(second, "deal")
        assert (third.leader, third.deal_number, third.scores) == (1, 3, (80, -40, -40))


class TestSam:
    def test_the_calling_round(self):
        state = run(calling("", "", "", leader=1), "0: pass")
        assert (state.waiting, state.is_calling, state.sam_caller) == ((1, 2), True, None)
        assert [legal(state, seat) for seat in range(3)] == [[], ["pass", "sam"], ["pass", "sam"]]
        assert state.out_of_round == state.previous.out_of_round == ()
        for action in "sam", "pass":
            refused(state, action, "already_answered", "seat 0 has already answered", 0, seat=0)
        wait = "no card is played until every seat asked has answered"
        refused(state, "2C", "calls_first", wait)
        assert (passes(state).turn, passes(state).out_of_round) == (1, ())

    def test_the_first_call_takes_the_lead_free_of_the_opening_card(self):
        state = run(calling(*ODDMENTS, leader=None), "1: sam")
        assert (state.turn, state.sam_caller, state.is_calling, state.leader) == (1, 1, False, 0)
        assert code_of(state, "KH") is None
        assert state.is_deal_over is False
        late = "sâm can be called only before play begins, and by one seat"
        refused(state, "sam", "too_late_for_sam", late, by=0)
        assert told(state) == [("seat 1 calls sâm", "nhà 1 báo sâm", "el jugador 1 canta sâm")]

    def test_won_with_a_last_play_that_could_have_been_beaten(self):
        state = run(calling("2H", "", DRAGON, cong_streaks=[0, 1, 1]), "2: sam")
        end = run(passes(run(state, "4D 5S 6S 7S 8S 9S TS JS QS")), "3S")
        assert end.results == (
            samloc.Result(
                deal_number=1,
                points=(-20, -20, 40),
                payoffs=(-20, -20, 40),
                payments=(Payment(0, 2, 20, "sam"), Payment(1, 2, 20, "sam")),
                ending="sam_won",
                winner=2,
                cong=(),
                at_fault=None,
                leftovers=end.hands,
            ),
        )
        assert end.out_of_round == ()
        assert (end.cong_streaks, end.winners) == ((0, 0, 0), (2,))

    def test_lost_to_a_chop_that_is_not_paid(self):
        end = run(calling("2H", "", SEVENS, "", sam_stake=7), "sam, 2H, pass, " + SEVENS)
        (result,) = end.results
        assert paid(result.payments) == [(0, 2, 21, "sam_lost")]
        assert (result.ending, result.winner, end.turn) == ("sam_lost", 2, 2)
        assert told(end)[-3] == (
            "seat 0 pays 21 to seat 2 (a lost sâm)",
            "nhà 0 trả 21 cho nhà 2 (đền sâm)",
            "el jugador 0 paga 21 al jugador 2 (sâm perdut)",
        )

    @pytest.mark.parametrize(("reopen", "leader"), [(True, 0), (False, 1)])
    @pytest.mark.parametrize("script", ["sam, 3C, 3H", "1: sam, " + DRAGON])
    def test_the_deal_after(self, reopen, leader, script):
        hands = ODDMENTS if "3H" in script else [ODDMENTS[0], DRAGON]
        end = run(calling(*hands, max_deals=2, reopen_after_sam=reopen), script)
        state = passes(next_deal(end, ODDMENTS))
        assert (end.turn, state.turn) == (1, leader)
        assert all("3C" in action for action in legal(state)) is reopen


class TestRounds:
    def test_a_pass_lasts_the_round(self):
        state = run(deal("5S KS", "AS", "6S"), "5S, pass, 6S")
        assert (state.out_of_round, state.last_player, str(state.to_beat.top)) == ((1,), 2, "6S")
        state = run(state, "KS")
        out = "seat 1 has passed, and is out of this round"
        refused(state, "AS", "out_of_round", out, by=1, seat=1)
        assert (state.turn, str(state.played)) == (2, "5S 6S KS")
        state = run(state, "pass")
        assert (state.turn, state.out_of_round, state.to_beat, state.last_player) == (
            0,
            (),
            None,
            None,
        )
        assert told(state) == [
            ("seat 2 passes", "nhà 2 bỏ lượt", "el jugador 2 passa"),
            (
                "seat 0 leads a new round",
                "nhà 0 mở vòng mới",
                "el jugador 0 obre una ronda nova",
            ),
        ]

    @pytest.mark.parametrize(
        ("cards", "names"),
        [
            ("3S", ("a single", "lá lẻ", "una carta sola")),
            ("3S 3C", ("a pair", "đôi", "una parella")),
            ("3S 3C 3D", ("a triple", "sám", "un trio")),
            (SEVENS, ("a quad", "tứ quý", "un pòquer")),
            ("QH KC AS", ("a straight", "sảnh", "una escala")),
            ("3S 3C 4S 4C 5S 5C", ("three pairs", "ba đôi thông", "tres parelles seguides")),
            (FOUR_PAIRS, ("four pairs", "bốn đôi thông", "quatre parelles seguides")),
        ],
    )
    def test_any_combination_may_be_led(self, cards, names):
        state = run(deal(cards, ""), cards)
        assert (str(state.history[-1][1]), state.to_beat.describe()) == (f"play {cards}", names[0])
        verbs = ("seat 0 plays", "nhà 0 đánh", "el jugador 0 tira")
        signs = cards.translate(str.maketrans("SCDH", "♠♣♦♥"))
        words = zip(verbs, names, (cards, signs, signs), strict=True)
        assert told(state) == [tuple(f"{verb} {name}: {listed}" for verb, name, listed in words)]

    @pytest.mark.parametrize(("finish_on_twos", "pair"), [(True, ["play 7S 7D"]), (False, [])])
    def test_finishing_on_twos(self, finish_on_twos, pair):
        state = deal("7S 7D 2H 8S 9S TS JS QS KS AS", "", finish_on_twos=finish_on_twos)
        state = passes(run(state, "8S 9S TS JS QS KS AS"))
        assert legal(state) == ["play 7S", "play 7D", "play 2H", *pair]
        if not finish_on_twos:
            twos = "seat 0 may not be left with nothing but 2s"
            refused(state, "7S 7D", "leaves_only_twos", twos, seat=0)

    def test_going_out_with_a_low_straight_is_fine(self):
        state = deal("AD 2H 3D 8S 9S TS JS QS KS AS", "", preset="traditional")
        assert run(passes(run(state, "8S 9S TS JS QS KS AS")), "AD 2H 3D").is_over


class TestFourPairs:
    def two_on_the_table(self, **options):
        """Seat 1 has passed on 5S, and seat 2 has played 2H."""
        return run(deal("5S", f"{FOUR_PAIRS} 7D 7H", "2H", "", **options), "5S, pass, 2H")

    def test_they_chop_at_once_even_after_a_pass(self):
        state = self.two_on_the_table()
        assert (state.turn, state.waiting, len(legal(state, 1))) == (3, (3,), 6)
        assert legal(state, 1)[0] == f"play {FOUR_PAIRS}"
        assert [code_of(state, action, by=1) for action in (SEVENS, "pass")] == ["out_of_round"] * 2
        state = run(state, f"1: {FOUR_PAIRS}")
        assert (state.turn, state.out_of_round, state.last_player) == (2, (1,), 1)
        assert told(state)[1] == (
            "seat 1 chops seat 2",
            "nhà 1 chặt nhà 2",
            "el jugador 1 talla el jugador 2",
        )
        state = run(state, "pass, pass, pass")
        assert (state.turn, state.to_beat, paid(state.payments)) == (1, None, [(2, 1, 15, "chop")])

    def test_a_seat_that_is_out_is_still_asked(self):
        state = run(self.two_on_the_table(), "pass, pass")
        assert (state.turn, legal(state)[:2]) == (1, ["pass", f"play {FOUR_PAIRS}"])
        assert code_of(state, SEVENS) == "out_of_round"
        state = run(state, "pass")
        assert (state.turn, legal(state, 1), code_of(state, FOUR_PAIRS, 1)) == (
            2,
            [],
            "not_your_turn",
        )

    def test_without_pair_runs_it_is_not(self):
        state = run(self.two_on_the_table(pair_runs=False), "pass, pass")
        assert (state.turn, state.to_beat) == (2, None)

    @pytest.mark.parametrize(("shed", "is_asked"), [("3S", True), ("3S 3C", False)])
    def test_it_is_asked_only_with_eight_cards(self, shed, is_asked):
        state = passes(run(deal(f"{shed} 4S", "5S 2H", "6S"), shed))
        state = run(state, "4S, 5S, 6S, pass, 2H, pass")
        assert len(state.hands[0]) == (8 if is_asked else 7)
        assert (state.turn, state.to_beat is not None) == (0 if is_asked else 1, is_asked)

    def test_they_stay_open_after_a_pass_on_this_very_play(self):
        state = run(deal("2H", FOUR_PAIRS, ""), "2H, pass")
        assert legal(state, 1) == [f"play {FOUR_PAIRS}"]

    def test_they_must_beat_the_play_and_not_be_one_s_own(self):
        assert code_of(run(deal("AH", "", FOUR_PAIRS), "AH"), FOUR_PAIRS, by=2) == "wrong_kind"
        state = run(deal(f"2H {FOUR_PAIRS}", ""), "2H")
        assert (legal(state, 0), code_of(state, FOUR_PAIRS, by=0)) == ([], "not_your_turn")

    def test_a_record_may_leave_out_calls_and_the_pass_of_a_seat_that_is_out(self):
        start = self.two_on_the_table().previous.previous.previous

        def verdict(actions):
            deals = [{"hands": texts(start.hands), "actions": actions.split(", ")}]
            return records.validate(
                {"game": "samloc", "start": {"leader": 0}, "deals": deals}
            ).verdict

        lead = legal(passes(self.two_on_the_table()))[0]
        assert verdict(f"0 5S, 1 pass, 2 2H, 3 pass, 0 pass, 2 {lead}") == "valid"
        assert verdict("0 5S, 2 2H") == "invalid"


class TestPayments:
    def test_an_over_chop_pays_for_both(self):
        state = run(deal("2S", SEVENS, NINES, ""), f"2S, {SEVENS}, {NINES}")
        assert state.payments == ()
        state = passes(state)
        assert (paid(state.payments), state.scores) == ([(1, 2, 30, "chop")], (0, 0, 0, 0))
        assert told(state)[-1] == (
            "seat 1 pays 30 to seat 2 (a chop)",
            "nhà 1 trả 30 cho nhà 2 (bị chặt)",
            "el jugador 1 paga 30 al jugador 2 (tallada)",
        )

    @pytest.mark.parametrize(("stake", "payments"), [(4, [(0, 1, 4, "chop")]), (0, [])])
    def test_a_led_quad_is_no_chop_but_one_that_beats_it_is(self, stake, payments):
        state = run(deal(SEVENS, NINES, chop_stake=stake), SEVENS)
        assert passes(state).payments == ()
        assert paid(passes(run(state, NINES)).payments) == payments

    def test_each_round_counts_its_own_chops(self):
        state = passes(run(deal(f"2S {NINES}", f"{SEVENS} 2H"), f"2S, {SEVENS}"))
        state = passes(run(state, f"2H, {NINES}"))
        assert paid(state.payments) == [(0, 1, 15, "chop"), (1, 0, 15, "chop")]

    def test_going_out_with_a_chop(self):
        low, high = "8S 9S TS JS QS KS", "9C TC JC QC KC AC"
        state = passes(run(deal(f"{high} 2S", "", f"{low} {SEVENS}", leader=2), f"{low}, {high}"))
        assert paid(run(state, f"2S, pass, {SEVENS}").payments)[0] == (0, 2, 15, "chop")

    def test_cards_cong_and_twos(self):
        straights = ["5H 6H 7H 8H 9S TH JH", "3C 4C 5C 6C 7C 8C 9C", "4D 5D 6D 7D 8D 9H TD"]
        kept = ["QC QD QH", "4S 9D KC", "6S 2H 2C"]
        hands = [*map(" ".join, zip(straights, kept, strict=True)), "2S 3D 3H 5S 7S 8S TS JS KD AS"]
        state = passes(samloc.new_game("traditional", hands=hands, leader=1))
        state = passes(run(state, f"{straights[1]}, {straights[2]}, pass, {straights[0]}"))
        end = run(state, kept[0])
        (result,) = end.results
        assert result.points == result.payoffs == (36, -3, -13, -20)
        assert (result.ending, result.winner, result.cong, result.at_fault) == (
            "out",
            0,
            (3,),
            None,
        )
        assert [sentences[0] for sentences in told(end)[4:9]] == [
            "seat 1 pays 3 to seat 0 (cards left)",
            "seat 2 pays 3 to seat 0 (cards left)",
            "seat 2 pays 10 to seat 0 (thối)",
            "seat 3 pays 15 to seat 0 (cóng)",
            "seat 3 pays 5 to seat 0 (thối)",
        ]
        assert [e.seat for e in news(end) if isinstance(e, HandShown)] == [1, 2, 3]
        assert (view(state, 0).shown_hands, view(end, None).shown_hands) == ((), end.hands)

    @pytest.mark.parametrize(
        ("hand", "options", "rot"),
        [
            ("2S 2C 2D 2H 3C 5C 7C 9C JC KC", {}, 4),
            ("KS KC KD KH AS AC AD AH 2S 3C", {}, 201),
            ("5C 5D 6C 6D 7C 7D 7H 9C JC KC", {}, 10),
            ("QC QD KC KD AC AD 2C 2D 3C 3D", {}, 12),
            ("5C 5D 6C 6D 7C 7D 8C 8D 2H KC", {}, 1001),
            ("5C 5D 6C 6D 7C 7D 8C 8D 9C 9D", {}, 1000),
            ("QC QD KS KC KD KH AC AD JC JD", {}, 100),
            ("TC TD JC JD QC QD KS KC KD KH", {}, 110),
            ("5C 5D 6C 6D 7C 7D 8C 8D 2H KC", {"pair_runs": False}, 1),
            ("AC AD 2C 2D 3C 3D 4C 4H 9C JC", {"low_straights": True}, 2),
        ],
    )
    def test_what_rots(self, hand, options, rot):
        stakes = {"two_stake": 1, "three_pairs_stake": 10, "quad_stake": 100}
        end = run(deal(DRAGON, hand, four_pairs_stake=1000, **stakes, **options), DRAGON)
        assert paid(end.payments) == [(1, 0, 20, "cong"), (1, 0, rot, "thoi")]

    def test_ties_share_the_match(self):
        start = {"hands": [DRAGON, ODDMENTS[0]], "scores": [0, 40], "deal_number": 3}
        state = samloc.new_game(under(players=2, max_deals=3), **start)
        assert run(passes(state), DRAGON).winners == (0, 1)


class TestLastCardDuty:
    def facing_a_four(self, hand, last_card_duty=True, **options):
        """Seat 0 is to answer 4H from seat 1, who has only 9H left."""
        run_of_8 = "3S 4S 5S 6S 7S 8S 9S TS"
        third = "3H 5H 6H 7H TH JH QH AH 2H 3D"
        options |= {"leader": 1, "last_card_duty": last_card_duty}
        state = deal(hand, f"{run_of_8} 4H 9H", third, **options)
        return run(passes(run(state, run_of_8)), "4H, pass")

    HAND = "3C 4C 5C 6C 7C 7D 8C 8D 4D KC"

    @pytest.mark.parametrize(("action", "left"), [("5C", (9, "cards")), ("pass", (20, "cong"))])
    def test_the_seat_at_fault_pays_every_bill(self, action, left):
        end = run(self.facing_a_four(self.HAND), f"{action}, 9H")
        assert end.results[0].at_fault == 0
        assert paid(end.payments) == [(0, 1, 25, "den"), (0, 1, *left)]
        assert (end.cong_streaks[2], end.scores[2]) == (1, 0)
        assert told(end)[3] == (
            "seat 0 pays 25 to seat 1 (đền under báo 1, for seat 2)",
            "nhà 0 trả 25 cho nhà 1 (đền bài thay nhà 2, lỗi báo 1)",
            "el jugador 0 paga 25 al jugador 1 (đền per báo 1, pel jugador 2)",
        )

    @pytest.mark.parametrize(
        ("script", "options", "at_fault"),
        [
            ("8D, 9H", {}, None),
            ("8C, 9H", {}, 0),
            ("8C, 9H", {"suits_rank": False}, None),
            ("5C, 9H", {"last_card_duty": False}, None),
            ("5C, pass, 8D, 9H", {}, None),
            ("5C, pass, 6C, 9H", {}, 0),
        ],
    )
    def test_who_is_at_fault(self, script, options, at_fault):
        state = self.facing_a_four(self.HAND.replace("KC", "6D"), **options)
        assert run(state, script).results[0].at_fault == at_fault

    def test_there_is_no_duty_while_the_next_seat_has_two_cards(self):
        run_of_7 = "3S 4S 5S 6S 7S 8S 9S"
        state = deal("KH", f"{run_of_7} 4H 9D 9H", leader=1, last_card_duty=True)
        state = run(passes(run(state, run_of_7)), "4H, pass, 9D 9H")
        assert state.results[0].at_fault is None

    @pytest.mark.parametrize("seat", [0, 1])
    def test_a_fault_is_part_of_the_position(self, seat):
        run_of_7 = "3S 4S 5S 6S 7S 8S 9S"
        hands = rotated([self.HAND, f"{run_of_7} 4H 2H 9H"], seat)
        state = passes(run(deal(*hands, leader=1 - seat, last_card_duty=True), run_of_7))
        guilty, innocent = run(state, "2H, pass, 4H, pass"), run(state, "4H, pass, 2H, pass")
        assert (guilty.hands, guilty.turn) == (innocent.hands, innocent.turn)
        assert guilty != innocent

    def test_a_seat_that_is_out_of_the_round_could_not_have_played(self):
        run_of_7 = "3S 4S 5S 6S 7S 8S 9S"
        state = deal("2H", f"{run_of_7} 4H 2S 9H", "5H", leader=1, last_card_duty=True)
        state = run(passes(run(state, run_of_7)), "4H, 5H, pass, 2S, pass, 0: pass")
        assert run(state, "9H").results[0].at_fault is None


class TestInstantWins:
    KINDS = (
        ("straight", "5C 6D 7C 8C 9C TC JC QC KC AC", "a ten-card straight", "sảnh rồng"),
        ("four_twos", "2S 2C 2D 2H 3C 4C 5D 6C 7D 8D", "four 2s", "tứ quý 2"),
        ("one_colour", "3H 4H 5H 6H 7H 8H 9D TD JD KD", "ten cards of one colour", "đồng màu"),
        ("three_triples", "QS QD QH AS AD AH JS JC JH 3S", "three triples", "ba sám cô"),
        ("five_pairs", "4S 4D 9S 9H TS TH KS KH 3D 3S", "five pairs", "năm đôi"),
    )

    @pytest.mark.parametrize(("kind", "hand", "english", "vietnamese"), KINDS)
    def test_each_kind(self, kind, hand, english, vietnamese):
        other = [card for card in FRENCH if card not in FRENCH.cards(hand)][::4][:10]
        state = calling(other, hand, instant_wins=True, instant_win_stake=9, cong_streaks=[0, 1])
        assert (legal(state, 0), legal(state, 1), state.leader) == ([], ["instant_win"], None)
        end = run(state, "instant_win")
        assert news(end)[0] == samloc.WonAsDealt(1, 1, kind)
        assert told(end)[0][0] == f"seat 1 wins as dealt, with {english}"
        assert told(end)[0][1] == f"nhà 1 ăn trắng: {vietnamese}"
        assert told(end)[0][2].startswith("el jugador 1 guanya d'entrada amb ")
        assert paid(end.payments) == [(0, 1, 9, "instant_win")]
        assert (end.results[0].ending, end.turn, end.cong_streaks) == ("instant_win", 1, (0, 0))
        assert calling(other, hand).is_calling

    @pytest.mark.parametrize(
        ("hand", "options", "wins"),
        [
            ("AS 2D 3S 4S 5S 6S 7S 8S 9S TS", {"low_straights": True}, True),
            ("AS 2D 3S 4S 5S 6S 7S 8S 9S TS", {}, False),
            ("AS 2S 4S 5S 7S 8S TS JS KS QC", {}, True),
            ("2S 2D 2H 5S 5D 5H 8S 8D 8H 8C", {}, True),
            ("2S 2D 5S 5D 7S 7D 8S 8D 8H 8C", {}, True),
            ("2S 2D 2H 5S 5D 5H 8S 8D 7S 7D", {}, False),
            ("2S 2D 4H 5S 5D 6H 8S 8D 7S 7D", {}, False),
        ],
    )
    def test_what_counts(self, hand, options, wins):
        other = "3C 4C 5C 6C 7C 9H TH JH KH KC"
        state = calling(other, hand, instant_wins=True, **options)
        assert (legal(state) == ["instant_win"]) is wins

    @pytest.mark.parametrize("better", range(4))
    def test_the_better_kind_wins(self, better):
        best, worse = self.KINDS[better][1], self.KINDS[better + 1][1]
        worse = worse.replace("3S", "3C") if better == 3 else worse
        assert calling(worse, best, instant_wins=True).turn == 1

    def test_a_tie_goes_to_the_first_from_the_leader_who_then_leads_next(self):
        hands = [DRAGON, ODDMENTS[1], "3D 4C 5D 6D 7D 8D 9D TD JD QD"]
        turns = [calling(*hands, instant_wins=True, leader=seat).turn for seat in (0, 1, 2, None)]
        assert turns == [0, 2, 2, 0]
        end = run(calling(*hands, instant_wins=True, leader=1, max_deals=2), "instant_win")
        assert next_deal(end, [*ODDMENTS, "3D 4D 5D 6D 7D 8D 9D JD KD AS"]).leader == 2

    def test_refusals(self):
        state = calling(ODDMENTS[0], DRAGON, instant_wins=True)
        first = "seat 1 has won as dealt, and must show its hand"
        for action in "pass", "sam", "3S":
            refused(state, action, "instant_win_first", first, turn=1)
        none = "seat 0 has no instant win to show"
        refused(state, "instant_win", "no_instant_win", none, by=0, seat=0)


class TestEquality:
    def test_the_order_of_calls_does_not_matter(self):
        state = calling("", "", "")
        assert same_position(run(state, "1: pass, 2: pass"), run(state, "2: pass, 1: pass"))
        assert same_position(run(state, "1: pass, 0: sam"), run(state, "0: sam"))
        assert run(state, "1: pass") != run(state, "2: pass")
        assert run(state, "1: pass, 2: pass") != passes(state) != run(state, "sam")

    def test_the_opening_card_matters_until_it_is_played(self):
        opening, later = deal(*ODDMENTS, leader=None), deal(*ODDMENTS, leader=0)
        assert opening != later
        assert same_position(run(opening, "3C"), run(later, "3C"))

    @pytest.mark.parametrize(
        ("one", "other", "options", "equal"),
        [
            ("5S, pass, pass, 6S, pass, pass", "6S, pass, pass, 5S, pass, pass", {}, True),
            ("5S, pass, pass, 6S", "6S, pass, pass, 5S", {}, False),
            ("5S, pass, pass, 5H", "5H, pass, pass, 5S", {}, False),
            ("5S, pass, pass, 5H", "5H, pass, pass, 5S", {"suits_rank": False}, True),
            ("5S, pass, pass, 6S", "6S, pass, pass, 5S", {"suits_rank": False}, False),
            ("5S, pass, pass, 5H", "5S 5H", {}, False),
            ("5S, pass, 8D, KS, pass, 6S", "6S, pass, 8D, KS, pass, 5S", {}, False),
        ],
    )
    def test_of_the_plays_only_that_on_the_table_matters(self, one, other, options, equal):
        state = deal("5S 5H 6S KS", "7D", "8D", **options)
        first, second = run(state, one), run(state, other)
        assert first.hands == second.hands
        assert same_position(first, second) is equal

    def test_who_is_out_of_the_round_matters(self):
        state = deal("4S 6S KS", "5S", "")
        one = run(state, "KS, pass, pass, 4S, 5S, pass, 6S")
        other = run(state, "4S, 5S, pass, KS, pass, 6S")
        assert (one.hands, one.to_beat, one.turn) == (other.hands, other.to_beat, other.turn)
        assert (one.out_of_round, other.out_of_round) == ((2,), ())
        assert one != other

    def test_chops_matter(self):
        hands = "2S 3S", f"{SEVENS} 4S"
        chopped = run(deal(*hands), f"3S, 4S, 2S, {SEVENS}")
        led = run(deal(*hands), f"2S, pass, 3S, 4S, pass, {SEVENS}")
        assert (chopped.hands, chopped.to_beat) == (led.hands, led.to_beat)
        assert chopped != led
        assert passes(chopped) != passes(led)

    @pytest.mark.parametrize(
        ("one", "other", "cong_leads", "equal"),
        [(0, 1, True, False), (1, 2, True, True), (0, 1, False, True)],
    )
    def test_a_run_of_cong_matters_up_to_two(self, one, other, cong_leads, equal):
        options = {"cong_leads": cong_leads, "max_deals": None, "leader": None}
        states = [deal(DRAGON, "", cong_streaks=[0, k], **options) for k in (one, other)]
        assert same_position(*states) is equal
        assert same_position(*(run(state, DRAGON) for state in states)) is equal

"""The rules of Terceti, on stacked deals."""

import attrs
import pytest
from stacked_deals import (
    code_of,
    finish,
    legal,
    news,
    play_cards,
    refused,
    rotated,
    run,
    same_position,
    stack,
    texts,
    told,
)

from cardrules import CardRulesError, NotationError, hearts, next_deal, records, terceti, view
from cardrules.cards import SPANISH, Suit, shuffle
from cardrules.terceti import Declaration
from cardrules.tricks import Trick

RANKS = (4, 5, 6, 7, 10, 11, 12, 1, 2, 3)
SUITS = [" ".join(f"{rank}{suit}" for rank in RANKS) for suit in "oceb"]
"""One suit each, and so a politana each. The opener takes every trick."""

CROSSED = [SUITS[0].replace("4o", "4c"), SUITS[1].replace("4c", "4o"), *SUITS[2:]]
"""Seats 0 and 1 can give each other the lead, with a four."""

TERCETS = [
    "1o 1c 1e 1b 4o 5o 6o 7o 10o 11o",
    "3o 3c 3e 12o 4c 5c 6c 7c 10c 11c",
    "2b 3b 12c 4e 5e 6e 7e 10e 11e 12e",
    "2o 2c 2e 4b 5b 6b 7b 10b 11b 12b",
]
"""Four aces, three 3s, nothing, and three 2s. Seat 2 has both missing cards."""

NINETEEN = "3o 2o 1o 3c 2c 1c 3e 2e 1e 3b"
ALL_PASS = "pass, pass, pass, pass"


def deal(hands, scores=(0, 0), opener=0, cantons_won=(0, 0), **options):
    return terceti.new_game(
        terceti.Rules(**options),
        seed=1,
        hands=stack(SPANISH, [10] * 4, *hands),
        scores=scores * 2,
        cantons_won=cantons_won * 2,
        opener=opener,
    )


def declaring(hands=TERCETS, **start):
    """Return the round of declarations, after a first trick of the lowest cards."""
    state = deal(hands, **start)
    while state.calling != "declare":
        state = run(state, legal(state)[0])
    return state


def asking(**start):
    """Seats 1 and 3 have declared their tercets, and seat 1 has won the first trick."""
    state = play_cards(deal(TERCETS, **start), "4o 3o 4e 2o")
    return run(state, "pass, declare, pass, declare")


def pairs(by_seat):
    assert by_seat[:2] == by_seat[2:]
    return by_seat[:2]


class TestOptions:
    def test_presets(self):
        default = {"target": 30, "cantons": 3, "counting": "declarations_first", "play_out": False}
        assert {name: attrs.asdict(r) for name, r in terceti.PRESETS.items()} == {
            "default": default
        }
        state = terceti.new_game()
        assert (state.rules, state.deal_number) == (terceti.Rules(), 1)
        assert state.scores == state.cantons_won == (0, 0, 0, 0)

    @pytest.mark.parametrize(
        ("options", "words"),
        [
            ({"target": 0}, "target must be at least 1"),
            ({"cantons": 0}, "cantons must be at least 1"),
            ({"counting": "card_first"}, "did you mean 'cards_first'"),
        ],
    )
    def test_impossible_options(self, options, words):
        with pytest.raises(CardRulesError, match=words):
            terceti.Rules(**options)

    def test_options_are_given_by_name(self):
        assert terceti.new_game(target=21).rules == terceti.Rules(target=21)
        with pytest.raises(TypeError, match="positional"):
            terceti.Rules(21)

    @pytest.mark.parametrize(
        ("start", "words"),
        [
            ({"scores": [30, 0, 30, 0]}, "each of scores must be from 0 to 29"),
            ({"scores": [-1, 0, -1, 0]}, "each of scores must be from 0 to 29"),
            ({"scores": [1, 1, 0, 0]}, "^scores must be equal for partners"),
            ({"scores": [1, 2]}, "scores must have 4 entries"),
            ({"cantons_won": [0, 3, 0, 3]}, "each of cantons_won must be from 0 to 2"),
            ({"cantons_won": [0, 1, 0, 2]}, "^cantons_won must be equal for partners"),
            ({"dealer": 4}, "^dealer must be from 0 to 3"),
            ({"opener": -1}, "^opener must be from 0 to 3"),
            ({"hands": [*SUITS[:3], "1b"]}, "seat 3's hand is too short"),
            ({"hands": [*SUITS[:3], SUITS[0]]}, "dealt twice"),
            ({"hands": [*SUITS[:3], "8b"]}, "8b"),
        ],
    )
    def test_impossible_starts(self, start, words):
        with pytest.raises(CardRulesError, match=words):
            terceti.new_game(**start)


class TestDealing:
    def test_packets_of_five_begin_at_seat_0_whoever_deals(self):
        cards = shuffle(SPANISH, 7, 2)
        packets = [cards[at : at + 5] + cards[at + 20 : at + 25] for at in range(0, 20, 5)]
        for dealer in range(4):
            state = terceti.new_game(seed=7, dealer=dealer, deal_number=2)
            assert (state.hands, state.dealer) == (tuple(map(SPANISH.cards, packets)), dealer)

    def test_the_first_dealer_is_drawn_by_lot(self):
        """Seeded games must stay as they are, so the lots are pinned."""
        dealers = [terceti.new_game(seed=seed).dealer for seed in range(12)]
        assert dealers == [3, 3, 0, 1, 3, 1, 0, 2, 1, 3, 3, 1]

    def test_the_five_of_oros_opens_and_then_the_deal_goes_round(self):
        state = terceti.new_game(seed=1, hands=rotated(SUITS, 3))
        assert (state.opener, state.turn, len(legal(state))) == (3, 3, 10)
        assert finish(state).turn == 3
        second = run(finish(state), "deal")
        assert (second.deal_number, second.dealer, second.opener, second.turn) == (2, 3, 0, 0)
        third = run(finish(second), "deal")
        assert (third.deal_number, third.dealer, third.opener) == (3, 0, 1)


class TestTricks:
    def test_the_two_beats_the_ace(self):
        state = deal(["1c", "2c", "12c", SUITS[2]])
        state = play_cards(state, "1c 2c 12c")
        assert (texts(state.trick), state.leader, state.turn) == (["1c", "2c", "12c"], 0, 3)
        state = run(state, f"3e, {ALL_PASS}")
        assert (state.thirds, state.turn, state.leader) == ((0, 6, 0, 6), 1, 1)

    def test_each_pair_s_latest_trick_is_open(self):
        state = deal(CROSSED)
        assert state.last_tricks == (None,) * 4
        state = play_cards(run(state, f"5o, 4o, 4e, 4b, {ALL_PASS}"), "6o 5c 5e 5b 4c 6c 6e 6b")
        ours = Trick(0, SPANISH.sequence("6o 5c 5e 5b"), 0)
        theirs = Trick(0, SPANISH.sequence("4c 6c 6e 6b"), 1)
        assert state.last_tricks == view(state, None).last_tricks == (ours, theirs, ours, theirs)

    def test_a_trick_belongs_to_its_winner_s_pair(self):
        trick = Trick(2, SPANISH.sequence("4e 4b 4o 4c"), 2)
        assert declaring(SUITS, opener=2).last_tricks == (trick, None, trick, None)

    def test_refusals(self):
        state = run(deal(TERCETS), "4o, 12o, 4e")
        refused(state, "4b", "must_follow_suit", "seat 3 must follow oros", seat=3, suit="oros")
        refused(state, "5o", "card_not_held", "seat 3 does not hold 5o", seat=3, cards="5o")
        refused(
            state, "5o", "not_your_turn", "it is seat 3's turn, not seat 0's", 0, seat=0, turn=3
        )
        no_round = "nothing is being asked, so seat 3 cannot pass"
        refused(state, "pass", "nothing_to_pass", no_round, seat=3)
        refused(state, "declare", "not_declaring", "declarations are not being made now")
        refused(state, "ask 1", "not_asking", "no tercet is open to question now")
        foreign = "that is not an action of Terceti"
        refused(state, hearts.Play("2C"), "unknown_action", foreign, game="Terceti")

    def test_the_suit_to_follow_is_the_one_led(self):
        state = run(deal(CROSSED, opener=3), "4b, 4c")
        assert legal(state) == ["play 4o", *(f"play {rank}c" for rank in RANKS[1:])]
        state = run(deal(TERCETS, opener=1), "12o, 4e")
        refused(state, "4b", "must_follow_suit", "seat 3 must follow oros", seat=3, suit="oros")


class TestCercar:
    HAND = "6o 12o 1c 4c 2e 5e 3b 4b 5b 6b"

    def test_it_is_offered_after_the_plain_plays(self):
        plain = "6o 12o 4c 1c 5e 2e 4b 5b 6b 3b"
        plays = [f"play {card}" for card in plain.split()]
        assert legal(deal([self.HAND])) == [*plays, "play 6o cercar", "play 12o cercar"]

    @pytest.mark.parametrize(
        ("card", "suit"), [("4c", "copes"), ("1c", "copes"), ("5e", "espases"), ("4b", "bastos")]
    )
    def test_not_with_a_top_card_of_the_suit(self, card, suit):
        top = f'seat 0 may not say "a cercar-les" while holding the 1, 2 or 3 of {suit}'
        state = deal([self.HAND])
        refused(state, f"play {card} cercar", "cercar_with_top_card", top, seat=0, suit=suit)

    def test_only_with_the_first_card(self):
        state = run(deal(TERCETS), "4o, 12o")
        late = '"a cercar-les" goes only with the first card of a deal'
        refused(state, "play 4e cercar", "cercar_not_first_card", late)

    def test_it_is_heard_and_changes_nothing(self):
        state = deal([self.HAND])
        said, plain = run(state, "play 6o cercar"), run(state, "play 6o")
        assert (said.cercar, plain.cercar, finish(said).cercar) == (Suit.OROS, None, Suit.OROS)
        assert same_position(said, plain)
        assert told(said)[1:] == [
            (
                'seat 0 says "a cercar-les" in oros',
                'nhà 0 nói "a cercar-les" ở chất tiền',
                'el jugador 0 diu "a cercar-les" d\'oros',
            )
        ]


class TestDeclarations:
    @pytest.mark.parametrize(
        ("hand", "kinds", "points"),
        [
            ("3o 2o 1o 3c 3e 4o 5o 6o 7o 4c", "politana tercet", 6),
            ("1o 1c 1e 1b 4o 5o 6o 7o 4c 5c", "quartet", 4),
            ("1b 2b 3b 12o 12c 12e 12b 4o 4c 4e", "politana", 3),
            (NINETEEN, "politana politana politana tercet tercet quartet", 19),
        ],
    )
    def test_a_hand_declares_all_that_it_was_dealt(self, hand, kinds, points):
        state = run(declaring([hand]), "declare")
        assert [item.kind for item in state.declarations[0]] == kinds.split()
        assert news(state) == [terceti.Declared(5, 0, state.declarations[0], points)]

    @pytest.mark.parametrize("rank", [1, 2, 3])
    @pytest.mark.parametrize(("kind", "suits"), [("tercet", "ceb"), ("quartet", "oceb")])
    def test_a_tercet_or_a_quartet_shows_its_rank(self, kind, suits, rank):
        cards = [f"{rank}{suit}" for suit in suits] + SUITS[0].split()[: 10 - len(suits)]
        state = run(declaring([" ".join(cards)]), "declare")
        assert state.declarations[0] == (Declaration(kind, None, rank, len(suits)),)

    def test_what_a_declaration_shows(self):
        state = run(declaring(["1c 2c 3c 2o 2e 1o 1e 1b 4o 5o"]), "declare")
        shown = (
            Declaration("politana", Suit.COPES, None, 3),
            Declaration("quartet", None, 1, 4),
            Declaration("tercet", None, 2, 3),
        )
        assert view(state, None).declarations == (shown, (), (), ())
        assert texts(view(state, None).missing_cards) == [""] * 4
        assert shown[0].describe() == "politana of copes"
        assert told(state) == [
            (
                "seat 0 declares 10: politana of copes, quartet of aces, tercet of twos",
                "nhà 0 báo 10 điểm: politana cốc, quartet át, tercet hai",
                "el jugador 0 canta 10: politana de copes, quartet d'asos, tercet de dosos",
            )
        ]

    def test_the_round_is_ordered_from_the_opener_and_answered_in_any_order(self):
        state = declaring(opener=2)
        assert (state.waiting, state.questioned) == ((2, 3, 0, 1), None)
        assert (legal(state, 2), legal(state, 0)) == (["pass"], ["pass", "declare"])
        state = run(state, "0: pass, 2: pass")
        assert (state.turn, state.waiting, legal(state, 0)) == (3, (3, 1), [])
        assert told(state) == [("seat 2 passes", "nhà 2 bỏ lượt", "el jugador 2 passa")]

    def test_refusals(self):
        state = run(declaring(), "pass")
        nothing = "seat 2 was dealt no politana, tercet or quartet"
        refused(state, "declare", "nothing_to_declare", nothing, by=2, seat=2)
        refused(state, "declare", "already_answered", "seat 0 has already answered", by=0, seat=0)
        assert code_of(state, "pass", by=0) == "already_answered"
        assert code_of(asking(), "pass", by=1) == "not_asked"
        wait = "no card is played until every seat asked has answered"
        refused(state, "4c", "calls_first", wait)
        assert code_of(state, "ask 1") == "not_asking"

    def test_undeclared_cards_score_nothing(self):
        (result,) = finish(deal(SUITS)).results
        assert (pairs(result.points), result.declarations) == ((11, 0), ((), (), (), ()))

    def test_a_record_may_leave_out_the_passes(self):
        actions = ["4o", "4c", "4e", "4b", "2 declare", "5o"]
        record = {"game": "terceti", "deals": [{"hands": SUITS, "actions": actions}]}
        history = records.validate(record).state.history
        assert sorted(texts(action for _, action in history[4:8])) == ["declare", *["pass"] * 3]


class TestAsking:
    def test_each_tercet_is_open_in_order_and_then_the_winner_leads(self):
        state = asking()
        assert (state.calling, state.questioned, state.waiting) == ("ask", 1, (2, 3, 0))
        assert (legal(state, 0), legal(state, 1)) == (["pass", "ask 1"], [])
        state = run(state, "pass, pass, pass")
        assert (state.calling, state.questioned, state.waiting) == ("ask", 3, (0, 1, 2))
        state = run(state, "pass, pass, pass")
        assert (state.calling, state.questioned, state.turn) == (None, None, 1)
        assert texts(state.missing_cards) == [""] * 4

    def test_neighbours_are_both_asked(self):
        hands = [TERCETS[0], TERCETS[1], TERCETS[3], TERCETS[2]]
        state = run(declaring(hands), "pass, declare, declare, pass")
        assert (state.questioned, run(state, "0: ask 1").questioned) == (1, 2)

    def test_the_first_ask_ends_the_round(self):
        state = run(asking(), "0: ask 1")
        assert (state.questioned, texts(state.missing_cards)) == (3, ["", "3b", "", ""])
        assert told(state) == [
            (
                'seat 0 asks "quina et manca?": seat 1 lacks 3b',
                'nhà 0 hỏi "quina et manca?": nhà 1 thiếu 3 gậy',
                'el jugador 0 demana "quina et manca?": al jugador 1 li manca el 3 de bastos',
            )
        ]
        assert texts(run(state, "1: ask 3").missing_cards) == ["", "3b", "", "2b"]

    def test_one_ask_names_every_missing_card(self):
        state = run(declaring([NINETEEN, "1b 2b 4o"]), "declare, pass, pass, pass, 3: ask 0")
        assert texts(state.missing_cards) == ["1b 2b", "", "", ""]

    def test_refusals(self):
        state = asking()
        holds = "seat 2 may not ask for a card that it holds"
        refused(state, "ask 1", "holds_missing_card", holds, seat=2)
        wrong = "the tercet open to question is seat 1's"
        refused(state, "ask 3", "wrong_declarer", wrong, by=0, declarer=1)
        refused(state, "ask 1", "not_asked", "seat 1 is not asked in this round", by=1, seat=1)
        assert code_of(state, "declare", by=0) == "not_declaring"

    def test_a_seat_that_played_the_missing_card_may_ask(self):
        state = run(play_cards(deal(TERCETS), "4o 3o 3b 2o"), "pass, declare, pass, pass")
        assert legal(state, 2) == ["pass", "ask 1"]

    def test_a_quartet_or_an_undeclared_tercet_is_not_asked_about(self):
        assert run(declaring(), "declare, pass, pass, pass").calling is None

    def test_a_spectator_cannot_tell_who_holds_the_missing_card(self):
        swapped = [TERCETS[0].replace("5o", "3b"), TERCETS[1], TERCETS[2].replace("3b", "5o")]
        script = "4c, 12c, 2c, 1c, declare, pass, pass, pass"
        one, other = (run(deal(hands, opener=1), script) for hands in (TERCETS, swapped))
        assert one.calling == "ask"
        assert view(one, None) == view(other, None)


class TestCounting:
    def test_thirds_are_rounded_down(self):
        state = run(deal(CROSSED, scores=(3, 4)), "1o, 4o, 1e, 1b, pass, declare, pass, pass")
        state = finish(play_cards(state, "2o 5c 2e 2b  3o 6c 3e 3b  12o 7c 12e 4b  4c"))
        assert state.results == (
            terceti.Result(
                deal_number=1,
                points=(5, 9, 5, 9),
                payoffs=(5, 9, 5, 9),
                thirds=(17, 15, 17, 15),
                card_points=(5, 5, 5, 5),
                last_trick=(0, 1, 0, 1),
                declaration_points=(0, 3, 0, 3),
                declarations=((), (Declaration("politana", Suit.COPES, None, 3),), (), ()),
                canto_winners=(),
                capot=(),
            ),
        )
        assert (pairs(state.previous.scores), pairs(state.scores)) == ((3, 4), (8, 13))
        assert pairs(run(state, "deal").scores) == (8, 13)

    def test_capot_with_a_trick_of_two_thirds(self):
        state = run(deal(CROSSED), "4c, 5c, 10e, 10b, pass, declare, pass, pass")
        end = finish(run(state, "4o"))
        (result,) = end.results
        assert (pairs(result.thirds), pairs(result.points), result.capot) == (
            (30, 2),
            (11, 3),
            (1, 3),
        )
        assert told(end)[2] == (
            "capot: seats 1 and 3 made no card point",
            "capot: các nhà 1 và 3 không ăn được điểm nào",
            "capot: la parella 1 i 3 no ha fet cap punt",
        )

    def test_the_last_trick_saves_a_capot(self):
        state = deal(CROSSED)
        while not state.is_deal_over:
            options = legal(state)
            keep_back = {"play 4c", "play 5c", "play 4e", "play 4b"}
            state = run(state, next((a for a in options if a not in keep_back), options[0]))
        (result,) = state.results
        assert (pairs(result.thirds), pairs(result.points), result.capot) == ((32, 0), (10, 1), ())

    def test_a_deal_can_be_worth_32(self):
        hands = [NINETEEN.replace("3b", "4b"), "", "1b 2b 3b"]
        state = run(declaring(hands, play_out=True), "declare, pass, declare, pass")
        assert pairs(finish(state).scores) == (32, 0)

    def test_the_deal_stops_at_the_trick_that_wins_the_canto(self):
        state = run(deal(SUITS, scores=(10, 0), target=16), f"{ALL_PASS}, 1o, 1c, 4e, 4b")
        state = run(state, "declare, declare, pass, pass, 2o, 2c, 5e, 5b, 3o, 4c, 6e")
        assert not state.is_deal_over
        end = run(state, "6b")
        (result,) = end.results
        assert (pairs(end.scores), result.canto_winners, result.capot) == ((16, 3), (0, 2), ())
        assert (pairs(end.cantons_won), pairs(state.cantons_won)) == ((1, 0), (0, 0))
        assert told(end)[2] == (
            "seats 0 and 2 win the cantó",
            "các nhà 0 và 2 thắng cantó",
            "la parella 0 i 2 guanya el cantó",
        )
        after = run(end, "deal")
        assert (pairs(after.scores), pairs(after.cantons_won), after.opener) == ((0, 0), (1, 0), 1)

    def test_declarations_come_before_the_first_trick_s_cards(self):
        state = run(deal(SUITS, scores=(28, 27)), f"{ALL_PASS}, 1o, 1c, 1e, 1b")
        assert state.calling == "declare"
        assert pairs(run(state, ALL_PASS).scores) == (32, 27)
        (result,) = run(state, "pass, declare, pass, pass").results
        assert (pairs(result.points), pairs(result.thirds)) == ((0, 3), (12, 0))
        assert (result.canto_winners, pairs(result.card_points)) == ((1, 3), (0, 0))

    def test_cards_first_can_end_on_the_first_trick(self):
        state = deal(SUITS, scores=(28, 27), counting="cards_first")
        assert state.calling is None
        assert pairs(play_cards(state, "1o 1c 1e 1b").scores) == (32, 27)

    @pytest.mark.parametrize(
        ("options", "scores", "final", "winners", "tricks"),
        [
            ({"counting": "cards_first"}, (0, 27), (14, 30), (1, 3), 10),
            ({"counting": "cards_first"}, (19, 27), (30, 27), (0, 2), 10),
            ({"counting": "cards_first"}, (28, 27), (30, 27), (0, 2), 6),
            ({"counting": "cards_first"}, (16, 27), (30, 30), (0, 2), 10),
            ({"counting": "cards_first"}, (0, 0), (14, 3), (), 10),
            ({"play_out": True}, (25, 27), (28, 30), (1, 3), 10),
            ({"play_out": True}, (25, 0), (39, 3), (0, 2), 10),
            ({"play_out": True, "counting": "cards_first"}, (25, 27), (36, 27), (0, 2), 10),
        ],
    )
    def test_counting_orders(self, options, scores, final, winners, tricks):
        """Each pair declares 3, and seat 0 takes every trick, the first four of them worthless."""
        state = deal(SUITS, scores=scores, **options)
        assert state.calling is None
        end = finish(run(state, "4o, 4c, 4e, 4b, declare, declare, pass, pass"))
        assert (pairs(end.scores), end.results[0].canto_winners) == (final, winners)
        assert len(end.hands[0]) == 10 - tricks

    @pytest.mark.parametrize(
        ("cantons_won", "cantons", "winners"),
        [((1, 2), 3, ()), ((2, 2), 3, (0, 2)), ((0, 0), 1, (0, 2))],
    )
    def test_the_match(self, cantons_won, cantons, winners):
        end = finish(deal(SUITS, scores=(29, 0), cantons_won=cantons_won, cantons=cantons))
        assert pairs(end.cantons_won) == (cantons_won[0] + 1, cantons_won[1])
        assert (end.winners, legal(end)) == (winners, [] if winners else ["deal"])


class TestEarlyRound:
    @pytest.mark.parametrize(
        ("scores", "calling"), [((10, 10), None), ((11, 0), "early"), ((0, 11), "early")]
    )
    def test_it_comes_within_19_of_the_target(self, scores, calling):
        assert deal(SUITS, scores=scores).calling == calling

    def test_19_wins_from_11(self):
        end = run(deal([NINETEEN], scores=(11, 0)), "declare, pass, pass, pass")
        assert (pairs(end.scores), end.results[0].canto_winners) == ((30, 0), (0, 2))

    def test_the_ma_wins_when_both_pairs_get_there(self):
        state = deal(TERCETS, scores=(28, 27), opener=1)
        assert state.waiting == (1, 2, 3, 0)
        state = run(state, "0: declare, 3: declare, pass")
        assert (state.is_deal_over, pairs(state.cantons_won)) == (False, (0, 0))
        end = run(state, "pass")
        assert (pairs(end.scores), end.results[0].canto_winners) == ((32, 30), (1, 3))
        assert (pairs(end.cantons_won), end.calling, end.turn) == ((0, 1), None, 1)

    def test_only_a_declaration_that_is_enough_by_itself(self):
        state = deal(TERCETS, scores=(26, 24))
        assert [legal(state, seat) for seat in range(4)] == [["pass", "declare"], *[["pass"]] * 3]
        small = "seat 1 may declare before play only with the 6 points that win the cantó"
        refused(state, "declare", "declaration_too_small", small, by=1, seat=1, needed=6)
        later = run(state, f"{ALL_PASS}, 4o, 12o, 4e, 2o, pass, declare, pass, declare")
        assert (pairs(later.scores), later.is_deal_over) == ((26, 30), True)

    def test_it_follows_from_the_last_deal_s_score(self):
        assert next_deal(finish(deal(SUITS)), SUITS).calling == "early"


class TestActions:
    def test_text(self):
        actions = [terceti.Play("3o"), terceti.Play("6o", cercar=True), terceti.Ask(2)]
        assert texts(actions) == ["play 3o", "play 6o cercar", "ask 2"]
        assert texts([terceti.Declare(), terceti.Pass()]) == ["declare", "pass"]
        state = run(deal([TestCercar.HAND]), "6 d'oros a cercar-les")
        assert state.history == ((0, actions[1]),)

    @pytest.mark.parametrize("text", ["ask", "ask me", "ask -1"])
    def test_ask_needs_a_seat(self, text):
        with pytest.raises(NotationError, match=r": ask must be followed by the declarer's seat$"):
            run(asking(), text)

    def test_wrong_fields(self):
        with pytest.raises(TypeError, match=r"^cercar must be true or false"):
            terceti.Play("6o", cercar="yes")
        with pytest.raises(CardRulesError, match=r"^declarer must be at least 0"):
            terceti.Ask(-1)


class TestEquality:
    def test_the_dealer_does_not_matter(self):
        assert same_position(*(terceti.new_game(seed=1, dealer=seat) for seat in (0, 1)))

    @pytest.mark.parametrize(
        "start", [{"scores": (1, 0)}, {"cantons_won": (1, 0)}, {"opener": 1}, {"target": 31}]
    )
    def test_the_start_matters(self, start):
        assert deal(SUITS) != deal(SUITS, **start)
        assert finish(deal(SUITS)) != finish(deal(SUITS, **start))

    def test_the_ma_matters_after_the_first_trick(self):
        one = run(deal(TERCETS, opener=0), f"4o, 3o, 4e, 2o, {ALL_PASS}")
        other = run(deal(TERCETS, opener=1), f"3o, 4e, 2o, 4o, {ALL_PASS}")
        assert (one.hands, one.turn, one.thirds) == (other.hands, other.turn, other.thirds)
        assert one != other

    @pytest.mark.parametrize(
        ("one", "other", "equal"),
        [
            ("0: declare, 3: pass", "3: pass, 0: declare", True),
            ("0: declare, 2: pass", "0: pass, 2: declare", True),
            ("0: declare", "0: pass", False),
            ("1: pass", "2: pass", False),
            ("declare, pass, pass, pass", "pass, pass, declare, pass", True),
            ("declare, pass, pass, pass", "pass, declare, pass, pass", False),
        ],
    )
    def test_declaring(self, one, other, equal):
        state = declaring(SUITS)
        assert same_position(run(state, one), run(state, other)) is equal

    def test_a_tercet_still_to_be_asked_about_matters(self):
        state = declaring()
        assert run(state, "1: declare, 3: pass") != run(state, "1: pass, 3: declare")

    def test_a_tercet_that_can_no_longer_be_asked_about_does_not_matter(self):
        hands = ["1o 1c 1e 4o", "3o 3c 4c", "1b 2b 3b 4e", "2o 2c 2e 4b"]
        state = declaring(hands)
        asked = run(state, "declare, pass, pass, declare, pass, pass, pass")
        assert same_position(asked, run(state, "pass, pass, declare, declare"))
        early = deal(hands, scores=(27, 0))
        assert same_position(run(early, "0: declare, 2: pass"), run(early, "0: pass, 2: declare"))

    def test_a_card_played_to_the_first_trick_matters_while_it_can_be_declared(self):
        swapped = [SUITS[0].replace("3o", "3c"), SUITS[1].replace("3c", "3o"), *SUITS[2:]]
        one = play_cards(deal(SUITS, opener=3), "4b 3o 3c 4e")
        other = play_cards(deal(swapped, opener=3), "4b 3c 3o 4e")
        assert (one.hands, one.thirds) == (other.hands, other.thirds)
        assert one != other
        assert same_position(run(one, ALL_PASS), run(other, ALL_PASS))

    def test_an_answer_does_not_matter(self):
        assert same_position(run(asking(), "0: ask 1"), run(asking(), "pass, pass, pass"))

    @pytest.mark.parametrize(
        ("one", "other", "equal"),
        [
            ("6o 5c 10e 5b 4c 6c 11e 6b", "6o 6c 11e 6b 4c 5c 10e 5b", True),
            ("6o 5c 10e 5b 4c 6c 5e 6b", "6o 5c 5e 5b 4c 6c 10e 6b", False),
            ("6o 5c 5e 5b 7o", "7o 5c 5e 5b 6o", False),
        ],
    )
    def test_tricks_matter_for_their_thirds(self, one, other, equal):
        state = run(deal(CROSSED), f"5o, 4o, 4e, 4b, {ALL_PASS}")
        assert same_position(play_cards(state, one), play_cards(state, other)) is equal

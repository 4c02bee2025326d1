"""The rules of Hearts, on stacked deals. Hands are spades.hearts.diamonds.clubs."""

import itertools

import attrs
import pytest
from hearts_tables import (
    PASSES,
    RANKS,
    SUITS,
    deal,
    moon_deal,
    on_lead,
    on_lead_with,
    passing,
    playable,
    split_deal,
    under,
)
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

from cardrules import (
    CardPlayed,
    CardRulesError,
    NotationError,
    TrickWon,
    hearts,
    next_deal,
    terceti,
    view,
)
from cardrules.cards import FRENCH
from cardrules.tricks import Trick


class TestOptions:
    def test_presets(self):
        default = {
            "players": 4,
            "passing": ("left", "across", "right", "hold"),
            "first_trick_points": False,
            "queen_breaks_hearts": True,
            "must_break_hearts": True,
            "lead_queen_unbroken": False,
            "hearts_instead_of_queen": False,
            "open_any_club": False,
            "jack_of_diamonds": 0,
            "no_tricks": 0,
            "moon": "add",
            "target": 100,
            "ties": "share",
            "forced_queen": False,
            "first_lead": "lowest_club",
            "moon_needs_jack": False,
            "sun": False,
            "reset_to": None,
            "max_deals": None,
        }
        classic = default | {
            "passing": ("left", "right", "across", "hold"),
            "lead_queen_unbroken": True,
            "queen_breaks_hearts": False,
        }
        assert {name: attrs.asdict(rules) for name, rules in hearts.PRESETS.items()} == {
            "default": default,
            "classic": classic,
            "omnibus": classic | {"jack_of_diamonds": -10},
        }
        assert hearts.new_game().rules == hearts.Rules() == hearts.PRESETS["default"]

    @pytest.mark.parametrize(
        ("options", "error", "words"),
        [
            ({"players": 1}, CardRulesError, "players must be from 2 to 5"),
            ({"players": 6}, CardRulesError, "players must be from 2 to 5"),
            ({"passing": []}, CardRulesError, "passing must not be empty"),
            ({"passing": ["rihgt"]}, CardRulesError, "did you mean 'right'"),
            ({"passing": "left"}, TypeError, "passing must be a list"),
            ({"players": 3, "passing": ["across"]}, CardRulesError, "across, which 3 players"),
            ({"players": 5, "passing": ["across"]}, CardRulesError, "across, which 5 players"),
            ({"players": 2, "passing": ["across"]}, CardRulesError, "across, which 2 players"),
            ({"reset_to": 100}, CardRulesError, "reset_to must be below the target, 100"),
            ({"reset_to": -1}, CardRulesError, "reset_to must be at least 0"),
            ({"max_deals": 0}, CardRulesError, "max_deals must be at least 1"),
            ({"first_lead": "dealer"}, CardRulesError, "unknown first_lead 'dealer'"),
            ({"target": 0}, CardRulesError, "target must be at least 1"),
            ({"moon": "double"}, CardRulesError, "unknown moon 'double'"),
            ({"ties": "lot"}, CardRulesError, "unknown ties 'lot'"),
            ({"open_any_club": 1}, TypeError, "open_any_club must be true or false"),
        ],
    )
    def test_impossible_options(self, options, error, words):
        with pytest.raises(error, match=words):
            hearts.Rules(**options)

    @pytest.mark.parametrize(
        ("start", "error", "words"),
        [
            ({"hands": SUITS[:3]}, CardRulesError, "4 seats, but 3 hands"),
            ({"hands": [*SUITS[:3], "2S"]}, CardRulesError, "seat 3's hand is too short"),
            ({"hands": [*SUITS[:3], SUITS[0]]}, CardRulesError, "dealt twice"),
            ({"scores": [0, 0, 0]}, CardRulesError, "scores must have 4 entries"),
            ({"deal_number": 0}, CardRulesError, "deal_number must be at least 1"),
            ({"after_pass": "yes"}, TypeError, "after_pass must be true or false"),
            ({"deal_number": 3, "max_deals": 2}, CardRulesError, "deal_number must be from 1 to 2"),
            ({"opener": 4}, CardRulesError, "opener must be from 0 to 3"),
            ({"opener": -1}, CardRulesError, "opener must be from 0 to 3"),
            ({"direction": "up"}, CardRulesError, "unknown direction 'up'"),
            ({"direction": "across", "players": 3}, CardRulesError, "needs four players, not 3"),
            ({"rules": "clasic"}, CardRulesError, "did you mean 'classic'"),
            ({"rules": terceti.Rules()}, TypeError, "hearts.Rules"),
        ],
    )
    def test_impossible_starts(self, start, error, words):
        with pytest.raises(error, match=words):
            hearts.new_game(**start)

    @pytest.mark.parametrize(
        ("players", "size", "dropped", "first_lead"),
        [(2, 26, "", "2C"), (3, 17, "2D", "2C"), (4, 13, "", "2C"), (5, 10, "2C 2D", "3C")],
    )
    def test_pack_and_first_lead(self, players, size, dropped, first_lead):
        state = hearts.new_game(under(players=players), seed=3, after_pass=True)
        assert [len(hand) for hand in state.hands] == [size] * players
        assert FRENCH.cards(itertools.chain(*state.hands)) == FRENCH.cards(FRENCH) - dropped
        assert legal(state) == [f"play {first_lead}"]
        assert state.scores == (0,) * players

    def test_a_state_has_the_very_rules_that_it_was_given(self):
        for rules in hearts.Rules(), hearts.Rules():
            assert hearts.new_game(rules).rules is rules

    def test_a_dropped_card_cannot_be_dealt(self):
        with pytest.raises(CardRulesError, match="seat 0 is dealt 2D"):
            hearts.new_game(under(players=3), hands=stack(FRENCH, [17] * 3, "2D"))


class TestPassing:
    @pytest.mark.parametrize(
        ("options", "directions"),
        [
            ({}, "left across right hold left"),
            ({"preset": "classic"}, "left right across hold left"),
            ({"players": 2}, "left right hold left right"),
            ({"players": 3}, "left right hold left right"),
            ({"players": 5}, "left right hold left right"),
            ({"passing": ["across"]}, "across across across across across"),
        ],
    )
    def test_cycle(self, options, directions):
        deals = [hearts.new_game(under(**options), seed=1, deal_number=d) for d in range(1, 6)]
        assert [state.direction for state in deals] == directions.split()
        assert [state.is_passing for state in deals] == [d != "hold" for d in directions.split()]

    @pytest.mark.parametrize(("deal_number", "receiver"), [(1, 1), (2, 2), (3, 3)])
    def test_whoever_receives_the_lowest_club_leads_it(self, deal_number, receiver):
        state = run(passing(deal_number=deal_number), PASSES)
        assert state.hands[receiver] >= "2C 3C 4C"
        assert (state.turn, state.leader, legal(state)) == (receiver, receiver, ["play 2C"])

    def test_cards_leave_at_once_and_arrive_together(self):
        state = run(passing(), "2: pass 2H 3H 4H, 0: pass 2C 3C 4C")
        assert [len(hand) for hand in state.hands] == [10, 13, 10, 13]
        assert (state.turn, state.waiting, state.leader) == (1, (1, 3), None)
        assert legal(state, 0) == legal(state, 2) == []
        assert code_of(state, "pass 2C 3C 4C", by=1) == "card_not_held"

    def test_a_deal_with_no_pass_and_the_one_after(self):
        state = hearts.new_game(seed=1, hands=rotated(SUITS, 2), deal_number=4)
        assert (state.turn, legal(state), state.after_pass) == (2, ["play 2C"], False)
        between = finish(state)
        assert (between.turn, legal(between)) == (0, ["deal"])
        fifth = run(between, "deal")
        assert (fifth.deal_number, fifth.direction, fifth.is_passing) == (5, "left", True)

    def test_after_pass_holds_for_one_deal(self):
        first = passing(after_pass=True)
        assert (first.after_pass, first.is_passing, first.direction) == (True, False, "left")
        assert run(finish(first), "deal").is_passing
        assert legal(next_deal(finish(first), SUITS, after_pass=True)) == ["play 2C"]

    def test_every_three_cards_in_order(self):
        state = hearts.new_game(hands=stack(FRENCH, [13] * 4, "2QA.3KA.9TJ.245A"))
        hand = "2C 4C 5C AC 9D TD JD 3H KH AH 2S QS AS"
        threes = itertools.combinations(hand.split(), 3)
        assert legal(state) == ["pass " + " ".join(three) for three in threes]

    def test_refusals(self):
        state = passing()
        three = "seat 0 must pass three cards, not"
        refused(state, "pass AC KC", "must_pass_three", f"{three} 2", seat=0, count=2)
        refused(state, "pass AC KC QC JC", "must_pass_three", f"{three} 4", seat=0, count=4)
        refused(state, "pass 2C 2C KD", "card_repeated", "2C is named twice", cards="2C")
        assert code_of(state, "pass AS KS", by=3) == "must_pass_three"
        not_held = "seat 0 does not hold KD"
        refused(state, "pass 2C 3C KD", "card_not_held", not_held, seat=0, cards="KD")
        first = "every seat must pass three cards before play begins"
        refused(state, "play 2C", "must_pass_first", first)
        again = "seat 0 has already passed its cards"
        refused(run(state, "pass 2C 3C 4C"), "pass 5C 6C 7C", "already_passed", again, 0, seat=0)
        refused(
            run(state, PASSES), "pass 2C 3C 4C", "not_passing", "cards are not being passed now"
        )


class TestTricks:
    def test_the_highest_card_of_the_suit_led_wins(self):
        state = play_cards(on_lead(), "3D KD")
        assert (texts(state.trick), state.leader, state.turn) == (["3D", "KD"], 1, 3)
        state = play_cards(state, "AH 8D")
        assert state.tricks[1:] == (Trick(1, FRENCH.sequence("3D KD AH 8D"), 2),)
        assert (state.trick, state.leader, state.turn) == ((), 2, 2)
        assert (state.points_taken, state.scores) == ((0, 0, 1, 0), (0, 0, 0, 0))

    def test_refusals(self):
        state = play_cards(on_lead(), "3D")
        follow = "seat 2 must follow diamonds"
        refused(state, "AS", "must_follow_suit", follow, seat=2, suit="diamonds")
        refused(state, "AD", "card_not_held", "seat 2 does not hold AD", seat=2, cards="AD")
        refused(
            state, "2D", "not_your_turn", "it is seat 2's turn, not seat 0's", 0, seat=0, turn=2
        )
        refused(state, "moon add", "no_moon_to_choose", "there is no moon to choose for")
        refused(state, "deal", "deal_not_over", "the deal is not over yet")
        foreign = "that is not an action of Hearts"
        refused(state, terceti.Declare(), "unknown_action", foreign, game="Hearts")

    def test_the_suit_to_follow_is_the_one_led(self):
        state = play_cards(on_lead(), "3D KD AH")
        follow = "seat 0 must follow diamonds"
        refused(state, "2H", "must_follow_suit", follow, seat=0, suit="diamonds")

    def test_the_first_lead(self):
        lowest = "seat 0 must open with the 2 of clubs"
        refused(deal(*SUITS), "3C", "must_lead_lowest_club", lowest, seat=0, card="2C")
        state = deal("2345.2.245678.2A", open_any_club=True)
        assert playable(state) == "2C AC"
        refused(state, "2D", "must_lead_a_club", "seat 0 must open with a club", seat=0)

    @pytest.mark.parametrize(
        ("hand", "allowed"),
        [
            ("Q.23456789TJQ.4.", "4D"),
            (f".{RANKS}..", "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH"),
            ("Q.23456789TJQK..", "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH"),
        ],
    )
    def test_no_points_on_the_first_trick(self, hand, allowed):
        assert playable(play_cards(deal("2C", hand), "2C")) == allowed
        assert len(legal(play_cards(deal("2C", hand, first_trick_points=True), "2C"))) == 13

    def test_first_trick_refusals(self):
        state = play_cards(deal("2C", "Q.23456789TJQK.."), "2C")
        points = "seat 1 may not play the queen of spades to the first trick"
        refused(state, "QS", "no_points_on_first_trick", points, seat=1, card="QS")
        assert code_of(play_cards(deal("2C", "3C QS"), "2C"), "QS") == "must_follow_suit"


class TestBreakingHearts:
    def test_hearts_wait(self):
        state = on_lead()
        assert (playable(state), state.hearts_broken) == ("KC 3D 9D TD JD AD 6S 7S 8S 9S", False)
        unbroken = "seat 1 may not lead the 5 of hearts until hearts are broken"
        refused(state, "5H", "hearts_not_broken", unbroken, seat=1, card="5H")
        assert code_of(on_lead(must_break_hearts=False), "5H") is None

    @pytest.mark.parametrize(
        ("discard", "preset", "broken"),
        [
            ("4H", "default", True),
            ("4H", "classic", True),
            ("QS", "default", True),
            ("QS", "classic", False),
            ("QC", "default", False),
        ],
    )
    def test_what_breaks_them(self, discard, preset, broken):
        state = on_lead(discard, preset=preset)
        assert state.hearts_broken is broken
        assert playable(state) == f"KC 3D 9D TD JD {'5H 9H ' * broken}6S 7S 8S 9S"

    @pytest.mark.parametrize(
        ("options", "with_a_diamond", "without"),
        [
            ({}, "3D", "5H QS"),
            ({"hearts_instead_of_queen": True}, "3D", "5H QS"),
            ({"preset": "classic"}, "3D QS", "QS"),
            ({"preset": "classic", "hearts_instead_of_queen": True}, "3D QS", "5H QS"),
            ({"must_break_hearts": False}, "3D 5H QS", "5H QS"),
            ({"preset": "classic", "must_break_hearts": False}, "3D 5H QS", "5H QS"),
        ],
    )
    def test_leading_the_queen(self, options, with_a_diamond, without):
        for hand, allowed in ("Q.23456789TJ.3.", with_a_diamond), ("Q.23456789TJQ..", without):
            state = on_lead_with(hand, **options)
            leads = [card for card in ("3D", "5H", "QS") if code_of(state, card) is None]
            assert leads == allowed.split()

    @pytest.mark.parametrize("preset", ["default", "classic"])
    def test_a_hand_of_hearts_alone_leads_one(self, preset):
        assert len(legal(on_lead_with(".23456789TJQK..", preset=preset))) == 12

    def test_the_queen_never_opens(self):
        state = deal("2C QS", preset="classic", open_any_club=True)
        assert code_of(state, "QS") == "must_lead_a_club"


class TestScoring:
    def test_the_account_of_a_deal(self):
        state = split_deal(scores=[5, -6, 7, 8])
        taken = ["", "2H 3H 4H 5H 6H 7H 8H 9H TH", "JH QH AH QS", "KH"]
        assert state.results == (
            hearts.Result(
                deal_number=1,
                points=(0, 9, 16, 1),
                payoffs=(0, -9, -16, -1),
                tricks=(0, 10, 2, 1),
                penalty_cards=tuple(map(FRENCH.cards, taken)),
                jack_taker=1,
                shooter=None,
                moon=None,
            ),
        )
        assert texts(state.results[0].tricks) == ["0", "10", "2", "1"]
        assert (state.scores, state.previous.scores) == ((5, 3, 23, 9), (5, -6, 7, 8))
        assert (state.is_deal_over, state.is_over, state.turn) == (True, False, 0)

    @pytest.mark.parametrize(
        ("options", "points"),
        [
            ({"jack_of_diamonds": -10}, (0, -1, 16, 1)),
            ({"no_tricks": -5}, (-5, 9, 16, 1)),
            ({"moon": "choice"}, (0, 9, 16, 1)),
        ],
    )
    def test_bonuses(self, options, points):
        (result,) = split_deal(**options).results
        assert (result.points, result.shooter) == (points, None)

    def test_points_taken_include_the_jack(self):
        assert split_deal(preset="omnibus").previous.points_taken == (0, -1, 16, 0)

    @pytest.mark.parametrize(
        ("options", "points"),
        [
            ({}, (26, 26, 0, 26)),
            ({"moon": "subtract"}, (0, 0, -26, 0)),
            ({"jack_of_diamonds": -10}, (26, 26, 0, 16)),
            ({"jack_of_diamonds": -10, "moon": "subtract", "no_tricks": -5}, (0, 0, -26, -10)),
        ],
    )
    def test_the_moon(self, options, points):
        (result,) = moon_deal(**options).results
        assert (result.points, result.shooter, result.jack_taker) == (points, 2, 3)
        assert result.moon == options.get("moon", "add")

    def test_one_seat_takes_every_trick(self):
        assert finish(deal(*SUITS, no_tricks=-5)).scores == (0, 26, 26, 26)
        assert finish(deal(*SUITS, jack_of_diamonds=-10)).scores == (-10, 26, 26, 26)

    @pytest.mark.parametrize(
        ("choice", "points"), [("add", (26, 26, 0, 26)), ("subtract", (0, 0, -26, 0))]
    )
    def test_the_shooter_chooses(self, choice, points):
        state = moon_deal(moon="choice")
        assert state.is_deal_over is False
        assert (state.turn, state.results, state.scores) == (2, (), (0, 0, 0, 0))
        assert (legal(state), legal(state, 0)) == (["moon add", "moon subtract"], [])
        end = run(state, f"moon {choice}")
        assert (end.scores, end.results[0].moon, end.turn) == (points, choice, 0)
        assert end.history[-1] == (2, hearts.Moon(choice))

    def test_only_the_shooter_chooses(self):
        state = moon_deal(moon="choice")
        turn = "it is seat 2's turn, not seat 1's"
        refused(state, "moon add", "not_your_turn", turn, by=1, seat=1, turn=2)
        choose = "seat 2 has shot the moon, and must choose to add or subtract"
        refused(state, "play 2C", "must_choose_moon", choose, turn=2)
        assert code_of(state, "pass 2C 3C 4C") == "not_passing"
        assert code_of(passing(moon="choice"), "moon add") == "no_moon_to_choose"

    @pytest.mark.parametrize(
        ("scores", "options", "winners"),
        [
            ([0, 0, 83, 0], {}, ()),
            ([0, 0, 84, 0], {}, (0,)),
            ([20, 0, 99, 30], {}, (1,)),
            ([0, 0, 0, 0], {"target": 16}, (0,)),
            ([1, 0, 84, 0], {}, (0, 3)),
            ([1, 0, 84, 0], {"ties": "play_on"}, ()),
            ([2, 0, 84, 0], {"ties": "play_on"}, (3,)),
            ([101, 0, 0, 0], {"no_tricks": -5}, ()),
        ],
    )
    def test_the_end_of_the_match(self, scores, options, winners):
        state = split_deal(scores=scores, **options)
        assert not state.previous.is_over
        assert (state.winners, state.is_over) == (winners, bool(winners))
        assert legal(state) == ([] if winners else ["deal"])


class TestActions:
    def test_text(self):
        assert str(hearts.Pass("QS AH KH")) == "pass KH AH QS"
        assert str(hearts.Play("2c")) == "play 2C"
        assert str(hearts.Moon("subtract")) == "moon subtract"

    @pytest.mark.parametrize("text", ["moon", "moon both"])
    def test_a_moon_needs_a_choice(self, text):
        with pytest.raises(NotationError, match=r": moon must be followed by add or subtract$"):
            run(passing(), text)
        with pytest.raises(CardRulesError, match="unknown moon choice"):
            hearts.Moon(text)


class TestWhatSeatsSee:
    def test_only_the_giver_sees_a_pass(self):
        state = run(passing(), "3: pass 2S 3S QS")
        assert news(state, 3) == [hearts.CardsPassed(1, 3, 0, FRENCH.cards("2S 3S QS"))]
        assert told(state, 3) == [
            (
                "seat 3 passes 2S 3S QS to seat 0",
                "nhà 3 chuyền 2♠ 3♠ Q♠ cho nhà 0",
                "el jugador 3 passa 2♠ 3♠ Q♠ al jugador 0",
            )
        ]
        assert told(state, 0) == [
            (
                "seat 3 passes three cards to seat 0",
                "nhà 3 chuyền ba lá cho nhà 0",
                "el jugador 3 passa tres cartes al jugador 0",
            )
        ]
        giver, receiver = view(state, 3), view(state, 0)
        assert texts([giver.passed, giver.history[0][1]]) == ["2S 3S QS", "pass 2S 3S QS"]
        assert texts([receiver.received, receiver.history[0][1]]) == ["", "pass ?? ?? ??"]
        assert {why.code for _, why in giver.unplayable} == {"already_passed"}
        assert giver.unplayable[0][1].params == {"seat": 3}

    def test_views_do_not_depend_on_what_another_seat_passed(self):
        rest = "0: pass 2C 3C 4C, 1: pass 2D 3D 4D, 2: pass 2H 3H 4H"
        one, other = (run(passing(), f"3: pass 2S 3S {card}, {rest}") for card in ("QS", "4S"))
        unaware = [seat for seat in (0, 1, 2, 3, None) if view(one, seat) == view(other, seat)]
        assert unaware == [1, 2, None]

    def test_receiving(self):
        state = run(passing(), PASSES)
        assert told(state, 1)[1:] == [
            (
                "seat 1 receives 2C 3C 4C from seat 0",
                "nhà 1 nhận 2♣ 3♣ 4♣ từ nhà 0",
                "el jugador 1 rep 2♣ 3♣ 4♣ del jugador 0",
            )
        ]
        assert news(state) == [hearts.CardsPassed(4, 3, 0, None)]
        assert texts([view(state, 1).passed, view(state, 1).received]) == ["2D 3D 4D", "2C 3C 4C"]
        assert texts([view(state, None).passed, view(state, None).received]) == ["", ""]

    def test_why_a_card_is_unplayable(self):
        reasons = {str(card): why.code for card, why in view(on_lead(), 1).unplayable}
        assert reasons == {"5H": "hearts_not_broken", "9H": "hearts_not_broken"}

    def test_breaking_hearts_is_told_once(self):
        state = play_cards(on_lead(), "3D KD AH")
        assert told(state) == [
            (
                "seat 3 plays the ace of hearts",
                "nhà 3 đánh át cơ",
                "el jugador 3 tira l'as de cors",
            ),
            ("seat 3 breaks hearts", "nhà 3 làm vỡ cơ", "el jugador 3 obre els cors"),
        ]
        assert news(play_cards(state, "8D")) == [
            CardPlayed(8, 0, FRENCH.card("8D")),
            TrickWon(8, 2, FRENCH.sequence("3D KD AH 8D")),
        ]

    def test_the_moon_is_told_once_it_is_scored(self):
        state = moon_deal(moon="choice")
        assert [type(event) for event in news(state)] == [CardPlayed, TrickWon]
        end = run(state, "moon subtract")
        assert news(end)[0] == hearts.MoonShot(53, 2, "subtract")
        moon = ("seat 2 shoots the moon", "nhà 2 bắn trăng", "el jugador 2 fa la lluna")
        assert told(end)[0] == moon
        assert hearts.MoonShot not in map(type, news(split_deal()))


class TestEquality:
    def test_the_order_of_passing_does_not_matter(self):
        first, second = "0: pass 2C 3C 4C", "2: pass 2H 3H 4H"
        assert same_position(
            run(passing(), f"{first}, {second}"), run(passing(), f"{second}, {first}")
        )

    def test_cards_on_their_way_matter(self):
        swapped = ["2...3456789TJQKA", SUITS[1], SUITS[2], "3456789TJQKA...2"]
        one = run(passing(), "0: pass 2C 3C 4C, 3: pass 2S 3S 4S")
        other = run(hearts.new_game(seed=1, hands=swapped), "0: pass 2S 3C 4C, 3: pass 2C 3S 4S")
        assert one.hands == other.hands
        assert one != other

    def test_how_the_hands_came_about_does_not_matter(self):
        state = run(passing(), PASSES)
        assert same_position(state, deal(*state.hands))

    @pytest.mark.parametrize(
        ("one", "other", "options", "equal"),
        [
            ("AS 4S 2S 2H 5S KS 3S 3H", "AS 4S 2S 3H 5S KS 3S 2H", {}, True),
            ("AS 4S 2S 2H 5S KS 3S 2D", "AS 4S 2S 2D 5S KS 3S 2H", {}, False),
            ("AS 4S 2S JD 5S KS 3S 2D", "AS 4S 2S 2D 5S KS 3S JD", {}, True),
            ("AS 4S 2S JD 5S KS 3S 2D", "AS 4S 2S 2D 5S KS 3S JD", {"preset": "omnibus"}, False),
            ("5S KS 2S 2D 4S 3S 3D AS", "AS KS 2S 2D 5S 4S 3S 3D", {}, True),
            ("5S KS 2S 2D 4S 3S 3D AS", "AS KS 2S 2D 5S 4S 3S 3D", {"no_tricks": -5}, False),
            ("AS 4S 2S 2D 5S", "5S 4S 2S 2D AS", {}, False),
        ],
    )
    def test_tricks_matter_only_for_what_they_score(self, one, other, options, equal):
        state = deal(".23456.23456JK.2", "AC AS 5S", "3C KS 4S", "4C 2S 3S", **options)
        first, second = (play_cards(state, f"2C AC 3C 4C {cards}") for cards in (one, other))
        assert (first.hands, first.turn) == (second.hands, second.turn)
        assert same_position(first, second) is equal

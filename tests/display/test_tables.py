"""What players must see on a table: the ending, the groups of a hand, and who is awaited."""

import functools
import re
from itertools import pairwise
from xml.etree import ElementTree

import oh_hell
import pytest
from playing import GAMES

import cardrules
from cardrules import apply, bots, display, hearts, legal_actions, phom, records, samloc, view
from cardrules.display._cards import PAPER

SVG = "{http://www.w3.org/2000/svg}"
NAMES = ["Lan", "Minh", "Chi", "Dũng"]
LONG_NAMES = ["Lan", "Bartomeu Amengual i Vallespir", "W" * 200, None]


@functools.cache
def deal(game, seed, rules="default"):
    states = [cardrules.new_game(game, rules, seed=seed)]
    while not (state := states[-1]).is_deal_over:
        states.append(apply(state, bots.simple(view(state, state.turn))))
    return states


def first_legal(state):
    while not state.is_deal_over:
        state = apply(state, legal_actions(state)[0])
    return state


def parts(value, **style):
    return list(ElementTree.fromstring(display.svg(value, **style)))


def said(value, **style):
    """Return each label of a picture, with its lines joined."""
    labels = [part for part in parts(value, **style) if part.find(f"{SVG}title") is None]
    return [" ".join(text.text for text in part.iter(f"{SVG}text")) for part in labels]


def cards(value, **style):
    """Return each card's tooltip, with its corner."""
    return {
        title: tuple(map(float, re.findall(r"[\d.]+", part.get("transform"))[:2]))
        for part in parts(value, **style)
        if (title := part.findtext(f"{SVG}title"))
    }


def notes_of(value, seat):
    lines = str(value).splitlines()
    at = next(at for at, line in enumerate(lines) if line[2:].startswith(f"seat {seat}  "))
    return lines[at + 1].strip().split("; ")


@pytest.mark.parametrize("language", ["en", "vi", "ca"])
@pytest.mark.parametrize(("game", "seed"), [("samloc", 78), ("phom", 4)])
def test_the_whole_bill_is_shown_under_the_players_names(game, seed, language):
    end = deal(game, seed, "common")[-1]
    shown = said(view(end, 0), language=language, names=NAMES, portrait=True)
    for payment in end.results[-1].payments:
        assert any(line.startswith(payment.describe(language, names=NAMES)) for line in shown)
        for item in payment.items:
            assert any(item.cards.describe(language) in line for line in shown)
            assert len(payment.items) == 1 or item.describe(language, names=NAMES) in shown


def test_the_bill_adds_up_to_the_scores_with_an_earlier_chop():
    rules = samloc.PRESETS["common"]
    hands = ["3S 2S 4H 5C 7D 8C 9D JC QD KS", "6S 6C 6D 6H 7S 8S 9S TS JS QS"]
    state = samloc.new_game(rules, players=2, hands=hands, leader=0, seed=1)
    for action in ("pass", "pass", "play 2S", "play 6S 6C 6D 6H", "pass", "play 7S 8S 9S TS JS QS"):
        state = apply(state, action)
    paid = re.findall(r"seat 0 pays (\d+) to seat 1", "\n".join(said(state)))
    assert len(paid) == 2
    assert -sum(map(int, paid)) == state.scores[0]


@pytest.mark.parametrize("game", GAMES)
def test_the_winner_of_a_deal_is_named(game):
    end = deal(game, 2)[-1]
    payoffs = end.results[-1].payoffs
    best = [seat for seat in range(4) if payoffs[seat] == max(payoffs)]
    status = str(view(end, None)).splitlines()[0].split(": ")[1].split(";")[0]
    assert re.fullmatch("seats? .* wins? the deal", status)
    assert list(map(int, re.findall(r"\d", status))) == best
    assert all("1st place" in notes_of(end, seat) for seat in best)


def test_phom_is_placed_by_its_ranking():
    end = first_legal(phom.new_game(seed=3))
    for seat, place in zip(end.results[-1].ranking, ("1st", "2nd", "3rd", "4th"), strict=True):
        assert f"{place} place" in notes_of(end, seat)


def test_a_moon_is_named_and_those_who_tie_share_a_place():
    hands = [" ".join(rank + suit for rank in "23456789TJQKA") for suit in "CDHS"]
    end = first_legal(hearts.new_game(hands=hands, after_pass=True, seed=1))
    assert {"shot the moon", "1st place"} <= set(notes_of(end, 0))
    assert said(end).count("2nd place") == 3


def test_cong_and_den_are_named():
    hands = ["3S 4S 5S 6S 7S 8C 9S TS JS KH", "3C 4D 6C 7D 9C TD QC KD AC AD", None]
    state = samloc.new_game(players=3, hands=hands, leader=0, seed=1)
    for action in ("pass",) * 3 + ("play 3S 4S 5S 6S 7S 8C 9S TS JS", "pass", "pass", "play KH"):
        state = apply(state, action)
    assert ["cóng" in notes_of(state, seat) for seat in range(3)] == [False, True, True]
    hands = ["4C 5C 6C 7C 8D 9C TC 3H 3D AH", "3S 4S 5S 6S 7S 8C 9S QS QD KH", None]
    state = samloc.new_game("common", players=3, hands=hands, leader=1, seed=1)
    script = "pass, pass, pass, play QS QD, pass, pass, play 3S 4S 5S 6S 7S 8C 9S, pass"
    for action in f"{script}, play 4C 5C 6C 7C 8D 9C TC, pass, play 3D, play KH".split(", "):
        state = apply(state, action)
    assert "đền" in notes_of(state, 0)


def test_a_den_for_an_u_is_named():
    hands = ["5H 6C 7D KS KD 2S 9C JH 4D 8S", "5C 5D 6H 6D 7C 7S AS 3H TD"]
    state = phom.new_game("common", players=2, hands=hands, stock="KC QH", seed=1)
    for card, junk in ("5H", "AS"), ("6C", "3H"):
        for action in (f"discard {card}", "eat", f"discard {junk}", "draw"):
            state = apply(state, action)
    for action in ("discard 7D", "eat", "u"):
        state = apply(state, action)
    assert "đền" in notes_of(state, 0)
    melds = {"meld: 5C 5D 5H*", "meld: 6C* 6D 6H", "meld: 7C 7D* 7S"}
    assert {"ù", *melds} <= set(notes_of(view(state, None), 1))


@pytest.mark.parametrize("portrait", [False, True])
def test_a_hand_of_phom_lies_in_the_groups_of_arrange(portrait):
    for state in deal("phom", 4)[:24:6]:
        seen = view(state, state.turn)
        held = phom.arrange(seen)
        drawn = {tip.split(":")[0]: at for tip, at in cards(seen, portrait=portrait).items()}
        groups = [g for g in (*held.melds, *held.ca, held.rest) if g]
        across = [sorted(drawn[card.describe()][0] for card in group) for group in groups]
        steps = [b - a for xs in across for a, b in pairwise(xs)]
        gaps = [right[0] - left[-1] for left, right in pairwise(across)]
        assert min(gaps) > max(steps) + 5


def test_eaten_cards_stay_marked_once_melded():
    end = first_legal(next(s for s in deal("phom", 4) if any(s.eaten)))
    eaten = {e.card for e in cardrules.events(end, None) if type(e).__name__ == "Ate"}
    assert eaten & {card for meld in end.melds for card in meld.cards}
    marked = re.findall(f"<title>([^<]*)</title>{re.escape(PAPER[1])}", display.svg(end))
    assert sorted(marked) == sorted(card.describe() for card in eaten)
    assert "* eaten" in said(end)


def test_a_hand_is_dimmed_only_when_cards_are_to_be_played():
    def is_dimmed(state):
        return any(":" in tip for value in (state, view(state, state.turn)) for tip in cards(value))

    assert not is_dimmed(samloc.new_game(seed=1))
    assert not is_dimmed(deal("phom", 4)[1])
    assert is_dimmed(next(s for s in deal("samloc", 2) if s.to_beat and not legal_actions(s)[1:]))


def test_all_who_are_awaited_are_shown_to_be():
    state = apply(hearts.new_game(seed=1), legal_actions(hearts.new_game(seed=1))[0])
    assert "Minh, Chi and Dũng to act" in said(view(state, 0), names=NAMES)
    assert [line[0] for line in str(state).splitlines() if "score" in line] == list(" >>>")
    assert "seats 0, 1, 2 and 3 to act" in said(samloc.new_game(seed=1))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("portrait", [False, True])
def test_a_picture_keeps_its_size_and_the_hand_its_place(game, portrait):
    sizes, tops = set(), set()
    states = deal(game, 4)
    for state in (*states[::9], *states[-2:]):
        style = {"portrait": portrait, "names": LONG_NAMES, "language": "ca"}
        sizes |= {
            re.findall('viewBox=".*?"', display.svg(v, **style))[0] for v in (state, view(state, 1))
        }
        drawn = {tip.split(":")[0]: at for tip, at in cards(view(state, 1), **style).items()}
        tops |= {drawn[card.describe("ca")][1] for card in state.hands[1] if not state.is_deal_over}
    assert (len(sizes), len(tops)) == (1, 1)


@pytest.mark.parametrize("game", GAMES)
def test_a_stopped_deal_has_no_winner_and_shows_no_hidden_card(game):
    state = deal(game, 2)[9]
    stopped = cardrules.stop_deal(state)
    shown = " ".join(said(view(stopped, 1)))
    assert "the deal is stopped" in shown
    assert not re.search("wins? the deal|place", shown)
    assert set(cards(view(stopped, 1))) == {tip.split(":")[0] for tip in cards(view(state, 1))}
    assert "the deal is stopped" in display.html(records.dumps(stopped))


def test_a_game_of_ones_own_shows_its_stock_and_turned_card_and_dims_no_bidder():
    state = cardrules.new_game(oh_hell.__name__, seed=1)
    seen = view(state, state.turn)
    assert "stock: 11" in said(seen)
    assert set(cards(seen)) == {card.describe() for card in (*seen.hand, seen.turned)}


POSITIONS = {
    "hearts": {"hands": ["2H 5S", "3H 9S", "4H JS", "QS"], "trick": "KH"},
    "terceti": {"hands": ["1o 5c", "2o 6c", "3o 7c", "4c"], "trick": "4o"},
    "samloc": {"hands": ["2H 5S", "3H 9S", "4H JS", "QS QD"], "to_beat": "KH", "last_player": 3},
    "phom": {"hands": [" ".join(["??"] * 9)] * 4, "piles": ["", "", "", "KH"], "first_down": 3},
}


@pytest.mark.parametrize("game", GAMES)
def test_a_position_with_no_past_is_drawn_to_its_end(game):
    state = cardrules.position(game, turn=0, seed=1, **POSITIONS[game])
    drawn = {tip.split(":")[0] for tip in cards(view(state, 0))}
    lying = "4 of oros" if game == "terceti" else "king of hearts"
    assert drawn == {lying, *(card.describe() for card in state.hands[0])}
    end = first_legal(state)
    status = str(end).splitlines()[0].split(": ")[1]
    assert status in said(end)
    assert status in display.html(records.dumps(end))


def test_an_u_shows_a_meld_that_was_laid_down_only_once():
    piles, hand = ["KC KD KH", "QC QD QH"], "AS 2S 3S 5H 6H 7H 9C 9D 9H JC"
    table = {"hands": [hand, "?? " * 9], "turn": 0, "piles": piles, "offered": None}
    state = cardrules.position("phom", players=2, seed=1, **table)
    shown = str(cardrules.apply(cardrules.apply(state, "meld AS 2S 3S"), "u"))
    assert [shown.count(meld) for meld in ("AS 2S 3S", "5H 6H 7H")] == [1, 1]

"""What Terceti says, in the players' words."""

import pytest
from stacked_deals import run, stack, told

from cardrules import display, terceti, view
from cardrules.cards import SPANISH

NAMES = ("Aina", "Biel", "Coloma", "Dídac")
HANDS = ("10o 1e 2e 3e 1o 1c 2o 2c 4c 5c", "4o 1b 2b", "5o", "6o")
"""Seat 0 has a politana, and tercets of aces and of 2s."""
ASKED = "10o, 4o, 5o, 6o, declare, pass, pass, pass, 2: ask 0"


def deal(script="", **start):
    hands = stack(SPANISH, [10] * 4, *HANDS)
    return run(terceti.new_game(seed=1, hands=hands, opener=0, **start), script)


def in_catalan(state, names=None):
    return [event.describe("ca", names=names) for event in view(state, None).events]


def test_a_deal_in_catalan():
    assert in_catalan(deal(ASKED)) == [
        "es reparteix el joc 1",
        "el jugador 0 tira la sota d'oros",
        "el jugador 1 tira el 4 d'oros",
        "el jugador 2 tira el 5 d'oros",
        "el jugador 3 tira el 6 d'oros",
        "el jugador 0 guanya la jugada",
        "el jugador 0 canta 9: politana d'espases, tercet d'asos, tercet de dosos",
        "el jugador 1 passa",
        "el jugador 2 passa",
        "el jugador 3 passa",
        'el jugador 2 demana "quina et manca?": '
        "al jugador 0 li manquen l'as de bastos i el 2 de bastos",
    ]


def test_two_missing_cards_in_the_other_languages():
    assert told(deal(ASKED))[0][:2] == (
        'seat 2 asks "quina et manca?": seat 0 lacks 1b 2b',
        'nhà 2 hỏi "quina et manca?": nhà 0 thiếu át gậy, 2 gậy',
    )


def test_a_pair_wins_the_canto_and_the_match():
    end = deal("declare, pass, pass, pass", scores=[21, 0, 21, 0], cantons=1)
    assert in_catalan(end)[-3:] == [
        "la parella 0 i 2 guanya el cantó",
        "punts del joc: 9, 0, 9, 0; totals: 30, 0, 30, 0",
        "la parella 0 i 2 guanya la partida",
    ]
    assert in_catalan(end, NAMES)[-1] == "la parella Aina i Coloma guanya la partida"


def test_names_take_the_place_of_seats():
    assert in_catalan(deal(ASKED), NAMES)[-1].startswith(
        'Coloma demana "quina et manca?": a Aina li manquen'
    )


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (terceti.Play("10o"), "tira la sota d'oros"),
        (terceti.Play("1e"), "tira l'as d'espases"),
        (terceti.Play("11c", cercar=True), 'tira el cavall de copes, "a cercar-les"'),
        (terceti.Declare(), "canta"),
        (terceti.Ask(1), 'demana al jugador 1 "quina et manca?"'),
    ],
)
def test_buttons(action, words):
    assert action.describe("ca") == words


def test_a_picture_shows_the_calls():
    asked, open_to_question = deal(ASKED), deal(ASKED).previous
    before, after = (display.svg(view(s, None), language="ca") for s in (open_to_question, asked))
    for words in "tercet de dosos", "darrera jugada":
        assert words in before
        assert words in after
    assert ("demanau al jugador 0?" in before, "demanau" in after) == (True, False)
    assert ("li manca" in before, "li manca" in after) == (False, True)
    assert ("as de bastos" in before, "as de bastos" in after) == (False, True)


@pytest.mark.parametrize(
    ("script", "label"),
    [
        ("10o, 4o, 5o, 6o, declare, pass, pass, pass", "ask seat 0?"),
        ("10o, 4o, 5o, 6o", "declarations"),
    ],
)
def test_the_table_shows_the_round_in_progress(script, label):
    assert label in str(view(deal(script), None))


def test_the_table_shows_a_search():
    hands = stack(SPANISH, [10] * 4, "4o 5o 6o 7o 10o 11o 12o 4c 5c 6c")
    state = run(terceti.new_game(seed=1, hands=hands), "4o cercar")
    assert "a cercar-les: oros" in str(view(state, None))

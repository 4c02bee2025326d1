"""Sentences: languages, names and the little grammar that they need."""

import pytest

import cardrules
from cardrules import CardRulesError, display, hearts, view
from cardrules.cards import FRENCH, SPANISH
from cardrules.core import Phrase

NAMES = ["Aina", "Biel", None, "{0}"]


@pytest.mark.parametrize(
    ("tag", "language"), [("vi-VN", "vi"), ("VI", "vi"), ("ca_ES", "ca"), ("en-Latn-GB", "en")]
)
def test_a_tag_means_its_language_everywhere(tag, language):
    state = hearts.new_game(seed=1, after_pass=True)
    seen, card = view(state, state.turn), FRENCH.card("QS")
    for speak in (
        card.describe,
        card.suit.describe,
        seen.hand.describe,
        seen.to_dict,
        seen.events[0].describe,
        seen.legal_actions[0].describe,
        seen.unplayable[0][1].to_dict,
        lambda language: display.svg(seen, language=language),
        lambda language: display.html(cardrules.records.dumps(state), language=language),
    ):
        assert speak(tag) == speak(language)


@pytest.mark.parametrize("tag", ["fr", "fr-VI", "", "viet"])
def test_another_language_is_refused(tag):
    with pytest.raises(CardRulesError, match="unknown language"):
        Phrase("yes").describe(tag)


@pytest.mark.parametrize("names", ["Lan", [1], {0: "Lan"}, 4])
def test_names_are_a_list_of_text(names):
    with pytest.raises(TypeError, match="names must be"):
        Phrase("seat {seat}").describe(seat=0, names=names)


@pytest.mark.parametrize(
    ("language", "template", "value", "sentence"),
    [
        ("en", "it is seat {x}'s turn", 0, "it is Aina's turn"),
        ("en", "Seat {x} wins", 3, "{0} wins"),
        ("en", "seat {x} wins", 2, "seat 2 wins"),
        ("en", "seat {x} wins", 4, "seat 4 wins"),
        ("en", "seat {x} wins", -1, "seat -1 wins"),
        ("en", "seats {x:&} win", (0, 1, 2), "Aina, Biel and seat 2 win"),
        ("en", "seats {x:&} win", (1,), "Biel win"),
        ("en", "{x} points", 1, "1 points"),
        ("en", "{{{x:>3}}} {x!r}", 1, "{  1} '1'"),
        ("vi", "các nhà {x:&} thắng", (0, 1), "Aina và Biel thắng"),
        ("ca", "el torn del jugador {x}", 0, "el torn d'Aina"),
        ("ca", "el torn del jugador {x}", 1, "el torn de Biel"),
        ("ca", "li toca al jugador {x}", 1, "li toca a Biel"),
        ("ca", "la parella {x:&}", (0, 1), "la parella Aina i Biel"),
        ("ca", "tira {x:el}", SPANISH.card("10o"), "tira la sota d'oros"),
        ("ca", "tira {x:el}", SPANISH.card("1e"), "tira l'as d'espases"),
        ("ca", "tira {x:el}", SPANISH.card("11b"), "tira el cavall de bastos"),
    ],
)
def test_a_sentence_is_filled(language, template, value, sentence):
    phrase = Phrase(**{"en": "", language: template})
    assert phrase.describe(language, x=value, names=NAMES) == sentence


def test_a_phrase_with_one_language_serves_for_all_and_may_have_a_field_called_names():
    assert Phrase("seat {x} bids").describe("ca", x=0, names=NAMES) == "Aina bids"
    assert Phrase("{names} win").describe(names="we") == "we win"

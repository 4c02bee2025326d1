"""Pictures of cards, views and states."""

import functools
import io
import random
import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import attrs
import pytest
from playing import GAMES

import cardrules
from cardrules import apply, display, engine, hearts, legal_actions, phom, view
from cardrules.cards import FRENCH, SPANISH
from cardrules.display._cards import BACK

SVG = "{http://www.w3.org/2000/svg}"
NAMES = ["Lan", "Bartomeu Amengual i Vallespir", "W" * 200, None, "Nguyễn Thị Ánh"]
TABLES = [
    *[("hearts", players) for players in (2, 3, 4, 5)],
    ("terceti", 4),
    *[("phom", players) for players in (2, 3, 4)],
    *[("samloc", players) for players in (2, 3, 4, 5)],
]


@functools.cache
def one_deal(game, players=4, seed=1):
    rules = getattr(cardrules, game).Rules(**({} if players == 4 else {"players": players}))
    states, dice = [cardrules.new_game(game, rules, seed=seed)], random.Random(seed)
    while not states[-1].is_deal_over:
        actions = sorted({str(action) for action in legal_actions(states[-1])} - {"sam"})
        states.append(apply(states[-1], "eat" if "eat" in actions else dice.choice(actions)))
    return states


def tooltips(picture):
    return [title.text for title in ElementTree.fromstring(picture).iter(f"{SVG}title")]


def texts(picture):
    return [text.text for text in ElementTree.fromstring(picture).iter(f"{SVG}text")]


def corner(group):
    x, y = re.match(r"translate\((\S+) (\S+?)\)", group.get("transform")).groups()
    return float(x), float(y)


def where(picture, start):
    """Return the corner of the one thing whose text or tooltip begins so."""
    root = ElementTree.fromstring(picture)
    (group,) = [group for group in root if "".join(group.itertext()).startswith(start)]
    return corner(group)


@pytest.mark.parametrize("pack", [FRENCH, SPANISH])
def test_every_card_has_a_face_of_its_own_drawn_without_glyphs(pack):
    faces = set()
    for card in pack:
        picture = display.svg(card)
        assert tooltips(picture) == [card.describe()]
        assert picture.isascii()
        faces.add(re.sub(r'<title>.*?</title>|aria-label=".*?"', "", picture))
    assert len(faces) == len(pack)


@pytest.mark.parametrize("pack", [FRENCH, SPANISH])
def test_a_number_card_has_that_many_pips_besides_its_corners(pack):
    for card in pack:
        if card.rank <= (10 if pack is FRENCH else 7):
            groups = ElementTree.fromstring(display.svg(card)).iter(f"{SVG}g")
            assert sum(g.find(f"{SVG}path") is not None for g in groups) == card.rank + 2


def test_cards_are_drawn_in_the_order_given():
    cards = FRENCH.sequence("QS 2C TH")
    assert tooltips(display.svg(cards, language="vi")) == ["Q bích", "2 tép", "10 cơ"]
    assert len(tooltips(display.svg(SPANISH))) == 40
    assert tooltips(display.svg(FRENCH.cards())) == []


def test_values_draw_themselves_in_a_notebook():
    state = hearts.new_game(seed=1)
    for value in (FRENCH.card("QS"), state.hands[0], view(state, 2), state):
        assert value._repr_svg_() == display.svg(value)


@pytest.mark.parametrize("value", ["QS", ["QS"], 7, None, {FRENCH.card("QS")}])
def test_other_values_are_refused(value):
    with pytest.raises(TypeError, match="must be"):
        display.svg(value)


def test_an_unknown_language_is_refused():
    with pytest.raises(cardrules.CardRulesError, match="language"):
        display.svg([], language="fr")


@pytest.mark.parametrize(("game", "players"), TABLES)
@pytest.mark.parametrize("portrait", [False, True])
def test_a_state_shows_every_hand_within_the_picture_and_needs_no_ids(game, players, portrait):
    states = one_deal(game, players)
    for state in [*states[::17], states[-1]]:
        picture = display.svg(state, names=NAMES, portrait=portrait)
        named = {tip.split(":")[0] for tip in tooltips(picture)}
        assert named >= {card.describe() for hand in state.hands for card in hand}
        assert not re.search(r"\b(id|class|href)=|<style|url\(", picture)
        root = ElementTree.fromstring(picture)
        for group in root:
            x, y = corner(group)
            shape = group.find(f"{SVG}rect")
            scale = float((re.findall(r"scale\((.*)\)", group.get("transform")) or [1])[0])
            width = 20 if shape is None else float(shape.get("width")) * scale
            assert 0 <= x <= float(root.get("width")) - width
            assert 0 <= y < float(root.get("height")) - 20


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_the_viewer_sits_at_the_bottom_and_play_goes_the_right_way_round(game, players):
    picture = display.svg(view(one_deal(game, players)[0], 1))
    own, *others = [where(picture, f"seat {(1 + n) % players} ·") for n in range(players)]
    assert all(y < own[1] for _, y in others)
    across = [x for x, _ in others]
    assert across == sorted(set(across), reverse=game in ("terceti", "samloc"))


@pytest.mark.parametrize("game", GAMES)
def test_a_view_draws_no_card_that_its_seat_has_not_seen(game):
    for state in one_deal(game)[:-1:12]:
        seen = view(state, 2)
        known = set(re.findall(r"\w+", str(seen.to_dict())))
        unseen = {c.describe() for hand in state.hands for c in hand if str(c) not in known}
        assert unseen
        picture = display.svg(seen)
        assert not unseen & {tip.split(":")[0] for tip in tooltips(picture)}
        assert picture == display.svg(view(engine.sample_state(seen, seed=1), 2))


@pytest.mark.parametrize("language", ["en", "vi", "ca"])
def test_unplayable_cards_are_dimmed_and_say_why(language):
    state = hearts.new_game(seed=7, after_pass=True)
    seen = view(state, state.turn)
    root = ElementTree.fromstring(display.svg(seen, language=language))
    dimmed = [g.findtext(f"{SVG}title") for g in root if g.find("*[@fill-opacity]") is not None]
    assert len(dimmed) == 12
    assert dimmed == [f"{c.describe(language)}: {v.describe(language)}" for c, v in seen.unplayable]


def test_each_card_of_a_trick_lies_towards_its_player():
    state = next(s for s in one_deal("hearts") if len(s.trick) == 3)
    picture = display.svg(view(state, state.turn))
    left, top, right = (where(picture, card.describe()) for card in state.trick)
    assert left[0] < top[0] < right[0]
    assert top[1] < left[1] == right[1]


def test_piles_melds_and_the_card_on_offer_are_each_drawn_once():
    state = next(s for s in one_deal("phom") if s.melds and s.offered)
    lying = [c for pile in state.piles for c in pile] + [c for m in state.melds for c in m.cards]
    lying = {*lying, *(card for cards in state.eaten for card in cards)}
    assert sorted(tooltips(display.svg(view(state, None)))) == sorted(c.describe() for c in lying)


def test_an_eaten_card_is_drawn_once_and_counts_in_its_hand():
    eaten = [state for state in one_deal("phom") if any(state.eaten)]
    for state in (eaten[0], *eaten[-9::4]):
        for value in (state, *(view(state, seat) for seat in range(4))):
            named = [tip.split(":")[0] for tip in tooltips(display.svg(value))]
            assert len(named) == len(set(named))
    state = eaten[0]
    picture = display.svg(view(state, None))
    (card,) = state.eaten[state.turn]
    assert card.describe() in tooltips(picture)
    assert picture.count(BACK) == sum(map(len, state.hands)) - 1 + 4  # the stock is four deep


def test_sam_loc_shows_each_seats_count_and_bao_1():
    state = next(s for s in one_deal("samloc") if 1 in map(len, s.hands))
    shown = texts(display.svg(view(state, None), language="vi"))
    counts = [text for text in shown if re.fullmatch(r"\d+ lá", text)]
    assert sorted(counts) == sorted(f"{len(hand)} lá" for hand in state.hands)
    assert shown.count("báo 1") == 1
    assert "1 card" in texts(display.svg(state))


@pytest.mark.parametrize("game", GAMES)
def test_names_stand_for_seats_throughout_and_stay_text(game):
    names = ["<b>&amp;", "\"'/>", "{seat}\n\x00", "Ánh"]
    states = one_deal(game)
    for state in (states[len(states) // 2], states[-1]):
        picture = display.svg(view(state, state.turn), names=names)
        assert not re.search(r"seats? \d", picture)
        plates = {text.split(" · ")[0] for text in texts(picture) if " · " in text}
        assert plates == {"<b>&amp;", "\"'/>", "{seat} \ufffd", "Ánh"}


@pytest.mark.parametrize("game", GAMES)
def test_a_portrait_is_390_wide_with_the_same_cards_and_no_small_print(game):
    states = one_deal(game)
    for state in (states[0], states[-4]):
        picture = display.svg(state, portrait=True)
        root = ElementTree.fromstring(picture)
        assert root.get("width") == "390"
        assert sorted(tooltips(picture)) == sorted(tooltips(display.svg(state)))
        for group in root:
            scale = float((re.findall(r"scale\((.*)\)", group.get("transform")) or [1])[0])
            assert all(float(t.get("font-size")) * scale >= 12 for t in group.iter(f"{SVG}text"))
    cards = ElementTree.fromstring(display.svg(list(FRENCH)[:20], portrait=True))
    assert float(cards.get("width")) <= 390


@pytest.mark.parametrize("portrait", [False, True])
def test_cairosvg_draws_the_felt_and_the_cards(portrait):
    try:
        import cairosvg
    except (ImportError, OSError):
        pytest.skip("CairoSVG or the cairo library is not installed")
    image = pytest.importorskip("PIL.Image")
    picture = display.svg(view(one_deal("samloc")[9], 0), portrait=portrait)
    drawn = image.open(io.BytesIO(cairosvg.svg2png(picture.encode()))).convert("RGB")
    assert drawn.width == (390 if portrait else 960)
    commonest = {colour for count, colour in drawn.getcolors(1 << 24) if count > 3000}
    assert commonest >= {(0x1F, 0x6B, 0x4A), (0xFF, 0xFE, 0xFA)}


def test_a_finished_deal_shows_its_points_and_how_it_ended():
    end = one_deal("phom")[-1]
    result, shown = end.results[-1], texts(display.svg(view(end, None)))
    for seat, points in enumerate(result.points):
        assert f"seat {seat} · score {end.scores[seat]} ({points:+})" in shown
    assert shown.count("móm") == len(result.mom) > 0
    assert f"cards count {result.counts[result.winner]}" in shown


def test_an_u_is_named():
    hands = ["AS 2S 3S 4S 5S 6S 7S 8S 9S TS", "AH 2H 3H 4H 5H 6H 7H 8H 9H"]
    state = phom.new_game(attrs.evolve(phom.PRESETS["default"], players=2), hands=hands, seed=1)
    assert "ù tròn" in texts(display.svg(apply(state, "u")))


def test_the_manuals_pictures_are_up_to_date():
    script = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "draw_pictures.py"))
    pictures = script["pictures"]()
    assert len(pictures) == 5
    stale = [path.name for path, svg in pictures.items() if path.read_text("utf-8") != svg]
    assert not stale, "run python docs/draw_pictures.py"

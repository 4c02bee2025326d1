"""Every game speaks Vietnamese with the players' own words."""

import html
import random
import re
from pathlib import Path

import pytest

from cardrules import apply, bots, display, events, legal_actions, new_game, view, why_illegal

SOURCE = Path(__file__).parents[2] / "src/cardrules"
TEXTS = {path: path.read_text(encoding="utf-8") for path in SOURCE.rglob("*.py")}
NAMES = ["Lan", "Minh", "An", "Bình"]
ENGLISH = r"\b(seats?|the|of|and|cards?|deal|pass|play|is|None|True|False)\b"
CARD_CODE = r"\b([2-9TJQKA][CDHS]|1?\d[oceb])\b"


@pytest.mark.parametrize(
    ("bookish", "spoken"),
    [
        ("bỏ qua", ["bỏ lượt", "không báo"]),
        ("cửa nhà", ["chồng bài đánh của nhà {seat}"]),
        ("được đi vòng mới", ["mở vòng mới"]),
        ("để lại toàn 2", ["không được về bằng 2"]),
        ("theo thứ hạng", ["về nhì", "về ba", "về bét"]),
    ],
)
def test_the_source_has_the_players_words(bookish, spoken):
    assert [path for path, text in TEXTS.items() if bookish in text.lower()] == []
    assert [words for words in spoken if not any(words in text for text in TEXTS.values())] == []


def sentences(state, rng):
    """Yield what some seats read during a deal: buttons, refusals, pictures and events."""
    offered = []
    while not state.is_deal_over:
        legal = legal_actions(state)
        offered.append(rng.choice(legal))
        yield offered[-1].describe("vi", names=NAMES)
        for seat in state.turn, rng.randrange(4):
            if violation := why_illegal(state, rng.choice(offered), seat):
                yield violation.describe("vi", names=NAMES)
        seen = view(state, state.turn)
        if rng.random() < 0.15:
            yield from (why.describe("vi", names=NAMES) for _, why in seen.unplayable)
            picture = display.svg(seen, language="vi", names=NAMES)
            yield from map(html.unescape, re.findall(r">([^<>]+)</(?:text|title)>", picture))
        state = apply(state, bots.simple(seen))
    yield from (event.describe("vi", names=NAMES) for event in events(state, 0))


@pytest.mark.parametrize(
    ("game", "preset"),
    [("hearts", "default"), ("terceti", "default"), ("phom", "common"), ("samloc", "common")],
)
def test_sentences_have_no_english_no_card_code_and_no_seat_number(game, preset):
    said = set(sentences(new_game(game, preset, seed=3), random.Random(1)))
    assert len(said) > 40
    assert [text for text in said if re.search(rf"{ENGLISH}|{CARD_CODE}|nhà \d|[{{}}]", text)] == []

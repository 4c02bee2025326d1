"""What Sâm lốc says and shows."""

import pytest
from samloc_deals import DRAGON, FOUR_PAIRS, NINES, ODDMENTS, SEVENS, calling, deal, passes
from stacked_deals import LANGUAGES, news, run, texts, told

from cardrules import display, legal_actions, samloc, view, why_illegal
from cardrules.core._registry import find_game

RUN_OF_9 = "3S 4D 5S 6S 7S 8S 9S TS JS"
NAMES = ["Lan", "Minh", "An"]


def in_vietnamese(state):
    return [sentences[1] for sentences in told(state)]


def test_a_pass_in_the_sam_round_is_khong_bao():
    state = calling("3S", "")
    assert [action.describe("vi") for action in legal_actions(state)] == ["không báo", "báo sâm"]
    assert in_vietnamese(run(state, "pass")) == ["nhà 0 không báo"]
    state = run(passes(state), "3S")
    assert legal_actions(state)[0].describe("vi") == "bỏ lượt"
    assert in_vietnamese(run(state, "pass")) == ["nhà 1 bỏ lượt", "nhà 0 mở vòng mới"]


def test_buttons():
    play = samloc.Play("2S AH 3D")
    assert [*map(play.describe, LANGUAGES)] == ["play 3D AH 2S", "đánh 3♦ A♥ 2♠", "tira 3♦ A♥ 2♠"]
    assert samloc.InstantWin().describe("vi") == "ăn trắng"


def test_chan_sam():
    end = run(calling("3S", "KS"), "sam, 3S, KS")
    assert told(end)[0] == (
        "seat 1 blocks the sâm with a single: KS",
        "nhà 1 chặn sâm bằng lá lẻ: K♠",
        "el jugador 1 atura el sâm amb una carta sola: K♠",
    )
    assert news(end)[0].describe("vi", names=NAMES) == "Minh chặn sâm bằng lá lẻ: K♠"
    assert in_vietnamese(end.previous) == ["nhà 0 đánh lá lẻ: 3♠"]


def test_bao_1():
    state = run(deal(f"{RUN_OF_9} KH", ""), RUN_OF_9)
    assert in_vietnamese(state) == ["nhà 0 đánh sảnh: 3♠ 4♦ 5♠ 6♠ 7♠ 8♠ 9♠ 10♠ J♠, báo 1"]
    assert in_vietnamese(run(state, "pass, KH"))[0] == "nhà 0 đánh lá lẻ: K♥"


def test_chat_de():
    state = run(deal("2S", SEVENS, NINES), f"2S, {SEVENS}, {NINES}")
    assert [in_vietnamese(s)[1] for s in (state.previous, state)] == [
        "nhà 1 chặt nhà 0",
        "nhà 2 chặt đè nhà 1",
    ]
    assert news(state)[1] == samloc.Chopped(state.ply, 2, 1)
    assert news(state)[1].describe("ca", names=NAMES) == "An sobretalla Minh"


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("2S 3C 5C 7C 9C JC KC AD 4H 6H", "thối 2"),
        ("KS KC KD KH 3C 5C 7C 9C JC AD", "thối tứ quý"),
        ("KS KC KD KH 2C 5C 7C 9C JC AD", "thối 2, thối tứ quý"),
        ("5C 5D 6C 6D 7C 7D 9C JC KC AD", "thối ba đôi thông"),
        ("5C 5D 6C 6D 7C 7D 8C 8D KC AD", "thối bốn đôi thông"),
    ],
)
def test_what_rots_is_named(hand, words):
    assert in_vietnamese(run(deal(DRAGON, hand), DRAGON))[3].endswith(f"cho nhà 0 ({words})")


def test_the_names_of_payments():
    won = run(calling(DRAGON, ODDMENTS[0]), f"sam, {DRAGON}")
    assert in_vietnamese(won)[2] == "nhà 1 trả 20 cho nhà 0 (thua sâm)"
    shown = run(calling(DRAGON, ODDMENTS[0], instant_wins=True), "instant_win")
    assert in_vietnamese(shown)[3] == "nhà 1 trả 20 cho nhà 0 (thua tới trắng)"


def test_khong_duoc_ve_bang_2():
    state = deal(f"{RUN_OF_9} 2H", "", preset="traditional")
    violation = why_illegal(view(state, 0), RUN_OF_9)
    assert violation.describe("vi", names=NAMES) == "Lan không được về bằng 2"


def test_a_hand_is_held_from_low_to_high():
    seen = view(deal("2S AH 3H 3S 3D 3C TD 9S KS 4H", ""), 0)
    assert " ".join(texts(seen.sorted_hand)) == "3S 3C 3D 3H 4H 9S TD KS AH 2S"


def test_choosing_cards_in_any_order():
    seen = view(run(deal("3C 4C 5C", "4S 5S 6S 6H 7S 9S 9H JS KS 2S"), "3C 4C 5C"), 1)
    assert str(seen.select("7S").addable) == "6H 5S 6S"
    assert texts(seen.select("6H 4S 5S").actions) == ["play 4S 5S 6H"]
    assert seen.select("9S 9H").reason.code == "wrong_kind"


class TestSpots:
    def spots(self, state, language="en"):
        found = find_game("samloc").spots(view(state, None), language)
        return [(spot.label, " ".join(texts(spot.cards)), spot.seat) for spot in found]

    def test_the_calls(self):
        assert self.spots(calling("", "")) == [("sâm or pass?", "", None)]
        assert self.spots(run(calling("", ""), "1: sam")) == [("called sâm", "", 1)]

    def test_the_play_to_beat_a_pass_and_bao_1(self):
        state = run(deal(f"{RUN_OF_9} KH", "", ""), f"{RUN_OF_9}, pass")
        assert self.spots(state, "vi") == [
            ("nhà 0 vừa đánh", RUN_OF_9, None),
            ("đã bỏ lượt", "", 1),
            ("báo 1", "", 0),
        ]
        picture = display.svg(view(state, 1), language="vi", names=NAMES)
        assert all(words in picture for words in ("Lan vừa đánh", "báo 1", "10 lá"))

    def test_no_bao_1_once_the_deal_is_over(self):
        state = deal(f"{FOUR_PAIRS} 3S KS", "5H 6H 7H 8H 9H TH JH QH 4H 4D")
        end = run(state, f"{FOUR_PAIRS}, pass, 3S, 4H, pass, 5H 6H 7H 8H 9H TH JH QH, pass, 4D")
        assert view(end, None).hand_sizes == (1, 0)
        assert [label for label, _, _ in self.spots(end)] == ["seat 1 played"]

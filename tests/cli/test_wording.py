"""The words that ``cardrules play`` reads."""

import pytest
from playing import GAMES, random_states

import cardrules
from cardrules import NotationError, apply, hearts, phom, samloc, terceti, view
from cardrules._language import LANGUAGES, fold
from cardrules.cli._prompt import meanings


def meant(line, state, language):
    return [str(action) for action in meanings(line, view(state, state.turn), language)]


def after(state, *actions):
    for action in actions:
        state = apply(state, action)
    return state


@pytest.mark.parametrize("game", GAMES)
def test_every_action_is_read_from_its_words_and_from_its_text(game):
    unread = {}
    for seed in range(4):
        for state in random_states(game, seed):
            seen = view(state, state.turn)
            for action in seen.legal_actions[-14:]:
                kind = type(action), action._sentence(), getattr(action, "card", None)
                unread.setdefault(kind, (seen, action))
    for seen, action in unread.values():
        for language in LANGUAGES:
            words = action.describe(language)
            for line in {words, fold(words).upper(), str(action)}:
                assert meanings(line, seen, language) == [action], line


PHOM = phom.new_game(players=2, hands=["AH 5H 6H 7H 9C 9D 9S JC QD KS", None], seed=1)
SAM_ROUND = samloc.new_game(players=2, hands=["3S 3C 5H 6H 7H 9C 9D JC QD KS", None], leader=0)
SAMLOC = after(SAM_ROUND, "pass", "pass")
TERCETI = terceti.new_game(hands=["1o 4c 10c 4e 5e 6e 7e 4b 5b 6b", None, None, None], opener=0)


@pytest.mark.parametrize(
    ("state", "language", "line", "text"),
    [
        (PHOM, "vi", "đánh K♠", "discard KS"),
        (PHOM, "vi", "danh ks", "discard KS"),
        (PHOM, "vi", "át cơ", "discard AH"),
        (PHOM, "vi", "bốc", "draw"),
        (PHOM, "vi", "hạ 5 cơ, 6 cơ, 7 cơ", "meld 5H 6H 7H"),
        (PHOM, "vi", "chia", "deal"),
        (PHOM, "vi", "ù", "u"),
        (PHOM, "vi", "ù khan", "u_khan"),
        (SAM_ROUND, "vi", "báo", "sam"),
        (SAM_ROUND, "vi", "không báo", "pass"),
        (SAM_ROUND, "vi", "bỏ", "pass"),
        (SAMLOC, "vi", "đánh 3♠", "play 3S"),
        (SAMLOC, "vi", "đánh 3♣ 3♠", "play 3S 3C"),
        (SAMLOC, "vi", "bỏ lượt", "pass"),
        (TERCETI, "ca", "tira l\u2019as d\u2019oros", "play 1o"),
        (TERCETI, "ca", "tira 4c", "play 4c"),
        (TERCETI, "ca", "tira la sota de copes a cercar-les", "play 10c cercar"),
        (TERCETI, "ca", "tira 4c cercar", "play 4c cercar"),
        (TERCETI, "ca", "canta", "declare"),
        (TERCETI, "en", "play 1o cercar", "play 1o cercar"),
        (hearts.new_game(seed=1), "ca", "passa 2♣", "pass 2C"),
    ],
)
def test_words_may_be_cut_short_and_need_not_be_legal(state, language, line, text):
    assert meant(line, state, language) == [str(cardrules.read_action(state.game, text))]


@pytest.mark.parametrize("line", ["đánh 3♠ 3x", "đánh jx 3♠", "báo 1", "xyz", "đánh " * 300])
def test_a_slip_is_never_taken_for_an_action(line):
    with pytest.raises(NotationError):
        meant(line, SAMLOC, "vi")


def test_words_that_fit_several_actions_give_them_all():
    hands = ["5H 6H 7H 8C 8D 8S 8H 2C 3D KS", None]
    state = phom.new_game(players=2, hands=hands, seed=1)
    while "meld 5H 6H 7H" not in map(str, cardrules.legal_actions(state)):
        legal = cardrules.legal_actions(state)
        state = apply(state, next(a for a in legal if not a.cards & "5H 6H 7H 8C 8D 8S 8H"))
    state = after(state, "meld 5H 6H 7H", "meld 8C 8D 8S")
    assert sorted(meant("gửi 8♥", state, "vi")) == ["layoff 8H on 5H", "layoff 8H on 8C"]
    assert meant("gửi 8♥ vào 8♣", state, "vi") == ["layoff 8H on 8C"]
    assert meant("colloca 8♥ amb 5♥", state, "ca") == ["layoff 8H on 5H"]


def test_a_seat_may_be_asked_by_the_name_on_the_screen():
    state = cardrules.new_game("terceti", seed=1)
    while not (asks := [a for a in cardrules.legal_actions(state) if str(a).startswith("ask")]):
        state = cardrules.apply(state, cardrules.legal_actions(state)[-1])
    names, seen = ["Lan", "Hà", "Anh Tú", "Biel"], view(state, state.turn)
    assert meanings(asks[0].describe("vi", names=names), seen, "vi", names) == asks[:1]

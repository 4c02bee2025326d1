"""Asks the player of ``cardrules play`` for an action, and finds the one that is meant."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from cardrules._errors import CardRulesError, NotationError, quoted
from cardrules._language import Names, Phrase, fold
from cardrules.bots import Search
from cardrules.cards import Card, Pack
from cardrules.cli._screen import Screen
from cardrules.core import Action, Deal, State, View, apply, find_game, view
from cardrules.core._action import LONGEST_ACTION
from cardrules.core._play import read_action
from cardrules.core._refusals import IllegalAction

ADVISER = Search(seed=0)
_LONGEST_MENU = 24
_LONGEST_MENU_IF_ASKED = 100

_QUIT = ("q", "quit", "exit", "thoat", "surt")
_HELP = ("?", "help", "giup", "ajuda")
_HINT = ("hint", "goi y", "pista")
_UNDO = ("undo", "di lai", "desfes")

HOW = Phrase(
    "Type an action, only its cards, or its number. ? lists the actions; or hint, undo, quit.",
    "Gõ nước đi, chỉ các lá bài, hoặc số thứ tự. Gõ ? để xem các nước; hoặc gợi ý, đi lại, thoát.",
    "Escriviu una acció, només les cartes o el seu número. ? les mostra; o bé pista, desfés, surt.",
)
_MOVE = Phrase("Your move", "Bạn đi", "Us toca")
_ONLY = Phrase("Enter to {action}", "Để trống là {action}", "En blanc, {action}")
_MANY = Phrase(
    "You have {count} actions, such as: {action}",
    "Bạn có {count} nước đi, ví dụ: {action}",
    "Teniu {count} accions, com ara: {action}",
)
_NO_NUMBER = Phrase(
    "The actions are numbered from 1 to {count}.",
    "Các nước đi được đánh số từ 1 đến {count}.",
    "Les accions van de l'1 al {count}.",
)
_WHICH = Phrase("Which? {actions}", "Nước nào? {actions}", "Quina? {actions}")
_NEEDS_CARDS = Phrase(
    "Name the cards too, as in: {action}",
    "Cần nói rõ lá bài, ví dụ: {action}",
    "Cal dir també les cartes, com ara: {action}",
)
_REFUSED = Phrase("Not allowed: {why}", "Không hợp lệ: {why}", "No es pot: {why}")
_UNREADABLE = Phrase(  # the reader explains itself only in English
    "Not understood: {why}",
    "Không hiểu {line}. Gõ ? để xem các nước đi.",
    "No s'entén {line}. Escriviu ? per veure les accions.",
)
_ADVICE = Phrase("Hint: {action}", "Gợi ý: {action}", "Pista: {action}")
_UNDONE = Phrase("Taken back: {action}", "Đã rút lại: {action}", "S'ha desfet: {action}")
_NOT_UNDONE = Phrase(
    "You have no action to take back.",
    "Bạn chưa có nước nào để đi lại.",
    "No teniu cap acció per desfer.",
)


def take_turn(screen: Screen, state: State, seat: int) -> State:
    """Return the state after the player's action, or before one taken back.

    Quitting raises ``EOFError``.
    """
    seen = view(state, seat)
    actions = in_hand_order(seen)
    screen.table(seen)
    if len(actions) > 1:
        _offer(screen, actions, _LONGEST_MENU)
    while True:
        line = screen.ask(_ONLY if len(actions) == 1 else _MOVE, action=screen.words(actions[0]))
        typed = fold(line) or ("1" if len(actions) == 1 else "")
        after = None
        if typed in _QUIT:
            raise EOFError
        if not typed:
            screen.tell(HOW)
        elif typed in _HELP:
            _offer(screen, actions, _LONGEST_MENU_IF_ASKED)
            screen.tell(HOW)
        elif typed in _HINT:
            screen.tell(_ADVICE, action=screen.words(ADVISER(seen)))
        elif typed in _UNDO:
            after = _take_back(screen, state, seat)
        elif not typed.isdecimal():
            after = _act(screen, state, seen, line)
        elif len(typed) < 9 and 1 <= int(typed) <= len(actions):
            after = apply(state, actions[int(typed) - 1], seat)
        else:
            screen.tell(_NO_NUMBER, "red", count=len(actions))
        if after is not None:
            return after


def _offer(screen: Screen, actions: list[Action], most: int) -> None:
    if len(actions) > most:
        screen.tell(_MANY, count=len(actions), action=screen.words(actions[-1]))
    else:
        screen.menu(actions)


def _act(screen: Screen, state: State, seen: View, line: str) -> State | None:
    """Return the state after the action that *line* means, or say why there is none."""
    try:
        actions = meanings(line, seen, screen.language, screen.names)
        if len(actions) == 1:
            return apply(state, str(actions[0]), seen.seat)
        screen.tell(_WHICH, actions=tuple(map(screen.words, actions)))
    except IllegalAction as error:
        screen.tell(_REFUSED, "red", why=screen.words(error.violation))
    except CardRulesError as error:
        if begun := begun_by(line, seen, screen.language):
            screen.tell(_NEEDS_CARDS, action=screen.words(begun))
        else:
            screen.tell(_UNREADABLE, "red", why=error, line=quoted(line))
    return None


def _take_back(screen: Screen, state: State, seat: int) -> State | None:
    """Return the state before the player's last action. It is the player who deals."""
    if state.previous is not None and state._table._is_stopped():
        state = state.previous
    while state.previous is not None and state.history[-1][0] != seat:
        state = state.previous
    before = state.previous or cast("State | None", state._setup.earlier)
    if before is None:
        screen.tell(_NOT_UNDONE, "red")
    else:
        screen.tell(_UNDONE, action=screen.words(state.history[-1][1] if state.history else Deal()))
    return before


_GAPS = re.compile(r"""(?:[ ,;:"]|(?<=[a-z])[-?]|(?<=\bl)')+""")
_LONGEST_CARD = 3
"""In words, as in "queen of spades"."""


class _Said(NamedTuple):
    """A line taken apart: its first word, its other words, and the cards that it names."""

    verb: str
    words: frozenset[str]
    cards: tuple[Card, ...]


def in_hand_order(seen: View) -> list[Action]:
    """Return the legal actions, kind by kind, with their cards in the order of the hand."""
    kinds, hand = list(dict.fromkeys(map(type, seen.legal_actions))), seen.sorted_hand

    def place(action: Action) -> tuple[int, int, list[int]]:
        used = action.mask
        places = [at for at, card in enumerate(hand) if card.mask & used]
        return kinds.index(type(action)), len(places), places

    return sorted(seen.legal_actions, key=place)


def meanings(line: str, seen: View, language: str, names: Names = ()) -> list[Action]:
    """Return the actions, legal or not, that *line* may mean, or raise ``NotationError``.

    It may be an action's words in *language*, or the first of them with its cards; its cards
    alone; or its text in a record.
    """
    game = find_game(seen.game)
    is_text = len(line) > LONGEST_ACTION or fold(line) in game.notation.verbs
    found = [] if is_text else _by_words(line, seen, language, names) or _by_cards(line, seen)
    return found or [read_action(game.name, line)]


def begun_by(word: str, seen: View, language: str) -> Action | None:
    """Return a legal action whose words in *language* begin with this *word*, if there is one."""
    pack, verb = seen.hand.pack, fold(word)
    begun = (a for a in in_hand_order(seen) if _take_apart(a.describe(language), pack).verb == verb)
    return next(begun, None)


def _by_words(line: str, seen: View, language: str, names: Names) -> list[Action]:
    """Return the actions of fewest words that have all of the line's, legal ones if possible."""
    pack = seen.hand.pack
    typed = _take_apart(line, pack)
    cards = pack.cards(set(typed.cards)).mask
    for actions in (seen.legal_actions, _readable(seen.game, typed.cards)):
        lengths = {}
        for action in actions:
            used = action.mask
            if used & ~cards:
                continue
            whole = _take_apart(action.describe(language, names=names), pack)
            has_cards = set(typed.cards) == set(whole.cards) or cards == used
            if has_cards and typed.verb == whole.verb and typed.words <= whole.words:
                lengths[action] = len(whole.words)
        if lengths:
            return [action for action, size in lengths.items() if size == min(lengths.values())]
    return []


def _by_cards(line: str, seen: View) -> list[Action]:
    game = find_game(seen.game)
    try:
        count = len(game.pack.sequence(line))
    except NotationError:
        return []
    return [read_action(game.name, f"{game.notation.verb_for(seen.legal_actions, count)} {line}")]


def _readable(game: str, cards: Sequence[Card]) -> Iterator[Action]:
    """Yield the action of each verb with these *cards*, so that a refusal can explain it."""
    for verb in (*find_game(game).notation.verbs, "deal"):
        with contextlib.suppress(NotationError):
            yield read_action(game, " ".join([verb, *map(str, cards)]))


def _take_apart(line: str, pack: Pack) -> _Said:
    # The first word is never a card, though "hạ" without its accent would be the ace of hearts.
    verb, *rest = _GAPS.split(fold(line))
    words: set[str] = set()
    cards: list[Card] = []
    while rest:
        length, named = _first_cards(rest, pack)
        words.update([] if named else rest[:1])
        cards += named
        del rest[:length]
    return _Said(re.sub("[·.]", "", verb), frozenset(words - {""}), tuple(cards))


def _first_cards(words: Sequence[str], pack: Pack) -> tuple[int, tuple[Card, ...]]:
    """Return how many of the first *words* name cards, and those cards; or else one, and none."""
    for length in range(_LONGEST_CARD, 0, -1):
        with contextlib.suppress(NotationError):
            return length, pack.sequence(" ".join(words[:length]))
    return 1, ()

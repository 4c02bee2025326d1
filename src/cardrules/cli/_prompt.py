"""Asks the player of ``cardrules play`` for an action."""

from typing import cast

from cardrules._errors import CardRulesError, quoted
from cardrules._language import Phrase, fold
from cardrules.bots import Search
from cardrules.cli._screen import Screen
from cardrules.cli._wording import begun_by, in_hand_order, meanings
from cardrules.core import Action, Deal, State, View, apply, view
from cardrules.core._illegal import IllegalAction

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

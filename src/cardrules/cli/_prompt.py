"""Asks the player of ``cardrules play`` for an action."""

from cardrules._errors import CardRulesError, NotationError
from cardrules._language import Phrase, fold
from cardrules.cli._screen import Screen
from cardrules.core import cards_used
from cardrules.core._illegal import IllegalAction
from cardrules.core._moves import apply
from cardrules.core._registry import find_game
from cardrules.core._state import State
from cardrules.core._telling import view
from cardrules.core._view import View

_LONGEST_MENU = 24
_QUIT, _HELP = ("q", "quit", "exit", "thoat", "surt"), ("?", "help", "giup", "ajuda")

HOW = Phrase(
    "Type an action, only its cards, or its number. ? lists every action; quit stops.",
    "Gõ nước đi, chỉ các lá bài, hoặc số thứ tự. Gõ ? để xem mọi nước đi, quit để dừng.",
    "Escriviu una jugada, només les cartes o el seu número. ? les mostra totes; quit atura.",
)
_MOVE = Phrase("Your move", "Bạn đi", "Us toca")
_ONLY = Phrase("Enter for {action}", "Nhấn Enter để {action}", "Retorn per fer {action}")
_MANY = Phrase(
    "You have {count} actions, such as: {action}",
    "Bạn có {count} nước đi, ví dụ: {action}",
    "Teniu {count} jugades, com ara: {action}",
)
_NO_NUMBER = Phrase(
    "The actions are numbered from 1 to {count}.",
    "Các nước đi được đánh số từ 1 đến {count}.",
    "Les jugades van de l'1 al {count}.",
)
_REFUSED = Phrase("Not allowed: {why}", "Không hợp lệ: {why}", "No es pot: {why}")
_UNREADABLE = Phrase("Not understood: {why}", "Không hiểu: {why}", "No s'entén: {why}")


def take_turn(screen: Screen, state: State, seat: int) -> State:
    """Return the state after the player's action. Quitting raises ``EOFError``."""
    seen = view(state, seat)
    actions = seen.legal_actions
    screen.table(seen)
    if len(actions) > _LONGEST_MENU:
        screen.tell(_MANY, count=len(actions), action=actions[-1])
    elif len(actions) > 1:
        screen.menu(actions)
    while True:
        line = screen.ask(_ONLY if len(actions) == 1 else _MOVE, action=actions[0])
        typed = fold(line) or ("1" if len(actions) == 1 else "")
        if typed in _QUIT:
            raise EOFError
        if not typed:
            screen.tell(HOW)
        elif typed in _HELP:
            screen.menu(actions)
            screen.tell(HOW)
        elif typed.isdecimal():
            if len(typed) < 9 and 1 <= int(typed) <= len(actions):
                return apply(state, actions[int(typed) - 1], seat)
            screen.tell(_NO_NUMBER, "red", count=len(actions))
        else:
            try:
                return apply(state, _in_full(line, seen), seat)
            except IllegalAction as error:
                screen.tell(_REFUSED, "red", why=error.violation)
            except CardRulesError as error:
                screen.tell(_UNREADABLE, "red", why=error)


def _in_full(line: str, seen: View) -> str:
    """Return what was typed, with the verb that fits in front if it was only cards."""
    game = find_game(seen.game)
    try:
        count = len(game.pack.sequence(line))
    except NotationError:
        return line
    sizes = {str(a).split()[0]: cards_used(a).bit_count() for a in seen.legal_actions}
    verbs = [verb for verb, size in sizes.items() if size and (size > 1) == (count > 1)]
    verbs = verbs or [verb for verb, size in sizes.items() if size]
    return f"{game.card_verb if game.card_verb in verbs or not verbs else verbs[0]} {line}"

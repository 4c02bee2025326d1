"""Reads the text of an action, for any game."""

import contextlib
import functools
import re
from typing import TYPE_CHECKING, Final

from cardrules._errors import NotationError, quoted, unknown_name
from cardrules._language import fold
from cardrules.cards._cards import CardSet
from cardrules.core._action import Action
from cardrules.core._actions import DEAL, Hidden, Repeated, alone
from cardrules.core._tables import RepeatedCard, distinct

if TYPE_CHECKING:
    from cardrules.core._game import Game

LONGEST_ACTION: Final = 1000
_VERB = re.compile(r"([a-z_]*)[ :]*(.*)", re.DOTALL)


def read_action(game: "Game", text: str) -> Action:
    """Return the action of *game* that *text* names."""
    if len(text) > LONGEST_ACTION:
        raise NotationError(f"an action may have at most {LONGEST_ACTION} characters")
    verb, _, rest = text.partition(" ")
    reader = game.verbs.get(verb)
    if reader is not None and text.isascii():
        try:
            return reader(rest.lower())
        except (NotationError, RepeatedCard):
            pass  # not as the library writes it; read it with more care
    return _read_leniently(game, text)


@functools.lru_cache(maxsize=4096)
def _read_leniently(game: "Game", text: str) -> Action:
    verbs = {**game.verbs, "deal": alone(DEAL)}
    folded = fold(text)
    if not folded:
        raise NotationError("the action is empty")
    verb, rest = re.sub("[ -]", "_", folded), ""
    if verb not in verbs:
        verb, rest = _VERB.findall(folded)[0]
    said = verb
    if verb not in verbs:
        verb, rest = "play", folded
    try:
        if verb not in verbs:
            raise NotationError(unknown_name("action", said or text, verbs))
        if "??" not in rest:
            return verbs[verb](rest)
        return _hidden(game, verb, rest)
    except RepeatedCard as repeat:
        return Repeated(repeat.args[0])
    except NotationError as error:
        if said != verb and len(said) > 2 and not _begins_with_a_card(game, folded):
            raise NotationError(unknown_name("action", said, verbs)) from None
        raise NotationError(f"cannot read the action {quoted(text)}: {error}") from None


def _begins_with_a_card(game: "Game", text: str) -> bool:
    try:
        game.pack.sequence(" ".join(text.split()[:3]))
    except NotationError:
        return False
    return True


def _hidden(game: "Game", verb: str, rest: str) -> Hidden:
    """Read an action with unknown cards, checking its form with cards standing in for them."""
    stand_in = f" {next(iter(game.pack))} ".lower()
    with contextlib.suppress(RepeatedCard):
        game.verbs.get(verb, alone(DEAL))(fold(rest.replace("??", stand_in)))
    try:
        known = tuple(card for card in game.pack._read(rest) if card is not None)
    except NotationError:  # there are other words among the cards
        known = ()
    return Hidden(verb, CardSet(game.pack, distinct(known)), rest.count("??"))

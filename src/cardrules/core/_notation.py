"""Reads the text of a game's actions."""

import contextlib
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import attrs

from cardrules._errors import CardRulesError, NotationError, quoted, unknown_name
from cardrules._language import fold
from cardrules._memo import Memo
from cardrules.cards import Card, Pack, Suit
from cardrules.core._action import DEAL, Action, Hidden, Repeated, snake_case

LONGEST_ACTION = 1000
_VERB = re.compile(r"([a-z_]*)[ :]*(.*)", re.DOTALL)

Reader: TypeAlias = Callable[[str], Action]
"""Makes an action from the text after its verb, or raises :class:`NotationError`."""


class RepeatedCard(Exception):
    """The text of an action names the card ``args[0]`` twice."""


def distinct(cards: Iterable[Card]) -> int:
    """Return the mask of the cards of an action."""
    mask = 0
    for card in cards:
        if mask & card.mask:
            raise RepeatedCard(card)
        mask |= card.mask
    return mask


def alone(action: Action) -> Reader:
    """Return the reader of an action that is only a verb."""

    def read(rest: str) -> Action:
        if rest:
            raise NotationError(f"nothing may follow {str(action)!r}, but {quoted(rest)} does")
        return action

    return read


def reader_of(kind: type[Action], pack: Pack) -> Reader:
    """Return the reader of an action by its one field, if it has any."""
    make: Any = kind
    fields = [field.name for field in attrs.fields(make)]
    if kind.is_face_down and fields not in (["card"], ["cards"]):
        raise CardRulesError(f"the action {kind.__name__} is face down, so it needs card or cards")
    match fields:
        case []:
            return alone(make())
        case ["card"]:
            return lambda rest: make(pack.card(rest))
        case ["cards"]:
            return lambda rest: make(pack.from_mask(distinct(pack.sequence(rest))))
        case ["number"]:
            return lambda rest: make(_number(snake_case(kind), rest))
        case ["suit"]:
            return lambda rest: make(_suit(snake_case(kind), rest, pack))
    raise CardRulesError(
        f"the action {kind.__name__} may have one field, named card, cards, number or suit, or none"
    )


def _number(verb: str, text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise NotationError(f"{verb} must be followed by a number")
    return int(text)


def _suit(verb: str, text: str, pack: Pack) -> Suit:
    if text not in pack.suits:
        raise NotationError(f"{verb} must be followed by one of {', '.join(pack.suits)}")
    return Suit(text)


class Notation:
    """Reads actions by their *verbs*, in any of the spellings that people use."""

    def __init__(self, pack: Pack, verbs: Mapping[str, Reader], card_verb: str) -> None:
        self.pack, self.verbs, self.card_verb = pack, verbs, card_verb
        self._read_before = Memo(self._read_leniently, 4096)
        self._known = Memo(lambda text: self.read_action(text.decode()), 1 << 15)

    def known(self, text: bytes) -> Action:
        """Return the action whose text the library itself has written."""
        action: Action = self._known.of(text)
        return action

    def read_action(self, text: str) -> Action:
        """Return the action that *text* names."""
        if len(text) > LONGEST_ACTION:
            raise NotationError(f"an action may have at most {LONGEST_ACTION} characters")
        verb, _, rest = text.partition(" ")
        reader = self.verbs.get(verb)
        if reader is not None and text.isascii():
            try:
                return reader(rest.lower())
            except (NotationError, RepeatedCard):
                pass  # not as the library writes it; read it with more care
        action: Action = self._read_before.of(text)
        return action

    def verb_for(self, legal: Iterable[Action], count: int) -> str:
        """Return the verb that a player most likely means by so many cards alone."""
        sizes = {action.verb: len(action.cards) for action in legal}
        verbs = [verb for verb, size in sizes.items() if size and (size > 1) == (count > 1)]
        verbs = verbs or [verb for verb, size in sizes.items() if size]
        usual = self.card_verb
        return usual if usual in verbs or not verbs else verbs[0]

    def _read_leniently(self, text: str) -> Action:
        verbs = {**self.verbs, "deal": alone(DEAL)}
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
            return self._hidden(verb, verbs[verb], rest) if "??" in rest else verbs[verb](rest)
        except RepeatedCard as repeat:
            return Repeated(repeat.args[0])
        except NotationError as error:
            if said != verb and len(said) > 2 and not self._begins_with_a_card(folded):
                raise NotationError(unknown_name("action", said, verbs)) from None
            raise NotationError(f"cannot read the action {quoted(text)}: {error}") from None

    def _begins_with_a_card(self, text: str) -> bool:
        try:
            self.pack.sequence(" ".join(text.split()[:3]))
        except NotationError:
            return False
        return True

    def _hidden(self, verb: str, reader: Reader, rest: str) -> Hidden:
        """Read an action with unknown cards, checking its form with cards standing in for them."""
        pack = self.pack
        with contextlib.suppress(RepeatedCard):
            reader(fold(rest.replace("??", f" {next(iter(pack))} ")))
        try:
            known = [card for card in pack._read(rest) if card is not None]
        except NotationError:  # there are other words among the cards
            known = []
        return Hidden(verb, pack.from_mask(distinct(known)), rest.count("??"))

"""The part of a game that reads the text of its actions."""

import contextlib
import functools
import re
from collections.abc import Callable, Iterable
from typing import TypeAlias

from cardrules._errors import NotationError, quoted, unknown_name
from cardrules._language import fold
from cardrules._memo import Memo
from cardrules.cards import Card
from cardrules.core._action import DEAL, Action, Hidden, Repeated
from cardrules.core._move import cards_used, text_of
from cardrules.core._part import Part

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


class Notation(Part):
    """Reads actions by the game's ``verbs``, in any of the spellings that people use."""

    def read_action(self, text: str) -> Action:
        """Return the action that *text* names."""
        if len(text) > LONGEST_ACTION:
            raise NotationError(f"an action may have at most {LONGEST_ACTION} characters")
        verb, _, rest = text.partition(" ")
        reader = self.game.verbs.get(verb)
        if reader is not None and text.isascii():
            try:
                return reader(rest.lower())
            except (NotationError, RepeatedCard):
                pass  # not as the library writes it; read it with more care
        action: Action = self._read_before.of(text)
        return action

    def verb_for(self, legal: Iterable[Action], count: int) -> str:
        """Return the verb that a player most likely means by so many cards alone."""
        sizes = {str(action).split()[0]: cards_used(action).bit_count() for action in legal}
        verbs = [verb for verb, size in sizes.items() if size and (size > 1) == (count > 1)]
        verbs = verbs or [verb for verb, size in sizes.items() if size]
        usual = self.game.card_verb
        return usual if usual in verbs or not verbs else verbs[0]

    @functools.cached_property
    def _read_before(self) -> Memo:
        return Memo(self._read_leniently, 4096)

    @functools.cached_property
    def _steps_by_code(self) -> Memo:
        return Memo(lambda code: (code[0], self.read_action(text_of(code, self.game.pack))), 8192)

    def _read_leniently(self, text: str) -> Action:
        verbs = {**self.game.verbs, "deal": alone(DEAL)}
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
            self.game.pack.sequence(" ".join(text.split()[:3]))
        except NotationError:
            return False
        return True

    def _hidden(self, verb: str, reader: Reader, rest: str) -> Hidden:
        """Read an action with unknown cards, checking its form with cards standing in for them."""
        pack = self.game.pack
        with contextlib.suppress(RepeatedCard):
            reader(fold(rest.replace("??", f" {next(iter(pack))} ")))
        try:
            known = [card for card in pack._read(rest) if card is not None]
        except NotationError:  # there are other words among the cards
            known = []
        return Hidden(verb, pack.from_mask(distinct(known)), rest.count("??"))

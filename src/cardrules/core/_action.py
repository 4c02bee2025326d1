"""The base of all actions, those that belong to no one game, and how their text is read."""

import contextlib
import functools
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

import attrs

from cardrules._errors import CardRulesError, NamedTwice, NotationError, quoted, unknown_name
from cardrules._language import Names, Phrase, fold, language_of
from cardrules.cards import FRENCH, Card, CardSet, Pack, Suit
from cardrules.core._move import Move


def snake_case(kind: type) -> str:
    """Return the name of a class as it is written in text and data."""
    return _snake_case(kind.__name__)


@functools.cache
def _snake_case(name: str) -> str:
    return sys.intern(re.sub("(?<!^)(?=[A-Z])", "_", name).lower())


class _Cards:
    """The cards that the action takes from the hand, if any."""

    # It has no __set__, so that an action's own field of the same name comes first.
    def __get__(self, action: "Action | None", kind: type) -> Any:
        if action is None:
            return self
        card: Card | None = getattr(action, "card", None)
        return FRENCH.cards() if card is None else card.pack.from_mask(card.mask)


class Action(Move):
    """The base of every action. ``str(action)`` is its text, which reads back.

    Each action is a frozen attrs class, and its text is the name of the class and then its field,
    if it has one: a ``number``, a ``suit``, or the ``card`` or ``cards`` that it takes from the
    hand. Every action has those as ``cards`` and as a ``mask``, and its first word as ``verb``.
    """

    __slots__ = ()

    phrase: ClassVar[Phrase | None] = None
    """What :meth:`describe` says, filled with the fields. With none, it gives the text."""
    is_face_down: ClassVar[bool] = False
    """Whether the other seats see only how many cards it has."""

    if TYPE_CHECKING:

        @property
        def cards(self) -> CardSet: ...

    else:
        cards = _Cards()

    def __attrs_post_init__(self) -> None:
        cards, verb = self.cards, self._verb()
        size = len(cards) + getattr(self, "unknown", 0)
        write = functools.partial(object.__setattr__, self)
        write("verb", verb)
        write("mask", cards.mask)
        write("detail", self._detail())
        write("_size", size)
        is_hidden = self.is_face_down and size
        write("_face_down", _hidden(verb, cards.pack, size) if is_hidden else None)
        write("_text", b"")
        write("_game", None)
        write("_spelling", ())

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return words for a button, in ``"en"``, ``"vi"`` or ``"ca"``."""
        language = language_of(language)
        phrase = self._sentence()
        if phrase is None:
            return str(self)
        return phrase.describe(language, **{"names": names, **self._blanks()})

    def _verb(self) -> str:
        return snake_case(type(self))

    def _detail(self) -> int:
        return 0

    def _sentence(self) -> Phrase | None:
        """Return the words of this action, where its class has several."""
        return self.phrase

    def _blanks(self) -> dict[str, object]:
        """Return what fills its phrase."""
        return _fields(self)

    def __str__(self) -> str:
        return " ".join(filter(None, [self.verb, *map(str, _fields(self).values())]))

    def __reduce__(self) -> tuple[object, ...]:
        # By way of the constructor, which fills in the move again.
        return functools.partial(type(self), **_fields(self)), ()


def _fields(action: Any) -> dict[str, object]:
    return attrs.asdict(action, recurse=False)


@attrs.frozen
class Deal(Action):
    """Deal the next deal. Between deals any seat may take it."""

    phrase = Phrase("deal", "chia bài", "reparteix")


@attrs.frozen
class Hidden(Action):
    """An action seen with ``unknown`` of its cards face down. It is never legal to apply."""

    word: str
    cards: CardSet
    unknown: int

    def _verb(self) -> str:
        return sys.intern(self.word)

    def __str__(self) -> str:
        return " ".join([self.word, *map(str, self.cards), *["??"] * self.unknown])


@functools.cache
def _hidden(verb: str, pack: Pack, size: int) -> Hidden:
    return Hidden(verb, pack.cards(), size)


@attrs.frozen
class Repeated(Action):
    """Readable text that names one card twice, which is an illegal action."""

    twice: Card


@attrs.frozen
class Pass(Action):
    """Say or play nothing: ``pass``."""

    is_call: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)
    """Whether it answers a call, which changes only its words."""

    phrase = Phrase("pass", "bỏ lượt", "passa")

    def _sentence(self) -> Phrase:
        return attrs.evolve(self.phrase, vi="không báo") if self.is_call else self.phrase

    def __str__(self) -> str:
        return "pass"


DEAL = Deal()
PASS = Pass()


LONGEST_ACTION = 1000
_LONGEST_KEPT, _MOST_KEPT = 40, 1 << 15
_VERB = re.compile(r"([a-z_]*)[ :]*(.*)", re.DOTALL)

Reader: TypeAlias = Callable[[str], Action]
"""Makes an action from the text after its verb, or raises :class:`NotationError`."""


def alone(action: Action) -> Reader:
    """Return the reader of an action that is only a verb."""

    def read(rest: str) -> Action:
        if rest:
            raise NotationError(f"nothing may follow {str(action)!r}, but {quoted(rest)} does")
        return action

    return read


def reader_of(kind: type[Action], pack: Pack) -> Reader:
    """Return an action's own ``_from_text``, or else the reader of its one field, if it has any."""
    make: Any = kind
    if kind is Pass or hasattr(kind, "_from_text"):
        return alone(PASS) if kind is Pass else make._from_text
    fields = [field.name for field in attrs.fields(make)]
    if kind.is_face_down and fields not in (["card"], ["cards"]):
        raise CardRulesError(f"the action {kind.__name__} is face down, so it needs card or cards")
    match fields:
        case []:
            return alone(make())
        case ["card"]:
            return lambda rest: make(pack.card(rest))
        case ["cards"]:
            return lambda rest: make(pack.cards(rest))
        case ["number"]:
            return lambda rest: make(number_after(snake_case(kind), rest))
        case ["suit"]:
            return lambda rest: make(_suit(snake_case(kind), rest, pack))
    raise CardRulesError(
        f"the action {kind.__name__} may have one field, named card, cards, number or suit, or none"
    )


def number_after(verb: str, text: str, wanted: str = "a number") -> int:
    """Return the number in the *text* that follows a *verb*."""
    if not re.fullmatch("[0-9]{1,9}", text):
        raise NotationError(f"{verb} must be followed by {wanted}")
    return int(text)


def _suit(verb: str, text: str, pack: Pack) -> Suit:
    if text not in pack.suits:
        raise NotationError(f"{verb} must be followed by one of {', '.join(pack.suits)}")
    return Suit(text)


class Notation:
    """Reads actions by their *verbs*, in any of the spellings that people use."""

    def __init__(self, pack: Pack, verbs: Mapping[str, Reader], card_verb: str) -> None:
        self.pack, self.verbs, self.card_verb = pack, verbs, card_verb
        self._read_before = functools.cache(self._read_leniently)  # quicker than an lru_cache

    def read_action(self, text: str) -> Action:
        """Return the action that *text* names."""
        if len(text) > LONGEST_ACTION:
            raise NotationError(f"an action may have at most {LONGEST_ACTION} characters")
        return self._read_before(text) if len(text) <= _LONGEST_KEPT else self._read_leniently(text)

    def verb_for(self, legal: Iterable[Action], count: int) -> str:
        """Return the verb that a player most likely means by so many cards alone."""
        sizes = {action.verb: len(action.cards) for action in legal}
        verbs = [verb for verb, size in sizes.items() if size and (size > 1) == (count > 1)]
        verbs = verbs or [verb for verb, size in sizes.items() if size]
        usual = self.card_verb
        return usual if usual in verbs or not verbs else verbs[0]

    def _read_leniently(self, text: str) -> Action:
        if self._read_before.cache_info().currsize >= _MOST_KEPT:
            self._read_before.cache_clear()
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
        except NamedTwice as repeat:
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
        with contextlib.suppress(NamedTwice):
            reader(fold(rest.replace("??", f" {next(iter(pack))} ")))
        try:
            known = [card for card in pack._read(rest) if card is not None]
        except NotationError:  # there are other words among the cards
            known = []
        return Hidden(verb, pack.cards(known), rest.count("??"))

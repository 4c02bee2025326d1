"""The description of a game, and what follows from the fields of a table in plain Python."""

import contextlib
import enum
import inspect
import types
import typing
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple

import attrs

from cardrules._checks import boolean
from cardrules._errors import CardRulesError, NotationError
from cardrules._language import Phrase
from cardrules.cards import FRENCH, Card, CardSet, Pack, RankOrder, Suit
from cardrules.core import _events as told, _refusals as refuse
from cardrules.core._action import Action, Deal, Notation, Repeated, reader_of, snake_case
from cardrules.core._dealing import Given
from cardrules.core._events import Acted, Event, Step, cards_picked_up
from cardrules.core._refusals import Violation
from cardrules.core._state import Fields, State
from cardrules.core._table import Table
from cardrules.core._values import Rules, Start, plain, seats_with
from cardrules.core._view import ShowsHands, View


class Shown(NamedTuple):
    """A public field that pictures and observations can hold. It may have a value for each seat."""

    name: str
    kind: Literal["cards", "pile", "number", "flag", "choice"]
    is_by_seat: bool
    choices: tuple[object, ...] = ()


def offered(table: Any) -> dict[str, tuple[Any, str | None]]:
    """Return the annotation and any docstring of each public field and property of a *table*."""
    members: dict[str, tuple[Any, str | None]] = {}
    for base in table.__mro__[: table.__mro__.index(Table)][::-1]:
        hints = inspect.get_annotations(base, eval_str=True)
        for name, member in {**hints, **vars(base), **hints}.items():  # in the order written
            if name in attrs.fields_dict(table) and name in hints:
                members[name] = member, None
            elif isinstance(member, property) and member.fget:
                hint = inspect.get_annotations(member.fget, eval_str=True).get("return", Any)
                members[name] = hint, member.__doc__
    return {name: member for name, member in members.items() if name[0] != "_"}


def _reader(name: str, hint: object, doc: str | None) -> property:
    def read(sight: Fields) -> Any:
        return getattr(sight._table, name)

    read.__annotations__["return"] = hint
    return property(read, doc=doc)


def shown(name: str, hint: Any, pack: Pack, is_by_seat: bool = False) -> Shown | None:
    """Return how to show a field with this annotation, if there is a way."""
    origin = typing.get_origin(hint)
    parts = tuple(part for part in typing.get_args(hint) if part not in (type(None), ...))
    if origin is Literal:
        return Shown(name, "choice", is_by_seat, parts)
    if len(set(parts)) == 1 and origin in (typing.Union, types.UnionType):
        return shown(name, parts[0], pack, is_by_seat)
    if len(set(parts)) == 1 and origin is tuple:
        if parts[0] is Card:
            return Shown(name, "pile", is_by_seat)
        return None if is_by_seat else shown(name, parts[0], pack, is_by_seat=True)
    if isinstance(hint, enum.EnumType):
        return Shown(name, "choice", is_by_seat, pack.suits if hint is Suit else tuple(hint))
    kinds: dict[object, Any] = {Card: "cards", CardSet: "cards", int: "number", bool: "flag"}
    return Shown(name, kinds[hint], is_by_seat) if hint in kinds else None


_TOP_OF_PILE = 8


@attrs.frozen
class Spot:
    """Some cards under a label, or with no cards a note.

    It lies before ``seat``, or in the middle if that is ``None``. A ``"trick"`` spot holds
    the card that its seat has played to the trick in progress. A ``"held"`` spot shows cards
    that lie open but count as part of its seat's hand.
    """

    label: str
    cards: tuple[Card, ...] = ()
    seat: int | None = None
    face_down: int = 0
    kind: Literal["row", "trick", "held"] = "row"
    about: tuple[Phrase, int] | None = None
    """For a label that speaks of ``seat {seat}``, its phrase and that seat, so it can be named."""


class Game:
    """Describes one game to records, views, pictures and engines.

    A subclass sets ``name``, ``title``, ``presets``, ``table`` and ``actions``. By default four
    seats, or as many as the option ``players`` says, share the whole French pack.
    """

    name: ClassVar[str]
    """The name in records and on the command line."""
    title: ClassVar[str]
    """The name as players write it."""
    presets: ClassVar[Mapping[str, Rules]]
    """Rules by name, ``"default"`` among them."""
    table: ClassVar[type[Table]]
    """The class that holds its rules."""
    actions: ClassVar[Sequence[type[Action]]]
    """The classes of its actions."""
    order: ClassVar[RankOrder] = RankOrder(FRENCH, [*range(2, 14), 1])
    """The pack, and how its cards rank: by default the French pack, aces high."""
    has_stock: ClassVar[bool] = False
    """Whether the cards left after dealing are a stock, which is then the deal field ``stock``."""
    shows_hands: ClassVar[bool] = False
    """Whether every hand is shown as a deal ends."""
    lowest_wins: ClassVar[bool] = False
    """Whether points are bad to have."""
    zero_sum: ClassVar[bool] = False
    """Whether every deal's points sum to zero."""
    has_pairs: ClassVar[bool] = False
    """Whether each seat plays with the one opposite as its partner."""
    clockwise: ClassVar[bool] = True
    """Whether seat + 1 is on the left."""
    points_range: ClassVar[tuple[int, int]] = (-1000, 1000)
    """The least and the most that a seat can score in a deal, for the adapters."""
    longest_deal: ClassVar[int] = 500
    """The most actions that a deal can have, for OpenSpiel."""

    @cached_property
    def pack(self) -> Pack:
        """The game's pack."""
        return self.order.pack

    def players(self, rules: Any) -> int:
        """Return the number of seats."""
        return int(rules.players)

    def cards(self, rules: Any) -> CardSet:
        """Return the cards in use."""
        return self.pack.from_mask(self.pack.mask)

    def hand_sizes(self, rules: Any, start: Any) -> Sequence[int]:
        """Return how many cards each seat is dealt."""
        players = self.players(rules)
        return (len(self.cards(rules)) // players,) * players

    def sort_hand(self, cards: CardSet) -> tuple[Card, ...]:
        """Return cards in the order in which a player would hold them."""
        return self.order.sorted(cards)

    def spots(self, view: Any, language: str) -> Iterable[Spot]:
        """Return what a picture has besides hands, scores and stock: by default, the fields."""
        for field in self._shown:
            value, seats = getattr(view, field.name), range(len(view.hand_sizes))
            if not field.is_by_seat:
                yield from _spots_of(field, value, None, language)
            for seat in seats if field.is_by_seat and value else ():
                yield from _spots_of(field, value[seat % len(value)], seat, language)

    # The rest is for the library, and for its own games to change.

    _start_type: ClassVar[type[Start]] = Start
    _position_type: ClassVar[Any] = None  # a Position, with a class method _read(rules, facts)
    _public_fields: ClassVar[tuple[str, ...]] = ()  # the deal fields, but for the stock
    _packet: ClassVar[int] = 1  # how many cards are dealt at a time
    _shows_counts: ClassVar[bool] = False  # whether a picture says how many cards a seat has
    _event_types: ClassVar[tuple[type[Event], ...]] = told.USUAL_EVENTS
    # With none of these, the packages that use them do the job from the table alone.
    _detective: ClassVar[Any] = None
    _sampling: ClassVar[Any] = None
    _encoding: ClassVar[Any] = None
    _policy: ClassVar[Any] = None
    _announced: ClassVar[Any] = None  # from the fields of a view and a table, what look gave there

    @cached_property
    def start_fields(self) -> tuple[str, ...]:
        """The names of what a match may be started from."""
        return tuple(self._start_type.__match_args__)

    @cached_property
    def deal_fields(self) -> tuple[str, ...]:
        """The names of what a deal may be given besides its hands."""
        return (*self._public_fields, *["stock"] * self.has_stock)

    @cached_property
    def _card_verb(self) -> str:
        """Return the usual action that parts with one card: ``play``, or else the first."""
        kinds: Any = self.actions
        verbs = [snake_case(kind) for kind in kinds if "card" in attrs.fields_dict(kind)]
        return verbs[0] if verbs and "play" not in map(snake_case, kinds) else "play"

    @cached_property
    def notation(self) -> Notation:
        """What reads the text of its actions.

        :meta private:
        """
        verbs = {snake_case(kind): reader_of(kind, self.pack) for kind in self.actions}
        return Notation(self.pack, verbs, self._card_verb)

    def _turned_over(self, verb: str, cards: int) -> Action:
        """Return the action of these cards that the other seats saw face down."""
        return self.notation.read_action(f"{verb} {self.pack.from_mask(cards)}")

    def _why_foreign(self, action: Action) -> Violation | None:
        """Return why an action is not one for the game's own rules to judge."""
        if type(action) in self.actions and (not action.mask or action.cards.pack is self.pack):
            return None
        if isinstance(action, Repeated):
            return refuse.CARD_REPEATED(cards=action.twice.pack.cards([action.twice]))
        is_deal = isinstance(action, Deal)
        return refuse.DEAL_NOT_OVER() if is_deal else refuse.UNKNOWN_ACTION(game=self.title)

    def _why_unplayable(self, view: Any, card: Card) -> Violation | None:
        """Return why no legal action of a view's seat uses a card that it holds."""
        with contextlib.suppress(NotationError):  # there is no verb that takes one card
            reason: Violation | None = view._why_not(f"{self.notation.card_verb} {card}")
            return reason
        return None

    def _start(self, rules: Any, common: Start, given: Given) -> Start:
        """Return the start with the game's own fields, checked, added to the *common* ones."""
        return common

    def _what_matters(self, rules: Any, start: Any) -> object:
        """Return the part of a start that makes a difference to play."""
        return start

    def _reseat(self, start: Any, old_seats: Sequence[int | None]) -> Mapping[str, Any]:
        """Return the game's own start fields at a new table, given each seat's old one."""
        raise CardRulesError(f"the players of {self.title} cannot change during a match")

    def _read_field(self, name: str, value: object) -> object:
        """Return the value of one of ``_public_fields``, checked: by default, as true or false."""
        return boolean(name, value)

    def _check_fields(self, rules: Any, fields: Mapping[str, Any]) -> None:
        """Raise if the deal fields cannot go with the rules."""

    def _fields_in_force(self, rules: Any, start: Any, fields: Mapping[str, Any]) -> object:
        """Return a value that is equal for deal fields that come to the same, given or not."""
        return None

    def _hand_size_hint(self, start: Any) -> str:
        """Return words to add to the error for a hand of the wrong size."""
        return ""

    def _events(self, step: Step) -> Iterator[Event]:
        """Yield what a seat saw happen in one step."""
        yield Acted(step.ply, step.seat, step.action)
        yield from told.cards_drawn(step)
        yield from cards_picked_up(step)
        yield from told.hands_shown(step)

    # For pictures. Only a deal that was played out is asked about its result.

    _grouped: ClassVar[Any] = None  # from a view, a seat and its open hand, the cards in groups

    def _marks(self, view: Any) -> Mapping[Card, Phrase]:
        """Return the cards that bear a word wherever they lie."""
        return {}

    def _standings(self, result: Any) -> Sequence[Sequence[int]]:
        """Return the seats in each place, from the deal's winners down."""
        return [seats_with(result.payoffs, n) for n in sorted(set(result.payoffs), reverse=True)]

    def _ending(self, view: Any, result: Any, language: str) -> Iterable[Spot]:
        """Return what else lies on the table as a deal ends."""
        return ()

    # A table in plain Python is an attrs class, and these follow from its fields.

    @cached_property
    def _is_plain(self) -> bool:
        return attrs.has(self.table)

    @cached_property
    def _table_fields(self) -> tuple[str, ...]:
        table: Any = self.table
        return tuple(attrs.fields_dict(table))

    def _copy_table(self, table: Table) -> Table:
        copy = self.table.__new__(self.table)
        for name in self._table_fields:
            setattr(copy, name, getattr(table, name))
        return copy

    @cached_property
    def _fields_type(self) -> type:
        """Return the class by which states and views offer the table's fields."""
        stock = {"stock_size": (int, "How many cards are left in the stock.")}
        fields = (stock if self.has_stock else {}) | offered(self.table)
        members = {name: _reader(name, *about) for name, about in fields.items()}
        return type("Fields", (Fields,), {"__slots__": (), **members})

    @cached_property
    def _shown(self) -> tuple[Shown, ...]:
        fields = (shown(name, hint, self.pack) for name, (hint, _) in offered(self.table).items())
        return tuple(filter(None, fields))

    @cached_property
    def _state_type(self) -> type[State]:
        return type("State", (self._fields_type, State), {"__slots__": ()})

    @cached_property
    def _view_type(self) -> type[View]:
        bases = self._fields_type, ShowsHands if self.shows_hands else View
        return type("View", bases, {"__slots__": ()})

    def __getstate__(self) -> dict[str, object]:
        kind, fields = type(self), vars(self).items()
        return {k: v for k, v in fields if not isinstance(getattr(kind, k, None), cached_property)}


def _spots_of(field: Shown, value: Any, seat: int | None, language: str) -> Iterator[Spot]:
    label = field.name.replace("_", " ")
    if field.kind in ("cards", "pile"):
        cards = (value,) if isinstance(value, Card) else tuple(value or ())
        if cards:
            yield Spot(label, cards[-_TOP_OF_PILE:] if field.kind == "pile" else cards, seat)
    elif value is True:
        yield Spot(label, seat=seat)
    elif value is not None and value is not False:
        words = value.describe(language) if isinstance(value, Suit) else plain(value)
        yield Spot(f"{label}: {words}", seat=seat)

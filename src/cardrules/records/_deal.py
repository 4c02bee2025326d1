"""Reads one deal of a record: its cards, its actions, its tricks and its claims."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, Final

from cardrules._checks import boolean, integer, listed
from cardrules._errors import CardRulesError, DealError, NotationError, quoted
from cardrules._native import i64
from cardrules.cards import CardSet, match_seed
from cardrules.cards.masks import count
from cardrules.core import Game, Move
from cardrules.core._action import _LONGEST_KEPT, DEAL, LONGEST_ACTION
from cardrules.core._dealing import KnownCards, read_fields
from cardrules.core._positions import Position, position_fields, read_position
from cardrules.deduction._detective import Claim
from cardrules.deduction._detectives import LogDetective, detective_of
from cardrules.kit._tricks import Tricks
from cardrules.records._faults import MOST_ACTIONS, MOST_OF_CARDS, Fault, too_many
from cardrules.records._json import as_object, check_keys, whole
from cardrules.records._record import Record
from cardrules.records._seats import Seats, in_seat_order

_TRICKS_HINT: Final = "; a whole trick belongs under the deal's key 'tricks'"
_NO_POSITION_HERE: Final = (
    "only a record's first deal may have a position, and not with a seed or tricks listed by seat"
)

_SEAT: Final = re.compile(r"\s*([0-9]{1,9})(?:\.0+)?(?:\s*:\s*|\s+)(\S.*)", re.DOTALL)
_ONE_PLAY: Final = 14  # with a numbered seat; longer text is remembered without its seat
_SLOTS: Final = 1024
_NO_CARD: Final = (None, "", "-")
_GAP: Final = re.compile(r"(?<!\S)-(?!\S)")
_PBN_DEAL: Final = re.compile(r"\s*([NESWnesw])\s*:\s*(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s*")


def has_tricks(game: Game) -> bool:
    """Say whether a game's plays may be grouped in tricks, as far as it tells."""
    return issubclass(game.table, Tricks) or (game._is_plain and "play" in game.notation.verbs)


class _Reading:
    """What some ``text`` says: a ``pair`` of a seat, if it gives one, and an action."""

    def __init__(self, text: str, seat: int | None, action: Move) -> None:
        if action is DEAL:
            raise NotationError(
                "a record does not write the action deal: begin a new entry in deals"
            )
        self.pair: Final[Any] = (seat, action)
        self.is_hidden: Final = action._size > count(action.mask)
        self.text: Final = text


class StepReader:
    """Reads recorded actions, each of which may begin with a seat's name or number."""

    def __init__(self, game: Game, seats: Seats | None) -> None:
        self.game: Final = game
        self.seats: Final = seats
        self._usual: Final = game.notation._read_before
        self._longest_known: Final[i64] = _ONE_PLAY + (0 if seats is None else seats.longest)
        self._known: Final = lru_cache(2048)(self._read_anew)
        self._latest: Final[list[_Reading | None]] = [None] * _SLOTS

    def read(self, text: str) -> _Reading:
        """Return what *text* says."""
        size: i64 = len(text)
        if not 2 <= size <= self._longest_known:
            return self._read_anew(text)
        # A seat and a card mostly tell plays apart, at a fifth of the cost of hashing the text.
        first: i64 = ord(text[0])
        rank: i64 = ord(text[size - 2])
        suit: i64 = ord(text[size - 1])
        slot = (197 * first + 17 * rank + suit) & (_SLOTS - 1)
        latest = self._latest[slot]
        if latest is not None and latest.text == text:
            return latest
        reading: _Reading = self._known(text)
        self._latest[slot] = reading
        return reading

    def _action(self, text: str) -> Any:
        read = self._usual if len(text) <= _LONGEST_KEPT else self.game.notation.read_action
        return read(text)

    def _read_anew(self, text: str) -> _Reading:
        first_error: NotationError | None = None
        for seat, rest in self._splits(text):
            try:
                return _Reading(text, seat, self._about_a_seat(rest))
            except NotationError as error:
                first_error = first_error or error
        try:  # a number may be a rank, as in "2 of clubs"
            return _Reading(text, None, self._action(text))
        except NotationError as error:
            raise first_error or error from None

    def _splits(self, text: str) -> list[tuple[int | None, str]]:
        """Return each way to take a seat off the front of *text*. A name wins over a number."""
        numbered = [_split_seat(text)]
        return numbered if self.seats is None else [*self.seats.beginning(text), *numbered]

    def _about_a_seat(self, text: str) -> Any:
        """Read an action as a log may spell it, as with a name in place of a seat's number."""
        try:
            return self._action(text)
        except NotationError:
            kind = detective_of(self.game)
            if issubclass(kind, LogDetective) and (logged := kind.read_action(text)):
                return logged
            verb, _, name = text.strip().partition(" ")
            seat = None if self.seats is None else self.seats.find(name)
            if seat is None or not self.can_read(f"{verb} {seat}"):
                raise
        return self._action(f"{verb} {seat}")

    def can_read(self, text: str) -> bool:
        """Say whether *text* is an action with no seat."""
        try:
            _Reading(text, None, self._action(text))
        except CardRulesError:
            return False
        return True


class Steps:
    """The actions and the tricks of a deal, each as a pair of any seat and an action.

    Those ``in_order`` begin with the actions, whose ``texts`` these are. Tricks that are listed
    by seat are in ``columns`` instead. If an action cannot be read, ``unreadable`` says why,
    and there are only those before it.
    """

    def __init__(
        self, reader: StepReader, deal: dict[str, Any], players: int, by_seat: bool
    ) -> None:
        self._reader: Final = reader
        self._players: Final = players
        self.texts: Final = _within_limit("actions", deal.get("actions", ()))
        self.in_order: Final[list[Any]] = []  # of LoggedStep; typed so, mypyc would copy each one
        self.columns: Final[list[list[Any]]] = []
        self.hides_cards = False
        self.unreadable: Fault | None = None
        self._read(self.texts, self.in_order)
        if deal.get("tricks") is not None:
            tricks = _within_limit("tricks", deal["tricks"])
            for row in _plays_in(reader.game, tricks, players, by_seat):
                if self.unreadable is None:
                    self._read_trick(row, by_seat)

    def _read(self, texts: list[Any], steps: list[Any]) -> None:
        reader = self._reader
        for text in texts:
            if not isinstance(text, str):
                hint = _TRICKS_HINT if isinstance(text, list) and has_tricks(reader.game) else ""
                return self._stop_at(text, f"an action must be text, not {quoted(text)}{hint}")
            try:
                reading = reader.read(text)
            except CardRulesError as error:
                return self._stop_at(text, f"{error}{_hint_for(text, reader)}")
            self.hides_cards = self.hides_cards or reading.is_hidden
            steps.append(reading.pair)
        return None

    def _read_trick(self, row: list[Any], by_seat: bool) -> None:
        plays: list[Any] = [] if by_seat else self.in_order
        self._read([text for text in row if text is not None], plays)
        if by_seat and plays and self.unreadable is None:
            seats = [seat for seat, text in enumerate(row) if text is not None]
            for seat, (named, _) in zip(seats, plays, strict=True):
                if named not in (None, seat):
                    raise Fault("bad_field", f"seat {named} plays in the column of seat {seat}")
            self.columns.append([None if text is None else plays.pop(0)[1] for text in row])

    def _stop_at(self, text: object, why: str) -> None:
        step = len(self.in_order) + len(self.columns) * self._players
        self.unreadable = Fault("bad_action", why, step)
        self.unreadable.action_text = str(text)


def _within_limit(key: str, given: object) -> list[Any]:
    items = given if isinstance(given, list) else list(listed(key, given))
    if len(items) > MOST_ACTIONS:
        raise too_many(key)
    return items


def _split_seat(text: str) -> tuple[int | None, str]:
    if len(text) > 2 and 48 <= ord(text[0]) <= 57 and text[1] == " " and 97 <= ord(text[2]) <= 122:
        return ord(text[0]) - 48, text[2:]
    match = _SEAT.fullmatch(text)
    return (None, text) if match is None else (int(match[1]), match[2])


def _hint_for(text: str, reader: StepReader) -> str:
    """Return words that point to the key which would read an unreadable action, if one would."""
    if len(text) > LONGEST_ACTION:
        return ""
    after_seat = [rest for _, rest in reader.seats.beginning(text)] if reader.seats else []
    for rest in [text, _split_seat(text)[1], *after_seat]:
        if has_tricks(reader.game) and _count_cards(reader.game, rest) > 1:
            return _TRICKS_HINT
    for gap in [] if after_seat else re.finditer(r"(?<=\S)[\s:]+", text):
        name = text[: gap.start()].strip()
        if not name.isdecimal() and reader.can_read(text[gap.end() :]):
            return f"; if {quoted(name)} is a player, list the names under the record's key 'seats'"
    return ""


def _count_cards(game: Game, text: str) -> int:
    try:
        return len(game.pack._read(text.strip().removeprefix("play")))
    except NotationError:
        return 0


def short(name: str, cards: object) -> object:
    """Return some cards as they are written, unless that is far too long to be worth reading."""
    if isinstance(cards, (str, list, tuple, dict)) and len(cards) > MOST_OF_CARDS:
        unit = "characters" if isinstance(cards, str) else "entries"
        raise Fault("too_large", f"{name} has more than {MOST_OF_CARDS:,} {unit}")
    return cards


def _plays_in(game: Game, tricks: list[Any], players: int, by_seat: bool) -> list[list[Any]]:
    """Return the text of each play of each trick. By seat, ``None`` is a card not yet played."""
    rows = []
    for number, trick in enumerate(tricks, 1):
        row = _row(game, short("a trick", trick))
        rows.append(row)
        cards = len(row) - row.count(None)
        if len(row) > players or (cards < players and number < len(tricks)):
            size = len(row) if len(row) > players else cards
            raise Fault("bad_field", f"trick {number} must have {players} cards, not {size}")
        if not by_seat and None in row[:cards]:
            raise Fault("bad_field", f"trick {number} has a gap, which needs trick_order 'seat'")
    return rows


def _row(game: Game, trick: object) -> list[Any]:
    if isinstance(trick, str):
        row: list[Any] = []
        for number, part in enumerate(_GAP.split(trick)):
            row += [None] * (number > 0)
            row += ["??" if card is None else str(card) for card in game.pack._read(part)]
        return row
    if not isinstance(trick, (list, tuple)):
        raise Fault("bad_field", f"a trick must be text or a list, not {quoted(trick)}")
    return [None if play in _NO_CARD else play for play in trick]


@lru_cache(64)
def deal_keys(game: Game) -> Collection[str]:
    """Return the keys that a deal of *game* may have."""
    tricks = ("tricks",) if has_tricks(game) else ()
    cards = ("seed", *["position"] * (game._position_type is not None), "hands", *game.deal_fields)
    return dict.fromkeys((*cards, "actions", *tricks, "stopped", "points", "totals"))


_readers: Final = lru_cache(64)(StepReader)


class RecordedDeal:
    """A deal as recorded. An unknown hand is empty, and its entry in ``sizes`` is ``None``.

    It ``is_known`` if no card that it names, in a hand, the stock or an action, is unknown. A
    ``stop`` is the points that the table set for it.
    """

    def __init__(self, record: Record, players: int, number: int) -> None:
        data, is_last = record.deals[number - 1], number == len(record.deals)
        if data is None:
            raise Fault("bad_field", "a deal must be an object, not null")
        game, seats, given = record.game, record.seats, as_object("a deal", data)
        check_keys("deal key", given, deal_keys(game))
        self.has_hands: Final = given.get("hands") is not None
        self.is_last: Final = is_last
        try:
            known = _hands(game, given["hands"] if self.has_hands else [None] * players, seats)
            named = {n: short(n, given[n]) for n in game.deal_fields if given.get(n) is not None}
            fields = read_fields(game, named, may_be_unknown=True) if named else {}
            steps = Steps(_readers(game, seats), given, len(known.hands), record.is_by_seat)
            points = _claim("points", given.get("points"), len(known.hands), seats)
            totals = _claim("totals", given.get("totals"), len(known.hands), seats)
            seed = None if given.get("seed") is None else match_seed(whole(given["seed"]))
            stop = _stop(given.get("stopped"), points, players)
            if given.get("position") is not None:
                if seed is not None or steps.columns or number > 1:
                    raise CardRulesError(_NO_POSITION_HERE)
                fields["position"] = _position(record, given["position"], known)
        except DealError as error:
            raise Fault("impossible_deal", str(error)) from None
        except NotationError as error:
            raise Fault("bad_cards", str(error)) from None
        except (CardRulesError, TypeError) as error:
            raise Fault("bad_field", str(error)) from None
        self.hands: Final[tuple[CardSet, ...]] = known.hands
        self.sizes: Final = known.sizes
        self.fields: Final[Mapping[str, Any]] = fields
        self.seed: Final = seed
        self.steps: Final = steps
        self.stop: Final = stop if steps.unreadable is None else None
        self.points: Final = points if steps.unreadable is None else None
        self.totals: Final = totals if steps.unreadable is None else None
        is_stock_known = all(fields.get("stock", ()))
        self.is_known: Final = known.is_whole and not steps.hides_cards and is_stock_known
        is_scored = self.points is not None or self.totals is not None
        self.must_end: Final = (is_scored or not is_last) and not (stop or steps.unreadable)
        self.is_score_alone: Final = is_scored and not (stop or steps.in_order or steps.columns)


def _hands(game: Game, given: object, seats: Seats | None) -> KnownCards:
    short("hands", given)
    hands = in_seat_order("hands", _from_pbn(given) if isinstance(given, str) else given, seats)
    if isinstance(hands, (list, tuple)):
        for hand in hands:
            short("a hand", hand)
    return KnownCards(game.pack, hands)


def _claim(key: str, given: object, players: int, seats: Seats | None) -> Claim | None:
    if given is None:
        return None
    numbers = listed(key, in_seat_order(key, given, seats), players)
    return tuple(
        [n if n is None or type(n) is int else integer(f"each of {key}", whole(n)) for n in numbers]
    )


def _stop(is_stopped: object, points: Claim | None, players: int) -> Any:
    if is_stopped is None or not boolean("stopped", is_stopped):
        return None
    if points is not None and None in points:
        raise CardRulesError("the points of a stopped deal must be given for every seat, or none")
    return points or (0,) * players


def _position(record: Record, given: object, known: KnownCards) -> Position:
    facts = {name: whole(short(name, fact)) for name, fact in as_object("position", given).items()}
    check_keys("field of a position", facts, position_fields(record.game))
    if None not in known.sizes:
        facts.setdefault("hand_sizes", known.sizes)
    return read_position(record.game, record.rules(), facts, known.hands)


def _from_pbn(text: str) -> list[str | None]:
    """Return the hands in the value of PBN's Deal tag, from north's."""
    found = _PBN_DEAL.fullmatch(text)
    if found is None:
        wanted = "a list, or PBN's Deal value: N:, E:, S: or W:, and then four hands"
        raise Fault("bad_field", f"hands must be {wanted}; not {quoted(text)}")
    first = "NESW".index(found[1].upper())
    hands = [found[2 + (seat - first) % 4] for seat in range(4)]
    return [None if hand == "-" else hand for hand in hands]

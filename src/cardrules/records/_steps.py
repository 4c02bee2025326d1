"""Reads the actions and the tricks of a recorded deal."""

import re
from typing import Any, Final, final

from cardrules._errors import CardRulesError, NotationError, quoted
from cardrules._memo import Memo
from cardrules._native import i64
from cardrules.core._action import Deal, Hidden
from cardrules.core._game import Game
from cardrules.core._notation import LONGEST_ACTION
from cardrules.records._faults import MOST_OF_CARDS, Fault
from cardrules.records._seats import Seats

TRICKS_HINT: Final = "; a whole trick belongs under the deal's key 'tricks'"

_SEAT: Final = re.compile(r"\s*([0-9]{1,9})(?:\.0+)?(?:\s*:\s*|\s+)(\S.*)", re.DOTALL)
_ONE_PLAY: Final = 14  # with a numbered seat; longer text is remembered without its seat
_SLOTS: Final = 1024
_LONGEST_COMMON: Final = 20
_NO_CARD: Final = (None, "", "-")
_GAP: Final = re.compile(r"(?<!\S)-(?!\S)")


@final
class Reading:
    """What some ``text`` says: a ``pair`` of a seat, if it gives one, and an action."""

    __slots__ = ("is_hidden", "pair", "text")

    def __init__(self, text: str, seat: int | None, action: object, is_hidden: bool) -> None:
        self.text: Final = text
        self.pair: Final[Any] = (seat, action)
        self.is_hidden: Final = is_hidden


@final
class ActionReader:
    """Reads the text of one game's actions, with no seat in front."""

    def __init__(self, game: Game) -> None:
        self._game: Final = game
        self._known: Final = Memo(self._read_anew, 1 << 15)

    def read(self, text: str) -> Reading:
        """Return what *text* says."""
        if len(text) > _LONGEST_COMMON:
            return self._read_anew(text)
        reading: Reading = self._known.of(text)
        return reading

    def _read_anew(self, text: str) -> Reading:
        action = self._game.notation.read_action(text)
        if isinstance(action, Deal):
            raise NotationError(
                "a record does not write the action deal: begin a new entry in deals"
            )
        return Reading(text, None, action, isinstance(action, Hidden))


_actions_of: Final = Memo(ActionReader, 64)


@final
class StepReader:
    """Reads recorded actions, each of which may begin with a seat's name or number."""

    def __init__(self, game: Game, seats: Seats | None) -> None:
        self.game: Final = game
        self.seats: Final = seats
        self._actions: Final[ActionReader] = _actions_of.of(game)
        self._longest_known: Final = _ONE_PLAY + (0 if seats is None else seats.longest)
        self._known: Final = Memo(self._read_anew, 2048)
        self._latest: Final[list[Reading | None]] = [None] * _SLOTS

    def read(self, text: str) -> Reading:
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
        reading: Reading = self._known.of(text)
        self._latest[slot] = reading
        return reading

    def _read_anew(self, text: str) -> Reading:
        first_error: NotationError | None = None
        for seat, rest in self._splits(text):
            try:
                action = self._about_a_seat(rest)
                return Reading(text, seat, action.pair[1], action.is_hidden)
            except NotationError as error:
                first_error = first_error or error
        try:  # a number may be a rank, as in "2 of clubs"
            return self._actions.read(text)
        except NotationError as error:
            raise first_error or error from None

    def _splits(self, text: str) -> list[tuple[int | None, str]]:
        """Return each way to take a seat off the front of *text*. A name wins over a number."""
        if self.seats is None:
            return [_split_seat(text)]
        return [*self.seats.beginning(text), _split_seat(text)]

    def _about_a_seat(self, text: str) -> Reading:
        """Read an action, in which a name may follow the verb in place of a seat's number."""
        try:
            return self._actions.read(text)
        except NotationError:
            verb, _, name = text.strip().partition(" ")
            seat = None if self.seats is None else self.seats.find(name)
            if seat is None or not self.can_read(f"{verb} {seat}"):
                raise
        return self._actions.read(f"{verb} {seat}")

    def can_read(self, text: str) -> bool:
        """Say whether *text* is an action with no seat."""
        try:
            self._actions.read(text)
        except CardRulesError:
            return False
        return True


def _split_seat(text: str) -> tuple[int | None, str]:
    if len(text) > 2 and 48 <= ord(text[0]) <= 57 and text[1] == " " and text[2].isalpha():
        return ord(text[0]) - 48, text[2:]
    match = _SEAT.fullmatch(text)
    return (None, text) if match is None else (int(match[1]), match[2])


def hint_for(text: str, reader: StepReader, has_tricks: bool) -> str:
    """Return words that point to the key which would read an unreadable action, if one would."""
    if len(text) > LONGEST_ACTION:
        return ""
    after_seat = [rest for _, rest in reader.seats.beginning(text)] if reader.seats else []
    for rest in [text, _split_seat(text)[1], *after_seat]:
        if has_tricks and _count_cards(reader.game, rest) > 1:
            return TRICKS_HINT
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


def plays_in(
    game: Game, tricks: tuple[object, ...], players: int, by_seat: bool
) -> list[list[Any]]:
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
            raise Fault(
                "bad_field", f"trick {number} has a gap, which needs the trick_order 'seat'"
            )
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

"""Reads the actions and the tricks of a recorded deal."""

import re
from typing import Any, Final, final

from cardrules._checks import listed
from cardrules._errors import CardRulesError, NotationError, quoted
from cardrules._memo import Memo
from cardrules.core._action import Action, Deal, Hidden
from cardrules.core._game import Game
from cardrules.core._notation import LONGEST_ACTION
from cardrules.records._faults import Fault
from cardrules.records._seats import Seats

TRICKS_HINT: Final = "; a whole trick belongs under the deal's key 'tricks'"

_SEAT: Final = re.compile(r"\s*([0-9]{1,9})(?:\.0+)?(?:\s*:\s*|\s+)(\S.*)", re.DOTALL)
_LONGEST_REMEMBERED: Final = 14  # one card and a seat; longer text is remembered without its seat
_LONGEST_COMMON: Final = 20
_NO_CARD: Final = (None, "", "-")
_GAP: Final = re.compile(r"(?<!\S)-(?!\S)")


@final
class Reading:
    """What some text says: a ``pair`` of a seat, if it gives one, and an action."""

    __slots__ = ("is_hidden", "pair")

    def __init__(self, seat: int | None, action: Action) -> None:
        if isinstance(action, Deal):
            raise NotationError(
                "a record does not write the action deal: begin a new entry in deals"
            )
        self.pair: Final[Any] = (seat, action)
        self.is_hidden: Final = isinstance(action, Hidden)


@final
class StepReader:
    """Reads the text of one game's recorded actions."""

    def __init__(self, game: Game) -> None:
        self.game: Final = game
        self._actions: Final = Memo(game.notation.read_action, 1 << 15)
        self._known: Final = Memo(self._numbered, 8192)

    def read(self, text: str, seats: Seats | None) -> Reading:
        """Return what *text* says, where it may begin with a seat's name or number."""
        if seats is not None:
            return self._named(text, seats)
        if len(text) > _LONGEST_REMEMBERED:
            return self._numbered(text)
        reading: Reading = self._known.of(text)
        return reading

    def _read_action(self, text: str) -> Any:
        if len(text) > _LONGEST_COMMON:
            return self.game.notation.read_action(text)
        return self._actions.of(text)

    def _numbered(self, text: str) -> Reading:
        seat, rest = _split_seat(text)
        try:
            return Reading(seat, self._read_action(rest))
        except NotationError as error:
            try:  # the number may be a rank, as in "2 of clubs"
                return Reading(None, self._read_action(text))
            except NotationError:
                raise error from None

    def _named(self, text: str, seats: Seats) -> Reading:
        errors = []
        for seat, rest in seats.beginning(text):
            try:
                return Reading(seat, self._about_a_seat(rest, seats))
            except NotationError as error:
                errors.append(error)
        try:
            number, rest = _split_seat(text)
            return Reading(number, self._about_a_seat(rest, seats))
        except NotationError as error:
            errors.append(error)
        try:
            return Reading(None, self._read_action(text))
        except NotationError:
            raise errors[0] from None

    def _about_a_seat(self, text: str, seats: Seats) -> Action:
        """Read an action, in which a name may follow the verb in place of a seat's number."""
        try:
            action: Action = self._read_action(text)
        except NotationError:
            verb, _, name = text.strip().partition(" ")
            seat = seats.find(name)
            if seat is None:
                raise
            action = self._read_action(f"{verb} {seat}")
        return action

    def can_read(self, text: str) -> bool:
        """Say whether *text* is an action with no seat."""
        try:
            self._read_action(text)
        except CardRulesError:
            return False
        return True


reader_of: Final = Memo(StepReader, 64)


def _split_seat(text: str) -> tuple[int | None, str]:
    if len(text) > 2 and 48 <= ord(text[0]) <= 57 and text[1] == " " and text[2].isalpha():
        return ord(text[0]) - 48, text[2:]
    match = _SEAT.fullmatch(text)
    return (None, text) if match is None else (int(match[1]), match[2])


def hint_for(text: str, reader: StepReader, seats: Seats | None, has_tricks: bool) -> str:
    """Return words that point to the key which would read an unreadable action, if one would."""
    if len(text) > LONGEST_ACTION:
        return ""
    after_seat = [rest for _, rest in seats.beginning(text)] if seats else []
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


def plays_in(game: Game, tricks: object, players: int, by_seat: bool) -> list[list[Any]]:
    """Return the text of each play of each trick. By seat, ``None`` is a card not yet played."""
    rows = [_row(game, trick) for trick in listed("tricks", tricks)]
    for number, row in enumerate(rows, 1):
        cards = len(row) - row.count(None)
        if len(row) > players or (cards < players and number < len(rows)):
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

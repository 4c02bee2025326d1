"""Reads one deal of a record."""

import re
from collections.abc import Mapping
from typing import Any, Final, TypeAlias, final

from cardrules._checks import integer, listed
from cardrules._errors import CardRulesError, DealError, NotationError, quoted
from cardrules._memo import Memo
from cardrules.cards import CardSet
from cardrules.core._dealing import KnownCards, read_fields
from cardrules.core._game import Game
from cardrules.deduction._detective import Detective, detective_of
from cardrules.deduction._trick_clues import TrickDetective
from cardrules.records._faults import MOST_ACTIONS, Fault, too_many
from cardrules.records._record import Record, as_object, check_keys, whole
from cardrules.records._seats import Seats, in_seat_order
from cardrules.records._steps import TRICKS_HINT, StepReader, hint_for, plays_in, short

Claim: TypeAlias = tuple[int | None, ...]
"""A number for each seat, or ``None`` where a record does not say."""

_PBN_DEAL: Final = re.compile(r"\s*([NESWnesw])\s*:\s*(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s*")


def has_tricks(game: Game) -> bool:
    """Say whether a game's plays may be grouped in tricks, as far as it tells."""
    kind = detective_of(game)
    return issubclass(kind, TrickDetective) or (kind is Detective and "play" in game.notation.verbs)


def deal_keys(game: Game) -> tuple[str, ...]:
    """Return the keys that a deal of *game* may have."""
    tricks = ("tricks",) if has_tricks(game) else ()
    return ("hands", *game.deal_fields, "actions", *tricks, "points", "totals")


@final
class DealReader:
    """What reading any deal of one game takes, at a table with these seats."""

    def __init__(self, table: tuple[Game, Seats | None]) -> None:
        game, seats = table
        self.game: Final = game
        self.seats: Final = seats
        self.pack: Final = game.pack
        self.fields: Final = game.deal_fields
        self.keys: Final = dict.fromkeys(deal_keys(game))
        self.steps: Final = StepReader(game, seats)


_readers: Final = Memo(DealReader, 64)


def reader_for(record: Record) -> DealReader:
    """Return the reader of a record's deals."""
    reader: DealReader = _readers.of((record.game, record.seats))
    return reader


@final
class RecordedDeal:
    """A deal as recorded. An unknown hand is empty, and its entry in ``sizes`` is ``None``.

    If an action cannot be read, ``steps`` are those before it and ``unreadable`` says why.
    Tricks that are listed by seat are not among the steps, but in ``columns``.
    """

    def __init__(
        self, reader: DealReader, players: int, is_by_seat: bool, data: object, is_last: bool
    ) -> None:
        if data is None:
            raise Fault("bad_field", "a deal must be an object, not null")
        given = as_object("a deal", data)
        check_keys("deal key", given, reader.keys)
        self.hands: tuple[CardSet, ...]
        self.sizes: tuple[int | None, ...]
        self.fields: Mapping[str, Any]
        self.steps: list[Any] = []  # of LoggedStep; typed so, mypyc would copy each one
        self.columns: list[list[Any]] = []
        self.points: Claim | None = None
        self.totals: Claim | None = None
        self.has_hands = given.get("hands") is not None
        self.is_known = True
        self.is_last: Final = is_last
        self._reader: Final = reader
        try:
            self._read_hands(given["hands"] if self.has_hands else [None] * players)
            named = {n: short(n, given[n]) for n in reader.fields if given.get(n) is not None}
            self.fields = read_fields(reader.game, named, may_be_unknown=True)
            self.texts: tuple[object, ...] = _within_limit("actions", given.get("actions", ()))
            unreadable = self._read_steps(self.texts, self.steps)
            if given.get("tricks") is not None:
                tricks = _within_limit("tricks", given["tricks"])
                rows = plays_in(reader.game, tricks, len(self.hands), is_by_seat)
                unreadable = unreadable or self._read_tricks(rows, is_by_seat)
            self.points = self._claim("points", given.get("points"))
            self.totals = self._claim("totals", given.get("totals"))
        except DealError as error:
            raise Fault("impossible_deal", str(error)) from None
        except NotationError as error:
            raise Fault("bad_cards", str(error)) from None
        except (CardRulesError, TypeError) as error:
            raise Fault("bad_field", str(error)) from None
        self.unreadable: Final = unreadable
        if unreadable is not None:
            self.points = self.totals = None
        self.is_known = self.is_known and _stock_suffices(reader.game, self.fields, self.steps)
        is_scored = self.points is not None or self.totals is not None
        self.must_end: Final = unreadable is None and (is_scored or not is_last)
        self.is_score_alone: Final = is_scored and not self.steps and not self.columns

    def _read_hands(self, given: object) -> None:
        short("hands", given)
        written = _from_pbn(given) if isinstance(given, str) else given
        hands = in_seat_order("hands", written, self._reader.seats)
        if isinstance(hands, (list, tuple)):
            for hand in hands:
                short("a hand", hand)
        known = KnownCards(self._reader.pack, hands)
        self.hands, self.sizes, self.is_known = known.hands, known.sizes, known.is_whole

    def _read_steps(self, texts: tuple[object, ...], steps: list[Any]) -> Fault | None:
        reader = self._reader.steps
        for text in texts:
            if not isinstance(text, str):
                hint = TRICKS_HINT if isinstance(text, list) and has_tricks(reader.game) else ""
                return self._bad_action(text, f"an action must be text, not {quoted(text)}{hint}")
            try:
                reading = reader.read(text)
            except CardRulesError as error:
                hint = hint_for(text, reader, has_tricks(reader.game))
                return self._bad_action(text, f"{error}{hint}")
            if reading.is_hidden:
                self.is_known = False
            steps.append(reading.pair)
        return None

    def _read_tricks(self, rows: list[list[Any]], by_seat: bool) -> Fault | None:
        for row in rows:
            plays: list[Any] = [] if by_seat else self.steps
            unreadable = self._read_steps(tuple([text for text in row if text is not None]), plays)
            if unreadable is not None:
                return unreadable
            if by_seat and plays:
                seats = [seat for seat, text in enumerate(row) if text is not None]
                for seat, (named, _) in zip(seats, plays, strict=True):
                    if named not in (None, seat):
                        raise Fault("bad_field", f"seat {named} plays in the column of seat {seat}")
                self.columns.append([None if text is None else plays.pop(0)[1] for text in row])
        return None

    def _bad_action(self, text: object, why: str) -> Fault:
        fault = Fault("bad_action", why, len(self.steps) + len(self.columns) * len(self.hands))
        fault.action_text = str(text)
        return fault

    def _claim(self, key: str, given: object) -> Claim | None:
        if given is None:
            return None
        numbers = listed(key, in_seat_order(key, given, self._reader.seats))
        if len(numbers) != len(self.hands):
            raise CardRulesError(f"{key} must have {len(self.hands)} entries, not {len(numbers)}")
        return tuple([n if n is None or type(n) is int else _whole(key, n) for n in numbers])


def _stock_suffices(game: Game, fields: Mapping[str, Any], steps: list[Any]) -> bool:
    """Say whether the stock is given as far as the steps draw from it."""
    if not game.has_stock:
        return True
    stock = fields.get("stock", ())
    return all(stock) and len(stock) >= len([step for step in steps if step[1].verb == "draw"])


def _within_limit(key: str, given: object) -> tuple[object, ...]:
    items: tuple[object, ...] = listed(key, given)
    if len(items) > MOST_ACTIONS:
        raise too_many(key)
    return items


def _whole(key: str, number: object) -> int:
    return integer(f"each of {key}", whole(number))


def _from_pbn(text: str) -> list[str | None]:
    """Return the hands in the value of PBN's Deal tag, from north's."""
    found = _PBN_DEAL.fullmatch(text)
    if found is None:
        wanted = "a list, or PBN's Deal value: N:, E:, S: or W:, and then four hands"
        raise Fault("bad_field", f"hands must be {wanted}; not {quoted(text)}")
    first = "NESW".index(found[1].upper())
    hands = [found[2 + (seat - first) % 4] for seat in range(4)]
    return [None if hand == "-" else hand for hand in hands]

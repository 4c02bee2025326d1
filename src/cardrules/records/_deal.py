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
from cardrules.records._faults import Fault
from cardrules.records._json import as_object, check_keys, whole
from cardrules.records._record import Record
from cardrules.records._seats import Seats, in_seat_order
from cardrules.records._steps import StepReader, Steps, has_tricks, short

Claim: TypeAlias = tuple[int | None, ...]
"""A number for each seat, or ``None`` where a record does not say."""

_PBN_DEAL: Final = re.compile(r"\s*([NESWnesw])\s*:\s*(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s*")


def deal_keys(game: Game) -> tuple[str, ...]:
    """Return the keys that a deal of *game* may have."""
    tricks = ("tricks",) if has_tricks(game) else ()
    return ("hands", *game.deal_fields, "actions", *tricks, "points", "totals")


_keys_of: Final = Memo(lambda game: dict.fromkeys(deal_keys(game)), 64)
_readers: Final = Memo(lambda key: StepReader(*key), 64)


@final
class RecordedDeal:
    """A deal as recorded. An unknown hand is empty, and its entry in ``sizes`` is ``None``.

    It ``is_known`` if no card that it names, in a hand, the stock or an action, is unknown.
    """

    def __init__(self, record: Record, players: int, data: object, is_last: bool) -> None:
        if data is None:
            raise Fault("bad_field", "a deal must be an object, not null")
        game, seats, given = record.game, record.seats, as_object("a deal", data)
        check_keys("deal key", given, _keys_of.of(game))
        self.has_hands: Final = given.get("hands") is not None
        self.is_last: Final = is_last
        try:
            known = _hands(game, given["hands"] if self.has_hands else [None] * players, seats)
            named = {n: short(n, given[n]) for n in game.deal_fields if given.get(n) is not None}
            fields = read_fields(game, named, may_be_unknown=True)
            steps = Steps(_readers.of((game, seats)), given, len(known.hands), record.is_by_seat)
            points = _claim("points", given.get("points"), len(known.hands), seats)
            totals = _claim("totals", given.get("totals"), len(known.hands), seats)
        except DealError as error:
            raise Fault("impossible_deal", str(error)) from None
        except NotationError as error:
            raise Fault("bad_cards", str(error)) from None
        except (CardRulesError, TypeError) as error:
            raise Fault("bad_field", str(error)) from None
        self.hands: Final[tuple[CardSet, ...]] = known.hands
        self.sizes: Final = known.sizes
        self.fields: Final[Mapping[str, Any]] = fields
        self.steps: Final = steps
        self.points: Final = points if steps.unreadable is None else None
        self.totals: Final = totals if steps.unreadable is None else None
        self.is_known: Final = (
            known.is_whole and not steps.hides_cards and all(fields.get("stock", ()))
        )
        is_scored = self.points is not None or self.totals is not None
        self.must_end: Final = steps.unreadable is None and (is_scored or not is_last)
        self.is_score_alone: Final = is_scored and not steps.in_order and not steps.columns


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
    numbers = listed(key, in_seat_order(key, given, seats))
    if len(numbers) != players:
        raise CardRulesError(f"{key} must have {players} entries, not {len(numbers)}")
    return tuple(
        [n if n is None or type(n) is int else integer(f"each of {key}", whole(n)) for n in numbers]
    )


def _from_pbn(text: str) -> list[str | None]:
    """Return the hands in the value of PBN's Deal tag, from north's."""
    found = _PBN_DEAL.fullmatch(text)
    if found is None:
        wanted = "a list, or PBN's Deal value: N:, E:, S: or W:, and then four hands"
        raise Fault("bad_field", f"hands must be {wanted}; not {quoted(text)}")
    first = "NESW".index(found[1].upper())
    hands = [found[2 + (seat - first) % 4] for seat in range(4)]
    return [None if hand == "-" else hand for hand in hands]

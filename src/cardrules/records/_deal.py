"""Reads one deal of a record."""

import re
from collections.abc import Mapping
from typing import Any, Final, final

from cardrules._checks import integers, listed
from cardrules._errors import CardRulesError, DealError, NotationError, quoted
from cardrules.cards._cards import CardSet
from cardrules.core._action import Action, Deal, Hidden
from cardrules.core._game import Game
from cardrules.core._given import KnownCards
from cardrules.records._faults import Fault
from cardrules.records._record import as_object, check_keys

Step = tuple[int | None, Action]

_SEAT: Final = re.compile(r"\s*([0-9]{1,9})(?:\s*:\s*|\s+)(\S.*)", re.DOTALL)
_MOST_REMEMBERED: Final = 8192
_LONGEST_REMEMBERED: Final = 14  # one card and a seat; actions on more seldom come again
_steps_read: Final[dict[Game, dict[str, Any]]] = {}


@final
class RecordedDeal:
    """A deal as recorded. An unknown hand is empty, and its entry in ``sizes`` is ``None``.

    If an action cannot be read, ``steps`` are those before it and ``unreadable`` says why.
    """

    def __init__(self, game: Game, players: int, data: object) -> None:
        if data is None:
            raise Fault("bad_field", "a deal must be an object, not null")
        given = as_object("a deal", data)
        check_keys("deal key", given, ("hands", "actions", "points", *game.deal_fields))
        self.hands: tuple[CardSet, ...]
        self.sizes: tuple[int | None, ...]
        self.fields: Mapping[str, Any] = {}
        self.steps: list[Any] = []  # of Step; typed so, mypyc would copy each one
        self.points: tuple[int, ...] | None = None
        self.unreadable: Fault | None = None
        self.has_hands = given.get("hands") is not None
        self.is_known = True
        try:
            self._read_hands(game, given["hands"] if self.has_hands else [None] * players)
            named = {name: given[name] for name in game.deal_fields if given.get(name) is not None}
            self.fields = game.dealing.read_fields(named, game.pack._read)
            self._read_steps(game, listed("actions", given.get("actions", ())))
            if given.get("points") is not None:
                self.points = integers("points", given["points"], len(self.hands))
        except DealError as error:
            raise Fault("impossible_deal", str(error)) from None
        except NotationError as error:
            raise Fault("bad_cards", str(error)) from None
        except (CardRulesError, TypeError) as error:
            raise Fault("bad_field", str(error)) from None
        self.is_known = self.is_known and game.dealing.fields_suffice(self.fields, self.steps)

    def _read_hands(self, game: Game, given: object) -> None:
        known = KnownCards(game.pack, given)
        self.hands, self.sizes, self.is_known = known.hands, known.sizes, known.is_whole

    def _read_steps(self, game: Game, texts: tuple[object, ...]) -> None:
        remembered = _steps_read.setdefault(game, {})
        for text in texts:
            if not isinstance(text, str):
                self._stop(f"an action must be text, not {quoted(text)}")
                return
            step: Any = remembered.get(text)
            if step is None:
                try:
                    step = read_step(game, text)
                except CardRulesError as error:
                    self._stop(str(error))
                    return
                if isinstance(step[1], Hidden):
                    self.is_known = False
                elif len(text) <= _LONGEST_REMEMBERED:
                    if len(remembered) >= _MOST_REMEMBERED:
                        remembered.clear()
                    remembered[text] = step
            self.steps.append(step)

    def _stop(self, why: str) -> None:
        self.unreadable = Fault("bad_action", why, len(self.steps))


def _split_seat(text: str) -> tuple[int | None, str]:
    if len(text) > 2 and 48 <= ord(text[0]) <= 57 and text[1] == " " and text[2].isalpha():
        return ord(text[0]) - 48, text[2:]
    match = _SEAT.fullmatch(text)
    return (None, text) if match is None else (int(match[1]), match[2])


def read_step(game: Game, text: str) -> Step:
    """Return the seat, if one is given, and the action in the text of a recorded action."""
    seat, rest = _split_seat(text)
    if seat is None:
        action = game.notation.read_action(text)
    else:
        try:
            action = game.notation.read_action(rest)
        except NotationError as error:
            try:
                seat, action = (
                    None,
                    game.notation.read_action(text),
                )  # the number may be a rank, as in "2 of clubs"
            except NotationError:
                raise error from None
    if isinstance(action, Deal):
        raise NotationError("a record does not write the action deal: begin a new entry in deals")
    return seat, action

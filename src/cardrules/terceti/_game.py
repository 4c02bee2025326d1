"""Terceti, as the rest of the library meets it."""

from collections.abc import Iterator, Sequence
from typing import Any

from cardrules import core
from cardrules.cards import Seed
from cardrules.core import Game, Given, Phrase, Spot, register
from cardrules.core._action import Pass
from cardrules.core._dealing import GivenHands, start_match
from cardrules.kit._trick_fields import last_trick_spot, trick_spots
from cardrules.terceti import _play
from cardrules.terceti._actions import Ask, Declare, Play
from cardrules.terceti._detective import Detective
from cardrules.terceti._encoding import Encoding
from cardrules.terceti._events import EVENT_TYPES, events_of
from cardrules.terceti._options import ORDER, PRESETS, Rules, Start
from cardrules.terceti._policy import Policy
from cardrules.terceti._result import Result
from cardrules.terceti._sampling import Sampling
from cardrules.terceti._scoring import NOBODY, claim_spoken
from cardrules.terceti._state import Position, State, View, by_pair

_CANTONS = Phrase("cantons: {won}", "số cantó: {won}", "cantons: {won}")
_THIRDS = Phrase("thirds taken: {taken}", "phần ba đã ăn: {taken}", "terços fets: {taken}")
_MA = Phrase("mà", "mà (đi đầu)", "mà")
_CERCAR = Phrase("a cercar-les: {suit}", "a cercar-les: {suit}", "a cercar-les: {suit}")
_LACKS = Phrase("lacks", "thiếu", "li manca")
_DECLARING = Phrase("declarations", "báo bộ", "es canta")
_CAPOT = Phrase("capot")
_CANTO = Phrase("won the cantó", "thắng cantó", "guanya el cantó")
_ASKING = Phrase("ask seat {seat}?", "hỏi nhà {seat}?", "demanau al jugador {seat}?")


class Terceti(Game):
    """The game of Terceti."""

    name = "terceti"
    title = "Terceti"
    order = ORDER
    presets = PRESETS
    table = _play.Terceti
    actions = (Play, Declare, Ask, Pass)
    clockwise = False

    _state_type, _view_type, _start_type = State, View, Start
    _detective, _sampling, _encoding, _policy = Detective, Sampling, Encoding, Policy
    _position_type = Position
    _packet = 5  # always from seat 0, so that who deals has no effect on the cards
    has_pairs = True
    _event_types = EVENT_TYPES
    _events = staticmethod(events_of)

    def spots(self, view: View, language: str) -> Iterator[Spot]:
        """Show the trick, the count, and each seat's calls."""
        yield Spot(_CANTONS.describe(language, won="{}-{}".format(*view.cantons_won)))
        yield Spot(_THIRDS.describe(language, taken="{}-{}".format(*view.thirds)))
        if view.questioned is not None:
            about = _ASKING, view.questioned
            yield Spot(_ASKING.describe(language, seat=view.questioned), about=about)
        elif view.calling is not None:
            yield Spot(_DECLARING.describe(language))
        yield from trick_spots(view.trick, view.leader, 4, language)
        yield Spot(_MA.describe(language), seat=view.opener)
        if view.cercar is not None:
            yield Spot(_CERCAR.describe(language, suit=view.cercar), seat=view.opener)
        by_seat = zip(view.declarations, view.missing_cards, view.last_tricks, strict=True)
        for seat, (declarations, missing, trick) in enumerate(by_seat):
            for declaration in declarations:
                yield Spot(declaration.describe(language), seat=seat)
            if missing:
                yield Spot(_LACKS.describe(language), tuple(missing), seat)
            if trick is not None and trick.winner == seat:
                yield last_trick_spot(trick, language)

    def _ending(self, view: View, result: Result, language: str) -> Iterator[Spot]:
        yield from (Spot(_CAPOT.describe(language), seat=seat) for seat in result.capot)
        yield from (Spot(_CANTO.describe(language), seat=seat) for seat in result.canto_winners)

    @staticmethod
    def _announced(told: Any, table: _play.Terceti) -> object:
        if table.race.ma == NOBODY:
            return told.opener
        if table.questioned == NOBODY:
            return claim_spoken(told.declarations[table.declarer])
        return told.missing_cards[table.questioned].mask

    def _start(self, rules: Rules, common: core.Start, given: Given) -> Start:
        dealer, opener = given.seat("dealer", 4), given.seat("opener", 4)
        return Start(
            by_pair("scores", common.scores, rules.target - 1),
            common.deal_number,
            by_pair("cantons_won", given.fields.get("cantons_won"), rules.cantons - 1),
            given.lot("dealer", 4) if dealer is None else dealer,
            opener,
        )


GAME = Terceti()
register(GAME)


def new_game(
    rules: Rules | str = "default",
    *,
    seed: Seed | None = None,
    hands: GivenHands | None = None,
    deal_seed: Seed | None = None,
    scores: Sequence[int] | None = None,
    cantons_won: Sequence[int] | None = None,
    deal_number: int = 1,
    dealer: int | None = None,
    opener: int | None = None,
    **options: object,
) -> State:
    """Start a match of Terceti under some *rules* or a preset's name, with any *options* changed.

    *hands* fix the first deal, and the *seed* deals the rest. By default the *dealer* is
    drawn by lot, and the *opener* is whoever holds the five of oros. A *deal_seed* deals
    the first deal alone.
    """
    state: State = start_match(GAME, **locals())
    return state

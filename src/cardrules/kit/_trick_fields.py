"""What everyone sees of tricks: their fields, their events, and their spots on the table."""

from collections.abc import Iterator

from cardrules.cards import Card, Suit
from cardrules.cards.masks import index_of
from cardrules.core import CardPlayed, Event, Phrase, Spot, Step
from cardrules.core._events import TrickWon
from cardrules.core._state import Fields
from cardrules.kit._tricks import Tricks
from cardrules.tricks import Trick

_TRICK = Phrase("played", "đã đánh", "ha tirat")
_LAST_TRICK = Phrase("last trick", "vòng trước", "darrera jugada")


class TrickFields(Fields):
    """The public fields of every trick game."""

    __slots__ = ()
    _table: Tricks

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the current trick, in the order played."""
        return self._table.trick()

    @property
    def voids(self) -> tuple[tuple[Suit, ...], ...]:
        """For each seat, the suits that it has failed to follow."""
        table, suits = self._table, self._table.plays._pack.suits
        return tuple(
            tuple(suit for lane, suit in enumerate(suits) if table.voids(seat) >> 13 * lane & 1)
            for seat in range(table.players)
        )


def _tricks_back(table: Tricks) -> Iterator[Trick]:
    while isinstance(before := table._before, Tricks):
        if table.taken != before.taken:
            yield _finished(before, table)
        table = before


def finished_tricks(table: Tricks) -> tuple[Trick, ...]:
    """Return the tricks that have been finished at a table and those before it."""
    return tuple(_tricks_back(table))[::-1]


def last_trick(table: Tricks) -> Trick | None:
    """Return the latest of those, if there is any."""
    return next(_tricks_back(table), None)


def _finished(before: Tricks, after: Tricks) -> Trick:
    last = before.plays._pack.at(index_of(after.gone & ~before.gone))
    return Trick(before.leader, (*before.trick(), last), after.winner)


def trick_events(step: Step) -> Iterator[Event]:
    """Yield the play of a card, and the winning of the trick if it was the last to it."""
    yield CardPlayed(step.ply, step.seat, step.action.card)
    if not step.after.led:
        yield TrickWon(step.ply, step.after.winner, _finished(step.before, step.after).cards)


def trick_spots(cards: tuple[Card, ...], leader: int, players: int, language: str) -> list[Spot]:
    """Return the spots of a trick in progress."""
    label = _TRICK.describe(language)
    return [Spot(label, (c,), at % players, kind="trick") for at, c in enumerate(cards, leader)]


def last_trick_spot(trick: Trick, language: str) -> Spot:
    """Return the spot of a trick that has been taken."""
    return Spot(_LAST_TRICK.describe(language), trick.cards, trick.winner)

"""What everyone sees of tricks: their fields, events and spots, and a position of them."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from cardrules._checks import listed, one_of
from cardrules._errors import DealError
from cardrules._language import fold
from cardrules.cards import Card, CardSet, Pack, Suit
from cardrules.cards.masks import index_of
from cardrules.core import CardPlayed, Event, Phrase, Spot, Step, tables_to
from cardrules.core._events import TrickWon
from cardrules.core._positions import Facts, Position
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


def finished_tricks(table: Tricks) -> tuple[Trick, ...]:
    """Return the tricks that have been finished at a table and those before it."""
    tables: list[Any] = tables_to(table)
    return tuple(_finished(a, b) for a, b in itertools.pairwise(tables) if a.taken != b.taken)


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


@attrs.frozen(kw_only=True)
class TrickPosition(Position):
    """The ``trick`` in progress, each seat's ``voids``, and the cards ``played`` before it."""

    trick: tuple[Card, ...]
    voids: tuple[tuple[Suit, ...], ...]
    played: CardSet

    def _places(self) -> Iterable[tuple[str, Iterable[Card]]]:
        return ("the trick", self.trick), ("the finished tricks", self.played)


def trick_facts(facts: Facts, may_be_empty: bool = False) -> dict[str, Any]:
    """Return the fields of a :class:`TrickPosition`, but for ``played``, checked."""
    trick, players = facts.pack.sequence(facts.get("trick", "")), facts.players
    if len(trick) >= players:
        raise DealError(f"a trick in progress has fewer than {players} cards, not {len(trick)}")
    most = facts.hand_sizes[facts.turn]
    if not most and not may_be_empty:
        raise DealError(f"it is seat {facts.turn}'s turn, but its hand is empty")
    for back in range(1, players):
        seat, wanted = (facts.turn - back) % players, most - (back <= len(trick))
        if facts.hand_sizes[seat] != wanted:
            raise DealError(
                f"seat {seat}'s hand has {facts.hand_sizes[seat]} cards, but must have {wanted}: "
                f"seat {facts.turn} is to play with {most}, and the trick has {len(trick)}"
            )
    voids = facts.by_seat("voids", lambda suits: _suits(facts.pack, suits))
    for seat, card in enumerate(trick, facts.turn - len(trick)):
        if card.suit in voids[seat]:
            raise DealError(f"seat {seat % players} played {card}, but is void in {card.suit}")
    return {"turn": facts.turn, "hand_sizes": facts.hand_sizes, "trick": trick, "voids": voids}


def _suits(pack: Pack, given: object) -> tuple[Suit, ...]:
    """Read suits by their names or their letters."""
    words = given.replace(",", " ").split() if isinstance(given, str) else listed("voids", given)
    letters = dict(zip(fold(pack._faces.suit_letters), pack.suits, strict=True))
    names = [
        letters.get(fold(word), fold(word)) if isinstance(word, str) else word for word in words
    ]
    suits = {one_of("suit", name, pack.suits) for name in names}
    return tuple(suit for suit in pack.suits if suit in suits)


def all_played(facts: Facts, in_use: CardSet, named: CardSet, field: str) -> CardSet:
    """Return the cards of the finished tricks, in a game that deals out all that are *in_use*.

    With no ``??`` they are all the rest. Otherwise they must have been *named*, in a *field*.
    """
    trick = facts.pack.sequence(facts.get("trick", ""))
    wanted = len(in_use) - sum(facts.hand_sizes) - len(trick)
    if wanted < 0:
        raise DealError(f"the hands are too long for a pack of {len(in_use)} cards")
    if facts.is_whole:
        return named | in_use - facts.pack.from_mask(facts.held) - set(trick)
    if len(named) != wanted:
        raise DealError(
            f"with ?? in the hands, {field} must name the {wanted} cards of the finished tricks, "
            f"not {len(named)}"
        )
    return named

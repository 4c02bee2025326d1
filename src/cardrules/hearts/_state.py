"""A state of Hearts, what a seat knows of it, and a position with no past."""

from collections.abc import Iterable
from typing import Self

import attrs

from cardrules._errors import DealError
from cardrules.cards import FRENCH, Card, CardSet
from cardrules.core import _state, _view
from cardrules.core._positions import Facts
from cardrules.core._table import in_play
from cardrules.hearts._actions import Action
from cardrules.hearts._options import DIRECTIONS, PACKS, Direction, Rules, Start
from cardrules.hearts._play import Hearts
from cardrules.hearts._result import Result
from cardrules.hearts._scoring import jack_bonus, penalty, shooter, tricks_in
from cardrules.kit import _trick_fields
from cardrules.kit._trick_fields import TrickFields, TrickPosition, all_played, trick_facts
from cardrules.tricks import Trick


class Fields(TrickFields):
    """What everyone knows in Hearts."""

    __slots__ = ()
    _table: Hearts
    rules: Rules
    results: tuple[Result, ...]

    @property
    def direction(self) -> Direction:
        """Where cards are passed in this deal."""
        return DIRECTIONS[self._table.direction]

    @property
    def after_pass(self) -> bool:
        """Whether this deal was given as the hands after its pass."""
        return bool(self._table._terms.fields.get("after_pass"))

    @property
    def is_passing(self) -> bool:
        """Whether some seat has yet to pass its cards."""
        return self._table.awaited != 0

    @property
    def leader(self) -> int | None:
        """The seat that leads the current trick; ``None`` until the cards have been passed."""
        return None if in_play(self._table).awaited else self._table.leader

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This deal's finished tricks."""
        return _trick_fields.finished_tricks(self._table)

    @property
    def points_taken(self) -> tuple[int, ...]:
        """The points in each seat's tricks so far, with any for the jack of diamonds."""
        return tuple(penalty(pile) + jack_bonus(pile, self.rules) for pile in self._table.piles())

    @property
    def hearts_broken(self) -> bool:
        """Whether a card that breaks hearts has been played."""
        return self._table.is_broken()


class State(Fields, _state.State):
    """A position in Hearts."""

    __slots__ = ()
    _action: Action
    _view: "View"

    @property
    def taken(self) -> tuple[CardSet, ...]:
        """For each seat, the cards in its tricks."""
        return tuple(map(FRENCH.from_mask, self._table.piles()))


class View(Fields, _view.View):
    """A view of Hearts."""

    __slots__ = ()
    _state: State
    legal_actions: tuple[Action, ...]
    start: Start

    @property
    def passed(self) -> CardSet:
        """The cards that the seat passed."""
        return FRENCH.from_mask(self._table.passed(self._viewer, self._secrets))

    @property
    def received(self) -> CardSet:
        """The cards that the seat was passed, once it has them."""
        return FRENCH.from_mask(self._table.received(self._viewer, self._secrets))


@attrs.frozen(kw_only=True)
class Position(TrickPosition):
    """After the pass. Of the cards ``played``, those that no seat has ``taken`` score nothing."""

    taken: tuple[CardSet, ...]

    @classmethod
    def _read(cls, rules: Rules, facts: Facts) -> Self:
        taken = facts.by_seat("taken", FRENCH.cards)
        piles, players = [pile.mask for pile in taken], rules.players
        is_choosing = rules.moon == "choice" and shooter(piles, rules) == facts.turn
        common = trick_facts(facts, may_be_empty=is_choosing)
        named = facts.cards("played") | {card for pile in taken for card in pile}
        played = all_played(facts, PACKS[players], named, "taken or played")
        return cls(**common, played=played, taken=taken)

    def _places(self) -> Iterable[tuple[str, Iterable[Card]]]:
        yield "the trick", self.trick
        yield from ((f"seat {seat}'s tricks", pile) for seat, pile in enumerate(self.taken))
        yield "the finished tricks", self.played - {card for pile in self.taken for card in pile}

    def _check(self) -> None:
        players = len(self.taken)
        tricks = sum(tricks_in(pile.mask, players) for pile in self.taken)
        if tricks > (finished := len(self.played) // players):
            raise DealError(f"taken needs {tricks} tricks, but only {finished} are finished")

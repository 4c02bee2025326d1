"""What one seat knows: the same table as a state, with only the secrets that it has seen."""

import contextlib
import functools
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, Self, cast

from cardrules._errors import NotationError
from cardrules._language import Names, language_of, read_names
from cardrules.cards import Card, Cards, CardSet
from cardrules.core import _refusals as refuse
from cardrules.core._action import Action
from cardrules.core._events import CardTurned, DealScored, DealStopped, Dealt, Event, MatchWon, Step
from cardrules.core._moving import announced, blank_table, stopped, table_after, tables_to
from cardrules.core._positions import Position
from cardrules.core._refusals import Violation
from cardrules.core._registry import find_game, learn_from_pickle, packed
from cardrules.core._secrets import Secrets, lays_of, with_laid
from cardrules.core._sight import history_of, ledger_of, outcome_of, result_of, view_at, view_key
from cardrules.core._state import Fields, State
from cardrules.core._table import SPECTATOR, Table, in_play
from cardrules.core._terms import Outcome, Terms
from cardrules.core._turns import actions_of, read_move, why_not_now
from cardrules.core._values import Ledger, Start, plain

LEFT_OUT_WHEN_BRIEF = ("events", "history")
_NEVER_SENT = ("unseen", "sorted_hand")


class Selection(NamedTuple):
    """What some chosen cards come to."""

    addable: CardSet
    """The cards that may still be added, on the way to a legal action."""
    actions: tuple[Action, ...]
    """The legal actions that use exactly the cards chosen."""
    reason: Violation | None
    """Why there is no such action, if there is none and any card is chosen."""


class View(Fields):
    """What one seat, or a spectator, has seen. It holds no state and no seed.

    Each game's view adds its own fields. A field is worked out whenever it is read, and
    ``events`` and ``unplayable`` cost the most.
    """

    __slots__ = ()

    if TYPE_CHECKING:  # by which a type checker follows a view to its own state

        @property
        def _state(self) -> State: ...

    @property
    def seat(self) -> int | None:
        """Whose view this is; ``None`` for a spectator."""
        return None if self._viewer == SPECTATOR else self._viewer

    @property
    def hand(self) -> CardSet:
        """The seat's own cards; empty for a spectator."""
        return self._cards(self._hand)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple(map(self._table.hand_size, range(self._table.players)))

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """The actions open to the seat."""
        return () if self._viewer == SPECTATOR else actions_of(self, self._viewer, self._hand)

    @property
    def unplayable(self) -> tuple[tuple[Card, Violation], ...]:
        """Each card in the hand that no legal action uses, with the reason."""
        idle, game = self._hand, self._table._terms.game
        for action in self.legal_actions:
            if not (idle := idle & ~action.mask):
                return ()
        return tuple((card, self._why_idle(card)) for card in game.sort_hand(self._cards(idle)))

    @property
    def events(self) -> tuple[Event, ...]:
        """This deal's events, as the seat saw them."""
        return tuple(deal_events(self))

    @property
    def history(self) -> tuple[tuple[int, Action], ...]:
        """This deal's seats and actions, with ``??`` for cards that the seat did not see."""
        return tuple(history_of(self, self._viewer))

    @property
    def start(self) -> Start:
        """The start fields as they stood when this deal began."""
        start: Start = self._table.start
        return start

    @property
    def position(self) -> Position | None:
        """How the table stood at first, if the deal was taken up as a position with no past."""
        position: Position | None = self._table._terms.position
        return position

    @property
    def unseen(self) -> CardSet:
        """The cards in use whose place the seat cannot see: it has not seen them in this deal."""
        return self._cards(self._table._terms.cards & ~cards_seen(self))

    @property
    def sorted_hand(self) -> tuple[Card, ...]:
        """The hand in the order in which players of this game hold their cards."""
        cards: tuple[Card, ...] = self._table._terms.game.sort_hand(self.hand)
        return cards

    def select(self, cards: Cards) -> Selection:
        """Return what may be done with some *cards* of the hand, chosen in any order."""
        chosen = self.hand.pack.cards(cards)
        wider = [action for action in self.legal_actions if not chosen.mask & ~action.mask]
        exact = tuple(action for action in wider if action.mask == chosen.mask)
        addable = functools.reduce(int.__or__, (action.mask for action in wider), 0)
        reason = None if exact or not chosen else self._why_no_action(chosen)
        return Selection(self._cards(addable & ~chosen.mask), exact, reason)

    def to_dict(
        self, language: str = "en", *, names: Names | None = None, brief: bool = False
    ) -> dict[str, Any]:
        """Return the view as JSON-safe data, with its sentences in *language*.

        A *brief* one has no events or history, and only the latest result, so it never grows.
        """
        language, called = language_of(language), read_names(names) or None
        data = {}
        for name in fields_sent(cast("type", type(self))):
            if brief and name == "results":
                latest = result_of(self) if self.is_deal_over else ledger_of(self).latest
                data[name] = [] if latest is None else [plain(latest, language, called)]
            elif not (brief and name in LEFT_OUT_WHEN_BRIEF):
                data[name] = plain(getattr(self, name), language, called)
        return data

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Return the view that :meth:`to_dict` gave as *data*, in whichever language."""
        view: Self = import_module("cardrules._wire").read_view(cls, data)  # loaded on first use
        return view

    def _cards(self, mask: int) -> CardSet:
        cards: CardSet = self._table._terms.game.pack.from_mask(mask)
        return cards

    def _why_not(self, action: object) -> Violation | None:
        move = read_move(self, action)
        if self._viewer == SPECTATOR:
            return refuse.SPECTATOR()
        return why_not_now(self, self._viewer, self._hand, move)

    def _why_idle(self, card: Card) -> Violation:
        if self.is_deal_over:
            return refuse.MATCH_OVER() if self.is_over else refuse.DEAL_OVER()
        reason = self._table._terms.game._why_unplayable(self, card)
        return reason or refuse.CARD_NOT_PLAYABLE(seat=self.seat, card=card)

    def _why_no_action(self, cards: CardSet) -> Violation:
        if self.seat is None:
            return refuse.SPECTATOR()
        if not cards <= self.hand:
            return refuse.CARD_NOT_HELD(seat=self.seat, cards=cards - self.hand)
        verb = self._table._terms.game.notation.verb_for(self.legal_actions, len(cards))
        violation = None
        with contextlib.suppress(NotationError):  # the verb does not take so many cards
            violation = self._why_not(f"{verb} {cards}")
        reasons = (why for card, why in self.unplayable if card in cards)
        return violation or next(reasons, refuse.NO_ACTION_WITH_CARDS(cards=cards))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        is_same_deal = view_key(self) == view_key(other)
        return is_same_deal and (self.ply, self.results) == (other.ply, other.results)

    def __hash__(self) -> int:
        return hash((view_key(self), self.ply))

    def __reduce__(self) -> tuple[object, ...]:
        # As what happened, from which the table is run again.
        table, terms, seen = self._table, self._table._terms, self._secrets
        tables = tables_to(table)
        agreed = (terms.rules, terms.start, terms.fields, terms.first_ply)
        steps = [(later._actor, later._move) for later in tables[1:]]
        told = [value for each in tables for value in each._told or ()]
        end = None if table._outcome is None else (outcome_of(self).shown, self.winners)
        own = (self._viewer, seen._dealt, seen._stock, lays_of(seen))
        past = (steps, told, self.results, end)
        return _restore, (self.game, packed(self.game), agreed, own, past)

    def __repr__(self) -> str:
        whose = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<{self.game} view of {whose} ply={self.ply} turn={self.turn} hand='{self.hand}'>"


def _restore(name: str, packed_game: bytes | None, agreed: Any, own: Any, past: Any) -> Any:
    (viewer, dealt, stock, laid), (steps, told, results, end) = own, past
    learn_from_pickle(name, packed_game)
    terms, seen = Terms(find_game(name), *agreed), Secrets(dealt, stock)
    for seat, cards in laid:
        seen = with_laid(seen, seat, cards)
    table = announced(blank_table(terms), lambda _: told.pop(0))
    for seat, move in steps:
        table = announced(table_after(table, seat, move), lambda _: told.pop(0))
    return view_at(settled(table, results, end), seen, viewer)


def settled(table: Table, results: Any, end: Any) -> Table:
    """Put the results on a table that was run alone, and return it.

    If its deal is over, *end* has the hands shown and the winners of the match.
    """
    table._terms.ledger = Ledger.of(results if end is None else results[:-1])
    if end is not None:
        result = results[-1]
        table = stopped(table, result.points) if result.is_stopped else table
        outcome = table._outcome = table._outcome or Outcome(result.points)
        outcome.result, (outcome.shown, outcome.winners) = result, end
    return table


@functools.cache
def fields_sent(kind: type) -> Mapping[str, property]:
    """Return the fields of a class of views that are written as data."""
    members = (item for base in reversed(kind.__mro__) for item in vars(base).items())
    return {
        name: member
        for name, member in members
        if isinstance(member, property) and name[0] != "_" and name not in _NEVER_SENT
    }


class ShowsHands(View):
    """The view of a game that shows every hand as a deal ends."""

    __slots__ = ()

    @property
    def shown_hands(self) -> tuple[CardSet, ...]:
        """Every seat's hand once the deal is over; until then, empty."""
        return tuple(map(self._cards, outcome_of(self).shown)) if self.is_deal_over else ()


def cards_seen(view: View) -> int:
    """Return the mask of every card that the seat of a view has seen in its deal."""
    seen, table = view._secrets, view._table
    placed = 0 if view.position is None else view.position._placed()
    in_stock = seen.in_stock((1 << len(seen._stock)) - 1)
    shown = sum(outcome_of(view).shown) if table.is_over else 0
    return seen._dealt[0] | seen._laid[0] | in_stock | table.gone | placed | shown


def deal_events(view: View, since: int = -1) -> Iterator[Event]:
    """Yield the events of a view's deal that came after ply *since*."""
    game, seen, seat = view._table._terms.game, view._secrets, view.seat
    first_ply, ply = view._table._terms.first_ply, view.ply
    if first_ply > since:
        yield Dealt(first_ply, view.deal_number, view._cards(seen._dealt[0]))
    tables, history = tables_to(in_play(view._table)), history_of(view, view._viewer)
    for at in range(max(0, since + 1 - first_ply), len(tables)):
        turned: int = tables[at]._turned
        if at:
            before, (actor, action) = tables[at - 1], history[at - 1]
            yield from game._events(
                Step(first_ply + at, actor, action, before, tables[at], seen, seat)
            )
            turned &= ~before._turned
        for place in range(turned.bit_length()):
            if turned >> place & 1:
                yield CardTurned(first_ply + at, game.pack.at(seen._stock[place]))
    if view.is_deal_over and ply > since:
        if view._table._is_stopped():
            yield DealStopped(ply)
        yield DealScored(ply, outcome_of(view).points, view.scores)
        if view.is_over:
            yield MatchWon(ply, view.winners, by_pair=game.has_pairs)

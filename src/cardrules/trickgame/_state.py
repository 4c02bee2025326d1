"""A state of a trick game, what a seat knows of it, and a position with no past."""

from collections.abc import Iterable
from typing import Any, Self

import attrs

from cardrules._checks import integer, integers
from cardrules._errors import DealError
from cardrules.cards import Card, CardSet, Suit
from cardrules.cards.masks import index_of
from cardrules.core import Start, _state, _view
from cardrules.core._positions import Facts
from cardrules.kit._trick_fields import TrickFields, TrickPosition, all_played, trick_facts
from cardrules.trickgame._play import TrickTable
from cardrules.tricks import Trick


class Fields(TrickFields):
    """What everyone knows in a trick game."""

    __slots__ = ()
    _table: TrickTable

    @property
    def trump(self) -> Suit | None:
        """The suit of trumps in this deal, if any."""
        pack, trumps = self._table.plays._pack, self._table.trumps
        return pack.suits[index_of(trumps) // 13] if trumps else None

    @property
    def turned(self) -> Card | None:
        """The card that was turned up for trumps, if any, even once it has been drawn."""
        table = self._table
        return table.plays._pack.at(index_of(table.turned)) if table.turned else None

    @property
    def stock_size(self) -> int:
        """How many cards lie face down in the stock."""
        return self._table.stock_size

    @property
    def bids(self) -> tuple[int | None, ...]:
        """Each seat's bid, or ``None`` where it has made none."""
        table = self._table
        places = [(seat - table.opener) % table.players for seat in range(table.players)]
        return tuple(table.bids[place] if place < len(table.bids) else None for place in places)

    @property
    def leader(self) -> int:
        """The seat that leads the current trick."""
        return self._table.leader

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This deal's finished tricks."""
        return tuple(Trick(*trick) for trick in self._table.finished)

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks each seat has won."""
        table, position = self._table, self._table._terms.position
        won = [0] * table.players if position is None else list(position.tricks_won)
        for _, _, winner in table.finished:
            won[winner] += 1
        return tuple(won)

    @property
    def cards_won(self) -> tuple[CardSet, ...]:
        """The cards in each seat's tricks."""
        table = self._table
        return tuple(table.plays._pack.from_mask(table.won(seat)) for seat in range(table.players))


class State(Fields, _state.State):
    """A position in a :class:`TrickGame`."""

    __slots__ = ()
    _view: "View"
    rules: Any

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards that lie face down in the stock, from the top."""
        table = self._table
        return tuple(map(table.plays._pack.at, self._secrets._stock[table._stock_used :]))


class View(Fields, _view.View):
    """A view of a :class:`TrickGame`."""

    __slots__ = ()
    _state: State


@attrs.frozen(kw_only=True)
class Position(TrickPosition):
    """A trick game after any bidding. ``played`` includes each seat's ``cards_won``.

    ``is_face_up`` says that the card ``turned`` for trumps still lies on the table.
    """

    bids: tuple[int | None, ...]
    cards_won: tuple[CardSet, ...]
    tricks_won: tuple[int, ...]
    turned: Card | None
    is_face_up: bool

    def _places(self) -> Iterable[tuple[str, Iterable[Card]]]:
        yield "the trick", self.trick
        yield "the turned card", [self.turned] if self.turned and self.is_face_up else []
        yield from ((f"seat {seat}'s tricks", won) for seat, won in enumerate(self.cards_won))
        yield "the finished tricks", self.played - {card for won in self.cards_won for card in won}

    @classmethod
    def _read(cls, rules: Any, facts: Facts) -> Self:
        game, common = facts.game, trick_facts(facts)
        turned = None if facts.get("turned") is None else facts.pack.card(facts.get("turned"))
        won = facts.by_seat("cards_won", facts.pack.cards)
        played = facts.cards("played") | {card for cards in won for card in cards}
        if _has_no_more(game, rules, facts, turned):
            played = all_played(facts, game.cards(rules), played, "cards_won or played")
        left = len(game.cards(rules) - played) - len(common["trick"]) - sum(facts.hand_sizes)
        if game.draws and left % facts.players:
            raise DealError(f"{left} cards are left to draw, which the seats cannot share evenly")
        if turned is not None and not game.turns_trump:
            raise DealError(f"no card is turned in {game.title}")
        if turned is None and game.turns_trump and game.draws and not left:
            raise DealError("the stock has run out, so turned must name the card that made trumps")
        is_face_up = turned is not None and (left > 0 or not game.draws)
        if facts.get("is_face_up", is_face_up) != is_face_up:
            raise DealError(f"is_face_up must be {is_face_up} with these cards")
        least = [-(-len(cards) // facts.players) for cards in won]
        tricks = integers("tricks_won", facts.get("tricks_won", least), facts.players, 0)
        if any(number < need for number, need in zip(tricks, least, strict=True)):
            raise DealError(f"cards_won needs tricks_won of at least {least}")
        assumed = min(game.bids, default=None) if facts.get("bids") is None else None
        bids = facts.by_seat("bids", lambda bid: _bid(game, bid), assumed)
        common |= {"bids": bids, "cards_won": won, "tricks_won": tricks, "turned": turned}
        return cls(**common, played=played, is_face_up=is_face_up)


def _has_no_more(game: Any, rules: Any, facts: Facts, turned: Card | None) -> bool:
    """Say whether every card that is in no hand must have been played."""
    if not game.draws:
        return not game._states("hand_sizes") and not len(game.cards(rules)) % facts.players
    dealt: int = game.hand_sizes(rules, Start((0,) * facts.players, 1))[0]
    return max(facts.hand_sizes) < dealt or (turned is not None and turned.mask & facts.held != 0)


def _bid(game: Any, given: object) -> int | None:
    bid = None if given is None else integer("a bid", given)
    if bid is None and game.bids:
        raise DealError("a position is after the bidding, so bids must have every seat's")
    if bid is not None and bid not in game.bids:
        raise DealError(f"{bid} is not a bid in {game.title}")
    return bid

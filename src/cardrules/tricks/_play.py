"""Following suit and winning tricks."""

from typing import Final, final

from cardrules._checks import integer
from cardrules._errors import CardRulesError
from cardrules._native import i64
from cardrules.cards._cards import Card, Cards, CardSet, card_set
from cardrules.cards._faces import Suit
from cardrules.cards._order import RankOrder
from cardrules.tricks._trick import Trick


def if_able(hand: i64, wanted: i64) -> i64:
    """Return the *wanted* cards of a hand, or the whole hand if it has none."""
    return hand & wanted or hand


def follow_suit(hand: Cards, led: Card | str | None) -> CardSet:
    """Return the cards that may be played to the card *led*: its suit if held, else any."""
    cards = card_set(hand)
    suit: i64 = 0 if led is None else cards._pack.card(led)._suit_mask
    return CardSet(cards._pack, if_able(cards._mask, suit))


@final
class _Table:
    """What stays the same for all the tricks of a deal."""

    __slots__ = ("order", "players", "trumps")

    def __init__(self, order: RankOrder, players: i64, trumps: i64) -> None:
        self.order: Final = order
        self.players: Final = players
        self.trumps: Final = trumps

    def power(self, card: Card, led: i64) -> i64:
        """Rank a card within a trick: trumps, then the suit led, then the rest."""
        strength: i64 = self.order._strengths[card._index]
        if card._bit & self.trumps:
            return 26 + strength
        return 13 + strength if card._bit & led else 0


@final
class TrickPlay:
    """The tricks of a deal so far, as an immutable value. Begin with :func:`first_trick`."""

    __slots__ = (
        "_before",
        "_best",
        "_card",
        "_cards",
        "_gone",
        "_led",
        "_size",
        "_table",
        "_turn",
        "_winner",
    )

    def __init__(
        self,
        table: _Table,
        before: "TrickPlay | None",
        card: Card | None,
        gone: i64,
        cards: i64,
        size: i64,
        led: i64,
        best: i64,
        winner: i64,
        turn: i64,
    ) -> None:
        self._table: Final = table
        self._before: Final = before
        self._card: Final = card
        self._gone: Final = gone
        self._cards: Final = cards  # of the trick in progress, or the one just finished
        self._size: Final = size  # 0 between tricks, as is the suit led
        self._led: Final = led
        self._best: Final = best
        self._winner: Final = winner
        self._turn: Final = turn

    @property
    def turn(self) -> int:
        """The seat to play."""
        return self._turn

    @property
    def leader(self) -> int:
        """The seat that led, or is to lead, the current trick."""
        return (self._turn - self._size) % self._table.players

    @property
    def played(self) -> CardSet:
        """Every card played so far."""
        return CardSet(self._table.order._pack, self._gone)

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the current trick, in the order played."""
        return self._latest(self._size)

    @property
    def finished(self) -> tuple[Trick, ...]:
        """The finished tricks, in order."""
        return tuple([end._as_trick() for end in reversed(self._trick_ends())])

    def playable(self, hand: Cards) -> CardSet:
        """Return the cards of *hand* that follow suit, or all of them if none does."""
        pack = self._table.order._pack
        return CardSet(pack, if_able(pack.cards(hand)._mask, self._led))

    def play(self, card: Card | str) -> "TrickPlay":
        """Return the tricks after ``turn`` plays *card*. The winner of a trick leads next."""
        played = self._table.order._pack.card(card)
        if played._bit & self._gone:
            raise CardRulesError(f"{played} has already been played")
        return self._after(played)

    def _after(self, card: Card) -> "TrickPlay":
        table = self._table
        led = self._led or card._suit_mask
        cards = self._cards | card._bit if self._size else card._bit
        best, winner = self._best, self._winner
        power = table.power(card, led)
        if power > best:
            best, winner = power, self._turn
        gone = self._gone | card._bit
        size = self._size + 1
        if size == table.players:
            return TrickPlay(table, self, card, gone, cards, 0, 0, 0, winner, winner)
        turn = self._turn + 1 if self._turn + 1 < table.players else 0
        return TrickPlay(table, self, card, gone, cards, size, led, best, winner, turn)

    def _is_first_trick(self) -> bool:
        return self._gone == (self._cards if self._size else 0)

    def _taken(self) -> list[CardSet]:
        """Return the cards in the tricks that each seat has won."""
        pack = self._table.order._pack
        taken = [CardSet(pack, 0)] * self._table.players
        for end in self._trick_ends():
            taken[end._winner] = CardSet(pack, taken[end._winner]._mask | end._cards)
        return taken

    def _trick_ends(self) -> "list[TrickPlay]":
        """Return the moments at which tricks were won, latest first."""
        ends = []
        moment: TrickPlay | None = self
        while moment is not None:
            if moment._size == 0 and moment._cards:
                ends.append(moment)
            moment = moment._before
        return ends

    def _as_trick(self) -> Trick:
        assert self._before is not None
        return Trick(self._before.leader, self._latest(self._table.players), self._winner)

    def _latest(self, count: int) -> tuple[Card, ...]:
        cards: list[Card] = []
        moment = self
        while len(cards) < count and moment._before is not None and moment._card is not None:
            cards.append(moment._card)
            moment = moment._before
        return tuple(reversed(cards))


def first_trick(
    order: RankOrder, players: int, leader: int, trump: Suit | None = None
) -> TrickPlay:
    """Return the tricks of a deal before *leader* has led to the first."""
    trumps: i64 = 0 if trump is None else order._pack._suit_mask(trump)
    table = _Table(order, integer("players", players, 1, 52), trumps)
    first: i64 = integer("leader", leader, 0, players - 1)
    return TrickPlay(table, None, None, 0, 0, 0, 0, 0, first, first)


def trick_winner(cards: Cards, order: RankOrder, trump: Suit | None = None) -> int:
    """Return the position, from 0, of the card that wins a trick played in this order."""
    played = order._pack.sequence(cards)
    if not played:
        raise CardRulesError("a trick needs at least one card")
    tricks = first_trick(order, len(played), 0, trump)
    for card in played:
        tricks = tricks.play(card)
    return tricks.turn

"""The course of a deal: each seat bids if the game has bids, and then the tricks are played."""

from collections.abc import Hashable, Iterable
from typing import Any, Final, final

from cardrules._checks import integer, integers
from cardrules._errors import CardRulesError, DealError
from cardrules.cards import Card, Dice, Suit
from cardrules.cards.masks import NO_CARDS, Mask, Small, suits_of
from cardrules.core import NOT_YOUR_TURN, Move, Setup, Terms, Violation, seats_from, state_of
from cardrules.core._refusals import CALLS_FIRST
from cardrules.core._secrets import Secrets, shares_of
from cardrules.kit._tricks import Tricks
from cardrules.trickgame._actions import BID_NOT_ALLOWED, NOT_BIDDING

_NO_MATCH: Final = Setup("", None)


@final
class TrickSoFar:
    """What every seat knows as a card is about to be played. Its sets of cards are masks.

    ``rules`` are those in force. ``trumps`` is the whole suit of trumps, if any. ``led`` is the
    whole suit led, and empty for the seat that leads. ``winning`` are the cards that would take the
    trick as it stands. ``gone`` is every card played in the deal, and ``taken`` those of the
    finished tricks. ``stock_size`` is how many cards lie face down in the stock.
    """

    def __init__(self, table: Tricks, led: Mask, winning: Mask) -> None:
        self.rules: Final = table.rules
        self.trumps: Final = table.trumps
        self.led: Final = led
        self.winning: Final = winning
        self.gone: Final = table.gone
        self.taken: Final = table.taken
        self.stock_size: Final = table.stock_size


class TrickTable(Tricks):
    """The table of a ``TrickGame``, which it asks for the rules that are that game's own.

    ``bids`` are those made so far, from the ``opener``'s on. ``finished`` has the leader, cards
    and winner of each trick, since a game's scoring may read them. The card ``turned`` for
    trumps is also ``face_up`` until it is drawn.
    """

    def __init__(self, terms: Terms, last: "TrickTable | None") -> None:
        super().__init__(terms, last, terms.game._plays if last is None else last.plays)
        if last is None:
            game = terms.game
            self.may_play: Any = game.may_play if game._states("may_play") else None
            self.is_bidding: bool = len(game.bids) > 0
            self.opener: Small = 0
            self.bids: tuple[int, ...] = ()
            self.finished: tuple[Any, ...] = ()
            self.draws: bool = game.draws
            self.turned = NO_CARDS
            self.face_up = NO_CARDS
        else:
            self.may_play, self.is_bidding = last.may_play, last.is_bidding
            self.opener, self.bids, self.finished = last.opener, last.bids, last.finished
            self.draws, self.turned, self.face_up = last.draws, last.turned, last.face_up

    def _copy(self) -> "TrickTable":
        return TrickTable(self._terms, self)

    def begin(self) -> None:
        game, left = self._terms.game, self.stock_size
        if len(set(self._terms.sizes)) != 1:
            raise DealError(f"{game.title} must deal equal hands")
        if self.draws and left % self.players:
            raise DealError(f"{game.title} leaves {left} cards, which its seats cannot draw evenly")
        self._open_play(game.turns_trump)
        self.lead_from(self.opener)

    def _open_play(self, must_turn: bool) -> None:
        game, rules, start = self._terms.game, self.rules, self.start
        trump: Suit | None = game.trump(rules, start)
        self.trumps = NO_CARDS if trump is None else game.pack.suit_mask(trump)
        self.opener = integer("the leader", game.leader(rules, start), 0, self.players - 1)
        if must_turn and self.stock_size:
            self.turn_up()

    def hear(self, told: Any) -> None:
        self.turned = self.face_up = told.mask
        self.trumps = suits_of(self.turned)

    def playable(self, hand: Mask) -> Mask:
        if self.may_play is None:
            return super().playable(hand)
        cards: Mask = self.may_play(hand, TrickSoFar(self, self.led, self.winning))
        if not hand & cards:
            title = self._terms.game.title
            raise CardRulesError(f"may_play of {title} leaves a seat no card: add 'or hand'")
        return hand & cards

    def must_follow(self, suit: Mask) -> bool:
        """Say whether a seat that can follow a *suit* may play nothing else."""
        if self.may_play is None:
            return True
        pack: Mask = self.plays._pack.mask
        cards: Mask = self.may_play(pack, TrickSoFar(self, suit, suit | self.trumps))
        return not cards & pack & ~suit

    def moves(self, seat: Small, hand: Mask) -> tuple[Move, ...]:
        if seat != self.turn:
            return ()
        if not self.is_bidding:
            return self.plays.of(self.playable(hand))
        game = self._terms.game
        allowed = list(game.may_bid(self.rules, self.start, self.bids))
        bids = tuple([bid for bid in game._bids if bid.number in allowed])
        if not bids:
            raise CardRulesError(f"may_bid of {game.title} must return at least one of its bids")
        return bids

    def _random_move(self, hand: Mask, dice: Dice) -> Move:
        return super()._random_move(hand, dice) if self.is_bidding else self.random_play(hand, dice)

    def why_not(self, seat: Small, hand: Mask, move: Move) -> Violation | None:
        if move.verb == "play":
            return CALLS_FIRST() if self.is_bidding else self.why_not_play(seat, hand, move.mask)
        if not self.is_bidding:
            return NOT_BIDDING()
        if seat != self.turn:
            return NOT_YOUR_TURN(seat=seat, turn=self.turn)
        bid: Any = move
        is_allowed = bid in self.moves(seat, hand)
        return None if is_allowed else BID_NOT_ALLOWED(seat=seat, number=bid.number)

    def own_reason(self, seat: Small, card: Card) -> Violation:
        violation: Violation = self._terms.game.why_not(seat, card, not self.led, not self.taken)
        return violation

    def play(self, seat: Small, move: Move) -> None:
        action: Any = move
        if self.is_bidding:
            self.bids += (action.number,)
            self.turn = self.after(seat)
            self.is_bidding = self.turn != self.opener
            return
        leader, before = self.leader, self.trick() if self.after(seat) == self.leader else ()
        voids, led = self._voids, self.led
        self.play_card(seat, move.mask)
        if self.draws and self._voids != voids and not self.must_follow(led):
            self._voids = voids
        if not self.led:
            self.finished += ((leader, before + (action.card,), self.winner),)
            if self.draws and (self.stock_size or self.face_up):
                self._draw_round()
            self.is_over = not self.hand_size(self.turn)

    def _draw_round(self) -> None:
        """The winner of the trick draws first, and the turned card is drawn last."""
        self._voids = NO_CARDS
        for seat in seats_from(self.winner, self.players):
            if self.stock_size:
                self.draw(seat)
            else:
                self.pick_up(seat, self.face_up)
                self.face_up = NO_CARDS

    def points(self, secrets: Secrets) -> Iterable[int]:
        points = self._terms.game.points(state_of(self, secrets, _NO_MATCH))
        return integers("the points of a deal", points, self.players)

    def _winners(self, end: Any, scores: tuple[int, ...]) -> Iterable[int]:
        return tuple(self._terms.game.winners(end))

    def _key(self, secrets: Secrets) -> Hashable:
        stock = secrets._stock[self._stock_used :] if self.draws else b""
        past = self._terms.position, self.bids, self.finished  # all of which points may read
        return self.start, past, int(self._in_order), int(self.turned), stock

    # For a position with no past, which is after the bidding.

    def _set_up(self, position: Any) -> None:
        game = self._terms.game
        self._open_play(game.turns_trump and position.turned is None)
        if position.turned is not None:
            self.hear(position.turned)
            self.face_up = self.turned if position.is_face_up else NO_CARDS
        seats = seats_from(self.opener, self.players) if game.bids else ()
        self.bids, self.is_bidding = tuple([position.bids[seat] for seat in seats]), False
        self._won = shares_of([cards.mask for cards in position.cards_won])
        super()._set_up(position)
        for suit in self.plays._pack.suits:
            if not self.must_follow(lane := self.plays._pack.suit_mask(suit)):
                self._voids &= ~lane

"""The course of a deal: each seat bids if the game has bids, and then the tricks are played."""

from collections.abc import Hashable, Iterable
from typing import Any, Final, final

from cardrules._checks import integer, integers
from cardrules._errors import CardRulesError, DealError
from cardrules.cards import NO_CARDS, Card, Dice, Mask, Small, Suit
from cardrules.core import Move, Secrets, Setup, Terms, Violation, state_of
from cardrules.core._refusals import CALLS_FIRST, NOT_YOUR_TURN
from cardrules.kit._tricks import Tricks
from cardrules.trickgame._actions import BID_NOT_ALLOWED, NOT_BIDDING

_NO_MATCH: Final = Setup("", None)


@final
class TrickSoFar:
    """What every seat knows as a card is about to be played. All but ``rules`` are masks.

    ``led`` is the whole suit led, which is empty for the seat that leads, and ``trumps`` the
    whole suit of trumps, if any. ``winning`` is the cards that would take the trick as it
    stands. ``gone`` is every card played in the deal, and ``taken`` those of finished tricks.
    """

    def __init__(
        self, rules: Any, trumps: Mask, led: Mask, winning: Mask, gone: Mask, taken: Mask
    ) -> None:
        self.rules: Final = rules
        self.trumps: Final = trumps
        self.led: Final = led
        self.winning: Final = winning
        self.gone: Final = gone
        self.taken: Final = taken


class TrickTable(Tricks):
    """The table of a ``TrickGame``, which it asks for the rules that are that game's own.

    ``bids`` are those made so far, from the ``opener``'s on. ``finished`` has the leader, cards
    and winner of each trick, since a game's scoring may read them.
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
        else:
            self.may_play, self.is_bidding = last.may_play, last.is_bidding
            self.opener, self.bids, self.finished = last.opener, last.bids, last.finished

    def _copy(self) -> "TrickTable":
        return TrickTable(self._terms, self)

    def begin(self) -> None:
        game, rules, start = self._terms.game, self.rules, self.start
        if len(set(self._terms.sizes)) != 1:
            raise DealError(f"{game.title} must deal equal hands")
        trump: Suit | None = game.trump(rules, start)
        self.trumps = NO_CARDS if trump is None else game.pack.suit_mask(trump)
        self.opener = integer("the leader", game.leader(rules, start), 0, self.players - 1)
        self.lead_from(self.opener)

    def playable(self, hand: Mask) -> Mask:
        if self.may_play is None:
            return super().playable(hand)
        trick = TrickSoFar(self.rules, self.trumps, self.led, self.winning, self.gone, self.taken)
        cards: Mask = self.may_play(hand, trick)
        if not hand & cards:
            title = self._terms.game.title
            raise CardRulesError(f"may_play of {title} leaves a seat no card to play")
        return hand & cards

    def moves(self, seat: Small, hand: Mask) -> tuple[Move, ...]:
        if seat != self.turn:
            return ()
        if not self.is_bidding:
            return self.plays.of(self.playable(hand))
        game = self._terms.game
        allowed = list(game.may_bid(self.rules, self.start, self.bids))
        return tuple([bid for bid in game._bids if bid.number in allowed])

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
        self.play_card(seat, move.mask)
        if not self.led:
            self.finished += ((leader, before + (action.card,), self.winner),)
            self.is_over = not self.hand_size(self.turn)

    def points(self, secrets: Secrets) -> Iterable[int]:
        points = self._terms.game.points(state_of(self, secrets, _NO_MATCH))
        return integers("the points of a deal", points, self.players)

    def _key(self, secrets: Secrets) -> Hashable:
        return self.start, self.trick_key(), self._won, self.bids

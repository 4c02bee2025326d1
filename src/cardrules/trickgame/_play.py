"""The course of a deal: each seat bids if the game has bids, and then the tricks are played."""

from typing import Any, Final, final

from cardrules import core, kit
from cardrules.cards import Card, CardSet, Suit
from cardrules.cards.masks import NO_CARDS, Mask, among
from cardrules.core import NOT_YOUR_TURN, CardRulesError, Violation
from cardrules.kit import TrickState, asking_one, integer
from cardrules.trickgame._actions import Bid
from cardrules.trickgame._refusals import BID_NOT_ALLOWED, NOT_BIDDING
from cardrules.tricks.masks import follow_suit


@final
class TrickSoFar:
    """What every seat knows as a card is about to be played. All but ``rules`` are masks.

    ``led`` is the whole suit led, which is empty for the seat that leads, and ``trumps`` the
    whole suit of trumps, if any. ``winning`` is the cards that would take the trick as it
    stands. ``gone`` is every card played in the deal, and ``taken`` those of finished tricks.
    """

    __slots__ = ("gone", "led", "rules", "taken", "trumps", "winning")

    def __init__(
        self, rules: Any, trumps: Mask, led: Mask, winning: Mask, gone: Mask, taken: Mask
    ) -> None:
        self.rules: Final = rules
        self.trumps: Final = trumps
        self.led: Final = led
        self.winning: Final = winning
        self.gone: Final = gone
        self.taken: Final = taken


@final
class Duties(kit.Duties):
    """What a game says of one deal: its ``trump``, its ``leader``, and who may play what."""

    __slots__ = ("_may_play", "game", "leader", "rules", "start", "trump")

    def __init__(self, game: Any, rules: Any, start: Any) -> None:
        trump: Suit | None = game.trump(rules, start)
        trumps = NO_CARDS if trump is None else game.pack.suit_mask(trump)
        super().__init__(game._plays, game.order, trumps)
        last_seat = game.dealing.players(rules) - 1
        self.game: Final = game
        self.rules: Final = rules
        self.start: Final = start
        self.trump: Final = trump
        self.leader: Final[int] = integer("the leader", game.leader(rules, start), 0, last_seat)
        self._may_play: Final = game.may_play if game._states("may_play") else None

    def playable(self, hand: Mask, led: Mask, winning: Mask, gone: Mask, taken: Mask) -> Mask:
        may_play = self._may_play
        if may_play is None:
            return follow_suit(hand, led)
        cards: Mask = may_play(hand, TrickSoFar(self.rules, self.trumps, led, winning, gone, taken))
        if not among(hand, cards):
            raise CardRulesError(f"may_play of {self.game.title} leaves a seat no card to play")
        return among(hand, cards)

    def own_reason(self, seat: int, card: Card, is_lead: bool, is_first_trick: bool) -> Violation:
        violation: Violation = self.game.why_not(seat, card, is_lead, is_first_trick)
        return violation


@final
class Phase(kit.Phase):
    """The bidding or the play. ``bids`` are those made so far, from the leader's on."""

    __slots__ = ("agreed", "bids")

    def __init__(self, agreed: Duties, hands: tuple[CardSet, ...], bids: tuple[int, ...]) -> None:
        players = len(hands)
        is_bidding = len(agreed.game.bids) > 0 and len(bids) < players
        bidder = asking_one(players, (agreed.leader + len(bids)) % players) if is_bidding else None
        super().__init__(agreed, hands, agreed.leader, bidder)
        self.agreed: Final = agreed
        self.bids: Final = bids

    def bids_by_seat(self) -> tuple[int | None, ...]:
        """Return each seat's bid, or ``None`` where it has made none."""
        players = len(self.hands)
        places = [(seat - self.agreed.leader) % players for seat in range(players)]
        return tuple([self.bids[place] if place < len(self.bids) else None for place in places])

    def calls(self, state: TrickState, seat: int) -> tuple[Bid, ...]:
        agreed = self.agreed
        allowed = list(agreed.game.may_bid(agreed.rules, agreed.start, self.bids))
        return tuple([bid for bid in agreed.game._bids if bid.number in allowed])

    def after_call(
        self, state: TrickState, seat: int, action: core.Action
    ) -> "Phase | Violation | None":
        if not isinstance(action, Bid) or not self.agreed.game.bids:
            return None
        if self.asking is None:
            return NOT_BIDDING()
        if seat != state.turn:
            return NOT_YOUR_TURN(seat=seat, turn=state.turn)
        if action not in self.calls(state, seat):
            return BID_NOT_ALLOWED(seat=seat, number=action.number)
        return Phase(self.agreed, self.hands, self.bids + (action.number,))

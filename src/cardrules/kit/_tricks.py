"""The table of any trick game."""

from collections.abc import Hashable
from typing import Final

from cardrules.cards import Card, Dice
from cardrules.cards.masks import ACES, EVERY_RANK, NO_CARDS, Mask, Small, index_of, suits_of
from cardrules.core import Move, Table, Terms, Violation, _refusals as refuse
from cardrules.core._secrets import given, no_shares, share
from cardrules.kit._action_tables import CardActions
from cardrules.tricks.masks import beaten_by, follow_suit


class Tricks(Table):
    """A table at which cards are played to tricks. *plays* has the action for each card.

    ``taken`` is the cards of the finished tricks. Of the trick in progress, ``led`` is the whole
    suit led, ``winner`` the seat whose card is best, and ``winning`` the cards that would beat it.
    """

    def __init__(self, terms: Terms, last: "Tricks | None", plays: CardActions) -> None:
        super().__init__(terms, last)
        self.plays: Final = plays
        if last is None:
            self.trumps = NO_CARDS
            self.taken = NO_CARDS
            self.led = NO_CARDS
            self.winning = NO_CARDS
            self.leader: Small = 0
            self.winner: Small = 0
            self._won = no_shares()
            self._voids = NO_CARDS  # a bit for the seat, in the lane of the suit
            self._in_order: Small = 0  # the trick, as six bits for one more than each card's index
        else:
            self.trumps, self.taken, self.led = last.trumps, last.taken, last.led
            self.winning, self.leader, self.winner = last.winning, last.leader, last.winner
            self._won, self._voids, self._in_order = last._won, last._voids, last._in_order

    def lead_from(self, seat: Small) -> None:
        """Have *seat* lead the next trick."""
        self.turn = self.leader = self.winner = seat

    def playable(self, hand: Mask) -> Mask:
        """Return the cards of *hand* that may be played: by default, follow suit if you can.

        A card that one hand may not play must stay unplayable when the hand has more cards.
        """
        return follow_suit(hand, self.led)

    def why_not_play(self, seat: Small, hand: Mask, card: Mask) -> Violation | None:
        """Return the rule that playing a *card* would break, at a time when cards are played."""
        if seat != self.turn:
            return refuse.NOT_YOUR_TURN(seat=seat, turn=self.turn)
        if not card & hand:
            return refuse.CARD_NOT_HELD(seat=seat, cards=self.plays._pack.from_mask(card))
        playable = self.playable(hand)
        return None if card & playable else self.why_unplayable(seat, card, playable)

    def why_unplayable(self, seat: Small, card: Mask, playable: Mask) -> Violation:
        """Return the violation of playing *card* where only *playable* may be played."""
        pack = self.plays._pack
        if playable & self.led and not card & self.led:
            return refuse.MUST_FOLLOW_SUIT(seat=seat, suit=pack.suits[index_of(self.led) // 13])
        return self.own_reason(seat, pack.at(index_of(card)))

    def own_reason(self, seat: Small, card: Card) -> Violation:
        """Return the violation of playing *card*, where that is no failure to follow suit."""
        return refuse.CARD_NOT_PLAYABLE(seat=seat, card=card)

    def play_card(self, seat: Small, card: Mask) -> None:
        """The highest trump wins a trick, or else the highest of the suit led, and leads next."""
        suit = suits_of(card)
        if not self.led:
            self.led = self.winning = suit
        elif suit != self.led:
            self._voids |= (self.led & ACES) << seat
        if card & self.winning:
            self.winner = seat
            self.winning = beaten_by(suit, suit & self.plays.higher(card), self.trumps)
        self._in_order = self._in_order << 6 | index_of(card) + 1
        self.turn = self.after(seat)
        if self.turn == self.leader:
            self._won = given(self._won, self.winner, self.gone & ~self.taken)
            self.taken, self.led, self.winning, self._in_order = self.gone, NO_CARDS, NO_CARDS, 0
            self.turn = self.leader = self.winner

    def won(self, seat: Small) -> Mask:
        """Return the cards in the tricks that *seat* has won."""
        return share(self._won, seat)

    def voids(self, seat: Small) -> Mask:
        """Return the whole of each suit that *seat* has failed to follow."""
        return (self._voids >> seat & ACES) * EVERY_RANK

    def trick(self) -> tuple[Card, ...]:
        """Return the cards of the trick in progress, in the order played."""
        cards, in_order = [], self._in_order
        while in_order:
            cards.append(self.plays._pack.at((in_order & 63) - 1))
            in_order >>= 6
        return tuple(cards[::-1])

    def trick_key(self) -> Hashable:
        """Return all that the trick in progress bears on the play."""
        return int(self.gone & ~self.taken), int(self.led << 3 | self.winner)

    def random_play(self, hand: Mask, dice: Dice) -> Move:
        """Return the play of any playable card, without listing them."""
        return self.plays.one(dice.pick(self.playable(hand)))

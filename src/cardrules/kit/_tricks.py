"""The table of any trick game."""

from collections.abc import Hashable
from typing import Any, Final

from cardrules._errors import DealError
from cardrules.cards import Card, Dice, Small
from cardrules.cards.masks import ACES, EVERY_RANK, NO_CARDS, Mask, index_of, lowest, suits_of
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

    def rush(self, card: Mask) -> None:
        """Make a plain play in place, keeping only the tricks, which are all that is scored."""
        self.gone, self._shown_since = self.gone | card, self._shown_since | card
        self.play_card(self.turn, card)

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

    # For a position with no past.

    def _set_up(self, position: Any) -> None:
        """Take up the play after the finished tricks, and play those of the trick in progress."""
        pack = self.plays._pack
        self.gone = self.taken = position.played.mask
        self.lead_from((position.turn - len(position.trick)) % self.players)
        for seat, suits in enumerate(position.voids):
            for suit in suits:
                self._voids |= (pack.suit_mask(suit) & ACES) << seat
        self._ruled_out: list[tuple[int, int, str]] = []  # kept on this first table alone
        for card in position.trick:
            if not self.playable(card.mask):
                raise DealError(self.own_reason(self.turn, card).describe())
            barring = ruled_out(self, card.mask, pack.mask)
            self._ruled_out.append((self.turn, barring, f"it could not then have played {card}"))
            self.gone |= card.mask
            self._played = given(self._played, self.turn, card.mask)
            self.play_card(self.turn, card.mask)

    def _barred(self, seat: Small) -> list[tuple[int, str]]:
        pack = self.plays._pack
        voids = [suit for suit in pack.suits if self.voids(seat) & pack.suit_mask(suit)]
        barred = [(int(pack.suit_mask(suit)), f"it is void in {suit}") for suit in voids]
        return barred + [(cards, why) for player, cards, why in self._ruled_out if player == seat]

    # For the solver.

    def worths(self) -> bytes | None:
        """Return for each card's index a number below 32, equal for cards that count alike.

        It is ``None`` if there is no telling, or if it is no time to play a card.
        """
        return None

    def plain_ending(self, seat: Small) -> tuple[int, int, int] | None:
        """If all that is left is to follow suit, with no trumps, and add up worths, say how.

        It is the worth that the side of *seat* has so far, that of the last trick, and that of a
        point, to which the total is rounded down.
        """
        return None

    def _alike(self, move: Move, hand: Mask) -> Move:
        """The lowest stands for cards of equal worth with none to be beaten between them."""
        worths, card = self.worths(), move.mask
        if worths is None or move.detail:
            return move
        above, others = self.plays.higher(card), suits_of(card) & ~self.gone & ~hand
        peers = self.winning if card & self.winning else ~self.winning
        for play in self.plays.of(self.playable(hand) & suits_of(card) & peers & ~(above | card)):
            low: Move = play
            between = others & self.plays.higher(low.mask) & ~above
            if not between and worths[index_of(low.mask)] == worths[index_of(card)]:
                return low
        return move

    def _distinct_moves(self, hand: Mask) -> tuple[Any, ...]:
        moves = super()._distinct_moves(hand)
        return moves if len(moves) == 1 else tuple([m for m in moves if self._alike(m, hand) is m])


def ruled_out(table: Tricks, card: Mask, cards: Mask) -> Mask:
    """Return those of *cards* that would each have made a play illegal at a *table*, if held."""
    others, barring = cards & ~table.gone & ~card, NO_CARDS
    if not card & table.playable(others | card):
        while others:
            if not card & table.playable(lowest(others) | card):
                barring |= lowest(others)
            others &= others - 1
    return barring

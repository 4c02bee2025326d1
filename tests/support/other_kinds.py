"""Tables in plain Python that are not trick games: one with a stock, one played face down."""

import attrs
from first_whist import MUST_FOLLOW_SUIT, Play

import cardrules
from cardrules import core
from cardrules.cards import FRENCH, Card


@attrs.frozen
class Pass(cardrules.Action):
    pass


PASS = Pass()


@attrs.define
class Eights(core.Table):
    """Match the suit of the top card, or pass and draw. Ten cards of the stock are used."""

    top: Card | None = None

    def begin(self):
        self.turn_up()

    def hear(self, card):
        self.top = card

    def moves(self, seat, hand):
        return *map(Play, FRENCH.from_mask(hand).of_suit(self.top.suit)), PASS

    def why_not(self, seat, hand, move):
        if move != PASS and move.card.suit != self.top.suit:
            return MUST_FOLLOW_SUIT(seat=seat, suit=self.top.suit)
        return None

    def play(self, seat, move):
        if move == PASS:
            self.draw(seat)
        else:
            self.top = move.card
        self.turn, self.is_over = 1 - seat, not self.hand_size(seat) or self.stock_size == 36

    def points(self, secrets):
        return self.hand_size(0), self.hand_size(1)


class StockGame(core.Game):
    name = title = "eights"
    presets = {"default": core.Rules()}  # noqa: RUF012
    table, actions = Eights, (Play, Pass)
    has_stock = True

    def players(self, rules):
        return 2

    def hand_sizes(self, rules, start):
        return 3, 3


def face_down_play():
    @attrs.frozen
    class Play(cardrules.Action):
        card: Card
        is_face_down = True

    Play.__qualname__ = "BlindPlay"  # by which a pickle finds it
    return Play


BlindPlay = face_down_play()


@attrs.define
class Blind(core.Table):
    """Each seat lays one card face down, in any order, and scores the best rank that it keeps."""

    def begin(self):
        self.ask(0b1111, 0)

    def moves(self, seat, hand):
        return map(BlindPlay, FRENCH.from_mask(hand))

    def play(self, seat, move):
        self.answered(seat)
        self.is_over = not self.awaited

    def points(self, secrets):
        hands = [FRENCH.from_mask(self.hand(seat, secrets)) for seat in range(4)]
        return [max(card.rank for card in hand) for hand in hands]


class BlindGame(core.Game):
    name = title = "blind"
    presets = {"default": core.Rules()}  # noqa: RUF012
    table, actions = Blind, (BlindPlay,)


class ShortGame(BlindGame):
    def hand_sizes(self, rules, start):
        return 2, 2, 2, 2


def cards_dealt_here(view_or_state):
    return len(cardrules.new_game(view_or_state.game).hands[0])

"""Gin rummy: two seats draw and discard until one knocks with few enough points outside its melds.

It is no trick game, so it is written as a table: all that a spectator knows, and the rules.
"""

from collections.abc import Iterator
from functools import lru_cache
from types import MappingProxyType

import attrs

from cardrules import Action, Violation, core, kit, melds
from cardrules.cards import FRENCH, Card, CardSet, RankOrder
from cardrules.cards.masks import Mask
from cardrules.melds.masks import meldable

KNOCK_LIMIT = 10
GIN_BONUS = 25
UNDERCUT_BONUS = 25
LAST_CARDS = 2  # of the stock, which nobody draws
MOST_TURNS = 100  # or two seats could take the upcard for ever

DRAW_FIRST = core.Refusal("draw_first", "seat {seat} must first draw or take the upcard")
HAS_DRAWN = core.Refusal("has_drawn", "seat {seat} must now discard or knock")
JUST_TAKEN = core.Refusal("just_taken", "the {card} was just taken, so it must be kept this turn")
TOO_MUCH_DEADWOOD = core.Refusal(
    "too_much_deadwood", "a knock needs deadwood of {limit} or less", rests_on="hand"
)


@attrs.frozen(kw_only=True)
class Rules(core.Rules):
    players = 2
    target: int = kit.number(100, low=1, usual=[50], about="The score that wins the match.")
    max_deals: int | None = kit.deal_limit(30)


@attrs.frozen
class Draw(Action):
    """Draw the top card of the stock."""


@attrs.frozen
class Take(Action):
    """Take the upcard."""


@attrs.frozen
class Discard(Action):
    """End the turn, and make a card the upcard."""

    card: Card


@attrs.frozen
class Knock(Action):
    """Discard, and end the deal. With no deadwood left, it is gin."""

    card: Card


DRAW, TAKE = Draw(), Take()
DISCARDS = {card: Discard(card) for card in FRENCH}


def value(card: Card) -> int:
    return min(card.rank, 10)


@lru_cache(maxsize=4096)
def arranged(hand: CardSet) -> melds.Arrangement:
    """Return the melds that leave least over. What is left, the deadwood, counts ``points``."""
    return melds.best_arrangement(hand, value)


def knocks(hand: CardSet) -> list[Card]:
    """Return the cards whose discard leaves a hand that may knock."""
    loose = hand - FRENCH.from_mask(meldable(hand.mask))
    if sum(map(value, loose)) > KNOCK_LIMIT + 10:  # as in most hands, so searches are spared
        return []
    return [card for card in hand if arranged(hand - [card]).points <= KNOCK_LIMIT]


def after_laying_off(hand: CardSet, spread: frozenset[CardSet]) -> int:
    """Return the least deadwood of a hand that may add cards to the melds of a *spread*."""
    least = arranged(hand).points
    for meld in spread:
        for card in melds.extensions(meld) & hand:
            least = min(least, after_laying_off(hand - [card], spread - {meld} | {meld | [card]}))
    return least


@attrs.define(slots=False)
class Table(core.Table):
    has_drawn: bool = False
    just_taken: Card | None = None
    _pile: tuple[Card, ...] = ()
    _turns: int = 0
    _knocker: int | None = None

    @property
    def upcard(self) -> Card | None:
        """The top card of the discard pile."""
        return self._pile[-1] if self._pile else None

    def begin(self) -> None:
        self.turn = (self.start.deal_number - 1) % 2
        self.turn_up()

    def hear(self, told: Card) -> None:
        self._pile = (told,)

    def moves(self, seat: int, hand: Mask) -> Iterator[Action]:
        if not self.has_drawn:
            yield from (DRAW, TAKE)
            return
        cards = FRENCH.from_mask(hand)
        yield from (DISCARDS[card] for card in cards if card != self.just_taken)
        yield from (Knock(card) for card in knocks(cards) if card != self.just_taken)

    def why_not(self, seat: int, hand: Mask, move: object) -> Violation | None:
        if not isinstance(move, Discard | Knock):
            return HAS_DRAWN(seat=seat) if self.has_drawn else None
        if not self.has_drawn:
            return DRAW_FIRST(seat=seat)
        if move.card == self.just_taken:
            return JUST_TAKEN(card=move.card)
        if isinstance(move, Knock) and move.card not in knocks(FRENCH.from_mask(hand)):
            return TOO_MUCH_DEADWOOD(limit=KNOCK_LIMIT)
        return None

    def play(self, seat: int, move: object) -> None:
        self.has_drawn, self.just_taken = not self.has_drawn, None
        match move:
            case Draw():
                self.draw(seat)
            case Take():
                self.just_taken, self._pile = self._pile[-1], self._pile[:-1]
                self.pick_up(seat, self.just_taken.mask)
            case Discard(card):
                self._pile, self._turns = (*self._pile, card), self._turns + 1
                self.turn = self.after(seat)
                self.is_over = self.stock_size == LAST_CARDS or self._turns == MOST_TURNS
            case Knock(card):
                self._pile, self._knocker, self.is_over = (*self._pile, card), seat, True

    def points(self, secrets: core.Secrets) -> list[int]:
        points, knocker = [0, 0], self._knocker
        if knocker is None:  # the deal is void
            return points
        defender = self.after(knocker)
        spread = arranged(FRENCH.from_mask(self.hand(knocker, secrets)))
        hand = FRENCH.from_mask(self.hand(defender, secrets))
        if not spread.points:  # gin, on which nothing is laid off
            points[knocker] = GIN_BONUS + arranged(hand).points
        elif (lead := after_laying_off(hand, frozenset(spread.melds)) - spread.points) > 0:
            points[knocker] = lead
        else:
            points[defender] = UNDERCUT_BONUS - lead
        return points

    def winners(self, scores: tuple[int, ...]) -> list[int]:
        if max(scores) >= self.rules.target:
            return [scores.index(max(scores))]
        return list(super().winners(scores))


class GinRummy(core.Game):
    name = "gin_rummy"
    title = "Gin rummy"
    presets = MappingProxyType({"default": Rules()})
    table = Table
    actions = (Draw, Take, Discard, Knock)
    order = RankOrder(FRENCH, range(1, 14))
    has_stock = True
    shows_hands = True
    points_range = (0, GIN_BONUS + 98)
    longest_deal = 2 * MOST_TURNS

    def hand_sizes(self, rules: Rules, start: core.Start) -> tuple[int, ...]:
        return 10, 10


core.register(GinRummy())

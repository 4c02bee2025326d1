"""Deals a card at a time, for a library that makes the random choices itself."""

import itertools
from typing import Self

from cardrules._errors import CardRulesError
from cardrules.adapters._codec import Codec
from cardrules.adapters._episode import Episode
from cardrules.cards import Card
from cardrules.core._match import read_start, start_match
from cardrules.core._rules import Rules
from cardrules.core._state import State

_SEED = "unused"  # every card that bears on the deal is given


class Dealer:
    """Turns ``count`` card ids into a first deal: each hand in turn, and then any stock."""

    def __init__(self, codec: Codec, rules: Rules) -> None:
        self.codec, self._rules = codec, rules
        game = codec._game
        sizes = game.dealing.hand_sizes(rules, read_start(game, rules, {}, _SEED, ()))
        self._ends = [0, *itertools.accumulate(sizes)]
        self._cards = {codec._ids[str(card)]: card for card in game.dealing.cards(rules)}
        self.count = len(self._cards) if codec._encoding.stock_field else sum(sizes)

    def left(self, dealt: bytes) -> list[int]:
        """Return the ids of the cards that may come next."""
        return [card for card in self._cards if card not in dealt]

    def add(self, dealt: bytes, card: int) -> bytes:
        """Return the ids dealt with one more, or raise if that card is not left."""
        if card not in self._cards or card in dealt:
            raise CardRulesError(f"chance outcome {card} is not a card left in the pack")
        return dealt + bytes([card])

    def begin(self, dealt: bytes) -> Episode:
        """Return the episode that these ids deal."""
        cards = [self._cards[card] for card in dealt]
        hands = [cards[start:end] for start, end in itertools.pairwise(self._ends)]
        stock = self.codec._encoding.stock_field
        fields = {stock: cards[self._ends[-1] :]} if stock else {}
        return Episode(
            self.codec, start_match(self.codec._game, self._rules, _SEED, hands, **fields)
        )

    def history(self, state: State) -> list[int]:
        """Return the ids that deal a state's cards, and then the picks of its actions."""
        cards: list[Card] = [card for hand in state._setup.hands for card in hand]
        if stock := self.codec._encoding.stock_field:
            cards += state._setup.fields[stock]
        picks = [pick for _, action in state.history for pick in self.codec.spell(action)]
        return [self.codec._ids[str(card)] for card in cards] + picks

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return Dealer, (self.codec, self._rules)

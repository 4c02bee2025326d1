"""Deals a card at a time, for a library that makes the random choices itself."""

import itertools
from typing import Self

from cardrules._errors import CardRulesError
from cardrules.adapters._conditions import Conditions
from cardrules.adapters._episode import Episode
from cardrules.core._dealing import Opening
from cardrules.core._state import State

_SEED = "unused"  # every card that bears on the deal is given


class Dealer:
    """Turns ``count`` card ids into a first deal: each hand in turn, and then any stock."""

    def __init__(self, conditions: Conditions) -> None:
        self._conditions = conditions
        self.coder = coder = conditions.coder
        sizes = [len(hand) for hand in conditions.begin(_SEED).state.hands]
        self._ends = [0, *itertools.accumulate(sizes)]
        in_use = coder.game.cards(conditions.rules)
        self._cards = {coder.card_ids[card.index]: card for card in in_use}
        self.count = len(self._cards) if coder.game.has_stock else sum(sizes)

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
        stock = {"stock": cards[self._ends[-1] :]} if self.coder.game.has_stock else {}
        coder, conditions = self.coder, self._conditions
        opening = Opening(coder.game, conditions.rules, hands, {**conditions.fields, **stock})
        return Episode(coder, opening.deal(_SEED))

    def dealt(self, state: State) -> bytes:
        """Return the ids that deal a state's cards."""
        secrets, seats = state._secrets, range(state._table.players)
        hands = [self.coder.game.pack.from_mask(secrets.dealt(seat)) for seat in seats]
        indexes = [*(card.index for hand in hands for card in hand), *secrets._stock]
        return bytes([self.coder.card_ids[index] for index in indexes])

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return Dealer, (self._conditions,)

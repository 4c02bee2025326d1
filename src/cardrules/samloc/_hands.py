"""The hands of a deal of Sâm lốc, and what they may not play."""

from typing import Final, final

from cardrules._native import i64
from cardrules.cards._cards import Card, CardSet
from cardrules.core._violations import Refusal
from cardrules.samloc import _refusals as refuse
from cardrules.samloc._combinations import TWOS, Climbing
from cardrules.samloc._opening import instant_winner, leader_after, lowest_dealt
from cardrules.samloc._options import Rules, Start


@final
class Hands:
    """All that is fixed when the cards are dealt."""

    __slots__ = (
        "_finish_on_twos",
        "climbing",
        "dealt",
        "instant_winner",
        "leader",
        "opening_card",
        "players",
    )

    def __init__(self, dealt: tuple[CardSet, ...], rules: Rules, start: Start) -> None:
        climbing = Climbing(rules)
        opening_card: Card | None = None
        if start.leader is None:
            leader, lowest = lowest_dealt(dealt)
            opening_card = lowest if rules.opening_card else None
        else:
            leader = leader_after(start.leader, start, rules)
        self.dealt: Final = dealt
        self.players: Final[i64] = len(dealt)
        self.climbing: Final = climbing
        self.leader: Final = leader
        self.opening_card: Final = opening_card
        self.instant_winner: Final = (
            instant_winner(dealt, leader, climbing) if rules.instant_wins else None
        )
        self._finish_on_twos: Final = rules.finish_on_twos

    def bars(self, hand: i64, cards: i64, is_opening: bool) -> Refusal | None:
        """Return the rule, if any, that keeps some *cards* of a hand from being played."""
        opening_card = self.opening_card
        if is_opening and opening_card is not None and not cards & opening_card._bit:
            return refuse.OPENING_CARD_MISSING
        left = hand & ~cards
        if left and not left & ~TWOS and not self._finish_on_twos:
            return refuse.LEAVES_ONLY_TWOS
        return None

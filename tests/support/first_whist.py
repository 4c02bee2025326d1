"""Whist, as a table in plain Python, written on the library's public names.

Seats 0 and 2 play against 1 and 3. Trumps go round the suits from deal to deal, and a pair
scores a point for each trick past six.
"""

from collections.abc import Iterator
from types import MappingProxyType

import attrs

import cardrules
from cardrules import Violation, core, kit
from cardrules.cards import FRENCH, Card, RankOrder, Suit
from cardrules.tricks import follow_suit, trick_winner

ORDER = RankOrder(FRENCH, [*range(2, 14), 1])
MUST_FOLLOW_SUIT = core.Refusal(
    "must_follow_suit", "seat {seat} must follow {suit}", rests_on="hand"
)


@attrs.frozen(kw_only=True)
class Rules(core.Rules):
    """The options. Each checks its value, and records and ``--suggest`` find it by itself."""

    max_deals: int | None = kit.deal_limit()
    trumps: bool = kit.flag(True)


def french_card(card: Card | str) -> Card:
    return FRENCH.card(card)


@attrs.frozen
class Play(cardrules.Action):
    card: Card = attrs.field(converter=french_card)


@attrs.define
class Table(core.Table):
    """Each public field and property is one of the state and of every view."""

    trick: tuple[Card, ...] = ()
    tricks_won: tuple[int, int] = (0, 0)

    @property
    def trump(self) -> Suit | None:
        return FRENCH.suits[self.start.deal_number % 4] if self.rules.trumps else None

    def begin(self) -> None:
        self.turn = self.start.deal_number % 4

    def moves(self, seat: int, hand: int) -> Iterator[Play]:
        playable = follow_suit(FRENCH.from_mask(hand), self.trick[0] if self.trick else None)
        return map(Play, ORDER.sorted(playable))

    def why_not(self, seat: int, hand: int, move: Play) -> Violation | None:
        if move in self.moves(seat, hand):
            return None
        return MUST_FOLLOW_SUIT(seat=seat, suit=self.trick[0].suit)

    def play(self, seat: int, move: Play) -> None:
        self.trick, self.turn = (*self.trick, move.card), self.after(seat)
        if len(self.trick) == 4:
            self.turn = (self.turn + trick_winner(self.trick, ORDER, self.trump)) % 4
            even, odd = self.tricks_won
            self.trick, self.tricks_won = (), (even + 1 - self.turn % 2, odd + self.turn % 2)
            self.is_over = not self.hand_size(self.turn)

    def points(self, secrets: core.Secrets) -> tuple[int, ...]:
        return tuple(max(0, won - 6) for won in self.tricks_won) * 2


class Whist(core.Game):
    name = "first_whist"
    title = "Whist"
    presets = MappingProxyType({"default": Rules()})
    table = Table
    actions = (Play,)

    def spots(self, view: cardrules.View, language: str) -> Iterator[core.Spot]:
        if view.trump is not None:
            yield core.Spot(view.trump.describe(language))
        for back, card in enumerate(reversed(view.trick), 1):
            yield core.Spot("", (card,), (view.turn - back) % 4, kind="trick")


core.register(Whist())

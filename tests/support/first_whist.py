"""Whist, as a fifth game written on the library's public names.

Seats 0 and 2 play against 1 and 3. Trumps go round the suits from deal to deal, and a pair
scores a point for each trick past six. Run it to see a random deal and its record.
"""

import random
from collections.abc import Hashable, Iterator
from types import MappingProxyType
from typing import cast

import attrs

import cardrules
from cardrules import Violation, core, records
from cardrules.cards import FRENCH, Card, CardSet, RankOrder, Suit
from cardrules.tricks import follow_suit, trick_winner

ORDER = RankOrder(FRENCH, [*range(2, 14), 1])


@attrs.frozen(kw_only=True)
class Rules(core.Rules):
    """The options. Each checks its value, and records and ``--suggest`` find it by itself."""

    max_deals: int | None = core.deal_limit()
    trumps: bool = core.flag(True)


def french_card(card: Card | str) -> Card:
    return FRENCH.card(card)


@attrs.frozen
class Play(core.Action):
    card: Card = attrs.field(converter=french_card)

    def __str__(self) -> str:
        return f"play {self.card}"


@attrs.frozen(kw_only=True)
class View(cardrules.View):
    """Each added field is copied from the state's field of that name, so it must be public."""

    trump: Suit | None
    trick: tuple[Card, ...]
    tricks_won: tuple[int, int]


@attrs.frozen
class Table:
    """All that changes as cards are played."""

    hands: tuple[CardSet, ...]
    trick: tuple[Card, ...] = ()
    tricks_won: tuple[int, int] = (0, 0)


class State(core.State):
    __slots__ = ("_now",)

    def __init__(
        self, before: "State | core.Setup", seat: int, action: Play | None, turn: int, now: Table
    ) -> None:
        super().__init__(before, seat, action, turn, is_deal_over=not any(now.hands))
        self._now = now

    @property
    def trump(self) -> Suit | None:
        has_trumps = cast("Rules", self.rules).trumps
        return FRENCH.suits[self.deal_number % 4] if has_trumps else None

    @property
    def trick(self) -> tuple[Card, ...]:
        return self._now.trick

    @property
    def tricks_won(self) -> tuple[int, int]:
        return self._now.tricks_won

    def hook_hand(self, seat: int) -> CardSet:
        return self._now.hands[seat]

    def hook_legal(self, seat: int) -> tuple[Play, ...]:
        playable = follow_suit(self.hands[seat], self.trick[0] if self.trick else None)
        return tuple(map(Play, ORDER.sorted(playable))) if seat == self.turn else ()

    def hook_apply(self, seat: int, action: core.Action) -> "State | Violation | None":
        if not isinstance(action, Play):
            return None
        if seat != self.turn:
            return core.NOT_YOUR_TURN(seat=seat, turn=self.turn)
        if action.card not in self.hands[seat]:
            return core.CARD_NOT_HELD(seat=seat, cards=FRENCH.cards([action.card]))
        if action not in self.hook_legal(seat):
            return core.MUST_FOLLOW_SUIT(seat=seat, suit=self.trick[0].suit)
        hands = tuple(hand - [action.card] for hand in self.hands)
        trick, turn = (*self.trick, action.card), (seat + 1) % 4
        if len(trick) < 4:
            return type(self)(self, seat, action, turn, Table(hands, trick, self.tricks_won))
        winner = (turn + trick_winner(trick, ORDER, self.trump)) % 4
        won = (self.tricks_won[0] + 1 - winner % 2, self.tricks_won[1] + winner % 2)
        return type(self)(self, seat, action, winner, Table(hands, (), won))

    def hook_points(self) -> tuple[int, ...]:
        return tuple(max(0, won - 6) for won in self.tricks_won) * 2

    def hook_position(self) -> Hashable:
        return self.trick, self.tricks_won

    def hook_view_type(self) -> type[View]:
        return View


class Whist(core.Game):
    __slots__ = ()

    name = "first_whist"
    title = "Whist"
    order = ORDER
    presets = MappingProxyType({"default": Rules()})
    verbs = MappingProxyType({"play": Play})

    def hand_sizes(self, rules: Rules, start: core.Start) -> tuple[int, ...]:
        return 13, 13, 13, 13

    def begin(self, setup: core.Setup) -> State:
        return State(setup, 0, None, setup.start.deal_number % 4, Table(setup.hands))

    def spots(self, view: View, language: str) -> Iterator[core.Spot]:
        if view.trump is not None:
            yield core.Spot(view.trump.describe(language))
        for back, card in enumerate(reversed(view.trick), 1):
            yield core.Spot("", (card,), (view.turn - back) % 4, kind="trick")


core.register(Whist())

if __name__ == "__main__":
    state = cardrules.new_game("whist")
    while not state.is_over:
        state = cardrules.apply(state, random.choice(cardrules.legal_actions(state)))
    print(state)
    print(records.dumps(state))

"""Phỏm, as the rest of the library meets it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from typing_extensions import override

from cardrules import core
from cardrules.cards import Card, Cards, CardSet, Seed, deal
from cardrules.core import (
    Action,
    CardReader,
    DealError,
    Game,
    GivenHands,
    Parts,
    register,
    start_match,
)
from cardrules.kit import integer
from cardrules.phom._actions import VERBS, Draw
from cardrules.phom._course import DEALT
from cardrules.phom._drawing import Drawing
from cardrules.phom._events import Secrecy
from cardrules.phom._options import ORDER, PRESETS, Rules, Start
from cardrules.phom._state import State, begin


class Dealing(core.Dealing):
    """The starter is dealt ten cards and the others nine. The rest are the stock."""

    @override
    def hand_sizes(self, rules: Rules, start: Start) -> tuple[int, ...]:
        sizes = [DEALT] * rules.players
        sizes[start.starter] += 1
        return tuple(sizes)

    @override
    def hand_size_hint(self, start: Start) -> str:
        return f"; the starter, seat {start.starter}, has ten and the others nine"

    @override
    def start(
        self,
        rules: Rules,
        common: core.Start,
        given: Mapping[str, Any],
        seed: str,
        sizes: Sequence[int | None],
    ) -> Start:
        starter = given.get("starter")
        if starter is None:
            starter = sizes.index(10) if 10 in sizes[: rules.players] else 0
        seat = integer("starter", starter, 0, rules.players - 1)
        return Start(common.scores, common.deal_number, seat)

    @override
    def reseat(self, start: Start, old_seats: Sequence[int | None]) -> Mapping[str, Any]:
        return {"starter": old_seats.index(start.starter) if start.starter in old_seats else 0}

    @override
    def deal(
        self, rules: Rules, start: Start, shuffled: Sequence[Card], fields: Mapping[str, Any]
    ) -> tuple[tuple[CardSet, ...], Mapping[str, Any]]:
        top = fields.get("stock", ())
        others = [card for card in shuffled if card not in top] if top else shuffled
        hands, rest = deal(others, self.hand_sizes(rules, start))
        return hands, {"stock": (*top, *rest)}

    @override
    def read_fields(self, given: Mapping[str, Any], read_cards: CardReader) -> dict[str, Any]:
        stock = tuple(read_cards(given.get("stock", "")))
        seen = set()
        for card in stock:
            if card is not None and card in seen:
                raise DealError(f"{card} is dealt twice to the stock")
            seen.add(card)
        return {"stock": stock}

    @override
    def check_fields(
        self, rules: Rules, hands: Sequence[CardSet], fields: Mapping[str, Any]
    ) -> None:
        stock, room = fields.get("stock", ()), 52 - DEALT * rules.players - 1
        for seat, hand in enumerate(hands):
            for card in stock:
                if card in hand:
                    raise DealError(f"{card} is dealt twice, to seat {seat} and to the stock")
        if len(stock) > room:
            raise DealError(f"the stock has {len(stock)} cards, but only {room} are left for it")

    @override
    def complete_fields(
        self,
        hands: Sequence[CardSet],
        fields: Mapping[str, Any],
        shuffled: Callable[[], Sequence[Card]],
    ) -> Mapping[str, Any]:
        top = fields.get("stock", ())
        placed = sum(hand.mask for hand in hands) | sum(card.mask for card in top)
        if placed.bit_count() == 52:
            return {"stock": top}
        return {"stock": (*top, *(card for card in shuffled() if not card.mask & placed))}

    @override
    def fields_suffice(
        self, fields: Mapping[str, Any], steps: Iterable[tuple[int | None, Action]]
    ) -> bool:
        stock = fields.get("stock", ())
        return all(stock) and len(stock) >= sum(isinstance(action, Draw) for _, action in steps)


class Phom(Game):
    """The game of Phỏm."""

    name = "phom"
    title = "Phỏm"
    order = ORDER
    presets = PRESETS
    verbs = VERBS
    card_verb = "discard"
    start_type = Start
    deal_fields = ("stock",)
    zero_sum = True
    parts = Parts(
        dealing=Dealing,
        secrecy=Secrecy,
        drawing=Drawing,
        detective="cardrules.phom._detective:Detective",
        sampling="cardrules.phom._sampling:Sampling",
        encoding="cardrules.phom._encoding:Encoding",
        policy="cardrules.phom._policy:Policy",
    )

    begin = staticmethod(begin)


GAME = Phom()
register(GAME)


def new_game(
    rules: Rules | str = "default",
    *,
    seed: Seed | None = None,
    hands: GivenHands | None = None,
    stock: Cards | None = None,
    scores: Sequence[int] | None = None,
    deal_number: int = 1,
    starter: int | None = None,
    **options: object,
) -> State:
    """Start a match of Phỏm under some *rules* or a preset's name, with any *options* changed.

    *hands* and the top of the *stock* fix the first deal, and the *seed* deals the rest. By
    default the *starter* is the seat given ten cards, or else seat 0.
    """
    state: State = start_match(
        GAME,
        rules,
        seed,
        hands,
        stock=stock,
        scores=scores,
        deal_number=deal_number,
        starter=starter,
        **options,
    )
    return state

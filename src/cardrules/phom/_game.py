"""Phỏm, as the rest of the library meets it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from typing_extensions import override

from cardrules._checks import integer
from cardrules._errors import DealError
from cardrules.cards import Card, CardSet, deal
from cardrules.cards._cards import Cards
from cardrules.cards._dice import Seed
from cardrules.core import _setup
from cardrules.core._action import Action
from cardrules.core._game import CardReader, Game
from cardrules.core._match import Hands, start_match
from cardrules.core._registry import register
from cardrules.core._settling import shown_hands
from cardrules.phom import _events, _state, _table
from cardrules.phom._actions import VERBS, Draw, by_rank
from cardrules.phom._options import ORDER, PRESETS, Rules, Start
from cardrules.phom._state import State

if TYPE_CHECKING:
    from cardrules.core._detective import Detective
    from cardrules.core._encoding import Encoding


class Phom(Game):
    """The game of Phỏm."""

    __slots__ = ()

    name = "phom"
    title = "Phỏm"
    order = ORDER
    presets = PRESETS
    verbs = VERBS
    card_verb = "discard"
    start_type = Start
    deal_fields = ("stock",)
    zero_sum = True

    begin = staticmethod(_state.begin)
    events = staticmethod(_events.events)
    spots = staticmethod(_table.spots)
    private_fields = staticmethod(shown_hands)
    sort_hand = staticmethod(by_rank)

    @override
    def hand_sizes(self, rules: Rules, start: Start) -> tuple[int, ...]:
        return tuple(10 if seat == start.starter else 9 for seat in range(rules.players))

    @override
    def hand_size_hint(self, start: Start) -> str:
        return f"; the starter, seat {start.starter}, has ten and the others nine"

    @override
    def start(
        self,
        rules: Rules,
        common: _setup.Start,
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
    def deal(
        self, rules: Rules, start: Start, shuffled: Sequence[Card], fields: Mapping[str, Any]
    ) -> tuple[tuple[CardSet, ...], Mapping[str, Any]]:
        top = fields.get("stock", ())
        hands, rest = deal([c for c in shuffled if c not in top], self.hand_sizes(rules, start))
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
        stock, room = fields.get("stock", ()), 52 - 9 * rules.players - 1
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
        placed = sum(hand.mask for hand in hands) | sum(card._bit for card in top)
        if placed.bit_count() == 52:
            return {"stock": top}
        return {"stock": (*top, *(card for card in shuffled() if not card._bit & placed))}

    @override
    def fields_suffice(
        self, fields: Mapping[str, Any], steps: Iterable[tuple[int | None, Action]]
    ) -> bool:
        stock = fields.get("stock", ())
        return all(stock) and len(stock) >= sum(isinstance(action, Draw) for _, action in steps)

    @override
    def seen_fields(self, state: State, viewer: int | None) -> Mapping[str, Any]:
        drawers = [seat for seat, action in state.history if isinstance(action, Draw)]
        drawn = zip(drawers, state._board.stock, strict=False)
        return {"stock": tuple(card if seat == viewer else None for seat, card in drawn)}

    @override
    def detective(self) -> "type[Detective]":
        from cardrules.phom._detective import Detective

        return Detective

    @override
    def encoding(self) -> "Encoding":
        from cardrules.phom._encoding import Encoding

        return Encoding()


GAME = Phom()
register(GAME)


def new_game(
    rules: Rules | str = "default",
    *,
    seed: Seed | None = None,
    hands: Hands | None = None,
    stock: Cards | None = None,
    scores: Sequence[int] | None = None,
    deal_number: int = 1,
    starter: int | None = None,
) -> State:
    """Start a match of Phỏm under some *rules* or a preset's name.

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
    )
    return state

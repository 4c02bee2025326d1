"""Phỏm, as the rest of the library meets it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardrules import core
from cardrules.cards import Card, Cards, CardSet, Seed
from cardrules.core import Game, Given, Phrase, Spot, register
from cardrules.core._dealing import GivenHands, start_match
from cardrules.core._values import CAUSES
from cardrules.melds import best_arrangement
from cardrules.phom import _play
from cardrules.phom._actions import Discard, Draw, Eat, Layoff, Meld, U, UKhan, by_rank
from cardrules.phom._advice import arrange
from cardrules.phom._detective import Detective
from cardrules.phom._encoding import Encoding
from cardrules.phom._events import EVENT_TYPES, events_of
from cardrules.phom._options import DEALT, ORDER, PRESETS, Rules, Start
from cardrules.phom._policy import Policy
from cardrules.phom._result import Result
from cardrules.phom._sampling import Sampling
from cardrules.phom._state import Position, State, View

_STOCK = Phrase("stock: {size}", "nọc: {size}", "baralla: {size}")
_OFFERED = Phrase("on offer", "cây vừa đánh", "per menjar")
_LAYING_DOWN = Phrase("laying down", "đang hạ", "baixa cartes")
_PILE = Phrase("pile", "đã đánh", "munt")
_EATEN = Phrase("eaten", "đã ăn", "menjades")
_WAS_EATEN = Phrase("eaten", "đã ăn", "menjada")
_MELD = Phrase("meld", "phỏm", "combinació")
_COUNT = Phrase("cards count {count}", "còn {count} điểm", "les cartes sumen {count}")


class Phom(Game):
    """The game of Phỏm."""

    name = "phom"
    title = "Phỏm"
    order = ORDER
    presets = PRESETS
    table = _play.Phom
    actions = (Draw, Eat, Discard, Meld, Layoff, U, UKhan)
    has_stock = True
    shows_hands = True
    zero_sum = True
    sort_hand = staticmethod(by_rank)

    _state_type, _view_type, _start_type = State, View, Start
    _detective, _sampling, _encoding, _policy = Detective, Sampling, Encoding, Policy
    _position_type = Position
    _card_verb = "discard"
    _event_types = EVENT_TYPES
    _events = staticmethod(events_of)

    def hand_sizes(self, rules: Rules, start: Start) -> tuple[int, ...]:
        """The starter is dealt ten cards and the others nine."""
        sizes = [DEALT] * rules.players
        sizes[start.starter] += 1
        return tuple(sizes)

    def spots(self, view: View, language: str) -> Iterator[Spot]:
        """Show the stock, and each seat's pile, eaten cards and melds."""
        yield Spot(_STOCK.describe(language, size=view.stock_size), face_down=view.stock_size)
        if view.offered is not None:
            yield Spot(_OFFERED.describe(language), (view.offered,))
        if view.is_lay_down_turn and not view.is_deal_over:
            yield Spot(_LAYING_DOWN.describe(language), seat=view.turn)
        for seat, discards in enumerate(view.piles):
            pile = tuple(card for card in discards if card != view.offered)
            if pile:
                yield Spot(_PILE.describe(language), pile, seat)
            if view.eaten[seat]:
                yield Spot(_EATEN.describe(language), by_rank(view.eaten[seat]), seat, kind="held")
        for meld in view.melds:
            yield Spot(_MELD.describe(language), by_rank(meld.cards), meld.seat)

    @staticmethod
    def _grouped(view: View, seat: int, hand: CardSet) -> tuple[CardSet, ...]:
        if seat == view.seat:
            own = arrange(view)
            return (*own.melds, *own.ca, own.rest)
        best = best_arrangement(hand, separate=view.eaten[seat])
        return (*best.melds, best.leftover)

    def _marks(self, view: View) -> dict[Card, Phrase]:
        return {card: _WAS_EATEN for eat in view._table.eats for card in view._cards(eat.card)}

    def _standings(self, result: Result) -> list[list[int]]:
        return [[seat] for seat in result.ranking]

    def _ending(self, view: View, result: Result, language: str) -> Iterator[Spot]:
        if result.ending == "places":
            for seat, count in enumerate(result.counts):
                note = "móm" if seat in result.mom else _COUNT.describe(language, count=count)
                yield Spot(note, seat=seat)
            return
        yield Spot(CAUSES[result.ending].describe(language), seat=view.turn)
        yield from (Spot("đền", seat=p.payer) for p in result.payments if p.reason == "den")
        for meld in result.melds[view.turn]:
            if meld <= view.shown_hands[view.turn]:
                yield Spot(_MELD.describe(language), by_rank(meld), view.turn, kind="held")

    @staticmethod
    def _announced(told: Any, table: _play.Phom) -> int:
        seat: int = told.history[0][0] if told.history and not table.is_over else told.turn
        return seat

    def _hand_size_hint(self, start: Start) -> str:
        return f"; the starter, seat {start.starter}, has ten and the others nine"

    def _start(self, rules: Rules, common: core.Start, given: Given) -> Start:
        starter = given.seat("starter", rules.players)
        if starter is None and isinstance(at := given.fields.get("position"), Position):
            starter = (at.first_down - rules.tai * len(at.eats)) % rules.players
        elif starter is None:
            starter = given.sizes.index(10) if 10 in given.sizes[: rules.players] else 0
        return Start(common.scores, common.deal_number, starter)

    def _reseat(self, start: Start, old_seats: Sequence[int | None]) -> Mapping[str, Any]:
        return {"starter": old_seats.index(start.starter) if start.starter in old_seats else 0}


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
    deal_seed: Seed | None = None,
    **options: object,
) -> State:
    """Start a match of Phỏm under some *rules* or a preset's name, with any *options* changed.

    *hands* and the top of the *stock* fix the first deal, and the *seed* deals the rest. By
    default the *starter* is the seat given ten cards, or else seat 0. A *deal_seed* deals the
    first deal alone, so it can be published once that is over.
    """
    state: State = start_match(GAME, **locals())
    return state

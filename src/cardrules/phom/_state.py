"""A position in Phỏm, and how each action changes it."""

from collections.abc import Hashable
from typing import Final, final

from cardrules import core
from cardrules.cards import Card, CardSet
from cardrules.cards.masks import NO_CARDS, Mask, Small, together, without
from cardrules.core import (
    Payment,
    Setup,
    Violation,
    dealt_key,
    last_action,
    last_actor,
    move_of,
    results_of,
    step_of,
)
from cardrules.phom import _refusals as refuse
from cardrules.phom._actions import GO_U_KHAN, Action, Layoff
from cardrules.phom._hands import HeldCards, as_set, first_card, hand_of, with_hand
from cardrules.phom._listing import ways_to_go_on, ways_to_take
from cardrules.phom._moves import (
    Discarding,
    Drawing,
    Eating,
    LayingOff,
    Melding,
    SayingU,
    ShowingUKhan,
)
from cardrules.phom._options import Rules, Start
from cardrules.phom._play import (
    HOLDING,
    OVER,
    SHOWING_U_KHAN,
    TAKING,
    may_say_u,
    piles_after_eat,
    u_khan_holder,
    why_no_u_khan,
    why_not_discard,
    why_not_eat,
    why_not_lay_off,
    why_not_meld,
    why_not_now,
)
from cardrules.phom._public import eaten_cards, piles_in_order, table_melds
from cardrules.phom._result import Ending, Result, TableMeld
from cardrules.phom._rows import EMPTY, Rows, laid_on, top_of
from cardrules.phom._scoring import (
    Debts,
    account,
    eat_debts,
    kind_of_u,
    ranking,
    settle,
    still_at_stake,
)
from cardrules.phom._seen import Mark, key_of, own_draws
from cardrules.phom._table import Table, bare_table
from cardrules.phom._view import View


@final
class State(core.State):
    """A position in Phỏm."""

    __slots__ = (
        "_discarded",
        "_discards",
        "_hands",
        "_mark",
        "_piles",
        "_stage",
        "_stock",
        "_table",
    )

    def __init__(
        self,
        before: core.State | Setup,
        seat: Small,
        action: core.Action | None,
        turn: Small,
        stage: Small,
        *,
        hands: HeldCards,
        stock: tuple[Card, ...],
        table: Table,
        piles: Rows,
        discarded: Rows,
        discards: Small,
        mark: Mark | None,
    ) -> None:
        super().__init__(before, seat, action, turn, stage == OVER)
        self._stage: Final = stage
        self._hands: Final = hands
        self._stock: Final = stock  # as it was dealt
        self._table: Final = table
        self._piles: Final = piles
        self._discarded: Final = discarded  # by each seat, wherever the cards are now
        self._discards: Final = discards
        self._mark: Final = mark

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._table.agreed.rules

    @property
    def results(self) -> tuple[Result, ...]:
        """One result for each deal finished since the start."""
        return results_of(self)

    @property
    def starter(self) -> int:
        """The seat that was dealt ten cards."""
        return self._table.agreed.starter

    @property
    def first_down(self) -> int:
        """The seat due to lay down first. Each eat moves it on one seat, unless there is no tái."""
        return self._table.first_down()

    @property
    def is_lay_down_turn(self) -> bool:
        """Whether ``turn`` has taken its card with three in its pile, and so may lay down."""
        return self._stage == HOLDING and self._table.is_last_round(self._discards)

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards still to be drawn, from the top. Views do not have it."""
        return self._stock[self._drawn() :]

    @property
    def stock_size(self) -> int:
        """How many cards the stock holds."""
        return len(self._stock) - self._drawn()

    @property
    def offered(self) -> Card | None:
        """The card just discarded, while ``turn`` has yet to draw or eat."""
        return first_card(self._on_offer()) if self._stage == TAKING else None

    @property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's discards, from the bottom up, as evened out after eats."""
        return piles_in_order(self._piles, self._table)

    @property
    def eaten(self) -> tuple[CardSet, ...]:
        """The cards that each seat has eaten and still holds."""
        return eaten_cards(self._table)

    @property
    def melds(self) -> tuple[TableMeld, ...]:
        """The melds on the table, in the order laid down."""
        return table_melds(self._table)

    @property
    def payments(self) -> tuple[Payment, ...]:
        """This deal's payments so far. Scores take them in when it ends."""
        return (self._settled() if self._stage == OVER else eat_debts(self._table)).payments()

    def _on_offer(self) -> Mask:
        if self._stage != TAKING:
            return NO_CARDS
        return top_of(hand_of(self._discarded, last_actor(self)))

    def _drawn(self) -> Small:
        """Each discard but one that is eaten, on offer, or the last is followed by a draw."""
        is_untaken = self._stage == TAKING or self._table.is_played_out(self._discards)
        return self._discards - len(self._table.eats) - int(is_untaken)

    def hook_hand(self, seat: int) -> CardSet:
        return as_set(hand_of(self._hands, seat))

    def hook_legal(self, seat: int) -> tuple[Action, ...]:
        if seat != self.turn:
            return ()
        hand = hand_of(self._hands, seat)
        if self._stage == HOLDING:
            return ways_to_go_on(seat, hand, self._table, self._discards)
        if self._stage == TAKING:
            return ways_to_take(hand, self._table, self._on_offer())
        return (GO_U_KHAN,)

    def hook_resolve(self, action: core.Action) -> core.Action:
        if isinstance(action, Layoff):
            return Layoff(action.card, first_card(self._table.name_of(action.on.mask)))
        return action

    def hook_apply(self, seat: int, action: core.Action) -> core.State | Violation | None:
        move = move_of(action)
        if isinstance(move, Discarding):
            return self._why_not_now(seat, HOLDING) or self._discard(seat, action, move.cards)
        if isinstance(move, Drawing):
            return self._why_not_now(seat, TAKING) or self._draw(seat, action)
        if isinstance(move, Eating):
            return self._why_not_now(seat, TAKING) or self._eat(seat, action)
        if isinstance(move, Melding):
            return self._why_not_now(seat, HOLDING) or self._meld(seat, action, move.cards)
        if isinstance(move, LayingOff):
            return self._why_not_now(seat, HOLDING) or self._lay_off(seat, action, move)
        if isinstance(move, SayingU):
            return self._why_not_now(seat, HOLDING) or self._say_u(seat, action)
        return self._show_u_khan(seat, action) if isinstance(move, ShowingUKhan) else None

    def _why_not_now(self, seat: Small, stage: Small) -> Violation | None:
        turn: Small = self.turn
        if seat == turn and stage == self._stage:
            return None
        return why_not_now(seat, turn, self._stage, self._table)

    def _draw(self, seat: Small, action: core.Action) -> core.State:
        hand = together(hand_of(self._hands, seat), self._stock[self._drawn()].mask)
        return self._in_turn(seat, action, HOLDING, hand, self._table, self._piles, self._mark)

    def _eat(self, seat: Small, action: core.Action) -> core.State | Violation:
        hand, table, card = hand_of(self._hands, seat), self._table, self._on_offer()
        violation = why_not_eat(seat, hand, table, card)
        if violation is not None:
            return violation
        hand, piles = together(hand, card), piles_after_eat(self._piles, last_actor(self), table)
        table = table.after_eat(seat, card, self._discards)
        return self._in_turn(seat, action, HOLDING, hand, table, piles, self._marking(seat, action))

    def _meld(self, seat: Small, action: core.Action, cards: Mask) -> core.State | Violation:
        hand, table = hand_of(self._hands, seat), self._table
        return why_not_meld(seat, hand, table, self._discards, cards) or self._laid(
            seat, action, without(hand, cards), table.after_meld(seat, cards)
        )

    def _lay_off(self, seat: Small, action: core.Action, move: LayingOff) -> core.State | Violation:
        hand, table, card = hand_of(self._hands, seat), self._table, move.cards
        return why_not_lay_off(seat, hand, table, self._discards, card, move.on) or self._laid(
            seat, action, without(hand, card), table.after_layoff(seat, card, move.on)
        )

    def _laid(self, seat: Small, action: core.Action, hand: Mask, table: Table) -> core.State:
        """A meld or a lay-off that empties the hand is an ù at once."""
        stage, mark = HOLDING if hand else OVER, self._marking(seat, action)
        return self._in_turn(seat, action, stage, hand, table, self._piles, mark)

    def _say_u(self, seat: Small, action: core.Action) -> core.State | Violation:
        if not may_say_u(hand_of(self._hands, seat), self._table.eaten):
            return refuse.NO_U(seat=seat)
        return self._won(seat, action)

    def _show_u_khan(self, seat: Small, action: core.Action) -> core.State | Violation:
        if self._stage != SHOWING_U_KHAN or seat != self.turn:
            return why_no_u_khan(seat, self._table, self._discards)
        return self._won(seat, action)

    def _won(self, seat: Small, action: core.Action) -> core.State:
        hand, mark = hand_of(self._hands, seat), self._marking(seat, action)
        return self._in_turn(seat, action, OVER, hand, self._table, self._piles, mark)

    def _marking(self, seat: Small, action: core.Action) -> Mark:
        return Mark(self._mark, self._discards, step_of(seat, action))

    def _in_turn(
        self,
        seat: Small,
        action: core.Action,
        stage: Small,
        hand: Mask,
        table: Table,
        piles: Rows,
        mark: Mark | None,
    ) -> core.State:
        """Return the state after an action that leaves the turn with its seat."""
        return State(
            self,
            seat,
            action,
            seat,
            stage,
            hands=with_hand(self._hands, seat, hand),
            stock=self._stock,
            table=table,
            piles=piles,
            discarded=self._discarded,
            discards=self._discards,
            mark=mark,
        )

    def _discard(self, seat: Small, action: core.Action, card: Mask) -> core.State | Violation:
        hand, table = hand_of(self._hands, seat), self._table
        violation = why_not_discard(seat, hand, table, self._discards, card)
        if violation is not None:
            return violation
        hands = with_hand(self._hands, seat, without(hand, card))
        is_last = table.is_played_out(self._discards + 1)
        return State(
            self,
            seat,
            action,
            ranking(hands, table)[0] if is_last else table.seat_after(seat),
            OVER if is_last else TAKING,
            hands=hands,
            stock=self._stock,
            table=table,
            piles=laid_on(self._piles, seat, card),
            discarded=laid_on(self._discarded, seat, card),
            discards=self._discards + 1,
            mark=self._mark,
        )

    def _ending(self) -> Ending:
        if self._table.is_played_out(self._discards):
            return "places"
        if self._discards == 0 and last_action(self) == GO_U_KHAN:
            return "u_khan"
        return kind_of_u(self.turn, hand_of(self._hands, self.turn), self._table)

    def _settled(self) -> Debts:
        return settle(self._hands, self._table, self._discards, self.turn, self._ending())

    def hook_points(self) -> tuple[int, ...]:
        return tuple(self._settled().net)

    def hook_result(self) -> Result:
        hands, table = self._hands, self._table
        return account(self.deal_number, hands, table, self._settled(), self.turn, self._ending())

    def hook_next_start(self) -> Start:
        return Start(self.scores, self.deal_number + 1, self.turn)

    def hook_key(self) -> Hashable:
        table, discards, drawn = self._table, self._discards, self._drawn()
        to_draw = 4 * table.agreed.players - table.in_piles(discards) - int(self._stage != TAKING)
        stock = bytes([card.index for card in self._stock[drawn : drawn + to_draw]])
        return self._stage, self._on_offer(), stock, still_at_stake(self._hands, table, discards)

    def hook_info_key(self, seat: int | None) -> bytes | None:
        if self._stage == OVER:
            return None
        draws = self._drawn()
        drawn = own_draws(seat, self._table, self._stock, draws)
        return key_of(self._discarded, drawn, draws, self._mark) + dealt_key(self, seat)

    def hook_position(self) -> Hashable:
        return self.hook_key()

    def hook_view_type(self) -> type[View]:
        return View


def begin(setup: Setup) -> State:
    """Return the first state of a deal."""
    table = bare_table(setup.rules, setup.start.starter)
    hands: HeldCards = (NO_CARDS, NO_CARDS, NO_CARDS, NO_CARDS)
    dealt = setup.hands
    for seat in range(len(dealt)):
        hands = with_hand(hands, seat, dealt[seat].mask)
    no_rows: Rows = (EMPTY, EMPTY, EMPTY, EMPTY)
    shower = u_khan_holder(hands, table)
    return State(
        setup,
        0,
        None,
        table.agreed.starter if shower is None else shower,
        HOLDING if shower is None else SHOWING_U_KHAN,
        hands=hands,
        stock=setup.fields["stock"],
        table=table,
        piles=no_rows,
        discarded=no_rows,
        discards=0,
        mark=None,
    )

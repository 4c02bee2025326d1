"""A position in Phỏm, and how each action changes it."""

from collections.abc import Hashable
from typing import Final, final

from cardrules import core
from cardrules.cards import FRENCH, Card, CardSet
from cardrules.cards.masks import NO_CARDS, Mask, Small, among, count, together, without
from cardrules.core import (
    Payment,
    Setup,
    Violation,
    last_action,
    move_of,
    results_of,
    steps_of,
)
from cardrules.phom import _refusals as refuse
from cardrules.phom._actions import GO_U_KHAN, Action, Layoff
from cardrules.phom._hands import HeldCards, first_card, hand_of, with_hand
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
    u_khan_holder,
    why_no_u_khan,
    why_not_discard,
    why_not_eat,
    why_not_lay_off,
    why_not_meld,
    why_not_now,
)
from cardrules.phom._public import Piles, eaten_by, eaten_cards, table_melds
from cardrules.phom._result import Ending, Result, TableMeld
from cardrules.phom._scoring import (
    Debts,
    account,
    den_payer,
    eat_debts,
    first_in_ties,
    kind_of_u,
    may_be_tron,
    ranking,
    settle,
)
from cardrules.phom._table import Table, bare_table
from cardrules.phom._view import View


@final
class State(core.State):
    """A position in Phỏm."""

    __slots__ = (
        "_discards",
        "_hands",
        "_offered",
        "_piles",
        "_stage",
        "_stock",
        "_table",
        "_thrown",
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
        thrown: Mask,
        offered: Mask,
    ) -> None:
        super().__init__(before, seat, action, turn, stage == OVER)
        self._stage: Final = stage
        self._hands: Final = hands
        self._stock: Final = stock  # as it was dealt
        self._table: Final = table
        self._thrown: Final = thrown  # every discard, eaten or not
        self._discards: Final = count(thrown)
        self._offered: Final = offered
        self._piles: Piles | None = None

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
        return first_card(self._offered) if self._offered else None

    @property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's discards, from the bottom up, as evened out after eats."""
        return piles_of(self).in_order()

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

    def _drawn(self) -> Small:
        """Each discard but one that is eaten, on offer, or the last is followed by a draw."""
        is_untaken = self._stage == TAKING or self._table.is_played_out(self._discards)
        return self._discards - len(self._table.eats) - int(is_untaken)

    def hook_hand(self, seat: int) -> CardSet:
        return FRENCH.from_mask(hand_of(self._hands, seat))

    def hook_legal(self, seat: int) -> tuple[Action, ...]:
        if seat != self.turn:
            return ()
        hand = hand_of(self._hands, seat)
        if self._stage == HOLDING:
            return ways_to_go_on(seat, hand, self._table, self._discards)
        if self._stage == TAKING:
            return ways_to_take(hand, self._table, self._offered)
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
        return self._in_turn(seat, action, HOLDING, hand, self._table)

    def _eat(self, seat: Small, action: core.Action) -> core.State | Violation:
        hand, table, card = hand_of(self._hands, seat), self._table, self._offered
        return why_not_eat(seat, hand, table, card) or self._in_turn(
            seat, action, HOLDING, together(hand, card), table.after_eat(seat, card, self._discards)
        )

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
        return self._in_turn(seat, action, HOLDING if hand else OVER, hand, table)

    def _say_u(self, seat: Small, action: core.Action) -> core.State | Violation:
        hand = hand_of(self._hands, seat)
        if not may_say_u(hand, self._table.eaten):
            return refuse.NO_U(seat=seat)
        return self._in_turn(seat, action, OVER, hand, self._table)

    def _show_u_khan(self, seat: Small, action: core.Action) -> core.State | Violation:
        if self._stage != SHOWING_U_KHAN or seat != self.turn:
            return why_no_u_khan(seat, self._table, self._discards)
        return self._in_turn(seat, action, OVER, hand_of(self._hands, seat), self._table)

    def _in_turn(
        self, seat: Small, action: core.Action, stage: Small, hand: Mask, table: Table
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
            thrown=self._thrown,
            offered=NO_CARDS,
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
            thrown=together(self._thrown, card),
            offered=NO_CARDS if is_last else card,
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
        table, discards = self._table, self._discards
        seats, drawn = range(table.agreed.players), self._drawn()
        to_draw = 4 * table.agreed.players - table.in_piles(discards) - int(self._stage != TAKING)
        stock = bytes([card.index for card in self._stock[drawn : drawn + to_draw]])
        progress = self._stage, table.in_piles(discards), first_in_ties(table), self._offered
        melds = tuple(sorted([int(meld.cards) for meld in table.melds]))
        stakes = tuple([self._at_stake(seat) for seat in seats])
        return progress, stock, melds, stakes, tuple(eat_debts(table).net)

    def _at_stake(self, seat: Small) -> Hashable:
        """Return what a seat's past eats, melds and lay-offs still decide."""
        table = self._table
        eaten = eaten_by(seat, table)
        return (
            among(eaten, hand_of(self._hands, seat)),
            count(eaten) if table.agreed.rules.den_three_eats else 0,
            table.has_melded(seat),
            may_be_tron(seat, table),
            den_payer(seat, table, self._discards),
            den_payer(seat, table, self._discards + 1),
        )

    def hook_position(self) -> Hashable:
        return self.hook_key()

    def hook_view_type(self) -> type[View]:
        return View


def piles_of(state: State) -> Piles:
    """Return the piles of a state, working them out only once."""
    if state._piles is None:
        state._piles = Piles(steps_of(state), state._table.agreed)
    return state._piles


def begin(setup: Setup) -> State:
    """Return the first state of a deal."""
    table = bare_table(setup.rules, setup.start.starter)
    hands: HeldCards = (NO_CARDS, NO_CARDS, NO_CARDS, NO_CARDS)
    dealt = setup.hands
    for seat in range(len(dealt)):
        hands = with_hand(hands, seat, dealt[seat].mask)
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
        thrown=NO_CARDS,
        offered=NO_CARDS,
    )

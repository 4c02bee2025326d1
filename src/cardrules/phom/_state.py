"""A position in Phỏm, and how each action changes it."""

from collections.abc import Hashable
from typing import Final, cast, final

from cardrules._native import i64, mypyc_attr
from cardrules.cards._cards import FRENCH, Card, CardSet
from cardrules.core import _action, _state
from cardrules.core._calling import seats_from
from cardrules.core._refusals import NOT_YOUR_TURN
from cardrules.core._results import Payment, net
from cardrules.core._setup import Setup
from cardrules.core._violations import Violation
from cardrules.phom import _refusals as refuse
from cardrules.phom._account import first_place, settle
from cardrules.phom._actions import (
    DRAW,
    EAT,
    GO_U_KHAN,
    Action,
    Discard,
    Draw,
    Eat,
    Layoff,
    Meld,
    U,
    UKhan,
)
from cardrules.phom._board import Board, EatenCard, lowest_card
from cardrules.phom._hand import Hands, can_eat, hand_of, is_u_khan, moved, u_melds
from cardrules.phom._options import Rules, Start
from cardrules.phom._result import Result, TableMeld
from cardrules.phom._scoring import den_payer, eat_payments
from cardrules.phom._turn import actions, check_discard, check_layoff, check_meld
from cardrules.phom._view import View

_SHOWING_U_KHAN: Final = 0
_TAKING: Final = 1
_HOLDING: Final = 2  # the seat has its card for the turn
_OVER: Final = 3

_DRAW: Final[object] = Draw
_EAT: Final[object] = Eat
_MELD: Final[object] = Meld
_DISCARD: Final[object] = Discard
_ONLY_DRAW: Final[tuple[Action, ...]] = (DRAW,)
_DRAW_OR_EAT: Final[tuple[Action, ...]] = (DRAW, EAT)


@final
@mypyc_attr(acyclic=True)
class State(_state.State):
    """A position in Phỏm."""

    __slots__ = ("_board", "_discards", "_drawn", "_hands", "_stage")

    def __init__(
        self,
        before: _state.State | Setup,
        seat: i64,
        action: _action.Action | None,
        turn: i64,
        stage: i64,
        hands: Hands,
        board: Board,
        discards: i64,
        drawn: i64,
    ) -> None:
        super().__init__(before, seat, action, turn, stage == _OVER)
        self._stage: Final = stage
        self._hands: Final = hands
        self._board: Final = board
        self._discards: Final = discards  # in all the piles together
        self._drawn: Final = drawn

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return cast("Rules", self._setup.rules)

    @property
    def results(self) -> tuple[Result, ...]:
        """One result for each deal finished since the start."""
        return self._results()

    @property
    def starter(self) -> int:
        """The seat that was dealt ten cards."""
        return cast("Start", self._setup.start).starter

    @property
    def first_down(self) -> int:
        """The seat due to lay down first. Each eat moves it on one seat."""
        return self._board.first_down

    @property
    def is_lay_down_turn(self) -> bool:
        """Whether ``turn`` has taken its card with three in its pile, and so may lay down."""
        return self._stage == _HOLDING and self._discards >= 3 * self._board.players

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards still to be drawn, from the top. Views do not have it."""
        return self._board.stock[self._drawn :]

    @property
    def stock_size(self) -> int:
        """How many cards the stock holds."""
        return len(self._board.stock) - self._drawn

    @property
    def offered(self) -> Card | None:
        """The card just discarded, while ``turn`` has yet to draw or eat."""
        return self._offer() if self._stage == _TAKING else None

    @property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's discards, from the bottom up, as evened out after eats."""
        players = self.rules.players
        piles: list[list[Card]] = [[] for _ in range(players)]
        first_down = self.starter
        for seat, action in self.history:
            if isinstance(action, Discard):
                piles[seat].append(action.card)
            elif isinstance(action, Eat):
                victim = piles[seat - 1]
                victim.pop()
                if piles[first_down] is not victim:
                    victim.append(piles[first_down].pop())
                first_down = (first_down + 1) % players
        return tuple([tuple(pile) for pile in piles])

    @property
    def eaten(self) -> tuple[CardSet, ...]:
        """The cards that each seat has eaten and still holds."""
        return tuple([CardSet(FRENCH, hand._mask & self._board.eaten) for hand in self.hands])

    @property
    def melds(self) -> tuple[TableMeld, ...]:
        """The melds on the table, in the order laid down."""
        board = self._board
        return tuple([TableMeld(board.owners[at], meld) for at, meld in enumerate(board.melds)])

    @property
    def payments(self) -> tuple[Payment, ...]:
        """This deal's payments so far. Scores take them in when it ends."""
        if self._is_deal_over:
            return self.hook_result().payments
        return tuple([p for p in eat_payments(self._board.eats, self.rules) if p.amount])

    def _offer(self) -> Card:
        card: Card = cast("_action.Action", self._action)._ready
        return card

    def hook_hand(self, seat: int) -> CardSet:
        return CardSet(FRENCH, hand_of(self._hands, seat))

    def hook_legal(self, seat: int) -> tuple[Action, ...]:
        if seat != self._turn:
            return ()
        hand = hand_of(self._hands, seat)
        if self._stage == _HOLDING:
            return actions(seat, hand, self._board, self.is_lay_down_turn)
        if self._stage == _SHOWING_U_KHAN:
            return (GO_U_KHAN,)
        may_eat = can_eat(hand, hand & self._board.eaten, self._offer()._bit)
        return _DRAW_OR_EAT if may_eat else _ONLY_DRAW

    def hook_resolve(self, action: _action.Action) -> _action.Action:
        if isinstance(action, Layoff):
            at = self._board.find(action.on)
            if at is not None:
                return Layoff(action.card, lowest_card(self._board.melds[at]._mask))
        return action

    def hook_apply(self, seat: int, action: _action.Action) -> _state.State | Violation | None:
        kind: object = type(action)
        if kind is _DISCARD:
            return self._untimely(seat, _HOLDING) or self._discard(seat, action)
        if kind is _DRAW:
            return self._untimely(seat, _TAKING) or self._draw(seat, action)
        if kind is _EAT:
            return self._untimely(seat, _TAKING) or self._eat(seat, action)
        if kind is _MELD:
            return self._not_laying_down(seat) or self._meld(seat, cast("Meld", action))
        if kind is Layoff:
            return self._not_laying_down(seat) or self._lay_off(seat, cast("Layoff", action))
        if kind is U:
            return self._untimely(seat, _HOLDING) or self._say_u(seat, action)
        if kind is UKhan:
            may_show = self._stage == _SHOWING_U_KHAN and seat == self._turn
            return self._win(seat, action) if may_show else refuse.NO_U_KHAN(seat=seat)
        return None

    def _untimely(self, seat: int, stage: i64) -> Violation | None:
        if seat == self._turn and stage == self._stage:
            return None
        # The starter is to act in any case, so only it may be told of its own ù khan.
        if self._stage == _SHOWING_U_KHAN and (seat == self._turn or self._turn != self.starter):
            return refuse.U_KHAN_FIRST(turn=self.turn)
        if seat != self._turn:
            return NOT_YOUR_TURN(seat=seat, turn=self.turn)
        return (refuse.ALREADY_TAKEN if stage == _TAKING else refuse.MUST_TAKE_FIRST)(seat=seat)

    def _not_laying_down(self, seat: int) -> Violation | None:
        violation = self._untimely(seat, _HOLDING)
        if violation is None and not self.is_lay_down_turn:
            return refuse.NOT_LAYING_DOWN(seat=seat)
        return violation

    def _draw(self, seat: int, action: _action.Action) -> _state.State:
        board, drawn = self._board, self._drawn
        hands = moved(self._hands, seat, board.stock[drawn]._bit)
        return State(self, seat, action, seat, _HOLDING, hands, board, self._discards, drawn + 1)

    def _eat(self, seat: int, action: _action.Action) -> _state.State | Violation:
        hand, card = hand_of(self._hands, seat), self._offer()
        if not can_eat(hand, hand & self._board.eaten, card._bit):
            return refuse.CANNOT_EAT(seat=seat, card=card)
        board = self._board.after_eat(EatenCard(seat, self._actor, card, self._discards))
        hands, discards = moved(self._hands, seat, card._bit), self._discards - 1
        return State(self, seat, action, seat, _HOLDING, hands, board, discards, self._drawn)

    def _discard(self, seat: int, action: _action.Action) -> _state.State | Violation:
        board = self._board
        card: Card = action._ready
        violation = check_discard(
            seat, hand_of(self._hands, seat), board, self.is_lay_down_turn, card
        )
        if violation is not None:
            return violation
        hands, discards = moved(self._hands, seat, card._bit), self._discards + 1
        if discards == 4 * board.players:
            winner = first_place(hands, board)
            return State(self, seat, action, winner, _OVER, hands, board, discards, self._drawn)
        turn = self._turn + 1 if self._turn + 1 < board.players else i64(0)
        return State(self, seat, action, turn, _TAKING, hands, board, discards, self._drawn)

    def _meld(self, seat: int, action: Meld) -> _state.State | Violation:
        cards = action.cards
        violation = check_meld(seat, hand_of(self._hands, seat), self._board, cards)
        if violation is not None:
            return violation
        return self._laid(seat, action, cards._mask, self._board.after_meld(seat, cards))

    def _lay_off(self, seat: int, action: Layoff) -> _state.State | Violation:
        board, card = self._board, action.card
        violation = check_layoff(seat, hand_of(self._hands, seat), board, card, action.on)
        if violation is not None:
            return violation
        at = cast("int", board.find(action.on))
        return self._laid(seat, action, card._bit, board.after_layoff(at, card))

    def _laid(self, seat: int, action: _action.Action, cards: i64, board: Board) -> _state.State:
        hands = moved(self._hands, seat, cards)
        stage = _HOLDING if hand_of(hands, seat) else _OVER
        return State(self, seat, action, seat, stage, hands, board, self._discards, self._drawn)

    def _say_u(self, seat: int, action: _action.Action) -> _state.State | Violation:
        hand = hand_of(self._hands, seat)
        if u_melds(hand, hand & self._board.eaten) is None:
            return refuse.NO_U(seat=seat)
        return self._win(seat, action)

    def _win(self, seat: int, action: _action.Action) -> _state.State:
        hands, board = self._hands, self._board
        return State(self, seat, action, seat, _OVER, hands, board, self._discards, self._drawn)

    def hook_result(self) -> Result:
        hands, board = self._hands, self._board
        return settle(self.deal_number, self.rules, hands, board, self._actor, self._action)

    def hook_points(self) -> tuple[int, ...]:
        return self.hook_result().points

    def hook_next_start(self) -> Start:
        return Start(self.scores, self.deal_number + 1, self.turn)

    def hook_position(self) -> Hashable:
        board, rules = self._board, self.rules
        seats = range(rules.players)
        stock = board.stock[self._drawn : 4 * rules.players - 1]  # no more can be drawn
        cards = (stock, self.offered, self.eaten, frozenset(board.melds), board.melders)
        eats = tuple(sorted([eat.seat for eat in board.eats if rules.den_three_eats]))
        debts = (
            net(self.payments, rules.players),
            tuple([den_payer(seat, board.eats, rules) for seat in seats]),
        )
        return self._stage, self._discards, board.first_down, cards, eats, debts

    def hook_view_type(self) -> type[View]:
        return View


def begin(setup: Setup) -> State:
    """Return the first state of a deal."""
    rules: Rules = setup.rules
    starter: int = setup.start.starter
    board = Board(rules.players, rules.hold_back, setup.fields["stock"], starter, (), 0, (), ())
    masks = [hand._mask for hand in setup.hands] + [0, 0]
    hands: Hands = masks[0], masks[1], masks[2], masks[3]
    for seat in seats_from(starter, rules.players):
        if rules.u_khan and is_u_khan(masks[seat]):
            return State(setup, 0, None, seat, _SHOWING_U_KHAN, hands, board, 0, 0)
    return State(setup, 0, None, starter, _HOLDING, hands, board, 0, 0)

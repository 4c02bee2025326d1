"""A position in Terceti, and how each action changes it."""

from collections.abc import Hashable
from typing import Final, cast, final

from cardrules._native import i64
from cardrules.cards._bits import bit
from cardrules.cards._cards import SPANISH, Card, CardSet
from cardrules.cards._faces import Suit
from cardrules.core import _actions, _state
from cardrules.core._actions import PASS, Pass
from cardrules.core._refusals import CALLS_FIRST, CARD_NOT_HELD, MUST_FOLLOW_SUIT, NOT_YOUR_TURN
from cardrules.core._setup import Setup
from cardrules.core._tables import CardActions
from cardrules.core._violations import Violation
from cardrules.terceti import _refusals as refuse
from cardrules.terceti._actions import ASKS, DECLARE, Action, Ask, Declare, Play
from cardrules.terceti._calls import Calls
from cardrules.terceti._declarations import TOP_CARDS, declarations, declared_points
from cardrules.terceti._result import Declaration, Result
from cardrules.terceti._rules import OPENING_CARD, ORDER, Rules, Start
from cardrules.terceti._scoring import (
    NOBODY,
    WHOLE_PACK,
    Count,
    Pair,
    by_seat,
    card_points_of,
    last_trick_of,
    plus,
    thirds,
    whole_points,
)
from cardrules.terceti._view import Calling, View
from cardrules.tricks._play import TrickPlay, first_trick, if_able
from cardrules.tricks._trick import Trick

_PLAYS: Final = CardActions(ORDER, Play)
_SEARCHES: Final = CardActions(ORDER, lambda card: Play(card, cercar=True))
_ONLY_PASS: Final[tuple[Action, ...]] = (PASS,)


@final
class State(_state.State):
    """A position in Terceti. Its numbers have one entry a seat, equal for partners."""

    __slots__ = ("_calls", "_thirds", "_tricks")

    def __init__(
        self,
        before: _state.State | Setup,
        seat: i64,
        action: _actions.Action | None,
        calls: Calls,
        tricks: TrickPlay,
        thirds: Pair,
        is_deal_over: bool,
    ) -> None:
        turn = tricks.turn if calls.round is None else calls.round.turn
        super().__init__(before, seat, action, calls.opener if is_deal_over else turn, is_deal_over)
        self._calls: Final = calls
        self._tricks: Final = tricks
        self._thirds: Final = thirds

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return cast("Rules", self._setup.rules)

    @property
    def results(self) -> tuple[Result, ...]:
        """One result for each deal finished since the start."""
        return self._results()

    @property
    def cantons_won(self) -> tuple[int, ...]:
        """The cantons that each seat's pair has won."""
        won = self._start().cantons_won
        winner = self._test()[0] if self._is_deal_over else NOBODY
        return won if winner == NOBODY else by_seat(plus((won[0], won[1]), winner, 1))

    @property
    def dealer(self) -> int:
        """The seat that dealt this deal."""
        return self._start().dealer

    @property
    def opener(self) -> int:
        """The *mà*: the seat that leads this deal's first trick."""
        return self._calls.opener

    @property
    def calling(self) -> Calling | None:
        """The calling round in progress: ``"early"``, ``"declare"``, ``"ask"`` or ``None``."""
        if self._calls.round is None:
            return None
        if self._calls.questioned != NOBODY:
            return "ask"
        return "declare" if self._tricks._gone else "early"

    @property
    def questioned(self) -> int | None:
        """In a round of asking, the seat whose tercet is in question."""
        return self._calls.questioned if self.calling == "ask" else None

    @property
    def cercar(self) -> Suit | None:
        """The suit in which the opener said "a cercar-les", if it did."""
        for _, action in self.history:
            if isinstance(action, Play) and action.cercar:
                return action.card.suit
        return None

    @property
    def leader(self) -> int:
        """The seat that leads the current trick."""
        return self._tricks.leader

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the current trick, in the order played."""
        return self._tricks.trick

    @property
    def last_tricks(self) -> tuple[Trick | None, ...]:
        """For each seat, the latest trick that its pair has won in this deal."""
        latest = {trick.winner % 2: trick for trick in self._tricks.finished}
        return tuple([latest.get(seat % 2) for seat in range(4)])

    @property
    def thirds(self) -> tuple[int, ...]:
        """The thirds of a point in each pair's tricks, without the last trick's own point."""
        return by_seat(self._thirds)

    @property
    def declarations(self) -> tuple[tuple[Declaration, ...], ...]:
        """What each seat has declared."""
        calls = self._calls
        return tuple(
            [
                declarations(calls.dealt[s]._mask) if calls.declarers & bit(s) else ()
                for s in range(4)
            ]
        )

    @property
    def missing_cards(self) -> tuple[CardSet, ...]:
        """For each seat that has been asked, the cards that its tercets lack."""
        calls = self._calls
        return tuple(
            [CardSet(SPANISH, calls.missing(s) if calls.answered & bit(s) else 0) for s in range(4)]
        )

    def _start(self) -> Start:
        return cast("Start", self._setup.start)

    def _hand(self, seat: int) -> i64:
        return self._calls.dealt[seat]._mask & ~self._tricks._gone

    def hook_hand(self, seat: int) -> CardSet:
        return CardSet(SPANISH, self._hand(seat))

    def hook_waiting(self) -> tuple[int, ...]:
        round = self._calls.round
        return (self.turn,) if round is None else round.waiting

    def hook_may_be_silent(self) -> bool:
        return self._calls.round is not None

    def hook_legal(self, seat: int) -> tuple[Action, ...]:
        calls, tricks = self._calls, self._tricks
        if calls.round is not None:
            if not calls.round.awaits(seat):
                return ()
            if calls.bars_call(seat, tricks._gone) is not None:
                return _ONLY_PASS
            return PASS, DECLARE if calls.questioned == NOBODY else ASKS[calls.questioned]
        if seat != self._turn:
            return ()
        hand = self._hand(seat)
        plays = _PLAYS.of(if_able(hand, tricks._led))
        return plays if tricks._gone else plays + _SEARCHES.of(may_search(hand))

    def hook_apply(self, seat: int, action: _actions.Action) -> _state.State | Violation | None:
        if isinstance(action, Play):
            return self._play(seat, action)
        if isinstance(action, (Pass, Declare, Ask)):
            return self._call(seat, action)
        return None

    def _play(self, seat: int, action: Play) -> _state.State | Violation:
        calls, tricks, card = self._calls, self._tricks, action.card
        if calls.round is not None:
            return CALLS_FIRST()
        if seat != self._turn:
            return NOT_YOUR_TURN(seat=seat, turn=self.turn)
        hand = self._hand(seat)
        if not card._bit & hand:
            return CARD_NOT_HELD(seat=seat, cards=CardSet(SPANISH, card._bit))
        if not card._bit & if_able(hand, tricks._led):
            return MUST_FOLLOW_SUIT(seat=seat, suit=tricks.trick[0].suit)
        if action.cercar:
            if tricks._gone:
                return refuse.CERCAR_NOT_FIRST_CARD()
            if not card._bit & may_search(hand):
                return refuse.CERCAR_WITH_TOP_CARD(seat=seat, suit=card.suit)
        was_first_trick = tricks._is_first_trick()
        tricks = tricks._after(card)
        if tricks._size:
            return State(self, seat, action, calls, tricks, self._thirds, False)
        taken = plus(self._thirds, tricks._winner, thirds(tricks._cards))
        is_over = tricks._gone == WHOLE_PACK
        if not (was_first_trick and calls.count.declarations_first):
            is_over = is_over or _test(calls, tricks, taken)[0] != NOBODY
        if was_first_trick and not is_over:
            calls = calls.declaring()
        return State(self, seat, action, calls, tricks, taken, is_over)

    def _call(self, seat: int, action: _actions.Action) -> _state.State | Violation:
        calls, round = self._calls, self._calls.round
        if isinstance(action, Declare) and (round is None or calls.questioned != NOBODY):
            return refuse.NOT_DECLARING()
        if isinstance(action, Ask):
            if calls.questioned == NOBODY:
                return refuse.NOT_ASKING()
            if action.declarer != calls.questioned:
                return refuse.WRONG_DECLARER(declarer=calls.questioned)
        if round is None:
            return refuse.NOTHING_TO_PASS(seat=seat)
        violation = round.refusal(seat)
        if violation is not None:
            return violation
        if isinstance(action, Pass):
            calls = calls.moved_to(round.answered(seat), calls.questioned)
        else:
            rule = calls.bars_call(seat, self._tricks._gone)
            if rule is refuse.DECLARATION_TOO_SMALL:
                return refuse.DECLARATION_TOO_SMALL(seat=seat, needed=calls.needed(seat))
            if rule is not None:
                return rule(seat=seat)
            if isinstance(action, Ask):
                calls = calls.after_asking()
            else:
                calls = calls.after_declaring(seat, round.answered(seat))
        is_over = False
        if calls.round is None:
            is_over = _test(calls, self._tricks, self._thirds)[0] != NOBODY
            if not is_over:
                calls = calls.asking_next()
        return State(self, seat, action, calls, self._tricks, self._thirds, is_over)

    def _test(self) -> tuple[int, bool, bool]:
        return _test(self._calls, self._tricks, self._thirds)

    def _counted(self) -> tuple[Pair, Pair, Pair]:
        """Return the points counted for cards, for the last trick and for declarations."""
        _, declarations_count, cards_count = self._test()
        nothing = 0, 0
        return (
            whole_points(self._thirds) if cards_count else nothing,
            last_trick_of(self._tricks) if cards_count else nothing,
            self._calls.declared if declarations_count else nothing,
        )

    def hook_points(self) -> tuple[int, ...]:
        cards, last, declared = self._counted()
        return by_seat((cards[0] + last[0] + declared[0], cards[1] + last[1] + declared[1]))

    def hook_result(self) -> Result:
        cards, last, declared = self._counted()
        made = by_seat(card_points_of(self._tricks, self._thirds))
        is_played_out = self._tricks._gone == WHOLE_PACK
        return Result(
            self.deal_number,
            self.hook_points(),
            self._payoffs(),
            thirds=self.thirds,
            card_points=by_seat(cards),
            last_trick=by_seat(last),
            declaration_points=by_seat(declared),
            declarations=self.declarations,
            canto_winners=tuple([s for s in range(4) if s % 2 == self._test()[0]]),
            capot=tuple([s for s in range(4) if is_played_out and made[s] == 0]),
        )

    def hook_winners(self) -> tuple[int, ...]:
        won = self.cantons_won
        return tuple([seat for seat in range(4) if won[seat] == self.rules.cantons])

    def hook_next_start(self) -> Start:
        scores = self.scores if self._test()[0] == NOBODY else (0, 0, 0, 0)
        opener = self.opener
        return Start(scores, self.deal_number + 1, self.cantons_won, opener, (opener + 1) % 4)

    def hook_position(self) -> Hashable:
        calls = self._calls
        play = (self.cantons_won, self.opener, self.leader, self.trick, self.thirds, calls.declared)
        if calls.round is None:
            return play
        in_hand = [(declared_points(calls.dealt[s]._mask), calls.missing(s)) for s in range(4)]
        return play, self.waiting, calls.questioned, calls.declarers, tuple(in_hand)

    def hook_view_type(self) -> type[View]:
        return View


def may_search(hand: i64) -> i64:
    """Return the cards that may go "a cercar-les": those of a suit with no 1, 2 or 3."""
    cards = hand
    for top in CardSet(SPANISH, hand & TOP_CARDS)._list():
        cards &= ~top._suit_mask
    return cards


def _test(calls: Calls, tricks: TrickPlay, taken: Pair) -> tuple[int, bool, bool]:
    is_played_out = tricks._gone == WHOLE_PACK
    return calls.count.test(calls.declared, card_points_of(tricks, taken), is_played_out)


def begin(setup: Setup) -> State:
    """Return the first state of a deal."""
    start: Start = setup.start
    opener = start.opener
    if opener is None:
        opener = [OPENING_CARD in hand for hand in setup.hands].index(True)
    count = Count(setup.rules, start.scores, opener)
    calls = Calls(setup.hands, opener, count, None, NOBODY, 0, (0, 0), 0)
    if count.has_early_round():
        calls = calls.declaring()
    return State(setup, 0, None, calls, first_trick(ORDER, 4, opener), (0, 0), False)

"""A position in Terceti, and how each action changes it."""

from collections.abc import Hashable
from typing import Final, cast, final

from cardrules._native import i64, mypyc_attr
from cardrules.cards._bits import bit
from cardrules.cards._cards import SPANISH, Card, CardSet
from cardrules.cards._faces import Suit
from cardrules.core import _action, _state
from cardrules.core._actions import PASS
from cardrules.core._refusals import CALLS_FIRST, CARD_NOT_HELD, MUST_FOLLOW_SUIT, NOT_YOUR_TURN
from cardrules.core._setup import Setup
from cardrules.core._tables import CardActions
from cardrules.core._trick_state import TrickState
from cardrules.core._violations import Violation
from cardrules.terceti import _refusals as refuse
from cardrules.terceti._actions import ASKS, DECLARE, Action, Play
from cardrules.terceti._calls import Calls
from cardrules.terceti._declarations import declarations, may_search
from cardrules.terceti._options import OPENING_CARD, ORDER, Rules, Start
from cardrules.terceti._result import Declaration, Result
from cardrules.terceti._scoring import (
    NOBODY,
    WHOLE_PACK,
    Count,
    Pair,
    added,
    by_seat,
    card_points,
    last_trick_point,
    plus,
    thirds,
)
from cardrules.terceti._view import Calling, View
from cardrules.tricks._play import RankedCard, if_able
from cardrules.tricks._trick import Trick

_PLAYS: Final = CardActions(ORDER, Play)
_SEARCHES: Final = CardActions(ORDER, lambda card: Play(card, cercar=True))
_ONLY_PASS: Final[tuple[Action, ...]] = (PASS,)
_PASS_OR_DECLARE: Final[tuple[Action, ...]] = (PASS, DECLARE)
_PLAY: Final[object] = Play


@final
@mypyc_attr(acyclic=True)
class State(TrickState):
    """A position in Terceti. Its numbers have one entry a seat, equal for partners."""

    __slots__ = ("_first_pair",)

    _first_pair: i64
    """The cards in the tricks of seats 0 and 2."""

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
        return self._calls().opener

    @property
    def calling(self) -> Calling | None:
        """The calling round in progress: ``"early"``, ``"declare"``, ``"ask"`` or ``None``."""
        if self._calls().round is None:
            return None
        if self._calls().questioned != NOBODY:
            return "ask"
        return "declare" if self._gone else "early"

    @property
    def questioned(self) -> int | None:
        """In a round of asking, the seat whose tercet is in question."""
        return self._calls().questioned if self.calling == "ask" else None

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
        return self._leader

    @property
    def last_tricks(self) -> tuple[Trick | None, ...]:
        """For each seat, the latest trick that its pair has won in this deal."""
        latest = {trick.winner % 2: trick for trick in self._finished_tricks()}
        return tuple([latest.get(seat % 2) for seat in range(4)])

    @property
    def thirds(self) -> tuple[int, ...]:
        """The thirds of a point in each pair's tricks, without the last trick's own point."""
        return by_seat((thirds(self._first_pair), thirds(self._taken & ~self._first_pair)))

    @property
    def declarations(self) -> tuple[tuple[Declaration, ...], ...]:
        """What each seat has declared."""
        calls = self._calls()
        return tuple(
            [
                declarations(calls.dealt[s]._mask) if calls.declarers & bit(s) else ()
                for s in range(4)
            ]
        )

    @property
    def missing_cards(self) -> tuple[CardSet, ...]:
        """For each seat that has been asked, the cards that its tercets lack."""
        calls = self._calls()
        return tuple(
            [CardSet(SPANISH, calls.missing(s) if calls.answered & bit(s) else 0) for s in range(4)]
        )

    def _calls(self) -> Calls:
        calls: Calls = self._table
        return calls

    def _start(self) -> Start:
        return cast("Start", self._setup.start)

    def _hand(self, seat: int) -> i64:
        return self._calls().dealt[seat]._mask & ~self._gone

    def hook_hand(self, seat: int) -> CardSet:
        return CardSet(SPANISH, self._hand(seat))

    def hook_waiting(self) -> tuple[int, ...]:
        round = self._calls().round
        return (self.turn,) if round is None else round.waiting

    def hook_may_be_silent(self) -> bool:
        return self._calls().round is not None

    def hook_legal(self, seat: int) -> tuple[Action, ...]:
        if self._playable:
            if seat != self._turn:
                return ()
            cards = self._playable
            if self._gone:
                return _PLAYS.of(cards)
            searches = may_search(cards)
            return _PLAYS.of(cards) + _SEARCHES.of(searches) if searches else _PLAYS.of(cards)
        calls = self._calls()
        if calls.round is None or not calls.round.awaits(seat):
            return ()
        if calls.bars_call(seat, self._gone) is not None:
            return _ONLY_PASS
        return _PASS_OR_DECLARE if calls.questioned == NOBODY else (PASS, ASKS[calls.questioned])

    def hook_apply(self, seat: int, action: _action.Action) -> _state.State | Violation | None:
        if type(action) is not _PLAY:
            return self._call(seat, action)
        card: RankedCard = action._ready
        if not card.bit & self._playable or seat != self._turn:
            return self._why_not(seat, card.card)
        if card.has_call:
            if self._gone:
                return refuse.CERCAR_NOT_FIRST_CARD()
            if not card.bit & may_search(self._playable):
                return refuse.CERCAR_WITH_TOP_CARD(seat=seat, suit=card.card.suit)
        after = State(self._setup, self, action, card)
        after._first_pair = self._first_pair
        if after._led:
            calls: Calls = self._table
            after._playable = if_able(calls.dealt[after._turn]._mask & ~after._gone, after._led)
        else:
            after._end_trick(after._taken & ~self._taken, not self._taken)
        return after

    def _end_trick(self, cards: i64, is_first: bool) -> None:
        calls = self._calls()
        self._playable = 0
        if not self._winner & 1:
            self._first_pair |= cards
        is_tested = calls.is_near_target and not (is_first and calls.count.declarations_first)
        if self._taken == WHOLE_PACK or (is_tested and self._test()[0] != NOBODY):
            self._stop()
        else:
            self._go_on(calls.declaring() if is_first else calls)

    def _go_on(self, calls: Calls) -> None:
        """Give the turn to the next seat to answer, or else to the leader."""
        self._table = calls
        if calls.round is not None:
            self._turn = calls.round.turn
        else:
            self._turn = self._leader
            self._playable = self._hand(self._leader)

    def _stop(self) -> None:
        self._turn = self.opener
        self._is_deal_over = True

    def _why_not(self, seat: int, card: Card) -> Violation:
        if not self._playable:
            return CALLS_FIRST()
        if seat != self._turn:
            return NOT_YOUR_TURN(seat=seat, turn=self.turn)
        if not card._bit & self._hand(seat):
            return CARD_NOT_HELD(seat=seat, cards=CardSet(SPANISH, card._bit))
        return MUST_FOLLOW_SUIT(seat=seat, suit=self.trick[0].suit)

    def _call(self, seat: int, action: _action.Action) -> _state.State | Violation | None:
        calls = self._calls().after_call(seat, action, self._gone)
        if not isinstance(calls, Calls):
            return calls
        after = State(self._setup, self, action, None)
        after._actor, after._first_pair, after._table = seat, self._first_pair, calls
        if calls.round is not None:
            after._go_on(calls)
        elif not calls.is_near_target or after._test()[0] == NOBODY:
            after._go_on(calls.asking_next())
        else:
            after._stop()
        return after

    def _card_points(self) -> Pair:
        """Return the card points so far, that for the tenth trick included."""
        taken = self._taken
        return added(card_points(self._first_pair, taken), last_trick_point(taken, self._leader))

    def _test(self) -> tuple[int, bool, bool]:
        calls = self._calls()
        return calls.count.test(calls.declared, self._card_points(), self._taken == WHOLE_PACK)

    def _counted(self) -> tuple[Pair, Pair, Pair]:
        """Return the points counted for cards, for the last trick and for declarations."""
        _, declarations_count, cards_count = self._test()
        nothing = 0, 0
        return (
            card_points(self._first_pair, self._taken) if cards_count else nothing,
            last_trick_point(self._taken, self._leader) if cards_count else nothing,
            self._calls().declared if declarations_count else nothing,
        )

    def hook_points(self) -> tuple[int, ...]:
        cards, last, declared = self._counted()
        return by_seat(added(added(cards, last), declared))

    def hook_result(self) -> Result:
        cards, last, declared = self._counted()
        made = by_seat(self._card_points())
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
            capot=tuple([s for s in range(4) if self._taken == WHOLE_PACK and made[s] == 0]),
        )

    def hook_winners(self) -> tuple[int, ...]:
        won = self.cantons_won
        return tuple([seat for seat in range(4) if won[seat] == self.rules.cantons])

    def hook_next_start(self) -> Start:
        scores = self.scores if self._test()[0] == NOBODY else (0, 0, 0, 0)
        opener = self.opener
        return Start(scores, self.deal_number + 1, self.cantons_won, opener, (opener + 1) % 4)

    def hook_position(self) -> Hashable:
        calls = self._calls()
        play = (self.cantons_won, self.opener, self.leader, self.trick, self.thirds, calls.declared)
        return play, self.waiting, calls.still_to_come(is_declaring_to_come=not self._taken)

    def hook_view_type(self) -> type[View]:
        return View


def begin(setup: Setup) -> State:
    """Return the first state of a deal."""
    start: Start = setup.start
    opener = start.opener
    if opener is None:
        opener = [OPENING_CARD in hand for hand in setup.hands].index(True)
    count = Count(setup.rules, start.scores, opener)
    calls = Calls(setup.hands, opener, count, None, NOBODY, 0, (0, 0), 0)
    state = State(setup, None, None, None)
    state._leader, state._first_pair = opener, 0
    state._go_on(calls.declaring() if count.has_early_round() else calls)
    return state

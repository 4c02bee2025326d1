"""A position in Hearts, and how each action changes it."""

from collections.abc import Hashable
from typing import Final, cast, final

from cardrules._native import mypyc_attr
from cardrules.cards._cards import FRENCH, Card, CardSet
from cardrules.cards._dice import Dice
from cardrules.core import _action, _state
from cardrules.core._refusals import CARD_NOT_HELD, NOT_YOUR_TURN
from cardrules.core._setup import Setup
from cardrules.core._tables import CardActions
from cardrules.core._trick_state import TrickState
from cardrules.core._violations import Violation
from cardrules.hearts import _refusals as refuse
from cardrules.hearts._actions import MOONS, Action, Moon, Pass, Play
from cardrules.hearts._hands import Hands, dealt_hands, every_pass, random_pass
from cardrules.hearts._play import JACK, PENALTY_CARDS
from cardrules.hearts._result import Result
from cardrules.hearts._rules import ORDER, Direction, Rules, direction
from cardrules.hearts._scoring import deal_points, jack_bonus, match_winners, penalty, shooter
from cardrules.hearts._view import View
from cardrules.tricks._play import RankedCard
from cardrules.tricks._trick import Trick

_PLAYS: Final = CardActions(ORDER, Play)
_PLAY: Final[object] = Play


@final
@mypyc_attr(acyclic=True)
class State(TrickState):
    """A position in Hearts."""

    __slots__ = ()

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return cast("Rules", self._setup.rules)

    @property
    def results(self) -> tuple[Result, ...]:
        """One result for each deal finished since the start."""
        return self._results()

    @property
    def direction(self) -> Direction:
        """Where cards are passed in this deal."""
        return direction(self.rules, self.deal_number)

    @property
    def after_pass(self) -> bool:
        """Whether this deal was given as the hands after its pass."""
        return bool(self._setup.fields.get("after_pass"))

    @property
    def is_passing(self) -> bool:
        """Whether some seat has yet to pass its cards."""
        return self._hands().passing is not None

    @property
    def leader(self) -> int | None:
        """The seat that leads the current trick; ``None`` while cards are being passed."""
        return None if self.is_passing else int(self._leader)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This deal's finished tricks."""
        return self._finished_tricks()

    @property
    def points_taken(self) -> tuple[int, ...]:
        """The points in each seat's tricks so far, with any for the jack of diamonds."""
        return tuple([penalty(won) + jack_bonus(won, self.rules) for won in self._cards_won()])

    @property
    def hearts_broken(self) -> bool:
        """Whether a card that breaks hearts has been played."""
        return self._gone & self._hands().duties.breakers != 0

    def _hands(self) -> Hands:
        hands: Hands = self._table
        return hands

    def _passed(self) -> tuple[CardSet, ...]:
        return self._hands().passed

    def _giver(self, seat: int) -> int:
        return self._hands().giver(seat)

    def _is_choosing_moon(self) -> bool:
        return not self._playable and not self.is_passing

    def hook_hand(self, seat: int) -> CardSet:
        return CardSet(FRENCH, self._hands().held[seat]._mask & ~self._gone)

    def hook_waiting(self) -> tuple[int, ...]:
        passing = self._hands().passing
        return (self.turn,) if passing is None else passing.waiting

    def hook_legal(self, seat: int) -> tuple[Action, ...]:
        if self._playable:
            return _PLAYS.of(self._playable) if seat == self._turn else ()
        passing = self._hands().passing
        if passing is not None:
            return every_pass(self.hook_hand(seat)) if passing.awaits(seat) else ()
        return MOONS if seat == self._turn else ()

    def hook_random_move(self, dice: Dice) -> _state.State:
        if self._playable:
            action = _PLAYS.at(dice.pick(self._playable))
        elif self.is_passing:
            action = random_pass(self.hook_hand(self._turn), dice)
        else:
            return super().hook_random_move(dice)
        return cast("State", self.hook_apply(self._turn, action))

    def hook_apply(self, seat: int, action: _action.Action) -> _state.State | Violation | None:
        if type(action) is not _PLAY:
            return self._apply_other(seat, action)
        card: RankedCard = action._ready
        if not card.bit & self._playable or seat != self._turn:
            return self._why_not(seat, card.card)
        after = State(self._setup, self, action, card)
        hands: Hands = self._table
        gone = after._gone
        hand = hands.held[after._turn]._mask & ~gone
        if hand:
            after._playable = hands.duties.limit(hand, after._led, gone, not after._taken)
        else:
            after._end_play()
        return after

    def _end_play(self) -> None:
        chooser = shooter(self._cards_won()) if self.rules.moon == "choice" else None
        self._turn = 0 if chooser is None else chooser
        self._is_deal_over = chooser is None
        self._playable = 0

    def _why_not(self, seat: int, card: Card) -> Violation:
        if self.is_passing:
            return refuse.MUST_PASS_FIRST()
        if self._is_choosing_moon():
            return refuse.MUST_CHOOSE_MOON(turn=self.turn)
        if seat != self._turn:
            return NOT_YOUR_TURN(seat=seat, turn=self.turn)
        if card not in self.hook_hand(seat):
            return CARD_NOT_HELD(seat=seat, cards=CardSet(FRENCH, card._bit))
        led = self.trick[0].suit if self._led else None
        return self._hands().duties.explain(seat, card, self._playable, led, not self._taken)

    def _apply_other(self, seat: int, action: _action.Action) -> _state.State | Violation | None:
        given: object = action
        if isinstance(given, Pass):
            return self._pass(seat, action, given.cards)
        return self._choose_moon(seat, action) if isinstance(given, Moon) else None

    def _pass(self, seat: int, action: _action.Action, cards: CardSet) -> _state.State | Violation:
        hands = self._hands()
        if hands.passing is None:
            return refuse.NOT_PASSING()
        if not hands.passing.awaits(seat):
            return refuse.ALREADY_PASSED(seat=seat)
        if len(cards) != 3:
            return refuse.MUST_PASS_THREE(seat=seat, count=len(cards))
        if not cards <= hands.held[seat]:
            return CARD_NOT_HELD(seat=seat, cards=cards - hands.held[seat])
        after = State(self._setup, self, action, None)
        after._actor = seat
        after._hold(hands.after_pass(seat, cards, hands.passing.answered(seat)))
        return after

    def _hold(self, hands: Hands) -> None:
        """Take up the hands before play: the next seat passes, or the lowest club leads."""
        self._table = hands
        if hands.passing is not None:
            self._turn = hands.passing.turn
        else:
            self._turn = self._leader = hands.holder(hands.duties.lowest_club)
            self._playable = hands.duties.limit(hands.held[self._turn]._mask, 0, 0, True)

    def _choose_moon(self, seat: int, action: _action.Action) -> _state.State | Violation:
        if not self._is_choosing_moon():
            return refuse.NO_MOON_TO_CHOOSE()
        if seat != self._turn:
            return NOT_YOUR_TURN(seat=seat, turn=self.turn)
        after = State(self._setup, self, action, None)
        after._actor = seat
        after._is_deal_over = True
        return after

    def _moon(self) -> str:
        last: object = self._action
        return last.choice if isinstance(last, Moon) else self.rules.moon

    def hook_points(self) -> tuple[int, ...]:
        return deal_points(self._cards_won(), self.rules, self._moon())

    def hook_winners(self) -> tuple[int, ...]:
        return match_winners(self.scores, self.rules)

    def hook_result(self) -> Result:
        taken = self._cards_won()
        shot_by = shooter(taken)
        return Result(
            self.deal_number,
            self.hook_points(),
            self._payoffs(),
            tricks=tuple([won.bit_count() // len(taken) for won in taken]),
            penalty_cards=tuple([CardSet(FRENCH, won & PENALTY_CARDS) for won in taken]),
            jack_taker=[won & JACK != 0 for won in taken].index(True),
            shooter=shot_by,
            moon=None if shot_by is None else self._moon(),
        )

    def hook_position(self) -> Hashable:
        if self.is_passing:
            return self._passed()
        rules = self.rules
        return self.trick, tuple(
            [
                (penalty(won), jack_bonus(won, rules), 0 if won else rules.no_tricks)
                for won in self._cards_won()
            ]
        )

    def hook_view_type(self) -> type[View]:
        return View


def begin(setup: Setup) -> State:
    """Return the first state of a deal."""
    state = State(setup, None, None, None)
    state._hold(dealt_hands(setup))
    return state

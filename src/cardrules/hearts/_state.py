"""A position in Hearts, and how each action changes it."""

from collections.abc import Hashable
from typing import Final, cast, final

from cardrules._native import i64
from cardrules.cards._bits import bit, count, nth
from cardrules.cards._cards import FRENCH, Card, CardSet
from cardrules.cards._dice import Dice
from cardrules.core import _actions, _state
from cardrules.core._calling import CallingRound, calling_round
from cardrules.core._refusals import CARD_NOT_HELD, NOT_YOUR_TURN
from cardrules.core._setup import Setup
from cardrules.core._tables import CardActions, SetActions
from cardrules.core._violations import Violation
from cardrules.hearts import _refusals as refuse
from cardrules.hearts._actions import MOONS, Action, Moon, Pass, Play
from cardrules.hearts._play import JACK, PENALTY_CARDS, Duties
from cardrules.hearts._result import Result
from cardrules.hearts._rules import ORDER, PACKS, SEATS_ON, Direction, Rules, direction
from cardrules.hearts._scoring import deal_points, jack_bonus, match_winners, penalty, shooter
from cardrules.hearts._view import View
from cardrules.tricks._play import TrickPlay, first_trick
from cardrules.tricks._trick import Trick

_PLAYS: Final = CardActions(ORDER, Play)
_PASSES: Final = SetActions(FRENCH, Pass, 22100)  # every three cards of the pack
_NO_CARDS: Final = FRENCH.cards()


@final
class _Hands:
    """The hands before any card is played, and the pass that makes them."""

    __slots__ = ("duties", "held", "pack", "passed", "passing")

    def __init__(
        self,
        duties: Duties,
        pack: i64,
        held: tuple[CardSet, ...],
        passed: tuple[CardSet, ...],
        passing: CallingRound | None,
    ) -> None:
        self.duties: Final = duties
        self.pack: Final = pack
        self.held: Final = held
        self.passed: Final = passed
        self.passing: Final = passing

    def before_first_lead(self) -> TrickPlay:
        """Return the tricks, to be led by the lowest club once the pass is done."""
        if self.passing is not None:
            return first_trick(ORDER, len(self.held), self.passing.turn)
        leader = [self.duties.lowest_club in hand for hand in self.held].index(True)
        return first_trick(ORDER, len(self.held), leader)


@final
class State(_state.State):
    """A position in Hearts."""

    __slots__ = ("_hands", "_tricks")

    def __init__(
        self,
        before: _state.State | Setup,
        seat: i64,
        action: _actions.Action | None,
        turn: i64,
        is_deal_over: bool,
        hands: _Hands,
        tricks: TrickPlay,
    ) -> None:
        super().__init__(before, seat, action, turn, is_deal_over)
        self._hands: Final = hands
        self._tricks: Final = tricks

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
        return self._hands.passing is not None

    @property
    def leader(self) -> int | None:
        """The seat that leads the current trick; ``None`` while cards are being passed."""
        return None if self.is_passing else self._tricks.leader

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the current trick, in the order played."""
        return self._tricks.trick

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This deal's finished tricks."""
        return self._tricks.finished

    @property
    def points_taken(self) -> tuple[int, ...]:
        """The points in each seat's tricks so far, with any for the jack of diamonds."""
        taken = self._tricks._taken()
        return tuple([penalty(won._mask) + jack_bonus(won._mask, self.rules) for won in taken])

    @property
    def hearts_broken(self) -> bool:
        """Whether a card that breaks hearts has been played."""
        return self._tricks._gone & self._hands.duties.breakers != 0

    def _hand(self, seat: int) -> i64:
        return self._hands.held[seat]._mask & ~self._tricks._gone

    def _is_played_out(self) -> bool:
        return self._tricks._gone == self._hands.pack

    def hook_hand(self, seat: int) -> CardSet:
        return CardSet(FRENCH, self._hand(seat))

    def hook_waiting(self) -> tuple[int, ...]:
        passing = self._hands.passing
        return (self.turn,) if passing is None else passing.waiting

    def hook_legal(self, seat: int) -> tuple[Action, ...]:
        passing = self._hands.passing
        if passing is not None:
            return _every_pass(self.hook_hand(seat)) if passing.awaits(seat) else ()
        if seat != self._turn:
            return ()
        if self._is_played_out():
            return MOONS
        return _PLAYS.of(self._hands.duties.limit(self._hand(seat), self._tricks)[0])

    def hook_random_action(self, dice: Dice) -> _actions.Action:
        hand = self._hand(self._turn)
        if self._hands.passing is not None:
            cards: i64 = 0
            while count(cards) < 3:
                cards |= bit(nth(hand, dice.below(count(hand))))
            return cast("Pass", _PASSES.of(cards))
        if self._is_played_out():
            return MOONS[dice.below(len(MOONS))]
        cards = self._hands.duties.limit(hand, self._tricks)[0]
        return cast("Play", _PLAYS.at(nth(cards, dice.below(count(cards)))))

    def hook_apply(self, seat: int, action: _actions.Action) -> _state.State | Violation | None:
        if isinstance(action, Play):
            return self._play(seat, action)
        if isinstance(action, Pass):
            return self._pass(seat, action)
        if isinstance(action, Moon):
            return self._choose_moon(seat, action)
        return None

    def _pass(self, seat: int, action: Pass) -> _state.State | Violation:
        hands, cards = self._hands, action.cards
        if hands.passing is None:
            return refuse.NOT_PASSING()
        if not hands.passing.awaits(seat):
            return refuse.ALREADY_PASSED(seat=seat)
        if len(cards) != 3:
            return refuse.MUST_PASS_THREE(seat=seat, count=len(cards))
        if cards._mask & ~self._hand(seat):
            return CARD_NOT_HELD(seat=seat, cards=cards - hands.held[seat])
        held, passed = list(hands.held), list(hands.passed)
        held[seat], passed[seat] = held[seat] - cards, cards
        passing = hands.passing.answered(seat)
        if passing is None:
            held = [held[s] | passed[self._giver(s)] for s in range(len(held))]
        hands = _Hands(hands.duties, hands.pack, tuple(held), tuple(passed), passing)
        tricks = hands.before_first_lead()
        return State(self, seat, action, tricks._turn, False, hands, tricks)

    def _giver(self, seat: int) -> int:
        return (seat - SEATS_ON[self.direction]) % len(self._hands.held)

    def _play(self, seat: int, action: Play) -> _state.State | Violation:
        hands, card = self._hands, action.card
        if hands.passing is not None:
            return refuse.MUST_PASS_FIRST()
        if self._is_played_out():
            return refuse.MUST_CHOOSE_MOON(turn=self.turn)
        if seat != self._turn:
            return NOT_YOUR_TURN(seat=seat, turn=self.turn)
        hand = self._hand(seat)
        if not card._bit & hand:
            return CARD_NOT_HELD(seat=seat, cards=CardSet(FRENCH, card._bit))
        playable, rule = hands.duties.limit(hand, self._tricks)
        if not card._bit & playable:
            return hands.duties.explain(rule, seat, card, self._tricks)
        tricks = self._tricks._after(card)
        if tricks._gone != hands.pack:
            return State(self, seat, action, tricks._turn, False, hands, tricks)
        chooser = shooter(tricks._taken()) if self.rules.moon == "choice" else None
        if chooser is None:
            return State(self, seat, action, 0, True, hands, tricks)
        return State(self, seat, action, chooser, False, hands, tricks)

    def _choose_moon(self, seat: int, action: Moon) -> _state.State | Violation:
        if not self._is_played_out():
            return refuse.NO_MOON_TO_CHOOSE()
        if seat != self._turn:
            return NOT_YOUR_TURN(seat=seat, turn=self.turn)
        return State(self, seat, action, 0, True, self._hands, self._tricks)

    def _moon(self) -> str:
        return self._action.choice if isinstance(self._action, Moon) else self.rules.moon

    def hook_points(self) -> tuple[int, ...]:
        return deal_points(self._tricks._taken(), self.rules, self._moon())

    def hook_winners(self) -> tuple[int, ...]:
        return match_winners(self.scores, self.rules)

    def hook_result(self) -> Result:
        taken = self._tricks._taken()
        shot_by = shooter(taken)
        return Result(
            self.deal_number,
            self.hook_points(),
            self._payoffs(),
            tricks=tuple([len(won) // len(taken) for won in taken]),
            penalty_cards=tuple([CardSet(FRENCH, won._mask & PENALTY_CARDS) for won in taken]),
            jack_taker=[won._mask & JACK != 0 for won in taken].index(True),
            shooter=shot_by,
            moon=None if shot_by is None else self._moon(),
        )

    def hook_position(self) -> Hashable:
        if self.is_passing:
            return self._hands.passed
        rules = self.rules
        return self.trick, tuple(
            [
                (penalty(won._mask), jack_bonus(won._mask, rules), 0 if won else rules.no_tricks)
                for won in self._tricks._taken()
            ]
        )

    def hook_view_type(self) -> type[View]:
        return View


def _every_pass(hand: CardSet) -> tuple[Pass, ...]:
    cards = ORDER.sorted(hand)
    passes = []
    for first in range(len(cards)):
        for second in range(first + 1, len(cards)):
            for third in range(second + 1, len(cards)):
                passes.append(
                    _PASSES.of(cards[first]._bit | cards[second]._bit | cards[third]._bit)
                )
    return tuple(passes)


def has_pass(rules: Rules, deal_number: int, after_pass: object) -> bool:
    """Say whether a deal begins with a pass."""
    return not after_pass and direction(rules, deal_number) != "hold"


def begin(setup: Setup) -> State:
    """Return the first state of a deal."""
    rules: Rules = setup.rules
    players = rules.players
    passes = has_pass(rules, setup.start.deal_number, setup.fields.get("after_pass"))
    hands = _Hands(
        Duties(rules),
        PACKS[players]._mask,
        setup.hands,
        (_NO_CARDS,) * players,
        calling_round(players, 0) if passes else None,
    )
    tricks = hands.before_first_lead()
    return State(setup, 0, None, tricks._turn, False, hands, tricks)

"""The state of a trick game, which keeps the tricks, and the phase that holds its own rules."""

from collections.abc import Hashable
from typing import Any, Final

from cardrules._native import mypyc_attr
from cardrules.cards import Card, CardSet, Dice, Suit
from cardrules.cards.masks import NO_CARDS, Mask, Small, _slot_of, count, holds, index_of, without
from cardrules.core._action import Action
from cardrules.core._illegal import Violation
from cardrules.core._move import move_of
from cardrules.core._refusals import CALLS_FIRST, CARD_NOT_HELD, NOT_YOUR_TURN
from cardrules.core._setup import Setup
from cardrules.core._state import State, steps_of
from cardrules.kit._calling import CallingRound, next_seat
from cardrules.kit._duties import Duties
from cardrules.kit._shared_moves import RankedCard
from cardrules.kit._trick_log import current_trick, finished_tricks, void_suits
from cardrules.kit._trick_trail import NO_RUN, Trail, is_full, with_card
from cardrules.tricks._trick import Trick
from cardrules.tricks.masks import beaten_by


@mypyc_attr(allow_interpreted_subclasses=True)
class Phase:
    """All of a trick deal that changes less often than every card. It is never changed.

    *hands* hold each seat's cards, those already played included, and *opener* leads the first
    trick. While a round is *asking*, no card is played. A phase that *stops* ends the deal,
    which otherwise ends when the cards are played out.
    """

    __slots__ = ("_cards", "_holders", "_players", "asking", "duties", "hands", "opener", "stops")

    def __init__(
        self,
        duties: Duties,
        hands: tuple[CardSet, ...],
        opener: Small,
        asking: CallingRound | None = None,
        stops: bool = False,
    ) -> None:
        self.duties: Final = duties
        self.hands: Final = hands
        self.opener: Final = opener
        self.asking: Final = asking
        self.stops: Final = stops
        cards, holders = NO_CARDS, (NO_CARDS, NO_CARDS, NO_CARDS)
        seat: Small = 0
        for hand in hands:
            cards, holders, seat = cards | hand._mask, _give(holders, seat, hand._mask), seat + 1
        # The hands again, where a move finds them without following a pointer.
        self._cards: Final[Mask] = cards
        self._holders: Final[tuple[Mask, Mask, Mask]] = holders
        self._players: Final[Small] = seat

    def after_trick(self, before: "TrickState", winner: Small, taken: Mask) -> "Phase":
        """Return the phase once the next card after *before* gives *winner* a trick.

        *taken* is the cards of all finished tricks, that one included.
        """
        return self

    def calls(self, state: "TrickState", seat: int) -> tuple[Any, ...]:
        """Return the actions open to a *seat* that the round is asking."""
        return ()

    def after_call(
        self, state: "TrickState", seat: int, action: Action
    ) -> "Phase | Violation | None":
        """Return the phase after an action that is no play, or the rule that it breaks.

        It is also asked about a playable card with which something is said.
        """
        return None

    def why_no_card(self, turn: int) -> Violation:
        """Return why no card may be played while the round is asking."""
        return CALLS_FIRST()

    def turn_when_over(self, last_winner: Small) -> Small:
        """Return ``turn`` once the deal is over."""
        return last_winner


@mypyc_attr(allow_interpreted_subclasses=True)
class TrickState(State):
    """A state with tricks, for up to eight seats. A game adds its scoring and its fields.

    It follows the *last* when *seat* takes an *action* that plays a *card*, or one between tricks
    that leads to a new *phase*. The first of a deal has only its phase and its *setup*. Making one
    is most of the cost of a move, so it is one flat object.
    """

    __slots__ = (
        "_gone",
        "_leader",
        "_led",
        "_phase",
        "_playable",
        "_run",
        "_taken",
        "_trail",
        "_voids",
        "_winner",
        "_winning",
        "_won",
    )

    def __init__(
        self,
        last: "TrickState | None",
        seat: Small,
        action: Action | None,
        card: RankedCard | None,
        phase: Phase,
        setup: Setup | None = None,
    ) -> None:
        gone = taken = voids = led = winning = NO_CARDS
        won = NO_CARDS, NO_CARDS, NO_CARDS
        turn = leader = winner = phase.opener
        trail: Trail | None = None
        run = NO_RUN
        if last is not None:
            trail, run = last._trail, last._run
            if card is None or card.has_call or is_full(run) or not last._gone:
                trail, run = Trail(trail, run, seat, action), NO_RUN
            else:
                run = with_card(run, card.number)
        if last is not None and (card is not None or last._gone):
            gone, taken, voids, won = last._gone, last._taken, last._voids, last._won
            turn = leader = winner = last._leader
            if card is not None:
                gone |= card.cards
                led, winner, winning = last._led or card.suit, last._winner, last._winning
                if not last._led or holds(winning, card.cards):
                    winner, winning = seat, beaten_by(card.suit, card.higher, phase.duties.trumps)
                voids |= _void(seat, without(led, card.suit))
                turn = next_seat(seat, phase._players)
                if turn == leader:
                    won = _give(won, winner, without(gone, taken))
                    turn = leader = winner
                    taken, led, winning = gone, NO_CARDS, NO_CARDS
                    phase = phase.after_trick(last, winner, taken)
        hand = given_to(phase._holders, without(phase._cards, gone), turn)
        asking, playable = phase.asking, NO_CARDS
        is_over = asking is None and (phase.stops or not hand)
        if asking is not None:
            turn = asking.turn
        elif is_over:
            turn = phase.turn_when_over(winner)
        else:
            playable = phase.duties.playable(hand, led, winning, gone, taken)
        if last is None:
            assert setup is not None, "the first state of a deal needs its setup"
            super().__init__(setup, seat, action, turn, is_over)
        else:  # the same, without telling a state from a setup again
            self._previous, self._setup, self._points = last, last._setup, None
            self._actor, self._action, self._turn, self._is_deal_over = seat, action, turn, is_over
        self._phase: Phase = phase
        self._trail: Trail | None = trail
        self._run: Small = run
        self._playable: Mask = playable
        self._gone: Mask = gone
        self._taken: Mask = taken
        self._won: tuple[Mask, Mask, Mask] = won
        self._voids: Mask = voids
        self._led: Mask = led
        self._winning: Mask = winning
        self._leader: Small = leader
        self._winner: Small = winner

    @property
    def leader(self) -> int | None:
        """The seat that leads the current trick."""
        return int(self._leader)

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the current trick, in the order played."""
        return current_trick(steps_of(self), count(without(self._gone, self._taken)))

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This deal's finished tricks."""
        return finished_tricks(steps_of(self), len(self._phase.hands), self._leader)

    @property
    def voids(self) -> tuple[tuple[Suit, ...], ...]:
        """For each seat, the suits that it has failed to follow."""
        return void_suits(self._voids, self._phase.hands[0].pack, len(self._phase.hands))

    def hook_after(
        self, seat: Small, action: Action, card: RankedCard | None, phase: Phase
    ) -> "TrickState":
        """Make the next state. A compiled subclass is quicker if it names its own class here."""
        return type(self)(self, seat, action, card, phase)

    def hook_hand(self, seat: int) -> CardSet:
        dealt = self._phase.hands[seat]
        return CardSet(dealt.pack, without(dealt._mask, self._gone))

    def hook_waiting(self) -> tuple[int, ...]:
        asking = self._phase.asking
        return (self.turn,) if asking is None else asking.waiting

    def hook_legal(self, seat: int) -> tuple[Any, ...]:
        playable = self._playable
        if playable and seat == self._turn:
            return self._phase.duties.plays.of(playable)
        return self._calls(seat)

    def _calls(self, seat: int) -> tuple[Any, ...]:
        asking = self._phase.asking
        return self._phase.calls(self, seat) if asking is not None and asking.awaits(seat) else ()

    def hook_apply(self, seat: int, action: Action) -> State | Violation | None:
        move, turn = move_of(action), self._turn
        if not isinstance(move, RankedCard) or move.kind is not self._phase.duties.kind:
            return self._after_call(seat, action, None)
        if seat != turn or not holds(self._playable, move.cards):
            return self._why_not(seat, move.card)
        if move.has_call:
            return self._after_call(seat, action, move)
        return self.hook_after(turn, action, move, self._phase)

    def _after_call(
        self, seat: int, action: Action, card: RankedCard | None
    ) -> State | Violation | None:
        after = self._phase.after_call(self, seat, action)
        return self.hook_after(seat, action, card, after) if isinstance(after, Phase) else after

    def hook_random_move(self, dice: Dice) -> State:
        if not self._playable:
            return super().hook_random_move(dice)
        return after_card(self, dice.pick(self._playable))

    def hook_position(self) -> Hashable:
        return trick_position(self), self._won, self.hook_waiting()

    def _why_not(self, seat: int, card: Card) -> Violation:
        if self._phase.asking is not None:
            return self._phase.why_no_card(self.turn)
        if seat != self._turn:
            return NOT_YOUR_TURN(seat=seat, turn=self.turn)
        if card not in self.hook_hand(seat):
            return CARD_NOT_HELD(seat=seat, cards=CardSet(card.pack, card.mask))
        led = card.pack.suits[index_of(self._led) // 13] if self._led else None
        return self._phase.duties.why_not(seat, card, self._playable, led, not self._taken)


def after_card(state: TrickState, card: Mask) -> TrickState:
    """Return the state after ``turn`` plays a *card*, which must be one of the playable."""
    phase, slot = state._phase, _slot_of(card)
    plays = phase.duties.plays
    return state.hook_after(state._turn, plays._by_card[slot], plays._moves[slot], phase)


def _void(seat: Small, suit: Mask) -> Mask:
    """Return the bit for a seat's void, which lies in the lane of the suit."""
    return (suit & -suit) << seat


def _give(owners: tuple[Mask, Mask, Mask], seat: Small, cards: Mask) -> tuple[Mask, Mask, Mask]:
    """Note that a seat has some cards. Each mask holds one binary digit of every card's owner."""
    ones, twos, fours = owners
    return (
        ones | cards & -(seat & 1),
        twos | cards & -(seat >> 1 & 1),
        fours | cards & -(seat >> 2),
    )


def winner_of(won: tuple[Mask, Mask, Mask], card: Mask) -> Small:
    """Return the seat that :func:`_give` gave a *card* to."""
    ones, twos, fours = won
    return count(ones & card) + 2 * count(twos & card) + 4 * count(fours & card)


def given_to(owners: tuple[Mask, Mask, Mask], cards: Mask, seat: Small) -> Mask:
    """Return those of some *cards* that :func:`_give` gave to *seat*."""
    ones, twos, fours = owners
    return (
        cards & (ones ^ (seat & 1) - 1) & (twos ^ (seat >> 1 & 1) - 1) & (fours ^ (seat >> 2) - 1)
    )


def trick_position(state: TrickState) -> Hashable:
    """Return all that the trick in progress bears on the play, for ``hook_position``."""
    return int(without(state._gone, state._taken)), int(state._led << 3 | state._winner)

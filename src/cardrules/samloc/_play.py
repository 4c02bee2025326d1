"""The rule book of Sâm lốc: the calls, who is asked, and what may be played."""

from typing import Final, final

from cardrules import core
from cardrules.cards import FRENCH
from cardrules.cards.masks import (
    NO_CARDS,
    Mask,
    Small,
    among,
    bit,
    holds,
    holds_all,
    index_of,
    together,
    without,
)
from cardrules.core import CALLS_FIRST, CARD_NOT_HELD, NOT_YOUR_TURN, Move, Violation, move_of
from cardrules.kit import CallingRound, Passing, calling_round, next_seat
from cardrules.samloc import _refusals as refuse
from cardrules.samloc._actions import Action, InstantWin, Sam
from cardrules.samloc._combinations import FOUR_PAIRS, SINGLE, TWOS, Combo, weakest
from cardrules.samloc._listing import (
    ONLY_PASS,
    answers,
    combo_in,
    free_chops,
    leads,
    pass_or_single,
)
from cardrules.samloc._opening import NOBODY, Agreed

_TEN_EACH: Final[Small] = 0xAAAAA  # four bits a seat


@final
class Laid:
    """A play by a ``seat``. It follows the deal's ``earlier`` play, and has ``beaten`` it or led.

    ``gone`` is every card played up to and with it, and ``turn`` the seat that was being asked.
    """

    __slots__ = ("beaten", "calls", "combo", "earlier", "gone", "seat", "sizes", "turn")

    def __init__(self, seat: Small, combo: Combo, before: "Table") -> None:
        self.seat: Final = seat
        self.turn: Final[Small] = before.turn
        self.calls: Final[Small] = before.calls
        self.combo: Final = combo
        self.earlier: Final[Laid | None] = before.latest
        self.beaten: Final[Laid | None] = before.to_beat
        self.gone: Final[Mask] = together(before.gone, combo.cards)
        self.sizes: Final[Small] = before.sizes - (combo.size << 4 * seat)

    def cards_left(self, seat: Small) -> Small:
        """Return how many cards *seat* holds after this play."""
        return self.sizes >> 4 * seat & 15

    def chops(self) -> Small:
        """Count the plays of this round, up to this, that beat another with a quad or pairs."""
        if self.beaten is None or not self.combo.is_chop():
            return 0
        return self.beaten.chops() + 1


@final
class Table:
    """All that every seat sees of a deal. It holds no hand, so a rule that needs one is given it.

    ``asking`` is the calling round, ``latest`` the last play, and ``out`` has a bit for each seat
    that is out of the round. ``calls`` lists the seats that declined to call, each as an octal
    digit from 1. Once the deal is over, ``turn`` is its winner.
    """

    __slots__ = (
        "agreed",
        "asking",
        "caller",
        "calls",
        "gone",
        "is_over",
        "latest",
        "out",
        "sizes",
        "to_beat",
        "turn",
    )

    def __init__(
        self,
        agreed: Agreed,
        turn: Small,
        *,
        asking: CallingRound | None = None,
        calls: Small = 0,
        caller: Small = -1,
        latest: Laid | None = None,
        out: Mask = 0,
        is_over: bool = False,
    ) -> None:
        self.agreed: Final = agreed
        self.turn: Final = turn
        self.asking: Final = asking
        self.caller: Final = caller
        self.latest: Final = latest
        self.out: Final = out
        self.is_over: Final = is_over
        self.calls: Final[Small] = calls if latest is None else latest.calls
        self.gone: Final[Mask] = NO_CARDS if latest is None else latest.gone
        self.sizes: Final[Small] = _TEN_EACH if latest is None else latest.sizes
        is_lead = latest is None or (latest.seat == turn and not is_over)
        self.to_beat: Final[Laid | None] = None if is_lead else latest

    def cards_left(self, seat: Small) -> Small:
        """Return how many cards *seat* holds."""
        return self.sizes >> 4 * seat & 15

    def is_out(self, seat: Small) -> bool:
        """Say whether *seat* has passed in this round."""
        return holds(self.out, bit(seat))

    def may_be_silent(self) -> bool:
        """Say whether ``turn`` has only to decline a call, or the chance to play four pairs."""
        return self.asking is not None or self.is_out(self.turn)

    def may_play_any(self, seat: Small) -> bool:
        """The seat whose turn it is may play, unless it is out of the round."""
        return seat == self.turn and not self.is_out(seat)

    def may_chop_freely(self, seat: Small) -> bool:
        """Four pairs may beat another seat's play at once, out of turn or after a pass."""
        return self.to_beat is not None and seat != self.to_beat.seat

    def owes_lowest_card(self) -> bool:
        """An opening deal's first play must contain the lowest card, unless sâm was called."""
        is_first = self.latest is None and self.caller == NOBODY
        return is_first and self.agreed.is_opening and self.agreed.rules.opening_card

    def card_owed(self, hand: Mask) -> Mask:
        """Return the card that the play must contain, if any. The leader has the lowest dealt."""
        return weakest(hand) if self.owes_lowest_card() else NO_CARDS

    def choices(self, seat: Small, hand: Mask) -> tuple[Action, ...]:
        """Return the legal actions of *seat*, once the calls are over: any pass, and its plays."""
        climbing, to_beat = self.agreed.climbing, self.to_beat
        if to_beat is None or seat != self.turn:
            return tuple(self.plays(seat, hand))
        play = to_beat.combo
        # Only a seat in the round is asked about a single that cannot be chopped.
        is_plain_single = play.kind == SINGLE and not play.invites_four_pairs()
        if is_plain_single and climbing.may_leave(among(hand, TWOS)):
            return pass_or_single(hand, climbing.top_to_beat(SINGLE, play))
        plays = self.plays(seat, hand)
        return ONLY_PASS + tuple(plays) if plays else ONLY_PASS

    def plays(self, seat: Small, hand: Mask) -> list[Action]:
        """Return the legal plays of *seat*, once the calls are over."""
        climbing, to_beat, owed = self.agreed.climbing, self.to_beat, self.card_owed(hand)
        if self.may_play_any(seat):
            found = (
                leads(climbing, hand) if to_beat is None else answers(climbing, hand, to_beat.combo)
            )
        elif to_beat is not None and self.may_chop_freely(seat):
            found = free_chops(climbing, hand, to_beat.combo)
        else:
            return []
        if not owed and climbing.may_leave(among(hand, TWOS)):
            return found
        return [
            play
            for play in found
            if holds_all(move_of(play).cards, owed)
            and climbing.may_leave(without(hand, move_of(play).cards))
        ]

    def after(self, seat: Small, action: core.Action, hand: Mask) -> "Table | Violation | None":
        """Return the table after a seat with this *hand* acts; ``None`` for another game's action.

        Given just the cards of the action as the hand, it refuses only what no hand allows.
        """
        move = move_of(action)
        if isinstance(move, Passing):
            return self.pass_by(seat)
        if isinstance(move, Combo):
            return self.play(seat, move, hand)
        if isinstance(action, Sam):
            return self.call_sam(seat)
        return self.show_instant_win(seat) if isinstance(action, InstantWin) else None

    def show_instant_win(self, seat: Small) -> "Table | Violation":
        """The seat with the best instant win shows it, and that ends the deal."""
        if seat != self.agreed.instant_winner:
            return refuse.NO_INSTANT_WIN(seat=seat)
        return Table(self.agreed, seat, is_over=True)

    def call_sam(self, seat: Small) -> "Table | Violation":
        """The first call of sâm ends the calling round, and takes the lead."""
        if self.asking is None:
            return self._instant_win_first() or refuse.TOO_LATE_FOR_SAM()
        return self.asking.refusal(seat) or Table(self.agreed, seat, calls=self.calls, caller=seat)

    def pass_by(self, seat: Small) -> "Table | Violation":
        """A pass declines to call sâm, or else puts the seat out of the round."""
        if self.asking is not None:
            asking, calls = self.asking.answered(seat), 8 * self.calls + seat + 1
            return self.asking.refusal(seat) or _calling(self.agreed, asking, calls)
        if self.agreed.instant_winner != NOBODY or seat != self.turn:
            return self._out_of_turn(seat)
        if self.to_beat is None:
            return refuse.LEADER_MUST_PLAY(seat=seat)
        return self._asking_after(seat, self.to_beat, together(self.out, bit(seat)))

    def play(self, seat: Small, combo: Combo, hand: Mask) -> "Table | Violation":
        """A seat leads any combination that it holds, or beats the play on the table."""
        climbing = self.agreed.climbing
        if self.asking is not None:
            return CALLS_FIRST()
        is_free = combo.kind == FOUR_PAIRS and climbing.pair_runs and self.may_chop_freely(seat)
        if self.agreed.instant_winner != NOBODY or not (is_free or self.may_play_any(seat)):
            return self._out_of_turn(seat)
        if not climbing.allows(combo):
            return refuse.NOT_A_COMBINATION()
        if not holds_all(hand, combo.cards):
            return CARD_NOT_HELD(seat=seat, cards=FRENCH.from_mask(without(combo.cards, hand)))
        if self.to_beat is not None and not climbing.beats(combo, self.to_beat.combo):
            return _why_not_beaten(combo, self.to_beat.combo)
        if not holds_all(combo.cards, self.card_owed(hand)):
            return refuse.OPENING_CARD_MISSING(card=FRENCH.at(index_of(self.card_owed(hand))))
        if not climbing.may_leave(without(hand, combo.cards)):
            return refuse.LEAVES_ONLY_TWOS(seat=seat)
        return self._after_play(Laid(seat, combo, self))

    def _after_play(self, play: Laid) -> "Table":
        """The deal ends when a seat goes out, or beats the sâm caller. Else the next is asked."""
        seat, is_going_out = play.seat, play.cards_left(play.seat) == 0
        if not is_going_out and self.caller in (NOBODY, seat):
            return self._asking_after(seat, play, self.out)
        has_lost = is_going_out and self.agreed.climbing.loses_with(play.combo.cards)
        winner = next_seat(seat, self.agreed.players) if has_lost else seat
        return Table(self.agreed, winner, caller=self.caller, latest=play, is_over=True)

    def _asking_after(self, seat: Small, play: Laid, out: Mask) -> "Table":
        """Ask the next seat in the round, or one that could hold four pairs to beat the *play*.

        When nobody is left to ask, its player leads a new round.
        """
        agreed = self.agreed
        asks_all = agreed.climbing.pair_runs and play.combo.invites_four_pairs()
        turn = next_seat(seat, agreed.players)
        while turn != play.seat:
            if not holds(out, bit(turn)) or (asks_all and play.cards_left(turn) >= 8):
                return Table(agreed, turn, caller=self.caller, latest=play, out=out)
            turn = next_seat(turn, agreed.players)
        return Table(agreed, turn, caller=self.caller, latest=play)

    def is_on_duty(self, seat: Small) -> bool:
        """Báo 1: a seat is on duty while the next holds one card, in a deal with no sâm."""
        return (
            self.cards_left(next_seat(seat, self.agreed.players)) == 1
            and self.caller == NOBODY
            and self.agreed.rules.last_card_duty
        )

    def is_a_fault(self, seat: Small, hand: Mask, move: Move) -> bool:
        """On duty, it is a fault to play a single, or to pass on one, with a higher single open."""
        played = move if isinstance(move, Combo) else None
        if played is None and self.to_beat is not None and self.agreed.rules.duty_on_pass:
            played = self.to_beat.combo
        if played is None or played.kind != SINGLE:
            return False
        for play in self.plays(seat, hand):
            other = combo_in(play)
            if other.kind == SINGLE and self.agreed.climbing.beats(other, played):
                return True
        return False

    def _instant_win_first(self) -> Violation | None:
        winner = self.agreed.instant_winner
        return None if winner == NOBODY else refuse.INSTANT_WIN_FIRST(turn=winner)

    def _out_of_turn(self, seat: Small) -> Violation:
        if self.is_out(seat):
            return refuse.OUT_OF_ROUND(seat=seat)
        return self._instant_win_first() or NOT_YOUR_TURN(seat=seat, turn=self.turn)


def _why_not_beaten(play: Combo, other: Combo) -> Violation:
    cards = FRENCH.from_mask(other.cards)
    if play.kind != other.kind:
        return refuse.WRONG_KIND(kind=play.public(), cards=cards)
    if play.size != other.size:
        return refuse.WRONG_LENGTH(length=other.size)
    return refuse.TOO_LOW(cards=cards)


def _calling(agreed: Agreed, asking: CallingRound | None, calls: Small) -> Table:
    """When every seat has declined to call, the leader leads."""
    turn = agreed.leader if asking is None else asking.turn
    return Table(agreed, turn, asking=asking, calls=calls)


def first_table(agreed: Agreed) -> Table:
    """A deal begins with an instant win, or else with a calling round from the leader."""
    if agreed.instant_winner != NOBODY:
        return Table(agreed, agreed.instant_winner)
    return _calling(agreed, calling_round(agreed.players, agreed.leader), 0)

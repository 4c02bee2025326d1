"""The rule book of Hearts: the pass, the first lead, and what may be played to a trick."""

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Final

from cardrules.cards import FRENCH, Card, Dice, Suit
from cardrules.cards.masks import ACES, NO_CARDS, Mask, Small, bit, count, index_of, lowest
from cardrules.core import CARD_NOT_HELD, NOT_YOUR_TURN, Move, Secrets, Terms, Violation
from cardrules.core._secrets import shares_of
from cardrules.core._table import SPECTATOR, payoffs_for
from cardrules.hearts import _refusals as refuse, _scoring
from cardrules.hearts._actions import MOONS, PLAYS
from cardrules.hearts._ladders import every_pass, pass_of
from cardrules.hearts._options import DIRECTIONS, PACKS, Direction, Rules, Start, passing_cycle
from cardrules.hearts._result import Result
from cardrules.hearts._scoring import HEARTS, JACK, PENALTIES, QUEEN, penalty, shooter
from cardrules.kit._tricks import Tricks

if TYPE_CHECKING:
    from cardrules.hearts._state import Position

CLUBS: Final[Mask] = FRENCH.suit_mask(Suit.CLUBS)
SEATS_ON: Final = {"left": 1, "across": 2, "right": -1, "hold": 0}
PASSED: Final[Small] = 3


def direction_of(rules: Rules, deal_number: int, fields: Mapping[str, object]) -> Direction:
    """Return where cards are passed in a deal: as its fields say, or else as the cycle does."""
    if "direction" in fields:
        return DIRECTIONS[DIRECTIONS.index(fields["direction"])]
    cycle = passing_cycle(rules)
    return cycle[(deal_number - 1) % len(cycle)]


class Hearts(Tricks):
    """The table of Hearts. Cards pass ``seats_on`` seats, and ``awaited`` have yet to pass them.

    ``pack`` is the cards in use, and ``moon`` says how a moon would score.
    """

    def __init__(self, terms: Terms, last: "Hearts | None") -> None:
        super().__init__(terms, last, PLAYS if last is None else last.plays)
        if last is None:
            way = direction_of(terms.rules, terms.start.deal_number, terms.fields)
            self.direction: Small = DIRECTIONS.index(way)
            has_passed = terms.fields.get("after_pass") or terms.position
            self.seats_on: Small = 0 if has_passed else SEATS_ON[way]
            self.pack: Mask = PACKS[terms.rules.players].mask
            self.moon: str = terms.rules.moon
        else:
            self.direction, self.seats_on = last.direction, last.seats_on
            self.pack, self.moon = last.pack, last.moon

    def _copy(self) -> "Hearts":
        return Hearts(self._terms, self)

    @property
    def rules(self) -> Rules:
        rules: Rules = self._terms.rules
        return rules

    # The pass, and the first lead.

    def begin(self) -> None:
        """Every seat passes three cards, in any order, unless this deal has no pass."""
        if self.seats_on:
            self.ask(bit(self.players) - 1, 0)
        else:
            self.open()

    def giver(self, seat: Small) -> Small:
        """Return the seat that passes to *seat*."""
        return (seat - self.seats_on) % self.players

    def taker(self, seat: Small) -> Small:
        """Return the seat that *seat* passes to."""
        return (seat + self.seats_on) % self.players

    def passed(self, seat: Small, secrets: Secrets) -> Mask:
        """Return the cards that a seat has passed. A spectator has passed none."""
        return NO_CARDS if seat == SPECTATOR else secrets.laid(seat)

    def received(self, seat: Small, secrets: Secrets) -> Mask:
        """Return the cards that a seat has picked up."""
        return NO_CARDS if seat == SPECTATOR or not self._givers else secrets.laid(self.giver(seat))

    def pass_cards(self, seat: Small) -> None:
        """Nobody receives until all have passed."""
        self.answered(seat)
        if not self.awaited:
            for taker in range(self.players):
                self.receive(taker, self.giver(taker), PASSED)
            self.open()

    def open(self) -> None:
        """Where the first lead rotates the deal's opener has it, and else the lowest club."""
        opener: int | None = self.start.opener
        if opener is None:
            self.must_look = True
        else:
            self.lead_from(opener)

    def lowest_club(self) -> Mask:
        """Return the two of clubs, or the three if the two is left out."""
        return lowest(self.pack & CLUBS & ~ACES)

    def look(self, secrets: Secrets) -> int:
        """Announce who has the lowest club."""
        seat: Small = 0
        while not self.hand(seat, secrets) & self.lowest_club():
            seat += 1
        return seat

    def hear(self, leader: int) -> None:
        self.lead_from(leader)

    # What may be played.

    def playable(self, hand: Mask) -> Mask:
        if self.led:
            return self.may_follow(hand)
        return self.may_lead(hand) if self.taken else self.may_open(hand)

    def may_open(self, hand: Mask) -> Mask:
        """The lowest club opens, unless the lead rotates: then any card that need not wait."""
        if self.rules.first_lead != "rotating":
            return hand & (CLUBS if self.rules.open_any_club else self.lowest_club())
        return (hand & ~PENALTIES or hand) if self.rules.must_break_hearts else hand

    def is_broken(self) -> bool:
        """A heart breaks hearts, and at some tables so does the queen of spades."""
        if self.gone & HEARTS:
            return True
        return self.gone & PENALTIES != 0 and self.rules.queen_breaks_hearts

    def may_lead(self, hand: Mask) -> Mask:
        """Until hearts are broken no penalty card is led, unless the hand has nothing else."""
        if self.is_broken() or not self.rules.must_break_hearts:
            return hand
        if hand & QUEEN and self.rules.lead_queen_unbroken:
            is_free_to_choose = not hand & ~PENALTIES and self.rules.hearts_instead_of_queen
            return hand if is_free_to_choose else hand & ~HEARTS
        return hand & ~PENALTIES or hand

    def may_follow(self, hand: Mask) -> Mask:
        """Follow suit if you can. On the first trick, discard a penalty card only if you must."""
        if hand & self.led or self.taken or self.rules.first_trick_points:
            return hand & self.led or hand
        return hand & ~PENALTIES or (hand if self.rules.forced_queen else hand & HEARTS or hand)

    def is_choosing(self) -> bool:
        """Say whether the cards are played out, and a shooter has yet to choose its moon."""
        return self.taken == self.pack

    def moves(self, seat: Small, hand: Mask) -> tuple[Move, ...]:
        if self.awaited:
            return every_pass(hand) if self.awaited & bit(seat) else ()
        if seat != self.turn:
            return ()
        return MOONS if self.is_choosing() else self.plays.of(self.playable(hand))

    def _random_move(self, hand: Mask, dice: Dice) -> Move:
        if self.awaited:
            return pass_of(dice.some(hand, PASSED))
        return self.random_play(hand, dice) if hand else super()._random_move(hand, dice)

    # Why not something else.

    def why_not(self, seat: Small, hand: Mask, move: Move) -> Violation | None:
        if move.verb == "play":
            if self.awaited:
                return refuse.MUST_PASS_FIRST()
            if self.is_choosing():
                return refuse.MUST_CHOOSE_MOON(turn=self.turn)
            return self.why_not_play(seat, hand, move.mask)
        if move.verb == "pass":
            return self.why_not_pass(seat, hand, move.mask)
        if not self.is_choosing():
            return refuse.NO_MOON_TO_CHOOSE()
        return None if seat == self.turn else NOT_YOUR_TURN(seat=seat, turn=self.turn)

    def why_not_pass(self, seat: Small, hand: Mask, cards: Mask) -> Violation | None:
        """A seat passes once, three of its own cards."""
        if not self.awaited & bit(seat):
            return refuse.ALREADY_PASSED(seat=seat) if self.awaited else refuse.NOT_PASSING()
        if count(cards) != PASSED:
            return refuse.MUST_PASS_THREE(seat=seat, count=count(cards))
        lacking = cards & ~hand
        return CARD_NOT_HELD(seat=seat, cards=FRENCH.from_mask(lacking)) if lacking else None

    def own_reason(self, seat: Small, card: Card) -> Violation:
        if self.led:
            return refuse.NO_POINTS_ON_FIRST_TRICK(seat=seat, card=card)
        if self.taken or self.rules.first_lead == "rotating":
            return refuse.HEARTS_NOT_BROKEN(seat=seat, card=card)
        if self.rules.open_any_club:
            return refuse.MUST_LEAD_A_CLUB(seat=seat)
        return refuse.MUST_LEAD_LOWEST_CLUB(seat=seat, card=FRENCH.at(index_of(self.lowest_club())))

    # How the table changes, and the end of the deal.

    def play(self, seat: Small, move: Move) -> None:
        if move.verb == "play":
            self.play_card(seat, move.mask)
            if self.taken == self.pack:
                self.end()
        elif move.verb == "pass":
            self.pass_cards(seat)
        else:
            self.moon = MOONS[move.detail].choice
            self.end()

    def end(self) -> None:
        """A shooter that may choose is asked first. Between deals the turn is seat 0's."""
        chooser = shooter(self.piles(), self.rules) if self.moon == "choice" else None
        self.is_over, self.turn = chooser is None, chooser or 0

    def piles(self) -> list[int]:
        """Return the cards that each seat has won."""
        return [self.won(seat) for seat in range(self.players)]

    def points(self, secrets: Secrets) -> tuple[int, ...]:
        return _scoring.deal_points(self.piles(), self.rules, self.moon)

    def _scores(self, points: tuple[int, ...]) -> tuple[int, ...]:
        before: tuple[int, ...] = self.start.scores
        return tuple([_scoring.total_after(n, points[s], self.rules) for s, n in enumerate(before)])

    def winners(self, scores: tuple[int, ...]) -> tuple[int, ...]:
        return _scoring.match_winners(scores, self.start.deal_number, self.rules)

    def _next_start(self, scores: tuple[int, ...]) -> Start:
        """Where the first lead rotates, it moves on a seat."""
        opener = None if self.start.opener is None else self.after(self.start.opener)
        return Start(scores, self.start.deal_number + 1, opener)

    def _result(self, secrets: Secrets, points: tuple[int, ...]) -> Result:
        """Return the account of the tricks so far. A stopped deal has no moon."""
        piles, is_stopped = self.piles(), self._is_stopped()
        shot_by = None if is_stopped else shooter(piles, self.rules)
        return Result(
            self.start.deal_number,
            points,
            payoffs_for(self, points),
            tricks=tuple([_scoring.tricks_in(pile, len(piles)) for pile in piles]),
            penalty_cards=tuple([FRENCH.from_mask(pile & PENALTIES) for pile in piles]),
            jack_taker=next((seat for seat in range(len(piles)) if piles[seat] & JACK), None),
            shooter=shot_by,
            moon=None if shot_by is None else self.moon,
            is_sun=shot_by is not None and _scoring.is_sun(piles, self.rules),
            is_stopped=is_stopped,
        )

    def _stop(self, points: tuple[int, ...]) -> None:
        self.turn = 0

    def _key(self, secrets: Secrets) -> Hashable:
        rules = self.rules
        if self.awaited:
            return secrets._laid, self.seats_on % self.players, self.start.opener
        jack_matters = _scoring.jack_matters(rules)
        tricks_matter = rules.no_tricks != 0 or rules.sun
        taken = 0
        for pile in self.piles():
            taken = 4 * (32 * taken + penalty(pile))
            taken += 2 * (jack_matters and pile & JACK != 0) + (tricks_matter and pile != 0)
        return self.trick_key(), taken

    def _bears_later(self) -> Hashable:
        return (self.start.opener,)

    # For a position with no past.

    def _set_up(self, position: "Position") -> None:
        self._won = shares_of([pile.mask for pile in position.taken])
        super()._set_up(position)

    def _barred(self, seat: Small) -> list[tuple[int, str]]:
        barred = super()._barred(seat)
        if not self.taken and self.start.opener is None and seat != self.leader:
            barred.append((self.lowest_club(), f"its holder opens, and seat {self.leader} leads"))
        return barred

    # For playouts, replays and the solver.

    def _plain_plays(self) -> Small:
        return NO_CARDS if self.awaited else count(self.pack & ~self.gone) - 1

    def worths(self) -> bytes | None:
        return None if self.awaited or self.is_choosing() else _scoring.worths(self.rules)

    def plain_ending(self, seat: Small) -> tuple[int, int, int] | None:
        """It comes once any card may be led, and the moon and the bonuses are settled."""
        rules, pile = self.rules, self.won(seat)
        for other in range(0 if self.moon == "none" else self.players):
            if not self.taken & PENALTIES & ~self.won(other):
                return None
        is_jack_out = _scoring.jack_matters(rules) and not self.taken & JACK
        if is_jack_out or (rules.no_tricks and not pile) or not self.taken or not self.is_broken():
            return None
        return penalty(pile) + _scoring.jack_bonus(pile, rules), 0, 1

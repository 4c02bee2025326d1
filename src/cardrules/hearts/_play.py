"""The rule book of Hearts: the pass, the first lead, and what may be played to a trick."""

import functools
from collections.abc import Mapping
from typing import Final, final

from cardrules import core, kit
from cardrules.cards import FRENCH, Card, CardSet, Suit
from cardrules.cards.masks import (
    ACES,
    NO_CARDS,
    Mask,
    Small,
    among,
    holds,
    holds_all,
    if_able,
    index_of,
    lowest,
    together,
    without,
)
from cardrules.core import CARD_NOT_HELD, NOT_YOUR_TURN, Violation, move_of
from cardrules.hearts import _refusals as refuse
from cardrules.hearts._actions import MOONS, PLAYS, Action, Moon, Play
from cardrules.hearts._moves import PassedCards
from cardrules.hearts._options import DIRECTIONS, PACKS, Direction, Rules, Start, passing_cycle
from cardrules.hearts._passes import every_pass
from cardrules.hearts._scoring import HEARTS, PENALTY_CARDS, piles_won, shooter
from cardrules.kit import CallingRound, TrickState, asking_one, calling_round, cards_taken
from cardrules.tricks.masks import follow_suit

CLUBS: Final[Mask] = FRENCH.suit_mask(Suit.CLUBS)
SEATS_ON: Final = {"left": 1, "across": 2, "right": -1, "hold": 0}
_NOTHING: Final = FRENCH.cards()


@final
class Duties(kit.Duties):
    """The rules of play under some options."""

    __slots__ = (
        "_any_club",
        "_any_discard",
        "_forced_queen",
        "_hearts_wait",
        "_queen_waits",
        "_spare_queen",
        "breakers",
        "is_rotating",
        "lowest_club",
        "pack",
    )

    def __init__(self, rules: Rules) -> None:
        super().__init__(PLAYS, Play)
        self.pack: Final[Mask] = PACKS[rules.players].mask
        self.lowest_club: Final[Mask] = lowest(without(among(self.pack, CLUBS), ACES))
        self.breakers: Final[Mask] = PENALTY_CARDS if rules.queen_breaks_hearts else HEARTS
        self.is_rotating: Final = rules.first_lead == "rotating"
        self._hearts_wait: Final = rules.must_break_hearts
        self._queen_waits: Final = not rules.lead_queen_unbroken
        self._spare_queen: Final = rules.hearts_instead_of_queen
        self._any_club: Final = rules.open_any_club
        self._any_discard: Final = rules.first_trick_points
        self._forced_queen: Final = rules.forced_queen

    def playable(self, hand: Mask, led: Mask, winning: Mask, gone: Mask, taken: Mask) -> Mask:
        if led:
            return self.may_follow(hand, led, is_first_trick=not taken)
        return self.may_lead(hand, gone) if taken else self.may_open(hand)

    def may_open(self, hand: Mask) -> Mask:
        """The lowest club opens, unless the lead rotates: then any card that need not wait."""
        if not self.is_rotating:
            return among(hand, CLUBS if self._any_club else self.lowest_club)
        return (without(hand, PENALTY_CARDS) or hand) if self._hearts_wait else hand

    def may_lead(self, hand: Mask, gone: Mask) -> Mask:
        """Until hearts are broken no penalty card is led, unless the hand has nothing else."""
        if holds(gone, self.breakers) or not self._hearts_wait:
            return hand
        if self._queen_waits or (self._spare_queen and holds_all(PENALTY_CARDS, hand)):
            return without(hand, PENALTY_CARDS) or hand
        return without(hand, HEARTS) or hand

    def may_follow(self, hand: Mask, led: Mask, is_first_trick: bool) -> Mask:
        """Follow suit if you can. On the first trick, discard a penalty card only if you must."""
        if not is_first_trick or holds(hand, led) or self._any_discard:
            return follow_suit(hand, led)
        return without(hand, PENALTY_CARDS) or (
            hand if self._forced_queen else if_able(hand, HEARTS)
        )

    def own_reason(self, seat: int, card: Card, is_lead: bool, is_first_trick: bool) -> Violation:
        if not is_lead:
            return refuse.NO_POINTS_ON_FIRST_TRICK(seat=seat, card=card)
        if self.is_rotating or not is_first_trick:
            return refuse.HEARTS_NOT_BROKEN(seat=seat, card=card)
        if self._any_club:
            return refuse.MUST_LEAD_A_CLUB(seat=seat)
        return refuse.MUST_LEAD_LOWEST_CLUB(seat=seat, card=FRENCH.at(index_of(self.lowest_club)))


def direction_of(rules: Rules, deal_number: int, fields: Mapping[str, object]) -> Direction:
    """Return where cards are passed in a deal: as its fields say, or else as the cycle does."""
    if "direction" in fields:
        return DIRECTIONS[DIRECTIONS.index(fields["direction"])]
    cycle = passing_cycle(rules)
    return cycle[(deal_number - 1) % len(cycle)]


@final
class Agreed:
    """What holds for a whole deal. Cards pass ``seats_on`` seats: 0 if none are passed."""

    __slots__ = (
        "after_pass",
        "asks_moon",
        "direction",
        "direction_number",
        "duties",
        "opener",
        "players",
        "rules",
        "seats_on",
        "wants_jack",
    )

    def __init__(
        self, rules: Rules, direction: Direction, after_pass: bool, opener: int | None
    ) -> None:
        self.rules: Final = rules
        self.players: Final[Small] = rules.players
        self.duties: Final = Duties(rules)
        self.direction: Final = direction
        self.direction_number: Final[int] = DIRECTIONS.index(self.direction)
        self.after_pass: Final = after_pass
        self.seats_on: Final[int] = 0 if self.after_pass else SEATS_ON[self.direction]
        self.opener: Final = opener
        self.asks_moon: Final = rules.moon == "choice"
        self.wants_jack: Final = rules.jack_of_diamonds < 0

    def shown_with(self, received: Mask) -> bytes:
        """Return what a seat knows of the pass besides its steps: how it goes, and its cards."""
        seen: int = 8 * received + 2 * self.direction_number + int(self.after_pass)
        return seen.to_bytes(8, "big")

    def opener_with(self, hands: tuple[CardSet, ...]) -> int:
        """Return who leads the first trick: the deal's opener, or else the lowest club."""
        if self.opener is not None:
            return self.opener
        seat = 0
        while not holds(hands[seat].mask, self.duties.lowest_club):
            seat += 1
        return seat


@functools.lru_cache(maxsize=256)
def _shared(identity: int, rules: Rules, way: Direction, after: bool, opener: int | None) -> Agreed:
    return Agreed(rules, way, after, opener)


def agreed_on(rules: Rules, start: Start, fields: Mapping[str, object]) -> Agreed:
    """Return what holds for a deal. Deals under the very same rules share it, which is quicker."""
    direction = direction_of(rules, start.deal_number, fields)
    return _shared(id(rules), rules, direction, bool(fields.get("after_pass")), start.opener)


@final
class Phase(kit.Phase):
    """The pass, the play, or the choice of how a moon scores.

    ``passed`` has the cards that each seat has passed, and ``all_passed`` all of them.
    """

    __slots__ = ("agreed", "all_passed", "is_passing", "passed")

    def __init__(
        self,
        agreed: Agreed,
        hands: tuple[CardSet, ...],
        passed: tuple[CardSet, ...],
        *,
        passing: CallingRound | None = None,
        choosing: CallingRound | None = None,
    ) -> None:
        opener = agreed.opener_with(hands) if passing is None else 0
        super().__init__(agreed.duties, hands, opener, passing or choosing)
        self.agreed: Final = agreed
        self.passed: Final = passed
        self.is_passing: Final = passing is not None
        all_passed = NO_CARDS
        for cards in passed:
            all_passed = together(all_passed, cards.mask)
        self.all_passed: Final[Mask] = all_passed

    def giver(self, seat: int) -> int:
        """Return the seat that passes to *seat*."""
        return (seat - self.agreed.seats_on) % self.agreed.players

    def received(self, seat: int) -> CardSet:
        """Return the cards passed to *seat*, which it picks up once every seat has passed."""
        return _NOTHING if self.is_passing else self.passed[self.giver(seat)]

    def calls(self, state: TrickState, seat: int) -> tuple[Action, ...]:
        return every_pass(self.hands[seat].mask) if self.is_passing else MOONS

    def after_call(
        self, state: TrickState, seat: int, action: core.Action
    ) -> "Phase | Violation | None":
        move = move_of(action)
        if isinstance(move, PassedCards):
            return self._pass(seat, FRENCH.from_mask(move.cards))
        return self._choose_moon(seat) if isinstance(action, Moon) else None

    def _pass(self, seat: int, cards: CardSet) -> "Phase | Violation":
        """Each seat passes three of its cards, in any order. Nobody receives until all have."""
        if self.asking is None or not self.is_passing:
            return refuse.NOT_PASSING()
        if not self.asking.awaits(seat):
            return refuse.ALREADY_PASSED(seat=seat)
        if len(cards) != 3:
            return refuse.MUST_PASS_THREE(seat=seat, count=len(cards))
        if not holds_all(self.hands[seat].mask, cards.mask):
            return CARD_NOT_HELD(seat=seat, cards=cards - self.hands[seat])
        hands, passed = list(self.hands), list(self.passed)
        hands[seat], passed[seat] = FRENCH.from_mask(without(hands[seat].mask, cards.mask)), cards
        still_passing = self.asking.answered(seat)
        if still_passing is None:
            for taker in range(len(hands)):
                cards = passed[self.giver(taker)]
                hands[taker] = FRENCH.from_mask(together(hands[taker].mask, cards.mask))
        return Phase(self.agreed, tuple(hands), tuple(passed), passing=still_passing)

    def after_trick(self, before: TrickState, winner: Small, taken: Mask) -> "Phase":
        """Where the shooter chooses how a moon scores, it is asked after the last trick."""
        if not self.agreed.asks_moon or taken != self.agreed.duties.pack:
            return self
        piles = piles_won(before, len(self.hands))
        piles[winner] = together(piles[winner], without(taken, cards_taken(before)))
        chooser = shooter(piles, self.agreed.rules)
        if chooser is None:
            return self
        return Phase(self.agreed, self.hands, self.passed, choosing=asking_one(len(piles), chooser))

    def _choose_moon(self, seat: int) -> "Phase | Violation":
        if self.asking is None or self.is_passing:
            return refuse.NO_MOON_TO_CHOOSE()
        if seat != self.asking.turn:
            return NOT_YOUR_TURN(seat=seat, turn=self.asking.turn)
        return Phase(self.agreed, self.hands, self.passed)

    def why_no_card(self, turn: int) -> Violation:
        return refuse.MUST_PASS_FIRST() if self.is_passing else refuse.MUST_CHOOSE_MOON(turn=turn)

    def turn_when_over(self, last_winner: Small) -> Small:
        """Hearts has no dealer, so between deals the turn is seat 0's."""
        return 0


def first_phase(agreed: Agreed, hands: tuple[CardSet, ...]) -> Phase:
    """Return the pass, or the play if the deal has none."""
    passing = calling_round(len(hands), 0) if agreed.seats_on else None
    return Phase(agreed, hands, (_NOTHING,) * len(hands), passing=passing)

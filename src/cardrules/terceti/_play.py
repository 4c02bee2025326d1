"""The rule book of Terceti: the opening, declaring, asking, and when a deal stops.

Tricks follow the kit's own duties: follow suit if you can, with no trumps.
"""

from typing import Final, final

from cardrules import core, kit
from cardrules.cards import CardSet
from cardrules.cards.masks import (
    NO_CARDS,
    Mask,
    Small,
    holds,
    together,
    without,
)
from cardrules.core import Refusal, Setup, Violation, move_of
from cardrules.kit import (
    PASS,
    CallingRound,
    Passing,
    RankedCard,
    TrickState,
    calling_round,
    cards_gone,
    cards_held,
    cards_taken,
    next_seat,
)
from cardrules.terceti import _refusals as refuse
from cardrules.terceti._actions import ASKS, DECLARE, PLAYS, Action, Play
from cardrules.terceti._calls import NOTHING_TOLD, Asking, Calling, Declaring, Told
from cardrules.terceti._declarations import (
    claim_of,
    may_search,
    missing_cards,
    tercet_cards,
    worth,
)
from cardrules.terceti._options import OPENING_CARD, Start
from cardrules.terceti._scoring import (
    ALL_CARD_POINTS,
    NOBODY,
    Race,
    first_pile,
    pair_of,
    share,
    thirds_taken,
    whole_points,
)

DUTIES: Final = kit.Duties(PLAYS, Play)

_ONLY_PASS: Final[tuple[Action, ...]] = (PASS,)
_PASS_OR_DECLARE: Final[tuple[Action, ...]] = (PASS, DECLARE)
_NOTHING_TO_DECLARE: Final = refuse.NOTHING_TO_DECLARE


@final
class Phase(kit.Phase):
    """A round of declaring or of asking, or the play.

    In a round of asking ``questioned`` is the declarer, and otherwise it is ``NOBODY``.
    """

    __slots__ = ("questioned", "race", "told")

    def __init__(
        self,
        race: Race,
        hands: tuple[CardSet, ...],
        told: Told,
        asking: CallingRound | None = None,
        questioned: int = NOBODY,
        stops: bool = False,
    ) -> None:
        super().__init__(DUTIES, hands, race.ma, asking, stops)
        self.race: Final = race
        self.told: Final = told
        self.questioned: Final = questioned

    def calling(self, gone: Mask) -> Calling | None:
        """Return the kind of round in progress, once these cards are *gone*."""
        if self.asking is None:
            return None
        if self.questioned != NOBODY:
            return "ask"
        return "declare" if gone else "early"

    def after_trick(self, before: TrickState, winner: Small, taken: Mask) -> "Phase":
        """A trick may win the cantó, but the first waits for declarations if they count first."""
        race, earlier = self.race, cards_taken(before)
        is_tested = earlier != NO_CARDS or not race.declarations_first
        if is_tested and race.stops_at(self.told.points, (ALL_CARD_POINTS, ALL_CARD_POINTS)):
            trick = NO_CARDS if pair_of(winner) else without(taken, earlier)
            if self._is_won(self.told, together(first_pile(before), trick), taken):
                return Phase(race, self.hands, self.told, stops=True)
        return self if earlier else Phase(race, self.hands, self.told, calling_round(4, race.ma))

    def _is_won(self, told: Told, pile: Mask, taken: Mask) -> bool:
        return self.race.stops_at(told.points, whole_points(thirds_taken(pile, taken)))

    def calls(self, state: TrickState, seat: int) -> tuple[Action, ...]:
        if self.rule_against_call(state, seat) is not None:
            return _ONLY_PASS
        return _PASS_OR_DECLARE if self.questioned == NOBODY else (PASS, ASKS[self.questioned])

    def rule_against_call(self, state: TrickState, seat: Small) -> Refusal | None:
        """Return the rule, if any, that leaves *seat* only a pass in this round.

        A seat may not ask for a card that it holds. It may declare only if it has something,
        and before any play only if that wins the cantó.
        """
        if self.questioned != NOBODY:
            lacking = missing_cards(self.hands[self.questioned].mask)
            return refuse.HOLDS_MISSING_CARD if holds(cards_held(state, seat), lacking) else None
        claim = claim_of(self.hands[seat].mask)
        if not claim:
            return _NOTHING_TO_DECLARE
        is_enough = cards_gone(state) != NO_CARDS or worth(claim) >= share(self.race.needed, seat)
        return None if is_enough else refuse.DECLARATION_TOO_SMALL

    def after_call(
        self, state: TrickState, seat: int, action: core.Action
    ) -> "Phase | Violation | None":
        move = move_of(action)
        if isinstance(move, Passing):
            return self._pass(state, seat)
        if isinstance(move, Declaring):
            return self._declare(state, seat)
        if isinstance(move, Asking):
            return self._ask(state, seat, move.declarer)
        if isinstance(move, RankedCard) and move.kind is DUTIES.kind:
            return self._search(state, seat, move)
        return None

    def _search(self, state: TrickState, seat: int, card: RankedCard) -> "Phase | Violation":
        """Only the first card goes "a cercar-les", and only with no 1, 2 or 3 of its suit."""
        if cards_gone(state):
            return refuse.CERCAR_NOT_FIRST_CARD()
        if not holds(may_search(cards_held(state, seat)), card.cards):
            return refuse.CERCAR_WITH_TOP_CARD(seat=seat, suit=card.card.suit)
        return Phase(self.race, self.hands, self.told.with_search(card.suit))

    def _pass(self, state: TrickState, seat: int) -> "Phase | Violation":
        if self.asking is None:
            return refuse.NOTHING_TO_PASS(seat=seat)
        return self.asking.refusal(seat) or self._go_on(
            state, self.told, self.asking.answered(seat)
        )

    def _declare(self, state: TrickState, seat: int) -> "Phase | Violation":
        """A seat declares everything that it was dealt."""
        if self.asking is None or self.questioned != NOBODY:
            return refuse.NOT_DECLARING()
        told = self.told.with_claim(seat, claim_of(self.hands[seat].mask))
        violation = self.asking.refusal(seat) or self._why_only_pass(state, seat)
        return violation or self._go_on(state, told, self.asking.answered(seat))

    def _ask(self, state: TrickState, seat: int, declarer: int) -> "Phase | Violation":
        """The first seat to ask ends the round, and hears every card that the tercets lack."""
        if self.asking is None or self.questioned == NOBODY:
            return refuse.NOT_ASKING()
        if declarer != self.questioned:
            return refuse.WRONG_DECLARER(declarer=self.questioned)
        told = self.told.with_answer(missing_cards(self.hands[declarer].mask))
        violation = self.asking.refusal(seat) or self._why_only_pass(state, seat)
        return violation or self._go_on(state, told, None)

    def _why_only_pass(self, state: TrickState, seat: int) -> Violation | None:
        rule = self.rule_against_call(state, seat)
        if rule is refuse.DECLARATION_TOO_SMALL:
            return refuse.DECLARATION_TOO_SMALL(seat=seat, needed=share(self.race.needed, seat))
        return None if rule is None else rule(seat=seat)

    def _go_on(self, state: TrickState, told: Told, rest: CallingRound | None) -> "Phase":
        """When a round has no *rest*, the cantó is tested, and then the next tercet questioned."""
        if rest is not None:
            return Phase(self.race, self.hands, told, rest, self.questioned)
        if self._is_won(told, first_pile(state), cards_taken(state)):
            return Phase(self.race, self.hands, told, stops=True)
        declarer = self._next_tercet(told)
        asking = None if declarer == NOBODY else calling_round(4, declarer + 1, declarer)
        return Phase(self.race, self.hands, told, asking, declarer)

    def _next_tercet(self, told: Told) -> int:
        """Return the next seat to have declared a tercet, in order from the opener."""
        seat, is_due = self.opener, self.questioned == NOBODY
        for _ in range(4):
            if is_due and tercet_cards(told.claim(seat)):
                return seat
            is_due = is_due or seat == self.questioned
            seat = next_seat(seat, 4)
        return NOBODY

    def turn_when_over(self, last_winner: Small) -> Small:
        """Between deals the turn is the next dealer's, who opened this one."""
        return self.opener


def first_phase(setup: Setup) -> Phase:
    """Return the early round, or else the play. With no opener given, the five of oros opens."""
    start: Start = setup.start
    hands, opener = setup.hands, start.opener
    if opener is None:
        opener = [holds(hand.mask, OPENING_CARD.mask) for hand in hands].index(True)
    race = Race(setup.rules, start, opener)
    early = calling_round(4, opener) if race.has_early_round() else None
    return Phase(race, hands, NOTHING_TOLD, early)

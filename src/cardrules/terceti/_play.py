"""The rule book of Terceti: the opening, declaring, asking, and when a deal stops.

Tricks are the usual ones: follow suit if you can, with no trumps.
"""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Final, Literal, TypeAlias

from cardrules._errors import CardRulesError, DealError
from cardrules.cards import SPANISH, Dice
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, index_of, suits_of
from cardrules.core import PASS, Move, Secrets, Terms, Violation, owner, seats_from
from cardrules.core._refusals import ALREADY_ANSWERED, CALLS_FIRST, NOT_ASKED
from cardrules.kit._tricks import Tricks
from cardrules.terceti import _refusals as refuse, _scoring as scoring
from cardrules.terceti._actions import ASKS, DECLARE, PLAYS, SEARCHES
from cardrules.terceti._options import OPENING_CARD, Start
from cardrules.terceti._result import Declaration, Result
from cardrules.terceti._scoring import NOBODY, WHOLE_PACK, Pair, Race, added, by_seat, share

if TYPE_CHECKING:
    from cardrules.terceti._state import Position

Calling: TypeAlias = Literal["early", "declare", "ask"]

_EVERYONE: Final[Mask] = 0b1111
_PASS: Final[Move] = PASS
_DECLARE: Final[Move] = DECLARE


class Terceti(Tricks):
    """The table of Terceti, with the ``race`` to the target and each pair's ``thirds``.

    The calls have told the suit ``searched`` with "a cercar-les", every seat's ``claims``, and the
    missing cards ``named``. ``declarer`` is the last seat to have declared. A calling round is one
    of asking if a seat is ``questioned``, and otherwise one of declaring.
    """

    def __init__(self, terms: Terms, last: "Terceti | None") -> None:
        super().__init__(terms, last, PLAYS if last is None else last.plays)
        if last is None:
            self.race: Race = Race(terms.rules, terms.start, NOBODY)
            self.thirds: Pair = 0, 0
            self.searched = NO_CARDS
            self.claims = NO_CARDS
            self.named = NO_CARDS
            self.declarer = NOBODY
            self.questioned = NOBODY
        else:
            self.race, self.thirds, self.searched = last.race, last.thirds, last.searched
            self.claims, self.named = last.claims, last.named
            self.declarer, self.questioned = last.declarer, last.questioned

    def _copy(self) -> "Terceti":
        return Terceti(self._terms, self)

    # The opening, and what hidden cards announce.

    def begin(self) -> None:
        """With no opener given, the holder of the five of oros opens."""
        opener = self.race.start.opener
        if opener is None:
            self.must_look = True
        else:
            self.open(opener)

    def open(self, ma: Small) -> None:
        """The mà leads. If one hand could win the cantó, all may first declare."""
        self.race = Race(self.race.rules, self.race.start, ma)
        self.lead_from(ma)
        if self.race.has_early_round():
            self.ask(_EVERYONE, ma)

    def look(self, secrets: Secrets) -> int:
        """Announce who opens, all that a declarer was dealt, or every card that tercets lack."""
        if self.race.ma == NOBODY:
            return owner(secrets._dealt, OPENING_CARD.mask)
        if self.questioned == NOBODY:
            return scoring.claim_of(self.dealt(self.declarer, secrets))
        return scoring.missing_cards(self.dealt(self.questioned, secrets))

    def dealt(self, seat: Small, secrets: Secrets) -> Mask:
        """Return the ten cards of *seat*, of which a position may have one on the table."""
        return secrets.dealt(seat) | self.played(seat)

    def hear(self, told: int) -> None:
        if self.race.ma == NOBODY:
            self.open(told)
            return
        if self.questioned == NOBODY:
            self.claims |= told << scoring.CLAIM_BITS * self.declarer
        else:
            self.named |= told
        self.go_on()

    def claim(self, seat: Small) -> Mask:
        """Return what *seat* has declared."""
        return self.claims >> scoring.CLAIM_BITS * seat & bit(scoring.CLAIM_BITS) - 1

    def declarations(self) -> tuple[tuple[Declaration, ...], ...]:
        """Return each seat's declarations."""
        return tuple([scoring.spoken(self.claim(seat)) for seat in range(4)])

    def named_by(self, seat: Small) -> Mask:
        """Return the cards that *seat* has named. No two seats have tercets of one rank."""
        return self.named & scoring.tercet_cards(self.claim(seat))

    def calling(self) -> Calling | None:
        """Return the kind of round in progress."""
        if not self.awaited:
            return None
        if self.questioned != NOBODY:
            return "ask"
        return "declare" if self.gone else "early"

    # What may be done.

    def may_search(self, hand: Mask) -> Mask:
        """Only the first card goes "a cercar-les", and only with no 1, 2 or 3 of its suit."""
        return NO_CARDS if self.gone else hand & ~suits_of(hand & scoring.TOP_CARDS)

    def least_to_declare(self, seat: Small) -> int:
        """A seat needs something to declare, and before any play enough to win the cantó."""
        return 1 if self.gone else share(self.race.needed, seat)

    def to_declare(self, seat: Small, hand: Mask) -> int:
        """Return what a seat could declare, on the ten cards that it was dealt."""
        return scoring.worth(scoring.claim_of(hand | self.played(seat)))

    def may_ask(self, hand: Mask) -> bool:
        """Nobody asks for a card that they hold: any of a tercet's rank is the one it lacks."""
        return not hand & scoring.tercet_cards(self.claim(self.questioned))

    def moves(self, seat: Small, hand: Mask) -> tuple[Move, ...]:
        if self.awaited:
            return self.calls(seat, hand) if self.awaited & bit(seat) else ()
        if seat != self.turn:
            return ()
        plays, searches = self.plays.of(self.playable(hand)), self.may_search(hand)
        return plays + SEARCHES.of(searches) if searches else plays

    def calls(self, seat: Small, hand: Mask) -> tuple[Move, ...]:
        """A seat that is awaited may always pass, and a record need not say that it did."""
        if self.questioned == NOBODY:
            is_enough = self.to_declare(seat, hand) >= self.least_to_declare(seat)
            return (_PASS, _DECLARE) if is_enough else (_PASS,)
        return (_PASS, ASKS[self.questioned]) if self.may_ask(hand) else (_PASS,)

    def _may_be_silent(self) -> bool:
        return self.awaited != 0

    def _random_move(self, hand: Mask, dice: Dice) -> Move:
        if self.gone and not self.awaited:
            return self.random_play(hand, dice)
        return super()._random_move(hand, dice)

    # Why not something else.

    def why_not(self, seat: Small, hand: Mask, move: Move) -> Violation | None:
        if move.mask:
            if self.awaited:
                return CALLS_FIRST()
            violation = self.why_not_play(seat, hand, move.mask)
            if violation is None and move.detail:
                return self.why_not_search(seat, hand, move.mask)
            return violation
        if move.verb == "declare":
            return self.why_not_declare(seat, hand)
        if move.verb == "ask":
            return self.why_not_ask(seat, hand, move.detail)
        return self.why_not_answer(seat) if self.awaited else refuse.NOTHING_TO_PASS(seat=seat)

    def why_not_search(self, seat: Small, hand: Mask, card: Mask) -> Violation | None:
        """Return the rule that saying "a cercar-les" with a playable *card* would break."""
        if card & self.may_search(hand):
            return None
        if self.gone:
            return refuse.CERCAR_NOT_FIRST_CARD()
        return refuse.CERCAR_WITH_TOP_CARD(seat=seat, suit=SPANISH.at(index_of(card)).suit)

    def why_not_answer(self, seat: Small) -> Violation | None:
        """Each seat answers a round once, but for the declarer that it questions."""
        if self.awaited & bit(seat):
            return None
        return NOT_ASKED(seat=seat) if seat == self.questioned else ALREADY_ANSWERED(seat=seat)

    def why_not_declare(self, seat: Small, hand: Mask) -> Violation | None:
        """Return the rule that declaring would break."""
        if not self.awaited or self.questioned != NOBODY:
            return refuse.NOT_DECLARING()
        violation = self.why_not_answer(seat)
        points, needed = self.to_declare(seat, hand), self.least_to_declare(seat)
        if violation is not None or points >= needed:
            return violation
        if points:
            return refuse.DECLARATION_TOO_SMALL(seat=seat, needed=needed)
        return refuse.NOTHING_TO_DECLARE(seat=seat)

    def why_not_ask(self, seat: Small, hand: Mask, declarer: Small) -> Violation | None:
        """Return the rule that asking a *declarer* would break."""
        if self.questioned == NOBODY:
            return refuse.NOT_ASKING()
        if declarer != self.questioned:
            return refuse.WRONG_DECLARER(declarer=self.questioned)
        violation = self.why_not_answer(seat)
        if violation is not None or self.may_ask(hand):
            return violation
        return refuse.HOLDS_MISSING_CARD(seat=seat)

    # How the table changes.

    def play(self, seat: Small, move: Move) -> None:
        if move.mask:
            if move.detail:
                self.searched = suits_of(move.mask)
            is_first_trick = not self.taken
            self.play_card(seat, move.mask)
            if not self.led:
                self.end_trick(is_first_trick)
        elif move.verb == "ask":  # the first to ask ends the round
            self.awaited, self.must_look = NO_CARDS, True
        elif move.verb == "declare":
            self.answered(seat)
            self.declarer, self.must_look = seat, True
        else:
            self.answered(seat)
            self.go_on()

    def play_card(self, seat: Small, card: Mask) -> None:
        trick = self.gone & ~self.taken
        super().play_card(seat, card)
        if not self.led:
            won = scoring.only_for(self.winner, scoring.thirds(trick))
            self.thirds = added(self.thirds, won)

    def end_trick(self, is_first: bool) -> None:
        """A trick may win the cantó, but the first waits for declarations if they count first."""
        if not (is_first and self.race.declarations_first):
            self.count_up()
        if is_first and not self.is_over:
            self.ask(_EVERYONE, self.race.ma)

    def go_on(self) -> None:
        """After a round the cantó is tested. Each tercet is then questioned, and play goes on."""
        if self.awaited:
            return
        self.count_up()
        if self.is_over:
            return
        self.questioned = self.next_tercet()
        if self.questioned == NOBODY:
            self.turn = self.leader
        else:
            self.ask(_EVERYONE & ~bit(self.questioned), self.after(self.questioned))

    def next_tercet(self) -> Small:
        """Return the next seat to have declared a tercet, in order from the mà."""
        seat, is_due = self.race.ma, self.questioned == NOBODY
        for _ in range(4):
            if is_due and scoring.tercet_cards(self.claim(seat)):
                return seat
            is_due = is_due or seat == self.questioned
            seat = self.after(seat)
        return NOBODY

    def count_up(self) -> None:
        """A deal ends with the cards, or the cantó. The turn is then the mà's, who deals next."""
        is_in_reach = self.claims != 0 or self.race.is_close
        is_won = is_in_reach and self.race.stops_at(self.declared(), self.card_points())
        if is_won or self.taken == WHOLE_PACK:
            self.is_over, self.turn = True, self.race.ma

    # The count.

    def declared(self) -> Pair:
        """Return the points that each pair has declared."""
        if not self.claims:
            return 0, 0
        first = scoring.worth(self.claim(0)) + scoring.worth(self.claim(2))
        return first, scoring.worth(self.claim(1)) + scoring.worth(self.claim(3))

    def last_trick(self) -> Pair:
        """Return the point for the tenth trick, once it is won."""
        return scoring.only_for(self.winner, 1 if self.taken == WHOLE_PACK else 0)

    def card_points(self) -> Pair:
        """Return the points that each pair has made in tricks."""
        return added(scoring.whole_points(self.thirds), self.last_trick())

    def scored(self) -> Pair:
        """Return each pair's points for the finished deal, or those set for a stopped one."""
        outcome = self._outcome
        if outcome is not None:
            return outcome.points[0], outcome.points[1]
        return self.race.counted(self.declared(), self.card_points())

    def points(self, secrets: Secrets) -> tuple[int, ...]:
        return by_seat(self.scored())

    def winners(self, scores: tuple[int, ...]) -> tuple[int, ...]:
        return self.race.match_winners(self.scored())

    def _next_start(self, scores: tuple[int, ...]) -> Start:
        return self.race.next_start(self.scored())

    def _stop(self, points: tuple[int, ...]) -> None:
        if min(added((points[0], points[1]), self.start.scores[:2])) < 0:
            raise CardRulesError("these points would take a score below 0")
        self.turn, self.questioned = self.race.ma, NOBODY

    def _result(self, secrets: Secrets, points: tuple[int, ...]) -> Result:
        """Return the account of the deal. Nothing of a stopped one is counted."""
        race, declared, made = self.race, self.declared(), self.card_points()
        is_played, winner = not self._is_stopped(), race.winner(self.scored())
        has_cards = is_played and race.counts_cards(declared)
        has_declared = is_played and race.counts_declarations(made)
        return Result(
            race.start.deal_number,
            points,
            points,
            thirds=by_seat(self.thirds),
            card_points=by_seat(scoring.whole_points(self.thirds) if has_cards else (0, 0)),
            last_trick=by_seat(self.last_trick() if has_cards else (0, 0)),
            declaration_points=by_seat(declared if has_declared else (0, 0)),
            declarations=self.declarations(),
            canto_winners=tuple([s for s in range(4) if scoring.pair_of(s) == winner]),
            capot=tuple([s for s in range(4) if self.taken == WHOLE_PACK and not share(made, s)]),
            is_stopped=not is_played,
        )

    # For a position with no past.

    def _set_up(self, position: "Position") -> None:
        """With no opener given, the mà is taken to be the seat that leads."""
        super()._set_up(position)
        ma: Small = self.leader if self.race.start.opener is None else self.race.start.opener
        if not self.taken and ma != self.leader:
            raise DealError(f"the opener is seat {ma}, but seat {self.leader} leads first")
        self.race = Race(self.race.rules, self.race.start, ma)
        self.thirds = position.thirds[0], position.thirds[1]
        for seat, declarations in enumerate(position.declarations):
            self.claims |= scoring.claim_spoken(declarations) << scoring.CLAIM_BITS * seat
        if self.race.stops_at(self.declared(), self.card_points()):
            raise DealError("the cantó is already won, by these scores, thirds and declarations")

    def claimed_by_others(self, seat: Small) -> Mask:
        """Return the cards in the politanes and quartets of every seat but one."""
        return sum([scoring.sure_cards(self.claim(other)) for other in seats_from(seat, 4)[1:]])

    def _barred(self, seat: Small) -> list[tuple[int, str]]:
        return [*super()._barred(seat), (self.claimed_by_others(seat), "another seat declared it")]

    def _why_not_hand(self, seat: Small, hand: Mask) -> str | None:
        claim, spare = self.claim(seat), self.taken & ~self.claimed_by_others(seat)
        fits = not claim or scoring.could_claim(claim, hand | self.played(seat), spare)
        return None if fits else f"seat {seat}'s cards do not agree with its declarations"

    # What bears on the rest of the deal.

    def _key(self, secrets: Secrets) -> Hashable:
        calls, unsaid = self._calls_to_come(secrets)
        cards = scoring.ALL_CARD_POINTS
        most = added(added(self.declared(), unsaid), (cards, cards))
        first, second = self.race.needed
        # A target out of reach makes no difference, nor does the mà unless both can reach theirs.
        needed = first if first <= most[0] else 0, second if second <= most[1] else 0
        ma = scoring.pair_of(self.race.ma) if needed[0] and needed[1] else NOBODY
        return self.trick_key(), self.thirds, self.declared(), calls, needed, ma

    def _calls_to_come(self, secrets: Secrets) -> tuple[Hashable, Pair]:
        """Return what may yet be declared or asked about, and each pair's points in that."""
        points: Pair = 0, 0
        if self.taken and not self.awaited:
            return None, points
        seats, undeclared = seats_from(self.race.ma, 4), self.awaited if self.taken else _EVERYONE
        if self.questioned != NOBODY:
            seats, undeclared = seats[seats.index(self.questioned) :], NO_CARDS
        calls = []
        for seat in seats:
            dealt = self.dealt(seat, secrets)
            unsaid = scoring.worth(scoring.claim_of(dealt)) if undeclared & bit(seat) else 0
            lacking = scoring.missing_cards(dealt) if unsaid or self.claim(seat) else 0
            if unsaid or lacking:
                calls.append((seat, unsaid, lacking))
            points = added(points, scoring.only_for(seat, unsaid))
        return (self.calling(), self._waiting(), tuple(calls)), points

    def _bears_later(self) -> Hashable:
        return self.race.start.cantons_won, self.race.ma

    def worths(self) -> bytes | None:
        return None if self.awaited else scoring.WORTHS

    def plain_ending(self, seat: Small) -> tuple[int, int, int] | None:
        """It comes after the calls, once all the tricks left could win neither pair the cantó."""
        declared, left = self.declared(), int(scoring.thirds(WHOLE_PACK & ~self.taken)) + 3
        most = added(declared, scoring.whole_points(added(self.thirds, (left, left))))
        if self.awaited or not self.taken or self.race.is_won_by(most):
            return None
        return 3 * share(declared, seat) + share(self.thirds, seat), 3, 3

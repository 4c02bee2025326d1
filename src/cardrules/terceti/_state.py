"""A position in Terceti."""

from collections.abc import Hashable
from typing import final

from cardrules import core, kit
from cardrules.cards import CardSet, Dice, Suit
from cardrules.cards.masks import Small
from cardrules.core import Setup, points_of, results_of, seats_from
from cardrules.kit import (
    RankedCard,
    TrickState,
    cards_gone,
    cards_playable,
    cards_taken,
    phase_of,
    seat_leading,
    trick_info_key,
    trick_position,
)
from cardrules.terceti._actions import SEARCHES, Action
from cardrules.terceti._calls import Calling
from cardrules.terceti._declarations import claim_of, may_search, missing_cards, worth
from cardrules.terceti._options import Rules, Start
from cardrules.terceti._play import Phase, first_phase
from cardrules.terceti._result import Declaration, Result
from cardrules.terceti._scoring import (
    ALL_CARD_POINTS,
    NOBODY,
    WHOLE_PACK,
    Pair,
    added,
    by_seat,
    first_pile,
    only_for,
    pair_of,
    thirds_taken,
    whole_points,
)
from cardrules.terceti._view import View
from cardrules.tricks import Trick


@final
class State(TrickState):
    """A position in Terceti. Its numbers have one entry a seat, equal for partners."""

    __slots__ = ()

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return phase(self).race.rules

    @property
    def results(self) -> tuple[Result, ...]:
        """One result for each deal finished since the start."""
        return results_of(self)

    @property
    def cantons_won(self) -> tuple[int, ...]:
        """The cantons that each seat's pair has won."""
        race = phase(self).race
        return race.cantons_after(self._scored()) if self.is_deal_over else race.start.cantons_won

    @property
    def dealer(self) -> int:
        """The seat that dealt this deal."""
        return phase(self).race.start.dealer

    @property
    def opener(self) -> int:
        """The *mà*: the seat that leads this deal's first trick."""
        return phase(self).opener

    @property
    def calling(self) -> Calling | None:
        """The calling round in progress: ``"early"``, ``"declare"``, ``"ask"`` or ``None``."""
        return phase(self).calling(cards_gone(self))

    @property
    def questioned(self) -> int | None:
        """In a round of asking, the seat whose tercet is in question."""
        declarer = phase(self).questioned
        return None if declarer == NOBODY else declarer

    @property
    def cercar(self) -> Suit | None:
        """The suit in which the opener said "a cercar-les", if it did."""
        return phase(self).told.cercar()

    @property
    def leader(self) -> int:
        """The seat that leads the current trick."""
        return seat_leading(self)

    @property
    def last_tricks(self) -> tuple[Trick | None, ...]:
        """For each seat, the latest trick that its pair has won in this deal."""
        return latest_tricks(self.tricks)

    @property
    def thirds(self) -> tuple[int, ...]:
        """The thirds of a point in each pair's tricks, without the last trick's own point."""
        return by_seat(self._thirds())

    @property
    def declarations(self) -> tuple[tuple[Declaration, ...], ...]:
        """What each seat has declared."""
        return phase(self).told.declarations()

    @property
    def missing_cards(self) -> tuple[CardSet, ...]:
        """For each seat that has been asked, the cards that its tercets lack."""
        return phase(self).told.missing_cards()

    def hook_after(
        self, seat: Small, action: core.Action, card: RankedCard | None, phase: kit.Phase
    ) -> TrickState:
        return State(self, seat, action, card, phase)

    def hook_may_be_silent(self) -> bool:
        return phase(self).asking is not None

    def hook_legal(self, seat: int) -> tuple[Action, ...]:
        legal: tuple[Action, ...] = super().hook_legal(seat)
        if cards_gone(self) or not legal:
            return legal
        return legal + SEARCHES.of(may_search(cards_playable(self)))

    def hook_random_move(self, dice: Dice) -> core.State:
        if cards_gone(self):
            return super().hook_random_move(dice)
        return core.State.hook_random_move(self, dice)  # "a cercar-les" may be among the actions

    def _thirds(self) -> Pair:
        return thirds_taken(first_pile(self), cards_taken(self))

    def _last_trick(self) -> Pair:
        """Return the point for the tenth trick, once it is won."""
        return only_for(seat_leading(self), 1 if cards_taken(self) == WHOLE_PACK else 0)

    def _counted(self) -> tuple[Pair, Pair, Pair]:
        """Return the points counted for cards, for the last trick and for declarations."""
        race, declared = phase(self).race, phase(self).told.points
        cards, last = whole_points(self._thirds()), self._last_trick()
        if not race.counts_cards(declared):
            return (0, 0), (0, 0), declared
        return cards, last, declared if race.counts_declarations(added(cards, last)) else (0, 0)

    def _scored(self) -> Pair:
        points = points_of(self)
        return points[0], points[1]

    def hook_points(self) -> tuple[int, ...]:
        cards, last, declared = self._counted()
        return by_seat(added(added(cards, last), declared))

    def hook_result(self) -> Result:
        cards, last, declared = self._counted()
        made = by_seat(added(whole_points(self._thirds()), self._last_trick()))
        winner = phase(self).race.winner(self._scored())
        return Result(
            self.deal_number,
            points_of(self),
            self.payoffs,
            thirds=self.thirds,
            card_points=by_seat(cards),
            last_trick=by_seat(last),
            declaration_points=by_seat(declared),
            declarations=self.declarations,
            canto_winners=tuple([s for s in range(4) if pair_of(s) == winner]),
            capot=tuple([s for s in range(4) if cards_taken(self) == WHOLE_PACK and not made[s]]),
        )

    def hook_winners(self) -> tuple[int, ...]:
        return phase(self).race.match_winners(self._scored())

    def hook_next_start(self) -> Start:
        return phase(self).race.next_start(self._scored())

    def _calls_to_come(self) -> tuple[Hashable, Pair]:
        """Return what may yet be declared or asked about, and each pair's points in that."""
        now, is_first_trick = phase(self), not cards_taken(self)
        points: Pair = 0, 0
        if now.asking is None and not is_first_trick:
            return None, points
        seats = seats_from(now.opener, 4)
        if now.questioned != NOBODY:
            seats = seats[seats.index(now.questioned) :]
        waiting = self.hook_waiting()
        calls = []
        for seat in seats:
            hand = now.hands[seat].mask
            may_declare = is_first_trick or (now.questioned == NOBODY and seat in waiting)
            unsaid = worth(claim_of(hand)) if may_declare else 0
            lacking = missing_cards(hand) if unsaid or now.told.claim(seat) else 0
            if unsaid or lacking:
                calls.append((seat, unsaid, lacking))
            points = added(points, only_for(seat, unsaid))
        return (self.calling, waiting, tuple(calls)), points

    def hook_key(self) -> Hashable:
        now = phase(self)
        calls, unsaid = self._calls_to_come()
        most = added(added(now.told.points, unsaid), (ALL_CARD_POINTS, ALL_CARD_POINTS))
        first, second = now.race.needed
        # A target out of reach makes no difference, nor does the mà unless both can reach theirs.
        needed = first if first <= most[0] else 0, second if second <= most[1] else 0
        ma = pair_of(now.opener) if needed[0] and needed[1] else NOBODY
        return trick_position(self), self._thirds(), now.told.points, calls, needed, ma

    def hook_position(self) -> Hashable:
        return self.hook_key(), self.cantons_won, self.opener

    def hook_info_key(self, seat: int | None) -> bytes:
        now = phase(self)
        return trick_info_key(self, seat, now.told.shown_with(now.opener))

    def hook_view_type(self) -> type[View]:
        return View


def phase(state: State) -> Phase:
    """Return the phase of a state of Terceti."""
    now: Phase = phase_of(state)
    return now


def latest_tricks(tricks: tuple[Trick, ...]) -> tuple[Trick | None, ...]:
    """Return, for each seat, the last of *tricks* that its pair won."""
    latest = {pair_of(trick.winner): trick for trick in tricks}
    return tuple([latest.get(pair_of(seat)) for seat in range(4)])


def begin(setup: Setup) -> State:
    """Return the first state of a deal."""
    return State(None, 0, None, None, first_phase(setup), setup)

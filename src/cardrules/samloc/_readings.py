"""The ways to read a log whose hands are not all known: who opened, and whose each action was."""

from collections.abc import Hashable, Iterator, Sequence

import attrs

from cardrules.cards import FRENCH
from cardrules.cards.masks import count, holds_all, together, without
from cardrules.core import NO_DEAL_FITS, Action, Hidden, Violation, cards_used, seats_from
from cardrules.deduction import Log
from cardrules.samloc._actions import InstantWin
from cardrules.samloc._filling import Filling
from cardrules.samloc._opening import NO_WIN, NOBODY, Agreed, instant_win, leader_by_right
from cardrules.samloc._play import Table, first_table


@attrs.frozen
class Reading:
    """The ``table`` after the steps that have these ``seats``, which show the cards ``known``.

    With a ``refusal``, no seat could take the next step, whatever it held.
    """

    table: Table
    known: tuple[int, ...]
    seats: tuple[int, ...] = ()
    refusal: Violation | None = None

    @property
    def unseen(self) -> int:
        """The cards that are known to be in no hand."""
        return without(FRENCH.mask, sum(self.known))

    def after(self, seat: int, action: Action) -> "Reading | Violation":
        """Return the reading in which *seat* takes the next step, after any silent passes."""
        cards, table = cards_used(action), self.table
        hand = together(self.known[seat], cards)
        in_reach = together(without(self.known[seat], table.gone), self.unseen)
        after = None
        while not table.is_over and holds_all(in_reach, cards) and count(hand) <= 10:
            after = table.after(seat, action, cards)
            if isinstance(after, Table):
                known = (*self.known[:seat], hand, *self.known[seat + 1 :])
                return Reading(after, known, (*self.seats, seat))
            silent = table.pass_by(table.turn) if table.may_be_silent() else None
            if not isinstance(silent, Table):
                break
            table = silent
        return after if isinstance(after, Violation) else NO_DEAL_FITS()

    def seats_for(self, given: int | None, action: Action) -> Sequence[int]:
        """Return whose a step may be. Calls, and four pairs, need not be those of ``turn``."""
        table, players = self.table, len(self.known)
        if given is not None:
            return [given] if 0 <= given < players else []
        is_free = table.may_be_silent() or count(cards_used(action)) == 8
        return seats_from(table.turn, players) if is_free else [table.turn]

    def position(self) -> Hashable:
        """Return what is equal for readings of the same steps that it is no use to tell apart."""
        table = self.table
        waiting = table.asking and table.asking.waiting
        return self.known, table.agreed.leader, table.turn, table.out, table.caller, waiting


def _openings(log: Log) -> Iterator[Agreed]:
    """Yield each way to open that the known hands allow, and that could fit the first step."""
    rules, known = log.rules, [hand.mask for hand in log.hands]
    by_right = leader_by_right(rules, log.start, log.fields)
    usual = [Agreed(rules, by_right is None, seat, NOBODY) for seat in range(rules.players)]
    climbing, unseen = usual[0].climbing, without(FRENCH.mask, sum(known))
    kinds = [instant_win(cards, climbing) if rules.instant_wins else NO_WIN for cards in known]
    is_shown = rules.instant_wins and isinstance(log.steps[0][1], InstantWin)
    for seat, cards in enumerate(known):
        could_grow = is_shown and count(cards) < 10
        at_best = instant_win(together(cards, unseen), climbing) if could_grow else kinds[seat]
        if at_best != NO_WIN and at_best >= max(kinds):
            yield Agreed(rules, by_right is None, NOBODY, seat)
    for agreed in usual if max(kinds) == NO_WIN else ():
        if by_right in (None, agreed.leader) and Filling(agreed, known, 0).is_possible():
            yield agreed


def readings(log: Log) -> list[Reading]:
    """Return every way to read a log that has steps, as far as each goes or a card is hidden."""
    known = tuple(hand.mask for hand in log.hands)
    going = [Reading(first_table(agreed), known) for agreed in _openings(log)]
    stuck: list[Reading] = []
    for given, action in log.steps:
        if isinstance(action, Hidden):
            break
        onward: dict[Hashable, Reading] = {}
        failed = []
        for reading in going:
            afters = [reading.after(seat, action) for seat in reading.seats_for(given, action)]
            taken = [after for after in afters if isinstance(after, Reading)]
            for after in taken:
                onward.setdefault(after.position(), after)
            if not taken:
                refusal = next(
                    (why for why in afters if isinstance(why, Violation)), NO_DEAL_FITS()
                )
                failed.append(attrs.evolve(reading, refusal=refusal))
        # The refusal is most telling where it was the seat's turn. A wrong opener tells nothing.
        failed.sort(key=lambda reading: reading.table.turn != given)
        stuck += [reading for reading in failed if reading.table.gone or not onward]
        going = list(onward.values())
    return going + stuck

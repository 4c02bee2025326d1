"""What the actions of Phỏm tell about unseen cards."""

from collections.abc import Iterator, Sequence

import attrs
from typing_extensions import override

from cardrules import deduction
from cardrules.cards import FRENCH
from cardrules.core import Action, Hidden, Start, cards_used
from cardrules.deduction import Clue, Guess, Layout, Log
from cardrules.melds.masks import can_separate, melds
from cardrules.phom import _options
from cardrules.phom._actions import GO_U_KHAN, Discard, Draw, Eat, U
from cardrules.phom._play import is_u_khan
from cardrules.phom._state import State

_MOST_TRIALS = 400


@attrs.frozen
class _Moment:
    """Just after an action: a seat's ``places`` so far, what it has ``eaten``, what is ``gone``."""

    seat: int
    action: Action
    places: int
    eaten: int
    gone: int


class Detective(deduction.Detective):
    """Each hand as dealt is a place, each draw is another, and the rest of the stock the last."""

    @classmethod
    @override
    def openings(cls, log: Log) -> list[Log]:
        if "starter" not in log.defaulted or 10 in log.sizes or None not in log.sizes:
            return [log]
        return [
            attrs.evolve(log, start=attrs.evolve(log.start, starter=seat))
            for seat, size in enumerate(log.sizes)
            if size is None
        ]

    @classmethod
    @override
    def starts_after(cls, log: Log, points: Sequence[int] | None, end: State | None) -> list[Start]:
        seats: Sequence[int] = range(len(log.hands))
        if end is not None and end.hook_result().ending != "places":
            seats = [end.turn]
        scores = cls.scores_after(log, points)
        return [_options.Start(scores, log.start.deal_number + 1, seat) for seat in seats]

    def _seated_steps(self) -> Iterator[tuple[int, int, Action]]:
        """Yield the steps until one is hidden or out of turn. Each discard moves the turn on."""
        turn = self.log.start.starter
        for step, (seat, action) in enumerate(self.log.steps):
            if isinstance(action, Hidden) or seat not in (None, turn):
                return
            yield step, turn, action
            turn = (turn + isinstance(action, Discard)) % self.players

    @override
    def places(self) -> list[tuple[int | None, int]]:
        draws = [(seat, 1) for _, seat, action in self._seated_steps() if isinstance(action, Draw)]
        self._draws = min(len(draws), 4 * self.players - 1)
        rest = 52 - sum(self.sizes) - self._draws
        return [*enumerate(self.sizes), *draws[: self._draws], (None, rest)]

    @override
    def gather(self) -> None:
        self._moments: list[_Moment] = []
        self.gather_hands()
        for at, card in enumerate(self.log.fields.get("stock", ())):
            if card is not None:
                self.clues.add(Clue(-1, 0, card.mask, 1 << self.players + min(at, self._draws)))
        places = [1 << seat for seat in range(self.players)]
        eaten = [0] * self.players
        drawn = offered = 0
        for step, seat, action in self._seated_steps():
            cards = cards_used(action)
            if isinstance(action, Draw) and drawn < self._draws:
                places[seat] |= 1 << self.players + drawn
                drawn += 1
            elif isinstance(action, Eat):
                eaten[seat] |= offered
            self.played(step, seat, cards & ~eaten[seat], places[seat])
            eaten[seat] &= ~cards
            offered = cards if isinstance(action, Discard) else 0
            self._moments.append(_Moment(seat, action, places[seat], eaten[seat], self.gone))

    @override
    def suppose(self, layout: Layout) -> None:
        log = self.log
        if log.steps and log.steps[0][1] == GO_U_KHAN:
            self._suppose_u_khan(layout, log.steps[0][0])
        self._trials_left = _MOST_TRIALS
        # One seat after another, so that a dead end undoes that seat's own choices first.
        seats = self.dice.shuffle([seat for seat in range(self.players) if self.unsure[seat]])
        moments = [moment for seat in seats for moment in self._moments if moment.seat == seat]
        found = self._with_partners(layout, moments, 0)
        if found is not None:
            layout.become(found[0])
            if moments and isinstance(self._moments[-1].action, U):
                self._suppose_u(layout, self._moments[-1], found[1])

    def _suppose_u_khan(self, layout: Layout, seat: int | None) -> None:
        holder = self.dice.below(self.players) if seat is None else seat % self.players
        hand = self.log.hands[holder].mask
        for card in self.dice.shuffle(list(FRENCH)):
            if is_u_khan(hand | card.mask) and layout.confine(card.mask, 1 << holder):
                hand |= card.mask

    def _with_partners(
        self, layout: Layout, moments: Sequence[_Moment], partners: int
    ) -> tuple[Layout, int] | None:
        """Search for a layout in which every eaten card has two partners at every moment."""
        for at, moment in enumerate(moments):
            held = partners & self._own(layout, moment) & ~moment.gone
            if not can_separate(held | moment.eaten, moment.eaten):
                for narrowed, more in self._partners(layout, moment, moment.eaten, 0):
                    found = self._with_partners(narrowed, moments[at + 1 :], partners | more)
                    if found is not None:
                        return found
                return None
        return layout, partners

    def _partners(
        self, layout: Layout, moment: _Moment, eaten: int, chosen: int
    ) -> Iterator[tuple[Layout, int]]:
        """Yield the ways to give each *eaten* card a meld apart from the cards *chosen*."""
        if not eaten:
            yield layout, chosen
            return
        card = self.dice.pick(eaten)
        for narrowed, pair in self._melds(layout, moment, chosen, card):
            yield from self._partners(narrowed, moment, eaten ^ card, chosen | pair)

    def _melds(
        self, layout: Layout, moment: _Moment, used: int, card: int
    ) -> Iterator[tuple[Layout, int]]:
        """Yield ways to give the seat a meld of three with *card*, those nearly its own first."""
        reach = 0
        for place, cards in enumerate(layout.allowed):
            if moment.places >> place & 1:
                reach |= cards & ~moment.gone & ~used
        own = self._own(layout, moment)
        options = [m ^ card for m in melds(reach | card) if m.bit_count() == 3 and m & card == card]
        options.sort(key=lambda cards: 3 * (cards & ~own).bit_count() + self.dice.below(8))
        for cards in options:
            self._trials_left -= 1
            narrowed = layout.copy()
            if self._trials_left >= 0 and narrowed.confine(cards, moment.places):
                yield narrowed, cards

    def _own(self, layout: Layout, moment: _Moment) -> int:
        """Return the cards that can only have reached the seat by this moment."""
        elsewhere = 0
        for place, cards in enumerate(layout.allowed):
            if not moment.places >> place & 1:
                elsewhere |= cards
        return ~elsewhere

    def _suppose_u(self, layout: Layout, moment: _Moment, partners: int) -> None:
        while found := next(self._melds(layout, moment, partners, 0), None):
            layout.become(found[0])
            partners |= found[1]

    @override
    def arrange(self, holds: Sequence[int]) -> Guess:
        drawn = [next(iter(cards)) for cards in self.as_sets(holds[self.players : -1])]
        named = self.log.fields.get("stock", ())[self._draws :]
        stock = (*drawn, *named[: named.index(None) if None in named else len(named)])
        return Guess(self.as_sets(holds[: self.players]), {"stock": stock}, self.log.steps)

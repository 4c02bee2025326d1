"""What the actions of Phỏm tell about unseen cards."""

from collections.abc import Iterator, Sequence

import attrs
from typing_extensions import override

from cardrules.cards import FRENCH, CardSet
from cardrules.core import _detective, _view
from cardrules.core._action import Action
from cardrules.core._actions import Hidden, cards_used
from cardrules.core._clues import Clue
from cardrules.core._detective import Guess, Log
from cardrules.core._game import Game
from cardrules.core._layout import Layout
from cardrules.core._setup import Start
from cardrules.melds._masks import can_separate, melds
from cardrules.phom import _rules
from cardrules.phom._actions import GO_U_KHAN, Discard, Draw, Eat, U
from cardrules.phom._events import Drew
from cardrules.phom._hand import is_u_khan
from cardrules.phom._state import State


@attrs.frozen
class _Moment:
    """Just after an action: a seat's ``places`` so far, what it has ``eaten``, what is ``gone``."""

    seat: int
    action: Action
    places: int
    eaten: int
    gone: int


class Detective(_detective.Detective):
    """Each hand as dealt is a place, each draw is another, and the rest of the stock the last."""

    @classmethod
    @override
    def log_of(cls, game: Game, view: _view.View) -> Log:
        stock = tuple(event.card for event in view.events if isinstance(event, Drew))
        return attrs.evolve(super().log_of(game, view), fields={"stock": stock})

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
        return [_rules.Start(scores, log.start.deal_number + 1, seat) for seat in seats]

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
                self.clues.add(Clue(-1, 0, card._bit, 1 << self.players + min(at, self._draws)))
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
        self.gather_shown_hands(places)

    @override
    def suppose(self, layout: Layout) -> None:
        log = self.log
        if log.steps and log.steps[0][1] == GO_U_KHAN and log.view is None:
            self._suppose_u_khan(layout, log.steps[0][0])
        elif log.view is not None and not log.steps and log.rules.u_khan:
            # Only an ù khan can take the turn from the starter, or from one in the viewer's hand.
            own = log.view.hand.mask
            if log.view.turn != log.start.starter or (own and is_u_khan(own)):
                self._suppose_u_khan(layout, log.view.turn)
        partners = [0] * self.players
        for moment in self._moments:
            seat, eaten = moment.seat, moment.eaten
            if not self.unsure[seat]:
                continue
            if not can_separate(partners[seat] & ~moment.gone | eaten, eaten):
                partners[seat] = self._suppose_partners(layout, moment)
            if isinstance(moment.action, U) and log.view is None:
                self._suppose_u(layout, moment, partners[seat])

    def _suppose_u_khan(self, layout: Layout, seat: int | None) -> None:
        holder = self.dice.below(self.players) if seat is None else seat % self.players
        hand = self.log.hands[holder].mask
        for card in self.dice.shuffle(list(FRENCH)):
            if is_u_khan(hand | card._bit) and layout.confine(card._bit, 1 << holder):
                hand |= card._bit

    def _in_reach(self, layout: Layout, moment: _Moment) -> tuple[int, int]:
        """Return the cards that the seat may hold at a moment, and those known to be its own."""
        reach = others = 0
        for place, cards in enumerate(layout.allowed):
            if moment.places >> place & 1:
                reach |= cards
            elif self.owners[place] != moment.seat:
                others |= cards
        return reach & ~moment.gone, ~others

    def _suppose_meld(self, layout: Layout, moment: _Moment, cards: int, eaten: int) -> int:
        """Give the seat a meld of three among *cards*, likelier the more of it is its own."""
        own = self._in_reach(layout, moment)[1] | eaten
        options = [m for m in melds(cards | eaten) if m.bit_count() == 3 and m & eaten == eaten]
        options.sort(key=lambda meld: 3 * (meld & ~own).bit_count() + self.dice.below(8))
        return next((m & ~eaten for m in options if layout.confine(m & ~eaten, moment.places)), 0)

    def _suppose_partners(self, layout: Layout, moment: _Moment) -> int:
        """Give the seat two cards for each eaten card, and return them."""
        reach = self._in_reach(layout, moment)[0]
        partners = 0
        for card in self.dice.shuffle(list(CardSet(FRENCH, moment.eaten))):
            partners |= self._suppose_meld(layout, moment, reach & ~partners, card._bit)
        return partners

    def _suppose_u(self, layout: Layout, moment: _Moment, used: int) -> None:
        while meld := self._suppose_meld(
            layout, moment, self._in_reach(layout, moment)[0] & ~used, 0
        ):
            used |= meld

    @override
    def arrange(self, holds: Sequence[int]) -> Guess:
        drawn = [next(iter(cards)) for cards in self.as_sets(holds[self.players : -1])]
        named = self.log.fields.get("stock", ())[self._draws :]
        stock = (*drawn, *named[: named.index(None) if None in named else len(named)])
        return Guess(self.as_sets(holds[: self.players]), {"stock": stock}, self.log.steps)

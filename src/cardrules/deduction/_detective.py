"""Gathers the clues in a log, and works out deals that fit them, for validating records."""

import functools
import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

import attrs

from cardrules._errors import CardRulesError
from cardrules.cards import Card, CardSet, Dice
from cardrules.core import Action, Game, Hidden, Secrets, Start, Table, Terms, Violation, tables_to
from cardrules.core._moving import blank_table
from cardrules.core._refusals import CARD_NOT_HELD, NO_DEAL_FITS
from cardrules.deduction._following import follow
from cardrules.deduction._layout import Layout, open_layout


@attrs.frozen
class Clue:
    """By the action at index ``step``, ``cards`` were in ``places``, or ``violation`` happened.

    ``is_duty`` marks what holds only because a seat obeyed a rule.
    """

    step: int
    seat: int
    cards: int
    places: int
    violation: Violation | None = None
    is_duty: bool = False


@attrs.define
class Contradiction(Exception):
    """No deal fits ``clue`` and those before it. ``earlier`` is the one it clashes with, if one.

    ``step`` is the index of the last action that the clues have gone by.
    """

    clue: Clue
    earlier: Clue | None
    cards: CardSet
    step: int

    @property
    def violation(self) -> Violation:
        """The rule that the action of ``clue`` breaks, if all before it were legal."""
        return self.clue.violation or CARD_NOT_HELD(seat=self.clue.seat, cards=self.cards)


class Clues:
    """Two layouts: ``shown`` fits the cards seen, and ``legal`` the seats' duties as well."""

    def __init__(self, cards: CardSet, sizes: Sequence[int], dice: Dice) -> None:
        self._cards = cards
        self._clues: list[Clue] = []
        self.legal = open_layout(cards.mask, list(sizes), dice)
        self.shown = self.legal.copy()

    def add(self, clue: Clue) -> None:
        """Narrow the layouts by *clue*, or raise :class:`Contradiction`."""
        missing = 0 if clue.is_duty else clue.cards & ~self._cards.mask
        if missing or not self.legal.confine(clue.cards, clue.places):
            overlapping = (old for old in self._clues if old.cards & clue.cards)
            earlier = next((old for old in overlapping if not old.places & clue.places), None)
            is_explained = missing or earlier or clue.is_duty
            if not is_explained and self.shown.copy().confine(clue.cards, clue.places):
                clue = attrs.evolve(clue, violation=NO_DEAL_FITS())
            self.contradict(clue, earlier, missing)
        if not clue.is_duty:
            self.shown.confine(clue.cards, clue.places)
        self._clues.append(clue)

    def contradict(self, clue: Clue, earlier: Clue | None, cards: int = 0) -> None:
        """Raise the contradiction between two clues."""
        cards = cards or (clue.cards if earlier is None else clue.cards & earlier.cards)
        raise Contradiction(clue, earlier, CardSet(self._cards.pack, cards), clue.step)


Claim: TypeAlias = Sequence[int | None]
"""A number for each seat, or ``None`` where a record does not say."""


def agree(claim: Claim, other: Claim) -> bool:
    """Say whether two claims are the same wherever both are stated."""
    return all(None in (a, b) or a == b for a, b in zip(claim, other, strict=True))


LoggedStep: TypeAlias = tuple[int | None, Action]
"""A recorded action, with its seat if that is given."""


@attrs.frozen
class Log:
    """What is known of a deal: cards of the hands as dealt, and actions. A guess fills them in."""

    game: Game
    rules: Any
    start: Any
    hands: tuple[CardSet, ...]
    fields: Mapping[str, Any]
    steps: tuple[LoggedStep, ...]
    sizes: tuple[int | None, ...] = ()
    """How many cards each hand was recorded with, unknown ones included."""
    defaulted: frozenset[str] = frozenset()
    """The start fields that the record left to their defaults."""
    leader: int | None = None
    """The seat taken to play first, in a game where the cards decide that."""
    supplied: frozenset[int] = frozenset()
    """The indexes of the steps that an opening added, because the record left them out."""
    indexes: Sequence[int] = ()
    """Where the record has each of its own steps, if they were respelt."""
    reading: Any = None
    """Whatever else an opening worked out, which only the game's own detective understands."""

    def blank_table(self) -> Any:
        """Return the table as the deal is dealt, before anything is announced."""
        return blank_table(Terms(self.game, self.rules, self.start, self.fields))


def whole_deal(log: Log, masks: Sequence[int]) -> Log | None:
    """Return the deal of these hands, if they have the right sizes and the log's known cards."""
    hands = tuple(CardSet(log.game.pack, mask) for mask in masks)
    if tuple(map(len, hands)) != log.game.hand_sizes(log.rules, log.start):
        return None
    if any(known.mask & ~mask for known, mask in zip(log.hands, masks, strict=True)):
        return None
    return attrs.evolve(log, hands=hands)


def outruns_stock(table: Table, fields: Mapping[str, Any]) -> bool:
    """Say whether a *table* has reached a place in the stock that a deal's *fields* do not give."""
    used = table._stock_used
    return used > 0 and sum(map(bool, fields.get("stock", ())[:used])) < used


class Detective:
    """Gathers the clues in one log, and guesses deals from them.

    A guess need only be likely to fit: it is always replayed through the game's own rules.
    This base supposes just that a seat was dealt the cards that it played, which is proof only
    where :meth:`hands_only_shrink`.
    """

    is_exact: ClassVar[bool] = False
    """Whether the clues are all that the rules imply, so that every guess fits."""
    scores_bear_on_play: ClassVar[bool] = False
    """Whether a deal's play or points can turn on the scores, and not just the match's end.

    If not, the validator goes on from scores that are only assumed, and mends them by totals.
    """
    usual_fields: ClassVar[Mapping[str, Sequence[object]]] = {}
    """The values of deal fields that a log may have failed to state, for suggestions to try."""
    most_guesses: ClassVar[int] = 300
    """How many guesses are worth making."""
    doubts: Sequence[str] = ()
    """What had to be supposed besides the hands, in words for a report."""
    takers: Sequence[int | None] = ()
    """The seat that drew each card that has left the stock, or ``None`` if it was turned up."""

    def __init__(self, log: Log, dice: Dice) -> None:
        self.log = log
        self.dice = dice
        self.players = len(log.hands)
        terms = Terms(log.game, log.rules, log.start, log.fields)
        self.cards = log.game.pack.from_mask(terms.cards)
        self.sizes = terms.sizes
        self.owners, sizes = zip(*self.places(), strict=True)
        self.clues = Clues(self.cards, sizes, dice)
        self.contradiction: Contradiction | None = None
        self._gone: list[Clue] = []
        self.gone = 0
        try:
            self.gather()
        except Contradiction as found:
            self.contradiction = found

    @classmethod
    def openings(cls, log: Log) -> list[Log]:
        """Return the log once for each way in which its deal may have opened."""
        return [log]

    @classmethod
    def starts_after(cls, log: Log, points: Sequence[int] | None, end: Any) -> list[Start]:
        """Return every start that the next deal may have, if this one could not be scored.

        *points* are those claimed, and *end* is the last state of a guess that fitted; either
        may be ``None``. An empty list means that there is no telling.
        """
        if not log.game._is_plain:
            return []
        return [log.blank_table()._next_start(cls.scores_after(log, points))]

    @classmethod
    def rebuilt(cls, log: Log) -> Log | None:
        """Return the one deal that the log can be of, legal or not, if that needs no search."""
        return None

    @classmethod
    def could_score(cls, log: Log, points: Claim) -> bool:
        """Say whether some deal that begins as *log* does might end with these *points*.

        The log may have no steps, and a seat's points may be ``None``. False must be certain.
        """
        return True

    @classmethod
    def ends_match(cls, log: Log, points: Sequence[int]) -> bool:
        """Say whether a deal that scores these *points* is certain to end the match."""
        return bool(log.start.deal_number == getattr(log.rules, "max_deals", None))

    @classmethod
    def points_for(cls, log: Log, totals: Claim) -> list[tuple[int | None, ...]]:
        """Return each set of points that would bring the scores to these *totals*."""
        pairs = zip(log.start.scores, totals, strict=True)
        return [tuple(None if total is None else total - score for score, total in pairs)]

    @classmethod
    def scores_after(cls, log: Log, points: Sequence[int] | None) -> tuple[int, ...]:
        """Return the scores after the *points* claimed, or unchanged if none are."""
        scores: tuple[int, ...] = log.start.scores
        return scores if points is None else log.blank_table()._scores(tuple(points))

    def places(self) -> list[tuple[int | None, int]]:
        """Return the owner, if any, and the size of each place where a card may have lain.

        By default those are the hands as dealt, each card taken from the stock, and the rest.
        """
        rest = len(self.cards) - sum(self.sizes) - len(self.takers)
        return [*enumerate(self.sizes), *[(seat, 1) for seat in self.takers], (None, rest)]

    def gather(self) -> None:
        """Add the clues in the log, in order."""
        self.gather_hands()
        self.gather_stock()
        for step, seat, action in self.steps():
            self.played(step, seat, action.mask, 1 << seat)

    def supposed(self) -> Layout:
        """Return the legal layout, narrowed at random to meet needs that are not clues."""
        return self.clues.legal

    def arrange(self, holds: Sequence[int]) -> Log:
        """Return the deal in which each place holds these cards."""
        fields = self.log.fields
        if self.log.game.has_stock:
            *taken, rest = self.as_sets(holds[self.players :])
            given = fields.get("stock", ())[len(taken) :]
            others = self.dice.shuffle([card for card in rest if card not in given])
            below = [card or others.pop() for card in given]
            fields = {**fields, "stock": (*itertools.chain(*taken), *below, *others)}
        return attrs.evolve(self.log, hands=self.as_sets(holds[: self.players]), fields=fields)

    def hands_only_shrink(self, secrets: Secrets, reach: int) -> bool:
        """Say whether the log's table, run alone, gives no seat a card and turns up none unknown.

        It must get through at least *reach* steps. The *secrets* make its announcements.
        """
        steps = list(itertools.takewhile(lambda s: not isinstance(s[1], Hidden), self.log.steps))
        try:
            deeds, last = follow(self.log.blank_table(), steps, lambda table: table.look(secrets))
        except CardRulesError:  # as when it is led to draw from an empty stock
            return False
        gains = any(table._draws[0] or table._open[0] or table._givers for table in tables_to(last))
        return len(deeds) >= reach and not gains and not outruns_stock(last, self.log.fields)

    def is_sure(self, seat: int, violation: Violation) -> bool:
        """Say whether a refusal under one guess would stand under every other."""
        rests_on = violation._refusal.rests_on
        if self.is_exact or rests_on == "table":
            return True
        return not (self.unsure[seat] if rests_on == "hand" else any(self.unsure))

    def knows_points(self) -> bool:
        """Say whether every guess that fits scores the deal alike."""
        return not any(self.unsure)

    def guess(self) -> Log:
        """Return a random deal that fits the clues."""
        layout = self.supposed().copy()
        if any(self.unsure):
            layout.mix(self.dice)
        return self.arrange(layout.holds)

    @functools.cached_property
    def unsure(self) -> list[int]:
        """For each seat, the cards whose place with it the cards seen leave open."""
        possible = self.clues.shown.possible()
        seen = several = 0
        for cards in possible:
            several |= seen & cards
            seen |= cards
        unsure = [0] * self.players
        for owner, cards in zip(self.owners, possible, strict=True):
            if owner is not None:
                unsure[owner] |= cards & several
        return unsure

    def steps(self) -> Iterator[tuple[int, int, Action]]:
        """Yield the index, seat and action of each step that has a seat, until cards are hidden."""
        for step, (seat, action) in enumerate(self.log.steps):
            if isinstance(action, Hidden):
                return
            if seat is not None and seat < self.players:
                yield step, seat, action

    def gather_hands(self) -> None:
        """Note the cards known to have been dealt, each to the place numbered as its seat."""
        for seat, hand in enumerate(self.log.hands):
            self.clues.add(Clue(-1, seat, hand.mask, 1 << seat))
        for seat in range(self.players if self.log.fields.get("position") else 0):
            for barred, _ in self.log.blank_table()._barred(seat):
                self.lacked(-1, seat, barred, 1 << seat, NO_DEAL_FITS())

    def gather_stock(self) -> None:
        """Note the cards known to have lain in the stock."""
        for at, card in enumerate(self.log.fields.get("stock", ())):
            place = self.players + min(at, len(self.takers))
            self.clues.add(Clue(-1, 0, card.mask if card else 0, 1 << place))

    def refute(self, step: int, seat: int, violation: Violation) -> None:
        """Note that the action at *step* is illegal under every deal, and gather no more."""
        self.clues.contradict(Clue(step, seat, 0, 0, violation), None)

    def played(self, step: int, seat: int, cards: int, places: int) -> None:
        """Note that *seat* gave up *cards* for good, having had them from *places*."""
        if cards:
            clue = Clue(step, seat, cards, places)
            if cards & self.gone:
                self.clues.contradict(clue, next(old for old in self._gone if old.cards & cards))
            self.clues.add(clue)
            self._gone.append(clue)
            self.gone |= cards

    def opens(self, step: int, seat: int, card: Card, places: int) -> None:
        """Note that *seat* could open only if it had *card* from *places*."""
        violation = CARD_NOT_HELD(seat=seat, cards=card.pack.cards([card]))
        self.clues.add(Clue(step, seat, card.mask, places, violation, is_duty=True))

    def lacked(self, step: int, seat: int, cards: int, places: int, violation: Violation) -> None:
        """Note that an action was legal only if none of *cards* came from *places*."""
        elsewhere = (1 << len(self.owners)) - 1 & ~places
        self.clues.add(Clue(step, seat, cards & ~self.gone, elsewhere, violation, is_duty=True))

    def as_sets(self, masks: Sequence[int]) -> tuple[CardSet, ...]:
        """Return masks as sets of the game's cards."""
        return tuple(CardSet(self.cards.pack, mask) for mask in masks)

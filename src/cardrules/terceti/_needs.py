"""What the calls in a log need of hands that it does not show, and layouts that meet it."""

import functools
import itertools
from collections.abc import Sequence
from typing import Any

import attrs

from cardrules.cards import SPANISH, Dice
from cardrules.cards.masks import count, of_rank
from cardrules.core._action import Hidden, Pass
from cardrules.core._moving import announced
from cardrules.deduction._detective import Log, LoggedStep
from cardrules.deduction._following import Deed, follow
from cardrules.deduction._layout import Layout
from cardrules.terceti._actions import Ask, Declare
from cardrules.terceti._play import Terceti
from cardrules.terceti._scoring import NOBODY, TOP_CARDS, Race, claim_of, missing_cards, worth

LEAST_DECLARED = 3
_EVERY_SEAT = 0b1111
_TOPS = [card.mask for card in SPANISH.from_mask(TOP_CARDS)]
_A_TERCET = claim_of(of_rank(1) & ~_TOPS[0])
_A_POLITANA = claim_of(sum(_TOPS[:3]))


@attrs.frozen
class Need:
    """The call at ``step`` is legal only if ``declarer`` was dealt so many ``points``.

    An ask needs a tercet too, and that any ``asker`` lacked its fourth card or had ``played`` it.
    """

    step: int
    declarer: int
    points: int = LEAST_DECLARED
    has_tercet: bool = False
    asker: int | None = None
    played: int = 0


class Calls:
    """The ``needs`` of a log's calls, read up to a card face down or an action out of its time.

    ``stray`` is the index of such an action, if it is a call. Who is asked turns on which
    declarers have tercets, so the table is run for each choice of them.
    """

    def __init__(self, log: Log, race: Race) -> None:
        steps = list(itertools.takewhile(lambda step: not isinstance(step[1], Hidden), log.steps))
        while steps and not _is_a_call(steps[-1]):
            steps.pop()
        deeds = _run(log, race, steps, ())
        self.needs = [_to_declare(deed) for deed in deeds if deed.move.verb == "declare"]
        declarers = sorted({need.declarer for need in self.needs}, key=lambda s: (s - race.ma) % 4)
        runs = {
            seats: _run(log, race, steps, seats) if seats else deeds
            for number in range(len(declarers) + 1)
            for seats in itertools.combinations(declarers, number)
        }
        longest = max(runs.values(), key=len)
        for deed in longest[len(deeds) :]:
            if deed.move.verb == "ask":
                # After the first tercet, an ask's seat may have been worked out from a guess.
                declarer = deed.move.detail
                asker = steps[deed.step][0] if declarer == declarers[0] else None
                played = 0 if asker is None else deed.table.played(asker)
                self.needs.append(Need(deed.step, declarer, LEAST_DECLARED, True, asker, played))
            fitting = [seats for seats, run in runs.items() if len(run) > deed.step]
            known = {need.declarer for need in self.needs if need.has_tercet}
            for seat in declarers:
                if seat not in known and all(seat in seats for seats in fitting):
                    self.needs.append(Need(deed.step, seat, has_tercet=True))
        reach = len(longest)
        self.stray = reach if reach < len(steps) and _is_a_call(steps[reach]) else None


def _to_declare(deed: Deed) -> Need:
    return Need(deed.step, deed.seat, max(deed.table.least_to_declare(deed.seat), LEAST_DECLARED))


def _is_a_call(step: LoggedStep) -> bool:
    return isinstance(step[1], Pass | Declare | Ask) and (step[0] or 0) < 4


def _run(log: Log, race: Race, steps: Sequence[LoggedStep], tercets: Sequence[int]) -> list[Deed]:
    """Return the deeds that could be legal, if just these seats declare *tercets*.

    What declarations are worth is not known, so the deal is played out.
    """

    def announce(table: Any) -> int:
        if table.questioned != NOBODY:
            return 0
        may_be_asked = table.gone and table.declarer in tercets  # an early one would have won
        return _A_TERCET if may_be_asked else _A_POLITANA

    table: Terceti = log.blank_table()
    announced(table, lambda _: race.ma)
    table.race = Race(attrs.evolve(race.rules, play_out=True), race.start, race.ma)
    return follow(table, steps, announce)[0]


@functools.cache
def _least_hands(points: int) -> list[int]:
    """Return each set of cards that is worth so many *points*, and is not without any of them."""
    return [
        sum(cards)
        for size in range(3, 4 if points == LEAST_DECLARED else 11)
        for cards in itertools.combinations(_TOPS, size)
        if _worth(sum(cards)) >= points and all(_worth(sum(cards) - c) < points for c in cards)
    ]


@functools.cache
def _worth(top_cards: int) -> int:
    return worth(claim_of(top_cards))


def meet(layout: Layout, needs: Sequence[Need], dice: Dice) -> Layout | None:
    """Return *layout* narrowed at random to meet all the *needs*, or ``None`` if none can."""
    if not needs:
        return layout.copy()
    need, place = needs[0], 1 << needs[0].declarer
    for cards in dice.shuffle(list(_least_hands(need.points))):
        lacking = missing_cards(cards) if need.has_tercet else 0
        asker = 0 if need.asker is None or lacking == need.played else 1 << need.asker
        narrowed = layout.copy()
        if (
            count(lacking) == need.has_tercet
            and narrowed.confine(cards, place)
            and narrowed.confine(lacking, _EVERY_SEAT & ~place & ~asker)
            and (met := meet(narrowed, needs[1:], dice)) is not None
        ):
            return met
    return None


def latest(needs: Sequence[Need]) -> list[Need]:
    """Return each declarer's last need, which includes those before it."""
    return list({need.declarer: need for need in needs}.values())

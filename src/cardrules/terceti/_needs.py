"""What the calls in a log need of hands that it does not show, and layouts that meet it."""

import functools
import itertools
from collections.abc import Iterator, Sequence

import attrs

from cardrules.cards import SPANISH, Dice
from cardrules.cards.masks import count, holds_all, in_every_suit, ranks_held, without
from cardrules.core import Hidden
from cardrules.deduction import Layout, Log
from cardrules.kit import Pass, calling_round
from cardrules.terceti._actions import Ask, Declare, Play
from cardrules.terceti._declarations import TOP_CARDS, claim_of, worth
from cardrules.terceti._scoring import Race, share

LEAST_DECLARED = 3
_EVERY_SEAT = 0b1111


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


def needs_of(log: Log, race: Race) -> Iterator[Need]:
    """Yield the need of each call that is made in its time, until a card is face down."""
    declaring = calling_round(4, race.ma) if race.has_early_round() else None
    trick: list[int] = []
    declarers: list[int] = []
    for step, (seat, action) in enumerate(log.steps):
        if isinstance(action, Hidden) or len(trick) > 4 or (seat or 0) > 3:
            return
        if isinstance(action, Play):
            trick.append(action.card.mask)
            declaring = calling_round(4, race.ma) if len(trick) == 4 else None
        elif isinstance(action, Ask):
            declaring = None
            if action.declarer in declarers and len(trick) == 4:
                # After the first tercet, an ask's seat may have been worked out from a guess.
                first = min(declarers, key=lambda declarer: (declarer - race.ma) % 4)
                asker = seat if first == action.declarer != seat else None
                played = 0 if asker is None else trick[(asker - race.ma) % 4]
                yield Need(step, action.declarer, has_tercet=True, asker=asker, played=played)
        elif declaring is not None and isinstance(action, Pass | Declare):
            caller = declaring.turn if seat is None else seat
            if declaring.awaits(caller) and isinstance(action, Declare):
                declarers.append(caller)
                yield Need(step, caller, LEAST_DECLARED if trick else share(race.needed, caller))
            declaring = declaring.answered(caller) if declaring.awaits(caller) else None


@functools.cache
def _least_hands(points: int) -> list[int]:
    """Return each set of cards that is worth so many *points*, and is not without any of them."""
    tops = [card.mask for card in SPANISH.from_mask(TOP_CARDS)]
    found: list[int] = []
    for size in range(3, 4 if points <= LEAST_DECLARED else 11):
        for cards in map(sum, itertools.combinations(tops, size)):
            if worth(claim_of(cards)) >= points and not any(holds_all(cards, f) for f in found):
                found.append(cards)
    return found


def _rest_of_rank(cards: int) -> int:
    return without(in_every_suit(ranks_held(cards, 3)), cards)


def meet(layout: Layout, needs: Sequence[Need], dice: Dice) -> Layout | None:
    """Return *layout* narrowed at random to meet all the *needs*, or ``None`` if none can."""
    if not needs:
        return layout.copy()
    need, place = needs[0], 1 << needs[0].declarer
    for cards in dice.shuffle(list(_least_hands(need.points))):
        lacking = _rest_of_rank(cards) if need.has_tercet else 0
        asker = 0 if need.asker is None or lacking == need.played else 1 << need.asker
        narrowed = layout.copy()
        if (
            count(lacking) == need.has_tercet
            and narrowed.confine(cards, place)
            and narrowed.confine(lacking, without(_EVERY_SEAT, place | asker))
            and (met := meet(narrowed, needs[1:], dice)) is not None
        ):
            return met
    return None


def latest(needs: Sequence[Need]) -> list[Need]:
    """Return each declarer's last need, which includes those before it."""
    return list({need.declarer: need for need in needs}.values())

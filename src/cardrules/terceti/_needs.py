"""What the calls in a log need of hands that it does not show, and layouts that meet it."""

import functools
import itertools
from collections.abc import Sequence

import attrs

from cardrules.cards import SPANISH, Dice
from cardrules.cards.masks import count, in_every_suit, ranks_held, without
from cardrules.deduction import Layout, Log
from cardrules.kit import CallingRound, Pass, calling_round
from cardrules.terceti._actions import Ask, Declare, Play
from cardrules.terceti._declarations import TOP_CARDS, claim_of, worth
from cardrules.terceti._scoring import Race, share

LEAST_DECLARED = 3
_EVERY_SEAT = 0b1111
_TOPS = [card.mask for card in SPANISH.from_mask(TOP_CARDS)]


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
    """The ``needs`` of a log's calls, read up to a card face down or a call out of its time.

    ``stray`` is the index of such a call, if there is one.
    """

    def __init__(self, log: Log, race: Race) -> None:
        self.needs: list[Need] = []
        self.stray: int | None = None
        self._race = race
        self._questioned = 0
        self._cards: list[int] = []
        self._declaring = calling_round(4, race.ma) if race.has_early_round() else None
        for step, (seat, action) in enumerate(log.steps):
            if isinstance(action, Play):
                self._cards.append(action.card.mask)
                self._declaring = calling_round(4, race.ma) if len(self._cards) == 4 else None
            elif not isinstance(action, Pass | Declare | Ask) or (seat or 0) > 3:
                break
            elif not self._is_timely(step, seat, action):
                self.stray = step
                break

    def _is_timely(self, step: int, seat: int | None, call: Pass | Declare | Ask) -> bool:
        declaring, self._declaring = self._declaring, None
        if declaring is None or isinstance(call, Ask) or not _awaits(declaring, seat):
            return len(self._cards) == 4 and self._is_asking(step, seat, call)
        caller = declaring.turn if seat is None else seat
        self._declaring = declaring.answered(caller)
        if isinstance(call, Declare):
            needed = 0 if self._cards else share(self._race.needed, caller)
            self.needs.append(Need(step, caller, max(needed, LEAST_DECLARED)))
        return True

    def _is_asking(self, step: int, seat: int | None, call: Pass | Declare | Ask) -> bool:
        """Say whether a round of asking may be open to this call, and note what that needs."""
        ma = self._race.ma
        declarers = sorted({need.declarer for need in self.needs}, key=lambda s: (s - ma) % 4)
        still_open = declarers[self._questioned :]
        if not isinstance(call, Ask):
            if isinstance(call, Declare) or still_open in ([], [seat]):
                return False
            if len(still_open) == 1:
                self.needs.append(Need(step, still_open[0], has_tercet=True))
            return True
        if call.declarer == seat or call.declarer not in still_open:
            return False
        self._questioned = declarers.index(call.declarer) + 1
        # After the first tercet, an ask's seat may have been worked out from a guess.
        asker = seat if call.declarer == declarers[0] else None
        played = 0 if asker is None else self._cards[(asker - ma) % 4]
        self.needs.append(Need(step, call.declarer, has_tercet=True, asker=asker, played=played))
        return True


def _awaits(declaring: CallingRound, seat: int | None) -> bool:
    return seat is None or declaring.awaits(seat)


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

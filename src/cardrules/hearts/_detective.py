"""What the actions of Hearts tell about unseen cards, and about the points of the deal."""

import itertools
from collections.abc import Iterator, Sequence
from types import MappingProxyType

import attrs

from cardrules.cards import FRENCH, Dice
from cardrules.cards.masks import count, lowest
from cardrules.core import Action, Hidden
from cardrules.deduction._detective import Claim, Clue, Log, agree, whole_deal
from cardrules.deduction._detectives import TrickDetective, possible_leaders
from cardrules.deduction._following import hands_played, turns
from cardrules.hearts import _scoring
from cardrules.hearts._actions import UNSEEN_PASS, Moon, Pass
from cardrules.hearts._options import DIRECTIONS, Rules
from cardrules.hearts._play import PASSED, Hearts
from cardrules.hearts._scoring import HEARTS, JACK, QUEEN, deal_points, penalty, total_after

_PLAIN_TRICK = FRENCH.card("AC").mask
"""Stands in a pile for any trick that scores nothing."""


def _passers(log: Log) -> dict[int, int]:
    """Return the index of each seat's pass, as far as the log begins with proper ones."""
    found: dict[int, int] = {}
    waiting = list(range(len(log.hands)))
    for step, (named, action) in enumerate(log.steps[: len(waiting)]):
        seat = waiting[0] if named is None else named
        if action.verb != "pass" or seat not in waiting or action._size != PASSED:
            break
        waiting.remove(seat)
        found[seat] = step
    return found


def _unrecorded_passers(log: Log, hand_size: int) -> list[tuple[int, ...]]:
    """Return each choice of seats whose passes the log may have left out before its first play.

    Only a seat whose hand is not wholly known may go without.
    """
    recorded = [s for s, _ in itertools.takewhile(lambda step: step[1].verb == "pass", log.steps)]
    players, first = len(log.hands), len(recorded)
    late = [seat for seat, action in log.steps[first:] if action.verb == "pass"]
    is_only_late = first > 0 and first + len(late) == players and not set(late) & set(recorded)
    if is_only_late:
        return [()]
    unknown = [s for s in range(players) if len(log.hands[s]) < hand_size and s not in recorded]
    missing = max(0, min(players - first, len(unknown)))
    counts = [missing]
    if first == len(log.steps):  # the rest may be yet to come; it bears only on who is unnamed
        counts = list(range(missing + 1)) if None in recorded else [0]
    return [seats for number in counts for seats in itertools.combinations(unknown, number)]


def _rebuilt(log: Log, table: Hearts) -> Log | None:
    """Return the deal, if the log shows every card played and every card passed."""
    held, passes = hands_played(log.steps, table, table.pack), _passers(log)
    if held is None or (table.seats_on and len(passes) < len(held)):
        return None
    dealt = list(held)
    for seat, step in passes.items() if table.seats_on else ():
        cards, taker = log.steps[step][1].mask, table.taker(seat)
        if count(cards) < PASSED or cards & ~held[taker]:
            return None
        dealt[taker] &= ~cards
        dealt[seat] |= cards
    return whole_deal(log, dealt)


def _with_passes(log: Log) -> list[Log]:
    """Return the log with the passes that it leaves out, in each way that it may have."""
    if not log.steps or not log.blank_table().seats_on:
        return [log]
    if not (log.steps[0][1].verb == "pass" or any(log.hands) or "after_pass" in log.fields):
        return [attrs.evolve(log, fields={**log.fields, "after_pass": True})]  # the plays alone
    hand_size = log.game.hand_sizes(log.rules, log.start)[0]
    return [
        attrs.evolve(
            log,
            steps=(*[(seat, UNSEEN_PASS) for seat in seats], *log.steps),
            supplied=frozenset(range(len(seats))),
        )
        for seats in _unrecorded_passers(log, hand_size)
    ]


def _face_up(action: Action) -> Action:
    """Return a pass of as many cards as a face-down one. It is refused whichever they are."""
    if isinstance(action, Hidden) and action.verb == "pass":
        return Pass(list(FRENCH)[: action._size])
    return action


class Detective(TrickDetective):
    """Each seat has a place for the cards that it kept, and one for those that it passed."""

    is_exact = True
    usual_fields = MappingProxyType({"after_pass": (True,), "direction": DIRECTIONS})

    def __init__(self, log: Log, dice: Dice) -> None:
        self._table: Hearts = log.blank_table()
        self._passes = _passers(log) if self._table.seats_on else {}
        self._has_begun = not self._table.seats_on or len(self._passes) == len(log.hands)
        super().__init__(log, dice)

    @classmethod
    def openings(cls, log: Log) -> list[Log]:
        if log.start.opener is not None:
            return _with_passes(attrs.evolve(log, leader=log.start.opener))
        return [led for passed in _with_passes(log) for led in possible_leaders(passed)]

    @classmethod
    def rebuilt(cls, log: Log) -> Log | None:
        return None if log.leader is None else _rebuilt(log, cls.first_lead(log, log.leader))

    @classmethod
    def could_score(cls, log: Log, points: Claim) -> bool:
        steps = () if log.leader is None else log.steps
        piles = turns(steps, cls.first_lead(log, log.leader or 0))[1].piles()
        moons = [log.rules.moon]
        if log.rules.moon == "choice":
            moons = [action.choice for _, action in log.steps if isinstance(action, Moon)]
        return _could_end_with(points, piles, log.rules, moons or ["add", "subtract"])

    @classmethod
    def points_for(cls, log: Log, totals: Claim) -> list[tuple[int | None, ...]]:
        choices: list[Sequence[int | None]] = []
        for score, total in zip(log.start.scores, totals, strict=True):
            if total is None:
                choices.append([None])
            else:
                tried = dict.fromkeys([total - score, log.rules.target - score])
                choices.append([n for n in tried if total_after(score, n, log.rules) == total])
        return list(itertools.product(*choices))

    def places(self) -> list[tuple[int | None, int]]:
        passed = [PASSED if seat in self._passes else 0 for seat in range(self.players)]
        kept = [size - away for size, away in zip(self.sizes, passed, strict=True)]
        return [*enumerate(kept), *enumerate(passed)]

    def _passed_by(self, seat: int) -> int:
        return 1 << self.players + seat

    def gather(self) -> None:
        log, add = self.log, self.clues.add
        for seat, hand in enumerate(log.hands):
            add(Clue(-1, seat, hand.mask, 1 << seat | self._passed_by(seat)))
        for seat, step in self._passes.items():
            add(Clue(step, seat, log.steps[step][1].cards.mask, self._passed_by(seat)))
        if not self._has_begun or log.leader is None:
            return
        held = [1 << s | self._passed_by(self._table.giver(s)) for s in range(self.players)]
        if log.start.opener is None:
            (club,) = FRENCH.from_mask(self._table.lowest_club())
            self.opens(len(self._passes), log.leader, club, held[log.leader])
        self.gather_plays(held)

    def arrange(self, holds: Sequence[int]) -> Log:
        kept, passed = holds[: self.players], holds[self.players :]
        steps = [(seat, _face_up(action)) for seat, action in self.log.steps]
        for seat, step in self._passes.items():
            if isinstance(self.log.steps[step][1], Hidden):
                steps[step] = seat, Pass(FRENCH.from_mask(passed[seat]))
        hands = self.as_sets([a | b for a, b in zip(kept, passed, strict=True)])
        return attrs.evolve(self.log, hands=hands, steps=tuple(steps))

    def knows_points(self) -> bool:
        return True


# The points that a deal might end with, found by trying ways to share its cards.


def _could_end_with(points: Claim, piles: list[int], rules: Rules, moons: Sequence[str]) -> bool:
    """Say whether the *piles* won so far might grow to score these *points*, where given."""
    return any(
        agree(points, ending)
        for partial in _with_queen_and_jack(piles)
        for whole in _with_hearts(partial, points, rules)
        for ending in _scores(whole, points, rules, moons)
    )


def _with_queen_and_jack(piles: list[int]) -> Iterator[list[int]]:
    cards = [card for card in (QUEEN, JACK) if not any(pile & card for pile in piles)]
    for takers in itertools.product(range(len(piles)), repeat=len(cards)):
        grown = list(piles)
        for card, taker in zip(cards, takers, strict=True):
            grown[taker] |= card
        yield grown


def _with_hearts(piles: list[int], points: Claim, rules: Rules) -> Iterator[list[int]]:
    """Give each seat no more hearts, or those that its points call for, and one seat the rest."""
    spare = HEARTS
    for pile in piles:
        spare &= ~pile
    shares, most = [], int(count(spare))  # points may be too large for a native integer
    for pile, wanted in zip(piles, points, strict=True):
        short = 0 if wanted is None else wanted - penalty(pile) - _scoring.jack_bonus(pile, rules)
        shares.append((short, 0) if 0 < short <= most else (0,))
    for numbers in itertools.product(*shares):
        if sum(numbers) <= most:
            grown, rest = list(piles), spare
            for seat, number in enumerate(numbers):
                for _ in range(number):
                    grown[seat], rest = grown[seat] | lowest(rest), rest & ~lowest(rest)
            for taker in range(len(piles) if rest else 1):
                yield [pile | rest if seat == taker else pile for seat, pile in enumerate(grown)]


def _scores(
    piles: list[int], points: Claim, rules: Rules, moons: Sequence[str]
) -> Iterator[tuple[int, ...]]:
    """A seat with no card that counts took no trick, or only tricks that score nothing."""
    tricked = [
        p or (0 if n == rules.no_tricks != 0 else _PLAIN_TRICK)
        for p, n in zip(piles, points, strict=True)
    ]
    for moon in moons:
        yield deal_points(piles, rules, moon)
        yield deal_points(tricked, rules, moon)
        yield deal_points([pile or _PLAIN_TRICK for pile in piles], rules, moon)

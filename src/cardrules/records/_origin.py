"""Where a recorded deal begins from, and what checking it comes to."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, final

from cardrules.cards._cards import CardSet
from cardrules.core._dealing import begin_deal
from cardrules.core._game import Game
from cardrules.core._position import next_start
from cardrules.core._results import Ledger
from cardrules.core._rules import Rules, Start
from cardrules.core._state import State
from cardrules.records._faults import Fault
from cardrules.records._guesses import agreed_fault, agreed_unchecked

NO_SEATS: Final[frozenset[int]] = frozenset()


@final
class Origin:
    """The match as it stood before a deal. The scores of the ``doubted`` seats are assumed."""

    def __init__(
        self,
        game: Game,
        rules: Rules,
        seed: str,
        start: Start,
        doubted: frozenset[int],
        first_ply: int = 0,
        earlier: State | None = None,
        carried: Ledger | None = None,
    ) -> None:
        self.game: Final = game
        self.rules: Final = rules
        self.seed: Final = seed
        self.start: Final = start
        self.doubted: Final = doubted
        self._first_ply: Final = first_ply
        self._earlier: Final = earlier
        self._carried: Final = carried

    def starting(self, start: Start) -> "Origin":
        """Return the same match with other start fields."""
        if start is self.start:
            return self
        past = (self._first_ply, self._earlier, self._carried)
        return Origin(self.game, self.rules, self.seed, start, self.doubted, *past)

    def begin(self, hands: tuple[CardSet, ...] | None, fields: Mapping[str, Any]) -> State:
        """Return the first state of the deal with these cards."""
        state: State = begin_deal(
            self.game,
            self.rules,
            self.start,
            self.seed,
            hands,
            fields,
            self._first_ply,
            self._earlier,
            self._carried,
        )
        return state


@final
class Finding:
    """What checking a deal from one origin came to.

    ``reach`` is how many actions were found good. ``state`` is the last good state, unless
    it would hold guessed cards. Failing that, ``fitted`` is the last state of a guess that
    fitted, if every such guess scores alike. Failing that, ``starts`` are those that the next
    deal may have: none if the match is over, and ``None`` if there is no telling. In them, the
    scores of the ``doubted`` seats are assumed.
    """

    def __init__(
        self,
        fault: Fault | None = None,
        reach: int = -1,
        state: State | None = None,
        fitted: State | None = None,
        unchecked: Sequence[str] = (),
    ) -> None:
        self.fault = fault
        self.reach: Final = reach
        self.state = state
        self.fitted: Final = fitted
        self.unchecked = unchecked
        self.starts: list[Start] | None = None
        self.doubted: frozenset[int] = NO_SEATS

    def next_starts(self) -> list[Start] | None:
        """Return the starts that the next deal may have, however much of this one is known."""
        end = self.state or self.fitted
        if end is None:
            return self.starts
        return [next_start(end)] if end.is_deal_over and not end.is_over else []


def either(findings: list[Finding], first_leads: bool) -> Finding:
    """Return what can be told of a deal that may have gone in any of several ways.

    If the *first_leads*, the seats have no meaning but to count from the leader.
    """
    if len(findings) == 1:
        return findings[0]
    passed = [finding for finding in findings if finding.fault is None]
    kindest = max(passed or findings, key=lambda finding: (finding.reach, -len(finding.unchecked)))
    if kindest.fault is not None:
        rivals = [finding for finding in findings if finding.reach == kindest.reach]
        if first_leads and "points" not in kindest.fault.code:
            return kindest
        fault = agreed_fault(kindest.fault, [rival.fault for rival in rivals if rival.fault])
        is_alone = all([rival.state == kindest.state for rival in rivals])
        return Finding(fault, kindest.reach, kindest.state if is_alone else None)
    if len(passed) == 1:
        return kindest
    unchecked = kindest.unchecked
    if not first_leads:
        unchecked = agreed_unchecked(unchecked, [finding.unchecked for finding in passed])
    merged = Finding(None, kindest.reach, None, None, unchecked)
    onward = [finding.next_starts() for finding in passed]
    if None not in onward:
        merged.starts = list(dict.fromkeys([start for some in onward for start in some or ()]))
    merged.doubted = NO_SEATS.union(*[finding.doubted for finding in passed])
    return merged

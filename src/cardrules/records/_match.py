"""Checks the deals of a record in turn."""

from typing import final

from cardrules._errors import CardRulesError, DealError
from cardrules.cards._seeds import seed_text
from cardrules.core._match import read_start
from cardrules.core._refusals import MATCH_OVER
from cardrules.core._results import Result
from cardrules.core._state import State
from cardrules.records._deal import RecordedDeal
from cardrules.records._faults import Fault, broken
from cardrules.records._origin import Finding, Origin, either, fault_in
from cardrules.records._record import Record
from cardrules.records._replay import Replay
from cardrules.records._unknown import check_unknown


@final
class MatchCheck:
    """The check of one record. After :meth:`run`, it holds how far the record went."""

    def __init__(self, record: Record, seed: str | None) -> None:
        self.state: State | None = None
        self.deal: int | None = None
        self.unchecked: list[str] = []
        self._record = record
        self.seed = seed_text(seed) if record.seed is None else record.seed
        self._last = Finding()
        self._totals_known = True
        self._rules = record.rules()

    def run(self) -> None:
        """Check every deal, raising the first :class:`Fault`."""
        record = self._record
        players = record.game.dealing.players(self._rules)
        if not record.deals:
            self.state = self._first_origin(()).begin(None, {})
        for number, data in enumerate(record.deals, 1):
            self.deal = number
            deal = RecordedDeal(record.game, players, data)
            origins = [self._first_origin(deal.sizes)] if number == 1 else self._next_origins()
            if origins:
                self._check(origins, deal, is_last=number == len(record.deals))
            else:
                self.state, self._last = None, Finding()
                self.unchecked.append(f"deal {number}: unknown cards before it hide how it starts")
            if deal.unreadable is not None:
                raise deal.unreadable

    def _first_origin(self, sizes: tuple[int | None, ...]) -> Origin:
        game, given = self._record.game, self._record.start
        try:
            start = read_start(game, self._rules, given, self.seed, sizes)
        except (CardRulesError, TypeError) as error:
            self.deal = None
            raise Fault("bad_start", str(error)) from None
        return Origin(game, self._rules, self.seed, start)

    def _next_origins(self) -> list[Origin]:
        game, rules, last = self._record.game, self._rules, self._last
        end = last.state or last.fitted
        if end is None:
            starts = list(dict.fromkeys(last.starts))
            limit = getattr(self._rules, "max_deals", None)
            if limit is not None and any(start.deal_number > limit for start in starts):
                raise broken(MATCH_OVER())
            return [Origin(game, rules, self.seed, start) for start in starts]
        if end.is_over:
            if self._totals_known or hasattr(self._rules, "max_deals"):
                raise broken(MATCH_OVER())
            return []
        # A deal with guessed cards leaves only its result, so that no state holds a guess.
        carried: tuple[Result, ...] = end.results if last.state is None else ()
        return [
            Origin(game, rules, self.seed, end.hook_next_start(), end.ply + 1, last.state, carried)
        ]

    def _check(self, origins: list[Origin], deal: RecordedDeal, is_last: bool) -> None:
        must_end = deal.unreadable is None and (deal.points is not None or not is_last)
        if deal.unreadable is not None:
            deal.points = None
        findings = [self._check_from(origin, deal, must_end) for origin in origins]
        finding = self._last = either(findings)
        if finding.reach >= 0:
            self.state = finding.state if self._totals_known else None
        if finding.fault is not None:
            raise finding.fault
        self.unchecked += [f"deal {self.deal}: {what}" for what in finding.unchecked]
        if finding.state is None and finding.fitted is None and deal.points is None:
            self._totals_known = False

    def _check_from(self, origin: Origin, deal: RecordedDeal, must_end: bool) -> Finding:
        if deal.is_known:
            return _check_known(origin, deal, must_end)
        if self._record.seed is not None and not deal.has_hands and not any(deal.fields.values()):
            by_seed = _check_known(origin, deal, must_end)
            if by_seed.fault is None and by_seed.reach == len(deal.steps):
                return by_seed
        names = self._record.game.dealing.start_fields() if self.deal == 1 else []
        defaulted = frozenset(name for name in names if self._record.start.get(name) is None)
        return check_unknown(origin, deal, must_end, defaulted)


def _check_known(origin: Origin, deal: RecordedDeal, must_end: bool) -> Finding:
    try:
        first = origin.begin(deal.hands if deal.has_hands else None, deal.fields)
    except DealError as error:
        return Finding(Fault("impossible_deal", str(error)))
    replay = Replay(first, deal.steps, must_end)
    points = None if replay.is_cut_short else deal.points
    return Finding(fault_in(replay, points), len(replay.seats), replay.state)

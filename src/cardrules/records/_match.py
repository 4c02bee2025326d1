"""Checks the deals of a record in turn."""

from typing import Any, Final

import attrs

from cardrules._errors import CardRulesError, DealError
from cardrules._native import let_others_in
from cardrules.cards._seeds import match_seed
from cardrules.core import Start, State, Terms
from cardrules.core._dealing import Given, check_hands, read_start
from cardrules.core._position import ledger_of, next_start, result_of, winners_of
from cardrules.core._refusals import MATCH_OVER
from cardrules.core._results import Ledger
from cardrules.deduction._detective import Log, detective_of, outruns_stock
from cardrules.deduction._trick_clues import TrickDetective, in_play_order
from cardrules.records._claims import check_sum, false_claim, unbalanced
from cardrules.records._deal import Claim, RecordedDeal
from cardrules.records._faults import DEAL_UNFINISHED, Fault, broken
from cardrules.records._findings import NO_SEATS, Finding, either
from cardrules.records._record import Record
from cardrules.records._replay import Origin, Replay
from cardrules.records._unknown import Effort, check_unknown

_MOST_SCORES: Final = 8
"""Of starts that differ only in their scores, no more are followed, so that time stays linear."""


class MatchCheck:
    """The check of one record. After :meth:`run`, it holds how far the record went.

    Unless it *keeps_past*, the deals are played in place, and its state is not one to hand out.
    """

    def __init__(
        self, record: Record, seed: str | None, keeps_past: bool, effort: Effort | None = None
    ) -> None:
        # A user's game may score a deal, or end a match, by anything that a whole state offers.
        is_ours = type(record.game).__module__.startswith("cardrules.")
        self._keeps_past: Final = keeps_past or not is_ours
        self.state: State | None = None
        self.deal: int | None = None
        self.unchecked: list[str] = []
        self.has_skipped = False
        self.seed = match_seed(seed) if record.seed is None else record.seed
        self.effort: Final = Effort() if effort is None else effort
        self._record: Final = record
        self._rules: Final = record.rules()
        self._doubted: frozenset[int] = NO_SEATS

    def run(self) -> None:
        """Check every deal, raising the first :class:`Fault`."""
        record = self._record
        players = record.game.players(self._rules)
        if record.seats is not None and len(record.seats.names) != players:
            names = len(record.seats.names)
            raise Fault("bad_field", f"seats has {names} names, but the rules are for {players}")
        if not record.deals:
            self.state = self._first_origin(()).begin(None, {})
        origins: list[Origin] = []
        last_number: int | None = getattr(self._rules, "max_deals", None)
        is_over, before, total = False, 0, 0
        for number, data in enumerate(record.deals, 1):
            self.deal = number
            let_others_in()
            deal = RecordedDeal(record, players, data, number == len(record.deals))
            if number == 1:
                origins = [self._first_origin(deal.sizes)]
                before, total = origins[0].start.deal_number - 1, sum(origins[0].start.scores)
            if is_over or (last_number is not None and before + number > last_number):
                raise broken(MATCH_OVER())
            finding = self._check(origins, deal) if origins else self._skip(deal)
            if deal.steps.unreadable is not None:
                raise deal.steps.unreadable
            if deal.totals is not None and record.game.zero_sum:
                check_sum(deal.totals, total)
            following = self._next_origins(finding, deal)
            is_over = following is not None and not following and not self._doubted
            origins = following or []

    def _first_origin(self, sizes: tuple[int | None, ...]) -> Origin:
        record = self._record
        try:
            start = read_start(record.game, self._rules, Given(record.start, self.seed, sizes))
        except (CardRulesError, TypeError) as error:
            self.deal = None
            raise Fault("bad_start", str(error)) from None
        return self._origin(start, record.first_ply)

    def _origin(self, start: Start, first_ply: int = 0) -> Origin:
        # Where seats have names, histories tell whether the plays can be given to them.
        keeps_tables = self._keeps_past or self._record.seats is not None
        origin = Origin(self._record.game, self._rules, self.seed, start, keeps_tables)
        origin.first_ply, origin.doubted = first_ply, self._doubted
        return origin

    def _skip(self, deal: RecordedDeal) -> Finding:
        self.state, self.has_skipped = None, True
        fault = unbalanced(deal.points, self._record.game.zero_sum)
        if fault is not None:
            raise fault
        self.unchecked.append(f"deal {self.deal}: unknown cards before it hide how it starts")
        return Finding()

    def _check(self, origins: list[Origin], deal: RecordedDeal) -> Finding:
        findings: list[Finding] = []
        for origin in origins:
            orders = self._orders(origin, deal) if deal.steps.columns else [deal.steps.in_order]
            for steps in orders:
                for finding in self._check_from(origin, deal, steps):
                    fault = finding.fault
                    if fault is not None and fault.step is not None:
                        at, texts = fault.step, deal.steps.texts
                        fault.action_text = str(texts[at] if at < len(texts) else steps[at][1])
                    findings.append(finding)
        finding = either(findings, len(findings) > 1 and self._names_no_seat(origins[0], deal))
        if finding.reach >= 0:
            self.state = None if self._doubted else finding.state
        if finding.fault is not None:
            raise finding.fault
        if self._record.seats is not None and not finding.unchecked and len(findings) > 1:
            ways = {way.state and way.state.history for way in findings if way.fault is None}
            if len(ways) > 1:
                finding.unchecked = ["nothing tells who led, so the plays have no seats"]
        for what in finding.unchecked:
            self.unchecked.append(f"deal {self.deal}: {what}")
        return finding

    def _orders(self, origin: Origin, deal: RecordedDeal) -> list[Any]:
        """Return each order in which a deal whose tricks are listed by seat may have gone."""
        game, kind = origin.game, detective_of(origin.game)
        if not issubclass(kind, TrickDetective):
            raise Fault("bad_field", f"the tricks of {game.title} must be listed in play order")
        log = _log_of(origin, deal, deal.steps.in_order)
        orders = dict.fromkeys(in_play_order(kind, log, deal.steps.columns))
        return [list(steps) for steps in orders]

    def _check_from(self, origin: Origin, deal: RecordedDeal, steps: list[Any]) -> list[Finding]:
        record = self._record
        self.effort.spend(len(steps))
        if deal.is_known:
            known = _check_known(origin, deal, steps)
            fault, end = known.fault, known.state
            is_unplayed = deal.is_score_alone and fault and fault.code == DEAL_UNFINISHED.code
            if not (is_unplayed or (end is not None and outruns_stock(end._table, deal.fields))):
                return [known]
        elif record.seed is not None and not (deal.has_hands or _gives_cards(deal)):
            by_seed = _check_known(origin, deal, steps)
            if by_seed.fault is None and by_seed.reach == len(steps):
                return [by_seed]
        names = record.game.start_fields if self.deal == 1 else ()
        defaulted = frozenset([name for name in names if record.start.get(name) is None])
        log = _log_of(origin, deal, steps, defaulted)
        return check_unknown(origin, log, deal, self.effort, self._is_alike(origin))

    def _is_alike(self, origin: Origin) -> bool:
        """Say whether nothing tells the seats apart, so that any may be called seat 0."""
        record = self._record
        return (
            len(record.deals) == 1 and record.seats is None and len(set(origin.start.scores)) == 1
        )

    def _names_no_seat(self, origin: Origin, deal: RecordedDeal) -> bool:
        """Say whether the seats are alike, and no hand or action of the deal is given one."""
        is_seated = any([step[0] is not None for step in deal.steps.in_order])
        return self._is_alike(origin) and not (is_seated or deal.steps.columns or any(deal.hands))

    def _next_origins(self, finding: Finding, deal: RecordedDeal) -> list[Origin] | None:
        """Return how the next deal may begin: in no way after the last, ``None`` if unknown."""
        end = finding.state or finding.fitted
        mended = self._mended(deal.totals, end) if self._doubted and deal.totals else {}
        if deal.is_last:
            return None
        if end is not None and not self._doubted:
            if winners_of(end):
                return []
            origin = self._origin(next_start(end), end.ply + 1)
            if self._keeps_past and finding.state is not None:
                origin.earlier = end
            elif self._keeps_past:  # a deal with guessed cards leaves only its result
                origin.ledger = Ledger(ledger_of(end), result_of(end))
            return [origin]
        starts = finding.next_starts()
        if not starts:
            return None if starts is None or finding.doubted else []
        self._doubted = (self._doubted | finding.doubted) - frozenset(mended)
        starts = self._fewer([_with_scores(start, mended) for start in starts])
        return [self._origin(start) for start in starts]

    def _mended(self, totals: Claim, end: State | None) -> dict[int, int]:
        """Return the totals that take the place of assumed scores, noting if they differ."""
        if detective_of(self._record.game).scores_bear_on_play:
            return {}
        told = {s: n for s, n in enumerate(totals) if n is not None and s in self._doubted}
        if told and (end is None or any([end.scores[seat] != told[seat] for seat in told])):
            self.unchecked.append(f"deal {self.deal}: unknown points before it hide its totals")
        return told

    def _fewer(self, starts: list[Start]) -> list[Start]:
        """Return the starts; or, if they have too many scores, one set of those, doubted."""
        scores = list(dict.fromkeys([start.scores for start in starts]))
        if len(scores) > _MOST_SCORES:
            if detective_of(self._record.game).scores_bear_on_play:
                return list(dict.fromkeys(starts)) if len(scores) <= 8 * _MOST_SCORES else []
            closest = min(scores, key=max)  # from which a match is likeliest to go on
            differing = [s for s, n in enumerate(closest) if any([o[s] != n for o in scores])]
            self._doubted |= frozenset(differing)
            starts = [_with_scores(start, dict(enumerate(closest))) for start in starts]
        return list(dict.fromkeys(starts))


def _log_of(
    origin: Origin, deal: RecordedDeal, steps: list[Any], defaulted: frozenset[str] = frozenset()
) -> Log:
    game, rules, start = origin.game, origin.rules, origin.start
    return Log(game, rules, start, deal.hands, deal.fields, tuple(steps), deal.sizes, defaulted)


def _with_scores(start: Start, scores: dict[int, int]) -> Start:
    if not scores:
        return start
    return attrs.evolve(start, scores=tuple([scores.get(s, n) for s, n in enumerate(start.scores)]))


def _gives_cards(deal: RecordedDeal) -> bool:
    """Say whether a deal field, such as a stock, has cards of its own."""
    return any([isinstance(field, tuple) and len(field) > 0 for field in deal.fields.values()])


def _check_known(origin: Origin, deal: RecordedDeal, steps: list[Any]) -> Finding:
    game, rules, start = origin.game, origin.rules, origin.start
    hands = deal.hands if deal.has_hands else None
    try:
        if hands is not None and deal.sizes != game.hand_sizes(rules, start):
            check_hands(Terms(game, rules, start, {}), hands, deal.sizes)  # or the seed fills them
        replay = Replay(origin, hands, deal.fields, steps, deal.must_end)
    except DealError as error:
        return Finding(Fault("impossible_deal", str(error)))
    fault = replay.fault()
    if fault is None and not replay.is_cut_short:
        fault = false_claim(replay.state, deal, origin)
    return Finding(fault, replay.reach, replay.state)

"""Checks the deals of a record in turn."""

import contextlib
from collections.abc import Sequence
from typing import Any, Final

import attrs

from cardrules._errors import CardRulesError, DealError
from cardrules._native import let_others_in
from cardrules.cards._chance import match_seed
from cardrules.core import Given, Start, State
from cardrules.core._dealing import read_start
from cardrules.core._refusals import MATCH_OVER
from cardrules.core._sight import ledger_of, next_start, ply_of, result_of, winners_of
from cardrules.core._values import Ledger
from cardrules.deduction import _detectives
from cardrules.deduction._detective import Claim, Log, outruns_stock
from cardrules.deduction._detectives import LogDetective, Logged, TrickDetective, detective_of
from cardrules.records._deal import RecordedDeal
from cardrules.records._faults import DEAL_UNFINISHED, Fault, broken
from cardrules.records._findings import either, unbalanced, with_stop
from cardrules.records._record import Record
from cardrules.records._replay import NO_SEATS, Finding, Origin, Replay, check_sum, false_claim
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
        self._players: Final[int] = record.game.players(self._rules)
        self._doubted: frozenset[int] = NO_SEATS

    def run(self) -> None:
        """Check every deal, raising the first :class:`Fault`."""
        record, players = self._record, self._players
        if record.seats is not None and len(record.seats.names) != players:
            names = len(record.seats.names)
            raise Fault("bad_field", f"seats has {names} names, but the rules are for {players}")
        if not record.deals:
            self.state = self._first_origin(()).begin(None, {})
        origins: list[Origin] = []
        last_number: int | None = getattr(self._rules, "max_deals", None)
        is_over, before, total = False, 0, 0
        for number in range(1, len(record.deals) + 1):
            self.deal = number
            let_others_in()
            deal = RecordedDeal(record, players, number)
            if number == 1:
                origins = [self._first_origin(() if "position" in deal.fields else deal.sizes)]
                before, total = origins[0].start.deal_number - 1, sum(origins[0].start.scores)
            if is_over or (last_number is not None and before + number > last_number):
                raise broken(MATCH_OVER())
            finding = self._check(origins, deal) if origins else self._skip(deal, before + number)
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
        in_place = not self._keeps_past and self._record.seats is None
        origin = Origin(self._record.game, self._rules, self.seed, start, in_place)
        origin.first_ply, origin.doubted = first_ply, self._doubted
        return origin

    def _skip(self, deal: RecordedDeal, number: int) -> Finding:
        """Check what can be of the deal with this *number*, though its start is not known."""
        self.state, self.has_skipped = None, True
        fault = unbalanced(deal.points, self._record.game.zero_sum)
        if fault is not None:
            raise fault
        if deal.seed is not None:
            given = Given({"deal_number": number}, self.seed, deal.sizes)
            origin = self._origin(read_start(self._record.game, self._rules, given))
            origin.deal_seed = deal.seed
            if deal.sizes == origin.game.hand_sizes(self._rules, origin.start):
                dealt = _check_known(origin, deal, [])
                if dealt.fault is not None and dealt.state is None:
                    raise dealt.fault
        self.unchecked.append(f"deal {self.deal}: unknown cards before it hide how it starts")
        return Finding()

    def _check(self, origins: list[Origin], deal: RecordedDeal) -> Finding:
        findings: list[Finding] = []
        for origin in origins if deal.seed is None else self._seeded(origins, deal):
            orders = self._orders(origin, deal) if deal.steps.columns else [deal.steps.in_order]
            for steps in orders:
                for found in self._check_from(origin, deal, steps):
                    finding = found if deal.stop is None else with_stop(found, deal, origin)
                    fault = finding.fault
                    if fault is not None and fault.step is not None:
                        at, texts = fault.step, deal.steps.texts
                        fault.action_text = str(texts[at] if at < len(texts) else steps[at][1])
                    findings.append(finding)
        finding = findings[0] if len(findings) == 1 else self._either(findings, origins[0], deal)
        if finding.reach >= 0:
            self.state = None if self._doubted else finding.state
        if finding.fault is not None:
            raise finding.fault
        for what in finding.unchecked:
            self.unchecked.append(f"deal {self.deal}: {what}")
        return finding

    def _orders(self, origin: Origin, deal: RecordedDeal) -> list[Any]:
        """Return each order in which a deal whose tricks are listed by seat may have gone."""
        game, kind = origin.game, detective_of(origin.game)
        if not issubclass(kind, TrickDetective):
            raise Fault("bad_field", f"the tricks of {game.title} must be listed in play order")
        log = self._log_of(origin, deal, deal.steps.in_order, False)
        orders = dict.fromkeys(_detectives.in_play_order(kind, log, deal.steps.columns))
        return [list(steps) for steps in orders]

    def _seeded(self, origins: list[Origin], deal: RecordedDeal) -> list[Origin]:
        """Return how a deal with its own seed may begin. Only hands would tell who starts."""
        if self.deal == 1 and not deal.has_hands:
            log = self._log_of(origins[0], deal, deal.steps.in_order, True)
            starts = [opening.start for opening in detective_of(log.game).openings(log)]
            origins = [origins[0].starting(start) for start in dict.fromkeys(starts)] or origins
        for origin in origins:
            origin.deal_seed = deal.seed
        return origins

    def _check_from(self, origin: Origin, deal: RecordedDeal, steps: list[Any]) -> list[Finding]:
        """Check the steps as they stand, or failing that as the game's tables log them."""
        self.effort.spend(len(steps))
        known = _by_its_cards(origin, deal, steps)
        if known is not None and known.fault is None:
            return [known]
        kind = detective_of(origin.game)
        is_undealt = known is not None and known.state is None
        if not issubclass(kind, LogDetective) or is_undealt or len(deal.hands) != self._players:
            return self._by_guesses(origin, deal, steps, ()) if known is None else [known]
        steps, indexes, blamed = kind.respelt(self._log_of(origin, deal, steps, True))
        known = _by_its_cards(origin, deal, steps)
        findings = self._by_guesses(origin, deal, steps, indexes) if known is None else [known]
        for finding in findings:
            fault = finding.fault
            if fault is not None and fault.step is not None:
                fault.step = blamed.get((fault.step, fault.code), indexes[fault.step])
        return findings

    def _by_guesses(
        self, origin: Origin, deal: RecordedDeal, steps: list[Any], indexes: Sequence[int]
    ) -> list[Finding]:
        on_table = deal.fields.get("stock") or deal.fields.get("position")
        has_cards = deal.has_hands or deal.seed is not None or on_table
        if self._record.seed is not None and not has_cards:
            by_seed = _check_known(origin, deal, steps)
            if by_seed.fault is None and by_seed.reach == len(steps):
                return [by_seed]
        log = self._log_of(origin, deal, steps, deal.seed is None)
        log = attrs.evolve(log, indexes=indexes) if indexes else log
        return check_unknown(origin, log, deal, self.effort, self._is_alike(origin))

    def _log_of(self, origin: Origin, deal: RecordedDeal, steps: list[Any], is_open: bool) -> Log:
        """Return the deal for a detective. If it *is_open*, its start need not be the default."""
        game, hands, fields, sizes = origin.game, deal.hands, deal.fields, deal.sizes
        names = game.start_fields if is_open and self.deal == 1 else ()
        defaulted = frozenset([name for name in names if self._record.start.get(name) is None])
        if origin.deal_seed is not None:
            with contextlib.suppress(DealError):  # which the replay reports
                first = origin.begin(hands, fields)
                hands, sizes = first.hands, first._table._terms.sizes
                stock = tuple([game.pack.at(index) for index in first._secrets._stock])
                fields = {**fields, "stock": stock} if stock else fields
        return Log(game, origin.rules, origin.start, hands, fields, tuple(steps), sizes, defaulted)

    def _is_alike(self, origin: Origin) -> bool:
        """Say whether nothing tells the seats apart, so that any may be called seat 0."""
        record, is_level = self._record, len(set(origin.start.scores)) == 1
        return len(record.deals) == 1 and record.seats is None and is_level

    def _either(self, findings: list[Finding], origin: Origin, deal: RecordedDeal) -> Finding:
        """Return the finding on a deal that may have gone in several ways."""
        is_seated = any([step[0] is not None for step in deal.steps.in_order])
        names_a_seat = is_seated or deal.steps.columns or any(deal.hands)
        finding = either(findings, self._is_alike(origin) and not names_a_seat)
        if self._record.seats is not None and not finding.unchecked:
            ways = {way.state and way.state.history for way in findings if way.fault is None}
            if len(ways) > 1:
                finding.unchecked = ["nothing tells who led, so the plays have no seats"]
        return finding

    def _next_origins(self, finding: Finding, deal: RecordedDeal) -> list[Origin] | None:
        """Return how the next deal may begin: in no way after the last, ``None`` if unknown."""
        end = finding.state or finding.fitted
        mended = self._mended(deal.totals, end) if self._doubted and deal.totals else {}
        if deal.is_last:
            return None
        if end is not None and not self._doubted:
            if winners_of(end):
                return []
            origin = self._origin(next_start(end), ply_of(end) + 1)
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


def _with_scores(start: Start, scores: dict[int, int]) -> Start:
    if not scores:
        return start
    return attrs.evolve(start, scores=tuple([scores.get(s, n) for s, n in enumerate(start.scores)]))


def _by_its_cards(origin: Origin, deal: RecordedDeal, steps: list[Any]) -> Finding | None:
    """Return the finding on a deal, if its own cards or its own seed are enough to tell."""
    if not deal.is_known and deal.seed is None:
        return None
    known = _check_known(origin, deal, steps)
    fault, end = known.fault, known.state
    if end is None:
        return known
    lacks_play = deal.is_score_alone and fault and fault.code == DEAL_UNFINISHED.code
    if deal.steps.hides_cards or lacks_play:
        return None
    if deal.seed is not None:
        return known
    if fault is not None and fault.step is not None and isinstance(steps[fault.step][1], Logged):
        is_stock_told = len(deal.fields.get("stock", ())) > end._table._stock_used
        if fault.violation and fault.violation._refusal.rests_on == "deal" and not is_stock_told:
            return None
    return None if end._table._stock_used and outruns_stock(end._table, deal.fields) else known


def _check_known(origin: Origin, deal: RecordedDeal, steps: list[Any]) -> Finding:
    hands, sizes = (deal.hands, deal.sizes) if deal.has_hands else (None, ())
    try:
        first = origin.begin(hands, deal.fields, sizes)
        replay = Replay(first, steps, deal.must_end, origin.in_place, notes_seats=False)
    except DealError as error:
        return Finding(Fault("impossible_deal", str(error)))
    fault = replay.fault()
    if fault is None and not replay.is_cut_short:
        fault = false_claim(replay.state, deal, origin)
    return Finding(fault, replay.reach, replay.state)

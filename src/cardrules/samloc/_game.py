"""Sâm lốc, as the rest of the library meets it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from cardrules import core
from cardrules._checks import integers
from cardrules._errors import CardRulesError
from cardrules.cards import FRENCH, Card, Cards, Seed
from cardrules.core import Game, Given, Phrase, Spot, Violation, read_rules, register
from cardrules.core._action import Pass
from cardrules.core._dealing import GivenHands, start_match
from cardrules.samloc import _play
from cardrules.samloc._actions import InstantWin, Play, Sam
from cardrules.samloc._combinations import Climbing, combination_of
from cardrules.samloc._detective import Detective
from cardrules.samloc._encoding import Encoding
from cardrules.samloc._events import EVENT_TYPES, events_of
from cardrules.samloc._listing import play_of
from cardrules.samloc._options import ORDER, PRESETS, Rules, Start, by_power
from cardrules.samloc._policy import Policy
from cardrules.samloc._refusals import NO_PLAY_WITH_CARD, WRONG_KIND
from cardrules.samloc._result import Combination, Result
from cardrules.samloc._sampling import Sampling
from cardrules.samloc._scoring import NOBODY, leader_by_right
from cardrules.samloc._state import Position, State, View

_CALLING = Phrase("sâm or pass?", "có báo sâm không?", "sâm o passau?")
_TABLE = Phrase("seat {seat} played", "nhà {seat} vừa đánh", "ha tirat el jugador {seat}")
_CALLER = Phrase("called sâm", "đã báo sâm", "ha cantat sâm")
_OUT = Phrase("passed", "đã bỏ lượt", "ha passat")
_ONE_CARD = Phrase("báo 1: one card left", "báo 1", "báo 1: li queda una carta")


class SamLoc(Game):
    """The game of Sâm lốc. Each seat gets ten cards, and the rest stay unseen."""

    name = "samloc"
    title = "Sâm lốc"
    order = ORDER
    presets = PRESETS
    table = _play.SamLoc
    actions = (Play, Pass, Sam, InstantWin)
    shows_hands = True
    zero_sum = True
    clockwise = False
    sort_hand = staticmethod(by_power)

    _state_type, _view_type, _start_type = State, View, Start
    _detective, _sampling, _encoding, _policy = Detective, Sampling, Encoding, Policy
    _position_type = Position
    _public_fields = ("opening",)
    _shows_counts = True
    _event_types = EVENT_TYPES
    _events = staticmethod(events_of)

    def spots(self, view: View, language: str) -> Iterator[Spot]:
        """Show the play to beat, and who has called, passed or one card left."""
        if view.is_calling and not view.is_deal_over:
            yield Spot(_CALLING.describe(language))
        if view.to_beat is not None and view.last_player is not None:
            label = _TABLE.describe(language, seat=view.last_player)
            yield Spot(label, by_power(view.to_beat.cards), about=(_TABLE, view.last_player))
        if view.sam_caller is not None:
            yield Spot(_CALLER.describe(language), seat=view.sam_caller)
        for seat in view.out_of_round:
            yield Spot(_OUT.describe(language), seat=seat)
        for seat, size in enumerate(view.hand_sizes):
            if size == 1 and not view.is_deal_over:
                yield Spot(_ONE_CARD.describe(language), seat=seat)

    def _standings(self, result: Result) -> list[list[int]]:
        return [] if result.winner is None else [[result.winner]]

    def _ending(self, view: View, result: Result, language: str) -> Iterator[Spot]:
        yield from (Spot("cóng", seat=seat) for seat in result.cong)
        if result.at_fault is not None:
            yield Spot("đền", seat=result.at_fault)

    def hand_sizes(self, rules: Rules, start: Start) -> tuple[int, ...]:
        return (10,) * rules.players

    def _start(self, rules: Rules, common: core.Start, given: Given) -> Start:
        players, runs = rules.players, given.fields.get("cong_streaks")
        streaks = (0,) * players if runs is None else integers("cong_streaks", runs, players, 0)
        leader = given.seat("leader", players)
        if leader is not None and streaks[leader]:
            raise CardRulesError(
                f"cong_streaks must be 0 for the leader, seat {leader}, which won the last deal"
            )
        return Start(common.scores, common.deal_number, leader, streaks)

    def _what_matters(self, rules: Rules, start: Start) -> Start:
        """A run of cóng matters only up to the length that can take the lead."""
        streaks = tuple(min(streak, 2) if rules.cong_leads else 0 for streak in start.cong_streaks)
        return Start(start.scores, start.deal_number, start.leader, streaks)

    def _reseat(self, start: Start, old_seats: Sequence[int | None]) -> Mapping[str, Any]:
        has_stayed = start.leader is not None and start.leader in old_seats
        return {
            "leader": old_seats.index(start.leader) if has_stayed else None,
            "cong_streaks": [0 if seat is None else start.cong_streaks[seat] for seat in old_seats],
        }

    def _fields_in_force(self, rules: Rules, start: Start, fields: Mapping[str, Any]) -> object:
        return leader_by_right(rules, start, fields)

    @staticmethod
    def _announced(told: Any, table: _play.SamLoc) -> tuple[int, int]:
        return (NOBODY, told.turn) if told.leader is None else (told.leader, NOBODY)

    def _why_unplayable(self, view: View, card: Card) -> Violation | None:
        alone = super()._why_unplayable(view, card)
        if alone is not None and alone.code == WRONG_KIND.code:
            return NO_PLAY_WITH_CARD(card=card, cards=alone.params["cards"])
        return alone


GAME = SamLoc()
register(GAME)


def new_game(
    rules: Rules | str = "default",
    *,
    seed: Seed | None = None,
    hands: GivenHands | None = None,
    scores: Sequence[int] | None = None,
    deal_number: int = 1,
    leader: int | None = None,
    cong_streaks: Sequence[int] | None = None,
    opening: bool = False,
    deal_seed: Seed | None = None,
    **options: object,
) -> State:
    """Start a match of Sâm lốc under some *rules* or a preset's name, with any *options* changed.

    *hands* fix the first deal, and the *seed* deals the rest. *leader* is the last winner;
    with none, or with *opening*, the first deal is an opening deal. A *deal_seed* deals the first
    deal alone, so it can be published once that is over.
    """
    state: State = start_match(GAME, **locals())
    return state


def _climbing(rules: Rules | str) -> Climbing:
    return Climbing(cast("Rules", read_rules(GAME, rules)))


def combination(cards: Cards, rules: Rules | str = "default") -> Combination | None:
    """Return the combination that the cards make under *rules*, or ``None``."""
    climbing, play = _climbing(rules), play_of(FRENCH.cards(cards).mask)
    return combination_of(play) if climbing.allows(play) else None


def beats(cards: Cards, table: Cards, rules: Rules | str = "default") -> bool:
    """Say whether *cards* beat the play *table*; false unless both are combinations."""
    climbing = _climbing(rules)
    play, other = play_of(FRENCH.cards(cards).mask), play_of(FRENCH.cards(table).mask)
    return climbing.allows(play) and climbing.allows(other) and climbing.beats(play, other)

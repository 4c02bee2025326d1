"""The detective that trick games share."""

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from cardrules.core import Action, Hidden, seats_from
from cardrules.deduction._clues import Clue, Contradiction
from cardrules.deduction._detective import Detective, Guess, Log, LoggedStep, whole_deal
from cardrules.deduction._following import Deed
from cardrules.deduction._trick_turns import hands_played, turns
from cardrules.kit._tricks import Tricks, ruled_out


def possible_leaders(log: Log) -> list[Log]:
    """Return the log led by the seat on its first play, or by each seat if it names none."""
    players = len(log.hands)
    first = next((step for step in log.steps if step[1].verb == "play"), None)
    if first is not None and first[0] is not None and first[0] < players:
        return [attrs.evolve(log, leader=first[0])]
    if first is None and all(seat is not None for seat, _ in log.steps):
        return [log]
    return [attrs.evolve(log, leader=seat) for seat in range(players)]


def in_play_order(
    kind: "type[TrickDetective]", log: Log, tricks: Sequence[Sequence[Action | None]]
) -> Iterator[tuple[LoggedStep, ...]]:
    """Yield the log's steps and then *tricks* that are listed by seat, for each possible leader.

    The last trick may have gaps, or list only the seats that have played to it.
    """
    players = len(log.hands)
    plays = [at for at, (_, action) in enumerate(log.steps) if action.verb == "play"]
    named = log.steps[plays[0]][0] if plays else None
    for opener in range(players) if named is None else [named]:
        steps = list(log.steps)
        if plays:
            steps[plays[0]] = opener, steps[plays[0]][1]
        _, table = turns([steps[at] for at in plays], kind.first_lead(log, opener % players))
        for trick in tricks:
            seats = seats_from(table.turn, players)
            columns = range(len(trick)) if None in trick else sorted(seats[: len(trick)])
            cards = dict(zip(columns, trick, strict=True))
            played = [(seat, card) for seat in seats if (card := cards.get(seat)) is not None]
            steps += played
            _, table = turns(played, kind.first_lead(log, table.turn))
        yield tuple(steps)


class TrickDetective(Detective):
    """A detective for logs whose ``leader`` is the seat that leads the first trick."""

    @classmethod
    def first_lead(cls, log: Log, leader: int) -> Any:
        """Return a table at which *leader* is to lead the first trick."""
        table: Tricks = log.blank_table()
        table.lead_from(leader)
        return table

    @classmethod
    def plays(cls, log: Log) -> list[Deed]:
        """Return the log's plays, each with its seat, for as long as those can be told."""
        return [] if log.leader is None else turns(log.steps, cls.first_lead(log, log.leader))[0]

    @classmethod
    def rebuilt(cls, log: Log) -> Guess | None:
        if log.leader is None or any(isinstance(action, Hidden) for _, action in log.steps):
            return None
        cards = log.game.cards(log.rules).mask
        hands = hands_played(log.steps, cls.first_lead(log, log.leader), cards)
        return None if hands is None else whole_deal(log, hands)

    @classmethod
    def ends_match(cls, log: Log, points: Sequence[int]) -> bool:
        return bool(log.blank_table().winners(cls.scores_after(log, points)))

    @classmethod
    def starts_after(cls, log: Log, points: Sequence[int] | None, end: object) -> list[Any]:
        return [log.blank_table()._next_start(cls.scores_after(log, points))]

    def gather(self) -> None:
        self.gather_hands()
        self.gather_plays([1 << seat for seat in range(self.players)])

    def gather_plays(self, places: Sequence[int]) -> None:
        """Note each card played, and what that rules out, given each seat's *places*."""
        plays = self.plays(self.log)
        shown = self._cards_shown(plays)
        for play in plays:
            table, card = play.table, play.move.mask
            self.played(play.step, play.seat, card, places[play.seat])
            barring = ruled_out(table, card, self.cards.mask)
            held = barring & shown[play.seat]
            barring = held or barring
            for cards in filter(None, (barring & table.led, barring & ~table.led)):
                violation = table.why_unplayable(play.seat, card, cards)
                if held:
                    raise self._belied(Clue(play.step, play.seat, cards, 0, violation))
                self.lacked(play.step, play.seat, cards, places[play.seat], violation)

    def _cards_shown(self, plays: list[Deed]) -> list[int]:
        """Return the cards that each seat plays, but for any that the log has twice."""
        whole = plays and hands_played(self.log.steps, plays[0].table, self.cards.mask)
        shown, twice = [0] * self.players, 0
        for play in plays:
            shown[play.seat] |= play.move.mask
            twice |= play.table.gone & play.move.mask
        return whole or [cards & ~twice for cards in shown]

    def _belied(self, duty: Clue) -> Contradiction:
        """Return the proof that a seat held a card that barred its play: it plays it later."""
        later = enumerate(self.log.steps[duty.step :], duty.step)
        step, card = next((at, move.mask) for at, (_, move) in later if move.mask & duty.cards)
        shown = Clue(step, duty.seat, card, 0)
        return Contradiction(shown, duty, self.as_sets([card])[0], duty.step)

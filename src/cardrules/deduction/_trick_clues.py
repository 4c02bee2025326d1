"""The detective that trick games share."""

from collections.abc import Sequence

import attrs

from cardrules.core import Action, Hidden
from cardrules.deduction._detective import Detective, Log
from cardrules.deduction._trick_turns import Turn, turns
from cardrules.kit import Duties


def _is_a_play(action: Action) -> bool:
    return hasattr(action, "card") or (isinstance(action, Hidden) and action.verb == "play")


def possible_leaders(log: Log) -> list[Log]:
    """Return the log led by the seat on its first play, or by each seat if it names none."""
    players = len(log.hands)
    seats = [seat for seat, action in log.steps if _is_a_play(action)]
    if seats and seats[0] is not None and seats[0] < players:
        return [attrs.evolve(log, leader=seats[0])]
    if not seats and all(seat is not None for seat, _ in log.steps):
        return [log]
    return [attrs.evolve(log, leader=seat) for seat in range(players)]


class TrickDetective(Detective):
    """A detective for logs whose ``leader`` is the seat that leads the first trick."""

    @classmethod
    def duties(cls, log: Log) -> Duties:
        """Return the deal's rules of play."""
        raise NotImplementedError

    @classmethod
    def plays(cls, log: Log) -> list[Turn]:
        """Return the log's plays, each with its seat, for as long as those can be told."""
        if log.leader is None:
            return []
        return turns(log.steps, cls.duties(log), len(log.hands), log.leader)

    def gather_plays(self, places: Sequence[int]) -> None:
        """Note each card played, and what that rules out, given each seat's *places*."""
        duties = self.duties(self.log)
        for play in self.plays(self.log):
            self.played(play.step, play.seat, play.card.cards, places[play.seat])
            barring = play.ruled_out(duties, self.cards.mask)
            for cards in filter(None, (barring & play.led, barring & ~play.led)):
                card, is_first = play.card.card, not play.taken
                violation = duties.why_not(play.seat, card, cards, play.led_suit, is_first)
                self.lacked(play.step, play.seat, cards, places[play.seat], violation)

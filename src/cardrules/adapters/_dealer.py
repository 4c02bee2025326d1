"""Begins episodes, and plays the seats that are not the learner's."""

from collections.abc import Callable
from typing import Any, Final, TypeAlias

from cardrules._errors import CardRulesError
from cardrules.adapters._coder import Coder
from cardrules.adapters._episode import Episode
from cardrules.cards.masks import Small
from cardrules.core import Opening
from cardrules.kit._policy import policy_of

Opponents: TypeAlias = str | Callable[[Any], Any] | None
"""Nobody, ``"simple"``, ``"random"``, or a function from a state to a legal move of its turn."""

_TRIES: Final = 20  # deals in which a seat is never asked, before the next seat is tried


class Dealer:
    """Deals from each of some *openings* in turn, which are the places of a round."""

    def __init__(self, coder: Coder, openings: list[Opening], opponents: Opponents) -> None:
        self._coder: Final = coder
        self._openings: Final = openings
        self._opponents: Final = opponents
        self._policy: Final = policy_of(coder.game)

    def begin(self, seed: str, place: int, seat: int) -> Episode:
        """Return an episode at the learner's first pick, which is that of *seat* if it has one.

        A deal that ends before that pick is no episode, so the cards are dealt again.
        """
        opening, tries = self._openings[place % len(self._openings)], 0
        while True:
            episode = Episode(self._coder, opening.deal(f"{seed}/again {tries}" if tries else seed))
            players = int(episode.table.players)
            self._answer(episode, (seat + tries // _TRIES) % players)
            if not episode.table.is_over:
                return episode
            tries += 1
            if tries == _TRIES * players:
                raise CardRulesError(f"each deal of {self._coder.name} ends before a seat can act")

    def take(self, episode: Episode, pick: Small) -> None:
        """Make a checked *pick*, and then any moves of the opponents."""
        seat = episode.table.turn
        episode.take(pick)
        self._answer(episode, seat)

    def _answer(self, episode: Episode, learner: Small) -> None:
        table, opponents = episode.table, self._opponents
        if opponents is None or table.turn == learner:
            return
        dice = episode.dice() if opponents == "random" else None
        while not table.is_over and table.turn != learner:
            if dice is not None:
                episode.make(table._random_move(episode.hand, dice))
            elif isinstance(opponents, str):
                episode.make(table._resolve(self._policy.choose(table, table.turn, episode.hand)))
            else:
                episode.make(opponents(episode.state))
        episode.look_ahead()

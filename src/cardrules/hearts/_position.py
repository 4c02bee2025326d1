"""A position of Hearts with no past."""

from collections.abc import Iterable
from typing import Self

import attrs

from cardrules._errors import DealError
from cardrules.cards import FRENCH, Card, CardSet
from cardrules.core._positions import Facts
from cardrules.hearts._options import PACKS, Rules
from cardrules.hearts._scoring import shooter, tricks_in
from cardrules.kit._trick_positions import TrickPosition, all_played, trick_facts


@attrs.frozen(kw_only=True)
class Position(TrickPosition):
    """After the pass. Of the cards ``played``, those that no seat has ``taken`` score nothing."""

    taken: tuple[CardSet, ...]

    @classmethod
    def _read(cls, rules: Rules, facts: Facts) -> Self:
        taken = facts.by_seat("taken", FRENCH.cards)
        piles, players = [pile.mask for pile in taken], rules.players
        is_choosing = rules.moon == "choice" and shooter(piles, rules) == facts.turn
        common = trick_facts(facts, may_be_empty=is_choosing)
        named = facts.cards("played") | {card for pile in taken for card in pile}
        played = all_played(facts, PACKS[players], named, "taken or played")
        return cls(**common, played=played, taken=taken)

    def _places(self) -> Iterable[tuple[str, Iterable[Card]]]:
        yield "the trick", self.trick
        yield from ((f"seat {seat}'s tricks", pile) for seat, pile in enumerate(self.taken))
        yield "the finished tricks", self.played - {card for pile in self.taken for card in pile}

    def _check(self) -> None:
        players = len(self.taken)
        tricks = sum(tricks_in(pile.mask, players) for pile in self.taken)
        if tricks > (finished := len(self.played) // players):
            raise DealError(f"taken needs {tricks} tricks, but only {finished} are finished")

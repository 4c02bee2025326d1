"""The part of a game that starts a match and deals its cards."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from cardrules._errors import CardRulesError
from cardrules.cards import Card, CardSet, deal
from cardrules.core._action import Action
from cardrules.core._part import Part
from cardrules.core._setup import Start

CardReader: TypeAlias = Callable[[Any], Sequence[Card | None]]
"""Reads the cards of a deal field, with ``None`` for each that a record leaves unknown."""


class Dealing(Part):
    """How a game is set up. By default four seats share the whole pack, a card at a time."""

    def players(self, rules: Any) -> int:
        """Return the number of seats."""
        return int(getattr(rules, "players", 4))

    def cards(self, rules: Any) -> CardSet:
        """Return the cards in use."""
        return self.game.pack.from_mask(self.game.pack.mask)

    def hand_sizes(self, rules: Any, start: Any) -> tuple[int, ...]:
        """Return how many cards each seat is dealt."""
        players = self.players(rules)
        return (len(self.cards(rules)) // players,) * players

    def hand_size_hint(self, start: Any) -> str:
        """Return words to add to the error for a hand of the wrong size."""
        return ""

    def start(
        self,
        rules: Any,
        common: Start,
        given: Mapping[str, Any],
        seed: str,
        sizes: Sequence[int | None],
    ) -> Start:
        """Return the start with the game's own fields, checked, added to the *common* ones.

        *sizes* are those of any hands that were given.
        """
        return common

    def start_fields(self) -> list[str]:
        """Return the names of the start fields."""
        return list(self.game.start_type.__match_args__)

    def what_matters(self, rules: Any, start: Any) -> Hashable:
        """Return the part of a start that makes a difference to play."""
        whole: Hashable = start
        return whole

    def reseat(self, start: Any, old_seats: Sequence[int | None]) -> Mapping[str, Any]:
        """Return the game's own start fields at a new table, given each seat's old one."""
        raise CardRulesError(f"the players of {self.game.title} cannot change during a match")

    def deal(
        self, rules: Any, start: Any, shuffled: Sequence[Card], fields: Mapping[str, Any]
    ) -> tuple[tuple[CardSet, ...], Mapping[str, Any]]:
        """Return the hands and deal fields that a shuffled pack gives."""
        return deal(shuffled, self.hand_sizes(rules, start))[0], fields

    def read_fields(self, given: Mapping[str, Any], read_cards: CardReader) -> dict[str, Any]:
        """Return the deal fields given, checked. One that holds cards is a tuple of them."""
        return dict(given)

    def check_fields(self, rules: Any, hands: Sequence[CardSet], fields: Mapping[str, Any]) -> None:
        """Raise if the deal fields cannot go with the rules, or with these cards of the hands."""

    def complete_fields(
        self,
        hands: Sequence[CardSet],
        fields: Mapping[str, Any],
        shuffled: Callable[[], Sequence[Card]],
    ) -> Mapping[str, Any]:
        """Return the deal fields that go with given hands, with the seed's cards for any gap."""
        return fields

    def fields_suffice(
        self, fields: Mapping[str, Any], steps: Iterable[tuple[int | None, Action]]
    ) -> bool:
        """Say whether recorded deal fields name every card that these steps reach."""
        return True

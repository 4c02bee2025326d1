"""A position with no past: what is said of its table, and the check of its hands."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, TypeVar

import attrs

from cardrules._checks import integer, integers, listed
from cardrules._errors import CardRulesError, DealError
from cardrules.cards import Card, CardSet, Pack

_T = TypeVar("_T")


@attrs.frozen(kw_only=True)
class Position:
    """How the table stood when a deal was taken up in the middle. Each game adds its fields."""

    turn: int
    hand_sizes: tuple[int, ...]

    # Where few deals fit: from a table, the known hands, the stock's top and dice, the secrets.
    _deal_round: ClassVar[Any] = None

    def _places(self) -> Iterable[tuple[str, Iterable[Card]]]:
        """Return each place outside the hands where cards lie face up, with its cards."""
        raise NotImplementedError

    def _check(self) -> None:
        """Raise if the fields contradict each other, once no card is in two places."""

    def _placed(self) -> int:
        return sum(card.mask for _, cards in self._places() for card in cards)


class Facts:
    """What a caller or a record says of a position, as values or as their text.

    ``held`` is the cards that it names in hands, which are all of them if it ``is_whole``.
    """

    def __init__(self, game: Any, players: int, fields: Mapping[str, Any], held: int) -> None:
        self.game, self.players, self.fields, self.held = game, players, fields, held
        self.pack: Pack = game.pack
        self.turn = integer("turn", fields.get("turn"), 0, players - 1)
        self.hand_sizes = integers(
            "hand_sizes", fields.get("hand_sizes"), players, 0, len(self.pack)
        )
        self.is_whole = held.bit_count() == sum(self.hand_sizes)

    def get(self, name: str, default: Any = None) -> Any:
        """Return a field as it was given."""
        value = self.fields.get(name)
        return default if value is None else value

    def cards(self, name: str) -> CardSet:
        """Return a field that is a set of cards."""
        return self.pack.cards(self.get(name, ""))

    def seat(self, name: str) -> int | None:
        """Return a field that is a seat."""
        value = self.get(name)
        return None if value is None else integer(name, value, 0, self.players - 1)

    def by_seat(self, name: str, read: Callable[[Any], _T], nothing: object = ()) -> tuple[_T, ...]:
        """Return a field that has a value for each seat, with *nothing* for any left out."""
        values = listed(name, self.get(name, [None] * self.players), self.players)
        return tuple(read(nothing if value is None else value) for value in values)


def position_fields(game: Any) -> list[str]:
    """Return the names of the fields of a game's positions."""
    if game._position_type is None:
        raise CardRulesError(f"{game.title} has no positions: start it with new_game")
    return list(attrs.fields_dict(game._position_type))


def read_position(
    game: Any, rules: Any, fields: Mapping[str, Any], hands: Iterable[CardSet]
) -> Position:
    """Return the position with these *fields*, checked against the known cards of its *hands*."""
    players = game.players(rules)
    in_hands = [(f"seat {seat}'s hand", hand) for seat, hand in enumerate(hands)]
    held = _once_each(in_hands, game.cards(rules))
    position: Position = game._position_type._read(rules, Facts(game, players, fields, held))
    _once_each([*in_hands, *position._places()], game.cards(rules))
    position._check()
    return position


def _once_each(places: Iterable[tuple[str, Iterable[Card]]], in_use: CardSet) -> int:
    """Return the mask of the cards in some *places*, unless one is named twice or is not in use."""
    found: dict[Card, str] = {}
    for place, cards in places:
        for card in cards:
            if card in found:
                raise DealError(f"{card} is in two places: {found[card]} and {place}")
            if card not in in_use:
                raise DealError(f"{card}, in {place}, is not in the pack at this table")
            found[card] = place
    return sum(card.mask for card in found)


def why_not_held(table: Any, seat: int, cards: int) -> str | None:
    """Return why a seat cannot have held some *cards*, or a whole hand, at a position's table."""
    for barred, reason in table._barred(seat):
        if cards & barred:
            named = table._terms.game.pack.from_mask(cards & barred)
            return f"seat {seat} cannot hold {named}: {reason}"
    is_whole = cards.bit_count() == table.hand_size(seat)
    fault: str | None = table._why_not_hand(seat, cards) if is_whole else None
    return fault

"""Lists the actions that the rule book allows, in their lasting order."""

from typing import Any, Final

from cardrules.cards.masks import Mask, Small, among, count, holds, index_of, without_lowest
from cardrules.melds.masks import meldable, melds
from cardrules.phom import _actions
from cardrules.phom._actions import Action, Layoff
from cardrules.phom._hands import first_card
from cardrules.phom._play import (
    discardable,
    has_cards_to_lay,
    may_eat,
    may_lay_off,
    may_meld,
    may_say_u,
    spare_cards,
)
from cardrules.phom._table import Table

# Compiled, a Final of this module is read without a lookup.
DISCARDS: Final = _actions.DISCARDS
MELDS: Final = _actions.MELDS
_ONLY_U: Final[tuple[Action, ...]] = (_actions.GO_U,)
_ONLY_DRAW: Final[tuple[Action, ...]] = (_actions.DRAW,)
_DRAW_OR_EAT: Final[tuple[Action, ...]] = (_actions.DRAW, _actions.EAT)
_LAYOFFS: Final[list[object]] = [None] * (52 * 52)
_DISCARD_AT: Final[list[object]] = [DISCARDS.one(1 << index) for index in range(52)]
_SO_MANY: Final[list[tuple[object, ...]]] = [(None,) * size for size in range(11)]


def discards_of(cards: Mask) -> tuple[Any, ...]:
    """Return the discards of up to ten *cards*, in pack order."""
    # Compiled, a tuple made by a loop over another is filled in place, with no list between.
    left = cards << 1 | 1  # each step drops the lowest bit first, so a spare one goes below
    return tuple(
        _DISCARD_AT[index_of(left := without_lowest(left)) - 1] for _ in _SO_MANY[count(cards)]
    )


def ways_to_take(hand: Mask, table: Table, offered: Mask) -> tuple[Action, ...]:
    """Return ``draw``, and ``eat`` if the hand may."""
    return _DRAW_OR_EAT if may_eat(hand, table.eaten, offered) else _ONLY_DRAW


def ways_to_go_on(seat: Small, hand: Mask, table: Table, discards: Small) -> tuple[Action, ...]:
    """Return ``u``, the melds, the lay-offs and the discards of a seat that has its card."""
    ways = discards_of(discardable(hand, table, discards))
    if table.is_last_round(discards) and has_cards_to_lay(seat, hand, table):
        ways = tuple(ways_to_lay(seat, hand, table)) + ways
    return _ONLY_U + ways if may_say_u(hand, table.eaten) else ways


def ways_to_lay(seat: Small, hand: Mask, table: Table) -> list[Any]:
    """Return the melds and then the lay-offs of a lay-down turn."""
    ways: list[Any] = []
    if meldable(hand):
        found = melds(hand)
        found.sort()
        for meld in found:
            if may_meld(hand, table.eaten, meld):
                ways.append(MELDS.of(meld))
    if holds(hand, table.fits) and may_lay_off(seat, table):
        places: list[int] = []
        for target in table.melds:
            cards = spare_cards(hand, table.eaten, among(hand, target.fits))
            while cards:
                place = 52 * index_of(target.name) + index_of(cards)
                if _LAYOFFS[place] is None:
                    _LAYOFFS[place] = Layoff(first_card(cards), first_card(target.name))
                places.append(place)
                cards = without_lowest(cards)
        places.sort()
        for at in places:
            ways.append(_LAYOFFS[at])
    return ways

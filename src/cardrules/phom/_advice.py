"""Help for a player of Phỏm: how to hold a hand, and how to lay it down."""

import attrs

from cardrules._errors import CardRulesError
from cardrules.cards import FRENCH, CardSet
from cardrules.cards.masks import count, lowest, without_lowest
from cardrules.melds import best_arrangement
from cardrules.melds.masks import completers
from cardrules.phom._actions import Action
from cardrules.phom._hands import kin_of
from cardrules.phom._policy import best_line
from cardrules.phom._state import State, View


def lay_down(state: State | View) -> tuple[Action, ...]:
    """Return the actions that finish this lay-down turn with the fewest points left in hand.

    They include lay-offs and the discard, and go ù where that can be done, ù tròn first.
    The choice uses only what ``state.turn`` can see, so that seat's view will do for *state*.
    """
    if not isinstance(state, State | View):
        raise TypeError(f"state must be a state or a view of Phỏm, not {type(state).__name__}")
    if not state.is_lay_down_turn:
        raise CardRulesError("this is not a lay-down turn: see state.is_lay_down_turn")
    if isinstance(state, View) and state.seat != state.turn:
        raise CardRulesError(f"seat {state.turn} is laying down, and this view is not its own")
    return best_line(state._table, state._hand, {}).actions()


@attrs.frozen
class Arrangement:
    """A hand as a player groups it. Each card is in just one group."""

    melds: tuple[CardSet, ...]
    """The melds that leave the lowest count, with each eaten card in one of its own."""
    ca: tuple[CardSet, ...]
    """The cạ: pairs of the other cards that one more card would make a meld."""
    rest: CardSet
    """The cards that go with nothing."""


def arrange(view: View) -> Arrangement:
    """Group the hand of a view into melds, as many cạ as can be made, and the rest."""
    if not isinstance(view, View):
        raise TypeError(f"view must be a view of Phỏm, not {type(view).__name__}")
    best = best_arrangement(view.hand, separate=() if view.seat is None else view.eaten[view.seat])
    pairs = _best_pairs(best.leftover.mask, view.unseen.mask)
    rest = best.leftover.mask & ~sum(pairs)
    return Arrangement(best.melds, tuple(map(FRENCH.from_mask, pairs)), FRENCH.from_mask(rest))


def _best_pairs(cards: int, unseen: int) -> tuple[int, ...]:
    """Return the most cạ that *cards* make, and of such the ones with most unseen cards to come."""
    if not cards:
        return ()
    first, others = lowest(cards), without_lowest(cards)
    ways = [
        (first | second.mask, *_best_pairs(others & ~second.mask, unseen))
        for second in FRENCH.from_mask(others & kin_of(first))
    ]
    return max(
        [*ways, _best_pairs(others, unseen)],
        key=lambda pairs: (len(pairs), sum(count(completers(p) & unseen) for p in pairs)),
    )

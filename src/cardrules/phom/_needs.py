"""What the actions of Phỏm need of a hidden hand, and a search for cards that meet the needs.

The search tries every way. So unless it runs out of trials, finding none is a proof.
"""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from cardrules.cards import FRENCH, Dice
from cardrules.cards.masks import Mask, count, lowest, ranks_held
from cardrules.core import Violation
from cardrules.deduction._layout import Layout
from cardrules.melds.masks import meldable, melds, melds_with
from cardrules.phom._hands import keeps_eaten, kin_of

_MOST_TRIALS: Final = 2000


class Holding:
    """A hand at some moment: ``size`` cards, the ``eaten`` ones and others from ``places``.

    None of the others is among the cards ``gone``.
    """

    def __init__(self, places: int, size: int, eaten: Mask, gone: Mask) -> None:
        self.places: Final = places
        self.size: Final = size
        self.eaten: Final = eaten
        self.gone: Final = gone

    def may_hold(self, layout: Layout) -> Mask:
        """Return the cards, eaten ones apart, that it might have."""
        return _allowed_in(layout, self.places) & ~self.gone

    def must_hold(self, layout: Layout) -> Mask:
        """Return the cards, eaten ones apart, that can be nowhere else."""
        return self.may_hold(layout) & ~_allowed_in(layout, ~self.places)


def _allowed_in(layout: Layout, places: int) -> Mask:
    cards: Mask = 0
    for place, allowed in enumerate(layout.allowed):
        if places >> place & 1:
            cards |= allowed
    return cards


PARTNERS: Final = "a meld for each eaten card"
NO_MELD: Final = "no meld"
U: Final = "an ù"
U_KHAN: Final = "an ù khan"


class Need(NamedTuple):
    """The action at ``step`` is a ``violation`` unless the ``hand`` of ``seat`` has ``what``."""

    step: int
    seat: int
    hand: Holding
    what: str
    violation: Violation


class Search:
    """One search for a layout that meets some *needs*."""

    def __init__(self, needs: Sequence[Need], dice: Dice) -> None:
        self._bans: Final = [need.hand for need in needs if need.what == NO_MELD]
        self._wants: Final = [need for need in needs if need.what != NO_MELD]
        self._dice: Final = dice
        self._trials_left = _MOST_TRIALS

    def is_hopeless(self, layout: Layout) -> bool:
        """Say whether it is proved that no layout meets the needs."""
        return self.narrow(layout) is None and self._trials_left > 0

    def narrow(self, layout: Layout, at: int = 0) -> Layout | None:
        """Return *layout* with the cards wanted from *at* on kept in their hands, if it can be."""
        if any([meldable(hand.must_hold(layout)) != 0 for hand in self._bans]):
            return None
        if at == len(self._wants):
            return layout
        for narrowed in self._ways(layout, self._wants[at]):
            found = self.narrow(narrowed, at + 1)
            if found is not None:
                return found
        return None

    def _ways(self, layout: Layout, need: Need) -> Iterator[Layout]:
        hand = need.hand
        if need.what == U:
            return self._with_melds(layout, hand, hand.size, 0, True)
        if need.what == U_KHAN:
            return self._with_u_khan(layout, hand, 0, hand.may_hold(layout))
        if keeps_eaten(hand.must_hold(layout) | hand.eaten, hand.eaten):
            return iter([layout])
        return self._with_melds(layout, hand, 3 * count(hand.eaten), 0, False)

    def _with_melds(
        self, layout: Layout, hand: Holding, size: int, used: int, may_leave_one: bool
    ) -> Iterator[Layout]:
        """Meld *size* cards: the eaten ones, then those that the hand must hold, then any."""
        left, eaten = size - count(used), hand.eaten & ~used
        if not eaten and left <= int(may_leave_one):
            yield layout
            return
        card = lowest(eaten or hand.must_hold(layout) & ~used)
        cards = hand.may_hold(layout) & ~used
        options = melds_with(card, cards) if card else melds(cards)
        # A run of six is two shorter ones, another eaten card needs three, and two over is no ù.
        most = min(5, left - 3 * count(eaten & ~card))
        options = [m for m in options if count(m) <= most and left - count(m) != 2]
        for narrowed, meld in self._given(layout, hand, options):
            yield from self._with_melds(narrowed, hand, size, used | meld, may_leave_one)
        if card and not eaten and may_leave_one:
            yield from self._with_melds(layout, hand, size, used | card, False)

    def _with_u_khan(
        self, layout: Layout, hand: Holding, used: int, open_cards: int
    ) -> Iterator[Layout]:
        """Add cards that are kin to none before: first those that the hand must hold."""
        sure = hand.must_hold(layout) & ~used
        if count(used) == hand.size:
            yield layout
        elif count(used) + count(ranks_held(open_cards, 1)) >= hand.size:
            cards = FRENCH.from_mask(open_cards & lowest(sure) if sure else open_cards)
            for narrowed, card in self._given(layout, hand, [card.mask for card in cards]):
                rest = open_cards & ~kin_of(card)
                yield from self._with_u_khan(narrowed, hand, used | card, rest)
                open_cards &= ~card

    def _given(
        self, layout: Layout, hand: Holding, options: list[int]
    ) -> Iterator[tuple[Layout, int]]:
        """Yield a layout for each of the *options* that the hand can have, the likeliest first."""
        own = hand.must_hold(layout) | hand.eaten
        order = [(3 * count(m & ~own) + self._dice.below(8), m) for m in options]
        for _, cards in sorted(order):
            if self._trials_left == 0:
                return
            self._trials_left -= 1
            narrowed = layout.copy()
            if narrowed.confine(cards & ~hand.eaten, hand.places):
                yield narrowed, cards

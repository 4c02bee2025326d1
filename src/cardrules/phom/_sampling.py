"""Draws deals of Phỏm that give a view, each as likely as any other.

It is Karp and Luby's method: give each eaten card in a hidden hand two partners, deal the rest
at random, and correct for the hands that could have been reached by several choices of partners.
"""

from collections.abc import Sequence
from typing import Final

from cardrules._errors import CardRulesError, DealError
from cardrules.cards import FRENCH, Card, CardSet, Dice
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, count, index_of
from cardrules.core._secrets import UNSEEN, Secrets, shares_of, stock_of
from cardrules.core._sight import Sight, view_at
from cardrules.core._table import SPECTATOR
from cardrules.deduction import _sampling
from cardrules.deduction._following import Deed, deeds_to
from cardrules.deduction._sampling import NO_DEAL
from cardrules.melds.masks import can_separate, meldable, partners
from cardrules.phom._hands import is_u_khan, keeps_eaten
from cardrules.phom._play import PACK, Phom

_MOST_ATTEMPTS: Final = 2_000_000
_PATIENCE: Final = 500
"""After so many attempts, each hand is tried alone, in case it has no legal past at all."""
_MOST_MISFITS: Final = 200
"""A whole deal for a real view fails only on a chance ù khan, so never this often in a row."""
_FEWEST_TRIES: Final = 1000
_MOST_TRIES: Final = 300_000
_ODDS_OF_A_DRAW: Final = [1, 2, 4, 7]
"""By the eaten cards in a hand: one in so many of its others, at worst, can be the one drawn."""


def _backings(known: Mask, needy: Mask, hidden: Small, unseen: Mask) -> list[int]:
    """Return the backings of a hand. Where *known* cards help, all are made up to one size."""
    if known == needy or not needy:
        return partners(unseen, needy)
    ways = {way & unseen for way in partners(unseen | known, needy)}
    ways = {way for way in ways if count(way) <= hidden}
    if 0 in ways:
        return [0]
    cards = [card.mask for card in FRENCH.from_mask(unseen)]
    for size in range(max([int(count(way)) for way in ways], default=0)):
        short = {way for way in ways if count(way) == size}
        ways = ways - short | {way | card for way in short for card in cards if not way & card}
    return sorted(ways)


class Past:
    """A *seat* at a *table*, after its share of the *deeds*, with ``hidden`` cards yet unseen.

    Each of its ``backings`` is a way for *unseen* cards, with those *known*, to give the ``needy``
    ones, which were eaten, a meld of three each. One that *is_khan* was dealt an ù khan.
    """

    def __init__(
        self, table: Phom, seat: Small, deeds: list[Deed], known: Mask, unseen: Mask, is_khan: bool
    ) -> None:
        first: Phom = deeds[0].table if deeds else table
        self.seat: Final = seat
        self.known: Final = known
        self.hidden: Final = table.hand_size(seat) - count(known)
        self.needy: Final = table.eaten(seat) if self.hidden else NO_CARDS
        self.backings: Final = _backings(known, self.needy, self.hidden, unseen)
        self.free: Final[Small] = self.hidden - count(self.backings[0]) if self.backings else -1
        self._deeds: Final = [deed for deed in deeds if deed.seat == seat]
        self._is_khan: Final = is_khan
        self._has_no_meld: Final = first.has_shed_melds(seat)  # as a position may say

    def stands_alone(self) -> bool:
        """Say whether it is quicker to draw this hand by itself, and reject a clash."""
        return self.free <= 1 or self._is_khan

    def most_tries(self) -> int:
        """Return how often to try this hand alone: far more than it takes if it has any past."""
        tries = _MOST_TRIES if self._is_khan else _FEWEST_TRIES
        for deed in self._deeds:
            if deed.move.verb == "draw":
                tries *= _ODDS_OF_A_DRAW[count(deed.table.eaten(self.seat))]
        return min(tries, _MOST_TRIES)

    def backing(self, dice: Dice) -> Mask:
        """Return one of its backings."""
        return self.backings[dice.below(len(self.backings))]

    def dealt(self, hidden: Mask, dice: Dice, stock: bytearray) -> Mask:
        """Return a hand as dealt that leads to these *hidden* cards, or nothing to reject them.

        The cards were found by way of a backing, so they are kept with a chance of one in the
        number of backings that they hold. Then each draw is undone with any card that it could
        have brought, which is written into the *stock*.
        """
        ways: Small = 0
        for backing in self.backings:
            ways += int(not backing & ~hidden)
        if ways > 1 and dice.below(ways):
            return NO_CARDS
        hand = self.known | hidden
        for deed in reversed(self._deeds):
            table: Phom = deed.table
            verb, eaten = deed.move.verb, table.eaten(self.seat)
            if verb == "draw":
                card = dice.pick(hand & ~eaten)
                hand, stock[table._stock_used] = hand & ~card, index_of(card)
                if not keeps_eaten(hand, eaten):
                    return NO_CARDS
            elif verb == "eat":
                hand &= ~table.offered
            else:
                hand |= deed.move.mask
                if verb == "discard" and table.owed_first(hand) is not None:
                    return NO_CARDS
        if self._has_no_meld and meldable(hand):
            return NO_CARDS
        return hand if not self._is_khan or is_u_khan(hand) else NO_CARDS


class Sampling(_sampling.Sampling):
    """Deals the hidden hands as they stand, and works each back to the deal."""

    def __init__(self, view: Sight) -> None:
        super().__init__(view)
        table: Phom = self.table
        deeds, seats, turn = deeds_to(table), range(table.players), table.turn
        stock, held = self.seen._stock, [int(table.hand(seat, self.seen)) for seat in seats]
        known = held if table._outcome is None else list(table._outcome.shown)
        places = [at for at in range(table._stock_used, len(stock)) if stock[at] == UNSEEN]
        unseen = PACK & ~table.gone & ~self.seen.in_stock(bit(len(stock)) - 1)
        for cards in known:
            unseen &= ~cards
        # Only an ù khan takes the turn from the starter, or from an ù khan in the viewer's hand.
        is_outranked = self.hand != 0 and is_u_khan(self.hand)
        has_khan = not table.gone and not deeds and table.rules.u_khan
        has_khan = has_khan and (is_outranked or turn != table.first_down)
        others = [seat for seat in seats if seat != self.viewer]
        pasts = [Past(table, s, deeds, known[s], unseen, has_khan and s == turn) for s in others]
        needy: Mask = sum([past.needy for past in pasts])
        is_possible = (
            len(places) + sum([past.hidden for past in pasts]) == count(unseen)
            and all([past.free >= 0 for past in pasts])
            and can_separate(unseen | sum([past.known for past in pasts if past.needy]), needy)
        )
        self.most_attempts = _MOST_ATTEMPTS if is_possible else 0
        self._alone: Final = [past for past in pasts if past.stands_alone()]
        self._together: Final = [past for past in pasts if not past.stands_alone()]
        self._dealt: Final = [int(self.seen.dealt(seat)) for seat in seats]
        self._first: Final = deeds[0] if deeds else None
        self._unseen: Final = unseen
        self._places: Final = places
        self._misfits = 0
        self._attempts: Small = 0

    def attempt(self, dice: Dice) -> Secrets | None:
        dealt, stock, left = list(self._dealt), bytearray(self.seen._stock), self._unseen
        self._attempts += 1
        if self._attempts == _PATIENCE:
            for past in self._together:
                self._draw_alone(past, dice, dealt, stock)
        backings: list[int] = []
        for past in self._together:
            backing = past.backing(dice)
            if backing & ~left:
                return None
            backings.append(backing)
            left &= ~backing
        for past in self._alone:
            hidden = self._draw_alone(past, dice, dealt, stock)
            if hidden & ~left:
                return None
            left &= ~hidden
        for at, past in enumerate(self._together):
            free = dice.some(left, past.free)
            left &= ~free
            dealt[past.seat] = past.dealt(backings[at] | free, dice, stock)
            if not dealt[past.seat]:
                return None
        for place in self._places:
            card = dice.pick(left)
            stock[place], left = index_of(card), left & ~card
        secrets = Secrets(shares_of(dealt), bytes(stock))
        self._misfits = 0 if self._opens_alike(secrets) else self._misfits + 1
        if self._misfits > _MOST_MISFITS:
            raise CardRulesError(NO_DEAL)
        return None if self._misfits else secrets

    def _opens_alike(self, secrets: Secrets) -> bool:
        """Say whether no chance ù khan would have changed the first turn, or its action."""
        first = self._first
        table: Phom = self.table if first is None else first.table
        if not _sampling.announces_alike(table, secrets):
            return False
        hand = secrets.dealt(table.turn)
        return first is None or table.why_not(table.turn, hand, first.move) is None

    def _draw_alone(self, past: Past, dice: Dice, dealt: list[int], stock: bytearray) -> Mask:
        """Return hidden cards that have a legal past, as if no other hand were hidden."""
        for _ in range(past.most_tries()):
            backing = past.backing(dice)
            hidden = backing | dice.some(self._unseen & ~backing, past.free)
            dealt[past.seat] = past.dealt(hidden, dice, stock)
            if dealt[past.seat]:
                return hidden
        raise CardRulesError(NO_DEAL)


def deal_round(
    table: Phom, known: Sequence[CardSet], top: Sequence[Card | None], dice: Dice
) -> Secrets:
    """Return the secrets of a position, round the *known* cards and the *top* of its stock."""
    for card in top:
        if card is not None and card.mask & table.gone:
            raise DealError(f"the stock has {card}, which has been eaten")
    stock = stock_of(top, table.stock_size)
    seen = view_at(table, Secrets(shares_of([hand.mask for hand in known]), stock), SPECTATOR)
    try:
        return Sampling(seen).draw(dice)
    except CardRulesError:
        raise DealError("no way to deal the ?? cards fits the eaten cards and the melds") from None

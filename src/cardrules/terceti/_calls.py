"""The calls of Terceti as the rules read them, and what they have told the table."""

import struct
from collections.abc import Callable
from typing import Final, Literal, TypeAlias, final

from cardrules.cards import SPANISH, CardSet, Suit
from cardrules.cards.masks import NO_CARDS, Mask, Small, among, bit, index_of, together
from cardrules.core import Move
from cardrules.terceti._declarations import CLAIM_BITS, spoken, tercet_cards, worth
from cardrules.terceti._result import Declaration
from cardrules.terceti._scoring import Pair, added, only_for

Calling: TypeAlias = Literal["early", "declare", "ask"]

_TWO_NUMBERS: Final[Callable[[int, int], bytes]] = struct.Struct("<2q").pack


@final
class Declaring(Move):
    """The move of ``declare``."""

    __slots__ = ()


@final
class Asking(Move):
    """The move of asking a ``declarer`` which cards it lacks."""

    __slots__ = ("declarer",)

    def __init__(self, declarer: int) -> None:
        super().__init__(NO_CARDS)
        self.declarer: Final = declarer


@final
class Told:
    """What the calls have made public.

    That is the suit ``searched`` with "a cercar-les", every seat's ``claims``, each pair's
    ``points`` for them, and the missing cards ``named``.
    """

    __slots__ = ("claims", "named", "points", "searched")

    def __init__(self, searched: Mask, claims: Mask, points: Pair, named: Mask) -> None:
        self.searched: Final = searched
        self.claims: Final = claims
        self.points: Final = points
        self.named: Final = named

    def with_search(self, suit: Mask) -> "Told":
        """Return what is known once the opener has said "a cercar-les" in a *suit*."""
        return Told(suit, self.claims, self.points, self.named)

    def with_claim(self, seat: Small, claim: Mask) -> "Told":
        """Return what is known once *seat* has declared."""
        claims = together(self.claims, claim << CLAIM_BITS * seat)
        points = added(self.points, only_for(seat, worth(claim)))
        return Told(self.searched, claims, points, self.named)

    def with_answer(self, missing: Mask) -> "Told":
        """Return what is known once a declarer has named its *missing* cards."""
        return Told(self.searched, self.claims, self.points, together(self.named, missing))

    def claim(self, seat: Small) -> Mask:
        """Return what *seat* has declared."""
        return among(self.claims >> CLAIM_BITS * seat, bit(CLAIM_BITS) - 1)

    def named_by(self, seat: Small) -> Mask:
        """Return the cards that *seat* has named. No two seats have tercets of one rank."""
        return among(self.named, tercet_cards(self.claim(seat)))

    def shown_with(self, opener: Small) -> bytes:
        """Return, for a seat's key, the *opener* and what the calls' own words leave unsaid."""
        return _TWO_NUMBERS(4 * self.claims + opener, self.named)

    def cercar(self) -> Suit | None:
        """Return the suit searched."""
        return SPANISH.at(index_of(self.searched)).suit if self.searched else None

    def declarations(self) -> tuple[tuple[Declaration, ...], ...]:
        """Return each seat's declarations."""
        return tuple([spoken(self.claim(seat)) for seat in range(4)])

    def missing_cards(self) -> tuple[CardSet, ...]:
        """Return the cards that each seat has named."""
        return tuple([SPANISH.from_mask(self.named_by(seat)) for seat in range(4)])


NOTHING_TOLD: Final = Told(NO_CARDS, 0, (0, 0), NO_CARDS)

"""Which cards may be played to a trick of Hearts."""

from typing import Final, final

from cardrules._native import i64
from cardrules.cards._bits import lowest
from cardrules.cards._cards import FRENCH, Card
from cardrules.cards._faces import Suit
from cardrules.core._refusals import MUST_FOLLOW_SUIT
from cardrules.core._violations import Violation
from cardrules.hearts import _refusals as refuse
from cardrules.hearts._rules import PACKS, Rules
from cardrules.tricks._play import if_able

CLUBS: Final[i64] = FRENCH._suit_mask(Suit.CLUBS)
HEARTS: Final[i64] = FRENCH._suit_mask(Suit.HEARTS)
QUEEN: Final[i64] = FRENCH.card("QS")._bit
JACK: Final[i64] = FRENCH.card("JD")._bit
PENALTY_CARDS: Final[i64] = HEARTS | QUEEN


@final
class Duties:
    """The rules of play under some options."""

    __slots__ = ("_any_club", "_any_discard", "_spare_queen", "_waiting", "breakers", "lowest_club")

    def __init__(self, rules: Rules) -> None:
        pack: i64 = PACKS[rules.players].mask
        self.lowest_club: Final = FRENCH._at(lowest(pack & CLUBS & ~FRENCH.card("AC")._bit))
        self.breakers: Final[i64] = PENALTY_CARDS if rules.queen_breaks_hearts else HEARTS
        waiting: i64 = HEARTS if rules.lead_queen_unbroken else PENALTY_CARDS
        self._waiting: Final[i64] = waiting if rules.must_break_hearts else 0
        self._spare_queen: Final = rules.hearts_instead_of_queen
        self._any_club: Final = rules.open_any_club
        self._any_discard: Final = rules.first_trick_points

    def limit(self, hand: i64, led: i64, gone: i64, is_first_trick: bool) -> i64:
        """Return the cards of *hand* that may be played.

        *led* is the suit led, if any, and *gone* is every card played.
        """
        if led:
            if not is_first_trick or hand & led or self._any_discard:
                return if_able(hand, led)
            return hand & ~PENALTY_CARDS or if_able(hand, HEARTS)
        if is_first_trick:
            return hand & (CLUBS if self._any_club else self.lowest_club._bit)
        if gone & self.breakers or (self._spare_queen and not hand & ~PENALTY_CARDS):
            return hand
        return if_able(hand, ~self._waiting)

    def explain(
        self, seat: int, card: Card, playable: i64, led: Suit | None, is_first_trick: bool
    ) -> Violation:
        """Return the violation of playing *card* where :meth:`limit` gave only *playable*."""
        if led is not None:
            if playable & FRENCH._suit_mask(led):
                return MUST_FOLLOW_SUIT(seat=seat, suit=led)
            return refuse.NO_POINTS_ON_FIRST_TRICK(seat=seat, card=card)
        if not is_first_trick:
            return refuse.HEARTS_NOT_BROKEN(seat=seat, card=card)
        if self._any_club:
            return refuse.MUST_LEAD_A_CLUB(seat=seat)
        return refuse.MUST_LEAD_LOWEST_CLUB(seat=seat, card=self.lowest_club)


_latest: Final[list[tuple[object, Duties]]] = [(None, Duties(Rules()))]


def duties_under(rules: Rules) -> Duties:
    """Return the duties under *rules*. Deals in a row share them, which keeps them in cache."""
    known, duties = _latest[0]
    if known is not rules:
        duties = Duties(rules)
        _latest[0] = rules, duties
    return duties

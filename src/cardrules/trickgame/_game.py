"""What a trick game states for itself."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from typing_extensions import override

from cardrules.cards import FRENCH, Card, RankOrder, Suit
from cardrules.cards.masks import Mask
from cardrules.core import CARD_NOT_PLAYABLE, DealError, Game, Parts, Reader, Setup, Violation
from cardrules.kit import CardActions
from cardrules.trickgame._actions import Bid, plays_under, read_bid
from cardrules.trickgame._drawing import Drawing
from cardrules.trickgame._encoding import MOST_SEATS, Encoding
from cardrules.trickgame._events import Secrecy
from cardrules.trickgame._play import TrickSoFar
from cardrules.trickgame._state import State, begin
from cardrules.trickgame._unseen import Detective, Sampling
from cardrules.tricks.masks import follow_suit


class TrickGame(Game):
    """A game in which up to eight seats are dealt equal hands, may bid, and play them to tricks.

    The highest trump wins a trick, or else the highest card of the suit led, and its seat leads
    next. A subclass sets ``name``, ``title`` and ``presets``, and writes :meth:`points`.
    """

    order: ClassVar[RankOrder] = RankOrder(FRENCH, [*range(2, 14), 1])
    """The pack, and how its cards rank: by default the French pack, aces high."""
    bids: ClassVar[Sequence[int]] = ()
    """The numbers that can be bid, at most 127. If any can, each seat bids once, leader first."""
    points_range: ClassVar[tuple[int, int]] = (-1000, 1000)
    """The least and the most that a seat can score in a deal, which OpenSpiel asks for."""

    parts = Parts(
        secrecy=Secrecy, drawing=Drawing, detective=Detective, sampling=Sampling, encoding=Encoding
    )

    def points(self, state: State) -> Iterable[int]:
        """Return each seat's points for a deal whose last trick has been played."""
        raise NotImplementedError

    def trump(self, rules: Any, start: Any) -> Suit | None:
        """Return the suit of trumps in the deal with this *start*. By default there is none."""
        return None

    def leader(self, rules: Any, start: Any) -> int:
        """Return the seat that bids and leads first: by default seat 0, and then each in turn."""
        number: int = start.deal_number
        return (number - 1) % self.dealing.players(rules)

    def may_play(self, hand: Mask, trick: TrickSoFar) -> Mask:
        """Return the cards of *hand* that may be played: by default, follow suit if you can.

        A card that one hand may not play must stay unplayable when the hand has more cards.
        """
        return follow_suit(hand, trick.led)

    def why_not(self, seat: int, card: Card, is_lead: bool, is_first_trick: bool) -> Violation:
        """Return why :meth:`may_play` forbids *card*, where that is no failure to follow suit."""
        return CARD_NOT_PLAYABLE(seat=seat, card=card)

    def may_bid(self, rules: Any, start: Any, earlier: tuple[int, ...]) -> Iterable[int]:
        """Return those of ``bids`` that may follow the *earlier* ones: by default, all."""
        return self.bids

    def winners(self, state: State) -> Iterable[int]:
        """Return who wins if this finished deal ends the match: by default, at ``max_deals``."""
        return state._by_default()

    @override
    def begin(self, setup: Setup) -> State:
        if len(setup.hands) > MOST_SEATS or len(set(map(len, setup.hands))) != 1:
            raise DealError(f"{self.title} must deal equal hands to at most {MOST_SEATS} seats")
        return begin(setup)

    @cached_property
    def verbs(self) -> Mapping[str, Reader]:  # type: ignore[override]
        """``play``, and ``bid`` in a game with bids."""
        return {"play": self._plays.read, **({"bid": read_bid} if self.bids else {})}

    @cached_property
    def _plays(self) -> CardActions:
        return plays_under(self.order)

    @cached_property
    def _bids(self) -> tuple[Bid, ...]:
        return tuple(map(Bid, self.bids))

    def _states(self, rule: str) -> bool:
        """Say whether the game has its own version of a method."""
        return getattr(type(self), rule) is not getattr(TrickGame, rule)

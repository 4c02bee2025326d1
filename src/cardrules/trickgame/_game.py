"""What a trick game states for itself."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar

from typing_extensions import override

from cardrules.cards import Card, Mask, Suit
from cardrules.core import Action, CardPlayed, Event, Game, Phrase, Spot, Step, Violation, _events
from cardrules.core._events import CardDrawn, CardTurned, PickedUp, TrickWon, cards_drawn
from cardrules.core._refusals import CARD_NOT_PLAYABLE
from cardrules.kit._action_tables import CardActions
from cardrules.kit._trick_fields import last_trick_spot, trick_events, trick_spots
from cardrules.trickgame._actions import Bid, BidMade, Play
from cardrules.trickgame._encoding import Encoding
from cardrules.trickgame._play import TrickSoFar, TrickTable
from cardrules.trickgame._state import Position, State, View
from cardrules.trickgame._unseen import Detective, Sampling, StockDetective
from cardrules.tricks.masks import follow_suit

_TRUMPS = Phrase("trumps: {suit}", "chủ: {suit}", "trumfos: {suit}")
_TURNED = Phrase("turned up", "lá lật", "carta girada")
_BID = Phrase("bid: {number}", "xướng: {number}", "aposta: {number}")
_TRICKS = Phrase("tricks: {number}", "số vòng ăn: {number}", "jugades: {number}")


class TrickGame(Game):
    """A game in which up to eight seats are dealt equal hands, may bid, and play them to tricks.

    The highest trump wins a trick, or else the highest card of the suit led, and its seat leads
    next. A subclass sets ``name``, ``title`` and ``presets``, and writes :meth:`points`.
    """

    bids: ClassVar[Sequence[int]] = ()
    """The numbers that can be bid, at most 127. If any can, each seat bids once, leader first."""
    turns_trump: ClassVar[bool] = False
    """Whether the next card after the deal, if one is left, is turned up to make trumps."""
    draws: ClassVar[bool] = False
    """Whether each seat draws after a trick: its winner first, and any turned card last."""

    table = TrickTable
    _state_type, _view_type = State, View
    _encoding, _position_type = Encoding, Position

    def __init_subclass__(cls) -> None:
        cls.has_stock = cls.turns_trump or cls.draws
        cls._detective = StockDetective if cls.has_stock else Detective
        cls._sampling = None if cls.draws else Sampling
        of_stock = (CardTurned, CardDrawn, PickedUp) if cls.has_stock else ()
        cls._event_types = (BidMade, CardPlayed, TrickWon, *of_stock)

    def points(self, state: State) -> Iterable[int]:
        """Return each seat's points for a deal whose last trick has been played."""
        raise NotImplementedError

    def trump(self, rules: Any, start: Any) -> Suit | None:
        """Return the suit of trumps, if no card is turned for it. By default there is none."""
        return None

    def leader(self, rules: Any, start: Any) -> int:
        """Return the seat that bids and leads first: by default seat 0, and then each in turn."""
        number: int = start.deal_number
        return (number - 1) % self.players(rules)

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
        return state._table.winners(state.scores)

    @override
    def spots(self, view: View, language: str) -> Iterator[Spot]:
        """Show the trumps, the trick, and each seat's bid and tricks."""
        if view.trump is not None:
            yield Spot(_TRUMPS.describe(language, suit=view.trump))
        if view.turned is not None and view._table.face_up:
            yield Spot(_TURNED.describe(language), (view.turned,))
        yield from trick_spots(view.trick, view.leader, len(view.bids), language)
        for seat, (bid, won) in enumerate(zip(view.bids, view.tricks_won, strict=True)):
            if bid is not None:
                yield Spot(_BID.describe(language, number=bid), seat=seat)
            if won:
                yield Spot(_TRICKS.describe(language, number=won), seat=seat)
        if view.tricks:
            yield last_trick_spot(view.tricks[-1], language)

    @cached_property
    def actions(self) -> Sequence[type[Action]]:  # type: ignore[override]
        """:class:`Play`, and :class:`Bid` in a game with bids."""
        return (Play, Bid) if self.bids else (Play,)

    @override
    def _events(self, step: Step) -> Iterator[Event]:
        if isinstance(step.action, Bid):
            yield BidMade(step.ply, step.seat, step.action.number)
        else:
            yield from trick_events(step)
            yield from cards_drawn(step)
            yield from _events.cards_picked_up(step)

    @cached_property
    def _plays(self) -> CardActions:
        return CardActions(self.order, Play)

    @cached_property
    def _bids(self) -> tuple[Bid, ...]:
        return tuple(map(Bid, self.bids))

    def _states(self, rule: str) -> bool:
        """Say whether the game has its own version of a method."""
        return getattr(type(self), rule) is not getattr(TrickGame, rule)

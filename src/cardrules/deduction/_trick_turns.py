"""What each card played to a trick tells of its player's other cards."""

from collections.abc import Iterable, Sequence
from typing import Any, Final, final

from cardrules.cards import Suit
from cardrules.cards.masks import (
    NO_CARDS,
    Mask,
    Small,
    count,
    holds,
    lowest,
    together,
    without,
    without_lowest,
)
from cardrules.core._action import Hidden
from cardrules.core._move import move_of
from cardrules.deduction._placing import Placing
from cardrules.kit._calling import next_seat
from cardrules.kit._duties import Duties
from cardrules.kit._shared_moves import RankedCard
from cardrules.tricks.masks import beaten_by


@final
class Turn:
    """The play at index ``step``, of ``card`` by ``seat``, and how the trick stood before it."""

    __slots__ = ("card", "gone", "led", "led_suit", "seat", "step", "taken", "winning")

    def __init__(
        self,
        step: int,
        seat: Small,
        card: RankedCard,
        after: "Turn | None",
        taken: Mask,
        winning: Mask,
    ) -> None:
        self.step: Final = step
        self.seat: Final = seat
        self.card: Final = card
        self.gone: Final[Mask] = NO_CARDS if after is None else after.gone | after.card.cards
        self.taken: Final = taken
        self.winning: Final = winning
        is_lead = after is None or self.gone == taken
        self.led: Final[Mask] = (
            NO_CARDS if after is None or is_lead else after.led or after.card.suit
        )
        self.led_suit: Final[Suit | None] = (
            None if after is None or is_lead else after.led_suit or after.card.card.suit
        )

    def ruled_out(self, duties: Duties, cards: Mask) -> Mask:
        """Return those of *cards* that would each have made this play illegal, if held."""
        card, others = self.card.cards, without(cards, self.gone | self.card.cards)
        barring = NO_CARDS
        if not self.is_legal_from(duties, others | card):
            while others:
                if not self.is_legal_from(duties, lowest(others) | card):
                    barring |= lowest(others)
                others = without_lowest(others)
        return barring

    def is_legal_from(self, duties: Duties, hand: Mask) -> bool:
        """Say whether a seat with this *hand* could have made the play."""
        playable = duties.playable(hand, self.led, self.winning, self.gone, self.taken)
        return holds(playable, self.card.cards)


def turns(steps: Iterable[Any], duties: Duties, players: Small, opener: Small) -> list[Turn]:
    """Return each play among pairs of a seat and an action. A seat of ``None`` is worked out.

    They end at a play out of turn or face down, after which nothing can be told.
    """
    found: list[Turn] = []
    last: Turn | None = None
    turn = leader = winner = opener
    taken = winning = NO_CARDS
    for step, (seat, action) in enumerate(steps):
        card = move_of(action)
        if not isinstance(card, RankedCard):
            if isinstance(action, Hidden) and action.verb == "play":
                break
            continue
        if seat is not None and seat != turn:
            break
        last = Turn(step, turn, card, last, taken, winning)
        found.append(last)
        if turn == leader or holds(winning, card.cards):
            winner, winning = turn, beaten_by(card.suit, card.higher, duties.trumps)
        turn = next_seat(turn, players)
        if turn == leader:
            turn = leader = winner
            taken, winning = last.gone | card.cards, NO_CARDS
    return found


def hands_played(
    steps: Sequence[Any], duties: Duties, cards: Mask, players: Small, opener: Small
) -> list[int] | None:
    """Return what each seat played, if the steps play all *cards*, once each and evenly shared.

    A card belongs to the seat named with it, even out of turn, and otherwise to the seat in turn.
    """
    hands = [0] * players
    turn = leader = winner = opener
    winning, is_in_turn = NO_CARDS, True
    for step in steps:
        card, named = move_of(step[1]), step[0]
        if not isinstance(card, RankedCard) or not cards:
            continue
        seat: Small = turn if named is None else named
        is_in_turn = is_in_turn and seat == turn
        if not holds(cards, card.cards) or seat >= players or (named is None and not is_in_turn):
            return None
        hands[seat] = together(hands[seat], card.cards)
        cards = without(cards, card.cards)
        if turn == leader or holds(winning, card.cards):
            winner, winning = turn, beaten_by(card.suit, card.higher, duties.trumps)
        turn = next_seat(turn, players)
        if turn == leader:
            turn = leader = winner
    return None if cards or len({int(count(hand)) for hand in hands}) > 1 else hands


@final
class TrickClues:
    """For each seat, what it has ``played``, and which unplayed ``cards`` are ``allowed`` it."""

    __slots__ = ("allowed", "cards", "played")

    def __init__(self, plays: list[Turn], duties: Duties, cards: Mask, players: int) -> None:
        played, allowed = [0] * players, [int(cards)] * players
        unplayed = cards
        for play in plays:
            played[play.seat] |= int(play.card.cards)
            allowed[play.seat] &= ~int(play.ruled_out(duties, cards))
            unplayed = without(unplayed, play.card.cards)
        self.played: Final = played
        self.cards: Final = unplayed
        self.allowed: Final = [some & unplayed for some in allowed]

    def give(self, seat: int, cards: Mask) -> None:
        """Note that any of *cards* still unplayed are with *seat*."""
        for other in range(len(self.allowed)):
            if other != seat:
                self.deny(other, cards)

    def placing(self, sizes: list[int]) -> Placing:
        """Return the ways to give the seats these many cards, besides those that they played."""
        played, seats = self.played, range(len(sizes))
        return Placing(
            self.cards | sum(set(played)),
            [sizes[seat] + int(count(played[seat])) for seat in seats],
            [self.allowed[seat] | played[seat] for seat in seats],
        )

    def deny(self, seat: int, cards: Mask) -> None:
        """Note that none of *cards* is with *seat*."""
        self.allowed[seat] &= ~int(cards)

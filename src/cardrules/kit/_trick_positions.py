"""What a position of any trick game says, and how it is read."""

from collections.abc import Iterable
from typing import Any

import attrs

from cardrules._checks import listed, one_of
from cardrules._errors import DealError
from cardrules._language import fold
from cardrules.cards import Card, CardSet, Pack, Suit
from cardrules.core._positions import Facts, Position


@attrs.frozen(kw_only=True)
class TrickPosition(Position):
    """The ``trick`` in progress, each seat's ``voids``, and the cards ``played`` before it."""

    trick: tuple[Card, ...]
    voids: tuple[tuple[Suit, ...], ...]
    played: CardSet

    def _places(self) -> Iterable[tuple[str, Iterable[Card]]]:
        return ("the trick", self.trick), ("the finished tricks", self.played)


def trick_facts(facts: Facts, may_be_empty: bool = False) -> dict[str, Any]:
    """Return the fields of a :class:`TrickPosition`, but for ``played``, checked."""
    trick, players = facts.pack.sequence(facts.get("trick", "")), facts.players
    if len(trick) >= players:
        raise DealError(f"a trick in progress has fewer than {players} cards, not {len(trick)}")
    most = facts.hand_sizes[facts.turn]
    if not most and not may_be_empty:
        raise DealError(f"it is seat {facts.turn}'s turn, but its hand is empty")
    for back in range(1, players):
        seat, wanted = (facts.turn - back) % players, most - (back <= len(trick))
        if facts.hand_sizes[seat] != wanted:
            raise DealError(
                f"seat {seat}'s hand has {facts.hand_sizes[seat]} cards, but must have {wanted}: "
                f"seat {facts.turn} is to play with {most}, and the trick has {len(trick)}"
            )
    voids = facts.by_seat("voids", lambda suits: _suits(facts.pack, suits))
    for seat, card in enumerate(trick, facts.turn - len(trick)):
        if card.suit in voids[seat]:
            raise DealError(f"seat {seat % players} played {card}, but is void in {card.suit}")
    return {"turn": facts.turn, "hand_sizes": facts.hand_sizes, "trick": trick, "voids": voids}


def _suits(pack: Pack, given: object) -> tuple[Suit, ...]:
    """Read suits by their names or their letters."""
    words = given.replace(",", " ").split() if isinstance(given, str) else listed("voids", given)
    letters = dict(zip(fold(pack._faces.suit_letters), pack.suits, strict=True))
    names = [
        letters.get(fold(word), fold(word)) if isinstance(word, str) else word for word in words
    ]
    suits = {one_of("suit", name, pack.suits) for name in names}
    return tuple(suit for suit in pack.suits if suit in suits)


def all_played(facts: Facts, in_use: CardSet, named: CardSet, field: str) -> CardSet:
    """Return the cards of the finished tricks, in a game that deals out all that are *in_use*.

    With no ``??`` they are all the rest. Otherwise they must have been *named*, in a *field*.
    """
    trick = facts.pack.sequence(facts.get("trick", ""))
    wanted = len(in_use) - sum(facts.hand_sizes) - len(trick)
    if wanted < 0:
        raise DealError(f"the hands are too long for a pack of {len(in_use)} cards")
    if facts.is_whole:
        return named | in_use - facts.pack.from_mask(facts.held) - set(trick)
    if len(named) != wanted:
        raise DealError(
            f"with ?? in the hands, {field} must name the {wanted} cards of the finished tricks, "
            f"not {len(named)}"
        )
    return named

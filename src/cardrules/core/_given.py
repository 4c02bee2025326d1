"""Hands that a caller or a record gives, whole or in part."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, final

from cardrules._checks import listed
from cardrules._errors import DealError
from cardrules.cards import Card, CardSet, Pack, deal, shuffle
from cardrules.cards.masks import Mask
from cardrules.core._rules import Rules
from cardrules.core._setup import Start

if TYPE_CHECKING:
    from cardrules.core._game import Game


@final
class KnownCards:
    """The known cards of each hand, and its size: ``None`` for a hand that is not given."""

    __slots__ = ("hands", "is_whole", "sizes")

    def __init__(self, pack: Pack, given: object) -> None:
        hands: list[CardSet] = []
        sizes: list[int | None] = []
        is_whole = True
        for hand in listed("hands", given):
            cards = [] if hand is None else pack._read(hand)
            hands.append(_hand_of(pack, len(hands), cards))
            sizes.append(None if hand is None else len(cards))
            is_whole = is_whole and hand is not None and len(hands[-1]) == len(cards)
        self.hands: Final = tuple(hands)
        self.sizes: Final = tuple(sizes)
        self.is_whole: Final = is_whole

    def filled(
        self, game: "Game", rules: Rules, start: Start, seed: str, fields: Mapping[str, Any]
    ) -> tuple[CardSet, ...] | None:
        """Return the hands with the seed's cards in their gaps; ``None`` if all are gaps."""
        if self.is_whole:
            return self.hands
        check_hands(game, rules, start, self.hands, self.sizes)
        game.dealing.check_fields(rules, self.hands, fields)
        if not any(self.hands):
            return None
        placed = [card for hand in self.hands for card in hand]
        placed += [card for field in fields.values() if isinstance(field, tuple) for card in field]
        shuffled = shuffle(game.dealing.cards(rules), seed, start.deal_number)
        wanted = game.dealing.hand_sizes(rules, start)
        gaps = [size - len(hand) for size, hand in zip(wanted, self.hands, strict=True)]
        extra = deal([card for card in shuffled if card not in placed], gaps)[0]
        return tuple([hand | list(more) for hand, more in zip(self.hands, extra, strict=True)])


def _hand_of(pack: Pack, seat: int, cards: list[Card | None]) -> CardSet:
    mask: Mask = 0
    for card in cards:
        if card is not None:
            if mask & card._bit:
                raise DealError(f"{card} is dealt twice to seat {seat}")
            mask |= card._bit
    return CardSet(pack, mask)


def check_hands(
    game: "Game",
    rules: Rules,
    start: Start,
    hands: tuple[CardSet, ...],
    sizes: Sequence[int | None],
) -> None:
    """Refuse hands that no deal gives. *sizes* count their unknown cards too, where known."""
    dealing = game.dealing
    wanted = dealing.hand_sizes(rules, start)
    if len(hands) != len(wanted):
        raise DealError(f"there are {len(wanted)} seats, but {len(hands)} hands")
    pack = dealing.cards(rules)._mask
    dealt: Mask = 0
    for seat, hand in enumerate(hands):
        mask = hand._mask
        if mask & dealt:
            card = next(iter(CardSet(game.pack, mask & dealt)))
            other = [card in held for held in hands].index(True)
            raise DealError(f"{card} is dealt twice, to seat {other} and to seat {seat}")
        if mask & ~pack:
            extra = CardSet(game.pack, mask & ~pack)
            raise DealError(f"seat {seat} is dealt {extra}, not in the pack for {len(wanted)}")
        dealt |= mask
    for seat, size in enumerate(sizes):
        if size is not None and size != wanted[seat]:
            fault = "short" if size < wanted[seat] else "long"
            raise DealError(
                f"seat {seat}'s hand is too {fault}: it has {size} cards, not {wanted[seat]}"
                + dealing.hand_size_hint(start)
            )

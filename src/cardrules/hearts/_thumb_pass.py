"""Which cards a competent player passes. Cards are ladders."""

from cardrules.cards.masks import (
    NO_CARDS,
    Mask,
    Small,
    among,
    count,
    holds,
    lowest,
    suits_of,
    together,
    without,
    without_lowest,
)
from cardrules.hearts._ladders import (
    HEARTS,
    JACK,
    JACK_TAKERS,
    LOW_SPADES,
    QUEEN,
    SPADES,
    height,
    suit_number,
)


def three_worst(hand: Mask, wants_jack: bool) -> Mask:
    """Return the three cards to pass, each the worst of those left."""
    passed = NO_CARDS
    for _ in range(3):
        passed = together(passed, worst(without(hand, passed), wants_jack))
    return passed


def worst(hand: Mask, wants_jack: bool) -> Mask:
    """Return the card that the hand is best rid of."""
    choice = NO_CARDS
    most: Small = -1000
    rest = hand
    while rest:
        card, rest = lowest(rest), without_lowest(rest)
        burden = _burden(card, hand, wants_jack)
        if burden > most:
            choice, most = card, burden
    return choice


def _burden(card: Mask, hand: Mask, wants_jack: bool) -> Small:
    """High cards are a burden, above all in a short suit, or with no low card to hide behind."""
    if holds(card, LOW_SPADES):
        return height(card) - 50
    if holds(card, SPADES):
        return 160 - 22 * count(among(hand, LOW_SPADES)) + (20 if card == QUEEN else 0)
    if wants_jack and holds(card, together(JACK, JACK_TAKERS)):
        return -60 if card == JACK else 0
    suit = among(hand, suits_of(card))
    burden = 5 * height(card) + 4 * height(lowest(suit)) - 7 * count(suit)
    return burden + (8 if holds(card, HEARTS) else 0)


def passes_to_weigh(hand: Mask, wants_jack: bool) -> list[int]:
    """Return likely passes: any three of the five worst cards, and each that empties a suit."""
    three = three_worst(hand, wants_jack)
    fourth = worst(without(hand, three), wants_jack)
    five = three | fourth | worst(without(hand, three | fourth), wants_jack)
    passes: list[int] = []
    first = five
    while first:
        second = without_lowest(first)
        while second:
            passes.append(without(five, together(lowest(first), lowest(second))))
            second = without_lowest(second)
        first = without_lowest(first)
    for number in range(4):
        passed = among(hand, suit_number(number))
        if 0 < count(passed) <= 3:
            while count(passed) < 3:
                passed = together(passed, worst(without(hand, passed), wants_jack))
            passes.append(passed)
    return passes

"""Which card a competent player plays. Cards are ladders, and *out* are those in other hands.

*prize* is the jack of diamonds where it is worth taking, and otherwise nothing.
"""

from cardrules.cards.masks import (
    NO_CARDS,
    Mask,
    Small,
    among,
    count,
    holds,
    lowest,
    together,
    without,
)
from cardrules.hearts._ladders import (
    DIAMONDS,
    HEARTS,
    JACK_TAKERS,
    LOW_SPADES,
    PENALTY_CARDS,
    QUEEN,
    QUEEN_TAKERS,
    SPADES,
    above,
    below,
    height,
    highest,
    suit_number,
)


def lead(playable: Mask, hand: Mask, out: Mask, prize: Mask) -> Mask:
    """Lead the low card that is surest to lose, and smoke out the queen where that is safe."""
    if holds(playable, prize) and not holds(out, JACK_TAKERS):
        return prize
    choice = NO_CARDS
    least: Small = 10000
    for number in range(4):
        suit = suit_number(number)
        if holds(playable, suit):
            mine = among(playable, suit)
            card = lowest(without(mine, together(QUEEN, prize)) or mine)
            risk = _risk_of_leading(card, suit, hand, out) + (80 if card == prize else 0)
            if risk < least:
                choice, least = card, risk
    return choice


def _risk_of_leading(card: Mask, suit: Mask, hand: Mask, out: Mask) -> Small:
    theirs = among(out, suit)
    lower, higher = count(below(theirs, card)), count(above(theirs, card))
    if card == QUEEN:
        return 0 if higher and not lower else 900
    if holds(card, QUEEN_TAKERS) and holds(out, QUEEN):
        return 800
    if not theirs:
        return 500
    risk = 100 * lower // (lower + higher) + 3 * count(among(hand, suit))
    if suit == SPADES and holds(together(hand, out), QUEEN):
        if holds(hand, QUEEN):
            return risk + 60
        return risk + 30 if holds(hand, QUEEN_TAKERS) else -50
    return 2 * risk if suit == HEARTS else risk


def follow(
    playable: Mask, winning: Mask, table: Mask, out: Mask, prize: Mask, is_last: bool, is_safe: bool
) -> Mask:
    """Duck as high as you can, but get rid of a high card on a trick that costs nothing.

    *winning* would take the cards on the *table*. The trick *is_safe* if no discard is likely.
    """
    losers, takers = without(playable, winning), among(playable, winning)
    if holds(losers, QUEEN):
        return QUEEN
    if takers and not holds(table, QUEEN):
        if holds(table, prize):
            return highest(takers)
        if holds(takers, prize) and (is_last or not holds(out, JACK_TAKERS)):
            return prize
    is_queen_behind = not is_last and holds(out, QUEEN)
    spare = without(playable, together(QUEEN, prize)) or playable
    if holds(out, prize):
        spare = without(spare, JACK_TAKERS) or spare
    if is_queen_behind:
        spare = without(spare, QUEEN_TAKERS) or spare
    if (is_last or is_safe) and not holds(table, PENALTY_CARDS):
        return highest(spare)
    if losers:
        return highest(among(losers, spare) or losers)
    if is_last or (is_queen_behind and holds(spare, QUEEN_TAKERS)):
        return highest(spare)
    return lowest(spare)


def discard(playable: Mask, hand: Mask, out: Mask, prize: Mask) -> Mask:
    """Throw the queen, then what might take her, then the card likeliest to take a trick."""
    if holds(playable, QUEEN):
        return QUEEN
    if holds(out, QUEEN) and holds(playable, QUEEN_TAKERS) and count(among(hand, LOW_SPADES)) < 4:
        return highest(among(playable, QUEEN_TAKERS))
    playable = without(playable, prize) or playable
    guards = LOW_SPADES if holds(out, QUEEN) else NO_CARDS
    if holds(out, prize):
        guards = together(guards, DIAMONDS)
    choice = NO_CARDS
    most: Small = -10000
    for number in range(4):
        suit = suit_number(number)
        if holds(playable, suit):
            card = highest(among(playable, suit))
            danger = _danger(card, among(hand, suit), among(out, suit))
            if suit == HEARTS:
                danger += 25
            elif holds(card, guards):
                danger -= 60
            if danger > most:
                choice, most = card, danger
    return choice


def _danger(card: Mask, mine: Mask, theirs: Mask) -> Small:
    """A suit is dangerous when the others can get under its cards, the lowest above all."""
    if not theirs:
        return 0
    under = count(below(theirs, card)) + count(below(theirs, lowest(mine)))
    return 50 * under // count(theirs) + height(card) - 4 * count(mine)

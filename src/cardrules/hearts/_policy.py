"""The rules of thumb of Hearts. Cards are ladders, and *out* are those in other hands.

*prize* is the jack of diamonds where it is worth taking, and otherwise nothing.
"""

from typing import Final

from cardrules.cards import Dice
from cardrules.cards.masks import NO_CARDS, Mask, Small, count, lowest, suits_of, without_lowest
from cardrules.core import Move
from cardrules.hearts import _scoring
from cardrules.hearts._actions import MOONS
from cardrules.hearts._ladders import above, below, cards_of, height, highest, ladder, suit_number
from cardrules.hearts._passes import pass_of
from cardrules.hearts._play import Hearts
from cardrules.kit import _policy

QUEEN: Final[Mask] = ladder(_scoring.QUEEN)
JACK: Final[Mask] = ladder(_scoring.JACK)
HEARTS: Final[Mask] = _scoring.HEARTS
SPADES: Final[Mask] = suit_number(3)
DIAMONDS: Final[Mask] = suit_number(1)
QUEEN_TAKERS: Final[Mask] = above(SPADES, QUEEN)
LOW_SPADES: Final[Mask] = below(SPADES, QUEEN)
JACK_TAKERS: Final[Mask] = above(DIAMONDS, JACK)
PENALTIES: Final[Mask] = HEARTS | QUEEN
_STANDS_ALONE: Final[Mask] = QUEEN | JACK


class Policy(_policy.Policy):
    """Passes its high cards, ducks, and gives the queen away at the first chance."""

    def choose(self, table: Hearts, seat: Small, hand: Mask) -> Move:
        if table.awaited:
            return pass_of(cards_of(with_worst(NO_CARDS, 3, ladder(hand), _wants_jack(table))))
        if table.is_choosing():
            return _moon_to_choose(table, seat)
        return table.plays.one(_card_to_play(table, seat, hand))

    def candidates(self, table: Hearts, seat: Small, hand: Mask) -> list[Move]:
        if table.awaited:
            return [pass_of(cards_of(p)) for p in passes_to_weigh(ladder(hand), _wants_jack(table))]
        others = ladder(table.pack & ~table.taken & ~hand)
        return list(table.plays.of(cards_of(_unlike(ladder(table.playable(hand)), others))))

    def play_on(self, table: Hearts, hand: Mask, dice: Dice) -> Move:
        return self.choose(table, table.turn, hand)

    def caution(self, table: Hearts) -> float:
        return 0.5


def _wants_jack(table: Hearts) -> bool:
    return table.rules.jack_of_diamonds < 0


def _card_to_play(table: Hearts, seat: Small, held: Mask) -> Mask:
    playable, led = table.playable(held), table.led
    if not without_lowest(playable):
        return playable
    playable, hand, out = ladder(playable), ladder(held), ladder(table.pack & ~table.gone & ~held)
    prize = JACK if _wants_jack(table) else NO_CARDS
    if not led:
        return cards_of(lead(playable, hand, out, prize))
    if not playable & led:
        return cards_of(discard(playable, hand, out, prize))
    behind = table.after(seat)
    is_last = behind == table.leader
    is_safe = not table.taken or count(out & led) >= 2 * table.players - 1
    while behind != table.leader:
        is_safe = is_safe and not table.voids(behind) & led
        behind = table.after(behind)
    trick = ladder(table.gone & ~table.taken)
    return cards_of(follow(playable, ladder(table.winning), trick, out, prize, is_last, is_safe))


def _unlike(playable: Mask, others: Mask) -> Mask:
    """Return one of each run of cards that none of the *others* lies between."""
    kept = playable & _STANDS_ALONE
    rest, last = playable & ~kept, NO_CARDS
    while rest:
        card, rest = lowest(rest), without_lowest(rest)
        between = below(above(others | _STANDS_ALONE, last), card)
        if not suits_of(card) & last or between:
            kept |= card
        last = card
    return kept


def _moon_to_choose(table: Hearts, seat: Small) -> Move:
    """Add to the others, unless that ends the match with another seat the winner."""
    winners = table.winners(table._scores(_scoring.deal_points(table.piles(), table.rules, "add")))
    return MOONS[1] if winners and seat not in winners else MOONS[0]


def with_worst(cards: Mask, size: Small, hand: Mask, wants_jack: bool) -> Mask:
    """Return some *cards* of a hand made up to *size*, each time with the worst of those left."""
    for _ in range(size - count(cards)):
        cards |= worst(hand & ~cards, wants_jack)
    return cards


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
    if card & LOW_SPADES:
        return height(card) - 50
    if card & SPADES:
        return 160 - 22 * count(hand & LOW_SPADES) + (20 if card == QUEEN else 0)
    if wants_jack and card & (JACK | JACK_TAKERS):
        return -60 if card == JACK else 0
    suit = hand & suits_of(card)
    burden = 5 * height(card) + 4 * height(lowest(suit)) - 7 * count(suit)
    return burden + (8 if card & HEARTS else 0)


def passes_to_weigh(hand: Mask, wants_jack: bool) -> list[int]:
    """Return likely passes: any three of the five worst cards, and each that empties a suit."""
    five = with_worst(NO_CARDS, 5, hand, wants_jack)
    passes: list[int] = []
    first = five
    while first:
        second = without_lowest(first)
        while second:
            passes.append(five & ~(lowest(first) | lowest(second)))
            second = without_lowest(second)
        first = without_lowest(first)
    for number in range(4):
        passed = hand & suit_number(number)
        if 0 < count(passed) <= 3:
            passes.append(with_worst(passed, 3, hand, wants_jack))
    return passes


def lead(playable: Mask, hand: Mask, out: Mask, prize: Mask) -> Mask:
    """Lead the low card that is surest to lose, and smoke out the queen where that is safe."""
    if playable & prize and not out & JACK_TAKERS:
        return prize
    choice = NO_CARDS
    least: Small = 10000
    for number in range(4):
        suit = suit_number(number)
        if mine := playable & suit:
            card = lowest(mine & ~(QUEEN | prize) or mine)
            risk = _risk_of_leading(card, suit, hand, out) + (80 if card == prize else 0)
            if risk < least:
                choice, least = card, risk
    return choice


def _risk_of_leading(card: Mask, suit: Mask, hand: Mask, out: Mask) -> Small:
    theirs = out & suit
    lower, higher = count(below(theirs, card)), count(above(theirs, card))
    if card == QUEEN:
        return 0 if higher and not lower else 900
    if card & QUEEN_TAKERS and out & QUEEN:
        return 800
    if not theirs:
        return 500
    risk = 100 * lower // (lower + higher) + 3 * count(hand & suit)
    if suit == SPADES and (hand | out) & QUEEN:
        if hand & QUEEN:
            return risk + 60
        return risk + 30 if hand & QUEEN_TAKERS else -50
    return 2 * risk if suit == HEARTS else risk


def follow(
    playable: Mask, winning: Mask, trick: Mask, out: Mask, prize: Mask, is_last: bool, is_safe: bool
) -> Mask:
    """Duck as high as you can, but get rid of a high card on a trick that costs nothing.

    *winning* would take the cards of the *trick*. The trick *is_safe* if no discard is likely.
    """
    losers, takers = playable & ~winning, playable & winning
    if losers & QUEEN:
        return QUEEN
    if takers and not trick & QUEEN:
        if trick & prize:
            return highest(takers)
        if takers & prize and (is_last or not out & JACK_TAKERS):
            return prize
    is_queen_behind = not is_last and out & QUEEN != 0
    spare = playable & ~(QUEEN | prize) or playable
    if out & prize:
        spare = spare & ~JACK_TAKERS or spare
    if is_queen_behind:
        spare = spare & ~QUEEN_TAKERS or spare
    if (is_last or is_safe) and not trick & PENALTIES:
        return highest(spare)
    if losers:
        return highest(losers & spare or losers)
    if is_last or (is_queen_behind and spare & QUEEN_TAKERS):
        return highest(spare)
    return lowest(spare)


def discard(playable: Mask, hand: Mask, out: Mask, prize: Mask) -> Mask:
    """Throw the queen, then what might take her, then the card likeliest to take a trick."""
    if playable & QUEEN:
        return QUEEN
    if out & QUEEN and playable & QUEEN_TAKERS and count(hand & LOW_SPADES) < 4:
        return highest(playable & QUEEN_TAKERS)
    playable = playable & ~prize or playable
    guards = LOW_SPADES if out & QUEEN else NO_CARDS
    if out & prize:
        guards |= DIAMONDS
    choice = NO_CARDS
    most: Small = -10000
    for number in range(4):
        suit = suit_number(number)
        if playable & suit:
            card = highest(playable & suit)
            danger = _danger(card, hand & suit, out & suit)
            if suit == HEARTS:
                danger += 25
            elif card & guards:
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

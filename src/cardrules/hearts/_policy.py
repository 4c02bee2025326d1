"""The rules of thumb of Hearts. Cards are ladders, and *out* are those in other hands.

*prize* is the jack of diamonds where it is worth taking, and otherwise nothing.
"""

import math
from typing import Final

from cardrules.cards import Dice, masks
from cardrules.cards.masks import NO_CARDS, Mask, Small, count, lowest, suits_of, without_lowest
from cardrules.core import Move
from cardrules.core._secrets import Secrets, given, owner, share, shares_of
from cardrules.deduction._following import TrickClues, deeds_to
from cardrules.deduction._sampling import Sampling
from cardrules.hearts import _scoring
from cardrules.hearts._actions import MOONS
from cardrules.hearts._ladders import (
    above,
    below,
    cards_of,
    height,
    highest,
    ladder,
    pass_of,
    suit_number,
)
from cardrules.hearts._play import Hearts
from cardrules.kit import _policy
from cardrules.melds.masks import subsets

QUEEN: Final[Mask] = ladder(_scoring.QUEEN)
JACK: Final[Mask] = ladder(_scoring.JACK)
HEARTS: Final[Mask] = _scoring.HEARTS
SPADES: Final[Mask] = suit_number(3)
DIAMONDS: Final[Mask] = suit_number(1)
QUEEN_TAKERS: Final[Mask] = above(SPADES, QUEEN)
LOW_SPADES: Final[Mask] = below(SPADES, QUEEN)
JACK_TAKERS: Final[Mask] = above(DIAMONDS, JACK)
PENALTIES: Final[Mask] = HEARTS | QUEEN
_ENDING: Final[Small] = 4  # cards in hand
_TRUST: Final = 0.85  # that a seat lacks a card which it would have played


class Policy(_policy.Policy):
    """Passes its high cards, ducks, gives the queen away at the first chance, and stops a moon."""

    _reading: "Reading | None" = None
    _unwatched: Small = -1  # a seat whose moon nobody sees coming

    def choose(self, table: Hearts, seat: Small, hand: Mask) -> Move:
        if table.awaited:
            return pass_of(cards_of(with_worst(NO_CARDS, 3, ladder(hand), _wants_jack(table))))
        if table.is_choosing():
            return _moon_to_choose(table, seat)
        return table.plays.one(_card_to_play(table, seat, hand, self._unwatched))

    def candidates(self, table: Hearts, seat: Small, hand: Mask) -> list[Move]:
        if table.awaited:
            return [pass_of(cards_of(p)) for p in passes_to_weigh(ladder(hand), _wants_jack(table))]
        if table.is_choosing() and _is_near_the_target(table):
            return list(MOONS)
        return [] if table.is_choosing() else list(table._distinct_moves(hand))

    def worth(self, table: Hearts, secrets: Secrets, seat: Small) -> float:
        """Near the target, winning the match is worth a clean deal, and losing it all 26."""
        points = table.points(secrets)
        if not _is_near_the_target(table):
            return float(-points[seat])
        return _scoring.MOON * (_chance_to_win(table, table._scores(points), seat) - 1.0)

    def caution(self, table: Hearts) -> float:
        """Samples seldom give a shooter the hand that it has, so until the end the guard stands."""
        is_guarding = table.hand_size(table.turn) > _ENDING and _shooter(table, table.turn) >= 0
        return 50.0 if is_guarding else 0.5

    def _imagine(self, sampling: Sampling, dice: Dice) -> Secrets:
        """Not every player watches for a moon, so on half the samples the seat's goes unseen."""
        table, seat, sample = sampling.table, sampling.viewer, sampling.draw(dice)
        if self._reading is None and table.gone:
            self._reading = Reading(table, seat, sample, self)
        self._unwatched = seat if dice.below(2) else -1
        return sample if self._reading is None else self._reading.corrected(sample, dice)


def _is_near_the_target(table: Hearts) -> bool:
    scores: tuple[int, ...] = table.start.scores
    return max(scores) + _scoring.MOON >= table.rules.target


def _chance_to_win(table: Hearts, scores: tuple[int, ...], seat: Small) -> float:
    """If the match goes on, a lead counts for less the more deals there may be to come."""
    if winners := table.winners(scores):
        return winners.count(seat) / len(winners)
    luck, best = 2.0 * math.sqrt(10 + max(0, table.rules.target - max(scores))), min(scores)
    odds = [math.exp((best - score) / luck) for score in scores]
    return odds[seat] / math.fsum(odds)


def _wants_jack(table: Hearts) -> bool:
    return table.rules.jack_of_diamonds < 0


def _card_to_play(table: Hearts, seat: Small, held: Mask, unwatched: Small) -> Mask:
    playable, led = table.playable(held), table.led
    if not without_lowest(playable):
        return playable
    playable, hand, out = ladder(playable), ladder(held), ladder(table.pack & ~table.gone & ~held)
    prize = JACK if not table.taken & _scoring.JACK and _wants_jack(table) else NO_CARDS
    if not led:
        return cards_of(lead(playable, hand, out, prize))
    shooter = _shooter(table, seat)
    if shooter >= 0 and shooter != unwatched and (card := _guard(table, seat, shooter, playable)):
        return cards_of(card)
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


def _shooter(table: Hearts, seat: Small) -> Small:
    """Return the other seat that looks set on a moon, or else -1.

    It alone has points, after four tricks won, or it leads a top card after three.
    """
    points = table.taken & _scoring.PENALTIES
    suspect = owner(table._won, points) if points else table.leader
    won = table.won(suspect)
    if points & ~won or count(won) < 12 or suspect == seat or points == _scoring.PENALTIES:
        return -1
    is_top = table.led != 0 and not table.winning & ~table.gone
    leads_top = is_top and table.leader == suspect and table.winner == suspect
    is_plain = leads_top or (points != 0 and count(won) >= 16)
    return suspect if is_plain and table.moon != "none" else -1


def _guard(table: Hearts, seat: Small, shooter: Small, playable: Mask) -> Mask:
    """Take a trick from a *shooter*, or keep hearts and high cards to do so. Give others a heart.

    Return nothing if the usual play will do.
    """
    leader, players = table.leader, table.players
    has_played = (shooter - leader) % players < (seat - leader) % players
    if has_played and table.winner != shooter:
        return NO_CARDS if playable & (table.led | QUEEN) else highest(playable & HEARTS)
    if takers := playable & ladder(table.winning) & ~QUEEN:
        return lowest(takers) if has_played else highest(takers)
    spare = playable & ~PENALTIES or playable & ~QUEEN
    return lowest(spare & masks.in_every_suit(lowest(masks.ranks_held(spare, 1))))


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
    return 5 * height(card) + 4 * height(lowest(suit)) - 7 * count(suit)


def passes_to_weigh(hand: Mask, wants_jack: bool) -> list[int]:
    """Return likely passes: any three of the five worst cards, and each that empties a suit."""
    passes = subsets(with_worst(NO_CARDS, 5, hand, wants_jack), 3)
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


class Reading:
    """One seat's reading of a table. Another is unlikely to hold a card that it would have played.

    That is judged by a *policy*, and forgotten of a seat that then shows such a card. These
    cards are ordinary masks.
    """

    def __init__(self, table: Hearts, seat: Small, sample: Secrets, policy: _policy.Policy) -> None:
        known = table.hand(seat, sample) | sample.laid(seat) | table.lowest_club()
        self._table: Final = table
        self._hidden: Final = table.pack & ~table.gone & ~known
        self._allowed: Final = TrickClues(table, table.pack).allowed
        self._unlikely: Final = [0] * table.players
        for deed in reversed(deeds_to(table)):
            then: Hearts = deed.table
            card, unlikely = deed.move.mask, self._unlikely[deed.seat]
            if card and deed.seat != seat:
                others = (suits_of(card) | _scoring.QUEEN) & ~(then.gone | known | card)
                others &= table.pack
                while others:
                    if policy.choose(then, deed.seat, card | lowest(others)).mask != card:
                        unlikely |= lowest(others)
                    others = without_lowest(others)
                self._unlikely[deed.seat] = 0 if unlikely & card else unlikely

    def corrected(self, sample: Secrets, dice: Dice) -> Secrets:
        """Return a *sample* with most of its unlikely cards swapped for likelier ones."""
        hands, players = shares_of(self._table._hands(sample)), self._table.players
        for seat in range(players):
            cards = share(hands, seat) & self._hidden & self._unlikely[seat]
            while cards:
                card, cards, offered = lowest(cards), without_lowest(cards), NO_CARDS
                for other in range(players):
                    if card & self._likely(other):
                        offered |= share(hands, other) & self._likely(seat)
                if offered and dice.fraction() < _TRUST:
                    swap = dice.pick(offered)
                    hands = given(given(hands, owner(hands, swap), card), seat, swap)
        return Secrets(hands, b"")

    def _likely(self, seat: Small) -> Mask:
        allowed: Mask = self._allowed[seat]
        unlikely: Mask = self._unlikely[seat]
        return self._hidden & allowed & ~unlikely

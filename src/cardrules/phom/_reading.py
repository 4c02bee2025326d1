"""What a player of Phỏm would eat and throw, and so what the others' choices suggest they hold."""

from typing import Final

from cardrules.cards import Dice
from cardrules.cards.masks import ACES, NO_CARDS, Mask, Small, count, index_of, lowest, ranks_held
from cardrules.core import Secrets
from cardrules.core._secrets import share
from cardrules.deduction._following import Deed, deeds_to
from cardrules.melds.masks import best_melds, completers, meldable, pairs_for
from cardrules.phom._hands import keeps_eaten, may_eat
from cardrules.phom._play import PACK, Phom
from cardrules.phom._scoring import eat_stake, is_chot

_BURDENS: Final = [index % 13 + 5 for index in range(52)]
"""A loose card counts its rank, and a little more for standing in the way of an ù."""

# What weighs on a discard, in tenths of a rank.
_RANK: Final = 10
_OUT: Final = 60  # each unseen card that would make a meld of the loose cards kept
_OUT_A_TURN: Final = 10  # more, for each turn in which it may come
_OUT_WHEN_MOM: Final = 60  # more, while the hand has no meld
_PAIR: Final = 3  # each unseen pair that could eat the card
_PAIR_A_POINT: Final = 5  # more, for each point that the eat would cost
_DEAREST_EAT: Final = 20

_SLIP: Final = 15.0  # a discard that trails the best by so much is half as likely
_BLUNDER: Final = 0.02  # how likely any other choice is, beside the usual one
_FIRST_SWAPS: Final[Small] = 100
_SWAPS: Final[Small] = 20


def loose_cards(hand: Mask, eaten: Mask) -> Mask:
    """Return the cards that the hand's best melds leave over."""
    melded, in_sets = meldable(hand), hand & ranks_held(hand, 3) * ACES
    if count(eaten) > 1 or melded != in_sets | meldable(hand & ~in_sets):
        best = best_melds(hand, eaten, _BURDENS)
        melded = NO_CARDS if best is None else sum(best[1])
    return hand & ~melded


def should_eat(hand: Mask, eaten: Mask, card: Mask) -> bool:
    """Eat unless the meld for the card would only be made by breaking up another."""
    if not may_eat(hand, eaten, card):
        return False
    after = loose_cards(hand | card, eaten | card)
    return count(after) <= count(loose_cards(hand, eaten))


class Discards:
    """What ``turn`` thinks of throwing each of the ``loose`` cards of a hand."""

    def __init__(self, table: Phom, hand: Mask) -> None:
        self.loose: Final = loose_cards(hand, table.eaten(table.turn))
        self._live: Final = PACK & ~hand & ~table.gone
        self._for_an_out: Final = _worth_of_an_out(table, is_mom=self.loose == hand)
        self._for_a_pair: Final = _cost_of_a_pair(table, table.in_piles + 1)

    def _worth(self, card: Mask) -> Small:
        outs, pairs = completers(self.loose & ~card) & self._live, pairs_for(card, self._live)
        rank = index_of(card) % 13
        return _RANK * rank + self._for_an_out * count(outs) - self._for_a_pair * pairs

    def best(self, passed_over: Mask) -> Mask:
        """Return the card that is best thrown, if any is left besides those *passed_over*."""
        best, cards = NO_CARDS, self.loose & ~passed_over
        most: Small = 0
        while cards:
            worth = self._worth(lowest(cards))
            if not best or worth > most:
                best, most = lowest(cards), worth
            cards &= cards - 1
        return best

    def regret(self, card: Mask) -> Small:
        """Return by how much a loose *card* trails the best."""
        return self._worth(self.best(NO_CARDS)) - self._worth(card)


def _worth_of_an_out(table: Phom, is_mom: bool) -> Small:
    turns_left = 3 - table.in_piles // table.players
    if turns_left == 0:
        return 0
    return _OUT + _OUT_A_TURN * turns_left + _OUT_WHEN_MOM * int(is_mom)


def _cost_of_a_pair(table: Phom, in_piles: Small) -> Small:
    rules, last_round = table.rules, 3 * table.players
    if in_piles == 4 * table.players:
        return 0  # the last discard cannot be eaten
    stake = eat_stake(rules, 0, is_chot(in_piles - last_round, rules))
    return _PAIR + _PAIR_A_POINT * min(stake, _DEAREST_EAT)


def _likelihood(deed: Deed, secrets: Secrets) -> float:
    """Return how likely a deed is with these cards: 1 for the usual choice, 0 if it is illegal."""
    table: Phom = deed.table
    hand, eaten, card = table.hand(deed.seat, secrets), table.eaten(deed.seat), deed.move.mask
    if card & ~hand or not keeps_eaten(hand & ~card, eaten):
        return 0.0
    if table.offered:
        has_eaten = deed.move.verb == "eat"
        if has_eaten == should_eat(hand, eaten, table.offered):
            return 1.0
        return _BLUNDER if not has_eaten or may_eat(hand, eaten, table.offered) else 0.0
    if deed.move.verb != "discard":
        return 1.0
    if table.owed_first(hand) is not None:
        return 0.0
    discards = Discards(table, hand)
    if not card & discards.loose:
        return _BLUNDER / 5.0
    slips = float(discards.regret(card)) / _SLIP
    return max(_BLUNDER, 1.0 / (1.0 + slips * slips))


class Reading:
    """Turns one *sample* into a run of them, each as likely as it makes the others' choices.

    It is Metropolis's method: swap two cards, and keep the swap by the odds of the choices.
    """

    def __init__(self, table: Phom, seat: Small, sample: Secrets) -> None:
        deeds, seats = deeds_to(table), range(table.players)
        self._table: Final = table
        self._seat: Final = seat
        self._hidden: Final = PACK & ~table.gone & ~table.hand(seat, sample)
        self._deeds: Final = [[deed for deed in deeds if deed.seat == s] for s in seats]
        self._sample = sample
        self._odds: Final = [self._odds_of(s, sample, 0.0) for s in seats]
        self._swaps = _FIRST_SWAPS

    def next_sample(self, dice: Dice) -> Secrets:
        """Return the sample after some more swaps, with the stock that is left shuffled."""
        for _ in range(self._swaps):
            self._try_a_swap(dice)
        stock, used = self._sample._stock, self._table._stock_used
        self._swaps, rest = _SWAPS, bytes(dice.shuffle(list(stock[used:])))
        return Secrets(self._sample._dealt, stock[:used] + rest)

    def _try_a_swap(self, dice: Dice) -> None:
        table, odds = self._table, self._odds
        seat = other = (self._seat + 1 + dice.below(table.players - 1)) % table.players
        had = self._had(seat)
        card = dice.pick(had)
        swap = dice.pick((had | self._hidden if card & self._hidden else had) & ~card)
        if not (card | swap) & ~self._sample.dealt(seat):
            return
        for each in range(table.players):
            if swap & self._had(each):
                other = each
        sample, least = _swapped(self._sample, card, swap), dice.fraction() * odds[seat]
        least *= 1.0 if other == seat else odds[other]
        first = self._odds_of(seat, sample, least)
        if first > least:
            second = 1.0 if other == seat else self._odds_of(other, sample, least / first)
            if first * second > least:
                self._sample, odds[other], odds[seat] = sample, second, first

    def _had(self, seat: Small) -> Mask:
        return self._sample.dealt(seat) | self._sample.in_stock(share(self._table._draws, seat))

    def _odds_of(self, seat: Small, sample: Secrets, least: float) -> float:
        """Return how likely all of a seat's choices are, or 0 if no more than the *least*."""
        odds = 1.0
        for deed in self._deeds[seat]:
            odds *= _likelihood(deed, sample)
            if odds <= least:
                return 0.0
        return odds


def _swapped(secrets: Secrets, one: Mask, other: Mask) -> Secrets:
    """Return the secrets with two cards in each other's places."""
    (cards, ones, twos, fours), both, stock = secrets._dealt, one | other, secrets._stock
    if both & ~cards:
        pair = index_of(one), index_of(other)
        stock = stock.translate(bytes.maketrans(bytes(pair), bytes((pair[1], pair[0]))))
    dealt = _traded(cards, both), _traded(ones, both), _traded(twos, both), fours
    return Secrets(dealt, stock)


def _traded(cards: Mask, both: Mask) -> Mask:
    return cards ^ both if count(cards & both) == 1 else cards

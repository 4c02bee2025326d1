"""A competent player's choices in Phỏm, and so what the others' choices suggest they hold."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final, TypeAlias

from cardrules.cards import FRENCH, Dice, bit
from cardrules.cards.masks import ACES, NO_CARDS, Mask, Small, count, index_of, lowest, ranks_held
from cardrules.core import Move, Secrets, make
from cardrules.core._secrets import Shares, given, no_shares, owner, share
from cardrules.deduction._following import Deed, deeds_to
from cardrules.deduction._sampling import Sampling
from cardrules.kit import _policy
from cardrules.melds.masks import best_melds, completers, is_meld, meldable, pairs_for
from cardrules.phom._actions import DRAW, EAT, GO_U, GO_U_KHAN, MELDS
from cardrules.phom._hands import keeps_eaten, may_eat, may_say_u
from cardrules.phom._play import DISCARDS, PACK, Phom
from cardrules.phom._scoring import card_count, eat_stake, is_chot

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

# A stricter reading than this would hold the run of samples in one place for too long.
_SLIP: Final = 25.0  # a discard that trails the best by so much is half as likely
_BLUNDER: Final = 0.05  # how likely any other choice is, beside the usual one
_FIRST_SWAPS: Final[Small] = 200
_SWAPS: Final[Small] = 40


@lru_cache(1 << 14)
def _melds_in(cards: int, eaten: int) -> tuple[int, ...]:
    """Return the best melds. A search meets the same few hands with a choice, over and over."""
    best = best_melds(cards, eaten, _BURDENS)
    return () if best is None else best[1]


def loose_cards(hand: Mask, eaten: Mask) -> Mask:
    """Return the cards that the hand's best melds leave over."""
    melded, in_sets = meldable(hand), hand & ranks_held(hand, 3) * ACES
    if count(eaten) > 1 or melded != in_sets | meldable(hand & ~in_sets):
        melded = sum(_melds_in(melded, eaten))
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
        return _for_rank(card) + self._for_an_out * count(outs) - self._for_a_pair * pairs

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
        for_all_outs = self._for_an_out * count(completers(self.loose) & self._live)
        most = worth = self._worth(card)
        others = self.loose & ~card
        while others:
            if _for_rank(others) + for_all_outs > most:
                most = max(most, self._worth(lowest(others)))
            others &= others - 1
        return most - worth


def _for_rank(card: Mask) -> Small:
    return _RANK * (index_of(card) % 13)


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


def _likelihood(deed: Deed, got: Mask) -> float:
    """Return how likely a deed is by a seat that has *got* these cards, unseen, by then.

    It is 1 for the usual choice, and 0 for an illegal one.
    """
    table: Phom = deed.table
    eaten, card = table.eaten(deed.seat), deed.move.mask
    hand = got & ~table.gone | eaten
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
    ``_had`` shares the cards among the seats that were dealt or drew them, and ``_drawn`` shares
    the latter by how many that seat had drawn before.
    """

    def __init__(self, table: Phom, seat: Small, sample: Secrets) -> None:
        deeds, seats = deeds_to(table)[::-1], range(table.players)
        self._table: Final = table
        self._seat: Final = seat
        self._hidden: Final = PACK & ~table.gone & ~table.hand(seat, sample)
        self._deeds: Final = [[deed for deed in deeds if deed.seat == s] for s in seats]
        self._takers: Final = [owner(table._draws, bit(at)) for at in range(table._stock_used)]
        self._had, self._drawn = sample._dealt, no_shares()
        for at, taker in enumerate(self._takers):
            card = bit(sample._stock[at])
            self._drawn = given(self._drawn, count(share(self._had, taker) & self._drawn[0]), card)
            self._had = given(self._had, taker, card)
        self._odds: Final = [self._odds_of(s, self._had, self._drawn, 0.0) for s in seats]
        self._swaps = _FIRST_SWAPS

    def next_sample(self, dice: Dice) -> Secrets:
        """Return the sample after some more swaps, with the stock that is left shuffled."""
        for _ in range(self._swaps):
            self._try_a_swap(dice)
        self._swaps, stock, taken = _SWAPS, [], NO_CARDS
        for taker in self._takers:
            own = share(self._had, taker)
            card = own & share(self._drawn, count(own & taken))
            stock.append(index_of(card))
            taken |= card
        cards, ones, twos, fours = self._had
        left = self._hidden & ~cards
        while left:
            card = dice.pick(left)
            stock.append(index_of(card))
            left &= ~card
        return Secrets((cards & ~taken, ones, twos, fours), bytes(stock))

    def _try_a_swap(self, dice: Dice) -> None:
        players, odds = self._table.players, self._odds
        seat = (self._seat + 1 + dice.below(players - 1)) % players
        own = share(self._had, seat)
        card = dice.pick(own)
        swap = dice.pick((own | self._hidden if card & self._hidden else own) & ~card)
        if swap & own and not (card | swap) & self._drawn[0]:
            return
        other = owner(self._had, swap) if swap & self._had[0] else seat
        had, drawn = _swapped(self._had, card | swap), _swapped(self._drawn, card | swap)
        least = dice.fraction() * odds[seat] * (1.0 if other == seat else odds[other])
        first = self._odds_of(seat, had, drawn, least)
        if first > least:
            second = 1.0 if other == seat else self._odds_of(other, had, drawn, least / first)
            if first * second > least:
                self._had, self._drawn, odds[other], odds[seat] = had, drawn, second, first

    def _odds_of(self, seat: Small, had: Shares, drawn: Shares, least: float) -> float:
        """Return how likely a seat's choices are, latest first, or 0 if at most the *least*."""
        odds, got = 1.0, share(had, seat)
        for deed in self._deeds[seat]:
            if deed.move.verb == "draw":
                got &= ~share(drawn, count(got & drawn[0]) - 1)
            odds *= _likelihood(deed, got)
            if odds <= least:
                return 0.0
        return odds


def _swapped(shares: Shares, both: Mask) -> Shares:
    """Return the shares with two cards in each other's places."""
    cards, ones, twos, fours = shares
    return _traded(cards, both), _traded(ones, both), _traded(twos, both), _traded(fours, both)


def _traded(cards: Mask, both: Mask) -> Mask:
    return cards ^ both if cards & both and both & ~cards else cards


_MOST_CANDIDATES: Final = 5
_WORTH_WEIGHING: Final = 120  # how far a discard may trail the best


class Policy(_policy.Policy):
    """Eat what adds to the melds, keep live cạ, and throw high cards that are hard to eat."""

    _reading: Reading | None = None

    def choose(self, table: Phom, seat: Small, hand: Mask) -> Move:
        if table.offered:
            return EAT if should_eat(hand, table.eaten(seat), table.offered) else DRAW
        move: Move = _planned(table, hand) or DISCARDS.one(Discards(table, hand).best(NO_CARDS))
        return move

    def candidates(self, table: Phom, seat: Small, hand: Mask) -> Sequence[Any]:
        """Weigh how to take a card and what to discard. The laying down is worked out exactly."""
        if table.offered:
            return table.moves(seat, hand)
        cards, discards = NO_CARDS, Discards(table, hand)
        for _ in range(_MOST_CANDIDATES if _planned(table, hand) is None else 0):
            card = discards.best(cards)
            if card and discards.regret(card) < _WORTH_WEIGHING:
                cards |= card
        return DISCARDS.of(cards)

    def play_on(self, table: Phom, hand: Mask, dice: Dice) -> Move:
        """Lay down the best melds and then whatever fits, which is far quicker than planning."""
        if table.offered or not table.has_cards_to_lay(hand):
            return self.choose(table, table.turn, hand)
        eaten, melded = table.eaten(table.turn), meldable(hand)
        if may_say_u(hand, eaten):
            return GO_U
        if melded and not (is_meld(melded) and count(eaten) <= 1):
            melded = _melds_in(melded, eaten)[0]
        move: Move = MELDS.of(melded) if melded else table.ways_to_lay(hand)[0]
        return move

    def caution(self, table: Phom) -> float:
        return 1.0

    def _imagine(self, sampling: Sampling, dice: Dice) -> Secrets | None:
        if self._reading is None and (fair := sampling.attempt(dice)):
            self._reading = Reading(sampling.table, sampling.viewer, fair)
        return None if self._reading is None else self._reading.next_sample(dice)

    def _in_step(self, table: Phom, secrets: Secrets, move: Move) -> Secrets:
        """An eat sends the top of the stock to the bottom, so that the later draws are the same."""
        if not table.offered or move.verb != "eat":
            return secrets
        stock, top = secrets._stock, table._stock_used
        return Secrets(secrets._dealt, stock[:top] + stock[top + 1 :] + stock[top : top + 1])


def _planned(table: Phom, hand: Mask) -> Move | None:
    """Return the next step in going ù or laying down, or ``None`` if only a discard remains."""
    if table.must_show(table.turn, hand):
        return GO_U_KHAN
    left, actions = best_line(table, hand, {}) if table.has_cards_to_lay(hand) else _NO_LINE
    waits_for_tron = left == _LEFT_BY_U_TRON and table.rules.u_tron_stake > table.rules.u_stake
    if not waits_for_tron and may_say_u(hand, table.eaten(table.turn)):
        return GO_U
    move: Move | None = actions[0] if actions else None
    return None if move is None or move.verb == "discard" else move


# The best way through a lay-down turn.

_LEFT_BY_U_TRON: Final = -2
_LEFT_BY_U: Final = -1

Line: TypeAlias = tuple[int, tuple[Any, ...]]
"""What a hand counts after a turn, and the actions of that turn."""

_NO_LINE: Final[Line] = 1000, ()


def best_line(table: Phom, hand: Mask, known: dict[object, Line]) -> Line:
    """Return the first of the lines of ``turn`` that leave least, and are shortest.

    The lines from each position reached are kept in *known*, which begins empty.
    """
    lines: list[Line] = []
    if table.is_over or may_say_u(hand, table.eaten(table.turn)):
        left = _LEFT_BY_U_TRON if table.kind_of_u(hand) == "u_tron" else _LEFT_BY_U
        lines.append((left, () if table.is_over else (GO_U,)))
        if left == _LEFT_BY_U_TRON or not table.may_be_tron(table.turn):
            return lines[0]
    for move in table.ways_to_lay(hand):
        after = table._copy()
        make(after, table.turn, move)
        position = frozenset([meld.cards for meld in after.melds]), after.laid_off
        if position not in known:
            known[position] = best_line(after, hand & ~move.mask, known)
        left, rest = known[position]
        lines.append((left, (move, *rest)))
    if table.owed_first(hand) is None:
        dearest = max(FRENCH.from_mask(hand), key=lambda card: card.rank).mask
        lines.append((card_count(hand & ~dearest), (DISCARDS.one(dearest),)))
    return min(lines or [_NO_LINE], key=lambda line: (line[0], len(line[1])))

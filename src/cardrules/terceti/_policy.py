"""A competent player's rules of thumb. An ace is three thirds, so most of them are about aces."""

import math
from collections.abc import Sequence
from typing import Final

from cardrules.cards import Dice, masks
from cardrules.cards.masks import ACES, NO_CARDS, Mask, Small, count, lowest, suits_of
from cardrules.core import Move, Secrets
from cardrules.deduction._sampling import Sampling
from cardrules.kit import _policy
from cardrules.terceti import _scoring as scoring
from cardrules.terceti._actions import PLAYS
from cardrules.terceti._play import Terceti
from cardrules.terceti._scoring import ALL_CARD_POINTS, TOP_CARDS, WHOLE_PACK, partner_of, share

_COURT: Final[Mask] = scoring.FIGURES & ~TOP_CARDS
_BLANKS: Final[Mask] = WHOLE_PACK & ~(scoring.FIGURES | ACES)
_FEW_LOSERS: Final[Small] = 2
_WORTH_A_TOP_CARD: Final[Small] = 2  # thirds
_NEAR: Final = ALL_CARD_POINTS + 4  # to the target, with a quartet


def _weakest(cards: Mask) -> Mask:
    rest = cards & ~TOP_CARDS or cards
    return lowest(rest & masks.in_every_suit(lowest(masks.ranks_held(rest, 1))))


def _masters(cards: Mask, against: Mask) -> Mask:
    """Return those of *cards* that none of the cards *against* them can beat."""
    masters = NO_CARDS
    while cards:
        if not against & suits_of(lowest(cards)) & PLAYS.higher(cards):
            masters |= lowest(cards)
        cards = masks.without_lowest(cards)
    return masters


def _longest(cards: Mask, hand: Mask) -> Mask:
    """Return those of *cards* that are of the suit in which *hand* is longest."""
    best = NO_CARDS
    while cards:
        suit = suits_of(lowest(cards))
        if count(hand & suit) > count(hand & suits_of(best)):
            best = cards & suit
        cards &= ~suit
    return best


def _may_hold(table: Terceti, rival: Small, hand: Mask) -> Mask:
    """Return the cards outside a *hand* that the play and the calls leave open to a *rival*."""
    cards = WHOLE_PACK & ~(table.gone | hand | table.voids(rival) | table.named_by(rival))
    if rival == table.race.ma:
        cards &= ~(table.searched & TOP_CARDS)
    if table.claims:
        for seat in range(4):
            if seat != rival:
                cards &= ~_declared_cards(table, seat, hand)
    return cards


def _declared_cards(table: Terceti, seat: Small, hand: Mask) -> Mask:
    """A tercet is known once the card that it lacks is named, played, or in one's own *hand*."""
    claim = table.claim(seat)
    lacking = scoring.tercet_cards(claim) & (table.named | hand | table.gone & ~table.played(seat))
    return scoring.sure_cards(claim) | masks.in_every_suit(masks.ranks_held(lacking, 1)) & ~lacking


def _lead(hand: Mask, against: Mask, partners: Mask, searched: Mask) -> Mask:
    """Cash masters, but keep those that lie over a rival's ace. Else lead low from length.

    Before that, lead to a master of the *partners*, or return the suit that partner *searched*.
    """
    masters = _masters(hand, against)
    if count(hand & ~masters) > _FEW_LOSERS:
        masters &= ~suits_of(against & ACES)
    if masters:
        return _weakest(masters & ACES or masters)
    led_to = hand & suits_of(_masters(partners, against)) & ~suits_of(against & ACES)
    wanted = led_to & ACES or led_to & ~TOP_CARDS or hand & searched & ~TOP_CARDS
    return _weakest(wanted or _longest(hand & ~TOP_CARDS or hand & ~ACES or hand, hand))


def _cheapest(cards: Mask, against: Mask) -> Mask:
    """Give away as little as may be: an ace last of all, and a master only if need be."""
    cheap = cards & _BLANKS or cards & _COURT or cards & ~ACES or cards
    return _weakest(cheap & ~_masters(cheap, against) or cheap)


def _follow(table: Terceti, cards: Mask, is_ours: bool, threats: Mask, against: Mask) -> Mask:
    """Give points to a trick that *is_ours*. A rival may yet play one of the *threats*."""
    if is_ours:
        gift = cards & ACES or cards & _COURT
        if not cards & table.led:
            idle = cards & ~_masters(cards, against)
            gift = idle & ACES or idle & _COURT or gift
        return _weakest(gift) if gift else _cheapest(cards, against)
    winners = cards & table.winning
    sure = _masters(winners, threats)
    if sure & ACES:
        return sure & ACES
    at_stake = scoring.thirds(table.gone & ~table.taken)
    if sure and (at_stake >= _WORTH_A_TOP_CARD or sure & ~TOP_CARDS):
        return _weakest(sure)
    tries = winners & ~(ACES if at_stake > _WORTH_A_TOP_CARD else TOP_CARDS)
    return _weakest(tries) if tries else _cheapest(cards, against)


def _card(table: Terceti, seat: Small, hand: Mask) -> Mask:
    cards, led = table.playable(hand), table.led
    if not masks.without_lowest(cards):
        return cards
    right, partner = table.after(seat), partner_of(seat)
    on_the_right = _may_hold(table, right, hand)
    against = on_the_right | _may_hold(table, partner_of(right), hand)
    partners = WHOLE_PACK & ~(table.gone | hand | against)
    if not led:
        searched = table.searched if partner == table.race.ma else NO_CARDS
        return _lead(hand, against, partners, searched)
    threats = NO_CARDS if right == table.leader else on_the_right & led
    if table.leader == partner_of(right):  # partner plays last
        is_ours = _masters(partners & table.winning, threats) != 0
    else:
        is_ours = table.winner == partner and not threats & table.winning
    return _follow(table, cards, is_ours, threats, against)


class Policy(_policy.Policy):
    """Always declares and asks, cashes its aces, and gives points only to its partner."""

    def choose(self, table: Terceti, seat: Small, hand: Mask) -> Move:
        if table.awaited:
            return table.calls(seat, hand)[-1]
        return table.plays.one(_card(table, seat, hand))

    def candidates(self, table: Terceti, seat: Small, hand: Mask) -> Sequence[Move]:
        return [play for play in table._distinct_moves(hand) if play.mask and not play.detail]

    def worth(self, table: Terceti, secrets: Secrets, seat: Small) -> float:
        """Near the target, winning the cantó is worth all the card points, and losing it none."""
        race, points = table.race, table.scored()
        if min(race.needed[0], race.needed[1]) > _NEAR:
            return float(share(points, seat))
        if (winner := race.winner(points)) != scoring.NOBODY:
            return float(ALL_CARD_POINTS if winner == scoring.pair_of(seat) else 0)
        short = race.needed[0] - points[0], race.needed[1] - points[1]
        ours, theirs = share(short, seat), share(short, seat + 1)
        lead = (theirs - ours) / math.sqrt(theirs + ours)  # over the luck still to come
        return ALL_CARD_POINTS * (1.0 + math.tanh(lead / 2.0)) / 2.0

    def caution(self, table: Terceti) -> float:
        return 0.5

    def _imagine(self, sampling: Sampling, dice: Dice) -> Secrets | None:
        """A seat that passed seldom had anything to declare."""
        table: Terceti = sampling.table
        sample = sampling.draw(dice)
        if table.taken and not table.awaited:
            silent = [s for s in range(4) if s != sampling.viewer and not table.claim(s)]
            if any(scoring.claim_of(sample.dealt(seat)) for seat in silent) and dice.below(4):
                return None
        return sample

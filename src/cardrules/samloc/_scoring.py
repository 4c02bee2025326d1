"""Who wins a deal of Sâm lốc, who pays whom, and who leads the next."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple, TypeAlias

from cardrules.cards import FRENCH, CardSet, bit
from cardrules.cards.masks import NO_CARDS, Mask, Small, count, in_every_suit, lowest, ranks_held
from cardrules.core import seats_from
from cardrules.kit._account import Account, Line, agreed_payments
from cardrules.melds.masks import in_a_row
from cardrules.samloc import _combinations as kinds
from cardrules.samloc._combinations import RED, TWOS, ladder
from cardrules.samloc._options import Rules, Start
from cardrules.samloc._result import Ending, Result

NOBODY: Final[Small] = -1
_NO_HANDS: Final = [0] * 5


class Chop(NamedTuple):
    """With some ``cards``, a ``seat`` chopped a ``victim``'s play, which may have been 2s."""

    victim: int
    seat: int
    is_on_twos: bool
    cards: int


Round: TypeAlias = tuple[Chop, ...]
"""The chops of one round, in order."""

Chain: TypeAlias = tuple[tuple[int, CardSet], ...]
"""The same as it is told: the seat and any known cards of the play chopped, and of each chop."""


def chops_in(chain: Chain) -> Round:
    """Return a round's chops. A play that was chopped is taken for a 2, unless it is named."""
    pairs = itertools.pairwise(chain)
    return tuple([Chop(a, b, not low.mask & ~TWOS, high.mask) for (a, low), (b, high) in pairs])


def rotten_pairs(hand: Mask, rules: Rules) -> Mask:
    """Return, on a ladder, four pairs in a row among the cards in no quad, or else three."""
    quads = in_every_suit(ranks_held(hand, 4))
    pairs = ladder(ranks_held(hand & ~quads, 2), False)
    if not in_a_row(pairs, 3) or not rules.pair_runs:
        return NO_CARDS
    fours = in_a_row(pairs, 4)
    return lowest(fours) * 0b1111 if fours else lowest(in_a_row(pairs, 3)) * 0b111


def price_of_pairs(length: int, rules: Rules) -> int:
    """Return what so many pairs in a row cost when they rot."""
    return rules.four_pairs_stake if length == 4 else rules.three_pairs_stake if length else 0


def rot(hand: Mask, rules: Rules) -> int:
    """Return the *thối* for each 2 in a hand, each other quad, and its pairs in a row."""
    reds, blacks = int(count(hand & TWOS & RED)), int(count(hand & TWOS & ~RED))
    red_stake = rules.two_stake if rules.red_two_stake is None else rules.red_two_stake
    for_quads = rules.quad_stake * int(count(ranks_held(hand & ~TWOS, 4)))
    for_pairs = price_of_pairs(count(rotten_pairs(hand, rules)), rules)
    return red_stake * reds + rules.two_stake * blacks + for_quads + for_pairs


def rot_lines(hand: Mask, seat: int, rules: Rules) -> list[Line]:
    """Return that *thối* with a line for each 2, each quad and the pairs in a row."""
    parts = [("two", card) for card in kinds.CARDS_BY_POWER if card & hand & TWOS]
    steps, pairs = rotten_pairs(hand, rules), NO_CARDS
    for step in range(2, 14):
        cards = hand & kinds.cards_at(step)
        if count(cards) == 4:
            parts.append(("quad", cards))
        if steps & bit(step):  # of a triple, two cards serve
            pairs |= cards & ~kinds.weakest(cards) if count(cards) == 3 else cards
    parts.append(("four_pairs" if count(steps) == 4 else "three_pairs", pairs))
    return [(cause, rot(part, rules), part, seat) for cause, part in parts]


def price_of_cards(left: int, rules: Rules) -> int:
    """A loser pays 1 a card, or a fixed price if it played none."""
    return rules.cong_stake if left == 10 else left


def chops_owed(rounds: tuple[Round, ...], rules: Rules, is_itemised: bool = False) -> Account:
    """A round's last victim pays for all its chops, or each pays twice the one before."""
    account, stake = Account(rules.players, is_itemised), rules.chop_stake
    for chops in rounds:
        if not chops or (rules.chop_needs_two and not chops[0].is_on_twos):
            continue
        if rules.chop_pay == "last":
            victim = chops[-1].victim
            account.pay(victim, chops[-1].seat, stake * len(chops), "chop")
            if is_itemised:
                account.itemise([("chop", stake, chop.cards, victim) for chop in chops])
        else:
            for earlier, chop in enumerate(chops):
                account.pay(chop.victim, chop.seat, stake << earlier, "chop", chop.cards)
    return account


class Finish:
    """The last facts of a deal. Its ``last_player`` is nobody after an instant win.

    ``hands`` are the cards left, and any that are ``unnamed`` besides do not rot.
    """

    def __init__(self, rules: Rules, winner: Small, last_player: Small, caller: Small) -> None:
        self.rules: Final = rules
        self.winner: Final = winner
        self.last_player: Final = last_player
        self.caller: Final = caller
        self.rounds: tuple[Round, ...] = ()
        self.at_fault: Small = NOBODY
        self.hands: list[int] = _NO_HANDS
        self.unnamed: list[int] = _NO_HANDS

    def ending(self) -> Ending:
        """Return how the deal ended."""
        if self.last_player == NOBODY:
            return "instant_win"
        if self.caller != NOBODY:
            return "sam_won" if self.caller == self.winner else "sam_lost"
        return "out" if self.last_player == self.winner else "out_on_twos"

    def left(self, seat: Small) -> int:
        """Return how many cards *seat* has left."""
        return self.unnamed[seat] + int(count(self.hands[seat]))

    def account(self, is_itemised: bool = False) -> Account:
        """Return all that is paid for the deal. A sâm pays for no chop."""
        rules = self.rules
        account = chops_owed(self.rounds if self.caller == NOBODY else (), rules, is_itemised)
        if self.last_player == NOBODY:
            account.each_pays(self.winner, rules.instant_win_stake, "instant_win")
        elif self.caller != NOBODY:
            self.pay_sam(account)
        elif self.last_player == self.winner:
            for seat in seats_from(self.winner, rules.players)[1:]:
                self.pay_bill(account, seat)
        else:
            account.pays_each(self.last_player, rules.out_on_twos_stake or 0, "out_on_twos")
        return account

    def pay_sam(self, account: Account) -> None:
        """Each seat pays a caller that wins. One that loses pays each, or the seat that beat it."""
        rules, caller, winner = self.rules, self.caller, self.winner
        if caller == winner:
            account.each_pays(caller, rules.sam_stake, "sam")
        elif self.last_player == winner and rules.lost_sam == "blocker":
            account.pay(caller, winner, rules.sam_stake * (rules.players - 1), "sam_lost")
        else:
            account.pays_each(caller, rules.sam_stake, "sam_lost")

    def pay_bill(self, account: Account, seat: Small) -> None:
        """A loser pays for its cards and what rots, unless a seat at fault pays for it (*đền*)."""
        rules, hand, left = self.rules, self.hands[seat], self.left(seat)
        reason, for_cards = "cong" if left == 10 else "cards", price_of_cards(left, rules)
        if self.at_fault == NOBODY or self.at_fault == seat:
            account.pay(seat, self.winner, for_cards, reason, hand)
            account.pay(seat, self.winner, rot(hand, rules), "thoi")
            if account.is_itemised:
                account.itemise(rot_lines(hand, seat, rules))
        else:
            account.pay(self.at_fault, self.winner, for_cards + rot(hand, rules), "den")
            if account.is_itemised:
                line: Line = (reason, for_cards, hand, seat)
                account.itemise([line, *rot_lines(hand, seat, rules)], "last_card_duty")

    def result(self, deal_number: int) -> Result:
        """Return the itemised result."""
        account, ending, seats = self.account(True), self.ending(), range(self.rules.players)
        return Result(
            deal_number,
            tuple(account.points),
            tuple(account.points),
            payments=account.payments(),
            ending=ending,
            winner=self.winner,
            cong=tuple([seat for seat in seats if ending == "out" and self.left(seat) == 10]),
            at_fault=None if self.at_fault == NOBODY else self.at_fault,
            leftovers=tuple([FRENCH.from_mask(hand) for hand in self.hands]),
        )


def stopped_result(deal_number: int, points: tuple[int, ...]) -> Result:
    """A stopped deal has no winner and shows no card. Its *points* stand in place of any chops."""
    payments, hidden = agreed_payments(points), (FRENCH.from_mask(0),) * len(points)
    return Result(
        deal_number, points, points, payments, "stopped", None, (), None, hidden, is_stopped=True
    )


def most_for_chops(rules: Rules) -> int:
    """Return more than a seat can gain or lose by chops, of which each can make two."""
    chops = 2 * rules.players
    return rules.chop_stake * (chops if rules.chop_pay == "last" else (1 << chops) - 1)


def leader_by_right(rules: Rules, start: Start, fields: Mapping[str, object]) -> int | None:
    """The last winner leads, unless a seat was cóng twice running. ``None`` is an opening deal."""
    if start.leader is None or fields.get("opening"):
        return None
    for seat in seats_from(start.leader, rules.players):
        if rules.cong_leads and start.cong_streaks[seat] >= 2:
            return seat
    return start.leader


def next_leader(rules: Rules, winner: int, had_sam: bool) -> int | None:
    """The *winner* leads next, unless a sâm reopens the game."""
    return None if had_sam and rules.reopen_after_sam else winner


def streaks_after(streaks: tuple[int, ...], cong: Sequence[int]) -> tuple[int, ...]:
    """Only the seats that were *cong* in a deal keep their runs."""
    return tuple([streak + 1 if seat in cong else 0 for seat, streak in enumerate(streaks)])

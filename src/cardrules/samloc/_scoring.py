"""Who wins a deal of Sâm lốc, who pays whom, and who leads the next."""

from collections.abc import Mapping
from typing import Final, NamedTuple, TypeAlias

from cardrules.cards.masks import Mask, Small, count, in_every_suit, ranks_held
from cardrules.core import seats_from
from cardrules.kit._account import Account
from cardrules.melds.masks import in_a_row
from cardrules.samloc._combinations import NO_WIN, RED, TWOS, Climbing, instant_win, ladder
from cardrules.samloc._options import Rules, Start
from cardrules.samloc._result import Ending

NOBODY: Final[Small] = -1


class Chop(NamedTuple):
    """A ``seat`` chopped the play of a ``victim``, which may have been one or two 2s."""

    victim: int
    seat: int
    is_on_twos: bool


Round: TypeAlias = tuple[Chop, ...]
"""The chops of one round, in order."""


def rotten_twos(hand: Mask, rules: Rules) -> int:
    """Each 2 left in a hand rots, and a red one may cost more."""
    reds: int = count(hand & TWOS & RED)
    blacks: int = count(hand & TWOS & ~RED)
    red_stake = rules.two_stake if rules.red_two_stake is None else rules.red_two_stake
    return red_stake * reds + rules.two_stake * blacks


def rotten_quads(hand: Mask, rules: Rules) -> int:
    """Each quad rots, but for one of 2s."""
    return rules.quad_stake * int(count(ranks_held(hand & ~TWOS, 4)))


def pairs_in_a_row(hand: Mask, rules: Rules) -> int:
    """Return 4 or 3 if so many pairs in a row lie among the cards in no quad, or else 0."""
    quads = in_every_suit(ranks_held(hand, 4))
    pairs = ladder(ranks_held(hand & ~quads, 2), False)
    if not in_a_row(pairs, 3) or not rules.pair_runs:
        return 0
    return 4 if in_a_row(pairs, 4) else 3


def price_of_pairs(length: int, rules: Rules) -> int:
    """Return what so many pairs in a row cost when they rot."""
    return rules.four_pairs_stake if length == 4 else rules.three_pairs_stake if length else 0


def rotten_pairs(hand: Mask, rules: Rules) -> int:
    """Four pairs in a row rot, or else three."""
    return price_of_pairs(pairs_in_a_row(hand, rules), rules)


def rot(hand: Mask, rules: Rules) -> int:
    """Return the *thối* in a loser's hand."""
    return rotten_twos(hand, rules) + rotten_quads(hand, rules) + rotten_pairs(hand, rules)


def price_of_cards(left: int, rules: Rules) -> int:
    """A loser pays 1 a card, or a fixed price if it played none."""
    return rules.cong_stake if left == 10 else left


def pay_bills(
    account: Account, hands: list[int], winner: int, at_fault: Small, rules: Rules
) -> None:
    """Each loser pays for its cards and what rots. A seat *at_fault* pays for the others too."""
    for seat in seats_from(winner, len(hands))[1:]:
        hand: Mask = hands[seat]
        for_cards = price_of_cards(count(hand), rules)
        if at_fault in (NOBODY, seat):
            account.pay(seat, winner, for_cards, "cong" if count(hand) == 10 else "cards")
            account.pay(seat, winner, rot(hand, rules), "thoi")
        else:
            account.pay(at_fault, winner, for_cards + rot(hand, rules), "den")


def chops_owed(rounds: tuple[Round, ...], rules: Rules) -> Account:
    """A round's last victim pays for all its chops, or each pays twice the one before."""
    account = Account(rules.players)
    for chops in rounds:
        if not chops or (rules.chop_needs_two and not chops[0].is_on_twos):
            continue
        if rules.chop_pay == "last":
            account.pay(chops[-1].victim, chops[-1].seat, rules.chop_stake * len(chops), "chop")
        else:
            for earlier, chop in enumerate(chops):
                account.pay(chop.victim, chop.seat, rules.chop_stake << earlier, "chop")
    return account


def instant_winner(hands: list[int], leader: int, climbing: Climbing) -> Small:
    """Return the seat with the best instant win, the first from *leader* if several tie."""
    best, winner = NO_WIN, NOBODY
    for seat in seats_from(leader, len(hands)):
        kind = instant_win(hands[seat], climbing)
        if kind > best:
            best, winner = kind, seat
    return winner


def ending_of(winner: Small, last_player: Small, caller: Small) -> Ending:
    """Return how a deal ended, given who won it, who played last and who called sâm."""
    if last_player == NOBODY:
        return "instant_win"
    if caller != NOBODY:
        return "sam_won" if caller == winner else "sam_lost"
    return "out" if last_player == winner else "out_on_twos"


def pay_sam(account: Account, caller: int, last_player: int, winner: int, rules: Rules) -> None:
    """Each seat pays a caller that wins. One that loses pays each, or the seat that beat it."""
    if caller == winner:
        account.each_pays(caller, rules.sam_stake, "sam")
    elif last_player == winner and rules.lost_sam == "blocker":
        account.pay(caller, winner, rules.sam_stake * (rules.players - 1), "sam_lost")
    else:
        account.pays_each(caller, rules.sam_stake, "sam_lost")


def settle(
    rules: Rules,
    hands: list[int],
    winner: Small,
    last_player: Small,
    caller: Small = NOBODY,
    rounds: tuple[Round, ...] = (),
    at_fault: Small = NOBODY,
) -> Account:
    """Return all that is paid for a deal that left these *hands*. A sâm pays for no chop."""
    account = chops_owed(rounds if caller == NOBODY else (), rules)
    if last_player == NOBODY:
        account.each_pays(winner, rules.instant_win_stake, "instant_win")
    elif caller != NOBODY:
        pay_sam(account, caller, last_player, winner, rules)
    elif last_player == winner:
        pay_bills(account, hands, winner, at_fault, rules)
    else:
        account.pays_each(last_player, rules.out_on_twos_stake or 0, "out_on_twos")
    return account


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


def next_start(
    rules: Rules,
    start: Start,
    scores: tuple[int, ...],
    winner: int,
    had_sam: bool,
    cong: tuple[int, ...],
) -> Start:
    """The *winner* leads next, unless a sâm reopens the game. Only the *cong* keep their runs."""
    leader = None if had_sam and rules.reopen_after_sam else winner
    return Start(scores, start.deal_number + 1, leader, streaks_after(start.cong_streaks, cong))


def what_matters(rules: Rules, start: Start) -> Start:
    """Return a start with its runs of cóng cut to the length that can take the lead."""
    streaks = tuple([min(streak, 2) if rules.cong_leads else 0 for streak in start.cong_streaks])
    return Start(start.scores, start.deal_number, start.leader, streaks)


def streaks_after(streaks: tuple[int, ...], cong: tuple[int, ...]) -> tuple[int, ...]:
    """Return the runs of cóng after a deal in which these seats were."""
    return tuple([streak + 1 if seat in cong else 0 for seat, streak in enumerate(streaks)])

"""Who wins a deal of Phỏm, and who pays whom."""

from collections.abc import Hashable
from typing import Final, final

from cardrules.cards import FRENCH, CardSet
from cardrules.cards.masks import Mask, Small, among, bit, count, holds, without
from cardrules.core import Payment, seats_from
from cardrules.melds.masks import fewest_over, least_over, total
from cardrules.phom._hands import HeldCards, hand_of
from cardrules.phom._options import Rules
from cardrules.phom._result import Ending, Result
from cardrules.phom._table import Table

RANKS: Final = [index % 13 + 1 for index in range(52)]
_MOM: Final[Small] = 1000  # more than any hand counts


@final
class Debts:
    """What the seats owe each other so far, and each seat's ``net`` gain by it."""

    __slots__ = ("_owed", "net")

    def __init__(self, players: Small) -> None:
        self._owed: Final[list[tuple[int, int, int, str]]] = []
        self.net: Final = [0] * players

    def add(self, payer: Small, payee: Small, amount: int, reason: str) -> None:
        """Note a payment, unless it is of nothing."""
        if amount:
            self._owed.append((payer, payee, amount, reason))
            self.net[payer] -= amount
            self.net[payee] += amount

    def payments(self) -> tuple[Payment, ...]:
        """Return the payments, in order."""
        return tuple([Payment(*owed) for owed in self._owed])


def card_count(hand: Mask) -> Small:
    """Cards count from 1 for the ace to 13 for the king."""
    return total(hand, RANKS)


def is_chot(fourths: Small, rules: Rules) -> bool:
    """A chốt is the eat of a fourth discard or, at some tables, any eat in the last round."""
    return fourths > 0 or (fourths == 0 and rules.chot == "last_round")


def eat_stake(rules: Rules, eaten_before: int, is_a_chot: bool) -> int:
    """A chốt has its own stake. Another eat's depends on how many the seat has had."""
    return rules.chot_stake if is_a_chot else rules.eat_stakes[eaten_before]


def eat_debts(table: Table) -> Debts:
    """The victim of an eat pays the eater, however the deal ends."""
    rules, debts = table.agreed.rules, Debts(table.agreed.players)
    eaten = [0] * table.agreed.players
    for eat in table.eats:
        chot = is_chot(eat.fourths, rules)
        stake = eat_stake(rules, eaten[eat.seat], chot)
        debts.add(eat.victim, eat.seat, stake, "chot" if chot else "eat")
        eaten[eat.seat] += 1
    return debts


def den_payer(winner: Small, table: Table, discards: Small) -> int | None:
    """Return the seat that would pay for everyone if *winner* went ù after so many discards."""
    rules = table.agreed.rules
    own = [eat for eat in table.eats if eat.seat == winner]
    if len(own) == 3 and rules.den_three_eats:
        return own[-1].victim
    if own and own[-1].is_fourth and own[-1].discards == discards and rules.den_u_on_chot:
        return own[-1].victim
    chots = [eat for eat in table.eats if eat.is_fourth and eat.seat != winner]
    return int(chots[-1].seat) if chots and rules.den_after_chot else None


def may_be_tron(seat: Small, table: Table) -> bool:
    """At some tables a seat that has laid off a card can only go plain ù."""
    return not table.has_laid_off(seat) or table.agreed.rules.u_by_layoff == "tron"


def kind_of_u(seat: Small, hand: Mask, table: Table) -> Ending:
    """An ù with no card over is ù tròn."""
    is_whole = least_over(hand, among(hand, table.eaten)) == 0
    return "u_tron" if is_whole and may_be_tron(seat, table) else "u"


def pay_for_u(debts: Debts, winner: Small, ending: str, payer: int | None, rules: Rules) -> None:
    """Each other seat pays for an ù, unless one *payer* pays for them all (đền)."""
    stake = rules.u_tron_stake if ending == "u_tron" else rules.u_stake
    if ending == "u_khan" and rules.u_khan_stake is not None:
        stake = rules.u_khan_stake
    others = seats_from(winner, len(debts.net))[1:]
    if payer is not None:
        debts.add(payer, winner, stake * len(others), "den")
    else:
        for seat in others:
            debts.add(seat, winner, stake, ending)


def first_in_ties(table: Table) -> Small:
    """Ties go to whoever laid down first. A tái counts as laying down anew, or else not."""
    seat, players = table.first_down(), table.agreed.players
    if table.shifts and table.agreed.rules.tie_after_tai == "first":
        for eat in table.eats:
            if eat.is_fourth:
                seat = (seat + players - 1) % players
    return seat


def ranking(hands: HeldCards, table: Table) -> list[int]:
    """Seats with a meld on the table rank by their count, and móm seats come after them."""
    players, first = table.agreed.players, first_in_ties(table)
    standings: list[int] = []
    for after_first in range(players):
        seat = (first + after_first) % players
        counted = card_count(hand_of(hands, seat)) if table.has_melded(seat) else _MOM
        standings.append(counted * players + after_first)
    standings.sort()
    return [(int(first) + standing) % int(players) for standing in standings]


def pay_for_places(debts: Debts, ranked: list[int], melders: Mask, rules: Rules) -> None:
    """Each seat pays the first for its place, or for being móm."""
    for place in range(1, len(ranked)):
        if holds(melders, bit(ranked[place])):
            debts.add(ranked[place], ranked[0], rules.place_stakes[place - 1], "place")
        else:
            debts.add(ranked[place], ranked[0], rules.mom_stake, "mom")


def settle(hands: HeldCards, table: Table, discards: Small, winner: Small, ending: str) -> Debts:
    """Return all that is owed for a finished deal."""
    debts, rules = eat_debts(table), table.agreed.rules
    if ending == "places":
        pay_for_places(debts, ranking(hands, table), table.melders, rules)
    else:
        pay_for_u(debts, winner, ending, den_payer(winner, table, discards), rules)
    return debts


def still_at_stake(hands: HeldCards, table: Table, discards: Small) -> Hashable:
    """Return all that the past eats, melds, lay-offs and discards still decide."""
    rules, seats = table.agreed.rules, []
    for seat in range(table.agreed.players):
        eaten = hand_of(table.eaten_by, seat)
        own = (
            among(eaten, hand_of(hands, seat)),
            count(eaten) if rules.den_three_eats else 0,
            table.has_melded(seat),
            may_be_tron(seat, table),
            den_payer(seat, table, discards),
            den_payer(seat, table, discards + 1),
        )
        seats.append(own)
    melds = sorted([int(meld.cards) for meld in table.melds if rules.layoffs])
    paid = eat_debts(table).net
    return table.in_piles(discards), first_in_ties(table), tuple(melds), tuple(seats), tuple(paid)


def account(
    deal_number: int, hands: HeldCards, table: Table, debts: Debts, winner: Small, ending: Ending
) -> Result:
    """Return the itemised result of a finished deal."""
    seats = range(table.agreed.players)
    left: list[int] = [hand_of(hands, seat) for seat in seats]
    melds: list[list[CardSet]] = [[] for _ in seats]
    for meld in table.melds:
        melds[meld.seat].append(FRENCH.from_mask(meld.cards))
    if ending in ("u", "u_tron"):
        for cards in fewest_over(left[winner], among(left[winner], table.eaten)):
            melds[winner].append(FRENCH.from_mask(cards))
            left[winner] = without(left[winner], cards)
    is_ranked = ending == "places"
    return Result(
        deal_number,
        tuple(debts.net),
        tuple(debts.net),
        payments=debts.payments(),
        ending=ending,
        winner=winner,
        ranking=tuple(ranking(hands, table)) if is_ranked else (int(winner),),
        melds=tuple([tuple(own) for own in melds]),
        leftovers=tuple([FRENCH.from_mask(cards) for cards in left]),
        counts=tuple([card_count(cards) for cards in left]),
        mom=tuple([seat for seat in seats if is_ranked and not table.has_melded(seat)]),
    )

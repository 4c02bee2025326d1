"""Who wins a deal of Phỏm, and who pays whom, from the last facts of the deal alone.

*melders* are the seats that have a meld on the table, and *eats* are in the order made.
"""

from collections.abc import Hashable
from typing import Final, TypeAlias

from cardrules.cards import FRENCH, CardSet
from cardrules.cards.masks import Mask, Small, bit, lowest
from cardrules.core import seats_from
from cardrules.kit._account import Account, agreed_payments
from cardrules.melds.masks import extensions, fewest_over, total
from cardrules.phom._options import Rules
from cardrules.phom._result import WHENS, Ending, Result, TableEat

RANKS: Final = [index % 13 + 1 for index in range(52)]
_PACK: Final[Mask] = FRENCH.mask
_MOM: Final = 1000  # more than any hand counts


class EatenCard:
    """A ``card`` that ``seat`` ate from ``victim``.

    The piles then held so many ``fourths``: 0 if each held three, and less before that.
    """

    def __init__(self, seat: Small, victim: Small, card: Mask, fourths: Small) -> None:
        self.seat: Final = seat
        self.victim: Final = victim
        self.card: Final = card
        self.fourths: Final = fourths
        self.is_fourth: Final = fourths > 0


class LaidMeld:
    """A meld on the table. It is named by its lowest card, and ``fits`` would each extend it."""

    def __init__(self, seat: Small, cards: Mask) -> None:
        self.seat: Final = seat
        self.cards: Final = cards
        self.name: Final = lowest(cards)
        self.fits: Final = extensions(cards, _PACK)


Eats: TypeAlias = tuple[EatenCard, ...]
Den: TypeAlias = tuple[int, str, int]
"""The seat that pays an ù for everyone, the rule that says so, and the eaten cards to blame."""


def eats_of(told: tuple[TableEat, ...], seats: int) -> Eats:
    """Return the eats that a caller has told of."""
    facts = [(e.seat, e.card.mask if e.card else 0, WHENS.index(e.when) - 1) for e in told]
    return tuple([EatenCard(seat, (seat - 1) % seats, card, late) for seat, card, late in facts])


def card_count(hand: Mask) -> Small:
    """Cards count from 1 for the ace to 13 for the king."""
    return total(hand, RANKS)


def is_chot(fourths: Small, rules: Rules) -> bool:
    """A chốt is the eat of a fourth discard or, at some tables, any eat in the last round."""
    return fourths > 0 or (fourths == 0 and rules.chot == "last_round")


def eat_stake(rules: Rules, eaten_before: int, is_a_chot: bool) -> int:
    """A chốt has its own stake. Another eat's depends on how many the seat has had."""
    return rules.chot_stake if is_a_chot else rules.eat_stakes[eaten_before]


def eat_debts(eats: Eats, rules: Rules, is_itemised: bool = False) -> Account:
    """The victim of an eat pays the eater, however the deal ends."""
    debts, eaten = Account(rules.players, is_itemised), [0] * rules.players
    for eat in eats:
        chot = is_chot(eat.fourths, rules)
        stake = eat_stake(rules, eaten[eat.seat], chot)
        debts.pay(eat.victim, eat.seat, stake, "chot" if chot else "eat", eat.card)
        eaten[eat.seat] += 1
    return debts


def den_for(winner: Small, eats: Eats, rules: Rules) -> Den | None:
    """Return the đền that an ù would bring.

    The latest seat to eat a fourth discard can go ù only in that turn, since it has had no tái.
    """
    if not eats:
        return None
    own, chots = [eat for eat in eats if eat.seat == winner], [eat for eat in eats if eat.is_fourth]
    if len(own) == 3 and rules.den_three_eats:
        return own[-1].victim, "three_eats", own[0].card | own[1].card | own[2].card
    if chots and chots[-1].seat == winner and rules.den_u_on_chot:
        return own[-1].victim, "u_on_chot", own[-1].card
    others = [eat for eat in chots if eat.seat != winner]
    if others and rules.den_after_chot:
        return others[-1].seat, "after_chot", others[-1].card
    return None


def may_be_tron(has_laid_off: bool, rules: Rules) -> bool:
    """At some tables a seat that has laid off a card can only go plain ù."""
    return not has_laid_off or rules.u_by_layoff == "tron"


def pay_u(debts: Account, winner: Small, ending: str, den: Den | None, rules: Rules) -> Account:
    """Add to some *debts* that each other seat pays for an ù, or under a đền one pays for all."""
    stake = rules.u_tron_stake if ending == "u_tron" else rules.u_stake
    if ending == "u_khan" and rules.u_khan_stake is not None:
        stake = rules.u_khan_stake
    if den is None:
        debts.each_pays(winner, stake, ending)
    else:
        payer, cause, cards = den
        debts.pay(payer, winner, stake * (rules.players - 1), "den")
        if debts.is_itemised:
            losers = seats_from(winner, rules.players)[1:]
            debts.itemise([(cause, stake, cards, seat) for seat in losers], f"den_{cause}")
    return debts


def first_in_ties(first_down: Small, eats: Eats, rules: Rules) -> Small:
    """Ties go to whoever laid down first. A tái counts as laying down anew, or else not."""
    if not rules.tai or rules.tie_after_tai == "last":
        return first_down
    return (int(first_down) - len([eat for eat in eats if eat.is_fourth])) % rules.players


def ranking(counts: list[int], melders: Mask, first: int) -> list[int]:
    """Seats with a meld rank by their count, and then móm seats. Ties go round from *first*."""
    players, seats = len(counts), seats_from(first, len(counts))
    standings = [
        (counts[seat] if melders & bit(seat) else _MOM) * players + at
        for at, seat in enumerate(seats)
    ]
    return [seats[standing % players] for standing in sorted(standings)]


def pay_places(debts: Account, ranked: list[int], melders: Mask, rules: Rules) -> Account:
    """Add to some *debts* that each seat pays the first for its place, or for being móm."""
    for place in range(1, len(ranked)):
        seat, stake = ranked[place], rules.place_stakes[place - 1]
        if melders & bit(seat):
            debts.pay(seat, ranked[0], stake, "place")
            if debts.is_itemised:
                name = "second" if place == 1 else "last" if seat == ranked[-1] else "third"
                debts.itemise([(name, stake, 0, seat)])
        else:
            debts.pay(seat, ranked[0], rules.mom_stake, "mom")
    return debts


def still_at_stake(turn: int, eats: Eats, rules: Rules) -> Hashable:
    """Return all that the past eats still decide: what they cost, and who would pay an ù."""
    seats = range(rules.players)
    eaten = [len([eat for eat in eats if eat.seat == s]) for s in seats if rules.den_three_eats]
    dens = [den_for(s, tuple([eat for eat in eats if eat.seat != s]), rules) for s in seats]
    payers = [None if den is None else den[0] for den in dens + [den_for(turn, eats, rules)]]
    return *eat_debts(eats, rules).points, *eaten, *payers


def result(
    deal_number: int,
    ending: Ending,
    ranked: list[int],
    hands: list[int],
    laid: tuple[LaidMeld, ...],
    melders: Mask,
    eats: Eats,
    rules: Rules,
) -> Result:
    """Return the account of a deal that ends with these *hands*, and these melds *laid*."""
    winner, left, debts = ranked[0], list(hands), eat_debts(eats, rules, is_itemised=True)
    if ending in ("u", "u_tron"):
        in_hand = fewest_over(left[winner], left[winner] & sum([eat.card for eat in eats]))
        laid += tuple([LaidMeld(winner, meld) for meld in in_hand])
        left[winner] &= ~sum(in_hand)
    if ending == "places":
        pay_places(debts, ranked, melders, rules)
    else:
        pay_u(debts, winner, ending, den_for(winner, eats, rules), rules)
    return Result(
        deal_number,
        tuple(debts.points),
        tuple(debts.points),
        payments=debts.payments(),
        ending=ending,
        winner=winner,
        ranking=tuple(ranked),
        melds=by_seat(laid, len(left)),
        leftovers=tuple(map(FRENCH.from_mask, left)),
        counts=tuple([card_count(cards) for cards in left]),
        mom=tuple([s for s in sorted(ranked) if ending == "places" and not melders & bit(s)]),
    )


def stopped(deal_number: int, points: tuple[int, ...], laid: tuple[LaidMeld, ...]) -> Result:
    """A stopped deal shows no hand, and the table's *points* replace all that was owed."""
    unseen, zeros = (FRENCH.from_mask(0),) * len(points), (0,) * len(points)
    bill, facts = agreed_payments(points), (None, (), by_seat(laid, len(points)), unseen, zeros, ())
    return Result(deal_number, points, points, bill, "stopped", *facts, is_stopped=True)


def by_seat(melds: tuple[LaidMeld, ...], seats: int) -> tuple[tuple[CardSet, ...], ...]:
    """Return each seat's melds."""
    own = [[meld.cards for meld in melds if meld.seat == seat] for seat in range(seats)]
    return tuple([tuple(map(FRENCH.from_mask, cards)) for cards in own])

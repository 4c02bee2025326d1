"""Who wins a deal of Phỏm, and who pays whom, from the last facts of the deal alone.

*melders* are the seats that have a meld on the table, and *eats* are in the order made.
"""

from collections.abc import Hashable
from typing import Final

from cardrules.cards import FRENCH
from cardrules.cards.masks import Mask, Small, bit, lowest
from cardrules.core import seats_from
from cardrules.kit._account import Account
from cardrules.melds.masks import extensions, fewest_over, total
from cardrules.phom._options import Rules
from cardrules.phom._result import Ending, Result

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


def card_count(hand: Mask) -> Small:
    """Cards count from 1 for the ace to 13 for the king."""
    return total(hand, RANKS)


def is_chot(fourths: Small, rules: Rules) -> bool:
    """A chốt is the eat of a fourth discard or, at some tables, any eat in the last round."""
    return fourths > 0 or (fourths == 0 and rules.chot == "last_round")


def eat_stake(rules: Rules, eaten_before: int, is_a_chot: bool) -> int:
    """A chốt has its own stake. Another eat's depends on how many the seat has had."""
    return rules.chot_stake if is_a_chot else rules.eat_stakes[eaten_before]


def eat_debts(eats: tuple[EatenCard, ...], rules: Rules) -> Account:
    """The victim of an eat pays the eater, however the deal ends."""
    debts, eaten = Account(rules.players), [0] * rules.players
    for eat in eats:
        chot = is_chot(eat.fourths, rules)
        stake = eat_stake(rules, eaten[eat.seat], chot)
        debts.pay(eat.victim, eat.seat, stake, "chot" if chot else "eat")
        eaten[eat.seat] += 1
    return debts


def den_payer(
    winner: Small, on_chot: bool, eats: tuple[EatenCard, ...], rules: Rules
) -> int | None:
    """Return the seat that pays an ù for everyone. One *on_chot* comes in the turn of a chốt."""
    own = [eat for eat in eats if eat.seat == winner]
    if (len(own) == 3 and rules.den_three_eats) or (on_chot and rules.den_u_on_chot):
        return own[-1].victim
    chots = [eat for eat in eats if eat.is_fourth and eat.seat != winner]
    return int(chots[-1].seat) if chots and rules.den_after_chot else None


def after_u(
    winner: Small, ending: str, payer: int | None, eats: tuple[EatenCard, ...], rules: Rules
) -> Account:
    """After the eats, each other seat pays for an ù, unless one *payer* pays for all (đền)."""
    stake = rules.u_tron_stake if ending == "u_tron" else rules.u_stake
    if ending == "u_khan" and rules.u_khan_stake is not None:
        stake = rules.u_khan_stake
    debts = eat_debts(eats, rules)
    if payer is None:
        debts.each_pays(winner, stake, ending)
    else:
        debts.pay(payer, winner, stake * (rules.players - 1), "den")
    return debts


def first_in_ties(first_down: Small, eats: tuple[EatenCard, ...], rules: Rules) -> Small:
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


def after_places(
    ranked: list[int], melders: Mask, eats: tuple[EatenCard, ...], rules: Rules
) -> Account:
    """After the eats, each seat pays the first for its place, or for being móm."""
    debts = eat_debts(eats, rules)
    for place in range(1, len(ranked)):
        if melders & bit(ranked[place]):
            debts.pay(ranked[place], ranked[0], rules.place_stakes[place - 1], "place")
        else:
            debts.pay(ranked[place], ranked[0], rules.mom_stake, "mom")
    return debts


def still_at_stake(turn: int, on_chot: bool, eats: tuple[EatenCard, ...], rules: Rules) -> Hashable:
    """Return all that the past eats still decide: what they cost, and who would pay an ù."""
    seats = range(rules.players)
    eaten = [len([eat for eat in eats if eat.seat == s]) for s in seats if rules.den_three_eats]
    payers = [den_payer(seat, False, eats, rules) for seat in seats]
    return *eat_debts(eats, rules).points, *eaten, *payers, den_payer(turn, on_chot, eats, rules)


def account(
    deal_number: int,
    debts: Account,
    ending: Ending,
    ranked: list[int],
    hands: list[int],
    eaten: Mask,
    laid: tuple[LaidMeld, ...],
) -> Result:
    """Return the itemised result. The winner holds *eaten*, and *laid* is the melds laid down."""
    winner, left = ranked[0], list(hands)
    melds = [[int(meld.cards) for meld in laid if meld.seat == seat] for seat in range(len(hands))]
    if ending in ("u", "u_tron"):
        in_hand = fewest_over(left[winner], eaten)
        melds[winner] += in_hand
        left[winner] &= ~sum(in_hand)
    return Result(
        deal_number,
        tuple(debts.points),
        tuple(debts.points),
        payments=debts.payments(),
        ending=ending,
        winner=winner,
        ranking=tuple(ranked),
        melds=tuple([tuple(map(FRENCH.from_mask, own)) for own in melds]),
        leftovers=tuple(map(FRENCH.from_mask, left)),
        counts=tuple([card_count(cards) for cards in left]),
        mom=tuple([seat for seat in sorted(ranked) if ending == "places" and not melds[seat]]),
    )

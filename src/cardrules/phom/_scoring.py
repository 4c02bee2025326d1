"""Who pays whom in Phỏm."""

from collections.abc import Sequence
from typing import Final

from cardrules._native import i64
from cardrules.core._calling import seats_from
from cardrules.core._results import Payment
from cardrules.phom._board import EatenCard
from cardrules.phom._hand import card_count
from cardrules.phom._options import Rules
from cardrules.phom._result import Ending

_MOM: Final = 1000


def is_fourth_discard(eat: EatenCard, rules: Rules) -> bool:
    """Say whether an eat took a seat's fourth discard, which gives a tái."""
    return eat.discards > 3 * rules.players


def is_chot(eat: EatenCard, rules: Rules) -> bool:
    """Say whether an eat is paid as a chốt."""
    opens_last_round = rules.chot == "last_round" and eat.discards == 3 * rules.players
    return opens_last_round or is_fourth_discard(eat, rules)


def eat_payments(eats: Sequence[EatenCard], rules: Rules) -> list[Payment]:
    """Return what the victims of these eats owe, however the deal ends."""
    payments = []
    eaten = [0] * rules.players
    for eat in eats:
        if is_chot(eat, rules):
            payments.append(Payment(eat.victim, eat.seat, rules.chot_stake, "chot"))
        else:
            payments.append(Payment(eat.victim, eat.seat, rules.eat_stakes[eaten[eat.seat]], "eat"))
        eaten[eat.seat] += 1
    return payments


def den_payer(winner: int, eats: Sequence[EatenCard], rules: Rules) -> int | None:
    """Return the seat that would pay an ù by *winner* for everyone, if one would."""
    own = [eat for eat in eats if eat.seat == winner]
    if rules.den_three_eats and len(own) == 3:
        return own[0].victim
    chots = [eat.seat for eat in eats if eat.seat != winner and is_fourth_discard(eat, rules)]
    return chots[-1] if rules.den_after_chot and chots else None


def u_payments(
    winner: int, ending: Ending, eats: Sequence[EatenCard], rules: Rules
) -> list[Payment]:
    """Return the payments for an ù."""
    stake = rules.u_tron_stake if ending == "u_tron" else rules.u_stake
    payer = den_payer(winner, eats, rules)
    if payer is not None:
        return [Payment(payer, winner, stake * (rules.players - 1), "den")]
    return [Payment(seat, winner, stake, ending) for seat in seats_from(winner, rules.players)[1:]]


def standing(hand: i64, has_melded: bool, turns_after_first: i64) -> i64:
    """Return a number that orders the seats, lowest first.

    A móm seat comes after any count, and a tie goes to whoever laid down first.
    """
    return 4 * (card_count(hand) if has_melded else _MOM) + turns_after_first


def place_payments(ranked: Sequence[int], mom: Sequence[int], rules: Rules) -> list[Payment]:
    """Return what the other seats pay the first."""
    return [
        Payment(seat, ranked[0], rules.mom_stake, "mom")
        if seat in mom
        else Payment(seat, ranked[0], rules.place_stakes[place], "place")
        for place, seat in enumerate(ranked[1:])
    ]

"""Who pays whom in Sâm lốc."""

from cardrules._native import i64
from cardrules.cards._bits import ACES, count, ranks_held
from cardrules.cards._cards import CardSet
from cardrules.core._calling import seats_from
from cardrules.core._results import Payment
from cardrules.melds._masks import in_a_row
from cardrules.samloc._combinations import TWOS, ladder
from cardrules.samloc._options import Rules


def rot(hand: i64, rules: Rules) -> int:
    """Return the *thối* in a loser's hand: its 2s, quads and pairs in a row."""
    quads = ranks_held(hand & ~TWOS, 4)
    owed = rules.two_stake * int(count(hand & TWOS)) + rules.quad_stake * int(count(quads))
    pairs = ladder(ranks_held(hand & ~(quads * ACES), 2), False) if rules.pair_runs else i64(0)
    if in_a_row(pairs, 4):
        return owed + rules.four_pairs_stake
    return owed + rules.three_pairs_stake if in_a_row(pairs, 3) else owed


def is_cong(hand: CardSet) -> bool:
    """Say whether a loser played no card."""
    return len(hand) == 10


def bills(
    hands: tuple[CardSet, ...], winner: int, at_fault: int | None, rules: Rules
) -> list[Payment]:
    """Return what each loser owes for its cards. A seat *at_fault* pays for the others too."""
    payments = []
    for seat in seats_from(winner, len(hands))[1:]:
        hand = hands[seat]
        cards = (rules.cong_stake, "cong") if is_cong(hand) else (len(hand), "cards")
        rotten = rot(hand._mask, rules)
        if at_fault is None or at_fault == seat:
            payments.append(Payment(seat, winner, cards[0], cards[1]))
            payments.append(Payment(seat, winner, rotten, "thoi"))
        else:
            payments.append(Payment(at_fault, winner, cards[0] + rotten, "den"))
    return payments


def each_pays(winner: int, stake: int, reason: str, rules: Rules) -> list[Payment]:
    """Return the payment of one *stake* by every other seat."""
    return [Payment(seat, winner, stake, reason) for seat in seats_from(winner, rules.players)[1:]]

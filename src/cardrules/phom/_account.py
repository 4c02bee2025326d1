"""Settles a finished deal of Phỏm."""

from cardrules.cards._cards import FRENCH, CardSet
from cardrules.core._actions import Action
from cardrules.core._results import Payment, net
from cardrules.phom._actions import Discard, UKhan
from cardrules.phom._board import Board
from cardrules.phom._hand import card_count, u_melds
from cardrules.phom._result import Ending, Result
from cardrules.phom._rules import Rules
from cardrules.phom._scoring import eat_payments, place_payments, ranking, u_payments


def places(hands: tuple[CardSet, ...], board: Board) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the ranking of a deal that was played to the last discard, and its móm seats."""
    mom = tuple([seat for seat in range(len(hands)) if not board.has_melded(seat)])
    return ranking([card_count(hand._mask) for hand in hands], mom, board.first_down), mom


def settle(
    deal_number: int,
    rules: Rules,
    hands: tuple[CardSet, ...],
    board: Board,
    seat: int,
    last: Action | None,
) -> Result:
    """Return the account of a deal that *seat* ended with the action *last*."""
    melds: list[list[CardSet]] = [[] for _ in hands]
    for owner, meld in zip(board.owners, board.melds, strict=True):
        melds[owner].append(meld)
    leftovers = list(hands)
    ranked: tuple[int, ...] = (seat,)
    mom: tuple[int, ...] = ()
    ending: Ending
    owed: list[Payment]
    if isinstance(last, Discard):
        ending = "places"
        ranked, mom = places(hands, board)
        owed = place_payments(ranked, mom, rules)
    else:
        for mask in u_melds(hands[seat]._mask, hands[seat]._mask & board.eaten) or ():
            melds[seat].append(CardSet(FRENCH, mask))
            leftovers[seat] = leftovers[seat] - melds[seat][-1]
        ending = "u_khan" if isinstance(last, UKhan) else "u" if leftovers[seat] else "u_tron"
        owed = u_payments(seat, ending, board.eats, rules)
    payments = tuple([p for p in eat_payments(board.eats, rules) + owed if p.amount])
    points = net(payments, len(hands))
    return Result(
        deal_number,
        points,
        points,
        payments=payments,
        ending=ending,
        winner=ranked[0],
        ranking=ranked,
        melds=tuple([tuple(own) for own in melds]),
        leftovers=tuple(leftovers),
        counts=tuple([card_count(cards._mask) for cards in leftovers]),
        mom=mom,
    )

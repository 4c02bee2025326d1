"""Settles a finished deal of Phỏm."""

from cardrules._native import i64
from cardrules.cards._cards import FRENCH, CardSet
from cardrules.core._results import Payment, net
from cardrules.phom._actions import Discard, UKhan
from cardrules.phom._board import Board
from cardrules.phom._hand import Hands, card_count, hand_of, u_melds
from cardrules.phom._options import Rules
from cardrules.phom._result import Ending, Result
from cardrules.phom._scoring import eat_payments, place_payments, standing, u_payments


def _standing(hands: Hands, board: Board, seat: i64) -> i64:
    turns = (seat + board.players - board.first_down) % board.players
    return standing(hand_of(hands, seat), board.has_melded(seat), turns)


def first_place(hands: Hands, board: Board) -> i64:
    """Return the winner of a deal that was played to the last discard."""
    best = _standing(hands, board, 0)
    for seat in range(1, board.players):
        best = min(best, _standing(hands, board, seat))
    return (board.first_down + best % 4) % board.players


def settle(
    deal_number: int,
    rules: Rules,
    held: Hands,
    board: Board,
    seat: int,
    last: object,
) -> Result:
    """Return the account of a deal that *seat* ended with the action *last*."""
    seats = range(rules.players)
    hands = [CardSet(FRENCH, hand_of(held, s)) for s in seats]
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
        ranked = tuple([s for _, s in sorted([(_standing(held, board, s), s) for s in seats])])
        mom = tuple([s for s in seats if not board.has_melded(s)])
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

"""A Phỏm player that looks only at its count: it takes what it can, and throws high."""

from cardrules import melds, phom


def greedy(view):
    """Say ù, eat and lay down whenever possible, and discard the highest card outside the melds."""
    legal = view.legal_actions
    if view.is_lay_down_turn:
        return phom.lay_down(view)[0]
    if str(legal[0]) == "u" or not isinstance(legal[-1], phom.Discard):
        return legal[0] if str(legal[0]) == "u" else legal[-1]
    loose = melds.best_arrangement(view.hand, separate=view.eaten[view.seat]).leftover
    return max(legal, key=lambda action: (action.card in loose, action.card.rank))

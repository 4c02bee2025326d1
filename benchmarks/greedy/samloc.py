"""A Sâm lốc player that never plans: it sheds as many low cards as it can, whenever it can."""

from cardrules import samloc


def greedy(view):
    """Call no sâm, lead the longest play with the lowest card, and beat any play cheaply."""
    plays = [action for action in view.legal_actions if isinstance(action, samloc.Play)]
    if not plays:
        return view.legal_actions[0]
    if view.to_beat is not None:
        return plays[0]
    lowest = view.sorted_hand[0]
    return max(plays, key=lambda play: (lowest in play.cards, len(play.cards)))

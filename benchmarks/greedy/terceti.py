"""A greedy player of Terceti: it takes every trick that it can, and leads its highest card."""

from cardrules import terceti

RANKS = (4, 5, 6, 7, 10, 11, 12, 1, 2, 3)


def greedy(view: terceti.View) -> terceti.Action:
    """Declare and ask; win the trick as cheaply as possible, or else throw the lowest card."""
    plays = [a for a in view.legal_actions if isinstance(a, terceti.Play) and not a.cercar]
    plays.sort(key=lambda play: RANKS.index(play.card.rank))
    if not plays or not view.trick:
        return (plays or view.legal_actions)[-1]
    led = view.trick[0].suit
    best = max(RANKS.index(card.rank) for card in view.trick if card.suit == led)
    winners = [a for a in plays if a.card.suit == led and RANKS.index(a.card.rank) > best]
    return (winners or plays)[0]

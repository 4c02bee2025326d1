"""A Hearts player that looks only at ranks: low when it may win, high when it cannot."""


def greedy(view):
    """Pass the three highest, lead low, duck as high as possible, and discard the queen first."""
    rank = lambda card: (card.rank - 2) % 13  # noqa: E731
    if view.is_passing:
        return "pass " + " ".join(map(str, sorted(view.hand, key=rank)[-3:]))
    plays = sorted(
        (a for a in view.legal_actions if hasattr(a, "card")), key=lambda a: rank(a.card)
    )
    if not plays or not view.trick:
        return (plays or view.legal_actions)[0]
    led = view.trick[0].suit
    if plays[0].card.suit != led:
        return max(plays, key=lambda a: (str(a.card) == "QS", rank(a.card)))
    best = max(rank(card) for card in view.trick if card.suit == led)
    return ([a for a in plays if rank(a.card) < best] or plays[:1])[-1]

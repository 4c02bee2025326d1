"""Two players that probe the bots' weak spots. They share no code with the bots' searches."""

import itertools
import zlib
from collections.abc import Iterator

from cardrules import apply, engine, hearts, terceti
from cardrules.cards import FRENCH, Card, Suit

STRONG, SAMPLES = 93, 40
_QUEEN = FRENCH.card("QS")


def _rank(card: Card) -> int:
    return (card.rank - 2) % 13


def strong_deals(seed: str) -> Iterator[tuple[hearts.State, int]]:
    """Yield deals of ``classic`` Hearts, each with a seat whose best ten cards are strong."""
    for number in itertools.count():
        state = hearts.new_game("classic", seed=f"{seed} {number}")
        for seat, hand in enumerate(state.hands):
            if sum(sorted(map(_rank, hand))[-10:]) >= STRONG:
                yield state, seat


def shooter(view: hearts.View) -> hearts.Action | str:
    """Go for the moon. A loser is a card that some card in another hand can beat.

    Pass the lowest cards, low hearts first. For four tricks lead low losers that are no penalty,
    and then top cards. Follow with the highest, and discard the lowest loser that is no penalty.
    """
    if view.is_passing:
        order = sorted(view.hand, key=lambda c: (c.suit != Suit.HEARTS or _rank(c) > 5, _rank(c)))
        return hearts.Pass(order[:3])
    cards = sorted((action.card for action in view.legal_actions), key=_rank)
    played = {action.card for _, action in view.history if isinstance(action, hearts.Play)}
    others = [card for card in FRENCH if card not in played and card not in view.hand]
    losers = [c for c in cards if any(o.suit == c.suit and _rank(o) > _rank(c) for o in others)]
    harmless = [card for card in cards if card.suit != Suit.HEARTS and card != _QUEEN]
    spare = [card for card in losers if card in harmless]
    if view.trick:
        follows = cards[0].suit == view.trick[0].suit
        return hearts.Play(cards[-1] if follows else (spare or harmless or cards)[0])
    if spare and len(played) < 16:
        return hearts.Play(spare[0])
    return hearts.Play(([card for card in cards if card not in losers] or cards)[-1])


def flat_search(view: terceti.View) -> terceti.Action:
    """Declare and ask. Play the card after which its pair most often reaches the target."""
    plays = [a for a in view.legal_actions if isinstance(a, terceti.Play) and not a.cercar]
    if len(plays) < 2:
        return (plays or view.legal_actions)[-1]
    sampler = engine.Sampler(view, zlib.crc32(repr((view.hand, view.history)).encode()))
    samples = [sampler.draw() for _ in range(SAMPLES)]
    needed = [view.rules.target - score for score in view.scores]
    ours, theirs = view.turn, (view.turn + 1) % 4

    def cantons(play: terceti.Play) -> int:
        ends = [engine.playouts(apply(sample, play), 1, policy="simple") for sample in samples]
        return sum((end[ours] >= needed[ours]) - (end[theirs] >= needed[theirs]) for end in ends)

    return max(plays, key=cantons)

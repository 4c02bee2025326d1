"""What the tricks of Hearts score, and when the match ends. A *pile* is the cards a seat won."""

from typing import Final

from cardrules.cards import FRENCH, Suit
from cardrules.cards.masks import Mask, count
from cardrules.core._values import seats_with
from cardrules.hearts._options import Rules

HEARTS: Final[Mask] = FRENCH.suit_mask(Suit.HEARTS)
QUEEN: Final[Mask] = FRENCH.card("QS").mask
JACK: Final[Mask] = FRENCH.card("JD").mask
PENALTIES: Final[Mask] = HEARTS | QUEEN
MOON: Final = 26


def penalty(pile: Mask) -> int:
    """Return the points in a pile: one a heart, and 13 for the queen of spades."""
    return count(pile & HEARTS) + 13 * count(pile & QUEEN)


def tricks_in(pile: Mask, players: int) -> int:
    """Return the tricks in a pile. A position may name only some of the cards in them."""
    return -(-int(count(pile)) // players)


_WORTHS: Final = bytes([penalty(1 << at) for at in range(52)])
_WORTHS_WITH_JACK: Final = bytes([penalty(1 << at) + (JACK >> at & 1) for at in range(52)])


def worths(rules: Rules) -> bytes:
    """Return the penalty of each card by its index, with 1 to set apart a jack that matters."""
    return _WORTHS_WITH_JACK if jack_matters(rules) else _WORTHS


def jack_matters(rules: Rules) -> bool:
    """Say whether the jack of diamonds is any different from its neighbours."""
    return rules.jack_of_diamonds != 0 or rules.moon_needs_jack


def jack_bonus(pile: Mask, rules: Rules) -> int:
    """Return what the jack of diamonds is worth, if it is in the pile."""
    return rules.jack_of_diamonds if pile & JACK else 0


def shooter(piles: list[int], rules: Rules) -> int | None:
    """Return the seat that shot the moon: it took all 26 points, and the jack if it must."""
    for seat in range(len(piles)):
        if not PENALTIES & ~piles[seat] and rules.moon != "none":
            return seat if piles[seat] & JACK or not rules.moon_needs_jack else None
    return None


def is_sun(piles: list[int], rules: Rules) -> bool:
    """Say whether a moon counts double, for having every trick."""
    return rules.sun and piles.count(0) == len(piles) - 1


def deal_points(piles: list[int], rules: Rules, moon: str) -> tuple[int, ...]:
    """Return each seat's points, where *moon* says how a moon would score."""
    shot_by = shooter(piles, rules)
    worth = 2 * MOON if shot_by is not None and is_sun(piles, rules) else MOON
    points = []
    for seat in range(len(piles)):
        if shot_by is None:
            scored = penalty(piles[seat]) if piles[seat] else rules.no_tricks
        elif moon == "add":
            scored = 0 if seat == shot_by else worth
        else:
            scored = -worth if seat == shot_by else 0
        points.append(scored + jack_bonus(piles[seat], rules))
    return tuple(points)


def total_after(total: int, points: int, rules: Rules) -> int:
    """Return a seat's new total, which is reset if its points land it exactly on the target."""
    if rules.reset_to is not None and points != 0 and total + points == rules.target:
        return rules.reset_to
    return total + points


def match_winners(scores: tuple[int, ...], deal_number: int, rules: Rules) -> tuple[int, ...]:
    """Return who has won with these totals, or nobody if the match goes on."""
    is_last_deal, target = deal_number == rules.max_deals, rules.target
    if not is_last_deal and all(score < target for score in scores):
        return ()
    lowest = seats_with(scores, min(scores))
    return () if len(lowest) > 1 and rules.ties == "play_on" and not is_last_deal else lowest

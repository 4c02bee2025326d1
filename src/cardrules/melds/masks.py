"""Sets and runs on card masks. A run is in one suit, with the ace low."""

from itertools import combinations
from typing import Final

from cardrules.cards import Mask, Small
from cardrules.cards.masks import ACES, EVERY_RANK, bit, count, index_of, ranks_held, suits_of

__all__ = [
    "best_melds",
    "can_separate",
    "completers",
    "extensions",
    "fewest_over",
    "in_a_row",
    "is_meld",
    "is_run",
    "is_set",
    "least_over",
    "meldable",
    "melds",
    "melds_with",
    "near",
    "pairs_for",
    "partners",
    "subsets",
    "total",
]

_RUN_STARTS: Final[Mask] = 0x7FF * ACES  # ace to jack, so that no run crosses into the next suit
_NOT_ACES: Final[Mask] = (EVERY_RANK - 1) * ACES
_ONE_EACH: Final = [1] * 52


def in_a_row(ranks: Mask, length: Small) -> Mask:
    """Return the bits of *ranks* at which *length* bits in a row begin."""
    starts = ranks
    while length > 1:
        starts &= starts >> 1
        length -= 1
    return starts


def _up(cards: Mask) -> Mask:
    return cards << 1 & _NOT_ACES


def _down(cards: Mask) -> Mask:
    return (cards & _NOT_ACES) >> 1


def _run_starts(cards: Mask) -> Mask:
    return cards & cards >> 1 & cards >> 2 & _RUN_STARTS


def meldable(cards: Mask) -> Mask:
    """Return the cards that are in some set or run within *cards*."""
    starts = _run_starts(cards)
    return starts | starts << 1 | starts << 2 | (ranks_held(cards, 3) * ACES & cards)


def is_set(cards: Mask, least: Small) -> bool:
    """Say whether *cards* are *least* or more of one rank."""
    return count(ranks_held(cards, 1)) == 1 and count(cards) >= least


def is_run(cards: Mask) -> bool:
    """Say whether *cards* are three or more in sequence in one suit."""
    first_cards = cards & ~_up(cards)
    return count(first_cards) == 1 and count(cards) >= 3


def is_meld(cards: Mask) -> bool:
    """Say whether *cards* are a set or a run."""
    return is_set(cards, 3) or is_run(cards)


def extensions(meld: Mask, cards: Mask) -> Mask:
    """Return those of *cards* that can each be added to *meld*."""
    if is_set(meld, 3):
        return ranks_held(meld, 1) * ACES & cards & ~meld
    return (_up(meld) | _down(meld)) & cards & ~meld


def near(cards: Mask) -> Mask:
    """Return the cards that are one or two ranks from any of *cards*, in the same suit."""
    return _up(cards | _up(cards)) | _down(cards | _down(cards))


def completers(cards: Mask) -> Mask:
    """Return the other cards that would each make a meld with two of *cards*."""
    up, down = _up(cards), _down(cards)
    in_runs = (up & _up(up)) | (up & down) | (down & _down(down))
    return (in_runs | ranks_held(cards, 2) * ACES) & ~cards


def pairs_for(card: Mask, cards: Mask) -> Small:
    """Return how many pairs of other *cards* would each make a meld with one *card*."""
    of_its_rank = count(ranks_held(card, 1) * ACES & cards & ~card)
    runs_through = _run_starts(cards | card) & (card | card >> 1 | card >> 2)
    return (of_its_rank * (of_its_rank - 1) >> 1) + count(runs_through)


def subsets(cards: Mask, size: Small) -> list[int]:
    """Return every way to take *size* of a few *cards*, such as those of one rank."""
    each = [1 << index for index in range(52) if cards & bit(index)]
    return [sum(some) for some in combinations(each, size)]


def sets(cards: Mask) -> list[int]:
    """Return every set within *cards*."""
    found: list[int] = []
    ranks = ranks_held(cards, 3)
    while ranks:
        whole = (ranks & -ranks) * ACES & cards
        if count(whole) == 4:
            found.extend(subsets(whole, 3))
        found.append(whole)
        ranks &= ranks - 1
    return found


def runs(cards: Mask) -> list[int]:
    """Return every run within *cards*."""
    found: list[int] = []
    starts = _run_starts(cards)
    while starts:
        run = (starts & -starts) * 7
        found.append(run)
        while run << 1 & ~run & cards & _NOT_ACES:
            run |= run << 1
            found.append(run)
        starts &= starts - 1
    return found


def melds(cards: Mask) -> list[int]:
    """Return every set and run within *cards*."""
    return sets(cards) + runs(cards) if ranks_held(cards, 3) else runs(cards)


def melds_with(card: Mask, cards: Mask) -> list[int]:
    """Return every set and run that one *card* can make with some of *cards*."""
    related = card | cards & (suits_of(card) | ranks_held(card, 1) * ACES)
    return [meld for meld in melds(related) if card & meld]


def can_separate(cards: Mask, required: Mask) -> bool:
    """Say whether each *required* card can have a meld of its own within *cards*."""
    if not required:
        return True
    card = required & -required
    others = required ^ card
    free = cards & ~others
    if not meldable(free) & card:
        return False
    if not others:
        return True
    # A meld that holds the card holds one of three cards that does, so only those are tried.
    for meld in melds_with(card, free):
        if count(meld) == 3 and can_separate(cards & ~meld, others):
            return True
    return False


def partners(cards: Mask, required: Mask) -> list[int]:
    """Return every way for *cards* to give each *required* card two partners of its own."""
    if not required:
        return [0]
    card = required & -required
    free = cards & ~required
    found: list[int] = []
    for meld in melds_with(card, free):
        pair: Mask = meld & ~card
        if count(pair) == 2:
            for others in partners(free & ~pair, required ^ card):
                found.append(pair | others)
    return found


def total(cards: Mask, values: list[int]) -> int:
    """Return the sum of the values of *cards*, given one value for each card index."""
    points = 0
    while cards:
        points += values[index_of(cards)]
        cards &= cards - 1
    return points


Melding = tuple[int, tuple[int, ...]]
"""The points left over, and the melds that leave them."""


def best_melds(cards: Mask, required: Mask, values: list[int]) -> Melding | None:
    """Return the melding that leaves least, or ``None`` if a *required* card is stranded."""
    return _best_melds(cards, required, values, {})


def _best_melds(
    cards: Mask, required: Mask, values: list[int], known: dict[int, Melding | None]
) -> Melding | None:
    useful = meldable(cards)
    if required & cards & ~useful:
        return None
    over = total(cards & ~useful, values)
    if not useful:
        return over, ()
    if useful not in known:
        known[useful] = _place_first_card(useful, required, values, known)
    best = known[useful]
    return None if best is None else (best[0] + over, best[1])


def _place_first_card(
    cards: Mask, required: Mask, values: list[int], known: dict[int, Melding | None]
) -> Melding | None:
    """Try a card of the lowest rank in each meld that it could join, and then left over.

    Working up by rank keeps the number of distinct remainders small even for a whole pack.
    """
    first = index_of(ACES << index_of(ranks_held(cards, 1)) & cards)
    card = bit(first)
    best: Melding | None = None
    for found in melds(cards):
        meld: Mask = found
        if meld & card and count(meld & required) <= 1 and count(meld) <= 5:
            rest = _best_melds(cards & ~meld, required, values, known)
            if rest is not None and (best is None or rest[0] < best[0]):
                best = rest[0], (found, *rest[1])
    if not card & required:
        rest = _best_melds(cards ^ card, required, values, known)
        if rest is not None and (best is None or rest[0] + values[first] < best[0]):
            best = rest[0] + values[first], rest[1]
    return best


def least_over(cards: Mask, required: Mask) -> Small:
    """Return the fewest cards that a melding leaves: all, if a *required* card is stranded."""
    best = best_melds(cards, required, _ONE_EACH)
    return count(cards) if best is None else best[0]


def fewest_over(cards: Mask, required: Mask) -> list[int]:
    """Return the melds that leave the fewest cards; none if a *required* card is stranded."""
    best = best_melds(cards, required, _ONE_EACH)
    return [] if best is None else join_runs(best[1], required)


def join_runs(parts: tuple[int, ...], required: Mask) -> list[int]:
    """Join runs that meet end to end, where that keeps the *required* cards apart.

    The search uses no run longer than five, since a longer one splits into shorter ones.
    """
    joined: list[int] = []
    for part in parts:
        for at, earlier in enumerate(joined):
            if is_run(earlier | part) and count((earlier | part) & required) <= 1:
                joined[at] = earlier | part
                break
        else:
            joined.append(part)
    return joined

"""Help for a player of Phỏm: how to hold a hand, lay it down, and settle up."""

import functools
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

import attrs

from cardrules._checks import integer, listed
from cardrules._errors import CardRulesError, DealError
from cardrules.cards import FRENCH, Cards, CardSet
from cardrules.cards.masks import count, lowest, without_lowest
from cardrules.core import find_game
from cardrules.core._bill import CAUSES
from cardrules.core._dealing import read_rules
from cardrules.core._positions import _once_each
from cardrules.melds import best_arrangement
from cardrules.melds.masks import completers, fewest_over, meldable
from cardrules.phom import _scoring
from cardrules.phom._actions import Action
from cardrules.phom._hands import is_u_khan, keeps_eaten, kin_of, may_say_u
from cardrules.phom._options import DEALT, Rules
from cardrules.phom._policy import best_line
from cardrules.phom._position import check_size, read_eats, read_seats
from cardrules.phom._result import Ending, Result, TableEat
from cardrules.phom._state import State, View


def lay_down(state: State | View) -> tuple[Action, ...]:
    """Return the actions that finish this lay-down turn with the fewest points left in hand.

    They include lay-offs and the discard, and go ù where that can be done, ù tròn first.
    The choice uses only what ``state.turn`` can see, so that seat's view will do for *state*.
    """
    if not isinstance(state, State | View):
        raise TypeError(f"state must be a state or a view of Phỏm, not {type(state).__name__}")
    if not state.is_lay_down_turn:
        raise CardRulesError("this is not a lay-down turn: see state.is_lay_down_turn")
    if isinstance(state, View) and state.seat != state.turn:
        raise CardRulesError(f"seat {state.turn} is laying down, and this view is not its own")
    return best_line(state._table, state._hand, {}).actions()


@attrs.frozen
class Arrangement:
    """A hand as a player groups it. Each card is in just one group."""

    melds: tuple[CardSet, ...]
    """The melds that leave the lowest count, with each eaten card in one of its own."""
    ca: tuple[CardSet, ...]
    """The cạ: pairs of the other cards that one more card would make a meld."""
    rest: CardSet
    """The cards that go with nothing."""


def arrange(view: View) -> Arrangement:
    """Group the hand of a view into melds, as many cạ as can be made, and the rest."""
    if not isinstance(view, View):
        raise TypeError(f"view must be a view of Phỏm, not {type(view).__name__}")
    best = best_arrangement(view.hand, separate=() if view.seat is None else view.eaten[view.seat])
    pairs = _best_pairs(best.leftover.mask, view.unseen.mask & kin_of(best.leftover.mask))
    rest = best.leftover.mask & ~sum(pairs)
    return Arrangement(best.melds, tuple(map(FRENCH.from_mask, pairs)), FRENCH.from_mask(rest))


@functools.lru_cache(maxsize=1024)
def _best_pairs(cards: int, unseen: int) -> tuple[int, ...]:
    """Return the most cạ that *cards* make, and of such the ones with most unseen cards to come."""
    if not cards:
        return ()
    first, others, unseen = lowest(cards), without_lowest(cards), unseen & kin_of(cards)
    ways = [
        (first | second.mask, *_best_pairs(others & ~second.mask, unseen))
        for second in FRENCH.from_mask(others & kin_of(first))
    ]
    return max(
        [*ways, _best_pairs(others, unseen)],
        key=lambda pairs: (len(pairs), sum(count(completers(p) & unseen) for p in pairs)),
    )


def settle(
    hands: Sequence[Cards | SupportsIndex | None],
    rules: Rules | str = "default",
    *,
    mom: Iterable[SupportsIndex] = (),
    first_down: SupportsIndex = 0,
    eats: Iterable[object] = (),
    u: SupportsIndex | None = None,
    u_khan: SupportsIndex | None = None,
    laid_off: Iterable[SupportsIndex] = (),
    **options: object,
) -> Result:
    """Return the result of a deal from its last facts, under *rules* with any *options* changed.

    Each of *hands* is the cards left, or what those in no meld count, or ``None`` where neither
    matters. *mom* are the seats that laid no meld, and *u* or *u_khan* is a seat that won so.
    *first_down*, *eats* and *laid_off* are as a state has them when the deal ends.
    """
    given = listed("hands", hands)
    in_force: Any = read_rules(find_game("phom"), rules, {"players": len(given)} | options)
    seats, eaten = range(in_force.players), read_eats(eats, in_force)
    if len(given) != len(seats):
        raise DealError(f"there are {len(seats)} seats, but {len(given)} hands")
    first = integer("first_down", first_down, 0, seats[-1])
    moms, layers = read_seats("mom", mom, in_force), read_seats("laid_off", laid_off, in_force)
    winners = [integer("u", seat, 0, seats[-1]) for seat in (u, u_khan) if seat is not None]
    if len(winners) + bool(moms) > 1:
        raise DealError("give only one of u, u_khan and mom: nobody is móm after an ù")
    if u_khan is not None and (eaten or layers or not in_force.u_khan):
        raise DealError(
            "an ù khan comes before any eat or lay-off, and only with the option u_khan"
        )
    if layers and (layers & moms or not in_force.layoffs):
        raise DealError("a seat lays off only once it has a meld, and with the option layoffs")
    cards = [FRENCH.cards(() if h is None or isinstance(h, SupportsIndex) else h) for h in given]
    _once_each([(f"seat {s}'s hand", cards[s]) for s in seats], FRENCH.from_mask(FRENCH.mask))
    ending: Ending = "places" if not winners else "u_khan" if u is None else "u"
    counts = []
    for seat in seats:
        if ending == "places":
            role = "mom" if seat in moms else "ranked"
        else:
            role = ending if seat in winners else "other" if ending == "u" else "dealt"
        counts.append(_count_left(seat, given[seat], cards[seat], role, eaten, in_force))
    made, melders = _scoring.eats_of(eaten, len(seats)), sum(1 << s for s in seats if s not in moms)
    ranked = winners or _scoring.ranking(
        counts, melders, _scoring.first_in_ties(first, made, in_force)
    )
    if ending == "u" and counts[ranked[0]] == 0 and given[ranked[0]] is not None:
        ending = "u_tron" if _scoring.may_be_tron(ranked[0] in layers, in_force) else "u"
    masks = [hand.mask for hand in cards]
    result = _scoring.result(1, ending, ranked, masks, [[]] * len(seats), melders, made, in_force)
    return attrs.evolve(result, counts=tuple(counts))


def _count_left(
    seat: int, given: object, hand: CardSet, role: str, eats: Sequence[TableEat], rules: Rules
) -> int:
    """Return what a seat has over, unless its *role* in the ending rules that out.

    That is ``ranked`` or ``mom``, else ``u`` or ``other``, else ``u_khan`` or ``dealt``.
    """
    own = [eat.card for eat in eats if eat.seat == seat]
    held = sum(eat.card.mask for eat in eats if eat.card in hand)
    if (role == "mom" and own) or (role == "ranked" and len(own) == 3):
        raise DealError(f"seat {seat} ate, so it " + ("is not móm" if role == "mom" else "went ù"))
    if given is None and role == "ranked":
        raise DealError(f"seat {seat} is ranked by its cards or their count, so give one of them")
    if given is None:
        return 0
    if isinstance(given, SupportsIndex):
        most = 1 if role == "u" else DEALT - 3 * max(1, len(own)) if role == "ranked" else DEALT + 1
        fewest, most = (DEALT, DEALT) if role == "mom" else (int(role != "u"), most)
        ranks = sorted(_scoring.RANKS)
        return integer(f"seat {seat}'s count", given, sum(ranks[:fewest]), sum(ranks[-most:]))
    if held & ~sum(card.mask for card in own if card and role != "ranked"):
        raise DealError(f"seat {seat} cannot have an eaten card left: {FRENCH.from_mask(held)}")
    melds = sum(card not in hand for card in own if card or role == "ranked")
    has_laid = role == "ranked" or (role in ("u", "other") and len(hand) < DEALT - 1)
    is_starter = role in ("u_khan", "dealt") and len(hand) > DEALT
    if hand or role != "u":
        check_size(seat, len(hand), role == "u" or is_starter, max(melds, has_laid))
    if not keeps_eaten(hand.mask, held):
        raise DealError(f"seat {seat}'s hand has no separate meld for each card that it ate")
    if role in ("ranked", "mom") and meldable(hand.mask) and not rules.hold_back:
        raise DealError(f"seat {seat} has laid down, so it cannot still hold a meld")
    if (role == "u" and not may_say_u(hand.mask, held)) or (
        role == "u_khan" and not is_u_khan(hand.mask)
    ):
        raise DealError(f"seat {seat}'s hand is no {CAUSES[role].en}: {hand}")
    return _scoring.card_count(
        hand.mask & ~sum(fewest_over(hand.mask, held) if role == "u" else ())
    )

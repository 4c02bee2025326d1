"""Help for a player of Phỏm: how to hold a hand, lay it down, and settle up."""

import functools
from collections.abc import Iterable, Sequence
from typing import SupportsIndex

import attrs

from cardrules._checks import integer, listed
from cardrules._errors import CardRulesError, DealError
from cardrules.cards import FRENCH, Cards, CardSet
from cardrules.cards.masks import count, lowest, without_lowest
from cardrules.core import find_game
from cardrules.core._dealing import rules_for
from cardrules.core._positions import _once_each
from cardrules.melds import best_arrangement
from cardrules.melds.masks import completers, fewest_over
from cardrules.phom import _hands, _scoring
from cardrules.phom._actions import Action
from cardrules.phom._hands import kin_of
from cardrules.phom._options import DEALT, Rules
from cardrules.phom._policy import best_line
from cardrules.phom._result import Ending, Result
from cardrules.phom._scoring import Eats
from cardrules.phom._state import State, View, read_eats, read_seats

_ROLES = {"places": ("ranked", "móm"), "u": ("a loser", "ù"), "u_khan": ("as dealt", "ù khan")}
_SIZES = {"ranked": [*range(1, 7)], "a loser": [*range(1, 7), 9], "ù": [*range(8), 10], "móm": [9]}
_SIZES["as dealt"] = _SIZES["ù khan"] = [9, 10]
"""What a seat can be as a deal ends, and how many cards it may then hold."""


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
    return best_line(state._table, state._hand, {})[1]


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
    deal_number: int = 1,
    **options: object,
) -> Result:
    """Return the result of a deal from its last facts, under *rules* with any *options* changed.

    Each of *hands* is the cards left, or what those in no meld count, or ``None`` where neither
    matters. *mom* are the seats that laid no meld, and *u* or *u_khan* is a seat that won so.
    *first_down*, *eats* and *laid_off* are as a state has them when the deal ends. A preset plays
    with as many seats as there are hands.
    """
    given = listed("hands", hands)
    in_force, seats = rules_for(find_game("phom"), rules, options, len(given)), range(len(given))
    eaten = _scoring.eats_of(read_eats(eats, in_force), len(given))
    moms, layers = read_seats("mom", mom, in_force), read_seats("laid_off", laid_off, in_force)
    winners = [integer("u", seat, 0, seats[-1]) for seat in (u, u_khan) if seat is not None]
    if len(winners) + bool(moms) > 1:
        raise DealError("give only one of u, u_khan and mom: nobody is móm after an ù")
    if u_khan is not None and (eaten or layers or not in_force.u_khan):
        raise DealError("an ù khan needs the option u_khan, and comes before any eat or lay-off")
    if layers and (layers & moms or not in_force.layoffs):
        raise DealError("a seat lays off only once it has a meld, and with the option layoffs")
    cards = [FRENCH.cards(() if h is None or isinstance(h, SupportsIndex) else h) for h in given]
    _once_each([(f"seat {seat}'s hand", cards[seat]) for seat in seats], FRENCH.cards(FRENCH))
    ending: Ending = "places" if not winners else "u_khan" if u is None else "u"
    roles = [_ROLES[ending][seat in moms or seat in winners] for seat in seats]
    counts = [_count_left(s, given[s], cards[s].mask, roles[s], eaten, in_force) for s in seats]
    melders = sum(1 << seat for seat in seats if seat not in moms)
    first = _scoring.first_in_ties(integer("first_down", first_down, 0, seats[-1]), eaten, in_force)
    ranked = winners or _scoring.ranking(counts, melders, first)
    if ending == "u" and counts[ranked[0]] == 0 and given[ranked[0]] is not None:
        ending = "u_tron" if _scoring.may_be_tron(ranked[0] in layers, in_force) else "u"
    number, masks = integer("deal_number", deal_number, 1), [hand.mask for hand in cards]
    result = _scoring.result(number, ending, ranked, masks, (), melders, eaten, in_force)
    return attrs.evolve(result, counts=tuple(counts))


def _count_left(seat: int, given: object, hand: int, role: str, eats: Eats, rules: Rules) -> int:
    """Return what a seat has over, unless its *role* in the ending rules that out."""
    own, is_ranked = [eat.card for eat in eats if eat.seat == seat], role in _ROLES["places"]
    melds = sum(is_ranked or card & ~hand != 0 for card in own if is_ranked or hand)
    sizes = [n for n in _SIZES[role] if not melds or n <= DEALT + (role == "ù") - 3 * melds]
    if not sizes:
        raise DealError(f"seat {seat} cannot be {role}, having eaten {len(own)}")
    if given is None and role == "ranked":
        raise DealError(f"seat {seat} is ranked by its cards or their count, so give one of them")
    if given is None or isinstance(given, SupportsIndex):
        ranks, most = sorted(_scoring.RANKS), 1 if role == "ù" else sizes[-1]
        bounds = sum(ranks[: sizes[0]]), sum(ranks[-most:])
        return 0 if given is None else integer(f"seat {seat}'s count", given, *bounds)
    if count(hand) not in sizes:
        wanted = ", ".join(map(str, sizes))
        raise DealError(f"seat {seat} is {role}, so it has {wanted} cards, not {count(hand)}")
    if stray := hand & sum(eat.card for eat in eats if is_ranked or eat.seat != seat):
        raise DealError(f"seat {seat} cannot have an eaten card left: {FRENCH.from_mask(stray)}")
    held = hand & sum(own)
    if why := _hands.why_not_hold(seat, hand, held, is_ranked and not rules.hold_back):
        raise DealError(why)
    if role == "ù" and _hands.may_say_u(hand, held):
        hand &= ~sum(fewest_over(hand, held))
    elif role == "ù" or (role == "ù khan" and not _hands.is_u_khan(hand)):
        raise DealError(f"seat {seat}'s hand is no {role}: {FRENCH.from_mask(hand)}")
    return _scoring.card_count(hand)

"""The rules of thumb of Hearts. They read only the acting seat's hand and the cards played."""

from typing import Final, final

from cardrules import core, kit
from cardrules.cards import Dice
from cardrules.cards.masks import (
    NO_CARDS,
    Mask,
    Small,
    among,
    count,
    holds,
    lowest,
    suits_of,
    without,
    without_lowest,
)
from cardrules.hearts._actions import MOONS
from cardrules.hearts._ladders import JACK, QUEEN, above, below, cards_of, ladder
from cardrules.hearts._passes import pass_of
from cardrules.hearts._scoring import deal_points, match_winners, piles_won, total_after
from cardrules.hearts._state import State, phase
from cardrules.hearts._thumb_pass import passes_to_weigh, three_worst
from cardrules.hearts._thumb_play import discard, follow, lead
from cardrules.kit import (
    after_card,
    by_thumb,
    cards_gone,
    cards_held,
    cards_playable,
    cards_taken,
    cards_winning,
    next_seat,
    seat_leading,
    suit_led,
    suits_void,
)

_STANDS_ALONE: Final[Mask] = QUEEN | JACK


@final
class Policy(kit.Policy):
    """Passes its high cards, ducks, and gives the queen away at the first chance."""

    __slots__ = ()

    def choose(self, state: State, seat: int) -> core.Action:
        now = phase(state)
        action: core.Action
        if cards_playable(state):
            action = now.duties.plays.one(_card_to_play(state, seat))
        elif now.is_passing:
            hand = ladder(cards_held(state, seat))
            action = pass_of(cards_of(three_worst(hand, now.agreed.wants_jack)))
        else:
            action = _moon_to_choose(state, seat)
        return action

    def candidates(self, state: State, seat: int) -> list[core.Action]:
        now, hand = phase(state), ladder(cards_held(state, seat))
        if now.is_passing:
            return [pass_of(cards_of(p)) for p in passes_to_weigh(hand, now.agreed.wants_jack)]
        if not cards_playable(state):
            return []
        others = ladder(
            without(now.agreed.duties.pack, cards_taken(state) | cards_held(state, seat))
        )
        return list(now.duties.plays.of(cards_of(_unlike(ladder(cards_playable(state)), others))))

    def play_on(self, state: State, dice: Dice) -> core.State:
        if cards_playable(state):
            return after_card(state, _card_to_play(state, state.turn))
        return by_thumb(self, state)

    def caution(self, state: State) -> float:
        return 0.5


def _card_to_play(state: State, seat: Small) -> Mask:
    playable = cards_playable(state)
    if not without_lowest(playable):
        return playable
    now, gone, led = phase(state), cards_gone(state), suit_led(state)
    playable, hand = ladder(playable), ladder(cards_held(state, seat))
    out = without(ladder(without(now.agreed.duties.pack, gone)), hand)
    prize = JACK if now.agreed.wants_jack else NO_CARDS
    if not led:
        return cards_of(lead(playable, hand, out, prize))
    if not holds(playable, led):
        return cards_of(discard(playable, hand, out, prize))
    players = now.agreed.players
    behind = next_seat(seat, players)
    is_last = behind == seat_leading(state)
    is_safe = not cards_taken(state) or count(among(out, led)) >= 2 * players - 1
    while behind != seat_leading(state):
        is_safe = is_safe and not holds(suits_void(state, behind), led)
        behind = next_seat(behind, players)
    table = ladder(without(gone, cards_taken(state)))
    winning = ladder(cards_winning(state))
    return cards_of(follow(playable, winning, table, out, prize, is_last, is_safe))


def _unlike(playable: Mask, others: Mask) -> Mask:
    """Return one of each run of cards that none of the *others* lies between."""
    kept = among(playable, _STANDS_ALONE)
    rest, last = without(playable, kept), NO_CARDS
    while rest:
        card, rest = lowest(rest), without_lowest(rest)
        between = below(above(others | _STANDS_ALONE, last), card)
        if not holds(suits_of(card), last) or between:
            kept |= card
        last = card
    return kept


def _moon_to_choose(state: State, seat: int) -> core.Action:
    """Add to the others, unless that ends the match with another seat the winner."""
    rules, before = state.rules, state.scores
    points = deal_points(piles_won(state, len(before)), rules, "add")
    totals = tuple([total_after(before[s], points[s], rules) for s in range(len(before))])
    winners = match_winners(totals, state.deal_number, rules)
    return MOONS[1] if winners and seat not in winners else MOONS[0]

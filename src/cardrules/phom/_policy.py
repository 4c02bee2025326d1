"""A competent player's rules of thumb for Phỏm."""

from collections.abc import Sequence
from typing import Final, final

from cardrules import core, kit
from cardrules.cards import FRENCH, Dice
from cardrules.cards.masks import (
    NO_CARDS,
    Mask,
    Small,
    among,
    count,
    lowest,
    together,
    without,
    without_lowest,
)
from cardrules.core import Action
from cardrules.melds.masks import best_melds, completers, is_meld, meldable, pairs_for
from cardrules.phom import _actions
from cardrules.phom._hands import hand_of
from cardrules.phom._lay_down import LEFT_BY_U, LEFT_BY_U_TRON, Line, best_line
from cardrules.phom._listing import DISCARDS
from cardrules.phom._play import HOLDING, TAKING, has_cards_to_lay, may_eat, may_say_u
from cardrules.phom._rows import cards_in
from cardrules.phom._scoring import card_count, eat_stake, is_chot
from cardrules.phom._state import State
from cardrules.phom._table import Table

_DRAW: Final[Action] = _actions.DRAW
_EAT: Final[Action] = _actions.EAT
_U: Final[Action] = _actions.GO_U
_PACK: Final[Mask] = FRENCH.mask

_BURDENS: Final = [index % 13 + 5 for index in range(52)]
"""A loose card counts its rank, and a little more for standing in the way of an ù."""

# What weighs on a discard, in tenths of a rank.
_RANK: Final = 10
_OUT: Final = 60  # each unseen card that would make a meld of the loose cards kept
_OUT_A_TURN: Final = 10  # more, for each turn in which it may come
_OUT_WHEN_MOM: Final = 60  # more, while the hand has no meld
_PAIR: Final = 3  # each unseen pair that could eat the card
_PAIR_A_POINT: Final = 5  # more, for each point that the eat would cost
_DEAREST_EAT: Final = 20

_MOST_CANDIDATES: Final = 5


@final
class Policy(kit.Policy):
    """Eat what adds to the melds, keep live cạ, and throw high cards that are hard to eat."""

    __slots__ = ()

    def choose(self, state: State, seat: int) -> Action:
        hand, table = hand_of(state._hands, seat), state._table
        if state._stage == TAKING:
            return _EAT if _should_eat(hand, table.eaten, state._on_offer()) else _DRAW
        if state._stage != HOLDING:
            return state.hook_legal(seat)[0]
        line = _plan(state, seat)
        action: Action = (
            DISCARDS.one(_best_discard(state, seat, NO_CARDS)) if line is None else line.action
        )
        return action

    def candidates(self, state: State, seat: int) -> Sequence[Action]:
        """Weigh how to take a card and what to discard. The laying down is worked out exactly."""
        if state._stage != HOLDING:
            return state.hook_legal(seat)
        cards = NO_CARDS
        if _plan(state, seat) is None:
            for _ in range(_MOST_CANDIDATES):
                cards = together(cards, _best_discard(state, seat, cards))
        return DISCARDS.of(cards)

    def play_on(self, state: State, dice: Dice) -> core.State:
        """Go through a whole plan at once, which saves working it out again at each action."""
        if state._stage != HOLDING:
            return _after(state, self.choose(state, state.turn))
        line = _plan(state, state.turn)
        while line is not None and not _is_only_a_discard(line):
            state, line = _after(state, line.action), line.rest
        if state.is_deal_over:
            return state
        return _after(state, DISCARDS.one(_best_discard(state, state.turn, NO_CARDS)))

    def caution(self, state: State) -> float:
        """In the first two rounds, luck swamps the little by which one choice beats another."""
        table = state._table
        return 3.0 if table.in_piles(state._discards) < 2 * table.agreed.players else 1.0


def _after(state: State, action: Action) -> State:
    after = state.hook_apply(state.turn, action)
    assert isinstance(after, State)
    return after


def loose_cards(hand: Mask, eaten: Mask) -> Mask:
    """Return the cards that the hand's best melds leave over."""
    melded = meldable(hand)
    if melded and not (is_meld(melded) and count(among(hand, eaten)) <= 1):
        best = best_melds(hand, among(hand, eaten), _BURDENS)
        melded = NO_CARDS if best is None else sum(best[1])
    return without(hand, melded)


def _should_eat(hand: Mask, eaten: Mask, card: Mask) -> bool:
    """Eat unless the meld for the card would only be made by breaking up another."""
    if not may_eat(hand, eaten, card):
        return False
    after = loose_cards(together(hand, card), together(eaten, card))
    return count(after) <= count(loose_cards(hand, eaten))


def _plan(state: State, seat: Small) -> Line | None:
    """Return how to go ù or to lay down, or ``None`` if all that remains is to discard."""
    hand, table = hand_of(state._hands, seat), state._table
    may_lay = state.is_lay_down_turn and has_cards_to_lay(seat, hand, table)
    line = best_line(seat, hand, table) if may_lay else None
    if may_say_u(hand, table.eaten) and not _earns_tron(line, table):
        return Line(LEFT_BY_U, _U, None)
    return None if line is None or _is_only_a_discard(line) else line


def _is_only_a_discard(line: Line) -> bool:
    return line.rest is None and line.left >= 0


def _earns_tron(line: Line | None, table: Table) -> bool:
    rules = table.agreed.rules
    return line is not None and line.left == LEFT_BY_U_TRON and rules.u_tron_stake > rules.u_stake


def _best_discard(state: State, seat: Small, passed_over: Mask) -> Mask:
    """Return the loose card that is best thrown, if any is left besides those *passed_over*."""
    hand, table = hand_of(state._hands, seat), state._table
    loose = loose_cards(hand, table.eaten)
    live = without(_PACK, together(hand, table.laid))
    for other in range(table.agreed.players):
        live = without(live, cards_in(hand_of(state._discarded, other)))
    in_piles = table.in_piles(state._discards)
    for_an_out = _worth_of_an_out(table, in_piles, is_mom=loose == hand)
    for_a_pair = _cost_of_a_pair(table, in_piles + 1)
    best, best_worth = NO_CARDS, 0
    cards = without(loose, passed_over)
    while cards:
        card = lowest(cards)
        worth = _RANK * card_count(card) - for_a_pair * pairs_for(card, live)
        worth += for_an_out * count(among(completers(without(loose, card)), live))
        if not best or worth > best_worth:
            best, best_worth = card, worth
        cards = without_lowest(cards)
    return best


def _worth_of_an_out(table: Table, in_piles: Small, is_mom: bool) -> Small:
    turns_left = 3 - in_piles // table.agreed.players
    if turns_left == 0:
        return 0
    return _OUT + _OUT_A_TURN * turns_left + _OUT_WHEN_MOM * int(is_mom)


def _cost_of_a_pair(table: Table, in_piles: Small) -> Small:
    rules, last_round = table.agreed.rules, 3 * table.agreed.players
    if in_piles == 4 * table.agreed.players:
        return 0  # the last discard cannot be eaten
    stake = eat_stake(rules, 0, is_chot(in_piles - last_round, rules))
    return _PAIR + _PAIR_A_POINT * min(stake, _DEAREST_EAT)

"""Spades, without bags: a trick game with bids, a rule of play and an ending of its own."""

from types import MappingProxyType

import attrs

from cardrules import Violation, core, kit
from cardrules.cards import Card, Suit
from cardrules.cards.masks import Mask, holds, without
from cardrules.trickgame import State, TrickGame, TrickSoFar
from cardrules.tricks.masks import follow_suit

NOT_BROKEN = core.Refusal(
    "spades_not_broken", "seat {seat} may not lead a spade until one is played", rests_on="hand"
)


@attrs.frozen(kw_only=True)
class Rules(core.Rules):
    target: int = kit.number(500, low=1, usual=[200], about="The score that ends the match.")
    nil: int = kit.stake(100, about="What a bid of no tricks wins or loses.")


class Spades(TrickGame):
    name = "spades"
    title = "Spades"
    presets = MappingProxyType({"default": Rules()})
    bids = range(14)

    def trump(self, rules: Rules, start: core.Start) -> Suit:
        return Suit.SPADES

    def may_play(self, hand: Mask, trick: TrickSoFar) -> Mask:
        if trick.led or holds(trick.gone, trick.trumps):
            return follow_suit(hand, trick.led)
        return without(hand, trick.trumps) or hand

    def why_not(self, seat: int, card: Card, is_lead: bool, is_first_trick: bool) -> Violation:
        return NOT_BROKEN(seat=seat)

    def points(self, state: State) -> list[int]:
        pairs = []
        for pair in (0, 2), (1, 3):
            bid = sum(state.bids[seat] or 0 for seat in pair)
            won = sum(state.tricks_won[seat] for seat in pair)
            nils = sum(-1 if state.tricks_won[s] else 1 for s in pair if state.bids[s] == 0)
            pairs.append(state.rules.nil * nils + (9 * bid + won if won >= bid else -10 * bid))
        return pairs * 2

    def winners(self, state: State) -> tuple[int, ...]:
        ours, theirs = state.scores[:2]
        if ours == theirs or max(abs(ours), abs(theirs)) < state.rules.target:
            return ()
        return (0, 2) if ours > theirs else (1, 3)


core.register(Spades())

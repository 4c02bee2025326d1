"""Draws deals of Terceti that give a view, each as likely as any other."""

from typing import Final, final

from cardrules import core, deduction
from cardrules.cards import SPANISH, Dice
from cardrules.cards.masks import Mask, among, holds, lowest, of_rank, together, without
from cardrules.core import CardRulesError, move_of
from cardrules.deduction import Placing, TrickClues, turns
from cardrules.terceti._calls import Asking
from cardrules.terceti._declarations import (
    TOP_CARDS,
    claim_of,
    claim_spoken,
    sure_cards,
    tercet_cards,
)
from cardrules.terceti._options import OPENING_CARD
from cardrules.terceti._play import DUTIES
from cardrules.terceti._scoring import WHOLE_PACK
from cardrules.terceti._view import View

_MOST_ATTEMPTS: Final = 2_000  # a true view seldom needs more than a few
_NO_DEAL: Final = "found no deal that fits this view"


@final
class Sampling(deduction.Sampling):
    """Chooses the card that each tercet lacks, by how many deals agree, and places the rest.

    A seat declares all that it has, so a deal that gives a declarer more is thrown away. A pass
    tells nothing, since any seat may pass.
    """

    __slots__ = ("_claims", "_placings", "_played", "_ways")

    def __init__(self, view: View) -> None:
        super().__init__(view)
        opener, seat, searched = view.opener, view.seat, view.cercar
        claims = [int(claim_spoken(declared)) for declared in view.declarations]
        clues = TrickClues(turns(view.history, DUTIES, 4, opener), DUTIES, WHOLE_PACK, 4)
        if seat is not None:
            clues.give(seat, view.hand.mask)
        if view.start.opener is None:
            clues.give(opener, OPENING_CARD.mask)
        if searched is not None:
            clues.deny(opener, among(TOP_CARDS, SPANISH.suit_mask(searched)))
        for step in self.steps:
            move = move_of(step.action)
            if isinstance(move, Asking):
                clues.deny(step.seat, tercet_cards(claims[move.declarer]))
        for declarer in range(4):
            clues.give(declarer, sure_cards(claims[declarer]))
        choices = [clues.allowed]
        for rank in range(1, 4):
            cards = of_rank(rank)
            declarers = [at for at in range(4) if holds(tercet_cards(claims[at]), cards)]
            if len(declarers) > 1:
                raise CardRulesError(_NO_DEAL)
            for declarer in declarers:
                lacking = _may_lack(declarer, cards, clues, view.missing_cards[declarer].mask)
                choices = [
                    _with_tercet(allowed, declarer, cards, card)
                    for allowed in choices
                    for card in lacking
                ]
        placings = [Placing(clues.cards, list(view.hand_sizes), allowed) for allowed in choices]
        self._claims: Final = claims
        self._played: Final = clues.played
        self._placings: Final = [placing for placing in placings if placing.ways > 0.0]
        self._ways: Final[float] = sum([placing.ways for placing in placings], 0.0)

    def most_attempts(self) -> int:
        return _MOST_ATTEMPTS if self._placings else 0

    def attempt(self, dice: Dice, seed: str) -> core.State | None:
        lot, at = dice.fraction() * self._ways, 0
        while at + 1 < len(self._placings) and lot >= self._placings[at].ways:
            lot -= self._placings[at].ways
            at += 1
        dealt = self._placings[at].draw(dice)
        for seat in range(4):
            dealt[seat] = together(dealt[seat], self._played[seat])
            if self._claims[seat] and claim_of(dealt[seat]) != self._claims[seat]:
                return None
        state = self.replay(self.begin(dealt, seed), self.steps)
        if state is None:  # the clues leave no doubt, so no other deal would do better
            raise CardRulesError(_NO_DEAL)
        return state


def _may_lack(declarer: int, cards: Mask, clues: TrickClues, named: Mask) -> list[int]:
    """Return each of the four *cards* of a rank that may be the one that a tercet lacks."""
    unplayed = among(cards, clues.cards)
    elsewhere = without(without(cards, unplayed), clues.played[declarer])
    rest = among(cards, named) or elsewhere or unplayed
    found = []
    while rest:
        found.append(int(lowest(rest)))
        rest = without(rest, lowest(rest))
    return found


def _with_tercet(allowed: list[int], declarer: int, cards: Mask, lacking: Mask) -> list[int]:
    """Return what each seat may hold, if *declarer* has all of *cards* but the one *lacking*."""
    held = without(cards, lacking)
    return [without(allowed[seat], lacking if seat == declarer else held) for seat in range(4)]

"""Draws deals of Terceti that give a view, each as likely as any other."""

from typing import Final, cast

from cardrules.cards import SPANISH, Dice
from cardrules.cards.masks import Mask, of_rank
from cardrules.core import Secrets, Sight, shares_of, tables_to
from cardrules.deduction import _sampling
from cardrules.deduction._following import TrickClues, deeds_to
from cardrules.deduction._sampling import Placing
from cardrules.terceti._options import OPENING_CARD
from cardrules.terceti._play import Terceti
from cardrules.terceti._scoring import TOP_CARDS, WHOLE_PACK, claim_of, sure_cards, tercet_cards

_MOST_ATTEMPTS: Final = 2_000  # a true view seldom needs more than a few


class Sampling(_sampling.Sampling):
    """Chooses the card that each tercet lacks, by how many deals agree, and places the rest.

    A seat declares all that it has, so a deal that gives a declarer more is thrown away. A pass
    tells nothing, since any seat may pass.
    """

    def __init__(self, view: Sight) -> None:
        super().__init__(view)
        table: Terceti = self.table
        clues = TrickClues(table, WHOLE_PACK)
        clues.give(self.viewer, self.hand)
        if table.race.start.opener is None and table._terms.position is None:
            clues.give(table.race.ma, OPENING_CARD.mask)
        clues.deny(table.race.ma, table.searched & TOP_CARDS)
        for deed in deeds_to(table) if table.named else []:
            if deed.move.verb == "ask":
                clues.deny(deed.seat, tercet_cards(table.claim(deed.move.detail)))
        for seat in range(4):
            clues.give(seat, sure_cards(table.claim(seat)))
        choices = [clues.allowed]
        for seat in range(4):
            for rank in range(1, 4):
                if cards := tercet_cards(table.claim(seat)) & of_rank(rank):
                    choices = [
                        _with_tercet(allowed, seat, cards, lacking.mask)
                        for allowed in choices
                        for lacking in SPANISH.from_mask(cards & table.named or cards)
                    ]
        cards, sizes = table._terms.cards, list(table._terms.sizes)
        # Choices are alike if they differ only in cards that a position has on the table.
        unlike = dict.fromkeys([tuple([each & cards for each in allowed]) for allowed in choices])
        placings = [Placing(cards, sizes, list(allowed)) for allowed in unlike]
        first = cast("Terceti", tables_to(table)[0])
        self._first: Final = first
        self._claims: Final = [0 if first.taken else int(table.claim(seat)) for seat in range(4)]
        self._placings: Final = [placing for placing in placings if placing.ways > 0.0]
        self._ways: Final[float] = sum([placing.ways for placing in placings], 0.0)
        self.most_attempts = _MOST_ATTEMPTS if self._placings else 0

    def attempt(self, dice: Dice) -> Secrets | None:
        lot, at = dice.fraction() * self._ways, 0
        while at + 1 < len(self._placings) and lot >= self._placings[at].ways:
            lot -= self._placings[at].ways
            at += 1
        dealt = self._placings[at].draw(dice)
        first = self._first
        for seat in range(4):
            claim: Mask = self._claims[seat]
            if claim and claim_of(first.played(seat) | dealt[seat]) != claim:
                return None
            if first.claim(seat) and first._why_not_hand(seat, dealt[seat]):
                return None
        return Secrets(shares_of(dealt), b"")


def _with_tercet(allowed: list[int], declarer: int, cards: Mask, lacking: Mask) -> list[int]:
    """Return what each seat may be dealt, if *declarer* has all *cards* but the one *lacking*."""
    held = cards & ~lacking
    return [allowed[seat] & ~(lacking if seat == declarer else held) for seat in range(4)]

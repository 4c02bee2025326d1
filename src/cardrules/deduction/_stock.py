"""The detective of any game with a stock, which works from its table alone."""

from collections.abc import Sequence
from typing import Any

import attrs

from cardrules.cards import Card, Dice
from cardrules.core import Hidden, Secrets, Table, Violation, owner
from cardrules.core._moving import announced, refusal
from cardrules.core._refusals import DEAL_OVER, NO_DEAL_FITS
from cardrules.core._secrets import no_shares, share, stock_of, with_laid
from cardrules.deduction._clues import Clue
from cardrules.deduction._detective import Detective, Guess, Log
from cardrules.deduction._following import Deed, follow


class _NotRecorded(Exception):
    """The card at the place ``args[0]`` of the stock is turned up, and the log does not give it."""


class StockDetective(Detective):
    """A card that a seat parts with was dealt to it, drawn by it before then, or picked up.

    The places are the hands as dealt, each card taken from the stock, and the rest of the stock.
    """

    most_guesses = 20  # what a few do not meet by chance, such as a hand that may knock, is rare

    def __init__(self, log: Log, dice: Dice) -> None:
        self.stock: tuple[Card | None, ...] = log.fields.get("stock", ())
        self.deeds: list[Deed] = []
        self.table: Table = log.blank_table()
        self.is_refused = False  # whether the table alone forbids the step after the deeds
        self.unrecorded: int | None = None
        try:
            self._follow(log)
        except _NotRecorded as stop:
            self.unrecorded = stop.args[0]
        except Exception:  # rules trust a move to be legal, so the replay will refuse one
            pass
        if self.unrecorded is not None or "stock" in log.defaulted:
            self.doubts = ["a card that was turned up is not recorded"]
        super().__init__(log, dice)

    def _follow(self, log: Log) -> None:
        announced(self.table, self._turned)
        for at, step in enumerate(log.steps):
            if isinstance(step[1], Hidden):
                return
            deeds, self.table = follow(self.table, [step], self._turned)
            self.is_refused = not deeds
            if self.is_refused:
                return
            self.deeds.append(Deed(at, deeds[0].seat, deeds[0].move, deeds[0].table))

    def _turned(self, table: Table) -> Card:
        place = int(table._turned).bit_length() - 1
        card = self.stock[place] if place < len(self.stock) else None
        if card is None:
            raise _NotRecorded(place)
        return card

    @classmethod
    def openings(cls, log: Log) -> list[Log]:
        """Suppose a turned card that is not recorded: one that fits, or else all the nearest."""
        dice = Dice("", "validate")
        place = cls(log, dice).unrecorded
        if place is None:
            return [log]
        stock = [*log.fields.get("stock", ())]
        stock += [None] * (place + 1 - len(stock))
        terms, named = log.blank_table()._terms, [*stock, *(c for h in log.hands for c in h)]
        shown = {card: at for at, (_, move) in enumerate(log.steps) for card in move.cards}
        free = [card for card in log.game.pack.from_mask(terms.cards) if card not in named]
        refuted: dict[tuple[int, bool], dict[object, Log]] = {}
        for card in sorted(free, key=lambda card: -shown.get(card, len(log.steps))):
            stock[place] = card
            fields = {**log.fields, "stock": tuple(stock)}
            supposed = attrs.evolve(log, fields=fields, defaulted=log.defaulted | {"stock"})
            found = cls(supposed, dice).contradiction
            if found is None:
                return [supposed]
            nearness = found.step, card not in found.cards
            refuted.setdefault(nearness, {})[found.clue.seat, found.violation] = supposed
        return [*refuted[max(refuted)].values()] if refuted else [log]

    def places(self) -> list[tuple[int | None, int]]:
        draws, used = self.table._draws, self.table._stock_used
        takers = [owner(draws, 1 << at) if draws[0] >> at & 1 else None for at in range(used)]
        taken = [(seat, 1) for seat in takers]
        return [*enumerate(self.sizes), *taken, (None, self.table.stock_size)]

    def gather(self) -> None:
        self.gather_hands()
        for at, card in enumerate(self.stock):
            place = self.players + min(at, self.table._stock_used)
            self.clues.add(Clue(-1, 0, card.mask if card else 0, 1 << place))
        laid = Secrets(no_shares(), stock_of((), 52))
        for deed in self.deeds:
            seat, move = deed.seat, deed.move
            places = 1 << seat | share(deed.table._draws, seat) << self.players
            self.played(deed.step, seat, move.mask & ~deed.table.hand(seat, laid), places)
            self.deduce(deed, places)
            laid = with_laid(laid, seat, move.mask) if move._face_down else laid
        if self.is_refused:
            named, move = self.log.steps[len(self.deeds)]
            seat = self.table.turn if named is None else named
            self.refute(len(self.deeds), seat, self._refusal(seat, move))

    def deduce(self, deed: Deed, places: int) -> None:
        """Add what else a deed tells of the cards that its seat had from some *places*."""

    def _refusal(self, seat: int, move: Any) -> Violation:
        if self.table.is_over:
            return DEAL_OVER()
        return refusal(self.table, seat, move.mask, move) or NO_DEAL_FITS()

    def is_sure(self, seat: int, violation: Violation) -> bool:
        return not self.doubts and super().is_sure(seat, violation)

    def knows_points(self) -> bool:
        return not self.doubts and super().knows_points()

    def arrange(self, holds: Sequence[int]) -> Guess:
        *taken, rest = self.as_sets(holds[self.players :])
        others = self.dice.shuffle([card for card in rest if card not in self.stock])
        below = [card or others.pop() for card in self.stock[len(taken) :]]
        stock = (*(card for cards in taken for card in cards), *below, *others)
        hands = self.as_sets(holds[: self.players])
        return Guess(hands, {**self.log.fields, "stock": stock}, self.log.steps)

"""Combinations as users see them, and the account of a deal of Sâm lốc."""

from typing import Literal, get_args

import attrs

from cardrules._language import Names, Phrase
from cardrules.cards import Card, CardSet
from cardrules.core import Payment, _values

Kind = Literal["single", "pair", "triple", "quad", "straight", "three_pairs", "four_pairs"]
KINDS: tuple[Kind, ...] = get_args(Kind)
KIND_NAMES = (
    Phrase("a single", "lá lẻ", "una carta sola"),
    Phrase("a pair", "đôi", "una parella"),
    Phrase("a triple", "sám", "un trio"),
    Phrase("a quad", "tứ quý", "un pòquer"),
    Phrase("a straight", "sảnh", "una escala"),
    Phrase("three pairs", "ba đôi thông", "tres parelles seguides"),
    Phrase("four pairs", "bốn đôi thông", "quatre parelles seguides"),
)

Ending = Literal["out", "sam_won", "sam_lost", "instant_win", "out_on_twos", "stopped"]


@attrs.frozen
class Combination:
    """Cards that can be played together: their ``kind``, and the ``top`` card that ranks them."""

    kind: Kind
    cards: CardSet
    top: Card

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return the name of its kind in ``"en"``, ``"vi"`` or ``"ca"``."""
        return KIND_NAMES[KINDS.index(self.kind)].describe(language)


@attrs.frozen
class Result(_values.Result):
    """A finished deal of Sâm lốc. ``payoffs`` are the ``points``, which sum to zero."""

    payments: tuple[Payment, ...]
    """Every payment, those for chops first."""
    ending: Ending
    """One of out, out_on_twos, sam_won, sam_lost, instant_win and stopped."""
    winner: int | None
    """The seat that won; ``None`` if the deal was stopped."""
    cong: tuple[int, ...]
    """The seats that paid for playing no card."""
    at_fault: int | None
    """The seat that paid every loser's bill under báo 1, if one did."""
    leftovers: tuple[CardSet, ...]
    """The cards that each seat had left. A stopped deal shows none."""

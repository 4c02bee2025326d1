"""What is fixed when a deal is dealt, and shared by all of its states."""

import functools
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import TYPE_CHECKING, Any

import attrs

from cardrules.cards import CardSet
from cardrules.core._results import Ledger, Result

if TYPE_CHECKING:
    from cardrules.core._game import Game
    from cardrules.core._state import State


@attrs.frozen
class Start:
    """Where the match stood as a deal began. Games add their own start fields."""

    scores: tuple[int, ...]
    deal_number: int


@attrs.define(eq=False)
class Terms:
    """The part of a setup that every seat knows. It holds no card, seed or state."""

    game: "Game"
    rules: Any
    start: Any
    first_ply: int
    ledger: Ledger
    """The results of the deals before this one."""
    rules_key: bytes
    key: bytes
    """Bytes that are equal where the game, the rules and the start are."""


@functools.lru_cache(maxsize=64)
def _rules_key(game: str, rules: Any) -> bytes:
    return blake2b(repr((game, attrs.astuple(rules))).encode(), digest_size=12).digest()


def make_terms(game: "Game", rules: Any, start: Any, first_ply: int, ledger: Ledger) -> Terms:
    """Return the terms of a deal."""
    rules_key = _rules_key(game.name, rules)
    fields = repr([getattr(start, field.name) for field in start.__attrs_attrs__])
    return Terms(game, rules, start, first_ply, ledger, rules_key, rules_key + fields.encode())


@attrs.frozen(eq=False, repr=False, slots=False)  # made three times as fast as with slots
class Setup:
    """One deal as dealt: its ``rules``, ``start``, ``hands`` and deal ``fields``."""

    game: "Game"
    rules: Any
    start: Any
    hands: tuple[CardSet, ...]
    fields: Mapping[str, Any]
    seed: str
    first_ply: int = 0
    earlier: "State | None" = None
    """The last state of the deal before."""
    carried: Iterable[Result] = ()
    """The results of earlier deals whose cards are not known, as in a sampled state."""
    _terms: Terms | None = attrs.field(default=None, init=False)

    @property
    def results_added(self) -> tuple[Result, ...]:
        """The results that the match gained just before this deal."""
        return tuple(self.carried) if self.earlier is None else (self.earlier.hook_result(),)

    def match(self) -> "list[Setup]":
        """Return the deals of the match up to this one."""
        setups = [self]
        while (earlier := setups[-1].earlier) is not None:
            setups.append(earlier._setup)
        return setups[::-1]

    def _settle_terms(self) -> Terms:
        """Work out the terms of this deal, and of each before it that has none yet."""
        unsettled = [self]
        while (earlier := unsettled[-1].earlier) is not None and earlier._setup._terms is None:
            unsettled.append(earlier._setup)
        for setup in reversed(unsettled):
            if setup.earlier is None:
                ledger = Ledger.of(setup.carried)
            else:
                ledger = Ledger(terms_of(setup.earlier._setup).ledger, setup.earlier.hook_result())
            terms = make_terms(setup.game, setup.rules, setup.start, setup.first_ply, ledger)
            vars(setup)["_terms"] = terms
        return terms


def terms_of(setup: Setup) -> Terms:
    """Return what every seat knows of a setup."""
    return setup._terms or setup._settle_terms()


def setup_under(
    terms: Terms, hands: tuple[CardSet, ...], fields: Mapping[str, Any], seed: str
) -> Setup:
    """Return a deal of other cards under the same terms."""
    setup = Setup(
        terms.game,
        terms.rules,
        terms.start,
        hands,
        fields,
        seed,
        terms.first_ply,
        None,
        terms.ledger,
    )
    vars(setup)["_terms"] = terms
    return setup

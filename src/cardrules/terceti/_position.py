"""A position of Terceti with no past."""

from collections.abc import Mapping
from itertools import combinations
from typing import Self

import attrs

from cardrules._checks import integers, listed
from cardrules._errors import CardRulesError, DealError, unknown_name
from cardrules._language import LANGUAGES, fold
from cardrules.cards import SPANISH
from cardrules.core._positions import Facts
from cardrules.kit._trick_positions import TrickPosition, all_played, trick_facts
from cardrules.terceti._declarations import (
    DECLARATIONS,
    claim_spoken,
    spoken,
    sure_cards,
    tercet_cards,
)
from cardrules.terceti._options import Rules
from cardrules.terceti._result import Declaration
from cardrules.terceti._scoring import thirds


def by_pair(name: str, given: object, most: int) -> tuple[int, ...]:
    """Read a number for each seat, equal for partners and 0 by default."""
    values = (0, 0, 0, 0) if given is None else integers(name, given, 4, 0, most)
    if values[:2] != values[2:]:
        raise CardRulesError(f"{name} must be equal for partners: seats 0 and 2, seats 1 and 3")
    return values


def _declaration(given: object) -> Declaration:
    """Read a declaration, its fields, or its name in any language."""
    for each in DECLARATIONS:
        names = [f"{each.kind} {each.suit or each.rank}", str(each), *map(each.describe, LANGUAGES)]
        if (isinstance(given, Mapping) and given == attrs.asdict(each)) or given == each:
            return each
        if isinstance(given, str) and fold(given.strip()) in map(fold, names):
            return each
    raise CardRulesError(unknown_name("declaration", given, [d.describe() for d in DECLARATIONS]))


def _declarations(given: object) -> tuple[Declaration, ...]:
    items = (
        filter(None, given.split(",")) if isinstance(given, str) else listed("declarations", given)
    )
    return spoken(claim_spoken(tuple(map(_declaration, items))))


@attrs.frozen(kw_only=True)
class Position(TrickPosition):
    """After the calling rounds, with each pair's ``thirds`` and each seat's ``declarations``.

    At the first trick, the rounds that follow it are still to come.
    """

    thirds: tuple[int, ...]
    declarations: tuple[tuple[Declaration, ...], ...]

    @classmethod
    def _read(cls, rules: Rules, facts: Facts) -> Self:
        return cls(
            **trick_facts(facts),
            played=all_played(facts, SPANISH.cards(SPANISH), facts.cards("played"), "played"),
            thirds=by_pair("thirds", facts.get("thirds"), thirds(SPANISH.mask)),
            declarations=facts.by_seat("declarations", _declarations),
        )

    def _check(self) -> None:
        if (made := sum(self.thirds[:2])) > (most := thirds(self.played.mask)):
            raise DealError(f"the pairs have {made} thirds, but the finished tricks hold {most}")
        if any(self.declarations) and not self.played:
            raise DealError("declarations come after the first trick, which is not finished")
        claims = enumerate(map(claim_spoken, self.declarations))
        for (seat, one), (rival, other) in combinations(claims, 2):
            if sure_cards(one) & sure_cards(other) or tercet_cards(one) & tercet_cards(other):
                raise DealError(f"the declarations of seats {seat} and {rival} need the same card")

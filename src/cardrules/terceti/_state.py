"""A state of Terceti, what a seat knows of it, and a position with no past."""

from collections.abc import Mapping
from itertools import combinations
from typing import Self

import attrs

from cardrules._checks import integers, listed
from cardrules._errors import CardRulesError, DealError, unknown_name
from cardrules._language import LANGUAGES, fold
from cardrules.cards import SPANISH, CardSet, Suit
from cardrules.cards.masks import index_of
from cardrules.core import _state, _view
from cardrules.core._positions import Facts
from cardrules.kit import _trick_fields
from cardrules.kit._trick_fields import TrickFields, TrickPosition, all_played, finished_tricks
from cardrules.terceti import _scoring as scoring
from cardrules.terceti._actions import Action
from cardrules.terceti._options import Rules, Start
from cardrules.terceti._play import Calling, Terceti
from cardrules.terceti._result import Declaration, Result
from cardrules.terceti._scoring import DECLARATIONS, claim_spoken, pair_of, sure_cards, tercet_cards
from cardrules.tricks import Trick


class Fields(TrickFields):
    """What everyone knows in Terceti. Its numbers have one entry a seat, equal for partners."""

    __slots__ = ()
    _table: Terceti
    rules: Rules
    results: tuple[Result, ...]

    @property
    def cantons_won(self) -> tuple[int, ...]:
        """The cantons that each seat's pair has won."""
        table, race = self._table, self._table.race
        return race.cantons_after(table.scored()) if table.is_over else race.start.cantons_won

    @property
    def dealer(self) -> int:
        """The seat that dealt this deal."""
        return self._table.race.start.dealer

    @property
    def opener(self) -> int:
        """The *mà*: the seat that leads this deal's first trick."""
        return self._table.race.ma

    @property
    def calling(self) -> Calling | None:
        """The calling round in progress: ``"early"``, ``"declare"``, ``"ask"`` or ``None``."""
        return self._table.calling()

    @property
    def questioned(self) -> int | None:
        """In a round of asking, the seat whose tercet is in question."""
        declarer = self._table.questioned
        return None if declarer == scoring.NOBODY else declarer

    @property
    def cercar(self) -> Suit | None:
        """The suit in which the opener said "a cercar-les", if it did."""
        searched = self._table.searched
        return SPANISH.at(index_of(searched)).suit if searched else None

    @property
    def leader(self) -> int:
        """The seat that leads the current trick."""
        return self._table.leader

    @property
    def last_tricks(self) -> tuple[Trick | None, ...]:
        """For each seat, the latest trick that its pair has won in this deal."""
        latest = {pair_of(trick.winner): trick for trick in finished_tricks(self._table)}
        return tuple(latest.get(pair_of(seat)) for seat in range(4))

    @property
    def thirds(self) -> tuple[int, ...]:
        """The thirds of a point in each pair's tricks, without the last trick's own point."""
        return scoring.by_seat(self._table.thirds)

    @property
    def declarations(self) -> tuple[tuple[Declaration, ...], ...]:
        """What each seat has declared."""
        return self._table.declarations()

    @property
    def missing_cards(self) -> tuple[CardSet, ...]:
        """For each seat that has been asked, the cards that its tercets lack."""
        return tuple(SPANISH.from_mask(self._table.named_by(seat)) for seat in range(4))


class State(Fields, _state.State):
    """A position in Terceti."""

    __slots__ = ()
    _action: Action
    _view: "View"

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This deal's finished tricks."""
        return finished_tricks(self._table)

    @property
    def played(self) -> CardSet:
        """The cards of the finished tricks."""
        return SPANISH.from_mask(self._table.taken)


class View(Fields, _view.View):
    """A view of Terceti."""

    __slots__ = ()
    _state: State
    legal_actions: tuple[Action, ...]
    start: Start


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
    if isinstance(given, str):
        given = [item for item in given.split(",") if item]
    return scoring.spoken(claim_spoken(tuple(map(_declaration, listed("declarations", given)))))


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
            **_trick_fields.trick_facts(facts),
            played=all_played(facts, SPANISH.cards(SPANISH), facts.cards("played"), "played"),
            thirds=by_pair("thirds", facts.get("thirds"), scoring.thirds(SPANISH.mask)),
            declarations=facts.by_seat("declarations", _declarations),
        )

    def _check(self) -> None:
        if (made := sum(self.thirds[:2])) > (most := scoring.thirds(self.played.mask)):
            raise DealError(f"the pairs have {made} thirds, but the finished tricks hold {most}")
        if any(self.declarations) and not self.played:
            raise DealError("declarations come after the first trick, which is not finished")
        claims = enumerate(map(claim_spoken, self.declarations))
        for (seat, one), (rival, other) in combinations(claims, 2):
            if sure_cards(one) & sure_cards(other) or tercet_cards(one) & tercet_cards(other):
                raise DealError(f"the declarations of seats {seat} and {rival} need the same card")

"""A position in Terceti, and what a seat knows of it."""

from cardrules.cards import SPANISH, CardSet, Suit
from cardrules.cards.masks import index_of
from cardrules.core import _state, _view
from cardrules.kit._trick_fields import TrickFields, finished_tricks
from cardrules.terceti._actions import Action
from cardrules.terceti._options import Rules, Start
from cardrules.terceti._play import Calling, Terceti
from cardrules.terceti._result import Declaration, Result
from cardrules.terceti._scoring import NOBODY, by_seat, pair_of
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
        return None if declarer == NOBODY else declarer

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
        return by_seat(self._table.thirds)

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

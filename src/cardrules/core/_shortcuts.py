"""The methods by which a game may do its parts' jobs itself, in place of naming a part.

Each calls the class of the part, not the part, since the part calls a game's own version.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from cardrules.cards import Card, CardSet
from cardrules.core._action import Action
from cardrules.core._dealing import CardReader, Dealing
from cardrules.core._drawing import Drawing, Spot
from cardrules.core._events import Event
from cardrules.core._illegal import Violation
from cardrules.core._notation import Notation
from cardrules.core._secrecy import Secrecy
from cardrules.core._setup import Start


class Shortcuts:
    """A game that overrides one of these replaces that method of its part."""

    if TYPE_CHECKING:

        @property
        def dealing(self) -> Dealing: ...

        @property
        def notation(self) -> Notation: ...

        @property
        def secrecy(self) -> Secrecy: ...

        @property
        def drawing(self) -> Drawing: ...

    def hand_sizes(self, rules: Any, start: Any) -> tuple[int, ...]:
        """See :meth:`Dealing.hand_sizes`."""
        return type(self.dealing).hand_sizes(self.dealing, rules, start)

    def players(self, rules: Any) -> int:
        """See :meth:`Dealing.players`."""
        return type(self.dealing).players(self.dealing, rules)

    def cards(self, rules: Any) -> CardSet:
        """See :meth:`Dealing.cards`."""
        return type(self.dealing).cards(self.dealing, rules)

    def start(
        self,
        rules: Any,
        common: Start,
        given: Mapping[str, Any],
        seed: str,
        sizes: Sequence[int | None],
    ) -> Start:
        """See :meth:`Dealing.start`."""
        return type(self.dealing).start(self.dealing, rules, common, given, seed, sizes)

    def start_fields(self) -> list[str]:
        """See :meth:`Dealing.start_fields`."""
        return type(self.dealing).start_fields(self.dealing)

    def bearing(self, rules: Any, start: Any) -> Hashable:
        """See :meth:`Dealing.what_matters`."""
        return type(self.dealing).what_matters(self.dealing, rules, start)

    def hand_size_hint(self, start: Any) -> str:
        """See :meth:`Dealing.hand_size_hint`."""
        return type(self.dealing).hand_size_hint(self.dealing, start)

    def deal(
        self, rules: Any, start: Any, shuffled: Sequence[Card], fields: Mapping[str, Any]
    ) -> tuple[tuple[CardSet, ...], Mapping[str, Any]]:
        """See :meth:`Dealing.deal`."""
        return type(self.dealing).deal(self.dealing, rules, start, shuffled, fields)

    def read_fields(self, given: Mapping[str, Any], read_cards: CardReader) -> dict[str, Any]:
        """See :meth:`Dealing.read_fields`."""
        return type(self.dealing).read_fields(self.dealing, given, read_cards)

    def check_fields(self, rules: Any, hands: Sequence[CardSet], fields: Mapping[str, Any]) -> None:
        """See :meth:`Dealing.check_fields`."""
        type(self.dealing).check_fields(self.dealing, rules, hands, fields)

    def complete_fields(
        self,
        hands: Sequence[CardSet],
        fields: Mapping[str, Any],
        shuffled: Callable[[], Sequence[Card]],
    ) -> Mapping[str, Any]:
        """See :meth:`Dealing.complete_fields`."""
        return type(self.dealing).complete_fields(self.dealing, hands, fields, shuffled)

    def fields_suffice(
        self, fields: Mapping[str, Any], steps: Iterable[tuple[int | None, Action]]
    ) -> bool:
        """See :meth:`Dealing.fields_suffice`."""
        return type(self.dealing).fields_suffice(self.dealing, fields, steps)

    def read_action(self, text: str) -> Action:
        """See :meth:`Notation.read_action`."""
        return type(self.notation).read_action(self.notation, text)

    def seen_action(self, actor: int, action: Action, viewer: int | None) -> Action:
        """See :meth:`Secrecy.seen_action`."""
        return type(self.secrecy).seen_action(self.secrecy, actor, action, viewer)

    def seen_fields(self, state: Any, viewer: int | None) -> Mapping[str, Any]:
        """See :meth:`Secrecy.seen_fields`."""
        return type(self.secrecy).seen_fields(self.secrecy, state, viewer)

    def private_fields(self, state: Any, viewer: int | None) -> dict[str, object]:
        """See :meth:`Secrecy.private_fields`."""
        return type(self.secrecy).private_fields(self.secrecy, state, viewer)

    def events(
        self, ply: int, before: Any, seat: int, action: Any, after: Any, viewer: int | None
    ) -> Iterable[Event]:
        """See :meth:`Secrecy.events`."""
        return type(self.secrecy).events(self.secrecy, ply, before, seat, action, after, viewer)

    def why_unplayable(self, state: Any, seat: int, card: Card) -> Violation | None:
        """See :meth:`Secrecy.why_unplayable`."""
        return type(self.secrecy).why_unplayable(self.secrecy, state, seat, card)

    def spots(self, view: Any, language: str) -> Iterable[Spot]:
        """See :meth:`Drawing.spots`."""
        return type(self.drawing).spots(self.drawing, view, language)

    def sort_hand(self, cards: CardSet) -> tuple[Card, ...]:
        """See :meth:`Drawing.sort_hand`."""
        return type(self.drawing).sort_hand(self.drawing, cards)


def _shared(part: type) -> dict[str, str]:
    return {name: name for name in vars(Shortcuts) if name in vars(part) and name[0] != "_"}


SHORTCUTS = {
    "dealing": {**_shared(Dealing), "bearing": "what_matters"},
    "notation": _shared(Notation),
    "secrecy": _shared(Secrecy),
    "drawing": _shared(Drawing),
}
"""For each job, the part's name for each of these methods."""

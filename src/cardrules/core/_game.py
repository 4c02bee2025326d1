"""All that the library needs to know about a game, besides its state."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from cardrules.cards import Card, CardSet, Pack, RankOrder, deal
from cardrules.core._action import Action
from cardrules.core._actions import Reader
from cardrules.core._events import Acted, Event
from cardrules.core._options import Rules
from cardrules.core._reading import read_action
from cardrules.core._setup import Setup, Start
from cardrules.core._spots import Spot
from cardrules.core._state import State
from cardrules.core._violations import Violation

if TYPE_CHECKING:
    from cardrules.core._detective import Detective
    from cardrules.core._encoding import Encoding

CardReader = Callable[[Any], Sequence[Card | None]]


class Game:
    """Describes one game to records, views, pictures and engines.

    A subclass sets ``name``, ``title``, ``order``, ``presets`` and ``verbs``, and writes
    :meth:`hand_sizes` and :meth:`begin`. The rest has defaults.
    """

    __slots__ = ()

    name: ClassVar[str]
    """The name in records and on the command line."""
    title: ClassVar[str]
    """The name as players write it."""
    order: ClassVar[RankOrder]
    """The pack, and how its cards rank."""
    presets: ClassVar[Mapping[str, Rules]]
    """Rules by name, ``"default"`` among them."""
    verbs: ClassVar[Mapping[str, Reader]]
    """For the first word of each action, the function that reads the rest."""
    card_verb: ClassVar[str] = "play"
    """The action that parts with one card."""
    start_type: ClassVar[type[Start]] = Start
    deal_fields: ClassVar[tuple[str, ...]] = ()
    lowest_wins: ClassVar[bool] = False
    zero_sum: ClassVar[bool] = False
    clockwise: ClassVar[bool] = True

    @property
    def pack(self) -> Pack:
        """The game's pack."""
        return self.order.pack

    def hand_sizes(self, rules: Any, start: Any) -> tuple[int, ...]:
        """Return how many cards each seat is dealt."""
        raise NotImplementedError

    def begin(self, setup: Setup) -> State:
        """Return the first state of a deal."""
        raise NotImplementedError

    def players(self, rules: Any) -> int:
        """Return the number of seats."""
        return int(getattr(rules, "players", 4))

    def cards(self, rules: Any) -> CardSet:
        """Return the cards in use."""
        return CardSet(self.pack, self.pack._mask)

    def start(
        self,
        rules: Any,
        common: Start,
        given: Mapping[str, Any],
        seed: str,
        sizes: Sequence[int | None],
    ) -> Start:
        """Return the start with the game's own fields, checked, added to the *common* ones."""
        return common

    def start_fields(self) -> list[str]:
        """Return the names of the start fields."""
        return list(self.start_type.__match_args__)

    def bearing(self, rules: Any, start: Any) -> Hashable:
        """Return the part of a start that bears on play."""
        return start  # type: ignore[no-any-return]

    def hand_size_hint(self, start: Any) -> str:
        """Return words to add to the error for a hand of the wrong size."""
        return ""

    def deal(
        self, rules: Any, start: Any, shuffled: Sequence[Card], fields: Mapping[str, Any]
    ) -> tuple[tuple[CardSet, ...], Mapping[str, Any]]:
        """Return the hands and deal fields that a shuffled pack gives."""
        return deal(shuffled, self.hand_sizes(rules, start))[0], fields

    def read_fields(self, given: Mapping[str, Any], read_cards: CardReader) -> dict[str, Any]:
        """Return the deal fields given, checked."""
        return dict(given)

    def check_fields(self, rules: Any, hands: Sequence[CardSet], fields: Mapping[str, Any]) -> None:
        """Raise if the deal fields cannot go with these cards of the hands."""

    def complete_fields(
        self,
        hands: Sequence[CardSet],
        fields: Mapping[str, Any],
        shuffled: Callable[[], Sequence[Card]],
    ) -> Mapping[str, Any]:
        """Return the deal fields that go with given hands, with the seed's cards for any gap."""
        return fields

    def fields_suffice(
        self, fields: Mapping[str, Any], steps: Iterable[tuple[int | None, Action]]
    ) -> bool:
        """Say whether recorded deal fields name every card that these steps reach."""
        return True

    def read_action(self, text: str) -> Action:
        """Return the action that *text* names."""
        return read_action(self, text)

    def seen_action(self, actor: int, action: Action, viewer: int | None) -> Action:
        """Return an action as *viewer* saw it."""
        return action

    def seen_fields(self, state: Any, viewer: int | None) -> Mapping[str, Any]:
        """Return the deal fields as *viewer* saw them, with ``None`` for each unseen card."""
        return dict(state._setup.fields)

    def private_fields(self, state: Any, viewer: int | None) -> dict[str, object]:
        """Return the fields of a view that are not the state's public fields of the same name."""
        return {}

    def events(
        self, ply: int, before: Any, seat: int, action: Any, after: Any, viewer: int | None
    ) -> Iterable[Event]:
        """Return what *viewer* saw happen when *seat* took an action."""
        return [Acted(ply, seat, self.seen_action(seat, action, viewer))]

    def why_unplayable(self, state: Any, seat: int, card: Card) -> Violation | None:
        """Return why no legal action of *seat* uses a card that it holds."""
        refusal = state.hook_apply(seat, self.verbs[self.card_verb](str(card)))
        return refusal if isinstance(refusal, Violation) else None

    def spots(self, view: Any, language: str) -> Iterable[Spot]:
        """Return what lies on the table, apart from hands and scores."""
        return ()

    def sort_hand(self, cards: CardSet) -> tuple[Card, ...]:
        """Return cards in the order in which a player would hold them."""
        return self.order.sorted(cards)

    def detective(self) -> "type[Detective]":
        """Return the class that works out unseen cards."""
        from cardrules.core._detective import Detective  # loaded on first use, for import time

        return Detective

    def encoding(self) -> "Encoding | None":
        """Return the game's action ids and observation. Without them it has no adapters."""
        return None

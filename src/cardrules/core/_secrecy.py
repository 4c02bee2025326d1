"""The part of a game that says what each seat sees, and builds its view from that."""

import contextlib
import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, ClassVar

import attrs

from cardrules._errors import NotationError
from cardrules.cards import Card, CardSet
from cardrules.core import _refusals as refuse
from cardrules.core._action import Action
from cardrules.core._events import Acted, DealScored, Dealt, Event, MatchWon
from cardrules.core._illegal import Violation
from cardrules.core._move import cards_used
from cardrules.core._moves import legal_actions, stand_in, why_illegal
from cardrules.core._notes import Notes
from cardrules.core._part import Part
from cardrules.core._state import State, path_to
from cardrules.core._view import Selection, View, notes_of


class Secrecy(Part):
    """What the seats see. By default every action is public, and only the hands are not."""

    notes: ClassVar[type[Notes] | None] = None
    """What makes a view cheap. With none, all its fields are worked out as it is made."""
    event_types: ClassVar[tuple[type[Event], ...]] = (Acted,)
    """The classes of what :meth:`events` gives."""
    has_pairs: ClassVar[bool] = False
    """Whether seats win a match as partners."""

    def seen_action(self, actor: int, action: Action, viewer: int | None) -> Action:
        """Return an action as *viewer* saw it. With ``notes``, write its ``hook_face_down``."""
        return action if actor == viewer else action.hook_face_down() or action

    def seen_fields(self, state: Any, viewer: int | None) -> Mapping[str, Any]:
        """Return the deal fields as *viewer* saw them, with ``None`` for each unseen card."""
        return dict(state._setup.fields)

    def private_fields(self, state: Any, viewer: int | None) -> dict[str, object]:
        """Return the fields of a view that are neither in its notes nor on the state."""
        return {}

    def events(
        self, ply: int, before: Any, seat: int, action: Any, after: Any, viewer: int | None
    ) -> Iterable[Event]:
        """Return what *viewer* saw happen when *seat* took an action."""
        return [Acted(ply, seat, self.seen_action(seat, action, viewer))]

    def why_unplayable(self, state: Any, seat: int, card: Card) -> Violation | None:
        """Return why no legal action of *seat* uses a card that it holds."""
        read = self.game.verbs.get(self.game.card_verb)
        action = None if read is None else _card_action(read, card)
        refusal = None if action is None else state.hook_apply(seat, action)
        return refusal if isinstance(refusal, Violation) else None

    # The rest is the library's own use of those.

    def _whole_view(self, state: State, viewer: int | None) -> View:
        """Return a view with every field worked out from the state."""
        kind, hands = state.hook_view_type(), state.hands
        legal = legal_actions(state, viewer)
        fields: dict[str, Any] = {
            "game": self.game.name,
            "seat": viewer,
            "hand": self._own(hands, viewer),
            "hand_sizes": tuple(len(hand) for hand in hands),
            "legal_actions": legal,
            "unplayable": self._unplayable(state, viewer, legal),
            "events": tuple(self._deal_events(state, viewer)),
            "history": self._seen_history(state, viewer),
            "start": state._setup.start,
            **self.private_fields(state, viewer),
        }
        return kind(
            **fields, **{n: getattr(state, n) for n in attrs.fields_dict(kind) if n not in fields}
        )

    def _complete(self, view: View, state: State | None = None) -> None:
        """Work out the fields that a view's notes lack, from a *state* that gives the view."""
        state, notes = state or stand_in(view), type(notes_of(view))
        fields: dict[str, Any] = {
            "legal_actions": view.legal_actions,
            "unplayable": self._unplayable(state, view.seat, view.legal_actions),
            "events": tuple(self._deal_events(state, view.seat)),
            **self.private_fields(state, view.seat),
        }
        for name in attrs.fields_dict(type(view)):
            if not hasattr(notes, name):
                object.__setattr__(
                    view, name, fields[name] if name in fields else getattr(state, name)
                )

    def _seen_history(self, state: State, viewer: int | None) -> tuple[tuple[int, Action], ...]:
        return tuple(
            (seat, self.seen_action(seat, action, viewer)) for seat, action in state.history
        )

    def _own(self, hands: tuple[CardSet, ...], viewer: int | None) -> CardSet:
        return self.game.pack.cards() if viewer is None else hands[viewer]

    def _deal_events(self, state: State, viewer: int | None, since: int = -1) -> Iterator[Event]:
        setup = state._setup
        ply = setup.first_ply
        if ply > since:
            yield Dealt(ply, state.deal_number, self._own(setup.hands, viewer))
        for before, after in itertools.pairwise(path_to(state)):
            ply += 1
            if ply > since:
                yield from self.events(ply, before, after._actor, after._action, after, viewer)
        if state.is_deal_over and ply > since:
            yield DealScored(ply, state._deal_points(), state.scores)
            if state.is_over:
                yield MatchWon(ply, state.winners, by_pair=self.has_pairs)

    def _unplayable(
        self, state: State, seat: int | None, legal: Iterable[Action]
    ) -> tuple[tuple[Card, Violation], ...]:
        if seat is None:
            return ()
        idle = state.hook_hand(seat).mask
        for action in legal:
            if not (idle := idle & ~cards_used(action)):
                return ()
        cards = self.game.drawing.sort_hand(self.game.pack.from_mask(idle))
        if state.is_deal_over:
            ended = refuse.MATCH_OVER() if state.is_over else refuse.DEAL_OVER()
            return tuple((card, ended) for card in cards)
        return tuple(
            (
                card,
                self.why_unplayable(state, seat, card)
                or refuse.CARD_NOT_PLAYABLE(seat=seat, card=card),
            )
            for card in cards
        )

    def _select(self, view: View, cards: CardSet) -> Selection:
        chosen, addable, exact = cards.mask, 0, []
        for action in view.legal_actions:
            used = cards_used(action)
            if used == chosen:
                exact.append(action)
            elif not chosen & ~used:
                addable |= used & ~chosen
        reason = None if exact or not cards else self._why_no_action(view, cards)
        return Selection(cards.pack.from_mask(addable), tuple(exact), reason)

    def _why_no_action(self, view: View, cards: CardSet) -> Violation:
        if view.seat is None:
            return refuse.SPECTATOR()
        if not cards <= view.hand:
            return refuse.CARD_NOT_HELD(seat=view.seat, cards=cards - view.hand)
        violation = None
        if self.notes is not None:
            verb = self.game.notation.verb_for(view.legal_actions, len(cards))
            with contextlib.suppress(NotationError):  # the verb does not take so many cards
                violation = why_illegal(view, f"{verb} {cards}")
        reasons = (why for card, why in view.unplayable if card in cards)
        return violation or next(reasons, refuse.NO_ACTION_WITH_CARDS(cards=cards))


@functools.lru_cache(maxsize=512)
def _card_action(read: Callable[[str], Action], card: Card) -> Action | None:
    try:
        return read(str(card))
    except NotationError:  # the verb takes more than one card
        return None

"""The base of all events, and those that games share."""

from collections.abc import Iterator
from typing import Any, ClassVar, NamedTuple

import attrs

from cardrules._language import Names, Phrase
from cardrules.cards import Card, CardSet
from cardrules.core._action import Action, snake_case
from cardrules.core._secrets import Secrets, owner, share
from cardrules.core._values import Payment, plain_fields


@attrs.frozen
class Event:
    """Something that a seat saw happen. ``ply`` is that of the state that it led to.

    A subclass's ``phrase``, filled with its fields, is its sentence.
    """

    ply: int

    phrase: ClassVar[Phrase]

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return a sentence in ``"en"``, ``"vi"`` or ``"ca"``, with any *names* for the seats."""
        return self._sentence().describe(language, **{"names": names, **self._blanks()})

    def to_dict(self, language: str = "en", *, names: Names | None = None) -> dict[str, Any]:
        """Return the event as JSON-safe data: its ``type``, its fields and its ``message``."""
        message = self.describe(language, names=names)
        return {"type": snake_case(type(self)), **plain_fields(self, language), "message": message}

    def _sentence(self) -> Phrase:
        """Return the sentence of this event, where its class has several."""
        return self.phrase

    def _blanks(self) -> dict[str, object]:
        """Return what fills its sentence."""
        return {field.name: getattr(self, field.name) for field in self.__attrs_attrs__}

    def __str__(self) -> str:
        return self.describe()


class Step(NamedTuple):
    """An action as a ``viewer`` saw it, between two tables, with the secrets it has ``seen``."""

    ply: int
    seat: int
    action: Any
    before: Any
    after: Any
    seen: Secrets
    viewer: int | None


@attrs.frozen
class Dealt(Event):
    """A deal begins. ``hand`` is the viewer's own, and is empty for a spectator."""

    deal_number: int
    hand: CardSet

    phrase = Phrase(
        "deal {deal_number} is dealt",
        "chia bài ván {deal_number}",
        "es reparteix el joc {deal_number}",
    )


@attrs.frozen
class Missed(Event):
    """Stands for the events up to and including ``ply``, whose deals the state no longer has."""

    phrase = Phrase(
        "the events up to ply {ply} are no longer kept",
        "không còn lưu diễn biến đến hết nước thứ {ply}",
        "ja no es conserva el que ha passat fins a l'acció {ply}",
    )


@attrs.frozen
class Acted(Event):
    """A seat took an action, in a game that has no events of its own."""

    seat: int
    action: Action

    phrase = Phrase("seat {seat}: {action}", "nhà {seat}: {action}", "jugador {seat}: {action}")


@attrs.frozen
class Passed(Event):
    """A seat said ``pass``: to a call, if ``is_call``, and otherwise in the play."""

    seat: int
    is_call: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)

    phrase = Phrase("seat {seat} passes", "nhà {seat} bỏ lượt", "el jugador {seat} passa")

    def _sentence(self) -> Phrase:
        return attrs.evolve(self.phrase, vi="nhà {seat} không báo") if self.is_call else self.phrase


@attrs.frozen
class CardPlayed(Event):
    """A seat played a card to a trick."""

    seat: int
    card: Card

    phrase = Phrase(
        "seat {seat} plays the {card}", "nhà {seat} đánh {card}", "el jugador {seat} tira {card:el}"
    )


@attrs.frozen
class TrickWon(Event):
    """A seat won a trick of these cards, in the order played."""

    seat: int
    cards: tuple[Card, ...]

    phrase = Phrase(
        "seat {seat} wins the trick", "nhà {seat} ăn vòng này", "el jugador {seat} guanya la jugada"
    )


@attrs.frozen
class CardTurned(Event):
    """A card of the stock was turned up."""

    card: Card

    phrase = Phrase("the {card} is turned up", "lật {card}", "es gira {card:el}")


_DRAWN_UNSEEN = Phrase(
    "seat {seat} draws a card", "nhà {seat} bốc một lá", "el jugador {seat} roba una carta"
)


@attrs.frozen
class CardDrawn(Event):
    """A seat drew from the stock. Only that seat sees the card; for others it is ``None``."""

    seat: int
    card: Card | None

    phrase = Phrase(
        "seat {seat} draws the {card}", "nhà {seat} bốc {card}", "el jugador {seat} roba {card:el}"
    )

    def _sentence(self) -> Phrase:
        return _DRAWN_UNSEEN if self.card is None else self.phrase


def cards_drawn(step: Step, kind: type[CardDrawn] = CardDrawn) -> Iterator[Event]:
    """Yield an event of this *kind* for each card that a step drew from the stock."""
    draws, pack = step.after._draws, step.after._terms.game.pack
    for place in range(step.before._stock_used, step.after._stock_used):
        if draws[0] >> place & 1:
            seat = owner(draws, 1 << place)
            card = pack.at(step.seen._stock[place]) if seat == step.viewer else None
            yield kind(step.ply, seat, card)


@attrs.frozen
class PickedUp(Event):
    """A seat took into its hand some cards that everyone had seen."""

    seat: int
    cards: CardSet

    phrase = Phrase(
        "seat {seat} picks up {cards}", "nhà {seat} nhặt {cards}", "el jugador {seat} agafa {cards}"
    )


def cards_picked_up(step: Step) -> Iterator[Event]:
    """Yield an event for each seat that a step gave such cards."""
    for seat in range(step.after.players):
        if cards := share(step.after._open, seat) & ~share(step.before._open, seat):
            yield PickedUp(step.ply, seat, step.after._terms.game.pack.from_mask(cards))


@attrs.frozen
class HandShown(Event):
    """A seat showed the cards that it still held as the deal ended."""

    seat: int
    cards: CardSet

    phrase = Phrase(
        "seat {seat} shows {cards}",
        "nhà {seat} ngửa bài: {cards}",
        "el jugador {seat} mostra {cards}",
    )


def hands_shown(step: Step) -> Iterator[Event]:
    """Yield the laying open of every hand that still has cards, if a step ended the deal so."""
    table = step.after
    for seat, hand in enumerate(table._outcome.shown if table.is_over else ()):
        if hand:
            yield HandShown(step.ply, seat, table._terms.game.pack.from_mask(hand))


USUAL_EVENTS = (Acted, CardDrawn, CardTurned, PickedUp, HandShown)


@attrs.frozen
class Paid(Event):
    """One seat owes another. Scores take it in when the deal ends."""

    payment: Payment
    """Who pays whom, how much and why."""

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return the payment's own sentence."""
        return self.payment.describe(language, names=names)


@attrs.frozen
class DealStopped(Event):
    """The table stopped a deal in progress."""

    phrase = Phrase("the deal is stopped", "ván bị dừng giữa chừng", "el joc s'atura")


@attrs.frozen
class DealScored(Event):
    """A deal ended, with these ``points``, leaving these ``scores``."""

    points: tuple[int, ...]
    scores: tuple[int, ...]

    phrase = Phrase(
        "the deal scores {points}; the totals are {scores}",
        "điểm ván này: {points}; tổng điểm: {scores}",
        "punts del joc: {points}; totals: {scores}",
    )


_SHARED_WIN = Phrase(
    "seats {winners:&} win the match",
    "các nhà {winners:&} thắng trận",
    "els jugadors {winners:&} guanyen la partida",
)


@attrs.frozen
class MatchWon(Event):
    """The match ended."""

    winners: tuple[int, ...]
    by_pair: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)
    """Whether the winners are partners."""

    phrase = Phrase(
        "seat {winners} wins the match",
        "nhà {winners} thắng trận",
        "el jugador {winners} guanya la partida",
    )

    def _sentence(self) -> Phrase:
        if self.by_pair:
            return attrs.evolve(_SHARED_WIN, ca="la parella {winners:&} guanya la partida")
        return self.phrase if len(self.winners) == 1 else _SHARED_WIN

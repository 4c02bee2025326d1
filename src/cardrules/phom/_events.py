"""What the seats see happen in Phỏm."""

from collections.abc import Iterator

import attrs

from cardrules.cards import FRENCH, Card, CardSet
from cardrules.core import Event, Payment, Phrase, Step
from cardrules.core._events import CardDrawn, HandShown, Paid, cards_drawn, hands_shown
from cardrules.core._values import CAUSES
from cardrules.phom._hands import first_card
from cardrules.phom._play import Phom
from cardrules.phom._scoring import eat_debts, is_chot

_DREW_UNSEEN = Phrase("seat {seat} draws", "nhà {seat} bốc", "el jugador {seat} roba")
_ATE_CHOT = Phrase(
    "seat {seat} eats the {card} from seat {victim}: a chốt",
    "nhà {seat} ăn chốt {card} của nhà {victim}",
    "el jugador {seat} menja {card:el} del jugador {victim}: és chốt",
)


@attrs.frozen
class Drew(CardDrawn):
    """A seat drew. Only that seat sees the ``card``; for others it is ``None``."""

    phrase = Phrase(
        "seat {seat} draws the {card}",
        "nhà {seat} bốc được {card}",
        "el jugador {seat} roba {card:el}",
    )

    def _sentence(self) -> Phrase:
        return _DREW_UNSEEN if self.card is None else self.phrase


@attrs.frozen
class Ate(Event):
    """A seat ate the discard of ``victim``."""

    seat: int
    victim: int
    card: Card
    is_chot: bool

    phrase = Phrase(
        "seat {seat} eats the {card} from seat {victim}",
        "nhà {seat} ăn {card} của nhà {victim}",
        "el jugador {seat} menja {card:el} del jugador {victim}",
    )

    def _sentence(self) -> Phrase:
        return _ATE_CHOT if self.is_chot else self.phrase


@attrs.frozen
class PileMoved(Event):
    """After an eat, the top card of one seat's pile moved ``to`` the victim's."""

    seat: int
    to: int
    card: Card

    phrase = Phrase(
        "the {card} moves from seat {seat}'s pile to seat {to}'s",
        "chuyển {card} từ chồng bài đánh của nhà {seat} sang chồng bài đánh của nhà {to}",
        "{card:el} passa del munt del jugador {seat} al del jugador {to}",
    )


@attrs.frozen
class TaiGiven(Event):
    """An eat of a fourth discard gave a seat another lay-down turn."""

    seat: int

    phrase = Phrase(
        "seat {seat} gets a tái", "nhà {seat} được tái", "el jugador {seat} torna a baixar (tái)"
    )


@attrs.frozen
class Discarded(Event):
    """A seat discarded."""

    seat: int
    card: Card

    phrase = Phrase(
        "seat {seat} discards the {card}",
        "nhà {seat} đánh {card}",
        "el jugador {seat} descarta {card:el}",
    )


@attrs.frozen
class Melded(Event):
    """A seat laid down a meld."""

    seat: int
    cards: CardSet

    phrase = Phrase(
        "seat {seat} lays down {cards}",
        "nhà {seat} hạ phỏm {cards}",
        "el jugador {seat} baixa {cards}",
    )


@attrs.frozen
class LaidOff(Event):
    """A seat added a card to a meld, which is now ``cards``."""

    seat: int
    card: Card
    cards: CardSet

    phrase = Phrase(
        "seat {seat} lays off the {card}, making {cards}",
        "nhà {seat} gửi {card}, thành {cards}",
        "el jugador {seat} col·loca {card:el} i fa {cards}",
    )


@attrs.frozen
class WentU(Event):
    """A seat won by an ù whose ``kind`` is ``"u"``, ``"u_tron"`` or ``"u_khan"``."""

    seat: int
    kind: str

    phrase = Phrase(
        "seat {seat} wins by {kind}", "nhà {seat} {kind}", "el jugador {seat} fa {kind}"
    )

    def _blanks(self) -> dict[str, object]:
        return {"seat": self.seat, "kind": CAUSES[self.kind]}


EVENT_TYPES = (Drew, Ate, PileMoved, TaiGiven, Discarded, Melded, LaidOff, WentU, HandShown, Paid)


def events_of(step: Step) -> Iterator[Event]:
    """Yield what a seat saw in one step. Only the seat that draws a card sees it."""
    ply, seat, action, before, after, _, _ = step
    yield from cards_drawn(step, Drew)
    if action.verb == "eat":
        yield from _eating(ply, before, after)
    elif action.verb == "discard":
        yield Discarded(ply, seat, action.card)
    elif action.verb == "meld":
        yield Melded(ply, seat, action.cards)
    elif action.verb == "layoff":
        yield LaidOff(ply, seat, action.card, FRENCH.from_mask(after.meld_with(action.mask).cards))
    if after.is_over:
        result = after._outcome.result
        if result.ending != "places":
            yield WentU(ply, seat, result.ending)
        yield from hands_shown(step)
        for payment in result.payments[len(eat_payments(before)) :]:
            yield Paid(ply, payment)


def eat_payments(table: Phom) -> tuple[Payment, ...]:
    """Return the payments for the eats so far."""
    return eat_debts(table.eats, table.rules, is_itemised=True).payments()


def _eating(ply: int, before: Phom, after: Phom) -> Iterator[Event]:
    eat, first = after.eats[-1], before.first_down
    yield Ate(ply, eat.seat, eat.victim, first_card(eat.card), is_chot(eat.fourths, after.rules))
    if moved := after.pile(eat.victim) & ~before.pile(eat.victim):
        yield PileMoved(ply, first, eat.victim, first_card(moved))
    if eat.is_fourth and after.first_down != first:
        yield TaiGiven(ply, first)
    for payment in eat_payments(after)[len(eat_payments(before)) :]:
        yield Paid(ply, payment)

"""What the seats see happen in Phỏm."""

from collections.abc import Iterator, Mapping

import attrs
from typing_extensions import override

from cardrules import core
from cardrules.cards import Card, CardSet
from cardrules.core import Event, HandShown, Paid, Payment, Phrase
from cardrules.kit import hands_shown
from cardrules.phom._actions import Action, Discard, Draw, Eat, Layoff, Meld
from cardrules.phom._hands import first_card
from cardrules.phom._notes import Notes
from cardrules.phom._scoring import is_chot
from cardrules.phom._state import State

REASONS = {
    "eat": Phrase("an eat", "bị ăn", "carta menjada"),
    "chot": Phrase("chốt", "bị ăn chốt", "chốt"),
    "mom": Phrase("móm", "móm", "móm"),
    "u": Phrase("ù", "ù", "ù"),
    "u_tron": Phrase("ù tròn", "ù tròn", "ù tròn"),
    "u_khan": Phrase("ù khan", "ù khan", "ù khan"),
    "den": Phrase("đền, for everyone", "đền làng", "đền, per tothom"),
}
_SECOND, _THIRD, _LAST = (
    Phrase("its place", place, "per la posició") for place in ("về nhì", "về ba", "về bét")
)

_DREW_UNSEEN = Phrase("seat {seat} draws", "nhà {seat} bốc", "el jugador {seat} roba")
_ATE_CHOT = Phrase(
    "seat {seat} eats the {card} from seat {victim}: a chốt",
    "nhà {seat} ăn chốt {card} của nhà {victim}",
    "el jugador {seat} menja {card:el} del jugador {victim}: és chốt",
)


@attrs.frozen
class Drew(Event):
    """A seat drew. Only that seat sees the ``card``; for others it is ``None``."""

    seat: int
    card: Card | None

    phrase = Phrase(
        "seat {seat} draws the {card}",
        "nhà {seat} bốc được {card}",
        "el jugador {seat} roba {card:el}",
    )

    def hook_phrase(self) -> Phrase:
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

    def hook_phrase(self) -> Phrase:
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

    def hook_fields(self) -> dict[str, object]:
        return {"seat": self.seat, "kind": REASONS[self.kind]}


def _why(payment: Payment, state: State) -> Phrase:
    if payment.reason != "place":
        return REASONS[payment.reason]
    ranked = state.hook_result().ranking
    return {ranked[-1]: _LAST, ranked[1]: _SECOND}.get(payment.payer, _THIRD)


def _eating(ply: int, before: State, after: State) -> Iterator[Event]:
    eat, first, rules = after._table.eats[-1], before.first_down, after.rules
    yield Ate(ply, eat.seat, eat.victim, first_card(eat.card), is_chot(eat.fourths, rules))
    if rules.tai and eat.victim != first:
        yield PileMoved(ply, first, eat.victim, before.piles[first][-1])
    if rules.tai and eat.is_fourth:
        yield TaiGiven(ply, first)


class Secrecy(core.Secrecy):
    """Only the seat that draws a card sees it. Every hand is shown when the deal ends."""

    notes = Notes
    event_types = (
        *(Drew, Ate, PileMoved, TaiGiven, Discarded, Melded, LaidOff, WentU),
        *(HandShown, Paid),
    )

    @override
    def seen_fields(self, state: State, viewer: int | None) -> Mapping[str, object]:
        drawers = [seat for seat, action in state.history if isinstance(action, Draw)]
        drawn = zip(drawers, state._stock, strict=False)
        return {"stock": tuple(card if seat == viewer else None for seat, card in drawn)}

    @override
    def events(
        self, ply: int, before: State, seat: int, action: Action, after: State, viewer: int | None
    ) -> Iterator[Event]:
        if isinstance(action, Draw):
            yield Drew(ply, seat, before.stock[0] if viewer == seat else None)
        elif isinstance(action, Eat):
            yield from _eating(ply, before, after)
        elif isinstance(action, Discard):
            yield Discarded(ply, seat, action.card)
        elif isinstance(action, Meld):
            yield Melded(ply, seat, action.cards)
        elif isinstance(action, Layoff):
            cards = next(meld.cards for meld in after.melds if action.card in meld.cards)
            yield LaidOff(ply, seat, action.card, cards)
        if after.is_deal_over:
            if not isinstance(action, Discard):
                yield WentU(ply, seat, after.hook_result().ending)
            yield from hands_shown(ply, after)
        if after.is_deal_over or isinstance(action, Eat):
            for payment in after.payments[len(before.payments) :]:
                yield Paid(ply, payment, _why(payment, after))

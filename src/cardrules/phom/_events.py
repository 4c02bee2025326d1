"""What the seats see happen in Phỏm."""

from collections.abc import Iterator

import attrs

from cardrules._language import Phrase
from cardrules.cards import Card, CardSet
from cardrules.core._events import Event
from cardrules.core._settling import hands_shown, paid
from cardrules.phom._actions import Action, Discard, Draw, Eat, Layoff, Meld
from cardrules.phom._scoring import is_chot, is_fourth_discard
from cardrules.phom._state import State

REASONS = {
    "eat": Phrase("an eat", "bị ăn", "carta menjada"),
    "chot": Phrase("chốt", "bị ăn chốt", "chốt"),
    "place": Phrase("its place", "theo thứ hạng", "per la posició"),
    "mom": Phrase("móm", "móm", "móm"),
    "u": Phrase("ù", "ù", "ù"),
    "u_tron": Phrase("ù tròn", "ù tròn", "ù tròn"),
    "u_khan": Phrase("ù khan", "ù khan", "ù khan"),
    "den": Phrase("đền, for everyone", "đền làng", "đền, per tothom"),
}

_DREW_UNSEEN = Phrase("seat {seat} draws", "nhà {seat} bốc", "el jugador {seat} roba")
_ATE_CHOT = Phrase(
    "seat {seat} eats the {card} from seat {victim}: a chốt",
    "nhà {seat} ăn chốt {card} của nhà {victim}",
    "el jugador {seat} menja {card} del jugador {victim}: és chốt",
)


@attrs.frozen
class Drew(Event):
    """A seat drew. Only that seat sees the ``card``; for others it is ``None``."""

    seat: int
    card: Card | None

    phrase = Phrase(
        "seat {seat} draws the {card}",
        "nhà {seat} bốc được {card}",
        "el jugador {seat} roba {card}",
    )

    def _phrase(self) -> Phrase:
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
        "el jugador {seat} menja {card} del jugador {victim}",
    )

    def _phrase(self) -> Phrase:
        return _ATE_CHOT if self.is_chot else self.phrase


@attrs.frozen
class PileMoved(Event):
    """After an eat, the top card of one seat's pile moved ``to`` the victim's."""

    seat: int
    to: int
    card: Card

    phrase = Phrase(
        "the {card} moves from seat {seat}'s pile to seat {to}'s",
        "chuyển {card} từ cửa nhà {seat} sang cửa nhà {to}",
        "{card} passa del munt del jugador {seat} al del jugador {to}",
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
        "el jugador {seat} descarta {card}",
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
        "el jugador {seat} col·loca {card} i fa {cards}",
    )


@attrs.frozen
class WentU(Event):
    """A seat won by an ù whose ``kind`` is ``"u"``, ``"u_tron"`` or ``"u_khan"``."""

    seat: int
    kind: str

    phrase = Phrase(
        "seat {seat} wins by {kind}", "nhà {seat} {kind}", "el jugador {seat} fa {kind}"
    )

    def _fields(self) -> dict[str, object]:
        return {"seat": self.seat, "kind": REASONS[self.kind]}


def events(
    ply: int, before: State, seat: int, action: Action, after: State, viewer: int | None
) -> Iterator[Event]:
    """Yield what *viewer* saw of one action."""
    if isinstance(action, Draw):
        yield Drew(ply, seat, before.stock[0] if viewer == seat else None)
    elif isinstance(action, Eat):
        eat, first = after._board.eats[-1], before.first_down
        yield Ate(ply, seat, eat.victim, eat.card, is_chot(eat, after.rules))
        if eat.victim != first:
            yield PileMoved(ply, first, eat.victim, before.piles[first][-1])
        if is_fourth_discard(eat, after.rules):
            yield TaiGiven(ply, first)
    elif isinstance(action, Discard):
        yield Discarded(ply, seat, action.card)
    elif isinstance(action, Meld):
        yield Melded(ply, seat, action.cards)
    elif isinstance(action, Layoff):
        meld = next(cards for cards in after._board.melds if action.card in cards)
        yield LaidOff(ply, seat, action.card, meld)
    if after.is_deal_over:
        if not isinstance(action, Discard):
            yield WentU(ply, seat, after.hook_result().ending)
        yield from hands_shown(ply, after)
    if after.is_deal_over or isinstance(action, Eat):
        yield from paid(ply, after.payments[len(before.payments) :], REASONS)

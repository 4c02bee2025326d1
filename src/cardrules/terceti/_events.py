"""What the seats see happen in Terceti."""

from collections.abc import Iterator

import attrs

from cardrules.cards import SPANISH, CardSet, Suit
from cardrules.core import CardPlayed, Event, Phrase, Step
from cardrules.core._events import Passed, TrickWon
from cardrules.kit._trick_fields import trick_events
from cardrules.terceti._result import Declaration

_THE_CARD = Phrase("{card:el}")
_LIST = Phrase("{items:&}")


@attrs.frozen
class CercarSaid(Event):
    """The opener said that it has no 1, 2 or 3 of a suit."""

    seat: int
    suit: Suit

    phrase = Phrase(
        'seat {seat} says "a cercar-les" in {suit}',
        'nhà {seat} nói "a cercar-les" ở chất {suit}',
        'el jugador {seat} diu "a cercar-les" {suit:de}',
    )


@attrs.frozen
class Declared(Event):
    """A seat declared all that it has."""

    seat: int
    declarations: tuple[Declaration, ...]
    points: int

    phrase = Phrase(
        "seat {seat} declares {points}: {declarations}",
        "nhà {seat} báo {points} điểm: {declarations}",
        "el jugador {seat} canta {points}: {declarations}",
    )


@attrs.frozen
class Asked(Event):
    """A seat asked a declarer, who named the ``cards`` that its tercets lack."""

    seat: int
    declarer: int
    cards: CardSet

    phrase = Phrase(
        'seat {seat} asks "quina et manca?": seat {declarer} lacks {cards}',
        'nhà {seat} hỏi "quina et manca?": nhà {declarer} thiếu {cards}',
        'el jugador {seat} demana "quina et manca?": al jugador {declarer} li manca {cards}',
    )

    def _blanks(self) -> dict[str, object]:
        named = tuple([_THE_CARD.describe("ca", card=card) for card in self.cards])
        catalan = _LIST.describe("ca", items=named)
        cards = Phrase(str(self.cards), self.cards.describe("vi"), catalan)
        return {**super()._blanks(), "cards": cards}

    def _sentence(self) -> Phrase:
        if len(self.cards) == 1:
            return self.phrase
        return attrs.evolve(self.phrase, ca=self.phrase.ca.replace("li manca", "li manquen"))


@attrs.frozen
class Capot(Event):
    """A pair made no card point in a whole deal."""

    seats: tuple[int, ...]

    phrase = Phrase(
        "capot: seats {seats:&} made no card point",
        "capot: các nhà {seats:&} không ăn được điểm nào",
        "capot: la parella {seats:&} no ha fet cap punt",
    )


@attrs.frozen
class CantoWon(Event):
    """A pair won a cantó."""

    seats: tuple[int, ...]

    phrase = Phrase(
        "seats {seats:&} win the cantó",
        "các nhà {seats:&} thắng cantó",
        "la parella {seats:&} guanya el cantó",
    )


EVENT_TYPES = (CardPlayed, TrickWon, CercarSaid, Passed, Declared, Asked, Capot, CantoWon)


def events_of(step: Step) -> Iterator[Event]:
    """Yield what every seat saw in one step."""
    ply, seat, action, after = step.ply, step.seat, step.action, step.after
    if action.verb == "play":
        yield from trick_events(step)
        if action.cercar:
            yield CercarSaid(ply, seat, action.card.suit)
    elif action.verb == "declare":
        declared = after.declarations()[seat]
        yield Declared(ply, seat, declared, sum(item.points for item in declared))
    elif action.verb == "ask":
        yield Asked(ply, seat, action.declarer, SPANISH.from_mask(after.named_by(action.declarer)))
    else:
        yield Passed(ply, seat)
    if after.is_over:
        result = after._outcome.result
        if result.capot:
            yield Capot(ply, result.capot)
        if result.canto_winners:
            yield CantoWon(ply, result.canto_winners)

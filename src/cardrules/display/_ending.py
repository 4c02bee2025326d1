"""How a deal came out: who won it, the places, and the bill."""

from collections.abc import Iterator
from typing import NamedTuple

from cardrules._language import Names, Phrase
from cardrules.core import Game, Payment, Spot, View
from cardrules.core._events import DealStopped, MatchWon
from cardrules.core._sight import result_of

_NO_WINNER = Phrase("the deal is over", "hết ván", "el joc s'ha acabat")
_WINS = Phrase(
    "seat {seats} wins the deal", "nhà {seats} thắng ván", "el jugador {seats} guanya el joc"
)
_WIN = Phrase(
    "seats {seats:&} win the deal",
    "các nhà {seats:&} thắng ván",
    "els jugadors {seats:&} guanyen el joc",
)
_PLACES = {
    1: Phrase("1st place", "về nhất", "1a posició"),
    2: Phrase("2nd place", "về nhì", "2a posició"),
    3: Phrase("3rd place", "về ba", "3a posició"),
}
_LATER_PLACE = Phrase("{place}th place", "hạng {place}", "{place}a posició")


class Ending(NamedTuple):
    """What a table shows of a finished deal."""

    status: str = ""
    winners: tuple[int, ...] = ()
    """The seats that won the match if it is over, and otherwise those that won the deal."""
    points: tuple[int, ...] = ()
    spots: tuple[Spot, ...] = ()
    bill: tuple[tuple[str, ...], ...] = ()
    """Each payment's sentence, followed by those of its items."""


def ending_of(game: Game, seen: View, language: str, names: Names | None) -> Ending:
    """Return the ending of a view's finished deal."""
    result = result_of(seen)
    standings = () if result.is_stopped else game._standings(result)
    if standings and len(standings[0]) == len(result.points):
        standings = ()
    spots: list[Spot] = []
    place = 1
    for seats in standings:
        label = _PLACES.get(place, _LATER_PLACE).describe(language, place=place)
        spots += [Spot(label, seat=seat) for seat in seats]
        place += 1 if game.has_pairs else len(seats)
    first = tuple(standings[0]) if standings else ()
    if result.is_stopped:
        status = DealStopped(seen.ply).describe(language)
    else:
        spots += game._ending(seen, result, language)
        phrase = _WIN if len(first) > 1 else _WINS if first else _NO_WINNER
        status = phrase.describe(language, seats=first, names=names)
    if seen.is_over:
        won = MatchWon(seen.ply, seen.winners, by_pair=game.has_pairs)
        status += f"; {won.describe(language, names=names)}"
    bill = [tuple(_lines(paid, language, names)) for paid in getattr(result, "payments", ())]
    return Ending(status, seen.winners or first, result.points, tuple(spots), tuple(bill))


def _lines(payment: Payment, language: str, names: Names | None) -> Iterator[str]:
    """Yield a payment, and its items unless they would only say it again."""
    sentence, items = payment.describe(language, names=names), payment.items
    is_own = [item.seat for item in items] == [payment.payer]
    if is_own and (items[0].cause == payment.reason or not items[0].cards):
        yield f"{sentence}: {items[0].cards.describe(language)}" if items[0].cards else sentence
    else:
        yield sentence
        yield from (item.describe(language, names=names) for item in items)

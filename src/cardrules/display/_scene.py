"""A table as someone sees it, in terms that name no game."""

from collections.abc import Sequence

import attrs

from cardrules._language import Phrase
from cardrules.cards import Card, CardSet
from cardrules.core._drawing import Spot
from cardrules.core._illegal import Violation
from cardrules.core._registry import find_game
from cardrules.core._state import State
from cardrules.core._telling import whole_view
from cardrules.core._view import View

_HEADING = Phrase("{game}, deal {number}", "{game}, ván {number}", "{game}, donada {number}")
_SEAT = Phrase("seat {seat}", "nhà {seat}", "jugador {seat}")
_SCORE = Phrase("score {score}", "điểm {score}", "punts {score}")
_TO_ACT = Phrase("seat {turn} to act", "đến lượt nhà {turn}", "li toca al jugador {turn}")
_DEAL_OVER = Phrase("the deal is over", "hết ván", "la donada s'ha acabat")


@attrs.frozen
class Place:
    """One seat: its open ``hand``, how many more cards it holds ``face_down``, and its spots."""

    seat: int
    name: str
    score: str
    is_waiting: bool
    hand: tuple[Card, ...]
    face_down: int
    unplayable: tuple[tuple[Card, Violation], ...]
    spots: tuple[Spot, ...]
    points: int | None
    """What the deal added to the score, once it is over."""
    has_won: bool


@attrs.frozen
class Scene:
    """A whole table. ``str`` gives it as plain text."""

    heading: str
    status: str
    viewer: int | None
    clockwise: bool
    places: tuple[Place, ...]
    middle: tuple[Spot, ...]

    def __str__(self) -> str:
        lines = [f"{self.heading}: {self.status}"]
        lines += [f"  {_spot_text(spot)}" for spot in self.middle]
        width = max(len(place.score) for place in self.places)
        for place in self.places:
            hand = " ".join([*map(str, place.hand), *["??"] * place.face_down])
            mark = ">" if place.is_waiting else " "
            lines.append(f"{mark} {place.name}  {place.score:<{width}}  {hand}".rstrip())
            if place.spots:
                lines.append(" " * (len(place.name) + 4) + "; ".join(map(_spot_text, place.spots)))
        return "\n".join(lines)


def _spot_text(spot: Spot) -> str:
    return f"{spot.label}: {' '.join(map(str, spot.cards))}" if spot.cards else spot.label


def scene_of(value: View | State, language: str = "en") -> Scene:
    """Return the table of a view or a state."""
    return view_scene(value, language) if isinstance(value, View) else state_scene(value, language)


def view_scene(seen: View, language: str) -> Scene:
    """Return the table as the seat of a view sees it."""
    seats = range(len(seen.hand_sizes))
    return _scene(seen, [seen.hand if seat == seen.seat else None for seat in seats], language)


def state_scene(state: State, language: str) -> Scene:
    """Return the table with every hand open, and the unplayable cards of ``turn`` marked."""
    return attrs.evolve(_scene(whole_view(state, state.turn), state.hands, language), viewer=None)


def _scene(seen: View, hands: Sequence[CardSet | None], language: str) -> Scene:
    game = find_game(seen.game)
    spots = list(game.drawing.spots(seen, language))
    shown: Sequence[CardSet] = getattr(seen, "shown_hands", ())
    places = []
    for seat, size in enumerate(seen.hand_sizes):
        hand = shown[seat] if shown else hands[seat]
        is_waiting = seat in seen.waiting and not seen.is_deal_over
        places.append(
            Place(
                seat,
                _SEAT.describe(language, seat=seat),
                _SCORE.describe(language, score=seen.scores[seat]),
                is_waiting,
                () if hand is None else game.drawing.sort_hand(hand),
                size if hand is None else 0,
                seen.unplayable if is_waiting and seat == seen.seat else (),
                tuple(spot for spot in spots if spot.seat == seat),
                seen.results[-1].points[seat] if seen.is_deal_over else None,
                seat in seen.winners,
            )
        )
    if seen.is_over:
        status = seen.events[-1].describe(language)
    else:
        status = (_DEAL_OVER if seen.is_deal_over else _TO_ACT).describe(language, turn=seen.turn)
    heading = _HEADING.describe(language, game=game.title, number=seen.deal_number)
    middle = tuple(spot for spot in spots if spot.seat is None)
    return Scene(heading, status, seen.seat, game.clockwise, tuple(places), middle)

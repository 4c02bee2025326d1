"""A table as someone sees it, in terms that name no game."""

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import attrs

from cardrules._language import Names, Phrase
from cardrules.cards import Card, CardSet
from cardrules.core import Game, Spot, State, View, Violation, find_game, view
from cardrules.core._events import MatchWon
from cardrules.core._sight import outcome_of

_HEADING = Phrase("{game}, deal {number}", "{game}, ván {number}", "{game}, joc {number}")
_SEAT = Phrase("seat {seat}", "nhà {seat}", "jugador {seat}")
_SCORE = Phrase("score {score}", "điểm {score}", "punts {score}")
_CARDS = Phrase("{count} cards", "{count} lá", "{count} cartes")
_ONE_CARD = Phrase("{count} card", "{count} lá", "{count} carta")
_TO_ACT = Phrase("seat {turn} to act", "đến lượt nhà {turn}", "li toca al jugador {turn}")
_DEAL_OVER = Phrase("the deal is over", "hết ván", "el joc s'ha acabat")


class Place(NamedTuple):
    """One seat: its open ``hand``, how many more cards it holds ``face_down``, and its spots.

    A card of its hand that lies in a spot is in neither of those.
    """

    seat: int
    name: str
    score: str
    is_waiting: bool
    hand: tuple[Card, ...]
    face_down: int
    unplayable: tuple[tuple[Card, str], ...]
    spots: tuple[Spot, ...]
    points: int | None
    """What the deal added to the score, once it is over."""
    has_won: bool
    size: str
    """How many cards it holds, in a game where the players keep count."""

    def plate(self, name: str = "") -> str:
        """Return its name, or another *name*, and its score."""
        gain = "" if self.points is None else f" ({self.points:+})"
        return f"{name or self.name} · {self.score}{gain}"


class Scene(NamedTuple):
    """A whole table. ``str`` gives it as plain text."""

    heading: str
    status: str
    viewer: int | None
    clockwise: bool
    places: tuple[Place, ...]
    middle: tuple[Spot, ...]

    def around(self) -> list[Place]:
        """Return the places clockwise from the one at the bottom."""
        first = self.viewer or 0
        near, *others = self.places[first:] + self.places[:first]
        return [near, *(others if self.clockwise else reversed(others))]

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


def scene_of(value: View | State, language: str = "en", names: Names = ()) -> Scene:
    """Return the table of a view or a state."""
    stage = Stage(find_game(value.game), language, names)
    return stage.of_view(value) if isinstance(value, View) else stage.of_state(value)


class Stage:
    """Sets the scenes of one game in one language, and remembers what the next may share."""

    def __init__(self, game: Game, language: str, names: Names) -> None:
        self._game, self._language, self._names = game, language, names or None
        self._sorted = functools.lru_cache(maxsize=16)(game.sort_hand)
        self.heading = self._sentences(_HEADING, "number", game=game.title)
        self._name = self._sentences(_SEAT, "seat")
        self._score = self._sentences(_SCORE, "score")
        self._to_act = self._sentences(_TO_ACT, "turn")
        self._about = functools.cache(lambda about: self._say(about[0], seat=about[1]))
        self._reason = functools.lru_cache(maxsize=1024)(
            lambda refusal, params: Violation(refusal, params).describe(language, names=names)
        )
        self._size = functools.cache(lambda n: self._say(_ONE_CARD if n == 1 else _CARDS, count=n))

    def _say(self, phrase: Phrase, **fields: object) -> str:
        return phrase.describe(self._language, names=self._names, **fields)

    def _sentences(self, phrase: Phrase, field: str, **fixed: object) -> Callable[[int], str]:
        return functools.lru_cache(maxsize=16)(lambda n: self._say(phrase, **{field: n}, **fixed))

    def of_view(self, seen: View) -> Scene:
        """Return the table as the seat of a view sees it."""
        hands = [seen.hand if seat == seen.seat else None for seat in range(len(seen.hand_sizes))]
        shown = getattr(seen, "shown_hands", ())
        return self._scene(seen, seen.seat, shown or hands)

    def of_state(self, state: State) -> Scene:
        """Return the table with every hand open, and the unplayable cards of ``turn`` marked."""
        seen: View = view(state, state.turn)
        return self._scene(seen, None, state.hands)

    def _scene(self, seen: View, viewer: int | None, hands: Sequence[CardSet | None]) -> Scene:
        game, unplayable = self._game, seen.unplayable
        is_over, scores, winners = seen.is_deal_over, seen.scores, seen.winners
        waiting = () if is_over else seen.waiting
        points = outcome_of(seen).points if is_over else None
        spots: dict[int | None, tuple[Spot, ...]] = {}
        lying_open: dict[int | None, tuple[Card, ...]] = {}
        for spot in game.spots(seen, self._language):
            named = attrs.evolve(spot, label=self._about(spot.about)) if spot.about else spot
            spots[spot.seat] = (*spots.get(spot.seat, ()), named)
            if spot.kind == "held":
                lying_open[spot.seat] = (*lying_open.get(spot.seat, ()), *spot.cards)
        places, own = [], seen.seat
        for seat, hand in enumerate(hands):
            held = lying_open.get(seat, ())
            size = seen.hand_sizes[seat] if hand is None or game._shows_counts else 0
            is_waiting = seat in waiting
            place = Place(
                seat,
                self._name(seat),
                self._score(scores[seat]),
                is_waiting,
                () if hand is None else self._sorted(hand - held if held else hand),
                size - len(held) if hand is None else 0,
                self._reasons(unplayable) if unplayable and is_waiting and seat == own else (),
                spots.get(seat, ()),
                None if points is None else points[seat],
                seat in winners,
                self._size(size) if game._shows_counts else "",
            )
            places.append(place)
        heading, middle = self.heading(seen.deal_number), spots.get(None, ())
        status = self._ending(seen) if is_over else self._to_act(seen.turn)
        return Scene(heading, status, viewer, self._game.clockwise, tuple(places), middle)

    def _reasons(self, why: Sequence[tuple[Card, Violation]]) -> tuple[tuple[Card, str], ...]:
        return tuple([(card, self._reason(v._refusal, v._params)) for card, v in why])

    def _ending(self, seen: View) -> str:
        if not seen.is_over:
            return self._say(_DEAL_OVER)
        won = MatchWon(seen.ply, seen.winners, by_pair=self._game.has_pairs)
        return won.describe(self._language, names=self._names)

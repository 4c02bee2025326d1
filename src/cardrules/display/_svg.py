"""Pictures of cards, and of a table with its seats at the top, the sides and the bottom."""

import math
from collections.abc import Iterable, Mapping, Sequence

import attrs

from cardrules._checks import boolean, listed
from cardrules._errors import wrong_type
from cardrules._language import Names, language_of, read_names
from cardrules.cards import Card
from cardrules.core import Spot, State, View
from cardrules.display._blocks import Block, Mark, column, document, flow, short_names, words
from cardrules.display._cards import Drawn, face_down, face_up, fan, fans
from cardrules.display._scene import Place, Scene, scene_of

_LONGEST_FAN, _LONGEST_FAN_IN_PORTRAIT = 20, 14
_GAP, _MAT_WIDTH, _MAT_HEIGHT, _WIDEST_SEAT = 12, 280, 196, 600
_FELT, _RIM, _PLATE, _NOTE = "#1f6b4a", "#14452f", "#10382a", "#18573c"
_CHALK, _FAINT, _LIT, _DARK = "#ffffff", "#d5eadf", "#ffd666", "#2b2200"


def svg(
    value: Card | Iterable[Card] | View | State,
    *,
    language: str = "en",
    names: Names | None = None,
    portrait: bool = False,
) -> str:
    """Return a picture of a card, some cards, a view or a state, as SVG.

    A view is drawn with its seat at the bottom, and shows only what that seat knows. A
    state is drawn with every hand open. Cards that cannot be played are dimmed, with the
    reason as a tooltip in *language*. Seats go by any *names*. A table is 960 px wide, or
    with *portrait* 390 px, for a phone.

    >>> from cardrules.cards import SPANISH
    >>> "<title>rei de copes</title>" in svg(SPANISH.card("12c"), language="ca")
    True
    """
    language, called = language_of(language), short_names(read_names(names))
    plan = _PORTRAIT if boolean("portrait", portrait) else _LANDSCAPE
    if isinstance(value, (View, State)):
        scene = scene_of(value, language, called)
        return document(_table(scene, language, plan), f"{scene.heading}: {scene.status}")
    cards = _cards(value)
    longest = _LONGEST_FAN_IN_PORTRAIT if portrait else _LONGEST_FAN
    length = len(cards[0].pack) // 4 if len(cards) > longest else longest
    faces = [face_up(card, language) for card in cards]
    rows = column([fan(faces[at : at + length], step=24) for at in range(0, len(faces), length)], 6)
    label = ", ".join(card.describe(language) for card in cards)
    return document(rows if cards else Block(1, 1), label)


def _cards(value: object) -> tuple[Card, ...]:
    if isinstance(value, Card):
        return (value,)
    if isinstance(value, (str, bytes)) or not isinstance(value, Iterable):
        raise wrong_type("value", "a Card, some Cards, a view or a state", value)
    cards = listed("cards", value)
    for card in cards:
        if not isinstance(card, Card):
            raise wrong_type("each card", "a Card", card)
    return cards


@attrs.frozen(kw_only=True)
class _Plan:
    """The measures of a table: its width, its smallest words, and the scales of its cards."""

    width: int
    margin: int
    small_words: int
    near_hand: float
    far_hand: float
    row: float
    is_portrait: bool
    """Whether the seats at the sides are above the middle, and not beside it."""

    @property
    def room(self) -> int:
        """The width within the margins."""
        return self.width - 2 * self.margin


_LANDSCAPE = _Plan(
    width=960, margin=22, small_words=12, near_hand=1.2, far_hand=0.9, row=0.66, is_portrait=False
)
_PORTRAIT = _Plan(
    width=390, margin=12, small_words=13, near_hand=1.1, far_hand=0.8, row=0.8, is_portrait=True
)


def _table(scene: Scene, language: str, plan: _Plan) -> Block:
    """Draw a scene."""
    draw, clockwise = _Painter(language, plan), scene.around()
    near, *others = clockwise
    far, sides = (others[1:-1], [others[0], others[-1]]) if len(others) > 1 else (others, [])
    middle = draw.middle(scene.middle, clockwise)
    if plan.is_portrait:
        across = [draw.seats(sides, plan.room), middle]
    else:
        room = (plan.room - _MAT_WIDTH) / 2 - _GAP
        beside = [column([Block(0, 18), *draw.seat(place, room)], 7) for place in sides]
        across = [_spread([*beside[:1], middle, *beside[1:]], plan.room)]
    bottom = column(reversed(draw.seat(near, min(plan.room, _WIDEST_SEAT), is_near=True)), 7)
    bands = column([draw.header(scene), draw.seats(far, plan.room), *across, bottom], _GAP)
    height = math.ceil(bands.height) + 16 + plan.margin
    felt = (
        f'<rect x="3" y="3" width="{plan.width - 6}" height="{height - 6}" rx="20" fill="{_FELT}"'
        f' stroke="{_RIM}" stroke-width="6"/>'
    )
    return Block(plan.width, height, (Mark(felt), *bands.at((plan.width - bands.width) / 2, 16)))


def _is_note(spot: Spot) -> bool:
    """Say whether a spot is only its label."""
    return not (spot.cards or spot.face_down)


def _is_row(spot: Spot) -> bool:
    """Say whether a spot is cards that lie under its label."""
    return spot.kind != "trick" and not _is_note(spot)


def _spread(blocks: Sequence[Block], room: float) -> Block:
    """Return blocks side by side, each in the centre of an equal share of the *room*."""
    marks: list[Mark] = []
    for place, block in enumerate(blocks):
        marks += block.at(room * (2 * place + 1) / (2 * len(blocks)) - block.width / 2, 0)
    return Block(room, max((block.height for block in blocks), default=0), tuple(marks))


def _trick_places(seats: int) -> Sequence[tuple[float, float]]:
    """Return how far from the centre each seat's card lies, clockwise from the bottom."""
    if seats < 3:
        return [(0, 46), (0, -46)][:seats]
    far, side = seats - 3, 70 if seats < 5 else 102
    top = [(68 * (place - (far - 1) / 2), -46.0) for place in range(far)]
    return [(0, 46), (-side, 0), *top, (side, 0)]


@attrs.frozen
class _Painter:
    """Draws the parts of a table."""

    language: str
    plan: _Plan

    def header(self, scene: Scene) -> Block:
        """Return the deal's number and whose turn it is."""
        room = self.plan.room
        heading = words(scene.heading, 15, _CHALK, room=room, bold=True)
        status = words(scene.status, 15, _LIT, room=room)
        if heading.width + _GAP + status.width > room:
            return column([heading, status], 2)
        return Block(room, heading.height, heading.marks + status.at(room - status.width, 0))

    def seats(self, places: Sequence[Place], room: float) -> Block:
        """Return some seats side by side."""
        each = min(_WIDEST_SEAT, room / max(len(places), 1) - 6)
        if each < 2 * _GAP + 100:
            half = len(places) // 2
            return column([self.seats(places[:half], room), self.seats(places[half:], room)], _GAP)
        return _spread([column(self.seat(place, each), 7) for place in places], room)

    def seat(self, place: Place, room: float, is_near: bool = False) -> list[Block]:
        """Return a seat's name and notes, its hand, and the cards before it."""
        ink, fill = (_DARK, _LIT) if place.is_waiting or place.has_won else (_CHALK, _PLATE)
        plate = words(place.plate(), 14, ink, fill, room=room, bold=True)
        why_not = dict(place.unplayable)
        if place.hand:
            scale, step = (self.plan.near_hand, 24) if is_near else (self.plan.far_hand, 21)
            hand = fans(self._faces(place.hand, why_not), scale, step, room)
        else:
            hand = fan(face_down(place.face_down), 0.7, 16, room)
        rows = [self._row(s, self.plan.row, room, why_not) for s in place.spots if _is_row(s)]
        notes = self._notes([Spot(place.size), *place.spots] if place.size else place.spots, room)
        return [flow([plate, *notes], 6, room), hand, flow(rows, 12, room)]

    def middle(self, spots: Sequence[Spot], clockwise: Sequence[Place]) -> Block:
        """Return the trick, each card on its player's side, with the table's cards and notes."""
        x, y = _MAT_WIDTH / 2, _MAT_HEIGHT / 2
        trick: list[Mark] = []
        for place, (across, down) in zip(clockwise, _trick_places(len(clockwise)), strict=True):
            played = [card for spot in place.spots if spot.kind == "trick" for card in spot.cards]
            trick += fan(self._faces(played, {}), 0.95).around(x + across, y + down)
        rows = flow([self._row(s, 1, _MAT_WIDTH, {}) for s in spots if _is_row(s)], 24, _MAT_WIDTH)
        mat = f'<rect width="{_MAT_WIDTH}" height="{_MAT_HEIGHT}" rx="44" fill="#277a56"/>'
        on_mat = not trick and rows.height <= _MAT_HEIGHT
        marks = (Mark(mat), *(rows.around(x, y) if on_mat else trick))
        room = self.plan.room if self.plan.is_portrait else _MAT_WIDTH
        notes = flow(self._notes(spots, room), 6, room)
        return column(
            [Block(_MAT_WIDTH, _MAT_HEIGHT, marks), Block() if on_mat else rows, notes], 6
        )

    def _faces(self, cards: Sequence[Card], why_not: Mapping[Card, str]) -> list[Drawn]:
        return [face_up(card, self.language, why_not.get(card)) for card in cards]

    def _notes(self, spots: Sequence[Spot], room: float) -> list[Block]:
        size = self.plan.small_words
        return [words(s.label, size, _FAINT, _NOTE, room=room) for s in spots if _is_note(s)]

    def _row(self, spot: Spot, scale: float, room: float, why_not: Mapping[Card, str]) -> Block:
        stack = fan(face_down(min(spot.face_down, 4)), scale, 3)
        cards = fans(self._faces(spot.cards, why_not), scale, 21, room)
        both = flow([block for block in (stack, cards) if block.marks], 6, room)
        return column([words(spot.label, self.plan.small_words, _FAINT, room=room), both], 2)

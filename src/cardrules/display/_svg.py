"""Pictures of cards, and of a table with its seats at the top, the sides and the bottom."""

import math
from collections.abc import Iterable, Mapping, Sequence

import attrs

from cardrules._checks import boolean, listed
from cardrules._errors import wrong_type
from cardrules._language import Names, language_of, read_names
from cardrules.cards import Card
from cardrules.core import Spot, State, View, find_game
from cardrules.display import _blocks
from cardrules.display._blocks import Block, Mark, column, document, flow, paragraph, words
from cardrules.display._cards import HEIGHT, Drawn, face_down, face_up, fan, fans, small_cards
from cardrules.display._scene import Place, Scene, scene_of

_LONGEST_FAN, _LONGEST_FAN_IN_PORTRAIT = 20, 14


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
    with *portrait* 390 px, for a phone, and keeps one height through a deal.

    >>> from cardrules.cards import SPANISH
    >>> "<title>rei de copes</title>" in svg(SPANISH.card("12c"), language="ca")
    True
    """
    language, called = language_of(language), _blocks.short_names(read_names(names))
    plan = PORTRAIT if boolean("portrait", portrait) else LANDSCAPE
    if isinstance(value, (View, State)):
        scene = scene_of(value, language, called)
        drawn = table(scene, language, plan, find_game(value.game).shows_hands)
        return document(drawn, f"{scene.heading}: {scene.status}")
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


_GAP, _MARGIN, _NARROWEST_SEAT = 8, 12, 150
# The heights that are kept for the parts of a table. A band is a line of seats.
_HEADER, _BAND, _MAT_HEIGHT, _NOTES, _PER_SHOWN_HAND = 24, 108, 192, 22, 30
_FELT, _RIM, _MAT, _PLATE, _NOTE = "#1f6b4a", "#14452f", "#277a56", "#10382a", "#18573c"
_CHALK, _FAINT, _LIT, _DARK = "#ffffff", "#d5eadf", "#ffd666", "#2b2200"


@attrs.frozen
class _Plan:
    """The measures of a table: its width, that of its middle, and the scale of the near hand."""

    width: int
    mat: int
    hand: float
    is_portrait: bool
    """Whether the seats at the sides are above the middle, and not beside it."""

    @property
    def room(self) -> int:
        """The width within the margins."""
        return self.width - 2 * _MARGIN


LANDSCAPE, PORTRAIT = _Plan(960, 340, 1.2, is_portrait=False), _Plan(390, 366, 1, is_portrait=True)


def table(scene: Scene, language: str, plan: _Plan, shows_hands: bool) -> Block:
    """Draw a scene, at a height that does not depend on what lies on the table.

    What is crowded has its cards cut small, and as a last resort is shrunk.
    """
    players = len(scene.places)
    far = max(players - 3, players == 2)
    lines = math.ceil(far / (plan.room // _NARROWEST_SEAT)) + (plan.is_portrait and players > 2)
    above = _HEADER + _BAND * (lines + 1) + _MAT_HEIGHT + _NOTES + _GAP * (lines + 3)
    above += _PER_SHOWN_HAND * players * shows_hands
    draw = _Painter(scene, language, plan, is_small=plan.is_portrait)
    upper = draw.above_the_hand(above)
    if round(upper.height) > above:
        upper = attrs.evolve(draw, is_small=True).above_the_hand(above).at_most(above)
    whole = column([upper, draw.near_hand(scene.around()[0])], _GAP)
    height = round(whole.height) + 2 * _MARGIN
    felt = (
        f'<rect x="3" y="3" width="{plan.width - 6}" height="{height - 6}" rx="20" fill="{_FELT}"'
        f' stroke="{_RIM}" stroke-width="6"/>'
    )
    return Block(plan.width, height, (Mark(felt), *whole.around(plan.width / 2, height / 2)))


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
    far, side = seats - 3, 70 if seats < 5 else 102 if seats < 6 else 134
    top = [(min(68, 204 / far) * (place - (far - 1) / 2), -46.0) for place in range(far)]
    return [(0, 46), (-side, 0), *top, (side, 0)]


@attrs.frozen
class _Painter:
    """Draws the parts of a scene."""

    scene: Scene
    language: str
    plan: _Plan
    is_small: bool
    """Whether cards before the seats, and in far hands, are cut down to their corners."""

    def above_the_hand(self, height: int) -> Block:
        """Return all but the hand at the bottom. The middle stretches to make up the *height*."""
        plan, room = self.plan, self.plan.room
        near, *others = self.scene.around()
        far, sides = (others[1:-1], [others[0], others[-1]]) if len(others) > 1 else (others, [])
        beside = [] if plan.is_portrait else sides
        own = column([flow(self._rows(near, room), 12, room), self._labels(near, room)], 5)
        top = [self._header(), self._seats(far), self._seats(sides if plan.is_portrait else [])]
        bands = [*filter(lambda band: band.height, top), own]
        least = self._middle(0).height
        spare = height - sum(band.height + _GAP for band in bands) - least
        # Each band keeps its usual height while there is room, so that little moves.
        for at, usual in enumerate([_HEADER, *[_BAND] * (len(bands) - 1)]):
            more = max(0, min(spare, usual - bands[at].height))
            bands[at] = bands[at].at_least(bands[at].height + more, bands[at] is own)
            spare -= more
        middle = self._middle(least + spare)
        if beside:
            each = (room - plan.mat) / 2
            left, right = (_spread([self._seat(place, each - _GAP)], each) for place in beside)
            marks = left.marks + middle.at(each, 0) + right.at(room - each, 0)
            middle = Block(room, max(left.height, middle.height, right.height), marks)
        return column([*bands[:-1], middle, bands[-1]], _GAP)

    def near_hand(self, place: Place) -> Block:
        """Return the hand at the bottom, which always has the same height."""
        room, scale = self.plan.room, self.plan.hand
        groups = [self._faces(group, place.unplayable) for group in place.hand]
        hand = fan(face_down(place.face_down), 0.9, 16, room)
        if groups:
            hand = flow([fans(group, scale, 24, room) for group in groups], 8, room)
        if groups and hand.height > HEIGHT * scale:
            hand = flow([small_cards(g, 1.4 if groups[1:] else 1, room) for g in groups], 10, room)
        return hand.at_most(HEIGHT * scale).at_least(HEIGHT * scale)

    def _header(self) -> Block:
        """Return the deal's number and whose turn it is."""
        room = self.plan.room
        heading = words(self.scene.heading, 15, _CHALK, room=room, bold=True)
        status = words(self.scene.status, 15, _LIT, room=room)
        if heading.width + _GAP + status.width > room:
            return column([heading, status], 2)
        return Block(room, heading.height, heading.marks + status.at(room - status.width, 0))

    def _seats(self, places: Sequence[Place]) -> Block:
        """Return some seats side by side, in as many lines as they need."""
        room = self.plan.room
        if len(places) > (most := room // _NARROWEST_SEAT):
            return column([self._seats(places[:most]), self._seats(places[most:])], _GAP)
        each = room / max(len(places), 1) - 6
        return _spread([self._seat(place, each) for place in places], room)

    def _seat(self, place: Place, room: float) -> Block:
        """Return a seat's name and notes, its hand, and the cards before it."""
        hand = [self._cards(group, 0.8, room, place.unplayable) for group in place.hand]
        backs = fan(face_down(place.face_down), *(0.4, 12) if self.is_small else (0.7, 14), room)
        cards = flow([flow([*hand, backs], 6, room), *self._rows(place, room)], 12, room)
        return column([self._labels(place, room), cards], 5)

    def _labels(self, place: Place, room: float) -> Block:
        ink, fill = (_DARK, _LIT) if place.is_waiting or place.has_won else (_CHALK, _PLATE)
        plate = words(f"{place.name} · {place.score}", 14, ink, fill, room=room, bold=True)
        notes = self._notes([Spot(place.size), *place.spots] if place.size else place.spots, room)
        return flow([plate, *notes], 4, room)

    def _middle(self, height: float) -> Block:
        """Return the mat, with the trick or the bill and the table's own cards, and its notes."""
        scene, width, around = self.scene, self.plan.mat, self.scene.around()
        trick: list[Mark] = []
        for place, (across, down) in zip(around, _trick_places(len(around)), strict=True):
            played = [card for spot in place.spots if spot.kind == "trick" for card in spot.cards]
            trick += fan(self._faces(played, {}), 0.95).around(across, down)
        aside = attrs.evolve(self, is_small=bool(trick or scene.bill))
        rows = [aside._row(spot, 1, width, {}) for spot in scene.middle if _is_row(spot)]
        lying, notes = flow(rows, 24, width), self._notes(scene.middle, width)
        if trick or scene.bill:
            lying, notes = self._bill(width - 24), [*rows, *notes]
        under = flow(notes, 6, width)
        least = _MAT_HEIGHT if trick else lying.height + 16
        mat = max(least, height - max(under.height, _NOTES) - 4)
        marks = (
            Mark(f'<rect width="{width}" height="{mat:g}" rx="20" fill="{_MAT}"/>'),
            *Block(marks=tuple(trick)).at(width / 2, mat / 2),
            *lying.around(width / 2, mat / 2),
        )
        return column([Block(width, mat, marks), under.at_least(_NOTES)], 4)

    def _bill(self, room: float) -> Block:
        size = 12 if self.is_small else 13
        lines = [
            paragraph(line, size, _FAINT if at else _CHALK, room, 14 * bool(at))
            for payment in self.scene.bill
            for at, line in enumerate(payment)
        ]
        return column(lines, 1)

    def _faces(self, cards: Sequence[Card], why_not: Mapping[Card, str]) -> list[Drawn]:
        marked = self.scene.marked
        return [face_up(c, self.language, why_not.get(c, ""), c in marked) for c in cards]

    def _cards(
        self, cards: Sequence[Card], scale: float, room: float, why_not: Mapping[Card, str]
    ) -> Block:
        faces = self._faces(cards, why_not)
        return small_cards(faces, 0.8, room) if self.is_small else fans(faces, scale, 21, room)

    def _notes(self, spots: Sequence[Spot], room: float) -> list[Block]:
        return [words(s.label, 12, _FAINT, _NOTE, room=room) for s in spots if _is_note(s)]

    def _rows(self, place: Place, room: float) -> list[Block]:
        return [self._row(s, 0.66, room, place.unplayable) for s in place.spots if _is_row(s)]

    def _row(self, spot: Spot, scale: float, room: float, why_not: Mapping[Card, str]) -> Block:
        deep = 0 if self.scene.bill else min(spot.face_down, 4)
        stack = fan(face_down(deep), 0.4 if self.is_small else scale, 3)
        both = flow([stack, self._cards(spot.cards, scale, room, why_not)], 6, room)
        return column([words(spot.label, 12, _FAINT, room=room), both], 1)

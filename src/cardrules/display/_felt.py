"""Lays a scene out as a table: seats across the top, at the sides and at the bottom."""

import math
from collections.abc import Sequence

import attrs

from cardrules.core._drawing import Spot
from cardrules.display._blocks import Block, Mark, column, flow, words
from cardrules.display._cards import face_down, face_up, fan
from cardrules.display._scene import Place, Scene

_WIDTH, _MARGIN, _HEADER, _GAP = 960, 22, 46, 12
_SIDE_ROOM, _MIDDLE_ROOM, _WIDE_ROOM = 304, 280, 600
_MIDDLE_HEIGHT = 196
_SIDE_DROP = Block(0, 18)
_FELT, _RIM, _PLATE, _NOTE = "#1f6b4a", "#14452f", "#10382a", "#18573c"
_CHALK, _FAINT, _LIT, _DARK = "#ffffff", "#d5eadf", "#ffd666", "#2b2200"


@attrs.frozen
class _Bands:
    """The blocks of a table, before the height of each band is settled."""

    scene: Scene
    top: tuple[Block, ...]
    left: Block
    middle: Block
    right: Block
    bottom: Block

    def heights(self) -> tuple[float, float, float]:
        top = max((block.height + _GAP for block in self.top), default=0)
        across = max(self.left.height, self.middle.height, self.right.height)
        return top, across + _GAP, self.bottom.height


def tables(scenes: Sequence[Scene], language: str) -> list[Block]:
    """Draw scenes at one size, so that nothing jumps when one replaces another."""
    laid = [_bands(scene, language) for scene in scenes]
    heights = [math.ceil(max(band)) for band in zip(*(b.heights() for b in laid), strict=True)]
    return [_table(bands, *heights) for bands in laid]


def _table(bands: _Bands, top: int, across: int, bottom: int) -> Block:
    height = _HEADER + top + across + bottom + _MARGIN
    felt = (
        f'<rect x="3" y="3" width="{_WIDTH - 6}" height="{height - 6}" rx="20" fill="{_FELT}"'
        f' stroke="{_RIM}" stroke-width="6"/>'
    )
    status = words(bands.scene.status, 15, _LIT)
    marks = [Mark((felt,)), *words(bands.scene.heading, 15, _CHALK, bold=True).at(_MARGIN, 16)]
    marks += status.at(_WIDTH - _MARGIN - status.width, 16)
    for place, block in enumerate(bands.top):
        centre = _WIDTH * (2 * place + 1) / (2 * len(bands.top))
        marks += block.at(centre - block.width / 2, _HEADER)
    side = _MARGIN + _SIDE_ROOM / 2
    centres = (side, _WIDTH / 2, _WIDTH - side)
    for centre, block in zip(centres, (bands.left, bands.middle, bands.right), strict=True):
        marks += block.at(centre - block.width / 2, _HEADER + top)
    marks += bands.bottom.at(
        (_WIDTH - bands.bottom.width) / 2, height - _MARGIN - bands.bottom.height
    )
    return Block(_WIDTH, height, tuple(marks))


def _bands(scene: Scene, language: str) -> _Bands:
    first = scene.viewer or 0
    near, *others = scene.places[first:] + scene.places[:first]
    if not scene.clockwise:
        others.reverse()
    # From here on the seats run clockwise from the bottom: left, top, right.
    has_sides = len(others) > 1
    far = others[1:-1] if has_sides else others
    room = min(_WIDE_ROOM, _WIDTH / max(len(far), 1) - 2 * _MARGIN)
    left, right = (
        column([_SIDE_DROP, *_seat(others[end], language, _SIDE_ROOM)], 7) if has_sides else Block()
        for end in (0, -1)
    )
    return _Bands(
        scene,
        tuple(column(_seat(place, language, room), 7) for place in far),
        left,
        _middle(scene.middle, [near, *others], language),
        right,
        column(reversed(_seat(near, language, _WIDE_ROOM, is_near=True)), 7),
    )


def _seat(place: Place, language: str, room: float, is_near: bool = False) -> list[Block]:
    """Return a seat's name and notes, its hand, and the cards before it."""
    gain = "" if place.points is None else f" ({place.points:+})"
    ink, fill = (_DARK, _LIT) if place.is_waiting or place.has_won else (_CHALK, _PLATE)
    plate = words(f"{place.name} · {place.score}{gain}", 14, ink, fill, bold=True)
    why_not = {card: violation.describe(language) for card, violation in place.unplayable}
    cards = [face_up(card, language, why_not.get(card)) for card in place.hand]
    if not cards:
        hand = fan(face_down(place.face_down), 0.7, 16, room)
    else:
        hand = fan(cards, 1.2, 24, room) if is_near else fan(cards, 0.9, 21, room)
    rows = [_row(spot, language, 0.66, room) for spot in place.spots if _is_row(spot)]
    return [flow([plate, *_notes(place.spots)], 6, room), hand, flow(rows, 12, room)]


def _is_row(spot: Spot) -> bool:
    return spot.kind == "row" and bool(spot.cards or spot.face_down)


def _notes(spots: Sequence[Spot]) -> list[Block]:
    bare = [spot for spot in spots if not (spot.cards or spot.face_down)]
    return [words(spot.label, 12, _FAINT, _NOTE) for spot in bare]


def _row(spot: Spot, language: str, scale: float, room: float) -> Block:
    stack = fan(face_down(min(spot.face_down, 4)), scale, 3)
    cards = fan([face_up(card, language) for card in spot.cards], scale, 21, room)
    both = flow([block for block in (stack, cards) if block.marks], 6, room)
    return column([words(spot.label, 12, _FAINT), both], 2)


def _trick_places(seats: int) -> Sequence[tuple[float, float]]:
    """Return how far from the centre each seat's card lies, clockwise from the bottom."""
    if seats < 3:
        return [(0, 46), (0, -46)][:seats]
    far, side = seats - 3, 70 if seats < 5 else 102
    top = [(68 * (place - (far - 1) / 2), -46.0) for place in range(far)]
    return [(0, 46), (-side, 0), *top, (side, 0)]


def _middle(spots: Sequence[Spot], clockwise: Sequence[Place], language: str) -> Block:
    """Return the trick, each card on its player's side, with the table's own cards and notes."""
    x, y = _MIDDLE_ROOM / 2, _MIDDLE_HEIGHT / 2
    trick: list[Mark] = []
    for place, (across, down) in zip(clockwise, _trick_places(len(clockwise)), strict=True):
        played = [card for spot in place.spots if spot.kind == "trick" for card in spot.cards]
        trick += fan([face_up(card, language) for card in played], 0.95).around(
            x + across, y + down
        )
    rows = flow([_row(s, language, 1, _MIDDLE_ROOM) for s in spots if _is_row(s)], 24, _MIDDLE_ROOM)
    mat = f'<rect width="{_MIDDLE_ROOM}" height="{_MIDDLE_HEIGHT}" rx="44" fill="#277a56"/>'
    on_mat = not trick and rows.height <= _MIDDLE_HEIGHT
    marks = (Mark((mat,)), *(rows.around(x, y) if on_mat else trick))
    notes = flow(_notes(spots), 6, _MIDDLE_ROOM)
    return column(
        [Block(_MIDDLE_ROOM, _MIDDLE_HEIGHT, marks), Block() if on_mat else rows, notes], 6
    )

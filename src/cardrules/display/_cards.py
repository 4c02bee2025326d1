"""Draws cards, alone and in fans."""

import functools
import math
from collections.abc import Mapping, Sequence

import attrs

from cardrules.cards import SPANISH, Card
from cardrules.display._art import FRENCH_FIGURES, INKS, SIGNS, SPANISH_FIGURES
from cardrules.display._blocks import Block, Mark, as_text, column

WIDTH, HEIGHT = 66, 92
_CORNER = 17

_OUTLINE = f'x=".5" y=".5" width="{WIDTH - 1}" height="{HEIGHT - 1}" rx="6"'
_BLANK = f'<rect {_OUTLINE} fill="#fffefa" stroke="#7d838c"/>'
SHADE = f'<rect {_OUTLINE} fill="#26332e" fill-opacity=".34"/>'
BACK = (
    f'{_BLANK}<rect x="4" y="4" width="58" height="84" rx="3" fill="#8c2b3a"/>'
    '<path d="M8 8H58V84H8ZM33 24L48 46L33 68L18 46ZM33 36L40 46L33 56L26 46Z"'
    ' fill="none" stroke="#e3b5ac"/>'
)
_LETTERS = {1: "A", 11: "J", 12: "Q", 13: "K"}

# For each number: the heights of its pairs of pips, and of those on the centre line.
_PIPS: Mapping[int, tuple[Sequence[int], Sequence[int]]] = {
    1: ((), (0,)),
    2: ((), (-18, 18)),
    3: ((), (-25, 0, 25)),
    4: ((-23, 23), ()),
    5: ((-23, 23), (0,)),
    6: ((-24, 0, 24), ()),
    7: ((-28, 4, 28), (-12,)),
    8: ((-27, 0, 27), (-14, 14)),
    9: ((-30, -11, 11, 30), (0,)),
    10: ((-31, -9, 9, 31), (-20, 20)),
}
_PIP_SIZES = {1: 1.45, 2: 1.05, 3: 0.88, 4: 0.72, 5: 0.72, 6: 0.7, 7: 0.64}


def _placed(markup: str, x: float, y: float, scale: float) -> str:
    return str(Mark(markup, x, y, scale))


def _centre(card: Card) -> str:
    sign = SIGNS[card.suit]
    figure = (SPANISH_FIGURES if card.pack is SPANISH else FRENCH_FIGURES).get(card.rank)
    if figure is not None:
        badge = _placed(f'<circle r="14" fill="#fffefa"/>{sign}', 0, 14, 0.5)
        return _placed(figure + badge, 0, 0, 1)
    pairs, singles = _PIPS[card.rank]
    places = [(x, y) for y in pairs for x in (-8, 8)] + [(0, y) for y in singles]
    return "".join(_placed(sign, x, y, _PIP_SIZES.get(card.rank, 0.6)) for x, y in places)


@functools.cache
def face(card: Card) -> tuple[str, str]:
    """Return a card with only its top corner printed, and the rest of what is printed on it."""
    index = str(card.rank if card.pack is SPANISH else _LETTERS.get(card.rank, card.rank))
    place = "translate(-23 -29)scale(.75 1)" if len(index) > 1 else "translate(-23 -29)"
    corner = f'<text transform="{place}" font-size="16" font-weight="bold">{index}</text>'
    corner += _placed(SIGNS[card.suit], -23, -18, 0.58)
    inked = f'<g transform="translate({WIDTH // 2} {HEIGHT // 2})" fill="{INKS[card.suit]}">'
    rest = f'<g transform="rotate(180)">{corner}</g>{_centre(card)}'
    return f"{_BLANK}{inked}{corner}</g>", f"{inked}{rest}</g>"


@attrs.frozen
class Drawn:
    """The markup of a card: when it is ``whole``, and when another has ``covered`` most of it."""

    whole: str
    covered: str


def face_up(card: Card, language: str, why_not: str | None = None) -> Drawn:
    """Return a card, dimmed if there is a reason *why_not* to play it."""
    name = card.describe(language)
    title = f"<title>{as_text(name if why_not is None else f'{name}: {why_not}')}</title>"
    shade = "" if why_not is None else SHADE
    edge, rest = face(card)
    return Drawn(title + edge + rest + shade, title + edge + shade)


def face_down(count: int) -> list[Drawn]:
    """Return the backs of some cards."""
    return [Drawn(BACK, BACK)] * count


def fan(cards: Sequence[Drawn], scale: float = 1, step: float = 21, room: float = 10_000) -> Block:
    """Return cards overlapping, each a *step* on from the last, or closer to fit the *room*."""
    if not cards:
        return Block()
    last = len(cards) - 1
    shift = min(step * scale, (room - WIDTH * scale) / max(last, 1))
    marks = tuple(
        Mark(card.whole if place == last else card.covered, place * shift, 0, scale)
        for place, card in enumerate(cards)
    )
    return Block(last * shift + WIDTH * scale, HEIGHT * scale, marks)


def fans(cards: Sequence[Drawn], scale: float, step: float, room: float) -> Block:
    """Return cards in as few equal fans, one under another, as leave every corner in sight."""
    most = 1 + int((room / scale - WIDTH) // _CORNER)
    length = math.ceil(len(cards) / (math.ceil(len(cards) / most) or 1)) or 1
    starts = range(0, len(cards), length)
    return column([fan(cards[at : at + length], scale, step, room) for at in starts], 4)

"""Draws cards, alone and in fans."""

import functools
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardrules.cards import SPANISH, Card, Suit
from cardrules.display._blocks import Block, Mark, as_text, column, flow

WIDTH, HEIGHT = 66, 92
_CORNER, _SMALL_WIDTH, _SMALL_HEIGHT = 17, 21, 45

Paper = tuple[str, str, str]
"""The markup of a blank card, of one with a star, and of the shade that dims a card."""


def _paper(width: int, height: int, rounding: int) -> Paper:
    outline = f'<rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="{rounding}"'
    star = '<path d="M10 35V42M7 36.7L13 40.3M7 40.3L13 36.7" stroke="#6b4300" stroke-width="1.4"/>'
    return (
        f'{outline} fill="#fffefa" stroke="#7d838c"/>',
        f'{outline} fill="#ffe28c" stroke="#935c00"/>{star}',
        f'{outline} fill="#26332e" fill-opacity=".34"/>',
    )


PAPER, SMALL_PAPER = _paper(WIDTH, HEIGHT, 6), _paper(_SMALL_WIDTH, _SMALL_HEIGHT, 3)
BACK = (
    f'{PAPER[0]}<rect x="4" y="4" width="58" height="84" rx="3" fill="#8c2b3a"/>'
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


_BLACK, _RED, _BLUE, _GREEN = "#1d2129", "#c8202f", "#1f5fa8", "#27763a"
_GOLD, _BRONZE, _SKIN = "#f2bd2e", "#935c00", "#f7dcbc"

_INKS = {
    Suit.CLUBS: _BLACK,
    Suit.DIAMONDS: _RED,
    Suit.HEARTS: _RED,
    Suit.SPADES: _BLACK,
    Suit.OROS: _BRONZE,
    Suit.COPES: _RED,
    Suit.ESPASES: _BLUE,
    Suit.BASTOS: _GREEN,
}


def _path(outline: str, fill: str = "", edge: str = "") -> str:
    """Return a shape, which without a *fill* takes the card's ink."""
    paint = f' fill="{fill}"' if fill else ""
    paint += f' stroke="{edge}" stroke-width=".9"' if edge else ""
    return f'<path d="{outline}"{paint}/>'


def _disc(x: float, y: float, radius: float) -> str:
    return f"M{x - radius:g} {y:g}a{radius:g} {radius:g} 0 1 0 0-.01Z"


_STEM = "Q1.5 8 4 10H-4Q-1.5 8-1 4.5"

# A suit fills a box from -10 to 10, and a figure twice that.
_SIGNS = {
    Suit.CLUBS: _path(
        f"M-3-1.5A4.8 4.8 0 1 1 3-1.5A4.8 4.8 0 1 1 1 4.5{_STEM}A4.8 4.8 0 1 1-3-1.5"
    ),
    Suit.DIAMONDS: _path("M0-10Q3-4 8 0Q3 4 0 10Q-3 4-8 0Q-3-4 0-10"),
    Suit.HEARTS: _path("M0 10C-3 5-9.5 1-9.5-4C-9.5-10-2-11 0-5C2-11 9.5-10 9.5-4C9.5 1 3 5 0 10"),
    Suit.SPADES: _path(f"M0-10C3-5 9-2 9 3C9 8 3 8.5 1 4.5{_STEM}C-3 8.5-9 8-9 3C-9-2-3-5 0-10"),
    Suit.OROS: _path(_disc(0, 0, 9.5) + _disc(0, 0, 6.8), _GOLD, _BRONZE)
    + _path("M0-5L1.4-1.4L5 0L1.4 1.4L0 5L-1.4 1.4L-5 0L-1.4-1.4"),
    Suit.COPES: _path("M-1.2 0V5Q-2 8-6 10H6Q2 8 1.2 5V0Z", _GOLD, _BRONZE)
    + _path("M-8-10H8C8-2 5 2.5 0 2.5S-8-2-8-10")
    + _path("M-7.8-7.5H7.8L7.3-5H-7.3", _GOLD),
    Suit.ESPASES: _path("M0-13L2.6-9L2 5H-2L-2.6-9Z", "#7db4ea", _BLUE)
    + _path("M0-13L2.6-9L2 5H0M-1.2 6H1.2V11H-1.2")
    + _path("M-6.5 3Q0 5.5 6.5 3V5.6Q0 8-6.5 5.6Z" + _disc(0, 11.4, 1.7), _GOLD, _BRONZE),
    Suit.BASTOS: _path(
        "M-1.6 12L-2 3L-5 0L-4-1.3L-2.5-.5L-4.2-8C-5-14.5 5-14.5 4.2-8L3.9-6.5"
        "L6-7.5L6.6-6L3.2-3L2.3 2.5L4.4 2L4.6 3.4L2 5.5L1.6 12Q0 13.5-1.6 12Z",
        "#4aa34f",
        "#1c5a2b",
    )
    + _path(_disc(-0.6, -8, 1.1) + _disc(0.5, -2.5, 0.8), _GOLD),
}

_BUST = _path("M-14 22V11Q-14 2-4 0H4Q14 2 14 11V22Z") + _path("M-6 0L0 6L6 0Z", _GOLD)
_HEAD = _path(_disc(0, -6, 7), _SKIN, _BRONZE) + _path(
    _disc(-2.6, -6.5, 0.8) + _disc(2.6, -6.5, 0.8), _BLACK
)
_PAGE = _BUST + _HEAD + _path("M2-14Q5-23 13-22Q11-15 2-14Z", _GOLD, _BRONZE)
_PAGE += _path("M-10-9Q-10-17 0-17Q9-17 8-10Z")
_QUEEN = _path("M-7-11Q-13-2-11 4H11Q13-2 7-11Z", _BRONZE) + _BUST + _HEAD
_QUEEN += _path("M-7-11L-8-17Q-4-13 0-20Q4-13 8-17L7-11Z" + _disc(0, -21, 1.5), _GOLD, _BRONZE)
_KING = _BUST + _HEAD + _path("M-7-5Q0-1 7-5Q6 4 0 6Q-6 4-7-5Z", "#dfe2e6", "#80868f")
_KING += _path("M-8-11L-10-21L-4.5-16L0-23L4.5-16L10-21L8-11Z", _GOLD, _BRONZE)
_HORSE = (
    _path("M1-18Q17-14 14 22H6Z", _GOLD, _BRONZE)
    + _path("M-12 22Q-11 8-2-1L-7 0L-11 3L-15-1L-6-15L-6-22L-1-17Q13-12 10 22Z")
    + _path(_disc(-4.5, -10, 1.2), "#fff")
)

_FRENCH_FIGURES = {11: _PAGE, 12: _QUEEN, 13: _KING}
_SPANISH_FIGURES = {10: _PAGE, 11: _HORSE, 12: _KING}


def _centre(card: Card) -> str:
    sign = _SIGNS[card.suit]
    figure = (_SPANISH_FIGURES if card.pack is SPANISH else _FRENCH_FIGURES).get(card.rank)
    if figure is not None:
        badge = Mark(f'<circle r="14" fill="#fffefa"/>{sign}', 0, 14, 0.5)
        return str(Mark(f"{figure}{badge}"))
    pairs, singles = _PIPS[card.rank]
    places = [(x, y) for y in pairs for x in (-8, 8)] + [(0, y) for y in singles]
    return "".join(str(Mark(sign, x, y, _PIP_SIZES.get(card.rank, 0.6))) for x, y in places)


@functools.cache
def face(card: Card) -> tuple[str, str]:
    """Return what is printed in a card's top corner, and the rest of what is printed on it."""
    index = str(card.rank if card.pack is SPANISH else _LETTERS.get(card.rank, card.rank))
    place = "translate(-23 -29)scale(.75 1)" if len(index) > 1 else "translate(-23 -29)"
    corner = f'<text transform="{place}" font-size="16" font-weight="bold">{index}</text>'
    corner += str(Mark(_SIGNS[card.suit], -23, -18, 0.58))
    inked = f'<g transform="translate({WIDTH // 2} {HEIGHT // 2})" fill="{_INKS[card.suit]}">'
    rest = f'<g transform="rotate(180)">{corner}</g>{_centre(card)}'
    return f"{inked}{corner}</g>", f"{inked}{rest}</g>"


class Drawn(NamedTuple):
    """The markup of a card: ``whole``, mostly ``covered`` by another, or cut ``small``."""

    whole: str
    covered: str
    small: str = ""


def face_up(card: Card, language: str, why_not: str = "", is_marked: bool = False) -> Drawn:
    """Return a card, dimmed if there is a reason *why_not* to play it."""
    name = card.describe(language)
    title = f"<title>{as_text(f'{name}: {why_not}' if why_not else name)}</title>"
    corner, rest = face(card)
    forms = (PAPER, corner + rest), (PAPER, corner), (SMALL_PAPER, corner)
    return Drawn(
        *[title + paper[is_marked] + ink + paper[2] * bool(why_not) for paper, ink in forms]
    )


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


def small_cards(cards: Sequence[Drawn], scale: float, room: float) -> Block:
    """Return cards cut down to their corners, side by side in lines that fit the *room*."""
    width, height = _SMALL_WIDTH * scale, _SMALL_HEIGHT * scale
    return flow([Block(width, height, (Mark(c.small, 0, 0, scale),)) for c in cards], 0, room)

"""Boxes of SVG, and the ways to put them together.

Pictures use no ids and no style sheet, so any number of them can share a page.
"""

import re
from collections.abc import Iterable, Sequence
from html import escape

import attrs

_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"


@attrs.frozen
class Mark:
    """Some markup at a place. It comes in ``parts`` so that a page can store each part once."""

    parts: tuple[str, ...]
    x: float = 0
    y: float = 0
    scale: float = 1

    @property
    def transform(self) -> str:
        """The SVG transform that puts it in place."""
        shift = f"translate({round(self.x, 1):g} {round(self.y, 1):g})"
        return shift if self.scale == 1 else f"{shift}scale({self.scale:g})"

    def __str__(self) -> str:
        return f'<g transform="{self.transform}">{"".join(self.parts)}</g>'


@attrs.frozen
class Block:
    """Marks within a box whose top left corner is the origin."""

    width: float = 0
    height: float = 0
    marks: tuple[Mark, ...] = ()

    def at(self, x: float, y: float) -> tuple[Mark, ...]:
        """Return the marks with the box's corner moved."""
        return tuple(Mark(m.parts, m.x + x, m.y + y, m.scale) for m in self.marks)

    def around(self, x: float, y: float) -> tuple[Mark, ...]:
        """Return the marks with the box's centre moved."""
        return self.at(x - self.width / 2, y - self.height / 2)


def as_text(text: str) -> str:
    """Return *text* as markup that shows it and can do nothing else."""
    return escape(_UNWRITABLE.sub("\ufffd", text))


def text_width(text: str, size: float) -> int:
    """Estimate how wide *text* is, since the reader's font is not known."""
    return round(size * sum(_letter_width(letter) for letter in text))


def _letter_width(letter: str) -> float:
    if letter in " ijltfr.,:'()-·":
        return 0.33
    if letter in "mwMW@%" or letter >= "\u2e80":
        return 1
    return 0.72 if letter.isupper() else 0.58


def words(text: str, size: int, ink: str, fill: str = "", *, bold: bool = False) -> Block:
    """Return a line of text, on a rounded label if there is a *fill*."""
    width, height = text_width(text, size * 1.16 if bold else size), size + 4
    markup = ""
    if fill:
        width, height = width + size + 6, size + 10
        markup = f'<rect width="{width}" height="{height}" rx="{height / 2:g}" fill="{fill}"/>'
    weight = ' font-weight="bold"' if bold else ""
    markup += (
        f'<text x="{width / 2:g}" y="{height / 2 + size * 0.35:g}" font-size="{size}"'
        f' fill="{ink}"{weight}>{as_text(text)}</text>'
    )
    return Block(width, height, (Mark((markup,)),))


def column(blocks: Iterable[Block], gap: float) -> Block:
    """Return blocks one under another, centred."""
    filled = [block for block in blocks if block.height]
    width = max((block.width for block in filled), default=0)
    marks: list[Mark] = []
    top = 0.0
    for block in filled:
        marks += block.at((width - block.width) / 2, top)
        top += block.height + gap
    return Block(width, max(top - gap, 0), tuple(marks))


def flow(blocks: Iterable[Block], gap: float, room: float) -> Block:
    """Return blocks side by side, in as many centred lines as fit them into *room*."""
    lines = [Block()]
    for block in blocks:
        line = lines[-1]
        left = line.width + gap
        if line.width and left + block.width <= room:
            top = max(line.height - block.height, 0) / 2
            height = max(line.height, block.height)
            lines[-1] = Block(left + block.width, height, line.marks + block.at(left, top))
        else:
            lines.append(block)
    return column(lines, 6)


def opening_tag(block: Block, label: str) -> str:
    """Return the ``<svg>`` tag that holds a block."""
    width, height = f"{block.width:g}", f"{block.height:g}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" style="max-width:100%;height:auto" role="img"'
        f' aria-label="{as_text(label)}" font-family="{_FONT}" text-anchor="middle">'
    )


def document(block: Block, label: str) -> str:
    """Return a block as a whole picture."""
    lines: Sequence[object] = (opening_tag(block, label), *block.marks, "</svg>")
    return "\n".join(map(str, lines))

"""Boxes of SVG, and the ways to put them together.

Pictures use no ids and no style sheet, so any number of them can share a page.
"""

import re
import textwrap
from collections.abc import Iterable
from html import escape

import attrs

from cardrules._language import Names

_LONGEST_NAME = 40
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"


@attrs.frozen
class Mark:
    """Some markup at a place."""

    markup: str
    x: float = 0
    y: float = 0
    scale: float = 1

    def __str__(self) -> str:
        shift = f"translate({round(self.x, 1):g} {round(self.y, 1):g})"
        scale = "" if self.scale == 1 else f"scale({self.scale:g})"
        return f'<g transform="{shift}{scale}">{self.markup}</g>'


@attrs.frozen
class Block:
    """Marks within a box whose top left corner is the origin."""

    width: float = 0
    height: float = 0
    marks: tuple[Mark, ...] = ()

    def at(self, x: float, y: float) -> tuple[Mark, ...]:
        """Return the marks with the box's corner moved."""
        return tuple(Mark(m.markup, m.x + x, m.y + y, m.scale) for m in self.marks)

    def at_least(self, height: float, share_above: float = 0) -> "Block":
        """Return the block in a box that is no lower than *height*."""
        spare = max(height - self.height, 0)
        return Block(self.width, self.height + spare, self.at(0, spare * share_above))

    def at_most(self, height: float) -> "Block":
        """Return the block, shrunk if it is higher than *height*."""
        if self.height <= height:
            return self
        by = height / self.height
        marks = [Mark(m.markup, m.x * by, m.y * by, round(m.scale * by, 3)) for m in self.marks]
        return Block(self.width * by, height, tuple(marks))

    def around(self, x: float, y: float) -> tuple[Mark, ...]:
        """Return the marks with the box's centre moved."""
        return self.at(x - self.width / 2, y - self.height / 2)


def as_text(text: str) -> str:
    """Return *text* as markup that shows it and can do nothing else."""
    return escape(writable(text))


def writable(text: str) -> str:
    """Return *text* with a sign in place of each character that no page can hold."""
    return _UNWRITABLE.sub("\ufffd", text)


def text_width(text: str, size: float) -> int:
    """Estimate how wide *text* is, since the reader's font is not known."""
    return round(size * sum(_letter_width(letter) for letter in text))


def _letter_width(letter: str) -> float:
    if letter in " ijltfr.,:'()-·":
        return 0.33
    if letter in "mwMW@%" or letter >= "\u2e80":
        return 1
    return 0.72 if letter.isupper() else 0.58


def one_line(text: str, longest: int) -> str:
    """Return a user's text on one line, cut short if it is long."""
    line = " ".join(text.split())
    return line if len(line) <= longest else line[: longest - 1] + "…"


def short_names(names: Names) -> tuple[str | None, ...]:
    """Return the seats' names as they can stand on a table."""
    return tuple(one_line(name or "", _LONGEST_NAME) or None for name in names)


def _lines(text: str, size: float, room: float) -> list[str]:
    """Break *text* into lines that fit the *room*: at a dot, between words, or within one."""
    if text_width(text, size) <= room:
        return [text]
    if " · " in text:
        return [line for part in text.rsplit(" · ", 1) for line in _lines(part, size, room)]
    wrappings = (textwrap.wrap(text, length) for length in range(len(text), 0, -1))
    return next(w for w in wrappings if all(text_width(line, size) <= room for line in w))


def words(
    text: str, size: int, ink: str, fill: str = "", *, room: float, bold: bool = False
) -> Block:
    """Return text in lines that fit the *room*, on a rounded label if there is a *fill*."""
    breadth, leading = size * (1.16 if bold else 1.04), size + 4
    across, down = (size + 6, 6) if fill else (0, 0)
    lines = _lines(text, breadth, room - across)
    width = max((text_width(line, breadth) for line in lines), default=0) + across
    height = leading * len(lines) + down
    rounding = (leading + down) / 2
    label = f'<rect width="{width}" height="{height}" rx="{rounding:g}" fill="{fill}"/>'
    markup = label if fill else ""
    weight = ' font-weight="bold"' if bold else ""
    for number, line in enumerate(lines):
        baseline = rounding + leading * number + size * 0.35
        markup += (
            f'<text x="{width / 2:g}" y="{baseline:g}" font-size="{size}"'
            f' fill="{ink}"{weight}>{as_text(line)}</text>'
        )
    return Block(width, height, (Mark(markup),))


def paragraph(text: str, size: int, ink: str, room: float, indent: int = 0) -> Block:
    """Return text in lines that begin at the left, to be read as a list."""
    lines, leading = _lines(text, size, room - indent), size + 3
    markup = "".join(
        f'<text x="{indent}" y="{size + leading * number}" font-size="{size}" fill="{ink}"'
        f' text-anchor="start">{as_text(line)}</text>'
        for number, line in enumerate(lines)
    )
    return Block(room, leading * len(lines), (Mark(markup),))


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
    """Return blocks side by side on one base, in as many centred lines as fit them into *room*."""
    lines = [Block()]
    for block in filter(lambda block: block.marks, blocks):
        line = lines[-1]
        left = line.width + gap
        if line.width and left + block.width <= room:
            height = max(line.height, block.height)
            marks = line.at(0, height - line.height) + block.at(left, height - block.height)
            lines[-1] = Block(left + block.width, height, marks)
        else:
            lines.append(block)
    return column(lines, 4)


def document(block: Block, label: str) -> str:
    """Return a block as a whole picture."""
    width, height = f"{block.width:g}", f"{block.height:g}"
    # To a browser block-size is the height. CairoSVG would read height:auto as none at all.
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" style="max-width:100%;block-size:auto" role="img"'
        f' aria-label="{as_text(label)}" font-family="{_FONT}" text-anchor="middle">'
    )
    return "\n".join([opening, *map(str, block.marks), "</svg>"])

"""Glyphs grouped into what a line is made of: characters, words, and dashes that join."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bimo.glyph.outline import Glyph
from bimo.output.page.printing import origin_sign
from bimo.output.page.scene import Colour, Shape, moved
from bimo.text.charsets import is_han

LONGEST_WORD = 24  # letters; a longer run may be broken
DIGIT = 0.85  # ems from one upright digit down to the next
INK_GRAIN = 3.0


@dataclass(frozen=True)
class Piece:
    """Shapes around the origin, in ems, that take up `length` cells of a line."""

    text: str
    shapes: Sequence[Shape]
    length: float = 1


Line = list[Piece]


def pieces_of(
    glyphs: Sequence[Glyph], ink: Colour, vertical: bool, signs: Colour | None = None
) -> Line:
    """With `signs` of some colour, each character shows whether it is a specimen.

    In a column, a word lies on its side. A short one stands upright, as do a year's digits.
    """
    kinds = "".join(map(_kind, glyphs))
    runs = re.finditer(rf"n{{1,{LONGEST_WORD}}}|--|.", kinds)
    return [_piece(glyphs[run.start() : run.end()], ink, vertical, signs) for run in runs]


def length_of(line: Sequence[Piece]) -> float:
    return sum(piece.length for piece in line)


def _kind(glyph: Glyph) -> str:
    if glyph.char in "—―…" or glyph.char.isspace():
        return " " if glyph.char.isspace() else "-"
    if glyph.char.isascii() or (glyph.advance != 1 and not is_han(glyph.char)):
        return "n"
    return "w"


def _piece(run: Sequence[Glyph], ink: Colour, vertical: bool, signs: Colour | None) -> Piece:
    text, width = "".join(glyph.char for glyph in run), sum(glyph.advance for glyph in run)
    kind = _kind(run[0])
    shapes, start = [], -width / 2
    for glyph in run:
        at = (-0.5, start) if vertical and kind == "-" else (start, -0.5)
        shapes.append(Shape(glyph.outline, ink, *at, grain=INK_GRAIN, label=glyph.char))
        start += glyph.advance
    if signs and (is_han(text[0]) or run[0].specimen):
        shapes.append(origin_sign(run[0].specimen, 0.47, 0.47, 0.07, signs))
    if not vertical or kind != "n":
        return Piece(text, shapes, width)
    if text.isalnum() and (len(text) == 1 or (len(text) == 2 and text.isdecimal())):
        return Piece(text, moved(shapes, scale=min(1, 0.95 / width)))
    if text.isdecimal() and len(text) <= 4:
        stack = [
            replace(shape, x=-glyph.advance / 2, y=DIGIT * (n - (len(run) - 1) / 2) - 0.5)
            for n, (shape, glyph) in enumerate(zip(shapes, run, strict=False))
        ]
        return Piece(text, stack, DIGIT * len(run))
    return Piece(text, moved(shapes, turn=math.pi / 2), width)

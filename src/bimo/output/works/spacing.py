"""Setting lines as each script is written (章法)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from bimo.output.page.scene import Page, Shape, moved
from bimo.output.works.pieces import Line, Piece, length_of
from bimo.text.charsets import is_han


@dataclass(frozen=True)
class Spacing:
    """Ems from one character to the next `along` a line, and `across` from line to line.

    A `flowing` line sways, and gives each character the room that its ink needs.
    """

    along: float
    across: float
    flowing: bool = False


SPACINGS = {
    "regular": Spacing(1.08, 1.24),
    "clerical": Spacing(1.22, 1.12),  # wide gaps down a column, and columns close together
    "semi-cursive": Spacing(0.98, 1.34, flowing=True),
    "cursive": Spacing(0.94, 1.4, flowing=True),
    "seal": Spacing(1.1, 1.02),  # tall glyphs, in close columns
}
ROWS = Spacing(1.03, 1.45)
LEAST_GAP = 0.1


def column(line: Line, spacing: Spacing, random: Generator) -> list[Shape]:
    """Down from the origin, and centred on it."""
    if spacing.flowing and line and all(len(p.text) == 1 and is_han(p.text) for p in line):
        return _flowing(line, spacing.along * len(line), random)
    centres = _centres(line, spacing.along)
    return [s for piece, y in zip(line, centres, strict=True) for s in moved(piece.shapes, 0, y)]


def row(line: Line, pitch: float) -> Page:
    centres = _centres(line, pitch)
    shapes = [s for p, x in zip(line, centres, strict=True) for s in moved(p.shapes, x, 0.5)]
    return Page(pitch * length_of(line), 1, shapes)


def columns(
    lines: Sequence[Line], spacing: Spacing, random: Generator, left_to_right: bool = False
) -> Page:
    shapes = []
    for n, line in enumerate(lines if left_to_right else lines[::-1]):
        shapes += moved(column(line, spacing, random), 0.5 + n * spacing.across)
    height = spacing.along * max(map(length_of, lines))
    return Page(1 + (len(lines) - 1) * spacing.across, height, shapes)


def rows(lines: Sequence[Line]) -> Page:
    set_rows = [row(line, ROWS.along) for line in lines]
    shapes = [shape for n, line in enumerate(set_rows) for shape in line.at(0, n * ROWS.across)]
    return Page(max(line.width for line in set_rows), 1 + (len(lines) - 1) * ROWS.across, shapes)


def _centres(line: Line, pitch: float) -> list[float]:
    lengths = np.array([piece.length for piece in line])
    return (pitch * (lengths.cumsum() - lengths / 2)).tolist()


def _flowing(line: Line, height: float, random: Generator) -> list[Shape]:
    """Characters swell and shrink, and lean along an axis that winds down the column (行气)."""
    count = len(line)
    tops, bottoms = np.array([_ink_span(piece) for piece in line]).T
    beat = np.arange(count) * random.uniform(1.9, 2.6) + random.uniform(0, 2 * np.pi)
    sizes = 1.02 + 0.06 * np.sin(beat) + random.uniform(-0.03, 0.03, count)
    heights = np.maximum(bottoms - tops, 0.4) * sizes
    squeeze = min(1, (height - LEAST_GAP * count) / heights.sum())
    sizes, heights = sizes * squeeze, heights * squeeze
    gaps = random.uniform(0.7, 1.3, count)
    rooms = heights + gaps * (height - heights.sum()) / gaps.sum()
    centres = rooms.cumsum() - rooms / 2
    phase = centres * random.uniform(0.9, 1.4) + random.uniform(0, 2 * np.pi)
    sways, leans = 0.05 * np.sin(phase), -0.035 * np.cos(phase)
    ys = centres - sizes * (tops + bottoms) / 2
    poses = zip(line, sways, ys, sizes, leans, strict=True)
    return [shape for piece, *pose in poses for shape in moved(piece.shapes, *map(float, pose))]


def _ink_span(piece: Piece) -> tuple[float, float]:
    _, top, _, bottom = piece.shapes[0].placed().bounds()
    return top, bottom

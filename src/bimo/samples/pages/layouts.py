"""A page's writing, read in any direction."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bimo.glyph.ink import Ink
from bimo.samples.pages.cut import Points, corners, moved
from bimo.samples.pages.lines import Line, find_lines
from bimo.samples.pages.pieces import Pieces

MOST_CHARS = 2500  # on a page


class Layout(NamedTuple):
    """Quarter turns that make the page's lines run downwards, and then stand their glyphs up."""

    page: int
    glyph: int


COLUMNS, ROWS, PLAQUE = Layout(0, 0), Layout(3, 1), Layout(1, 3)
LAYOUTS = (
    *(COLUMNS, ROWS, PLAQUE),
    *(Layout((up.page + turns) % 4, up.glyph) for turns in (1, 3, 2) for up in (COLUMNS, ROWS)),
)
"""The likeliest first. The last six are pages on their side or upside down."""


class Writing:
    """The `ink` of a page, and the matrix from its pixels to the page's own."""

    def __init__(self, ink: Ink, to_page: NDArray[np.float64]) -> None:
        self.ink, self.to_page = ink, to_page
        self._columns: dict[Layout, list[Pieces]] = {}

    def columns(self, layout: Layout) -> list[Pieces]:
        """Its lines in the order of reading. There are none where it has too many to be writing."""
        if layout not in self._columns:
            lines = find_lines(np.ascontiguousarray(np.rot90(self.ink, layout.page)))
            lines = lines[::-1] if layout == PLAQUE else lines
            crowded = sum(map(length, lines)) > MOST_CHARS
            self._columns[layout] = [] if crowded else [Pieces(n, layout.glyph) for n in lines]
        return self._columns[layout]

    def corners(self, layout: Layout, line: Line, box: tuple[int, int, int, int]) -> Points:
        """Where a box in a line is on the page, clockwise from the glyph's own top left."""
        x, y = (corners(*box) + np.array([line.left, line.top])).T
        height, width = np.rot90(self.ink, layout.page).shape
        for _ in range(layout.page):
            x, y, height, width = height - y, x, width, height
        return np.roll(moved(np.column_stack([x, y]), self.to_page), -layout.glyph, axis=0)


def length(line: Line) -> float:
    """About how many characters a line has."""
    return float(line.ink.any(1).sum() / line.size)

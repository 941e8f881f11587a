"""A large page, cut into overlapping sheets for an ordinary printer."""

import math
from itertools import product

import numpy as np

from bimo.errors import BimoError
from bimo.output.page.printing import printed
from bimo.output.page.scene import WHITE, Page, Shape, circle, joined, moved, polygons, rectangle

MARGIN = 10.0  # millimetres that a printer may leave blank
OVERLAP = 10.0
MOST_SHEETS = 500
_MARKS = (120, 120, 120)
_TARGET = joined([polygons([[(-3, 0), (3, 0)], [(0, -3), (0, 3)]]), circle(0, 0, 1.5)])


def tiled(page: Page, sheet: tuple[float, float], name: str = "") -> list[Page]:
    """Row by row from the top left, on sheets turned whichever way takes fewer."""
    sheet = min(sheet, sheet[::-1], key=lambda sides: math.prod(_grid(page, sides)))
    columns, rows = _grid(page, sheet)
    if columns * rows > MOST_SHEETS:
        raise BimoError(f"That takes {columns * rows} sheets, and the limit is {MOST_SHEETS}.")
    window = np.subtract(sheet, 2 * MARGIN)
    shapes = [shape for shape in page.shapes if shape.outline]
    low, high = np.array([_extent(shape) for shape in shapes]).transpose(1, 0, 2)
    edge = Shape(rectangle(0, 0, page.width, page.height), _MARKS, pen=0.1)
    blank = _margins(*sheet)
    tiles = []
    for row, column in product(range(rows), range(columns)):
        corner = (window - OVERLAP) * (column, row)
        shown = np.flatnonzero(((high > corner) & (low < corner + window)).all(axis=1))
        joins = (column > 0, row > 0, column < columns - 1, row < rows - 1)
        caption = (
            f"{name}Row {row + 1} of {rows}, column {column + 1} of {columns}. Print at 100%, "
            "trim along any line at the left and top, and lay each cross on its twin."
        )
        content = moved([*(shapes[n] for n in shown), edge], *(MARGIN - corner))
        label = printed(caption, MARGIN + 1, sheet[1] - MARGIN + 1, 2.8)
        tiles.append(Page(*sheet, [*content, blank, *_overlap_marks(*sheet, joins), label]))
    return tiles


def _grid(page: Page, sheet: tuple[float, float]) -> tuple[int, int]:
    steps = np.subtract((page.width, page.height), OVERLAP + 1e-6)
    columns, rows = np.ceil(steps / np.subtract(sheet, 2 * MARGIN + OVERLAP)).clip(1)
    return int(columns), int(rows)


def _extent(shape: Shape) -> tuple[np.ndarray, np.ndarray]:
    points = shape.placed().points
    return points.min(axis=0) - shape.pen, points.max(axis=0) + shape.pen


def _margins(width: float, height: float) -> Shape:
    """White over whatever runs beyond the sheet's window."""
    right, bottom = width - MARGIN, height - MARGIN
    window = rectangle(right, MARGIN, MARGIN, bottom)  # anticlockwise, so a hole
    return Shape(joined([rectangle(0, 0, width, height), window]), WHITE)


def _overlap_marks(width: float, height: float, joins: tuple[bool, ...]) -> list[Shape]:
    """Lines to trim along at the left and top, and to lay the next sheets on, with crosses.

    The strips that overlap lie beyond these lines, so little shows once the sheets are joined.
    """
    right, bottom = width - MARGIN - OVERLAP, height - MARGIN - OVERLAP
    seams = [
        [(MARGIN, 0), (MARGIN, height)],
        [(0, MARGIN), (width, MARGIN)],
        [(right, 0), (right, height)],
        [(0, bottom), (width, bottom)],
    ]
    marks = []
    for start, end in np.array(seams)[list(joins)]:
        marks.append(Shape(polygons([[start, end]]), _MARKS, pen=0.1))
        for x, y in (start + share * (end - start) for share in (0.15, 0.85)):
            marks.append(Shape(_TARGET, _MARKS, x, y, pen=0.15))
    return marks

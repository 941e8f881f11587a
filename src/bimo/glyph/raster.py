"""From outlines to pixels."""

import numpy as np

from bimo.glyph.ink import Ink
from bimo.glyph.outline import Outline

ROWS = 4  # scan lines in a pixel; coverage along each is exact


def rasterise(outline: Outline, width: int, height: int) -> Ink:
    """The coverage of each pixel by an outline that is placed in pixels."""
    if not outline:
        return np.zeros((height, width), np.uint8)
    longest = np.abs(np.diff(outline.curves(), axis=1)).max()
    points = outline.flattened(int(np.sqrt(longest)) + 3)
    (x0, y0), (x1, y1) = points[:, :-1].reshape(-1, 2).T, points[:, 1:].reshape(-1, 2).T
    first, last = (np.ceil(y * ROWS - 0.5).clip(0, height * ROWS).astype(int) for y in (y0, y1))
    counts = np.abs(last - first)
    edge = np.arange(len(counts)).repeat(counts)
    line = np.arange(len(edge)) + (np.minimum(first, last) - counts.cumsum() + counts)[edge]
    share = ((line + 0.5) / ROWS - y0[edge]) / (y1 - y0)[edge]
    x = (x0[edge] + share * (x1 - x0)[edge]).clip(0, width)
    column, winding = x.astype(int), np.sign(first - last)[edge] * (255 / ROWS)
    steps = np.zeros((height, width + 2), np.float32)
    np.add.at(steps, (line // ROWS, column), winding * (1 - (x - column)))
    np.add.at(steps, (line // ROWS, column + 1), winding * (x - column))
    return np.rint(steps.cumsum(axis=1)[:, :width].clip(0, 255)).astype(np.uint8)

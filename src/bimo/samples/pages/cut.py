"""What is found on a page."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bimo.glyph.ink import Ink

Points = NDArray[np.float64]
"""An x and a y in each row."""


@dataclass(frozen=True, eq=False)
class Cut:
    """An upright glyph, its label, and the `corners` of its box in the page's pixels.

    A `doubtful` one is set aside: it is damaged, or may not be the character that it is labelled.
    `size` is its long side as a share of its box, or 0 until that is known.
    """

    char: str
    ink: Ink
    corners: Points
    doubtful: bool = False
    size: float = 0


def corners(left: float, top: float, right: float, bottom: float) -> Points:
    """The corners of a box, clockwise from the top left."""
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)


def moved(points: Points, matrix: NDArray[np.float64]) -> Points:
    """Points through an affine or perspective matrix of three by three."""
    found = np.column_stack([points, np.ones(len(points))]) @ matrix.T
    return found[:, :2] / found[:, 2:]

"""The glyph type: smooth closed curves in the em square."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

BASELINE = 0.88
"""How far below the top of the em square Latin letters stand."""


@dataclass(frozen=True, eq=False)
class Outline:
    """Closed quadratic B-splines, as TrueType draws a run of off-curve points.

    Each curve runs between the midpoints of consecutive control `points` (n, 2). `ends` holds
    the index after each contour's last point. A glyph's units are ems, with y downwards from
    the top left of its square; outer contours run clockwise on the page, and holes the other way.
    """

    points: NDArray[np.float32]
    ends: NDArray[np.intp]

    def __bool__(self) -> bool:
        return len(self.ends) > 0

    def contours(self) -> Iterator[NDArray[np.float32]]:
        """The control points of each contour."""
        return (self.points[a:b] for a, b in pairwise([0, *self.ends]))

    def curves(self) -> NDArray[np.float32]:
        """Every quadratic Bézier curve's start, control and end: (n, 3, 2)."""
        before, after = neighbours(self.ends)
        p = self.points
        return np.stack([(p[before] + p) / 2, p, (p + p[after]) / 2], axis=1)

    def flattened(self, steps: int = 8) -> NDArray[np.float64]:
        """Points along every curve, both ends included: (n, steps + 1, 2)."""
        t = np.linspace(0, 1, steps + 1)[:, None]
        return np.hstack([(1 - t) ** 2, 2 * t * (1 - t), t**2]) @ self.curves()

    def bounds(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of the ink."""
        points = self.flattened().reshape(-1, 2)
        (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
        return float(left), float(top), float(right), float(bottom)

    def placed(self, scale: float = 1, shift: ArrayLike = (0, 0), turn: float = 0) -> Outline:
        """Scaled and turned (radians, clockwise) about the origin, and then shifted."""
        cos, sin = scale * np.cos(turn), scale * np.sin(turn)
        points = self.points @ np.array([[cos, sin], [-sin, cos]]) + np.asarray(shift)
        return Outline(points.astype(np.float32), self.ends)


@dataclass(frozen=True)
class Doubt:
    """What may be wrong with a glyph. A higher `score` is worse.

    `kind` is one of missing, extra, wrong, blot, filled, speck and blank, and `reason` says it in
    English. The `box` around the place is its left, top, right and bottom in ems.
    """

    score: float
    kind: str
    reason: str
    box: tuple[float, float, float, float]


@dataclass(frozen=True)
class Glyph:
    """A drawn character. A `specimen` is the hand's own writing; any other is generated.

    A generated glyph that failed the check carries its `doubt`.
    """

    char: str
    outline: Outline
    advance: float = 1.0
    specimen: bool = False
    doubt: Doubt | None = None


BLANK = Outline(np.zeros((0, 2), np.float32), np.zeros(0, np.intp))


def neighbours(ends: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The index before and after each point, around closed contours that end at `ends`."""
    starts = np.concatenate([[0], ends])[:-1]
    index = np.arange(ends[-1] if len(ends) else 0)
    before, after = index - 1, index + 1
    before[starts], after[ends - 1] = ends - 1, starts
    return before, after

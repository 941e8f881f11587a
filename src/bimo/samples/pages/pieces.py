"""Every way that a column might be cut into characters.

Seams cross the column wherever they meet little ink, winding between strokes that interlock. They
cut it into too many pieces, and a character is some run of those.
"""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from bimo.glyph.ink import Ink, stroke_width
from bimo.samples.likeness import Shapes, shapes
from bimo.samples.pages.lines import Line

LONGEST = 2.0  # a character's length, in widths of its column
MOST_CROSSED = 3.2  # strokes that a seam may cut
SEAM_COST = 0.05  # for each stroke cut, in units of fit
NEARNESS_COST = 0.2  # for each width that the two sides of a seam overlap by
WIDEST_GAP = 0.7


class Run(NamedTuple):
    """The pieces from `start` to before `stop`, and how unlikely they are as one character.

    Their `room` is their length with half the gap on either side, in widths of the column.
    """

    start: int
    stop: int
    cost: float
    room: float


class Pieces:
    """A column in pieces, whose characters stand upright after so many quarter `turns`."""

    def __init__(self, line: Line, turns: int) -> None:
        self.line, self.turns = line, turns
        self.pen = max(stroke_width(line.ink), 1.0)
        self._labels, self.crossed = _cut(line, self.pen)
        y, x = np.nonzero(line.ink > 127)
        label, count = self._labels[y, x], len(self.crossed) - 1
        self.mass = np.bincount(label, minlength=count) / (4 * self.pen * line.size)
        """Each piece's ink, where a simple character has about 1."""
        self._boxes = np.array([_box(x[label == n], y[label == n]) for n in range(count)])
        self.gaps = (self._boxes[1:, 1] - self._boxes[:-1, 3]) / line.size
        """Between each piece and the next, in widths of the column. An overlap is negative."""

    def __len__(self) -> int:
        return len(self.mass)

    def box(self, start: int, stop: int) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of some pieces, in the column's ink."""
        boxes = self._boxes[start:stop]
        return *boxes[:, :2].min(0).tolist(), *boxes[:, 2:].max(0).tolist()

    def ink(self, start: int, stop: int) -> Ink:
        """Those pieces within their box, as they lie in the column."""
        left, top, right, bottom = self.box(start, stop)
        labels = self._labels[top:bottom, left:right]
        return self.line.ink[top:bottom, left:right] * ((labels >= start) & (labels < stop))

    @cached_property
    def runs(self) -> list[Run]:
        """Those of a size to be a character, in the order of their stops."""
        found = []
        gaps = np.pad(self.gaps, 1, constant_values=WIDEST_GAP).clip(-0.15, WIDEST_GAP)
        tolls = SEAM_COST * np.array(self.crossed) + NEARNESS_COST * (0.1 - gaps).clip(0)
        for stop in range(1, len(self) + 1):
            for start in reversed(range(stop)):
                left, top, right, bottom = np.divide(self.box(start, stop), self.line.size)
                if bottom - top > LONGEST:
                    break
                if (side := max(right - left, bottom - top)) > 0.33:
                    odd = max(0, 0.65 - side) + 0.3 * max(0, bottom - top - 1.35)
                    room = bottom - top + (gaps[start] + gaps[stop]) / 2
                    found.append(Run(start, stop, float(odd + tolls[[start, stop]].sum()), room))
        return found

    @cached_property
    def shapes(self) -> Shapes:
        """The shape of each run."""
        return shapes(np.rot90(self.ink(r.start, r.stop), self.turns) for r in self.runs)

    def shape(self, run: Run) -> Shapes:
        """The shape of one of them."""
        return self.shapes[self.runs.index(run)]


def _box(x: NDArray[np.intp], y: NDArray[np.intp]) -> tuple[int, int, int, int]:
    return int(x.min()), int(y.min()), int(x.max()) + 1, int(y.max()) + 1


def _cut(line: Line, pen: float) -> tuple[NDArray[np.int16], list[float]]:
    """Each pixel's piece, and the strokes that were cut before each piece and after the last."""
    solid = line.ink > 127
    seams, crossed = _seams(solid, line.size, pen)
    steps = np.zeros(solid.shape, np.int16)
    np.add.at(steps, (seams, np.arange(solid.shape[1])), 1)
    labels = steps.cumsum(0, dtype=np.int16)
    mass = np.bincount(labels[solid], minlength=len(seams) + 1)
    # Between two seams with next to no ink, only the cleaner one is kept.
    kept: list[int] = []
    for n in range(len(seams)):
        if mass[kept[-1] + 1 if kept else 0 : n + 1].sum() > 0.5 * pen**2:
            kept.append(n)
        elif kept and crossed[n] < crossed[kept[-1]]:
            kept[-1] = n
    if kept and mass[kept[-1] + 1 :].sum() <= 0.5 * pen**2:
        kept.pop()
    piece = np.searchsorted(kept, np.arange(len(mass))).astype(np.int16)
    return np.asarray(piece[labels]), [0, *crossed[kept], 0]


def _seams(solid: NDArray[np.bool_], size: float, pen: float) -> tuple[NDArray[np.intp], NDArray]:
    """Each seam's y at every x, from the top down, and the strokes that it crosses."""
    height, width = solid.shape
    toll = np.ascontiguousarray(solid.T, np.float32) / pen
    toll += 0.6 / size * cv2.GaussianBlur(toll * pen, (0, 0), max(1, size / 25))
    aside = np.float32(1.2 / size)  # the toll of a step up or down
    centre = int(np.clip(np.average(np.arange(width), weights=solid.sum(0)), 0, width - 1))
    halves = toll[: centre + 1], toll[centre:][::-1]
    totals = [_tolls(half, aside) for half in halves]
    through = totals[0][-1] + totals[1][-1] - toll[centre]
    least = cv2.erode(through[:, None], np.ones((int(size / 7) | 1, 1))).ravel()
    rows = np.flatnonzero((through <= least) & (through < MOST_CROSSED))
    rows = rows[np.diff(rows, prepend=-height) > 1]
    left, right = (_back(total, rows, aside) for total in totals)
    seams = np.sort(np.hstack([left[:, ::-1], right[:, 1:]]), axis=0)
    return seams, solid[seams, np.arange(width)].sum(1) / pen


def _tolls(toll: NDArray[np.float32], aside: np.float32) -> NDArray[np.float32]:
    """The least toll from the column's edge to each pixel."""
    totals = toll.copy()
    for before, now in pairwise(totals):
        least = before.copy()
        np.minimum(least[1:], before[:-1] + aside, out=least[1:])
        np.minimum(least[:-1], before[1:] + aside, out=least[:-1])
        now += least
    return totals


def _back(totals: NDArray[np.float32], rows: NDArray[np.intp], aside: np.float32) -> NDArray:
    """The cheapest ways from some rows in the middle back to the edge: (seams, steps)."""
    path, moves = [rows], np.array([0, -1, 1])
    for total in totals[-2::-1]:
        choices = (path[-1][:, None] + moves).clip(0, len(total) - 1)
        path.append(choices[np.arange(len(rows)), (total[choices] + aside * abs(moves)).argmin(1)])
    return np.array(path).T

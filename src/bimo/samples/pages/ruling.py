"""Erasing the lines of ruled and squared paper, and keeping the strokes that cross them."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.polynomial import Polynomial
from numpy.typing import NDArray

FAINTEST = 24  # of 255
RUN = 21  # pixels; a line two pixels thick still has runs this long at five degrees
SHORTEST = 0.25  # of the page's shorter side
SLENDER, SLENDEREST = 45, 110  # length over thickness: a fine pen reaches one, but not the other

Rule = tuple[NDArray[np.intp], NDArray[np.float64], float]
"""The x and y of each point along a level line, and its thickness."""


def erase_ruling(dark: NDArray[np.uint8]) -> None:
    """Erase, in place, the long thin lines of a darkness (height, width, 3) that is about level."""
    marks = (np.maximum.reduce(cv2.split(dark)) > FAINTEST).view(np.uint8)
    level, upright = list(_rules(marks)), list(_rules(np.ascontiguousarray(marks.T)))
    for rule in level:
        erase(dark, *rule)
    for rule in upright:
        erase(dark.swapaxes(0, 1), *rule)


def erase(
    dark: NDArray[np.uint8], x: NDArray[np.intp], y: NDArray[np.float64], thickness: float
) -> None:
    """Erase one level line in place, but for what is darker than it or passes through it."""
    reach = int(thickness / 2 + 2.5)
    rows = (np.rint(y).astype(int) + np.arange(-reach, reach + 1)[:, None]).clip(0, len(dark) - 1)
    band = dark[rows, x].astype(np.float32)
    line = np.percentile(band.max(0), 40, axis=0)
    darker = (band - 1.25 * line - 8) * (255 / np.maximum(255 - 1.25 * line, 64))
    through = np.zeros_like(band)
    along = np.arange(len(x))
    for slope in (-1.5, -1, -0.5, 0, 0.5, 1, 1.5):
        ends = [
            band[end][(along + np.rint(slope * gap).astype(int)[:, None]).clip(0, len(x) - 1)]
            for end, gap in ((0, -np.arange(len(band))), (-1, np.arange(len(band))[::-1]))
        ]
        through = np.maximum(through, np.minimum(*ends))
    kept = np.minimum(band, np.maximum(darker, through))
    dark[rows[1:-1], x] = kept[1:-1]


def _rules(marks: NDArray[np.uint8]) -> Iterator[Rule]:
    runs = cv2.morphologyEx(marks, cv2.MORPH_OPEN, np.ones((1, RUN)))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(runs)
    for label in np.flatnonzero(stats[1:, 2] > SHORTEST * min(marks.shape)) + 1:
        left, top, width, height, _ = stats[label]
        mask = labels[top : top + height, left : left + width] == label
        counts = mask.sum(0)
        thickness = float(np.percentile(counts, 30))
        slender = SLENDER if width > marks.shape[1] / 2 else SLENDEREST
        if width < max(slender * thickness, 5 * RUN):
            continue
        x, middles = np.arange(width), np.arange(height) @ mask / counts
        near = counts <= thickness + 1
        for _ in range(3):
            curve = Polynomial.fit(x[near], middles[near], 3)(x)
            astray = np.abs(curve - middles)
            near = (counts <= thickness + 1) & (astray <= max(1, np.median(astray[near])))
        if (astray < 1.5).mean() > 0.3:
            yield left + x, top + curve, thickness

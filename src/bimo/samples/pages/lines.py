"""Finding the columns of a page. Rows are found as the columns of the page turned on its side."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from bimo.glyph.ink import Ink
from bimo.samples.pages.blots import blots, only

SMALLEST = 10  # pixels across a character
ACROSS, ALONG = 12, 2  # cells to a character, in the map where columns are traced
NEAREST = 0.8  # characters between the middles of two columns
REACH = 1.0  # characters from a column's middle to the middle of its farthest stroke
MOST_LINES = 400


@dataclass(frozen=True, eq=False)
class Line:
    """One column's ink, cropped at `left` and `top`. Its characters are about `size` pixels wide.

    `middle` is the x of its centre line in each row of `ink`.
    """

    ink: Ink
    left: int
    top: int
    size: float
    middle: NDArray[np.float64]


def find_lines(ink: Ink) -> list[Line]:
    """The columns from right to left. They may lean, bend and touch."""
    labels, stats = blots(ink)
    if len(stats) == 1 or (size := _size(stats[1:])) < SMALLEST:
        return []
    y, x = np.nonzero(labels)
    part = labels[y, x]
    middles, active = _trace(ink, size)
    if not len(middles):
        return []
    owner = _nearest(middles, 0.45 * size * ~active, y, x)
    owner = _whole(owner, part, stats[:, 2] > 1.15 * size)
    offset = x - middles[owner, y]
    astray = np.abs(np.bincount(part, offset) / stats[:, 4].clip(1)) > REACH * size
    owner[astray[part]] = -1
    lines = []
    for n in np.argsort(-middles.mean(1)):
        if (mine := np.flatnonzero(owner == n)).size:
            width = float(np.clip(3.9 * offset[mine].std(), 0.8 * size, 1.5 * size))
            lines.append(_line(ink, y[mine], x[mine], width, middles[n]))
    return lines


def _size(stats: NDArray[np.int32]) -> float:
    """The width of a character: that of the wider blots, since many are only parts of one."""
    width, weight = stats[:, 2], np.sqrt(stats[:, 4])
    weight *= np.where(width > 8 * stats[:, 3], 0.1, 1)
    wide, long = (
        np.percentile(sides, 82, weights=weight, method="inverted_cdf")
        for sides in (width, stats[:, 2:4].max(1))
    )
    return float(np.clip(0.92 * long, wide, 1.25 * wide))  # longer ones are characters joined


def _trace(ink: Ink, size: float) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Each column's x in every row of pixels, and whether it has writing there, heaviest first."""
    height, width = ink.shape
    cells = max(1, round(width * ACROSS / size)), max(1, round(height * ALONG / size))
    hollow = ink - cv2.erode(ink, np.ones((int(size / 5) | 1,) * 2))  # so that no blot outweighs
    coarse = cv2.resize(hollow.astype(np.float32), cells, interpolation=cv2.INTER_AREA)
    coarse = coarse / (np.percentile(_spread(coarse).max(1), 75) + 1e-6)
    rows, columns = np.arange(cells[1]), np.arange(cells[0])
    at = (np.arange(height) + 0.5) * cells[1] / height - 0.5
    density, taken = _spread(coarse), np.zeros(coarse.shape, bool)
    middles: list[NDArray] = []
    active = []
    while len(middles) < MOST_LINES:
        gain = np.where(taken, -0.2, _spread(coarse))
        path = _heaviest_path(gain)
        around = [density[rows, (path + n).clip(0, cells[0] - 1)] for n in (-3, 0, 3)]
        written = (around[1] > 0.15) & (gain[rows, path] > 0)
        if gain[rows, path].clip(0).sum() < 0.25 * min(ALONG, cells[1]):
            break
        ridge = written & (around[1] > 0.9 * np.maximum(around[0], around[2]))
        apart = np.abs(columns - path[:, None]) / ACROSS
        taken |= apart < NEAREST
        coarse[apart < 0.55] = 0
        if ridge.sum() >= min(ALONG, cells[1]):
            smooth = np.convolve(np.pad(path, 2, "edge"), np.full(5, 0.2), "valid")
            middles.append((np.interp(at, rows, smooth) + 0.5) * width / cells[0])
            active.append(np.interp(at, rows, np.convolve(ridge, [1, 1, 1])[1:-1]) > 0)
    return np.array(middles), np.array(active)


def _spread(cells: NDArray) -> NDArray:
    """Blurred until the characters of a column run together, but not the columns."""
    edge = cv2.BORDER_CONSTANT
    return cv2.GaussianBlur(cells, (0, 0), 0.27 * ACROSS, sigmaY=ALONG, borderType=edge)


def _heaviest_path(gain: NDArray[np.floating]) -> NDArray[np.intp]:
    """The way from top to bottom that gathers most, at a price for each step aside."""
    totals, steps = gain[0], []
    for row in gain[1:]:
        choices = np.full((3, len(row)), -np.inf)
        choices[0, 1:], choices[1], choices[2, :-1] = totals[:-1] - 0.1, totals, totals[1:] - 0.1
        steps.append(choices.argmax(0) - 1)
        totals = choices.max(0) + row
    path = [int(totals.argmax())]
    for step in reversed(steps):
        path.append(path[-1] + step[path[-1]])
    return np.array(path[::-1])


def _nearest(
    middles: NDArray[np.float64], handicaps: NDArray, y: NDArray, x: NDArray
) -> NDArray[np.intp]:
    """The nearest column to each pixel. Where a column has no writing it counts as further off."""
    owner, least = np.zeros(len(x), np.intp), np.full(len(x), np.inf)
    for n, (middle, handicap) in enumerate(zip(middles, handicaps, strict=True)):
        distance = np.abs(x - middle[y]) + handicap[y]
        owner[distance < least] = n
        least = np.minimum(least, distance)
    return owner


def _whole(owner: NDArray[np.intp], part: NDArray, wide: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Each blot goes to the column with most of it, unless it is two characters that touch."""
    columns = owner.max() + 1
    votes = np.bincount(part * columns + owner, minlength=len(wide) * columns).reshape(-1, columns)
    shared = wide & (votes.max(1) < 0.8 * votes.sum(1))
    return np.where(shared[part], owner, votes.argmax(1)[part])


def _line(ink: Ink, y: NDArray, x: NDArray, size: float, middle: NDArray[np.float64]) -> Line:
    top, left = max(y.min() - 1, 0), max(x.min() - 1, 0)
    crop = ink[top : y.max() + 2, left : x.max() + 2]
    own = np.zeros(crop.shape, bool)
    own[y - top, x - left] = True
    return Line(only(crop, own), int(left), int(top), size, middle[top : top + len(crop)] - left)

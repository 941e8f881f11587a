"""From a run of pieces to a whole glyph: with all of its strokes, and nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bimo.glyph.ink import Ink, box_of
from bimo.samples.likeness import Shapes, shapes
from bimo.samples.pages.blots import blots, distance_from, only
from bimo.samples.pages.matching import Match
from bimo.samples.pages.pieces import Pieces

CLOSE, FAR = 0.06, 0.25  # gaps, in widths of the column
MOST_TRIED = 12  # blots in a glyph, the smallest first


@dataclass(frozen=True, eq=False)
class Trimmed:
    """An upright glyph, its shape, and its box in the column.

    It is `torn` if much of the ink that it is joined to, or lies against, belongs to no character.
    """

    ink: Ink
    shape: Shapes
    box: tuple[int, int, int, int]
    torn: bool


def trim(matches: Sequence[Match], n: int, printed: Shapes, marked: tuple[bool, bool]) -> Trimmed:
    """The glyph of the nth match, given its `printed` spellings and any punctuation beside it."""
    pieces, run = matches[n].pieces, matches[n].run
    others = [m.run for m in matches[max(n - 1, 0) : n + 2] if m.pieces is pieces]
    first = max([0, *(r.stop for r in others if r.stop <= run.start)])
    last = min([len(pieces), *(r.start for r in others if r.start >= run.stop)])
    start, stop = run.start, run.stop
    while start > first and _attached(pieces, start, start - 1, marked[0]):
        start -= 1
    while stop < last and _attached(pieces, stop, stop, marked[1]):
        stop += 1
    own = pieces.mass[run.start : run.stop].sum()
    if torn := bool(pieces.mass[start:stop].sum() > 1.4 * own):
        start, stop = run.start, run.stop
    ink = _cleaned(pieces.ink(start, stop), pieces, printed)
    left, top = pieces.box(start, stop)[:2]
    x, y, width, height = box_of(ink)
    ink = np.rot90(ink[y : y + height, x : x + width], pieces.turns).copy()
    box = left + x, top + y, left + x + width, top + y + height
    return Trimmed(ink, shapes([ink])[0], box, torn)


def _attached(pieces: Pieces, seam: int, piece: int, marked: bool) -> bool:
    """Whether a piece that no character took belongs with the one across a seam."""
    if pieces.crossed[seam]:
        return True
    return not marked and bool(pieces.mass[piece] < 0.3 and pieces.gaps[seam - 1] < CLOSE)


def _cleaned(ink: Ink, pieces: Pieces, printed: Shapes) -> Ink:
    """Without the specks, and the neighbours' strokes, that the character is better without."""

    def without(some: NDArray[np.bool_]) -> Ink:
        return only(ink, ~some[labels] & (labels > 0))

    def fit(some: NDArray[np.bool_]) -> float:
        return float((printed @ shapes([np.rot90(without(some), pieces.turns)])[0]).max())

    labels, stats = blots(ink)
    count, area = len(stats), stats[:, 4] / pieces.pen**2  # a dot has about 2
    minor = area < min(4, 0.12 * area[1:].sum())
    minor[0] = minor[1 + area[1:].argmax()] = False
    if not minor.any():
        return ink
    apart = distance_from(~minor[labels] & (labels > 0))
    gaps = np.full(count, np.inf)
    np.minimum.at(gaps, labels[minor[labels]], apart[minor[labels]] / pieces.line.size)
    dropped = minor & (gaps > FAR * np.minimum(area, 1) ** 0.5) & (area < 0.8)
    best = fit(dropped)
    far = minor & (gaps > FAR)
    singles = sorted(np.flatnonzero(minor & ~dropped), key=lambda n: area[n])[:MOST_TRIED]
    for some in [far, *(np.arange(count) == n for n in singles)]:
        if (some := some & ~dropped).any():
            gain = -0.02 if far[some].all() else 0.02 + 0.04 * area[some].sum()
            if (tried := fit(dropped | some)) > best + gain:
                dropped, best = dropped | some, tried
    return without(dropped)

"""Cutting a page with no text to go by.

Half a character is often a character too, so a run counts by its ink, not as one more glyph, and
its room is held to the page's usual one.
"""

import numpy as np
from numpy.typing import NDArray

from bimo.samples.likeness import Printed
from bimo.samples.pages.layouts import LAYOUTS, PLAQUE, Layout, Writing, length
from bimo.samples.pages.matching import Match
from bimo.samples.pages.pieces import Pieces

ROOMS = (0.8, 1.0, 1.25, 1.55, 1.9)  # that a page's characters may have, in widths of a column
CUT_COST, GAP_COST, ROOM_COST = 0.1, 0.5, 0.9
LEGIBLE = 0.65  # the score of a page that is clearly the right way up


def guess_cuts(writing: Writing, printed: Printed) -> tuple[Layout, list[Match]]:
    """The layout and the cuts that look most like a page of characters."""
    tried = []
    for n, layout in enumerate(layout for layout in LAYOUTS if layout != PLAQUE):
        columns = writing.columns(layout)
        count = sum(length(pieces.line) for pieces in columns) + 1e-6
        usual = sum(pieces.mass.sum() for pieces in columns) / count
        values = [_values(pieces, usual, printed) for pieces in columns]
        found = []
        for room in ROOMS:
            paths = [_best(p, v, room) for p, v in zip(columns, values, strict=True)]
            found.append((sum(total for total, _ in paths), [m for _, path in paths for m in path]))
        _, matches = max(found, key=lambda path: path[0])
        tried.append((_legibility(matches, usual * count, printed), layout, matches))
        if n and max(score for score, *_ in tried) > LEGIBLE:
            break
    return max(tried, key=lambda attempt: attempt[0])[1:]


def regular(matches: list[Match]) -> NDArray[np.bool_]:
    """The cuts that are clean, have the usual room, and leave no strokes over on either side."""
    room, cost, passed = np.array([(m.run.room, m.run.cost, m.passed) for m in matches]).T
    even = np.abs(np.log(room / np.median(room))) < 0.33
    return even & (cost < 0.06) & (np.maximum(passed, np.roll(passed, -1)) < 0.15)


def _legibility(matches: list[Match], mass: float, printed: Printed) -> float:
    """How well all the page's ink fits characters, less what is odd about the cuts."""
    if not matches:
        return -np.inf
    _, fits = printed.nearest(np.array([m.pieces.shape(m.run) for m in matches]))
    masses = [m.pieces.mass[m.run.start : m.run.stop].sum() for m in matches]
    return float(fits @ masses / mass - np.mean([m.run.cost for m in matches]))


def _values(pieces: Pieces, usual: float, printed: Printed) -> list[float]:
    fits = printed.nearest(pieces.shapes)[1]
    return [
        fit * pieces.mass[run.start : run.stop].sum() / usual
        - GAP_COST * pieces.gaps[run.start : run.stop - 1].max(initial=0)
        - CUT_COST
        - run.cost
        for run, fit in zip(pieces.runs, fits, strict=True)
    ]


def _best(pieces: Pieces, values: list[float], room: float) -> tuple[float, list[Match]]:
    """The best runs through a column, and their total."""
    totals, last = np.zeros(len(pieces) + 1), {}
    for run, value in zip(pieces.runs, values, strict=True):
        total = totals[run.start] + value - ROOM_COST * np.log(max(run.room, 0.1) / room) ** 2
        if total > totals[run.stop]:
            totals[run.stop :], last[run.stop] = total, run
    runs, seam = [], len(pieces)
    while seam:
        if seam in last:
            runs.append(last[seam])
        seam = last[seam].start if seam in last else seam - 1
    stops = [run.stop for run in runs[1:]] + [0] * bool(runs)
    matches = [
        Match(pieces, run, 0, pieces.mass[stop : run.start].sum(), False)
        for run, stop in zip(runs, stops, strict=True)
    ]
    return float(totals[-1]), matches[::-1]

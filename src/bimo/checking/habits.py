"""Telling a hand's own forms from its slips: a form comes again wherever the same part does."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from bimo.checking.network import KINDS
from bimo.checking.overlay import CELLS
from bimo.checking.reading import Reading
from bimo.glyph.ink import Ink

SKETCH = 2 * CELLS  # pixels in an em
PART, SLACK = 13, 2  # the side of a part, and how far it may move, in those pixels
ALIKE = 0.8  # the correlation of two printings of one part
FELLOWS, FEWEST = 6, 2
NEAR = 2.0  # cells


def sketch(form: Ink) -> Ink:
    """A printed form, small enough to keep for a whole font."""
    small = cv2.resize(form, (SKETCH, SKETCH), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(small, (0, 0), 0.7), np.uint8)


def echoes(
    readings: Mapping[int, Reading], sketches: Mapping[int, Ink], asked: Sequence[int]
) -> dict[int, float]:
    """For the worst place in each glyph `asked`, the usual odds of a fault in its fellows.

    Those are the other glyphs whose printed forms have the same part at that place. A glyph with
    too few is left out.
    """
    by_cell = defaultdict(list)
    for n in asked:
        worst = readings[n].maps.max(0).argmax()
        by_cell[
            tuple(_in_form(readings[n])[:, worst].clip(0, CELLS - 1).round().astype(int))
        ].append(n)
    keys, edge = list(readings), PART // 2 + SLACK
    padded = np.pad(np.stack([sketches[n] for n in keys]), ((0, 0), (edge, edge), (edge, edge)))
    parts = sliding_window_view(padded, (PART, PART), (1, 2))
    found = {}
    for (x, y), some in by_cell.items():
        theirs = _unit(parts[:, 2 * y + SLACK, 2 * x + SLACK])
        for n in some:
            row = keys.index(n)
            ours = _unit(parts[row, 2 * y :, 2 * x :][: 2 * SLACK + 1, : 2 * SLACK + 1])
            likeness = (theirs @ ours.T).max(1)
            likeness[row] = 0
            fellows = [m for m in np.argsort(-likeness)[:FELLOWS] if likeness[m] > ALIKE]
            if len(fellows) >= FEWEST:
                odds = sorted(_odds_near(readings[keys[m]], x, y) for m in fellows)
                found[n] = odds[(len(odds) - 1) // 2]
    return found


def _in_form(reading: Reading) -> NDArray[np.float32]:
    """The column and row in the printed form of each of the glyph's cells: (2, cells)."""
    cells = np.indices((CELLS, CELLS))[::-1]
    return (cells + reading.flow.astype(np.float32) * (CELLS / 2)).reshape(2, -1)


def _odds_near(reading: Reading, x: int, y: int) -> float:
    near = np.hypot(*(_in_form(reading) - [[x], [y]])) <= NEAR
    logits = reading.maps[: KINDS.index("wrong")].reshape(-1, CELLS**2)[:, near].astype(np.float32)
    return float(np.log(np.exp(logits).sum() + 1e-4))


def _unit(parts: Ink) -> NDArray[np.float32]:
    rows = parts.reshape(-1, PART**2).astype(np.float32)
    rows -= rows.mean(1, keepdims=True)
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)

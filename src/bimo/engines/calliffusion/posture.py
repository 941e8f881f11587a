"""A hand's posture: its proportions, the rise of its bars and the width of its strokes.

A compact model that is shown one glyph copies it into every style. Shown that glyph in each
hand's posture too, it keeps to the prompt.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from bimo.glyph.forms import Forms
from bimo.glyph.ink import Ink, cropped, resized, skeleton, stroke_width
from bimo.samples.sample import Sample
from bimo.text.charsets import is_han

SIDE = 128  # pixels along a glyph's long side
FINEST = 0.05  # a finer stroke would break
BLACKEST = 0.42  # the most of its box that a glyph is to fill
_RISES = np.linspace(-0.15, 0.35, 11)


class Posture(NamedTuple):
    """`breadth` is width over height, beside the printed form's. `stroke` is in long sides."""

    breadth: float
    rise: float
    stroke: float


def posture_of(samples: Sequence[Sample], forms: Forms) -> Posture:
    """The median over some glyphs. A letter is taken to be upright and of the usual breadth."""
    rows = []
    for sample in samples:
        ink, breadth, rise = resized(sample.ink, SIDE), 1.0, 0.0
        if is_han(sample.char):
            rise = _RISES[np.argmax([_levelness(_sheared(ink, -each)) for each in _RISES])]
            if sample.char in forms:
                breadth = _breadth(ink) / _breadth(cropped(forms.form(sample.char, SIDE)))
        rows.append((breadth, rise, stroke_width(ink) / SIDE))
    return Posture(*map(float, np.median(rows, axis=0)))


def posed(sample: Sample, posture: Posture, forms: Forms) -> Sample:
    """Stretched, tilted, and written again along its skeleton with half its swell."""
    own = posture_of([sample], forms)
    tilt = (posture.rise - own.rise) / 2  # one glyph tells its own rise poorly
    ink = cropped(_sheared(resized(sample.ink, SIDE), tilt))
    stretch = float(np.clip(posture.breadth / own.breadth, 0.5, 2))
    ink = np.pad(resized(cv2.resize(ink, None, fx=stretch, fy=1).astype(np.uint8), SIDE), SIDE // 8)
    bones = skeleton(ink)
    radii = np.sqrt(cv2.distanceTransform((ink > 110).view(np.uint8), cv2.DIST_L2, 5)[bones])
    width = min(max(posture.stroke, FINEST) * SIDE, BLACKEST * cropped(ink).size / len(radii))
    page = np.zeros_like(ink)
    for (y, x), radius in zip(np.argwhere(bones), radii / radii.mean(), strict=True):
        size = round(16 * (radius * width - 1) / 2)
        cv2.circle(page, (16 * int(x), 16 * int(y)), max(size, 8), 255, -1, cv2.LINE_AA, shift=4)
    return Sample.of(sample.char, page, sample.source)


def _breadth(ink: Ink) -> float:
    return ink.shape[1] / ink.shape[0]


def _sheared(ink: Ink, rise: float) -> Ink:
    matrix = np.array([[1, 0, 0], [-rise, 1, SIDE / 2]])
    return np.asarray(cv2.warpAffine(ink, matrix, (ink.shape[1], 2 * SIDE)), np.uint8)


def _levelness(ink: Ink) -> float:
    """Level bars make the ink of one row differ sharply from the next's."""
    return float(np.square(np.diff(ink.sum(1, dtype=float))).sum())

"""How closely drawn glyphs cover real ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bimo.glyph.ink import Ink, centred, cropped, resized

SIDE = 256


@dataclass(frozen=True)
class Overlap:
    """The mean intersection over union, and the ratio of ink: fattening strokes raises both."""

    iou: float
    ink: float


def overlap(drawn: Sequence[Ink], real: Sequence[Ink]) -> Overlap:
    """Compare pairs with each glyph's long side filling a square, as ZiGAN prepares them."""
    counts = np.array(
        [
            [a.sum(), b.sum(), (a & b).sum(), (a | b).sum()]
            for a, b in zip(map(_mask, drawn), map(_mask, real), strict=True)
        ]
    )
    ours, theirs, both, either = counts.T
    return Overlap(float(np.mean(both / either)), float(ours.sum() / theirs.sum()))


def _mask(ink: Ink) -> NDArray[np.bool_]:
    ink = cropped(ink)
    return centred(resized(ink, SIDE) if ink.size else ink, SIDE) > 127

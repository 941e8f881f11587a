"""How closely drawn glyphs cover real ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image

from bimo.glyph.ink import Ink, centred, cropped

SIDE = 256


@dataclass(frozen=True)
class Overlap:
    """The mean intersection over union, and the ratio of ink: fattening strokes raises both."""

    iou: float
    ink: float


def overlap(drawn: Sequence[Ink], real: Sequence[Ink]) -> Overlap:
    """Compare pairs of glyphs of any size and with any margin."""
    masks = ((squared(a) > 127, squared(b) > 127) for a, b in zip(drawn, real, strict=True))
    counts = np.array([[np.count_nonzero(m) for m in (a, b, a & b, a | b)] for a, b in masks])
    ours, theirs, both, either = counts.T
    return Overlap(float(np.mean(both / either.clip(1))), float(ours.sum() / max(theirs.sum(), 1)))


def squared(ink: Ink) -> Ink:
    """Cropped, and centred with its long side filling a square, as CalliGAN and ZiGAN do."""
    if (ink := cropped(ink)).size:
        height, width = (max(1, round(n * (SIDE / max(ink.shape)))) for n in ink.shape)
        ink = ~np.asarray(Image.fromarray(~ink).resize((width, height), Image.Resampling.LANCZOS))
    return centred(ink, SIDE)

"""Bringing new glyphs to the size, place and width of a font's own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from bimo.glyph.outline import BASELINE, Glyph, Outline
from bimo.text.charsets import is_han

MOST_STRETCH = 1.12  # of either axis, beside the mean of the two
_JOINING = "—―…＿"  # these run from edge to edge, as box drawing does


@dataclass(frozen=True)
class Fit:
    """In ems. A font whose Chinese characters differ in width gives its side `bearing`."""

    scale: tuple[float, float] = (1, 1)
    centre: tuple[float, float] = (0.5, 0.5)
    advance: float = 1
    bearing: float | None = None

    @classmethod
    def between(cls, drawn: Sequence[Glyph], real: Sequence[Glyph]) -> Fit:
        """From the same characters as bimo draws them, and as the font has them."""
        ours, theirs = (np.array([g.outline.bounds() for g in some]) for some in (drawn, real))
        sizes = [(boxes[:, 2:] - boxes[:, :2]).clip(1e-3) for boxes in (ours, theirs)]
        scale = np.median(sizes[1] / sizes[0], axis=0)
        mean = np.sqrt(scale.prod())
        scale = scale.clip(mean / MOST_STRETCH, mean * MOST_STRETCH)
        middles = [(boxes[:, 2:] + boxes[:, :2]) / 2 for boxes in (ours, theirs)]
        centre = np.median(middles[1] - (middles[0] - 0.5) * scale, axis=0)
        advances = np.array([glyph.advance for glyph in real])
        advance = float(np.sort(advances)[len(real) // 2])
        even = np.mean(advances == advance) >= 0.5
        bearing = None if even else float(np.median(advances - sizes[1][:, 0])) / 2
        return cls(tuple(scale.tolist()), tuple(centre.tolist()), advance or 1, bearing)

    def __call__(self, glyph: Glyph) -> Glyph:
        if glyph.advance != 1:  # a letter, which stays on the baseline
            size, foot = float(np.sqrt(np.prod(self.scale))), (0, BASELINE)
            outline = _moved(glyph.outline, foot, size, foot)
            return replace(glyph, outline=outline, advance=glyph.advance * size)
        if is_han(glyph.char):
            outline = _moved(glyph.outline, 0.5, self.scale, self.centre)
            if self.bearing is not None:
                left, _, right, _ = outline.bounds()
                outline = outline.placed(shift=(self.bearing - left, 0))
                return replace(glyph, outline=outline, advance=right - left + 2 * self.bearing)
        else:
            joins = glyph.char in _JOINING or "\u2500" <= glyph.char <= "\u259f"
            size = self.advance if joins else min(*self.scale, self.advance)
            outline = _moved(glyph.outline, 0.5, size, (self.advance / 2, self.centre[1]))
        return replace(glyph, outline=outline, advance=self.advance)


def _moved(outline: Outline, origin: ArrayLike, scale: ArrayLike, target: ArrayLike) -> Outline:
    points = (outline.points - np.asarray(origin)) * np.asarray(scale) + np.asarray(target)
    return Outline(points.astype(np.float32), outline.ends)

"""The hand's own glyphs, traced as they were written."""

from collections.abc import Sequence

import numpy as np

from bimo.glyph.face import USUAL_SIZE
from bimo.glyph.forms import Forms
from bimo.glyph.ink import Ink, cropped, field, resized
from bimo.glyph.outline import Glyph
from bimo.glyph.tracing import trace

SIDE = 208  # pixels in an em


def trace_specimens(specimens: Sequence[tuple[str, Ink]], forms: Forms) -> list[Glyph]:
    """Each close-cropped ink in the middle of its square, at the size of its printed form."""
    inks = [np.pad(resized(ink, _long_side(char, forms)), 4) for char, ink in specimens]
    outlines = trace([field(ink, 0.9) for ink in inks], speck=5)
    return [
        Glyph(char, o.placed(1 / SIDE, 0.5 - np.flip(ink.shape) / (2 * SIDE)), specimen=True)
        for (char, _), ink, o in zip(specimens, inks, outlines, strict=True)
    ]


def _long_side(char: str, forms: Forms) -> float:
    return max(cropped(forms.form(char, SIDE)).shape) if char in forms else USUAL_SIZE * SIDE

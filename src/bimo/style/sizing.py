"""How large a hand writes each character, where its samples came with their sizes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from bimo.glyph.face import LARGEST_SIZE, USUAL_SIZE
from bimo.glyph.forms import Forms
from bimo.glyph.ink import cropped, stroke_length
from bimo.glyph.outline import Glyph
from bimo.samples.sample import FULL_SIZE, Sample
from bimo.text.charsets import is_han

SIDE = 64  # pixels in an em
FEWEST, MOST = 10, 200  # samples to judge by
SMALLEST = 0.85  # times the size of print, so that small writing can still be read as text
CAUTION = 0.3  # shrinks the trends towards none


class Sizing:
    """Scales glyphs from their printed form's size to the hand's.

    Hands differ in their usual size, and in how much larger they write a crowded character.
    """

    def __init__(self, samples: Sequence[Sample], forms: Forms) -> None:
        self._forms, self._trend = forms, None
        sized = [s for s in samples if s.size and not s.doubtful and self._fits(s.char)]
        if len(sized := sized[:: len(sized) // MOST or 1]) < FEWEST:
            return
        traits = np.array([self._traits(s.char) for s in sized])
        ratios = np.log([s.size for s in sized]) - traits[:, 0]
        self._middle = traits.mean(axis=0)
        x, y = traits - self._middle, ratios - ratios.mean()
        self._trend = np.linalg.solve(x.T @ x + CAUTION * np.eye(2), x.T @ y)
        self._usual = np.clip(np.exp(ratios.mean()) * USUAL_SIZE / FULL_SIZE, SMALLEST, 1)

    def __call__(self, glyph: Glyph) -> Glyph:
        if self._trend is None or not self._fits(glyph.char):
            return glyph
        traits = self._traits(glyph.char)
        scale = self._usual * np.exp(np.clip((traits - self._middle) @ self._trend, -0.3, 0.3))
        scale = float(min(scale, LARGEST_SIZE / np.exp(traits[0])))
        doubt = glyph.doubt and replace(
            glyph.doubt, box=tuple((0.5 + scale * (np.array(glyph.doubt.box) - 0.5)).tolist())
        )
        return replace(glyph, outline=glyph.outline.placed(scale, (1 - scale) / 2), doubt=doubt)

    def _fits(self, char: str) -> bool:
        return is_han(char) and char in self._forms

    def _traits(self, char: str) -> NDArray[np.float64]:
        """The logarithms of the printed form's long side and of its strokes' length, in ems."""
        form = self._forms.form(char, SIDE)
        return np.log(np.maximum([max(cropped(form).shape), stroke_length(form)], 1) / SIDE)

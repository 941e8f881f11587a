"""Printed forms made bolder, for an engine that overlooked a small dot or a fine stroke."""

import numpy as np

from bimo.glyph.forms import Forms
from bimo.glyph.ink import Ink, dots_of, grown

STEP = 1 / 128  # ems
DOT = 0.008  # of the em square's area: the largest mark that counts as a dot


class Bolder(Forms):
    """Every stroke grows by one step on each side, and every dot by so many `steps`."""

    def __init__(self, forms: Forms, steps: int) -> None:
        super().__init__(forms.region, forms.own, forms.script)
        self.steps = steps

    def form(self, char: str, side: int) -> Ink:
        form = super().form(char, side)
        dots = form * dots_of(form, DOT)
        return np.maximum(
            grown(form, round(STEP * side)), grown(dots, round(self.steps * STEP * side))
        )

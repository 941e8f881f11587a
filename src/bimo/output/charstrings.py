"""Outlines as PostScript glyphs, for OTF."""

import numpy as np
from fontTools.misc.psCharStrings import T2CharString

from bimo.glyph.outline import Outline
from bimo.glyph.truetype import font_units

CURVES = 8  # to an operator, which takes 48 numbers at most


def charstring(outline: Outline, advance: int, units: int) -> T2CharString:
    """The same curves as cubics, run the other way round as PostScript has them."""
    program: list[int | str] = [advance]
    pen = np.zeros(2)
    for points in outline.contours():
        control = points[::-1]
        end = (control + np.roll(control, -1, axis=0)) / 2
        start = np.roll(end, 1, axis=0)
        cubics = np.stack([(start + 2 * control) / 3, (end + 2 * control) / 3, end], axis=1)
        path = font_units(np.vstack([start[:1], cubics.reshape(-1, 2)]), units)
        steps = np.diff(path, axis=0, prepend=pen[None]).astype(int).ravel().tolist()
        program += [*steps[:2], "rmoveto"]
        for first in range(2, len(steps), 6 * CURVES):
            program += [*steps[first : first + 6 * CURVES], "rrcurveto"]
        pen = path[-1]
    return T2CharString(program=[*program, "endchar"])

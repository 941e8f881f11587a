import numpy as np
import pytest
from fontTools.ttLib.tables._g_l_y_f import Glyph

from bimo.glyph.outline import Outline
from bimo.glyph.truetype import truetype_glyph


@pytest.mark.parametrize("units", [8, 256, 1000, 16384])
def test_fonttools_reads_back_every_point(units):
    points = np.random.default_rng(units).uniform(-0.2, 1.2, (400, 2)).astype(np.float32)
    glyph = truetype_glyph(Outline(points, np.array([4, 390, 400])), units)
    read = Glyph(glyph.compile(None, recalcBBoxes=False))
    read.expand(None)
    assert list(read.coordinates) == list(glyph.coordinates)
    assert (read.flags, read.endPtsOfContours) == (glyph.flags, glyph.endPtsOfContours)

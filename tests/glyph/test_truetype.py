import numpy as np
import pytest
from fontTools.ttLib.tables._g_l_y_f import Glyph

from bimo.glyph.outline import Outline
from bimo.glyph.truetype import truetype_glyph


@pytest.mark.parametrize("units", [8, 256, 1000, 16384])
def test_points_are_packed_as_fonttools_packs_them(units):
    scattered = np.random.default_rng(units).uniform(-0.2, 1.2, (400, 2))
    points = np.float32([*scattered, *np.linspace((0, 0.5), (1, 0.5), 600)])
    glyph = truetype_glyph(Outline(points, np.array([4, 390, 1000])), units)
    assert glyph.compileCoordinates() == Glyph.compileCoordinates(glyph)

import numpy as np
import pytest

from bimo import BimoError
from bimo.evaluation.survey.preparing import LONG_SIDE, SIDE, prepared
from bimo.glyph.forms import Forms
from bimo.glyph.ink import centred, cropped, resized, stroke_width


def scanned(ink):
    """One bit deep, about 140 pixels, with burrs."""
    small = np.pad(resized(cropped(ink), 140), 3)
    edge = (small > 10) & (small < 245)
    burrs = np.random.default_rng(0).uniform(-160, 160, small.shape) * edge
    return np.where(small + burrs > 127, 255, 0).astype(np.uint8)


def edge_length(ink):
    return ink.sum() / stroke_width(ink)


@pytest.mark.parametrize("char", "永國龍之")
def test_a_scan_and_a_smooth_drawing_come_out_alike(char):
    smooth = Forms().form(char, 300)
    plain = [centred(resized(cropped(ink), LONG_SIDE), SIDE) for ink in (scanned(smooth), smooth)]
    assert edge_length(plain[0]) / edge_length(plain[1]) > 1.04
    a, b = prepared(scanned(smooth)), prepared(smooth)
    assert edge_length(a) / edge_length(b) == pytest.approx(1, abs=0.02)
    assert np.minimum(a, b).sum() / np.maximum(a, b).sum() > 0.85
    assert max(cropped(a).shape) == pytest.approx(max(cropped(b).shape), abs=1)


def test_tone_margins_specks_and_pinholes_leave_no_trace():
    clean = np.where(Forms().form("山", 160) > 127, 255, 0).astype(np.uint8)
    dirty = np.pad(clean, ((5, 90), (40, 0))) // 255 * 170 + 30
    dirty[-3:-1, :2] = 200
    y, x = np.argwhere(dirty > 127)[200]
    dirty[y, x] = 0
    a, b = prepared(dirty), prepared(clean)
    assert np.minimum(a, b).sum() / np.maximum(a, b).sum() > 0.9
    assert (a.min(), a.max()) == (0, 255)


def test_a_glyph_that_would_vanish_is_refused():
    with pytest.raises(BimoError, match="--detail"):
        prepared(np.eye(600, dtype=np.uint8) * 255)

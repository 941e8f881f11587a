import cv2
import numpy as np
import pytest

from bimo.engines.brush.finishing import extended, sharpened
from bimo.glyph.forms import Forms
from bimo.glyph.ink import box_of, field


def inked(drawn):
    return (drawn > 0) * np.uint8(255)


def test_sharpening_opens_a_faint_slit_and_moves_no_plain_edge():
    bar = np.tile(np.clip(20 - abs(np.arange(128) - 63.5), -4, 4).astype(np.float32), (128, 1))
    slit = bar.copy()
    slit[:, 60] = 0.5
    assert np.array_equal(sharpened(bar, "clerical") > 0, bar > 0)
    assert np.flatnonzero((sharpened(slit, "clerical") > 0)[0] != (bar > 0)[0]).tolist() == [60]


def test_the_ends_move_to_the_frame_and_the_body_stays():
    cross = np.zeros((128, 128), np.uint8)
    cross[60:68, 20:112] = cross[26:106, 58:66] = 255
    drawn = extended(field(cross), 98 / 128)
    assert box_of(inked(drawn)) == pytest.approx((15, 24, 98, 80), abs=1)
    assert np.array_equal(inked(drawn)[54:74, 52:76], cross[54:74, 52:76])


def test_a_thin_stroke_far_from_the_middle_is_not_squashed():
    bar = np.zeros((128, 128), np.uint8)
    bar[40:48, 14:114] = 255
    assert box_of(inked(extended(field(bar), 100 / 128)))[2:] == pytest.approx((100, 8), abs=1)


def test_bare_paper_stays_bare():
    assert (extended(np.full((128, 128), -3, np.float32), 0.8) < 0).all()


@pytest.mark.parametrize("char", "永一川心回")
def test_no_stroke_is_lost_or_parted_however_far_the_frame_is(char):
    form, random = Forms().form(char, 128), np.random.default_rng(0)
    pieces = cv2.connectedComponents(inked(field(form)))[0]
    for _ in range(10):
        shifted = np.roll(form, random.integers(-6, 7, 2), (0, 1))
        drawn = inked(extended(field(shifted), random.uniform(0.5, 0.95)))
        assert cv2.connectedComponents(drawn)[0] == pieces
        assert drawn.mean() == pytest.approx(form.mean(), rel=0.25)

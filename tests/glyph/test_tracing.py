import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bimo.glyph.crossings import crosses_itself
from bimo.glyph.forms import Forms
from bimo.glyph.ink import field, stroke_width
from bimo.glyph.outline import Outline
from bimo.glyph.raster import rasterise
from bimo.glyph.tracing import trace

Y, X = np.mgrid[:96, :96] + 0.5


def disc(radius, x=48.0, y=48.0):
    return (radius - np.hypot(X - x, Y - y)).astype(np.float32)


def signed_area(points):
    x, y = points.T
    return (x * np.roll(y, -1) - y * np.roll(x, -1)).sum() / 2


@given(st.floats(4, 35), st.floats(40, 56), st.floats(40, 56))
def test_a_disc_is_traced_to_a_fraction_of_a_pixel_with_few_points(radius, x, y):
    (outline,) = trace([disc(radius, x, y)])
    distances = np.hypot(*(outline.flattened().reshape(-1, 2) - (x, y)).T)
    assert np.abs(distances - radius).max() < 0.2
    assert len(outline.points) <= 24


@given(st.integers(0, 10_000))
def test_any_smooth_field_comes_back_from_its_outline(seed):
    noise = np.random.default_rng(seed).normal(size=(96, 96)).astype(np.float32)
    blobs = cv2.GaussianBlur(noise, (0, 0), 3)
    (outline,) = trace([blobs], speck=1)
    assert np.mean((rasterise(outline, 96, 96) > 127) != (blobs > 0)) < 0.02


def test_outer_contours_run_clockwise_and_holes_the_other_way():
    (ring,) = trace([np.minimum(disc(30), -disc(15))])
    hole, outer = sorted(map(signed_area, ring.contours()))
    assert outer == pytest.approx(np.pi * 30**2, rel=0.08)
    assert hole == pytest.approx(-np.pi * 15**2, rel=0.08)


def test_specks_and_pinholes_are_left_out():
    marred = np.maximum(np.minimum(disc(20), -disc(0.9)), disc(0.9, 10, 10))
    assert [len(outline.ends) for outline in trace([marred] * 2, speck=[0, 4])] == [3, 1]


def test_a_batch_equals_its_items_one_by_one():
    fields = [field(Forms().form(char, 128)) for char in "永一鬱"]
    fields.insert(1, -np.ones((8, 8), np.float32))
    for together, each in zip(trace(fields), fields, strict=True):
        (alone,) = trace([each])
        assert together.ends.tolist() == alone.ends.tolist()
        np.testing.assert_allclose(together.points, alone.points, atol=0.01)


@given(st.floats(-3.2, 3.2), st.floats(0.5, 3))
def test_turning_and_scaling_keep_the_area(turn, scale):
    (outline,) = trace([disc(12)])
    moved = outline.placed(shift=(-48, -48)).placed(scale, (50, 50), turn)
    area = rasterise(moved, 100, 100).sum() / 255
    assert area == pytest.approx(np.pi * (12 * scale) ** 2, rel=0.02)


@pytest.mark.parametrize("width", [3, 6, 12])
def test_stroke_width_of_a_long_bar(width):
    ink = np.zeros((40, 400), np.uint8)
    ink[10 : 10 + width] = 255
    assert stroke_width(ink) == pytest.approx(width, rel=0.05)


def test_a_figure_of_eight_crosses_itself_and_a_square_does_not():
    square = np.array([(0, 0), (10, 1), (11, 10), (0, 12)], np.float32).repeat(2, axis=0)
    eight = square[[0, 1, 4, 5, 2, 3, 6, 7]]
    assert crosses_itself(Outline(eight, np.array([8])))
    assert not crosses_itself(Outline(square, np.array([8])))


@given(st.floats(0.05, 0.3), st.floats(3, 8))
def test_the_sides_of_a_hairline_do_not_cross(width, wave):
    line = np.abs(Y - 48 - 10 * np.sin(X / wave))
    (outline,) = trace([(0.7 + width - line).astype(np.float32)], speck=0.5)
    assert not crosses_itself(outline)


def test_strokes_meet_in_a_sharp_corner_and_keep_their_round_ends():
    bars = np.minimum(np.hypot(X - X.clip(20, 76), Y - 48), np.hypot(X - 48, Y - Y.clip(20, 76)))
    (cross,) = trace([field(np.uint8(255 * (5.5 - bars).clip(0, 1)), 0.9)])
    steps = np.diff(cross.flattened(16).view(np.complex128)[..., 0])
    radii = np.abs(steps[:, 1:] / np.angle(steps[:, 1:] / steps[:, :-1]).clip(None, -1e-6))
    assert (radii.min(axis=1) < 0.9).sum() >= 4  # the blur alone leaves them at about 2
    points = cross.flattened().reshape(-1, 2)
    assert np.ptp(np.hypot(*(points[points[:, 0] > 77] - (76, 48)).T)) < 0.3

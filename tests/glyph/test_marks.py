import numpy as np
import pytest

from bimo.glyph.forms import Forms
from bimo.glyph.marks import draw_mark
from bimo.glyph.raster import rasterise
from bimo.glyph.specimens import trace_specimens

MAINLAND, TAIWAN = Forms("mainland"), Forms("taiwan")


def centre(glyph):
    return np.reshape(glyph.outline.bounds(), (2, 2)).mean(axis=0)


@pytest.mark.parametrize("char", "，。、")
def test_stops_sit_where_each_region_sets_them(char):
    x, y = centre(draw_mark(char, MAINLAND, 0.05))
    assert x < 0.35 and y > 0.65
    x, y = centre(draw_mark(char, MAINLAND, 0.05, vertical=True))
    assert x > 0.65 and y < 0.35
    assert centre(draw_mark(char, TAIWAN, 0.05)) == pytest.approx((0.5, 0.5), abs=0.01)


def test_dashes_join_across_and_down():
    left, _, right, _ = draw_mark("—", MAINLAND, 0.03).outline.bounds()
    assert left <= 0 and right >= 1
    _, top, _, bottom = draw_mark("—", MAINLAND, 0.03, vertical=True).outline.bounds()
    assert top <= 0 and bottom >= 1


@pytest.mark.parametrize("char", "。ae8")
def test_marks_follow_the_weight_and_keep_their_counters(char):
    light, heavy = (draw_mark(char, MAINLAND, weight).outline for weight in (0.02, 0.14))
    ink = [rasterise(outline.placed(100, (20, 20)), 150, 150).sum() for outline in (light, heavy)]
    assert ink[1] > 1.3 * ink[0]
    assert len(heavy.ends) == len(light.ends) > 1


def test_letters_are_proportional_and_digits_are_not():
    advance = {char: draw_mark(char, MAINLAND, 0.06).advance for char in "imǐ18“"}
    assert advance["i"] < advance["m"] < advance["“"] == 1
    assert advance["ǐ"] < advance["m"]
    assert advance["1"] == advance["8"]


def test_the_hands_own_letter_takes_the_printed_height():
    (own,) = trace_specimens([("x", np.full((90, 30), 255, np.uint8))], MAINLAND)
    ours, printed = draw_mark("x", MAINLAND, 0.05, own=own), draw_mark("x", MAINLAND, 0.05)
    assert ours.specimen and not printed.specimen
    assert ours.outline.bounds()[1::2] == pytest.approx(printed.outline.bounds()[1::2], abs=0.001)
    assert ours.advance < printed.advance

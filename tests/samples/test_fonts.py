import numpy as np

from bimo.glyph.outline import Glyph, Outline
from bimo.samples.fonts import MOST, choose, ink_of
from bimo.text.charsets import charset
from bimo.text.reading import everyday


def test_a_large_font_gives_a_spread_of_safe_characters_after_the_edited_ones():
    chosen = choose(charset("gbk"), lambda char: char != "一", first=["龘", "一"])
    assert len(set(chosen)) == len(chosen) == MOST
    assert chosen[0] == "龘"
    assert set(chosen[1:]) <= (everyday("gb2312") & everyday("big5")) - {"一"}
    assert min(chosen) < "亻" and max(chosen[1:]) > "馬"


def test_a_small_font_gives_all_it_has():
    assert sorted(choose("永这龘A，", lambda char: True)) == sorted("永这龘")


def test_contours_are_ink_whichever_way_they_run():
    square = np.array([(0, 0), (0.2, 0), (0.2, 0.2), (0, 0.2)], np.float32).repeat(2, axis=0)
    outline = Outline(np.vstack([square, square[::-1] + np.float32(0.5)]), np.array([8, 16]))
    ink = ink_of(Glyph("x", outline), 100)
    assert ink.shape == (70, 70)
    assert (ink > 127).sum() == 800

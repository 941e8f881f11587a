from functools import cache
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bimo.glyph.forms import Forms
from bimo.glyph.marks import draw_mark
from bimo.glyph.raster import rasterise
from bimo.output.page.scene import Shape, rectangle
from bimo.output.works.design import Design
from bimo.output.works.formats import FORMATS, find_format
from bimo.output.works.papers import BLACK, PAPERS
from bimo.output.works.pieces import pieces_of
from bimo.output.works.signature import Signature
from bimo.output.works.spacing import SPACINGS
from bimo.output.works.wording import word

SEAL = Shape(rectangle(-0.5, -0.5, 0.5, 0.5), BLACK, label="印")


@cache
def glyph(char):
    return draw_mark(char, Forms(), 0.07)


def lay_out(name, text, script="regular", signature=""):
    wording = word(FORMATS[name], text, signature)
    lines, names = (
        [pieces_of([glyph(c) for c in run], BLACK, down) for run, down in part]
        for part in (wording.lines, wording.signature)
    )
    design = Design(
        PAPERS["white"],
        SPACINGS[script],
        np.random.default_rng(0),
        Signature(names, SEAL if signature else None),
        wording.verse,
        wording.lines[0][1],
    )
    return FORMATS[name].lay_out(lines, design).whole


def centres(page):
    return np.array([s.placed().points.mean(axis=0) for s in page.shapes if s.label])


@pytest.mark.parametrize("name", FORMATS)
@given(
    count=st.integers(1, 20),
    script=st.sampled_from(list(SPACINGS)),
    signature=st.sampled_from(["", "墨池", "丙午年春月 書於江南 墨池"]),
)
def test_every_character_lies_on_the_paper_and_clear_of_the_rest(name, count, script, signature):
    half = ("國一鷹小風" * 4)[:count]
    text = f"{half}，{half}" + "，國風" * (name == "spring")
    page = lay_out(name, text, script, signature)
    written = [shape for shape in page.shapes if shape.label and shape.outline]
    wanted = text + signature + "印" * bool(signature) + "福" * (name == "spring")
    assert sorted(s.label for s in written if s.label.isalpha()) == sorted(
        filter(str.isalpha, wanted)
    )

    size = round(12 * page.width), round(12 * page.height)
    sheets = [s for s in page.shapes if s.colour == PAPERS["white"].colour]
    paper = np.max([rasterise(s.placed().placed(12), *size) for s in sheets], axis=0) > 128
    inks = [rasterise(shape.placed().placed(12), *size) for shape in written]
    assert all(ink.any() and paper[ink > 0].all() for ink in inks)
    assert np.sum(inks, axis=0).max() <= 255  # no pixel is covered more than once


def test_spacing_follows_the_script():
    def steps(script):
        return np.diff(centres(lay_out("scroll", "國" * 6 + "\n" + "國" * 6, script))[:6], axis=0)

    regular, clerical, flowing = map(steps, ("regular", "clerical", "semi-cursive"))
    assert clerical[:, 1].min() > 1.1 * regular[:, 1].max()
    assert np.ptp(regular, axis=0).max() < 1e-4
    assert np.ptp(flowing, axis=0).min() > 0.02


def test_a_fan_reads_from_the_right_with_its_characters_towards_the_rim():
    page = lay_out("fan", "清風徐來")
    assert all(a > b for a, b in combinations(centres(page)[:, 0], 2))
    turns = [shape.turn for shape in page.shapes if shape.label]
    assert turns[0] == pytest.approx(-turns[3]) and turns[0] > turns[1] > 0


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("福", "square"),
        ("厚德载物", "hall"),
        ("静夜思\n李白\n床前明月光，疑是地上霜。\n举头望明月，低头思故乡。", "hall"),
        ("子曰：学而时习之，不亦说乎？有朋自远方来，不亦乐乎？", "columns"),
        ("Happy New Year", "rows"),
    ],
)
def test_the_format_suits_the_text(text, name):
    assert find_format(None, text).name == name


@pytest.mark.parametrize("name", ["hall", "columns", "rows"])
def test_an_apostrophe_stays_inside_its_word(name):
    wording = word(FORMATS[name], "It’s‘永’和", "O’Neil")
    assert wording.written.startswith("It's") and wording.written.endswith("O'Neil")
    assert ("永’和" in wording.written) == FORMATS[name].plain
    assert bool(wording.dropped) != FORMATS[name].plain

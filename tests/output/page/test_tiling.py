import numpy as np
import pytest

from bimo import BimoError
from bimo.output.page.png import render
from bimo.output.page.printing import printed
from bimo.output.page.scene import WHITE, Page, Shape, rectangle
from bimo.output.page.tiling import tiled

A4 = (210, 297)


def grey(page):
    """Two pixels to the millimetre."""
    paper = Shape(rectangle(0, 0, page.width, page.height), WHITE)
    return np.asarray(render(Page(page.width, page.height, [paper, *page.shapes]), 50.8))[..., 0]


def test_trimmed_and_overlapped_sheets_make_the_work_again():
    page = Page(370, 544, [printed("永", 0, 80, 370, colour=(0, 0, 0))])
    sheets = [grey(sheet)[20:-20, 20:-20] for sheet in tiled(page, A4)]
    assert len(sheets) == 4
    joined = np.zeros((1088, 740), np.uint8)
    for sheet, (y, x) in zip(sheets, [(0, 0), (0, 360), (534, 0), (534, 360)], strict=True):
        joined[y : y + 554, x : x + 380] = sheet
    assert (joined < 60).mean() > 0.08
    assert ((joined < 60) != (grey(page) < 60)).mean() < 0.001


def test_neighbours_have_the_same_marks_where_they_overlap():
    left, right = map(grey, tiled(Page(370, 270, [printed("永", 0, 0, 20)]), A4))
    ours, theirs = left[30:540, 381:398], right[30:540, 21:38]
    assert ours.min() < 240
    assert np.abs(ours.astype(int) - theirs).max() <= 2


def test_sheets_are_turned_if_that_takes_fewer():
    (sheet,) = tiled(Page(270, 180, [printed("永", 0, 0, 20)]), A4)
    assert sheet.width > sheet.height


def test_there_is_a_limit():
    with pytest.raises(BimoError, match="limit"):
        tiled(Page(5080, 5080, []), A4)

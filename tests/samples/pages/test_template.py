"""The template, from its PDF to the glyphs in a photo of it."""

import string
import sys
from hashlib import sha256

import cv2
import numpy as np
import pytest

import bimo
from bimo.glyph.forms import Forms
from bimo.glyph.ink import cropped, skeleton
from bimo.samples.entries import file_entry
from bimo.samples.folders import pages_of
from bimo.samples.pages import ocr
from bimo.samples.scanning import Scanner, scan_pages
from bimo.text import template

SCALE = 7  # pixels in a millimetre


@pytest.fixture(scope="module")
def sheets(tmp_path_factory):
    """The characters and the picture of each printed page."""
    result = bimo.template(tmp_path_factory.mktemp("blank") / "t.pdf", count=30, latin=True)
    size = template.WIDTH * SCALE, template.HEIGHT * SCALE
    drawn = pages_of([file_entry(result.path)])
    pages = [cv2.resize(page, size, interpolation=cv2.INTER_AREA) for _, page in drawn]
    return list(zip(result.pages, pages, strict=True))


@pytest.fixture
def filled(sheets, Leaf):
    def fill(sheet=0, pen=0.6, size=18, every=1, shift=0, colour=(30, 30, 60), instead=None):
        """A sheet written with a round pen. Lengths are in millimetres."""
        chars, blank = sheets[sheet]
        leaf = Leaf(cv2.convertScaleAbs(blank, alpha=0.85, beta=20), [])
        for n, char in list(enumerate(chars))[::every]:
            bones = np.pad(skeleton(Forms().form(instead or char, size * SCALE)), 10)
            away = cv2.distanceTransform(np.uint8(~bones), cv2.DIST_L2, 5)
            ink = cropped(np.uint8(255 * (pen * SCALE / 2 + 0.5 - away).clip(0, 1)))
            x, y = (np.array(template.box(n)) + template.BOX / 2 + shift) * SCALE
            leaf = leaf.written(char, ink, x, y, colour)
        return leaf

    return fill


def test_samples_keep_the_size_that_they_were_written_at(filled):
    small, large = (scan_pages([("photo", filled(size=n).pixels)], None, Forms()) for n in (10, 20))
    ratios = [b.size / a.size for a, b in zip(small, large, strict=True)]
    assert np.median(ratios) == pytest.approx(1.9, abs=0.12)
    assert np.median([sample.size for sample in large]) == pytest.approx(0.75, abs=0.08)


def test_a_stray_photo_costs_no_template_where_ocr_is_missing(filled, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    ocr._engine.cache_clear()
    pages = [("stray", np.full((99, 99, 3), 200, np.uint8)), ("photo", filled(every=10).pixels)]
    assert len(scan_pages(pages, None, Forms())) == 3
    assert "stray" in caplog.messages[-1] and '"bimo[ocr]"' in caplog.messages[-1]


def scan(leaf, text=None):
    return Scanner(text, Forms()).scan("photo", leaf.pixels)


@pytest.mark.parametrize(
    ("writing", "photo"),
    [
        ({"pen": 0.3}, {"tilt": 8, "keystone": 0.06, "shade": 0.6, "desk": 60}),
        ({"pen": 2}, {"tilt": 184, "shade": 0.4, "desk": 60}),
        ({"every": 3, "colour": (200, 40, 40)}, {"tilt": -80, "keystone": 0.1, "blur": 1.3}),
        ({"size": 23, "shift": 2}, {"tilt": 2}),
        ({"size": 8, "pen": 0.3, "colour": (120, 120, 120)}, {"shade": 0.3}),
    ],
    ids=["fine pen", "thick pen upside down", "partly filled", "over the lines", "small pencil"],
)
def test_a_photo_is_read_and_no_line_is_in_a_glyph(filled, writing, photo):
    leaf = filled(**writing).photographed(**photo)
    assert leaf.marks(scan(leaf)) == ("".join(char for char, _ in leaf.glyphs), "", "")


def test_paper_that_is_not_flat(filled, Leaf):
    leaf = filled()
    y, x = np.indices(leaf.pixels.shape[:2], np.float32)
    bent = cv2.remap(leaf.pixels, x + 12 * np.sin(y / 400), y + 10 * np.sin(x / 350), 1, None, 1)
    for cut, flat in zip(scan(Leaf(bent, [])), scan(leaf), strict=True):
        assert cut.char == flat.char
        assert cut.ink.shape == pytest.approx(flat.ink.shape, abs=12)


@pytest.mark.parametrize("sheet", [1, 2])
def test_letters_digits_and_marks(filled, sheets, sheet):
    cuts = scan(filled(sheet).photographed(tilt=3))
    assert "".join(cut.char for cut in cuts) == sheets[sheet][0]


def test_labels_are_trusted_whatever_is_written_or_typed(filled, sheets):
    samples = scan_pages([("photo", filled(instead="草").pixels)], "另一首詩", Forms())
    assert "".join(s.char for s in samples if not s.doubtful) == sheets[0][0]


def test_an_empty_sheet_and_one_half_in_view_are_named(sheets, filled, Leaf, caplog):
    assert scan(Leaf(sheets[0][1], []).photographed(tilt=5, shade=0.6, desk=40)) == []
    assert "nothing written" in caplog.text
    assert scan(Leaf(filled().pixels[:1200], [])) == []
    assert "not all in view" in caplog.text


@pytest.mark.parametrize(("region", "codec"), [("mainland", "gb2312"), ("taiwan", "cp950")])
@pytest.mark.parametrize("count", template.COUNTS)
def test_the_characters_are_distinct_and_of_their_region(count, region, codec):
    chars = "".join(s.chars for s in template.SHEETS if s.name == f"{region} {count}")
    assert len(set(chars)) == len(chars) == len(chars.encode(codec)) // 2 == count


def test_latin_is_complete(sheets):
    assert set(string.ascii_letters + string.digits + "，。,.") <= set(sheets[1][0] + sheets[2][0])


def test_sheets_that_people_have_printed_keep_their_meaning():
    printed = [s.chars for s in template.SHEETS[:20]], template.MARKERS, template.box(55)
    assert sha256(repr(printed).encode()).hexdigest()[:12] == "4e0909136144"


def test_another_count_is_refused(tmp_path):
    with pytest.raises(bimo.BimoError, match="30, 100 or 300"):
        bimo.template(tmp_path / "t.pdf", count=50)

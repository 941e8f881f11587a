from dataclasses import replace

import numpy as np
import pypdfium2
import pytest

import bimo
from bimo.glyph.forms import Forms
from bimo.samples.sample import Sample
from bimo.style.finding import find_style

STYLE = "zhiyong"
ZOOM = 5  # pixels to the millimetre


@pytest.fixture
def sheet(tmp_path):
    """The result, the first page's pixels, and its searchable text."""

    def make(text, style=STYLE, **options):
        result = bimo.practice(text, style, tmp_path / "s.pdf", **options)
        page = pypdfium2.PdfDocument(result.path.read_bytes())[0]
        pixels = np.asarray(page.render(ZOOM * 25.4 / 72).to_pil().convert("RGB"), int)
        return result, pixels, page.get_textpage().get_text_range()

    return make


def cell(pixels, column):
    """The inside of a cell of 30 mm in the first row of an A4 sheet."""
    x, y = ZOOM * (15 + 30 * column), ZOOM * 22
    return pixels[y + 4 : y + 30 * ZOOM - 4, x + 4 : x + 30 * ZOOM - 4]


@pytest.mark.parametrize(
    ("page", "width", "side"), [("A4", 210, 20), ("A3", 297, 47.5), ("Letter", 215.9, 33)]
)
def test_cells_measure_true(sheet, page, width, side):
    _, pixels, _ = sheet("永", page=page, cell=side, grid="square", copies=0)
    assert pixels.shape[1] == pytest.approx(width * ZOOM, abs=1.1)
    red = np.flatnonzero(pixels[23 * ZOOM, :, 1] < 200)
    lines = red[np.diff(red, prepend=-9) > 2]
    assert len(lines) > 5
    assert np.diff(lines).mean() / ZOOM == pytest.approx(side, abs=0.06)


def test_a_model_is_followed_by_copies_and_empty_cells(sheet):
    _, pale, _ = sheet("永", grid="square")
    _, hollow, _ = sheet("永", grid="square", trace="outline")
    model = cell(pale, 0).max(axis=2) < 100
    assert model.mean() > 0.05
    assert 150 < np.median(cell(pale, 1)[model]) < 230
    assert np.median(cell(hollow, 1)[model]) == 255 and cell(hollow, 1).min() < 180
    assert cell(pale, 5).min() == 255


@pytest.mark.parametrize(
    ("grid", "ruled"),
    [
        ("米字格", {"middle", "diagonal"}),
        ("tian", {"middle"}),
        ("九宮格", {"third"}),
        ("huigong", {"court"}),
    ],
)
def test_each_grid_has_its_own_lines(sheet, grid, ruled):
    lines = cell(sheet("永", grid=grid)[1], 5)[..., 1] < 240
    probes = {
        "middle": lines[2:20, 68:74],
        "third": lines[2:20, 43:49],
        "diagonal": lines[2:20, 2:20],
        "court": lines[22:28, 52:64],
    }
    assert {name for name, probe in probes.items() if probe.any()} == ruled


def test_styles_stand_side_by_side(sheet):
    _, both, _ = sheet("永", [STYLE, "yi-bingshou"])
    for column, style in enumerate([STYLE, "yi-bingshou"]):
        assert np.abs(cell(both, column) - cell(sheet("永", style)[1], 0)).mean() < 2


def test_pinyin_is_printed_and_punctuation_takes_no_cell(sheet):
    result, _, text = sheet("银行，行。还", reading={"还": "hai2"})
    assert (result.chars, result.dropped) == ("银行行还", "，。")
    assert result.pinyin == text.split()[:4] == ["yín", "háng", "xíng", "hái"]


def test_the_small_print_tells_generated_models_from_specimens(sheet):
    assert "All models are generated" in sheet("永和")[2]
    real = Sample.of("永", Forms().form("永", 200), "a test")
    own = replace(find_style(STYLE), name="<my> 😀", samples=[real])
    result, pixels, text = sheet("永和", own)
    assert result.specimens == "永" and "A ring marks a model generated" in text
    dot, ring = (pixels[round(ZOOM * y), round(ZOOM * 43)].max() for y in (24, 57))
    assert dot < 60 and ring > 120


def test_large_characters_have_a_page_each(sheet):
    result, pixels, _ = sheet("永和九", large=True)
    assert result.pages == 3
    assert (
        np.ptp(np.flatnonzero((pixels[25 * ZOOM : 200 * ZOOM].max(axis=2) < 60).any(axis=0)))
        > 100 * ZOOM
    )


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("永😀", {}, "U\\+1F600"),
        ("，。", {}, "all punctuation"),
        ("永", {"page": "B5"}, "page size"),
        ("永", {"grid": "dots"}, "grid"),
        ("永", {"trace": "grey"}, "pale"),
        ("永", {"copies": -1}, "--copies"),
    ],
)
def test_what_cannot_be_made_is_named(tmp_path, text, options, message):
    with pytest.raises(bimo.BimoError, match=message):
        bimo.practice(text, STYLE, tmp_path / "s.pdf", **options)
    assert not list(tmp_path.iterdir())

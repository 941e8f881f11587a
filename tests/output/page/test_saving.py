from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
import resvg_py
from PIL import Image

from bimo.output.page import png
from bimo.output.page.printing import printed
from bimo.output.page.saving import save_pages
from bimo.output.page.scene import WHITE, Page, Shape, circle, rectangle

DPI = 254  # ten pixels to the millimetre


@pytest.fixture(scope="module")
def page():
    shapes = [
        Shape(rectangle(0, 0, 60, 40), WHITE),
        printed("永国g", 4, 2, 16, colour=(0, 0, 0)).moved(turn=0.2),
        Shape(circle(0, 0, 1), (200, 0, 0), 45, 28, 9, pen=1),
        Shape(rectangle(0, 0, 1, 1), (0, 0, 200), 5, 28, 8),
    ]
    return Page(60, 40, shapes)


def pixels(path):
    if path.suffix == ".pdf":
        image = pypdfium2.PdfDocument(path.read_bytes())[0].render(DPI / 72 - 1e-4).to_pil()
    elif path.suffix == ".svg":
        image = Image.open(BytesIO(bytes(resvg_py.svg_to_bytes(svg_path=str(path), dpi=DPI))))
    else:
        image = Image.open(path)
    return np.asarray(image.convert("RGB"), float)


@pytest.mark.parametrize("suffix", [".svg", ".pdf"])
def test_other_renderers_see_what_the_png_shows(page, tmp_path, suffix):
    paths = [tmp_path / "a.png", tmp_path / f"a{suffix}"]
    for path in paths:
        save_pages([page], path, "永", DPI)
    ours, theirs = map(pixels, paths)
    assert ours.shape == theirs.shape == (400, 600, 3)
    assert (ours.min(axis=2) < 128).mean() > 0.08
    assert (np.abs(ours - theirs).max(axis=2) > 128).mean() < 0.003


def test_painting_in_bands_leaves_no_seam(monkeypatch):
    page = Page(30, 30, [Shape(circle(15, 15, 14), (200, 200, 200), grain=3)])
    whole = np.asarray(png.render(page, DPI), int)
    monkeypatch.setattr(png, "BAND", 5000)
    assert np.abs(np.asarray(png.render(page, DPI), int) - whole).max() <= 1


def test_text_stays_text_in_an_svg(page, tmp_path):
    title = '</title><script>&"'
    save_pages([page], tmp_path / "a.svg", title)
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert root[0].text == title
    assert {child.tag.split("}")[1] for child in root} == {"title", "path"}


def test_a_pdf_stores_an_outline_once(page, tmp_path):
    save_pages([page] * 5, tmp_path / "a.pdf", "")
    assert (tmp_path / "a.pdf").read_bytes().count(b"/Subtype /Form") == len(page.shapes)

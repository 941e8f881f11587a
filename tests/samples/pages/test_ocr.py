"""Pages with no text."""

import sys

import pytest

from bimo.errors import BimoError
from bimo.glyph.forms import Forms
from bimo.samples.pages import ocr
from bimo.samples.scanning import Scanner, scan_pages

POEM = "白日依山尽，黄河入海流。欲穷千里目，更上一层楼。"


@pytest.mark.parametrize(("rows", "tilt"), [(False, 3), (True, -3), (True, 180)])
def test_what_is_kept_is_whole_and_right(write_leaf, rows, tilt):
    pytest.importorskip("rapidocr")
    leaf = write_leaf(POEM, rows=rows).photographed(tilt=tilt)
    whole, partial, wrong = leaf.marks(Scanner(None, Forms()).scan("page", leaf.pixels))
    assert len(whole) >= 15
    assert partial == wrong == ""


def test_without_the_extra_its_install_command_is_named(write_leaf, monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    ocr._engine.cache_clear()
    with pytest.raises(BimoError, match=r'--text.*pip install "bimo\[ocr\]"'):
        scan_pages([("page", write_leaf("永").pixels)], None, Forms())

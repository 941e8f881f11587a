from dataclasses import replace

import numpy as np
import pytest

from bimo.errors import BimoError
from bimo.glyph.forms import packaged
from bimo.glyph.raster import rasterise
from bimo.style.file import save_style
from bimo.style.finding import find_style
from bimo.style.scribe import Scribe


def ink(style):
    glyphs = Scribe(style, "taiwan", check=False).draw("永和春風")
    return np.stack([rasterise(glyph.outline.placed(96), 96, 96) for glyph in glyphs]) / 255


def test_a_blend_moves_from_one_style_to_the_other():
    steps = [ink(f"虞世南+邓石如{share}") for share in ("@0", "@25%", "", "@100")]
    gaps = [np.abs(step - ink("邓石如")).mean() for step in steps]
    assert gaps == sorted(gaps, reverse=True) and gaps[-1] < gaps[0] / 5
    assert np.abs(steps[0] - ink("虞世南")).mean() < gaps[0] / 5
    assert [find_style(f"虞世南+邓石如@{n}").script for n in (50, 51)] == ["regular", "clerical"]


def test_a_file_with_a_plus_in_its_name_is_no_blend(tmp_path):
    save_style(replace(find_style("智永"), name="mine"), tmp_path / "a+b.style")
    assert find_style(str(tmp_path / "a+b.style")).name == "mine"


def test_what_cannot_be_blended_is_named(tmp_path):
    save_style(replace(find_style("智永"), forms=packaged("marks")), tmp_path / "a.style")
    with pytest.raises(BimoError, match="zhiyong rests on a font"):
        find_style(f"米芾+{tmp_path / 'a.style'}")
    with pytest.raises(BimoError, match="not 130%"):
        find_style("米芾+智永@130")

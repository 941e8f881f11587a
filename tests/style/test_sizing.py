from dataclasses import replace

import cv2
import numpy as np
import pytest

from bimo.glyph.forms import Forms
from bimo.glyph.ink import cropped, skeleton, stroke_length, stroke_width
from bimo.glyph.raster import rasterise
from bimo.samples.sample import FULL_SIZE, Sample
from bimo.style.file import load_style, save_style
from bimo.style.finding import find_style
from bimo.style.scribe import Scribe

CHARS = "人口山月永和春風國書道露"


def sides(size_of, path):
    """The long sides of a simple and a crowded character, by a hand of these sizes."""
    forms = {char: Forms().form(char, 128) for char in CHARS}
    samples = [Sample(c, cropped(form), "", size=size_of(form)) for c, form in forms.items()]
    save_style(replace(find_style("智永"), samples=samples), path)
    glyphs = Scribe(load_style(path), "taiwan", check=False).draw("木鷹")
    return np.array([np.ptp(glyph.outline.points, axis=0).max() for glyph in glyphs])


def test_a_hand_keeps_its_size_and_its_way_of_varying_it(tmp_path):
    def as_printed(form):
        return FULL_SIZE * max(cropped(form).shape) / 110

    path = tmp_path / "a.style"
    unknown = sides(lambda form: 0, path)
    assert sides(as_printed, path) == pytest.approx(unknown, rel=0.03)
    assert sides(lambda f: 0.9 * as_printed(f), path) == pytest.approx(0.9 * unknown, rel=0.03)
    simple, crowded = sides(lambda f: 0.6 * (stroke_length(f) / 400) ** 0.5, path) / unknown
    assert crowded > 1.2 * simple


def test_a_hairline_hand_is_thickened_to_what_text_sizes_need():
    lines = [cv2.dilate(np.uint8(255) * skeleton(Forms().form(c, 240)), None) for c in CHARS]
    samples = [Sample.of(char, ink, "") for char, ink in zip(CHARS, lines, strict=True)]
    glyphs = Scribe(replace(find_style("智永"), samples=samples), "taiwan").draw("永和春")
    for glyph in glyphs:
        ink = cropped(rasterise(glyph.outline.placed(400), 400, 400))
        assert glyph.specimen and 0.025 < stroke_width(ink) / max(ink.shape) < 0.036

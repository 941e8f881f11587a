from dataclasses import replace

import numpy as np
import pytest

from bimo.glyph.forms import Forms
from bimo.glyph.ink import cropped, stroke_length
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

import numpy as np
import pytest
from PIL import Image

from bimo.api.learn import gather
from bimo.api.sources import Sources
from bimo.engines import load_engine
from bimo.glyph.face import Face
from bimo.glyph.forms import Forms
from bimo.samples.corpus import Master
from bimo.samples.sample import Sample
from bimo.text.common import COMMONEST
from bimo.text.reading import read_text

CHARS = COMMONEST[5::12]


def script_of(samples, forms=None):
    return load_engine("brush").script_of(samples, forms or Forms())


@pytest.mark.parametrize("script", ["regular", "cursive"])
def test_packaged_forms_are_taken_for_their_script(script):
    forms = Forms("mainland", script=script)
    samples = [Sample.of(char, forms.form(char, 160), "") for char in CHARS]
    assert script_of(samples) == script
    assert script_of(samples[:4]) == "regular"


def test_seal_is_found_by_its_forms(shared):
    font = shared / "fonts/yishanbeizhuanti.ttf"
    samples = Master("seal", "", font).samples(CHARS)
    assert script_of(samples, Forms(own=Face.open(font))) == "seal"


@pytest.mark.parametrize(
    ("pages", "script"), [("cao-quan", "clerical"), ("lanting", "semi-cursive")]
)
def test_real_pages_are_taken_for_their_script(shared, pages, script):
    folder = shared / "pages" / pages
    assert gather(folder, Sources(), read_text(folder / "text.txt")).script == script


def test_cursive_samples_are_not_set_aside_for_looking_like_other_print(tmp_path):
    for char in COMMONEST[:60]:
        form = np.pad(Forms(script="cursive").form(char, 160), 8)
        Image.fromarray(255 - form).save(tmp_path / f"{char}.png")
    style = gather(tmp_path, Sources())
    assert style.script == "cursive" and not any(sample.doubtful for sample in style.samples)

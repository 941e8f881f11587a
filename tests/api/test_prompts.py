"""Prompts on the default engine, and the scripts that have forms of their own."""

import numpy as np
import pytest
from PIL import Image

import bimo
from bimo.evaluation.overlap import overlap
from bimo.glyph.face import Face
from bimo.glyph.forms import DATA, Forms
from bimo.style.scribe import Scribe


def drawn(folder, style=None, **options):
    (path,) = bimo.glyphs(style, folder, **options).paths.values()
    return 255 - np.asarray(Image.open(path))


def test_a_prompt_draws_what_its_style_does(tmp_path):
    usual = drawn(tmp_path, "伊秉绶", chars="人")
    assert (drawn(tmp_path, prompt="人字 隶书 伊秉绶") == usual).all()
    assert (drawn(tmp_path, "yi-bingshou", prompt="人字 隶书") == usual).all()
    assert (drawn(tmp_path, prompt="人字 隶书") == drawn(tmp_path, "邓石如", chars="人")).all()


@pytest.mark.parametrize(
    ("prompt", "options", "cause"),
    [
        ("人字 楷书 伊秉绶", {}, "is clerical script"),
        ("人字 伊秉绶", {"style": "米芾"}, "Give one of them"),
        ("人字 苏轼", {}, "not among the built-in"),
        ("人字 篆书", {}, "--script seal --forms"),
        ("人字", {"engine": "zigan"}, "bimo learn --engine zigan"),
        ("人字", {"sampler": "ddpm"}, "Only the calliffusion"),
        (None, {"chars": "人"}, "Name a --style"),
    ],
)
def test_a_prompt_that_cannot_be_met_draws_nothing(prompt, options, cause, tmp_path):
    with pytest.raises(bimo.BimoError, match=cause):
        drawn(tmp_path, prompt=prompt, **options)
    assert not list(tmp_path.iterdir())


def test_cursive_follows_its_own_forms_and_names_what_lacks_one(tmp_path, caplog):
    ink = drawn(tmp_path, prompt="书字 草书")
    cursive, printed = Face.open(DATA / "cursive.ttf").form("書", 256), Forms().form("书", 256)
    assert overlap([ink], [cursive]).iou > 1.3 * overlap([ink], [printed]).iou
    assert "semi-cursive" not in caplog.text
    assert drawn(tmp_path, prompt="你字 草书").any()
    assert "In semi-cursive, for want of a cursive form: 你" in caplog.text


def test_a_seal_font_is_not_asked_for_the_wrong_twin():
    forms = Forms(own=Face.open(DATA / "mainland.ttf"), script="seal")
    assert forms.find("發")[1] == "发"
    assert "髮" not in forms and "，" in forms


def test_a_seal_style_carries_its_forms(shared, tmp_path, quick_learning):
    font, folder = shared / "fonts/JFZSKSealScript_V2.5.ttf", tmp_path / "hand"
    folder.mkdir()
    for char in "永和春国":
        Image.fromarray(255 - Face.open(font).form(char, 160)).save(folder / f"{char}.png")
    with pytest.raises(bimo.BimoError, match="needs a seal font"):
        bimo.learn(folder, tmp_path / "my.style", script="seal")
    scribe = Scribe(
        bimo.learn(folder, tmp_path / "my.style", script="篆书", forms=font).path, "taiwan"
    )
    assert scribe.missing("學你。") == ["你"]
    assert scribe.draw("學")[0].outline

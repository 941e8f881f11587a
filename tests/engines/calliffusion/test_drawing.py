"""The shipped checkpoint, with the real BERT."""

from dataclasses import replace

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

import bimo
from bimo.engines import Manner, Request, load_engine
from bimo.engines.calliffusion.sampling import SAMPLERS
from bimo.engines.calliffusion.weights import BASE, load_checkpoint
from bimo.evaluation.overlap import overlap
from bimo.glyph.forms import Forms
from bimo.glyph.ink import cropped, stroke_width
from bimo.text.common import COMMONEST
from bimo.text.masters import SCRIPTS


def drawn(folder, prompt, **options):
    options = {"style": None, "engine": "calliffusion", "check": False} | options
    paths = bimo.glyphs(output=folder, prompt=prompt, **options).paths
    return [255 - np.asarray(Image.open(path)) for path in paths.values()]


def nearest(ink, chars, forms):
    return max(chars, key=lambda char: overlap([ink], [forms.form(char, 128)]).iou)


def test_the_checkpoint_covers_what_it_promises():
    base = load_checkpoint(BASE)
    assert set(COMMONEST) - set(base.chars) == {"明"}
    assert set(base.hands.values()) == set(SCRIPTS) and len(base.hands) == 16
    assert not base.hands.keys() & {"yan-zhenqing", "liu-gongquan", "yu-shinan"}


def test_a_prompt_chooses_the_character(tmp_path):
    chars, forms = "人中我同", Forms(script="cursive")
    assert [nearest(ink, chars, forms) for ink in drawn(tmp_path, f"{chars} 草书")] == [*chars]


def test_a_prompt_chooses_the_script_and_style(tmp_path):
    (clerical,), (seal,) = (drawn(tmp_path, f"天字 {more}") for more in ("隶书 伊秉绶", "篆书"))
    assert cropped(clerical).shape[1] > 1.5 * cropped(seal).shape[1]
    assert stroke_width(clerical) > 2 * stroke_width(seal)


def test_a_batch_equals_its_items_and_a_seed_differs():
    writer = load_engine("calliffusion").writer(b"", Manner("regular", "zhiyong"))
    requests = [Request("永"), Request("人"), Request("永", 1)]
    together = writer.draw(requests, Forms())
    (alone,) = writer.draw(requests[:1], Forms())
    assert np.abs(together[0] - alone).mean() < np.abs(together[0] - together[2]).mean() / 3


def test_the_papers_sampler_draws_the_character(tmp_path, monkeypatch):
    assert (SAMPLERS["ddpm"].steps, SAMPLERS["ddpm"].guidance) == (1000, 1)
    monkeypatch.setitem(SAMPLERS, "ddpm", replace(SAMPLERS["ddpm"], steps=40))
    (ink,) = drawn(tmp_path, "中字 草书", sampler="ddpm")
    assert nearest(ink, "人中我同", Forms(script="cursive")) == "中"


def test_a_simplified_character_is_drawn_traditional_and_named(tmp_path, caplog):
    assert (drawn(tmp_path, "国字")[0] == drawn(tmp_path, "國字")[0]).all()
    assert (tmp_path / "国.png").exists() and caplog.text.count("国→國") == 1


@pytest.mark.parametrize(
    ("prompt", "cause"),
    [
        ("明字 隶书", "not 明 .*bimo learn .*default engine"),
        ("人a", "not a "),
        ("齉字", "BERT's vocabulary lacks 齉.*default engine"),
        ("人字 颜真卿", "does not know the style 颜真卿"),
        ("人字 草书 伊秉绶", "in clerical script"),
    ],
)
def test_what_it_does_not_know_is_never_drawn(prompt, cause, tmp_path):
    with pytest.raises(bimo.BimoError, match=cause):
        drawn(tmp_path, prompt)
    assert not list(tmp_path.iterdir())


def test_what_a_script_lacks_and_what_goes_unchecked_are_named(tmp_path, caplog):
    assert len(drawn(tmp_path, "你好 篆书", check=True)) == 1
    assert "in seal script, and not 你" in caplog.text and "to compare: 好" in caplog.text


def test_it_writes_a_line_of_verse(tmp_path):
    result = bimo.write("白日依山尽", "王羲之", tmp_path / "line.svg", engine="calliffusion")
    assert result.count == 5
    with pytest.raises(bimo.BimoError, match="not 床"):
        bimo.write("床前月光", "行书", tmp_path / "other.svg", engine="calliffusion")


@pytest.fixture(scope="module")
def ming(tmp_path_factory, write_hand):
    folder = write_hand(tmp_path_factory.mktemp("lora") / "one", "明", slant=0, bolder=3)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bimo.engines.calliffusion.teaching.STEPS", 100)
        options = {"engine": "calliffusion", "script": "楷书", "master": "柳公权"}
        return bimo.learn(folder, folder.parent / "ming.style", **options).path


def test_one_image_teaches_a_character_in_other_styles(ming, tmp_path):
    (taught,), (clerical,), (running,) = (
        drawn(tmp_path, f"明字 {more}", style=ming) for more in ("", "邓石如", "傅山")
    )
    assert overlap([taught], [Forms().form("明", 128)]).iou > 0.55
    assert nearest(clerical, "明時的同", Forms()) == "明"
    wide, narrow = (np.divide(*cropped(ink).shape[::-1]) for ink in (clerical, running))
    assert wide > 1.15 * narrow


def test_known_characters_are_as_they_were(ming, tmp_path):
    assert (drawn(tmp_path, "永字 隶书", style=ming)[0] == drawn(tmp_path, "永字 隶书")[0]).all()


def test_a_lone_letter_is_taught_and_a_seal_font_says_its_terms(tmp_path, write_hand, monkeypatch):
    monkeypatch.setattr("bimo.engines.calliffusion.teaching.STEPS", 1)
    folder = write_hand(tmp_path / "one", "a", bolder=3)
    style = bimo.learn(folder, tmp_path / "a.style", engine="calliffusion", script="seal").style
    assert [sample.char for sample in style.samples] == ["a"]
    bimo.font(style, tmp_path / "Seal.ttf", chars="人", check=False)
    assert "Open Font License" in " ".join(map(str, TTFont(tmp_path / "Seal.ttf")["name"].names))


@pytest.mark.parametrize(("chars", "cause"), [("齉", "vocabulary"), (COMMONEST[:11], "up to 10")])
def test_what_it_cannot_learn_is_refused(chars, cause, tmp_path, write_hand):
    with pytest.raises(bimo.BimoError, match=cause):
        bimo.learn(write_hand(tmp_path / "one", chars), tmp_path / "a.style", engine="calliffusion")

import json
from dataclasses import replace

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

import bimo
from bimo.engines.zigan import images
from bimo.glyph.forms import DATA
from bimo.glyph.raster import rasterise
from bimo.progress import listening
from bimo.style.file import load_style, save_style
from bimo.style.scribe import Scribe

CHARS = "永和春風國人書道"
OPTIONS = {"engine": "zigan", "preset": "tiny", "forms": DATA / "mainland.ttf"}


@pytest.fixture(scope="module")
def hand(tmp_path_factory, write_hand):
    return write_hand(tmp_path_factory.mktemp("zigan") / "hand", CHARS, slant=0, bolder=3)


@pytest.fixture(scope="module")
def style(hand):
    return bimo.learn(hand, hand.parent / "my.style", **OPTIONS).path


def test_its_style_is_used_like_any_other(style, tmp_path):
    assert (load_style(style).engine, load_style(style).preset) == ("zigan", "tiny")
    assert [path.name for path in style.parent.glob(".*")] == []
    paths = bimo.glyphs(style, tmp_path, chars="口国", check=False).paths
    small, large = ((np.asarray(Image.open(path)) < 128).any(1).sum() for path in paths.values())
    assert 60 < small < 0.85 * large
    bimo.font(style, tmp_path / "My.ttf", chars="天地")
    assert {ord("天"), ord("，")} <= TTFont(tmp_path / "My.ttf").getBestCmap().keys()
    assert bimo.write("天地人", style, tmp_path / "work.svg", check=False).count == 3


def test_seed_and_weight_change_the_drawing(style):
    def ink(**options):
        (glyph,) = Scribe(style, "mainland", check=False, **options).draw("天")
        return rasterise(glyph.outline.placed(128), 128, 128) / 255

    assert ink(weight=0.7).sum() < 0.9 * ink().sum() < 0.8 * ink(weight=1.3).sum()
    assert np.abs(ink(seed=1) - ink()).sum() > 20


def test_learning_resumes_to_the_same_weights(hand, style, tmp_path):
    steps = []

    def listen(label, done, total):
        if label == "learning the hand":
            steps.append(done)
            if steps == [0, 1, 2, 3]:
                raise KeyboardInterrupt

    with listening(listen):
        with pytest.raises(KeyboardInterrupt):
            bimo.learn(hand, tmp_path / "my.style", **OPTIONS)
        resumed = bimo.learn(hand, tmp_path / "my.style", **OPTIONS)
    assert steps[:6] == [0, 1, 2, 3, 1, 2]  # the first step is always saved
    assert resumed.style.weights == load_style(style).weights


def test_a_stale_style_is_learned_again_with_its_preset(style, tmp_path):
    save_style(replace(load_style(style), base="other", weights=b""), tmp_path / "old.style")
    assert Scribe(tmp_path / "old.style", "mainland").style.weights == load_style(style).weights


def test_attention_is_drawn_over_glyphs(style, tmp_path):
    sheet = np.asarray(Image.open(bimo.attention(style, tmp_path / "a.png", chars="永天")), int)
    rows = np.split(sheet, 5)
    assert [bool(np.ptp(row, axis=2).any()) for row in rows] == [False, False, True, True, False]
    assert [bool(cell.min() < 100) for cell in np.split(rows[4], 2, axis=1)] == [True, False]
    with pytest.raises(bimo.BimoError, match="--engine zigan"):
        bimo.attention("颜真卿", tmp_path / "b.png")


def test_train_keeps_a_log_and_starts_from_tw_sung(hand, tmp_path):
    try:
        images.song()
    except bimo.BimoError:
        pytest.skip("needs TW-Sung")
    path = bimo.train("zigan", hand, tmp_path, preset="tiny")
    *_, first, last = map(json.loads, (tmp_path / "log.jsonl").read_text().splitlines())
    assert last["losses"]["generators"] < first["losses"]["generators"]
    assert load_style(path).forms is None
    assert Scribe(path, "taiwan").forms.own.name == images.SONG


def test_what_it_lacks_is_named_before_any_learning(hand, tmp_path, monkeypatch):
    with pytest.raises(bimo.BimoError, match="Did you mean no-style"):
        bimo.learn(hand, tmp_path / "my.style", engine="zigan", preset="nostyle")
    with pytest.raises(bimo.BimoError, match="no presets"):
        bimo.learn(hand, tmp_path / "my.style", preset="small")
    monkeypatch.setattr(images, "SONG", "absent.ttf")
    images.song.cache_clear()
    with pytest.raises(bimo.BimoError, match=r"fonts-cns11643-sung.*--forms"):
        bimo.learn(hand, tmp_path / "my.style", engine="zigan")

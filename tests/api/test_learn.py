from dataclasses import replace

import numpy as np
import pytest

import bimo
from bimo.evaluation.overlap import overlap
from bimo.glyph.forms import Forms
from bimo.glyph.raster import rasterise
from bimo.samples.folders import read_folder
from bimo.style.file import load_style, save_style
from bimo.style.finding import find_style
from bimo.style.scribe import Scribe


def test_a_hand_is_learned_and_draws_characters_it_never_saw(tmp_path, write_hand):
    taught = write_hand(tmp_path / "taught", "永和春風國人書道天地")
    unseen = read_folder(write_hand(tmp_path / "unseen", "花草林海明清"))
    result = bimo.learn(taught, tmp_path / "a.style")
    assert len(result.trial.chars) == 1
    assert result.trial.drawn.iou > result.trial.printed.iou

    glyphs = Scribe(result.path, "taiwan").draw([s.char for s in unseen] + ["永"])
    assert [glyph.specimen for glyph in glyphs] == [False] * 6 + [True]
    real = [s.ink for s in unseen]
    drawn = overlap([rasterise(g.outline.placed(256), 256, 256) for g in glyphs[:6]], real)
    printed = overlap([Forms().form(s.char, 256) for s in unseen], real)
    assert drawn.iou > printed.iou + 0.2
    assert drawn.ink == pytest.approx(1, abs=0.15)


def test_one_sample_is_enough_and_learning_repeats(tmp_path, write_hand, quick_learning):
    folder = write_hand(tmp_path / "one", "永")
    first, again, other = (
        bimo.learn(folder, tmp_path / name / "a.style", seed=seed)
        for name, seed in (("a", 0), ("b", 0), ("c", 1))
    )
    assert first.trial is None
    assert first.path.read_bytes() == again.path.read_bytes()
    assert first.style.weights != other.style.weights


def test_an_existing_style_is_not_replaced_unasked(tmp_path, write_hand):
    (tmp_path / "a.style").write_text("mine")
    with pytest.raises(bimo.BimoError, match="--force"):
        bimo.learn(write_hand(tmp_path / "one", "永"), tmp_path / "a.style")
    assert (tmp_path / "a.style").read_text() == "mine"


def test_a_style_outlives_its_base(tmp_path, write_hand, quick_learning, caplog):
    result = bimo.learn(write_hand(tmp_path / "two", "永和"), tmp_path / "a.style")
    save_style(replace(result.style, base="an earlier one", weights=b"of no use"), result.path)
    assert find_style(result.path).weights == result.style.weights
    assert "Learning it again" in caplog.text
    kept = load_style(result.path)
    assert kept.base == result.style.base
    for before, after in zip(result.style.samples, kept.samples, strict=True):
        assert before.char == after.char and np.array_equal(before.ink, after.ink)

import json
import shutil
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bimo.api.review import printed_form
from bimo.engines import load_engine
from bimo.errors import BimoError
from bimo.glyph.forms import Forms
from bimo.glyph.ink import cropped, stroke_width
from bimo.glyph.outline import Glyph
from bimo.glyph.raster import rasterise
from bimo.output.page.scene import joined, rectangle
from bimo.progress import listening
from bimo.style.decisions import Decision, decision_of, stamp
from bimo.style.file import load_decisions, load_style, save_decisions, save_style
from bimo.style.finding import find_style, locate
from bimo.style.scribe import Scribe

VERSION_1 = Path(__file__).with_name("data") / "version-1.style"
"""Printed forms as samples and decisions, with weights that fit no model. Never save it again."""


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(VERSION_1, tmp_path))


def accepted(char):
    return Decision(printed_form(char, Forms()))


def ink(glyph, side=300):
    return rasterise(glyph.outline.placed(side), side, side)


def stamps(decisions):
    return {char: stamp(decision) for char, decision in decisions.items()}


def test_a_file_of_version_1_opens_whole_after_the_base_model_changes(path, quick_learning):
    before = load_style(path)
    for style in (find_style(path), load_style(path)):
        assert style.base == load_engine("brush").base_id() != before.base
        assert (style.name, style.region, style.seed) == ("version-1", "taiwan", 3)
        assert [(s.char, s.doubtful) for s in style.samples] == [
            (c, c == "宇") for c in "天地玄黃宇"
        ]
        for sample, old in zip(style.samples, before.samples, strict=True):
            assert np.array_equal(sample.ink, old.ink)
        assert {c: (d.kind, d.weight, d.size) for c, d in style.decisions.items()} == {
            "永": ("accepted", 1, 1),
            "和": ("redrawn", 1.2, 0.9),
            "龍": ("replaced", 1, 1),
        }
        assert stamps(style.decisions) == stamps(before.decisions)
        assert np.array_equal(style.decisions["龍"].image, before.decisions["龍"].image)
    for glyph in Scribe(path, "taiwan").draw("永和龍"):
        assert np.array_equal(ink(glyph), ink(before.decisions[glyph.char].glyph))
    drawn, form = ink(before.decisions["永"].glyph, 160) > 127, Forms().form("永", 160) > 127
    assert (drawn & form).sum() / (drawn | form).sum() > 0.9


def test_a_decision_made_during_relearning_is_kept_with_the_new_weights(path, quick_learning):
    def decide_once(*_):
        if "年" not in load_decisions(path):
            save_decisions(path, {"年": accepted("年")}, {"年": ""})

    with listening(decide_once):
        style = find_style(path)
    saved = load_style(path)
    assert set(style.decisions) == set(saved.decisions) == set("永和龍年")
    assert saved.weights == style.weights != b"stale"


def test_a_copy_of_a_built_in_style_takes_its_new_weights(path):
    master = load_style(locate("mi-fu"))
    save_style(replace(master, base="old", weights=b"", decisions={"永": accepted("永")}), path)
    style = find_style(path)
    assert (style.weights, list(style.decisions)) == (master.weights, ["永"])


def test_decisions_save_to_the_same_bytes_and_leave_the_rest_alone(path):
    save_style(load_style(path), path)
    once = path.read_bytes()
    save_style(load_style(path), path)
    assert path.read_bytes() == once
    save_decisions(path, {"年": (new := accepted("年"))}, {"年": ""})
    save_decisions(path, {"年": None}, {"年": stamp(new)})
    assert path.read_bytes() == once


def test_a_change_to_a_decision_that_was_not_seen_is_refused(path):
    before = path.read_bytes()
    with pytest.raises(BimoError, match=r"^永 was changed elsewhere"):
        save_decisions(path, {"年": accepted("年"), "永": None}, {"年": "", "永": ""})
    assert path.read_bytes() == before


def test_processes_lose_none_of_each_others_decisions(path):
    chars = "春夏秋冬東南西北金木水火土日月星風雲雷電"
    with ProcessPoolExecutor(3, get_context("spawn")) as pool:
        changes, seen = [{c: accepted(c)} for c in chars], [{c: ""} for c in chars]
        list(pool.map(save_decisions, [path] * len(chars), changes, seen))
    assert set(load_decisions(path)) == set(chars + "永和龍")


@pytest.mark.parametrize(
    "contours", [[], [[0, 0, 1, 1]], [[0, 0, 1, 1, 1]], [[0, 0, 1, 1, 0, float("nan")]], 7, ["a"]]
)
def test_a_malformed_outline_is_refused_by_name(path, contours):
    with ZipFile(VERSION_1) as source, ZipFile(path, "w") as target:
        record = {"kind": "accepted", "glyph": {"contours": contours, "specimen": False}}
        for name in source.namelist():
            target.writestr(name, json.dumps(record) if "6C38" in name else source.read(name))
    with pytest.raises(BimoError, match=r"version-1\.style is not a style file"):
        load_style(path)


@given(st.sampled_from("一永國鷹"), st.floats(0.6, 1.4), st.floats(0.7, 1.1))
def test_weight_and_size_do_what_they_say_and_never_pile_up(char, weight, size):
    plain = accepted(char)
    adjusted = plain.adjusted(weight, size)
    before, after = ink(plain.glyph), ink(adjusted.glyph)
    assert stroke_width(after) / stroke_width(before) == pytest.approx(weight * size, abs=0.1)
    assert max(cropped(after).shape) / max(cropped(before).shape) == pytest.approx(size, abs=0.06)
    reread = decision_of(char, json.loads(json.dumps(adjusted.record())))
    assert stamp(reread) == stamp(adjusted)
    assert stamp(reread.adjusted(1, 1)) == stamp(plain)


def test_thinning_spares_a_hairline_that_is_narrower_than_the_change():
    broad, hairline = rectangle(0.1, 0.1, 0.9, 0.3), rectangle(0.1, 0.7, 0.9, 0.72)
    thinned = ink(Decision(Glyph("二", joined([broad, hairline]))).adjusted(0.5).glyph) > 127
    assert thinned[:150, 150].sum() < 0.8 * 60
    assert thinned[150:, 45:255].any(axis=0).all()

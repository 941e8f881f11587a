import json
import shutil

import pytest
from filelock import FileLock

import bimo
from bimo.api.benchmark import _jobs
from bimo.evaluation.benchmark.quoted import TABLES
from bimo.evaluation.benchmark.rows import Method, method_of


@pytest.fixture
def data(tmp_path, write_hand):
    for style, slant in (("yan-zhenqing", 0.1), ("yu-shinan", 0.3)):
        write_hand(tmp_path / "data" / style / "test", "的是有", slant)
        write_hand(tmp_path / "data" / style / "shots-1", "永", slant)
    return tmp_path / "data"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def test_ablations_run_on_one_style_unless_another_is_named(data, out):
    jobs = _jobs(data, out, [], [])
    assert len(jobs) == 2 * 8 + 7 and ("yu-shinan", "zigan-100-no-cam") not in jobs
    assert _jobs(data, out, ["zigan-100-zi2zi"], []) == [("yan-zhenqing", "zigan-100-zi2zi")]
    assert len(_jobs(data, out, ["zigan-100-zi2zi"], ["yu-shinan"])) == 1
    assert method_of("zigan-100-no-cam") == Method("zigan", 100, "no-cam")
    assert method_of("zigan-200") == Method("zigan", 200, "small")


def test_rows_are_added_to_a_folder_and_not_made_twice(data, out, trained):
    first = bimo.benchmark(data, out, rows="source", metrics="iou")
    glyph = out / "yu-shinan" / "source" / "glyphs" / "有.png"
    made = glyph.stat().st_mtime_ns
    rows = ["source", "source-thickened"]
    second = bimo.benchmark(data, out, rows=rows, metrics="top1,iou", recogniser=trained.path)
    plain, thick = (second.rows[row]["yu-shinan"] for row in rows)
    assert glyph.stat().st_mtime_ns == made and plain["top1"] is not None
    assert plain["iou"] == first.rows["source"]["yu-shinan"]["iou"]
    assert thick["ink"] > 1.3 * plain["ink"]
    text = second.table.read_text("utf-8")
    assert "Mean of 2 styles" in text and "0.408 / 0.592" in text and "liu-gongquan" not in text
    assert json.loads((out / "results.json").read_text("utf-8"))["measured"] == second.rows
    assert (out / "results.png").exists()


def test_a_learned_row_keeps_its_style_and_one_that_fails_stops_no_other(data, out, quick_learning):
    rows = ["brush-1", "brush-10", "source"]
    result = bimo.benchmark(data, out, rows=rows, styles="yu-shinan", metrics="iou")
    assert result.failed == ["yu-shinan/brush-10"] and list(result.rows) == ["source", "brush-1"]
    record = result.rows["brush-1"]["yu-shinan"]
    assert record["glyphs"] == 3 and record["iou"] > 0.1 and "learning_seconds" in record
    assert (out / "yu-shinan" / "brush-1" / "hand.style").exists()


def test_another_projects_glyphs_make_a_row_and_real_features_are_kept(data, out):
    shutil.copytree(data / "yu-shinan" / "test", out / "yu-shinan" / "theirs" / "glyphs")
    record = bimo.benchmark(data, out, rows="theirs", metrics="iou,fid").rows["theirs"]["yu-shinan"]
    assert record["iou"] == 1 and record["fid"] < 0.01
    assert len(list(out.glob("yu-shinan/features-*.npy"))) == 1
    assert list(bimo.benchmark(data, out, run=False).rows) == ["theirs"]


def test_a_row_that_another_process_is_at_is_left_to_it(data, out):
    with FileLock(out / "yu-shinan" / "source" / "lock"):
        result = bimo.benchmark(data, out, rows="source", metrics="iou")
    assert list(result.rows["source"]) == ["yan-zhenqing"] and not result.failed


def test_a_test_character_among_the_shots_is_refused(data, out, write_hand):
    write_hand(data / "yu-shinan" / "shots-10", "山有")
    with pytest.raises(bimo.BimoError, match="shots-10 has the test's 有"):
        bimo.benchmark(data, out, metrics="iou")
    assert not out.exists()


def test_mistakes_are_named(data, out):
    bimo.benchmark(data, out, rows="source", metrics="iou")
    cases = {"mean source": {"rows": "sorce"}, "no style": {"styles": "x"}, "seed": {"seed": 1}}
    for message, options in cases.items():
        with pytest.raises(bimo.BimoError, match=message):
            bimo.benchmark(data, out, metrics="iou", **options)


def test_the_quoted_means_are_the_papers():
    iou, top1 = (sum(scores) / 3 for scores in TABLES["ZiGAN", 100])
    assert (iou, top1) == pytest.approx((0.363, 0.675), abs=5e-4)

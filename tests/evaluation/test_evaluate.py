import json
import runpy
import shutil
import sys

import pytest
from PIL import Image, ImageFilter, ImageOps

import bimo
from bimo.glyph.forms import DATA

PLAIN = "iou,ssim,l1"


@pytest.fixture
def truth(corpus):
    return corpus / "regular" / "hand-0"


@pytest.fixture
def copy(truth, tmp_path):
    return shutil.copytree(truth, tmp_path / "copy")


def test_iou_and_ink_are_those_of_the_outside_judge(shared, tmp_path, write_hand):
    judge = runpy.run_path(str(shared.parent / "tools" / "judge.py"))
    truth = write_hand(tmp_path / "truth", "永一國鬱心卜")
    drawn = write_hand(tmp_path / "drawn", "永一國鬱心", slant=0.1, bolder=3)
    for path in drawn.iterdir():
        Image.open(path).resize((333, 301)).filter(ImageFilter.GaussianBlur(3)).save(path)
    real = judge["read_folder"](truth)
    font = DATA / "taiwan.ttf"
    sets = {drawn: judge["read_folder"](drawn), font: judge["read_font"](font, list(real))}
    for source, made in sets.items():
        pairs = [(judge["mask"](made[char]), judge["mask"](real[char])) for char in made]
        iou = sum((a & b).sum() / (a | b).sum() for a, b in pairs) / len(real)
        ink = sum(a.sum() for a, _ in pairs) / sum(b.sum() for _, b in pairs)
        scores = bimo.evaluate(source, truth, metrics="iou")
        assert (scores.iou, scores.ink) == pytest.approx((iou, ink), abs=1e-9)


def test_the_truth_scores_perfectly_against_itself(truth, copy, trained):
    scores = bimo.evaluate(copy, truth, recogniser=trained.path)
    assert (scores.iou, scores.ink, scores.ssim, scores.l1) == pytest.approx((1, 1, 1, 0))
    assert scores.fid < 0.01 and scores.fid_samples == (8, 8) and "2048" in scores.fid_layer
    assert scores.top1 == scores.top1_truth >= 0.75 and scores.top1_held_out >= 0.75
    assert len(scores.summary().splitlines()) == 6


def test_a_table_may_label_the_images(truth, copy):
    images = [(path, f"scan{n}.png") for n, path in enumerate(sorted(copy.iterdir()))]
    rows = [f"{path.rename(copy / name).name},{path.stem}" for path, name in images]
    (copy / "labels.csv").write_text("\n".join(["file,char", *rows]), "utf-8")
    assert bimo.evaluate(copy, truth, metrics="iou").iou == pytest.approx(1)


def test_absent_blank_and_damaged_glyphs_are_named_and_count_as_the_worst(
    truth, copy, trained, tmp_path, caplog
):
    (copy / "人.png").unlink()
    (copy / "有.png").unlink()
    (copy / "的.png").write_text("damaged")
    Image.new("L", (64, 64), 255).save(copy / "是.png")
    sheet = tmp_path / "sheet.png"
    scores = bimo.evaluate(
        copy, truth, metrics=f"{PLAIN},top1", recogniser=trained.path, sheet=sheet
    )
    assert (scores.glyphs, scores.missing, set(scores.missing_chars)) == (4, 4, set("人有的是"))
    assert (scores.iou, scores.ssim, scores.l1) == pytest.approx((0.5, 0.5, 0.5))
    assert 0 < scores.top1 <= 0.5 and "U+4EBA" in caplog.text
    assert Image.open(sheet).convert("L").getextrema()[0] < 30


def test_margins_names_and_polarity_do_not_matter(truth, copy):
    for path in list(copy.iterdir()):
        picture = ImageOps.expand(Image.open(path), (5, 40, 70, 0), 255)
        ImageOps.invert(picture).convert("RGB").save(copy / f"uni{ord(path.stem):04X}.bmp")
        path.unlink()
    assert bimo.evaluate(copy, truth, metrics="iou").iou == 1


def test_characters_unknown_to_the_recogniser_are_named(tmp_path, write_hand, trained):
    hand = write_hand(tmp_path / "hand", "人有永", 0, 3)
    scores = bimo.evaluate(hand, hand, metrics="top1", recogniser=trained.path)
    assert (scores.top1, scores.top1_unknown_chars) == (1, "永")


def test_scores_that_lack_a_model_say_how_to_get_it(truth, monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    scores = bimo.evaluate(truth, truth)
    assert scores.iou == 1 and scores.top1 is None and scores.fid is None
    assert "bimo recogniser" in scores.not_scored["top1"]
    assert "hf download" in scores.not_scored["fid"]
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    monkeypatch.setitem(sys.modules, "platformdirs", None)
    reasons = bimo.evaluate(truth, truth).not_scored
    assert ["bimo[evaluate]" in reasons[metric] for metric in ("top1", "fid")] == [True, True]


def test_bad_input_is_refused(truth, tmp_path, write_hand):
    other = write_hand(tmp_path / "other", "永")
    Image.new("L", (9, 9), 255).save(write_hand(tmp_path / "blank", "永") / "山.png")
    (tmp_path / "empty").mkdir()
    cases = {
        "--truth": (truth, None, {}),
        "no file or folder": (tmp_path / "gone", truth, {}),
        "no folder": (truth, tmp_path / "gone", {}),
        "no images named": (tmp_path / "empty", truth, {}),
        "not a font": (other / "永.png", truth, {}),
        "no glyph for any": (other, truth, {"metrics": "iou"}),
        "山.png is blank": (other, tmp_path / "blank", {}),
        "Did you mean ssim": (truth, truth, {"metrics": "sim"}),
        "must end in .png": (truth, truth, {"sheet": tmp_path / "sheet.doc"}),
        "no file .*gone": (truth, truth, {"recogniser": tmp_path / "gone"}),
        "draws its own": (truth, truth, {"engine": "brush"}),
    }
    for message, (glyphs, real, options) in cases.items():
        with pytest.raises(bimo.BimoError, match=message):
            bimo.evaluate(glyphs, real, **options)


def test_the_command_prints_json(command, truth):
    result = command(
        "evaluate", DATA / "taiwan.ttf", "--truth", truth, "--json", "--metrics", "iou"
    )
    scores = json.loads(result.stdout)
    assert 0.5 < scores["iou"] < 1 and scores["ink"] < 1 and scores["missing"] == 0

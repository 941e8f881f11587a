"""Pages with their text."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bimo.errors import BimoError
from bimo.glyph.forms import Forms
from bimo.glyph.ink import cropped, skeleton
from bimo.samples.scanning import Scanner
from bimo.text.charsets import charset, is_han
from bimo.text.conversion import convert

POEM = "春眠不覺曉，處處聞啼鳥。夜來風雨聲，花落知多少。一去二三里，煙村四五家。"
BARE = "".join(filter(is_han, POEM))
BLUE, RED = (30, 40, 140), (200, 50, 45)


def scan(leaf, text=POEM):
    return Scanner(text, Forms()).scan("page", leaf.pixels)


@pytest.mark.parametrize(
    ("writing", "photo"),
    [
        ({}, {}),
        ({"step": 0.92, "pitch": 1.1, "wobble": 0.02}, {"tilt": -3}),
        ({"rows": True, "lined": (110, 140, 200), "colour": BLUE, "pitch": 1.05}, {"shade": 0.5}),
        ({"rows": True, "squared": (50, 50, 50), "pitch": 1.2, "step": 1.2}, {"keystone": 0.03}),
        ({"squared": RED, "pitch": 1.2, "step": 1.2}, {"tilt": 12, "desk": 50, "shade": 0.4}),
        ({"paper": (35, 35, 38), "colour": (215, 210, 195), "lined": (150, 150, 140)}, {}),
        ({"paper": (190, 35, 30)}, {"shade": 0.3}),
        ({"colour": RED}, {}),
        ({"size": 28, "rows": True}, {"blur": 0.5}),
    ],
    ids=["plain", "tight", "lined", "squared", "desk", "rubbing", "red paper", "red ink", "small"],
)
def test_every_character_is_cut_whole(write_leaf, writing, photo):
    leaf = write_leaf(POEM if writing.get("rows") else BARE, **writing).photographed(**photo)
    assert leaf.marks(scan(leaf)) == (BARE, "", "")


@pytest.mark.parametrize("rows", [False, True])
@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_page_may_lie_any_way_up(write_leaf, rows, turns):
    leaf = write_leaf(BARE[:16], rows=rows).photographed(tilt=90 * turns)
    assert leaf.marks(scan(leaf)) == (BARE[:16], "", "")


@pytest.mark.parametrize(("page", "rows"), [("寧靜致遠", False), ("遠致靜寧", True), ("寧", False)])
def test_a_few_large_characters(write_leaf, page, rows):
    leaf = write_leaf(page, rows=rows, each=len(page), size=220)
    assert leaf.marks(scan(leaf, "寧靜致遠")) == ("寧靜致遠"[: len(page)], "", "")


@settings(max_examples=20)
@given(st.integers(0, 15), st.sampled_from(["", "{}書", "書"]))
def test_a_missing_extra_or_other_character_shifts_no_label(write_leaf, place, edit):
    page = BARE[:place] + edit.format(BARE[place]) + BARE[place + 1 : 16]
    leaf = write_leaf(page, size=40)
    assert leaf.marks(scan(leaf)) == (page.replace("書", ""), "", "")


def test_a_blotted_character_is_set_aside_and_a_missing_one_named(write_leaf, caplog):
    leaf = write_leaf(BARE.replace("花", ""))
    cv2.circle(leaf.pixels, np.int32(leaf.glyphs[12][1].mean(0)).tolist(), 22, (35, 32, 34), -1)
    scanner = Scanner(POEM, Forms())
    cuts = scanner.scan("page", leaf.pixels)
    scanner.finish()
    assert leaf.marks(cuts) == (BARE.replace("花", "").replace("風", ""), "", "")
    assert "Set aside on page, as damaged or unsure: 風." in caplog.messages
    assert "In the text, but not found on a page: 花." in caplog.messages


def test_seals_and_ruling_leave_no_trace(write_leaf):
    clean = scan(write_leaf(BARE, pitch=1.1))
    leaf = write_leaf(BARE, pitch=1.1, squared=(90, 90, 90))
    seal = np.full_like(leaf.pixels, 255)
    cv2.circle(seal, (200, 250), 90, (250, 90, 80), 7)
    leaf.pixels[:] = cv2.multiply(leaf.pixels, seal, scale=1 / 255)
    for cut, truth in zip(scan(leaf), clean, strict=True):
        assert np.abs(cut.corners - truth.corners).max() <= 2
        assert int(cut.ink.sum()) == pytest.approx(int(truth.ink.sum()), rel=0.08)


def test_a_traditional_page_is_labelled_as_written(write_leaf, caplog):
    leaf, scanner = write_leaf(BARE), Scanner(convert(POEM, "simplified"), Forms())
    cuts = scanner.scan("page", leaf.pixels)
    scanner.finish()
    assert leaf.marks(cuts) == (BARE, "", "")
    assert "覺 for 觉" in caplog.text


def test_a_line_may_be_practised_again(write_leaf):
    leaf = write_leaf(BARE[:10] * 3, each=10)
    assert leaf.marks(scan(leaf)) == (BARE[:10] * 3, "", "")


def test_pages_are_found_in_a_long_text_in_any_order(write_leaf):
    common = [c for c in charset("standard")[:3500:7] if c.encode("cp950", "ignore")]
    text = "".join(np.random.default_rng(0).choice(common, 8000))
    scanner = Scanner(text, Forms())
    for start in (7000, 7016, 20):
        leaf = write_leaf(text[start : start + 16], size=48)
        assert leaf.marks(scanner.scan("page", leaf.pixels)) == (text[start : start + 16], "", "")


def test_another_text_labels_nothing(write_leaf, caplog):
    other = "白日依山盡黃河入海流欲窮千里目更上一層樓空山不見人但聞人語響"
    assert scan(write_leaf(BARE), other) == []
    assert "no writing could be read as any passage of the text" in caplog.text


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 3), (40, 40), (500, 400)])
@pytest.mark.parametrize("noise", [0, 255])
def test_a_picture_without_writing_is_named(Leaf, shape, noise, caplog):
    pixels = 255 - np.random.default_rng(0).integers(noise + 1, size=(*shape, 3), dtype=np.uint8)
    assert scan(Leaf(pixels, [])) == []
    assert "Left out: page" in caplog.text


def test_the_long_strokes_of_a_fine_pen_are_not_taken_for_ruling(write_leaf):
    def fine(char, size):
        return cropped(cv2.dilate(255 * np.uint8(skeleton(Forms().form(char, size))), None))

    leaf = write_leaf("十年中", fine, rows=True, each=3, size=300)
    leaf = replace(leaf, pixels=leaf.pixels[:720, :1400])
    assert leaf.marks(scan(leaf, "十年中")) == ("十年中", "", "")


def test_a_glyph_keeps_its_strokes(write_leaf):
    (cut,) = scan(write_leaf("永", lambda c, _: cropped(Forms().form(c, 200)), size=200), "永")
    truth = cropped(Forms().form("永", 200)) > 127
    found = cv2.resize(cut.ink, truth.shape[::-1]) > 127
    assert (found & truth).sum() / (found | truth).sum() > 0.9


@pytest.mark.parametrize(
    ("text", "cause"), [("abc，。", "no Chinese"), ("永" * 200_001, "limit")], ids=["none", "long"]
)
def test_an_unusable_text_is_refused(text, cause):
    with pytest.raises(BimoError, match=cause):
        Scanner(text, Forms())

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bimo.glyph.forms import Forms
from bimo.samples.labels import vet
from bimo.samples.likeness import Printed, shapes
from bimo.samples.sample import Sample

FORMS = Forms()


def written(char):
    """The printed form made bolder, flatter and slanted."""
    slant = np.array([[1, 0.12, 0], [-0.08, 0.75, 20]])
    return cv2.dilate(cv2.warpAffine(FORMS.form(char, 120), slant, (150, 130)), np.ones((4, 4)))


def doubted(glyphs, labels):
    samples = [Sample.of(b, written(a), f"{b}.png") for a, b in zip(glyphs, labels, strict=True)]
    return "".join(s.char for s in vet(samples, FORMS) if s.doubtful)


@given(
    st.sampled_from("永我的心是道水成以好家地能到花然"), st.integers(40, 300), st.integers(0, 50)
)
def test_a_shape_fits_its_own_form_best_at_any_size(char, side, margin):
    chars = "永我的心是道水成以好家地能到花然"
    ink = np.pad(cv2.resize(written(char), (side, side), interpolation=cv2.INTER_AREA), margin)
    assert chars[(Printed(FORMS).shapes(chars) @ shapes([ink])[0]).argmax()] == char


@pytest.mark.parametrize("chars", ["永和九年歲在癸丑暮春之初", "说话马车鸟鱼后云于里干台", "一"])
def test_right_labels_are_left_alone(chars, caplog):
    assert doubted(chars, chars) == ""
    assert not caplog.messages


def test_a_plain_mistake_is_reported(caplog):
    assert doubted("永和九年山水", "永和九道山水") == "道"
    assert caplog.messages == ["Set aside 道.png: it is labelled 道, but looks more like 年."]


def test_one_traditional_glyph_among_simplified_ones(caplog):
    assert doubted("说话马车鸟鱼龍", "说话马车鸟鱼龙") == "龙"
    assert "looks more like 龍" in caplog.text


def test_a_traditional_hand_under_simplified_names():
    assert doubted("永歲會蘭畢長後于語", "永岁会兰毕长后于语") == "岁会兰毕长后语"


def test_a_list_of_labels_that_is_off_by_one():
    assert doubted("永我的心是道", "我的心是道永") == "我的心是道永"


def test_letters_and_characters_without_a_form_are_not_judged():
    samples = [Sample.of(char, written("永"), "file") for char in "A，\U00030000"]
    assert vet(samples, FORMS) == samples

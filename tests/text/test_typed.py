import pytest
from hypothesis import given
from hypothesis import strategies as st

from bimo import BimoError
from bimo.text.typed import tidy


@pytest.mark.parametrize(
    "saved",
    ["春风\r\n明月\r\n", "\ufeff春风\r明月", "\n春\u200b风 \t\u2028明月\n\n", "春风\n明月\r\n\x1a"],
)
def test_what_editors_add_is_not_text(saved):
    assert tidy(saved) == "春风\n明月"


def test_no_character_is_exchanged_for_another():
    assert tidy("\u3000\uf900Ａ１𠀀后") == "\u3000\uf900Ａ１𠀀后"


def test_accents_join_their_letters():
    assert tidy("ca\u0301o") == "cáo"


def test_a_variation_selector_is_reported_and_its_character_kept(caplog):
    assert tidy("葛\U000e0100城\ufe00") == "葛城"
    assert "U+845B" in caplog.text and "U+57CE" in caplog.text


@pytest.mark.parametrize(("text", "code"), [("永\0", "0000"), ("永\udcff", "DCFF")])
def test_stray_codes_are_named(text, code):
    with pytest.raises(BimoError, match=code):
        tidy(text)


@given(st.text("永a \t\r\n\u200b\ufe0f\u3000，"))
def test_tidying_twice_changes_nothing_and_keeps_every_character(text):
    assert tidy(tidy(text)) == tidy(text)
    assert [c for c in tidy(text) if c in "永a，"] == [c for c in text if c in "永a，"]

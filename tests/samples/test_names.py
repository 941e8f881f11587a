import pytest
from hypothesis import given
from hypothesis import strategies as st

from bimo.samples.entries import Entry
from bimo.samples.names import char_in, named


def labels(*names):
    found = named([Entry(name, bytes) for name in names])
    return "".join(found.get(name, "-") for name in names)


@pytest.mark.parametrize(
    "stem",
    [
        *(
            "永",
            "永_2",
            "永 (2)",
            "永(2)",
            "永（2）",
            "永-2",
            "永2",
            "永 copy",
            "永 - 副本",
            "永的副本 2",
        ),
        *("uni6C38", "uni6c38_2", "U+6C38", "u+6c38 (2)", "u6C38", "0x6C38", "uni6C38.alt"),
        *("0012_永", "12永", "颜真卿_永_03", "U+6C38_永", "IMG_永", "永\ufe00", "2024-01-02 永"),
    ],
)
def test_names_of_one_character(stem):
    assert char_in(stem) == "永"


@pytest.mark.parametrize(
    "stem",
    [
        "IMG_2041",
        "page-01",
        "第1页",
        "图2",
        "曹全碑",
        "永_和",
        "U+548C_永",
        "uniD800",
        "U+0020",
        "",
    ],
)
def test_names_of_none_or_of_several(stem):
    assert char_in(stem) is None


def test_a_folder_labels_what_is_in_it_unless_a_file_has_its_own_label():
    assert labels("x/永/1.png", "x/永/a.png", "x/永/IMG_7.jpg", "x/楷/和.png") == "永永永和"


def test_letters_and_digits_are_labels_only_in_the_company_of_labels():
    assert labels("x/1.jpg", "x/2.jpg", "x/a.jpg") == "---"
    assert labels(*(f"x/{n}.jpg" for n in range(12))) == "-" * 12
    assert labels(*(f"x/{n}.jpg" for n in range(10))) == "0123456789"
    assert labels("x/永.png", "x/A.png", "x/7_2.png", "x/a\u0304.png", "x/，.png") == "永A7ā，"


@given(st.integers(0x4E00, 0x9FFF) | st.integers(0xF900, 0xFA6D) | st.integers(0x20000, 0x323AF))
def test_any_chinese_character_is_kept_as_it_is(code):
    for stem in (chr(code), f"{chr(code)}_3", f"0012_{chr(code)}", f"U+{code:04X}"):
        assert char_in(stem) == chr(code)


@given(st.text())
def test_any_name_gives_one_character_or_none(stem):
    assert len(char_in(stem) or "?") == 1

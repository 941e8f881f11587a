import pytest
from hypothesis import given
from hypothesis import strategies as st

from bimo import BimoError
from bimo.text.verse import bare, couplet_lines, plain_lines, spring_lines, traditional_lines

LINES = ["床前明月光", "疑是地上霜", "举头望明月", "低头思故乡"]
FIRST, SECOND = "天增岁月人增寿", "春满乾坤福满门"


@pytest.mark.parametrize(
    "shape", ["{}，{}。{}，{}。", "{},{}.\n{},{}.", "{} {}\u3000{}/{}", "“{}\n{}\n\n{}？”{}！"]
)
def test_verse_breaks_by_its_lines_however_it_is_typed(shape):
    found = traditional_lines(shape.format(*LINES))
    assert (found.lines, found.verse) == (LINES, True)


def test_a_title_keeps_a_column_of_its_own():
    text = "《静夜思》\n{}，{}。\n{}，{}。".format(*LINES)
    assert traditional_lines(text).lines == ["静夜思", *LINES]


def test_prose_runs_on():
    assert traditional_lines("天行健，君子以自强不息。").lines == ["天行健君子以自强不息"]


def test_words_and_numbers_keep_their_own_punctuation():
    assert bare("气温-5，共3.5%。don't stop, now") == "气温-5共3.5%don't stop now"


def test_plain_lines_keep_punctuation_and_typed_breaks():
    assert plain_lines("床前明月光，疑是地上霜。").lines == ["床前明月光，", "疑是地上霜。"]
    assert plain_lines("甲，乙\n\n丙").lines == ["甲，乙", "", "丙"]


@given(st.text("永和九年a1，。“”《》-/ \n"))
def test_no_character_is_lost_or_reordered(text):
    for split in (traditional_lines, plain_lines):
        kept = "".join(split(text).lines)
        assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))


@pytest.mark.parametrize("between", ["，", "\n", " ", ""])
def test_a_couplet_is_cut_in_half(between):
    assert couplet_lines(FIRST + between + SECOND) == [FIRST, SECOND]


def test_a_couplet_may_have_several_phrases_a_line():
    assert couplet_lines("海纳百川，有容乃大；壁立千仞，无欲则刚。")[1] == "壁立千仞无欲则刚"


def test_unequal_lines_are_refused_even_if_their_sum_is_even():
    with pytest.raises(BimoError, match="5 and 7"):
        couplet_lines(f"{LINES[0]}，{SECOND}")


def test_the_banner_is_given_or_comes_last():
    expected = [FIRST, SECOND, "万象更新"]
    assert spring_lines(f"{FIRST}，{SECOND}。万象更新") == expected
    assert spring_lines(f"{FIRST}\n{SECOND}", "万象更新") == expected
    with pytest.raises(BimoError, match="--banner"):
        spring_lines("海纳百川，有容乃大\n壁立千仞，无欲则刚")

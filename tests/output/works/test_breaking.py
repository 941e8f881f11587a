from hypothesis import given
from hypothesis import strategies as st

from bimo.output.works.breaking import broken, wrapped
from bimo.output.works.pieces import Piece


def line(text):
    return [Piece(char, []) for char in text]


def texts(lines):
    return ["".join(piece.text for piece in each) for each in lines]


def test_a_stop_hangs_and_brackets_stay_with_their_words():
    assert texts(wrapped([line("甲乙丙，丁戊《己》庚")], 3)) == ["甲乙丙，", "丁戊", "《己》", "庚"]


@given(st.lists(st.sampled_from(["永", "永，", "《永》", "永。”"]), min_size=1), st.integers(3, 12))
def test_wrapping_keeps_the_text_and_the_limit(words, limit):
    found = texts(wrapped([line("".join(words))], limit))
    assert "".join(found) == "".join(words)
    assert all(len(text.removesuffix("，")) <= limit for text in found)
    assert not any(text[0] in "，。》”" or text[-1] == "《" for text in found)


@given(st.integers(2, 40), st.floats(0.2, 5))
def test_verse_breaks_only_between_its_lines(count, aspect):
    found = broken([line("一二三四五")] * count, True, lambda n, long: abs(long / n - aspect))
    assert sum(map(len, found)) == 5 * count
    assert all(len(column) % 5 == 0 for column in found)

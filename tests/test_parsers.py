"""Whatever is typed, a parser gives a result or a message."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bimo.errors import BimoError
from bimo.output.naming import family_name, postscript_name
from bimo.output.page.sizes import parse_size
from bimo.samples.names import char_in, char_of
from bimo.style.finding import locate
from bimo.text.pinyin import readings
from bimo.text.prompts import parse_manner, parse_prompt
from bimo.text.typed import tidy
from bimo.text.verse import couplet_lines, spring_lines, traditional_lines

PIECES = [
    *"永字长行，。 \n\t\0+@=x×.-_/\\0159e²٣\ufe00\ud800",
    "U+",
    "uni",
    "mm",
    "A4",
    "nan",
    "inf",
]
PIECES += ["楷书", "米芾", "zhang3", "6C38", "FFFFFF", "9" * 400]
TYPED = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=6).map("".join)


def corrected(text):
    return readings(tidy("长行" + text), {"长": text, text: "zhang3"})


def named(text):
    return postscript_name(family_name(text)).encode("ascii")


@pytest.mark.parametrize(
    "parse",
    [
        *(parse_size, parse_prompt, parse_manner, char_in, char_of, locate, corrected, named),
        *(couplet_lines, spring_lines, traditional_lines),
    ],
)
@settings(max_examples=150)
@given(text=TYPED)
def test_the_same_text_gives_the_same_result_or_a_message(parse, text):
    with suppress(BimoError, OSError):  # such as a file name that is too long
        assert parse(text) == parse(text)

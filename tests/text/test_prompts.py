import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bimo.errors import BimoError
from bimo.text.masters import MASTERS, SCRIPTS
from bimo.text.prompts import Prompt, parse_prompt


@pytest.mark.parametrize(
    "text",
    [
        "人字 隶书 伊秉绶",
        "人字　隸書　伊秉綬\n",
        " 人 伊秉绶 隶",
        "人字，隶书，伊秉绶",
        "人字, Clerical, Yi Bingshou",
    ],
)
def test_a_prompt_as_people_type_it(text):
    assert parse_prompt(text) == Prompt("人", "clerical", "yi-bingshou")


@pytest.mark.parametrize(
    ("text", "chars"),
    [("字", "字"), ("字字", "字"), ("草 草书", "草"), ("a字", "a"), ("，字", "，")],
)
def test_the_first_word_is_always_what_to_draw(text, chars):
    assert parse_prompt(text).chars == chars


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "starts with"),
        ("隶书 人字", "starts with"),
        ("王羲之", "starts with"),
        ("人字隶书伊秉绶", "spaces"),
        ("人字 隶书 草书", "more than one script"),
    ],
)
def test_an_unclear_prompt_is_refused(text, cause):
    with pytest.raises(BimoError, match=cause):
        parse_prompt(text)


@given(
    st.characters(categories=["L", "N"]),
    st.sampled_from(["", *SCRIPTS]),
    st.sampled_from(["", *(master.name for master in MASTERS)]),
)
def test_a_prompt_reads_back_as_it_is_worded(char, script, style):
    assert parse_prompt(str(Prompt(char, script, style))) == Prompt(char, script, style)


@given(st.text("人字隶书 ，a\n", max_size=8))
def test_any_text_gives_something_to_draw_or_a_message(text):
    with contextlib.suppress(BimoError):
        assert (chars := parse_prompt(text).chars) and text.strip().startswith(chars)

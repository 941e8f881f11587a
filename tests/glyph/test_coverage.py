"""The packaged forms cover every character set."""

import pytest

from bimo.glyph.forms import Forms, packaged
from bimo.text.charsets import NAMES, charset, is_han
from bimo.text.regions import MAINLAND, REGIONS


@pytest.mark.parametrize("region", REGIONS)
@pytest.mark.parametrize("name", NAMES)
def test_every_chinese_character_has_a_form(name, region):
    forms = Forms(region)
    chars = list(filter(is_han, charset(name)))
    assert len(chars) >= {"gb2312": 6763, "gbk": 20902, "big5": 13053, "standard": 8105}[name]
    assert [char for char in chars if char not in forms] == []


def test_gb2312_has_mainland_forms_on_the_mainland():
    forms = Forms(MAINLAND)
    assert forms.faces_for(filter(is_han, charset("gb2312"))) == {packaged(MAINLAND)}

import pytest

from bimo.text.charsets import charset, is_han
from bimo.text.rarity import is_rare


@pytest.mark.parametrize(
    ("name", "region", "count"), [("gb2312", "mainland", 3755), ("big5", "taiwan", 5401)]
)
def test_the_common_characters_are_a_standards_first_level(name, region, count):
    assert sum(is_han(char) and not is_rare(char, region) for char in charset(name)) == count


@pytest.mark.parametrize("region", ["mainland", "taiwan"])
def test_the_other_regions_everyday_characters_are_common_too(region):
    assert [is_rare(char, region) for char in "国國书書鲥鰣𠀀"] == [False] * 4 + [True] * 3

import pytest

from bimo import BimoError
from bimo.text.charsets import charset, is_han
from bimo.text.regions import region_of


@pytest.mark.parametrize(
    ("text", "region"),
    [("春眠不觉晓", "mainland"), ("春眠不覺曉", "taiwan"), ("草骨角，。", "mainland")],
)
def test_the_text_picks_the_region(text, region):
    assert region_of(text) == region


def test_a_chosen_region_wins_and_is_checked():
    assert region_of("觉", "Taiwan") == "taiwan"
    with pytest.raises(BimoError, match="mean mainland"):
        region_of("觉", "mainlnd")


@pytest.mark.parametrize(("name", "count"), [("GB-2312", 6763), ("standard", 8105)])
def test_character_sets_have_their_published_sizes(name, count):
    assert sum(map(is_han, set(charset(name)))) == count

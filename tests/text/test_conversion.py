import pytest

from bimo import BimoError
from bimo.text.charsets import charset
from bimo.text.conversion import changes, convert, traditional_twins


def test_conversion_goes_by_phrase():
    assert convert("皇后在后面，万里白云，床前", "traditional") == "皇后在後面，萬里白雲，床前"
    assert convert("乾坤 乾燥", "simplified") == "乾坤 干燥"


def test_kept_characters_stay_and_the_rest_are_listed():
    after = convert("白云万里万", "traditional", keep="云")
    assert (after, changes("白云万里万", after)) == ("白云萬里萬", [("万", "萬")])


@pytest.mark.parametrize(("name", "target"), [("gbk", "traditional"), ("big5", "simplified")])
def test_a_whole_character_set_converts_one_for_one(name, target):
    assert len(convert(charset(name), target)) == len(charset(name))


def test_twins_are_the_traditional_forms_at_hand():
    assert traditional_twins("發髮永馬") == {"发": "發髮", "马": "馬"}


def test_an_unknown_target_is_refused():
    with pytest.raises(BimoError, match="traditional"):
        convert("永", "tradition")

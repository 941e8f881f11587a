import pytest

from bimo import BimoError
from bimo.text.pinyin import readings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("长大，长江", "zhǎng dà cháng jiāng"),
        ("银行，行走", "yín háng xíng zǒu"),
        ("还有，还原", "hái yǒu huán yuán"),
        ("千里江陵一日还。", "qiān lǐ jiāng líng yī rì huán"),
        ("銀行 ab 頭髮", "yín háng tóu fà"),
    ],
)
def test_readings_follow_the_phrase(text, expected):
    found = readings(text, {})
    assert len(found) == len(text)
    assert " ".join(filter(None, found)) == expected


def test_a_longer_correction_overrules_a_shorter():
    found = readings("行，行长，绿", {"行长": "hang2 zhǎng", "行": "heng2", "绿": "LV4"})
    assert list(filter(None, found)) == ["héng", "háng", "zhǎng", "lǜ"]


def test_choices_are_reported_until_they_are_corrected(caplog):
    readings("山行", {"行": "xíng"})
    assert not caplog.text
    readings("山行", {})
    assert "行 xíng" in caplog.text


@pytest.mark.parametrize("wrong", [{"行": "xing zou"}, {"行": "<b>"}, {"长": "cháng"}, {"": ""}])
def test_a_correction_that_cannot_apply_is_refused(wrong):
    with pytest.raises(BimoError):
        readings("山行", wrong)


def test_the_traditional_particle_is_told_from_its_twin():
    found = readings("他們看著著名的書", {})
    assert found[3:5] == ["zhe", "zhù"]
    assert readings("鲁迅著", {})[-1] == "zhù"

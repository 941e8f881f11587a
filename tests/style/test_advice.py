from bimo.glyph.forms import Forms
from bimo.style.advice import helpful_chars


def test_advice_is_for_common_parts_that_the_samples_lack():
    forms = Forms("mainland")
    first = helpful_chars("一", forms, 6)
    second = helpful_chars(first, forms, 6)
    assert len(set(first + second)) == 12
    hands = [c for c in first if "扌" <= c <= "攮"]
    assert hands, "the commonest part of all should be asked for"
    after = helpful_chars("打把拉拍拾持指按捉捧推提搭", forms, 6)
    assert not [c for c in after if "扌" <= c <= "攮"]

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bimo.errors import BimoError
from bimo.text.reading import decode, everyday, read_text

SIMPLIFIED = "白日依山尽，黄河入海流。\r\n欲穷千里目，更上一层楼。"
TRADITIONAL = "白日依山盡，黃河入海流。\r\n欲窮千里目，更上一層樓。"
UNICODE = ["utf-8", "utf-8-sig", "utf-16"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, e) for text in (SIMPLIFIED, TRADITIONAL) for e in [*UNICODE, "gb18030"]),
        *((text, e) for text in ("永", "𠀀", "café", "garçon", "Ça va", "") for e in UNICODE),
        (TRADITIONAL, "big5"),
    ],
)
def test_text_is_read_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "poem.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "poem.txt") == text


@pytest.mark.parametrize("text", ["永和", "山水", "一", "木 (2).png"])
def test_a_few_characters_that_could_be_others_ask_for_the_encoding(text):
    with pytest.raises(BimoError, match=r"poem\.txt.*--encoding"):
        decode(text.encode("gb18030"), "poem.txt")
    assert decode(text.encode("gb18030"), "poem.txt", "gb18030") == text


def test_a_named_encoding_does_not_spoil_a_unicode_file_beside_it():
    assert {decode(SIMPLIFIED.encode(e), "a", "big5") for e in UNICODE} == {SIMPLIFIED}


@pytest.mark.parametrize("encoding", [None, "ascii", "klingon"])
def test_what_cannot_be_read_is_named(encoding):
    with pytest.raises(BimoError, match=r"photo\.jpg"):
        decode(b"\xff\xd8\xff\xe0\0\x10JFIF\0\xff", "photo.jpg", encoding)


@given(st.sampled_from(["gb2312", "big5"]), st.data())
def test_a_guess_is_never_wrong(codec, data):
    text = data.draw(st.text(sorted(everyday(codec)), min_size=2))
    try:
        assert decode(text.encode(codec), "a") == text
    except BimoError as error:
        assert "--encoding" in str(error)

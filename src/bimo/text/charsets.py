"""The character sets that a font can cover."""

import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path

from bimo.errors import unknown

PINYIN = "āáǎàēéěèêīíǐìōóǒòūúǔùüǖǘǚǜńňǹḿĀÁǍÀĒÉĚÈĪÍǏÌŌÓǑÒŪÚǓÙÜ"
ESSENTIALS = (
    "".join(map(chr, [*range(0x20, 0x7F), *range(0xFF01, 0xFF5F)]))
    + "\u00a0\u3000、。·—–…‘’“”〈〉《》「」『』【】〔〕〖〗〇￥×÷°"
    + PINYIN
)
"""What every font holds, whatever else is asked for."""


def is_han(char: str) -> bool:
    """Whether this is a Chinese character, and not a letter, a digit or a mark."""
    code = ord(char)
    blocks = ((0x3400, 0x4DBF), (0x4E00, 0x9FFF), (0xF900, 0xFAFF), (0x20000, 0x3FFFF))
    return any(first <= code <= last for first, last in blocks)


def _repertoire(codec: str) -> str:
    everything = "".join(map(chr, [*range(0xA1, 0xD800), *range(0xF900, 0xFFF0)]))
    chars = everything.encode(codec, "ignore").decode(codec)
    return "".join(sorted({c for c in chars if unicodedata.category(c)[0] != "C"}))


_SETS: dict[str, Callable[[], str]] = {
    "gb2312": lambda: _repertoire("gb2312"),
    "gbk": lambda: _repertoire("gbk"),
    "big5": lambda: _repertoire("cp950"),
    "standard": lambda: "".join(
        Path(__file__).with_name("standard.txt").read_text("utf-8").split()
    ),
}
NAMES = tuple(_SETS)


@cache
def charset(name: str) -> str:
    """The characters of gb2312, gbk, big5, or standard (通用规范汉字表)."""
    key = name.lower().replace("-", "")
    if key not in _SETS:
        raise unknown("character set", name, NAMES)
    return _SETS[key]()

"""Which characters readers know well, by the first levels of GB2312 and of Big5."""

from bimo.text.regions import MAINLAND

_FIRST_LEVELS = {"gb2312": (b"\xb0\xa1", b"\xd7\xf9"), "cp950": (b"\xa4\x40", b"\xc6\x7e")}


def is_rare(char: str, region: str) -> bool:
    """To that region's readers. Its own standard decides, if it has the character."""
    for codec in sorted(_FIRST_LEVELS, reverse=region == MAINLAND):
        first, last = _FIRST_LEVELS[codec]
        if code := char.encode(codec, "ignore"):
            return not first <= code <= last
    return True

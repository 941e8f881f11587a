"""Text files, however Windows or macOS saved them."""

import re
from functools import cache
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from bimo.errors import BimoError
from bimo.files import PathLike, read_bytes
from bimo.text.charsets import ESSENTIALS

LARGEST_FILE = 20_000_000
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950"]
LEAD = 3  # how many more odd characters every other reading must have

_ACCENTED_WORD = re.compile("[A-Za-z][\u00c0-\u017f]|[\u00c0-\u017f][a-z]")
_CHINESE = re.compile("[\u2000-\u9fff\uf900-\U0003ffff]")


def read_text(path: PathLike, encoding: str | None = None) -> str:
    """The text of a file in UTF-8, UTF-16, GB18030 or Big5, or in the `encoding` named."""
    return decode(read_bytes(Path(path), LARGEST_FILE), str(path), encoding)


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Bytes as text. A wrong guess would write the wrong poem, so a doubtful case is refused.

    One `encoding` serves all of a command's files, so it yields to any that is plainly Unicode.
    """
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    for match in matches:
        if match.bom or (match.encoding == "utf_8" and _is_likely(str(match))):
            return str(match).removeprefix("\ufeff")
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            raise BimoError(f"Cannot read {name} as {encoding}: {error}.") from error
    texts = [str(match) for match in matches if match.encoding in ("gb18030", "cp950")]
    best, *others = sorted(texts, key=_oddness) or ["\0"]
    if "\0" in best or any(_oddness(other) < 2 * _oddness(best) + LEAD for other in others):
        raise BimoError(
            f"Cannot tell how {name} is encoded. Save it as UTF-8, or name its --encoding, "
            "such as gb18030 or big5."
        )
    return best


def _is_likely(utf8: str) -> bool:
    """山水 in GB18030 is sound UTF-8 too, for two phonetic letters. Longer texts never are."""
    latin = _ACCENTED_WORD.search(utf8) and max(utf8) <= "\u017f"
    return "\0" not in utf8 and bool(latin or _CHINESE.search(utf8) or not 0 < _oddness(utf8) < 8)


def _oddness(text: str) -> int:
    """How many different characters are not everyday ones. A wrong reading is full of them."""
    usual = everyday("gb2312") | everyday("big5") | set(ESSENTIALS)
    return len({char for char in set(text) if char > "~" and char not in usual})


@cache
def everyday(codec: str) -> frozenset[str]:
    """The characters that gb2312 or big5 puts in its first level, as the commonest."""
    first, last = {"gb2312": (0xB0A1, 0xD7F9), "big5": (0xA440, 0xC67E)}[codec]
    chars = (code.to_bytes(2).decode(codec, "ignore") for code in range(first, last + 1))
    return frozenset(char for char in chars if not char.isascii())

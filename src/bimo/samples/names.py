"""The character that a file's name, or its folder's, says it shows."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from bimo.samples.entries import Entry
from bimo.text.charsets import is_han

FEWEST_LETTERS = 10  # fewer files named a, b, c or 1, 2, 3 are more likely pages

_CODE = re.compile(r"(?<![0-9a-z])(?:uni|u\+?|0x)0*([0-9a-f]{4,5})(?![0-9a-z])", re.IGNORECASE)
_COPY = re.compile(
    r"[\s_-]*(?:的?(?:副本|拷贝|拷貝|複製|複本)|copy)|[\s_-]+\d+|\s*[(（]\d+[)）]", re.I
)
_PAGE = re.compile(r"[图圖页頁卷][0-9]|[0-9][页頁]")
_WORDS = re.compile(r"[^\x00-\x7f\s（）【】－＿、，·]+")


def char_of(label: str) -> str | None:
    """The character that is typed, or spelled as U+6C38, uni6C38, u20000 or 0x6C38."""
    label = label.strip()
    if code := _CODE.fullmatch(label):
        label = chr(int(code[1], 16))
    elif len(label) > 1:  # macOS stores ā as two code points
        label = re.sub("[\ufe00-\ufe0f\U000e0100-\U000e01ef]", "", label)
        label = unicodedata.normalize("NFC", label)
    if len(label) != 1 or label == "\ufffd":
        return None
    inked = label.isprintable() and not label.isspace()
    return label if inked or is_han(label) or unicodedata.category(label) == "Co" else None


def char_in(stem: str) -> str | None:
    """The one character in a name such as 永_2, 永 (2), 0012_永, 颜真卿-永 or uni6C38."""
    if char := char_of(stem) or char_of(bare := _COPY.sub("", stem)):
        return char
    if _PAGE.search(stem):
        return None
    typed = {char for word in _WORDS.findall(bare) if (char := char_of(word))}
    spelled = {char for code in _CODE.finditer(stem) if (char := char_of(code[0]))}
    found = typed | spelled
    return found.pop() if len(found) == 1 else None


def named(entries: Sequence[Entry], letters: bool = False) -> dict[str, str]:
    """The label of each entry that has one, by its name. With `letters`, a lone a.png has one."""
    folders = defaultdict(list)
    for entry in entries:
        folders[entry.folder].append(entry)
    labels: dict[str, str] = {}
    for folder, files in folders.items():
        labels |= _in_folder(folder.rpartition("/")[2], files, 1 if letters else FEWEST_LETTERS)
    return labels


def _in_folder(folder: str, files: list[Entry], fewest: int) -> dict[str, str]:
    """A.png or 7.png may be a glyph, or just be counted. The company that it keeps tells which."""
    sure: dict[str, str] = {}
    plain: dict[str, str] = {}
    for file in files:
        if char := char_in(file.stem):
            (plain if _could_count(char, file.stem) else sure)[file.name] = char
    if (char := char_in(folder)) and not _could_count(char, folder):
        return {file.name: sure.get(file.name, char) for file in files}
    if any(len(file.stem) > 1 and file.stem.isdigit() for file in files):
        plain = {name: char for name, char in plain.items() if not char.isdigit()}
    return sure | plain if sure or len(set(plain.values())) >= fewest else sure


def _could_count(char: str, stem: str) -> bool:
    return char.isascii() and not _CODE.search(stem)

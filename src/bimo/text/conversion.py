"""Between simplified and traditional characters, by phrase, and only when asked."""

from collections.abc import Iterable, Iterator
from functools import cache

from opencc import OpenCC

from bimo.errors import unknown
from bimo.text.regions import TAIWAN, region_of

TARGETS = {"traditional": "s2tw", "simplified": "t2s"}
"""Traditional is Taiwan's standard, as the source forms are: 床 and 為, not 牀 and 爲."""


def convert(text: str, target: str, keep: str = "") -> str:
    """`text` in the other script, character for character. Those in `keep` stay as typed."""
    if target not in TARGETS:
        raise unknown("conversion", target, TARGETS)
    pairs = zip(text, _converter(TARGETS[target]).convert(text), strict=True)
    return "".join(typed if typed in keep else converted for typed, converted in pairs)


def for_reading(text: str) -> str:
    """Simplified, with 着 wherever a traditional text's 著 stands for it: 看著, but not 著名."""
    simple = convert(text, "simplified")
    if "著" not in text or region_of(text) != TAIWAN:
        return simple
    pairs = zip(simple, _converter("tw2s").convert(text), strict=True)
    return "".join(taiwanese if char == "著" else char for char, taiwanese in pairs)


def changes(before: str, after: str) -> list[tuple[str, str]]:
    """Each character that a conversion changed and what it became, once."""
    return [(a, b) for a, b in dict.fromkeys(zip(before, after, strict=True)) if a != b]


def traditional_twins(chars: Iterable[str]) -> dict[str, str]:
    """The traditional ones among `chars`, under their simplified forms."""
    twins: dict[str, str] = {}
    for char in dict.fromkeys(chars):
        if (simple := convert(char, "simplified")) != char:
            twins[simple] = twins.get(simple, "") + char
    return twins


def spellings(char: str) -> Iterator[str]:
    """Where a seal or cursive font may keep a character, since those scripts predate the reforms.

    A simplified code point serves only the traditional character that it usually means: 发 holds
    發, and not 髮.
    """
    yield char
    yield (old := convert(char, "traditional"))
    yield str(_converter("t2jp").convert(old))
    if convert(simple := convert(char, "simplified"), "traditional") == old:
        yield simple


@cache
def _converter(table: str) -> OpenCC:
    return OpenCC(table)

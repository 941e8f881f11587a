"""Between simplified and traditional characters, by phrase, and only when asked."""

from collections.abc import Iterable
from functools import cache

from opencc import OpenCC

from bimo.errors import unknown

TARGETS = {"traditional": "s2tw", "simplified": "t2s"}
"""Traditional is Taiwan's standard, as the source forms are: 床 and 為, not 牀 and 爲."""


def convert(text: str, target: str, keep: str = "") -> str:
    """`text` in the other script, character for character. Those in `keep` stay as typed."""
    if target not in TARGETS:
        raise unknown("conversion", target, TARGETS)
    pairs = zip(text, _converter(TARGETS[target]).convert(text), strict=True)
    return "".join(typed if typed in keep else converted for typed, converted in pairs)


def changes(before: str, after: str) -> list[tuple[str, str]]:
    """Each character that a conversion changed and what it became, once."""
    return [(a, b) for a, b in dict.fromkeys(zip(before, after, strict=True)) if a != b]


def traditional_twins(chars: Iterable[str], among: Iterable[str]) -> dict[str, str]:
    """For each of `chars`, its traditional forms that are `among` some others."""
    twins = dict.fromkeys(chars, "")
    for other in dict.fromkeys(among):
        if (simple := convert(other, "simplified")) != other and simple in twins:
            twins[simple] += other
    return {char: forms for char, forms in twins.items() if forms}


def japanese(char: str) -> str:
    """The code point that a Japanese font has a traditional character under."""
    return str(_converter("t2jp").convert(char))


@cache
def _converter(table: str) -> OpenCC:
    return OpenCC(table)

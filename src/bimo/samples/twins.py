"""Simplified and traditional spellings of one character, and which of them a hand has written."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from bimo.samples.likeness import Printed, Shapes
from bimo.text.charsets import charset, is_han
from bimo.text.conversion import convert

CLEAR_GAIN, FAIR_FIT = 0.1, 0.4  # for a glyph to overrule its label with no others in support
QUORUM, MAJORITY = 4, 0.7


def twins(char: str) -> str:
    """The character's other spellings: 發髮 for 发, and 发 for 發."""
    return _tables()[0].get(char, "") + _tables()[1].get(char, "")


def spellings(chars: Sequence[str], written: Shapes, printed: Printed) -> list[str]:
    """Each glyph's label, or the twin of it that was really written.

    One glyph must differ clearly to count as traditional under a simplified name, and never counts
    the other way, since running hands abbreviate. But where most of the labels are in the other
    spelling, those which fit both alike (语 and 語) follow the rest.
    """
    found = list(chars)
    for table, alone in zip(_tables(), (True, False), strict=True):
        rows = [n for n, char in enumerate(chars) if char in table and char in printed.forms]
        best, gains = {}, {}
        for n in rows:
            own, *others = printed.shapes(chars[n] + table[chars[n]]) @ written[n]
            best[n], gains[n] = table[chars[n]][np.argmax(others)], max(others) - own
            if alone and gains[n] > CLEAR_GAIN and max(others) > FAIR_FIT:
                found[n] = best[n]
        voters = {n for n in rows if not _in_both(chars[n])}
        votes = [gains[n] > (0 if alone else CLEAR_GAIN / 3) for n in voters]
        if len(votes) >= QUORUM and np.mean(votes) >= MAJORITY:
            for n in rows:
                if gains[n] > (-CLEAR_GAIN if n in voters else CLEAR_GAIN / 2):
                    found[n] = best[n]
    return found


def _in_both(char: str) -> bool:
    """Whether the character has a use of its own in either spelling, as 后 and 云 have."""
    return all(char.encode(codec, "ignore") for codec in ("gb2312", "cp950"))


@cache
def _tables() -> tuple[dict[str, str], dict[str, str]]:
    """From simplified to traditional characters, and back."""
    common = "\n".join(filter(is_han, charset("big5")))
    pairs = zip(common.split(), convert(common, "simplified").split(), strict=True)
    simplified = {old: new for old, new in pairs if old != new}
    traditional: dict[str, str] = defaultdict(str)
    for old, new in simplified.items():
        traditional[new] += old
    return dict(traditional), simplified

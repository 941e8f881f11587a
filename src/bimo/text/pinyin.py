"""The reading of each character, chosen by the phrase that it stands in."""

import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from bimo.errors import BimoError, name_chars
from bimo.text.charsets import is_han
from bimo.text.conversion import for_reading

try:
    from pypinyin import Style, lazy_pinyin, pinyin
    from pypinyin.constants import PHRASES_DICT
    from pypinyin.contrib.tone_convert import to_normal, to_tone
    from pypinyin.seg.simpleseg import seg
except ImportError as error:
    raise BimoError('Pinyin needs another package: pip install "bimo[pinyin]"') from error

log = logging.getLogger(__name__)

MOST_NAMED = 30
_SYLLABLE = re.compile("[a-zêü]{1,6}[0-5]?")
_ALONE = {
    "还": (re.compile(r"还(?!\w)"), "huán"),  # the adverb hái cannot end a phrase
    "长": (re.compile("长(?![得了着出高在满])"), "cháng"),  # unless it goes on as a verb does
}
"""Where a character that is in no known phrase is not read in its commonest way."""
_TONES = re.compile("[\u0300\u0301\u0304\u030c]")


def readings(text: str, corrections: Mapping[str, str]) -> list[str]:
    """A syllable for each character of `text`, or "" where it has none.

    `corrections` give the syllables of characters or phrases; a longer one overrules a shorter.
    """
    simple = for_reading(text)  # the phrases are listed in simplified characters only
    guessed = _by_phrase(simple)
    found = [
        guess if char == twin else _own(char, guess)
        for char, twin, guess in zip(text, simple, guessed, strict=True)
    ]
    unsure = {n for n, char in enumerate(simple) if char in _polyphones()}
    for phrase in sorted(corrections, key=len):
        syllables = _syllables(phrase, corrections[phrase])
        if not phrase or phrase not in text:
            raise BimoError(f"There is a reading for {phrase!r}, which is not in the text.")
        for match in re.finditer(re.escape(phrase), text):
            found[match.start() : match.end()] = syllables
            unsure -= set(range(*match.span()))
    _report(text, found, unsure)
    return found


def _by_phrase(simple: str) -> list[str]:
    found: list[str] = []
    for word in seg(simple):
        rule, syllable = _ALONE.get(word, (None, ""))
        if rule and rule.match(simple, len(found)):
            found.append(syllable)
        else:
            syllables = lazy_pinyin(word, Style.TONE, errors="ignore")
            found += syllables if len(syllables) == len(word) else map(_usual, word)
    return found


def _own(char: str, guess: str) -> str:
    """A traditional character may have fewer readings than its simplified twin: 髮 is not fā."""
    known = [s for each in pinyin(char, heteronym=True, errors="ignore") for s in each]
    return guess if not known or guess in (*known, *map(to_normal, known)) else known[0]


def _usual(char: str) -> str:
    return "".join(lazy_pinyin(char, Style.TONE, errors="ignore"))


def _syllables(phrase: str, typed: str) -> list[str]:
    parts = unicodedata.normalize("NFKC", typed).lower().replace("v", "ü").split()
    plain = [_TONES.sub("", unicodedata.normalize("NFD", part)) for part in parts]
    valid = all(_SYLLABLE.fullmatch(unicodedata.normalize("NFC", part)) for part in plain)
    if len(parts) != len(phrase) or not valid:
        raise BimoError(
            f"{typed!r} is not a reading of {phrase}. Give a syllable for each character, "
            'as in "长大=zhǎng dà" or "长大=zhang3 da4".'
        )
    return [to_tone(part) if part[-1] in "1234" else part.rstrip("05") for part in parts]


@cache
def _polyphones() -> set[str]:
    """Characters that are read in more than one way in common phrases, neutral tones apart."""
    seen = defaultdict(set)
    for phrase, syllables in PHRASES_DICT.items():
        for char, (syllable, *_) in zip(phrase, syllables, strict=False):
            if not syllable.isascii():
                seen[char].add(syllable)
    return {char for char, syllables in seen.items() if len(syllables) > 1} | set("的了着地得")


def _report(text: str, found: list[str], unsure: set[int]) -> None:
    if unread := dict.fromkeys(c for c, s in zip(text, found, strict=True) if is_han(c) and not s):
        log.warning("No pinyin is known for %s. Give it with --reading.", name_chars(unread))
    if chosen := list(dict.fromkeys(f"{text[n]} {found[n]}" for n in sorted(unsure))):
        more = f" and {len(chosen) - MOST_NAMED} more" if len(chosen) > MOST_NAMED else ""
        log.warning(
            "These have other readings too: %s%s. Correct any with --reading.",
            ", ".join(chosen[:MOST_NAMED]),
            more,
        )

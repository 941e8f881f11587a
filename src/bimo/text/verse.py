"""Where a text breaks: its phrases, its lines of verse, and the two halves of a couplet."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import accumulate, groupby

from bimo.errors import BimoError
from bimo.text.charsets import is_han

STOPS = "，。、．；：！？,.;:!?｡､"
OPENERS = "‘“（《〈「『【〔〖［｛([{｢"
CLOSERS = "’”）》〉」』】〕〗］｝)]}｣"
METRES = range(3, 12)
_SPOKEN = "%％‰&＆@＠#＃"  # punctuation to Unicode, but words to a reader
_BREAKS = re.escape(STOPS + "/／|｜") + r"\s"
_PHRASE = re.compile(rf"(?:\A[{_BREAKS}]*)?[^{_BREAKS}]+[{_BREAKS}{re.escape(CLOSERS)}]*")


@dataclass(frozen=True)
class Lines:
    """Each line starts a column of its own, though lines of `verse` may share one."""

    lines: list[str]
    verse: bool = False


def is_punctuation(char: str) -> bool:
    return (unicodedata.category(char)[0] == "P" and char not in _SPOKEN) or char in "|｜~～"


def is_western(char: str) -> bool:
    """Whether this is a letter or a digit that makes words with its neighbours."""
    return char.isalnum() and unicodedata.east_asian_width(char) not in "WF"


def bare(text: str, gap: str = "") -> str:
    """With a `gap` for each run of punctuation and spaces. Words and numbers keep their own."""
    runs = ["".join(run) for _, run in groupby(text, _silent)]
    kept = []
    for before, run, after in zip(["", *runs], runs, [*runs[1:], ""], strict=False):
        if not _silent(run[0]) or (run == "-" and after[:1].isdecimal()):
            kept.append(run)
        elif before and after and is_western(before[-1]) and is_western(after[0]):
            kept.append(run if run in ".,:/'’-–_" else " ")
        elif before and after:
            kept.append(gap)
    return "".join(kept)


def phrases(text: str) -> list[str]:
    """The text cut after each stop, space and line, with its punctuation kept."""
    found: list[str] = []
    for phrase in _PHRASE.findall(text):
        if found and not (bare(phrase) and bare(found[-1])):
            found[-1] += phrase
        else:
            found.append(phrase)
    return [phrase.strip() for phrase in found]


def is_verse(text: str) -> bool:
    """Whether there are several phrases, all Chinese and all of one length."""
    lines = [bare(phrase) for phrase in phrases(text)]
    even = len(lines) > 1 and len(set(map(len, lines))) == 1 and len(lines[0]) in METRES
    return even and all(is_han(char) or char in "々〇□" for char in "".join(lines))


def traditional_lines(text: str) -> Lines:
    """Without punctuation. Verse breaks by its lines, even under a title, and the rest as typed."""
    if is_verse(text):
        return Lines([bare(phrase) for phrase in phrases(text)], verse=True)
    typed = text.split("\n")
    parts = [part for line in typed for part in (phrases(line) if is_verse(line) else [line])]
    return Lines([line for part in parts if (line := bare(part))])


def plain_lines(text: str) -> Lines:
    """With punctuation, and broken as typed. Verse typed in one line breaks by its own."""
    if "\n" not in text and is_verse(text):
        return Lines(phrases(text), verse=True)
    return Lines(text.split("\n"))


def couplet_lines(text: str) -> list[str]:
    """The first line and the second: as typed, or else the two halves of the text."""
    lines = [line for typed in text.split("\n") if (line := bare(typed))]
    if len(lines) != 2:
        parts = [bare(phrase) for phrase in phrases(text)]
        whole = "".join(parts)
        ends = list(accumulate(map(len, parts)))[:-1] or [len(whole) // 2]
        cut = min(ends, key=lambda end: abs(2 * end - len(whole)))
        lines = [whole[:cut], whole[cut:]]
    if len(lines[0]) != len(lines[1]):
        raise BimoError(
            f"A couplet has two lines of one length, but these have {len(lines[0])} and "
            f"{len(lines[1])} characters."
        )
    return lines


def spring_lines(text: str, banner: str = "") -> list[str]:
    """A couplet and its banner, which is the text's last line or phrase unless it is given."""
    if not banner:
        parts = [line for line in text.split("\n") if bare(line)]
        parts = parts if len(parts) > 1 else phrases(text)
        if len(parts) < 3:
            raise BimoError("A Spring Festival set needs a banner: give its words with --banner.")
        text, banner = "\n".join(parts[:-1]), parts[-1]
    return [*couplet_lines(text), bare(banner)]


def _silent(char: str) -> bool:
    return char.isspace() or is_punctuation(char)

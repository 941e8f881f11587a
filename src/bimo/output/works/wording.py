"""The lines that a format makes of a user's texts."""

import re
from collections import Counter
from dataclasses import dataclass

from bimo.errors import BimoError
from bimo.output.works.formats import Format
from bimo.text.verse import (
    Lines,
    bare,
    couplet_lines,
    is_punctuation,
    is_western,
    plain_lines,
    spring_lines,
    traditional_lines,
)

MOST_IN_SEAL, MOST_IN_SIGNATURE = 16, 500
LONGEST_BANNER = 12  # characters in one row; a longer text runs in short columns
Run = tuple[str, bool]
"""A line, and whether it runs downwards."""


@dataclass(frozen=True)
class Wording:
    """What is written, and the punctuation that is `dropped`."""

    lines: list[Run]
    verse: bool
    signature: list[Run]
    seal: str
    dropped: str

    @property
    def written(self) -> str:
        return "".join(text for text, _ in (*self.lines, *self.signature))


def word(
    format: Format,
    text: str,
    signature: str = "",
    seal: str = "",
    banner: str = "",
    diamond: str = "",
    *,
    per_line: int | None = None,
    mount: bool = False,
) -> Wording:
    """Refuses any text or option that the format has no place for."""
    _check(format.name, bool(banner or diamond), per_line, mount)
    text, signature, banner = map(_with_apostrophes, (text, signature, banner))
    if len(signature) > MOST_IN_SIGNATURE:
        raise BimoError(f"A signature holds at most {MOST_IN_SIGNATURE} characters.")
    stamp = bare(seal).replace(" ", "")
    if seal and not 1 <= len(stamp) <= MOST_IN_SEAL:
        raise BimoError(f"A seal holds from 1 to {MOST_IN_SEAL} characters, not {len(stamp)}.")
    body = _body(format, text, banner, diamond or "福")
    cells = sum(0.5 if char.isascii() else 1 for char in "".join(body.lines))
    one_row = cells <= LONGEST_BANNER if per_line is None else per_line == 1
    across = format.name == "rows" or (format.name == "banner" and one_row)
    lines = [
        (line, not across and not (format.name == "spring" and n > 1))
        for n, line in enumerate(body.lines)
    ]
    typed = signature.split("\n")
    names = [name for line in typed if (name := line if format.plain else bare(line, " "))]
    lost = Counter(text + signature + seal + banner + diamond) - Counter(
        "".join(body.lines + names)
    )
    dropped = "".join(filter(is_punctuation, lost))
    return Wording(lines, body.verse, [(n, format.name != "rows") for n in names], stamp, dropped)


def _check(name: str, festive: bool, per_line: int | None, mount: bool) -> None:
    if festive and name != "spring":
        raise BimoError("--banner and --diamond belong to --format spring.")
    if mount and name == "spring":
        raise BimoError("A Spring Festival set is pasted up, and takes no --mount.")
    if per_line is not None and name in ("couplet", "spring"):
        raise BimoError("Each line of a couplet is one column, so it takes no --per-line.")
    if per_line is not None and per_line < 1:
        raise BimoError(f"--per-line must be at least 1, not {per_line}.")


def _with_apostrophes(text: str) -> str:
    """Inside a Latin word, ’ is no Chinese closing quote, which is full-width or a corner."""
    return re.sub(
        r"(?<=(.))’(?=(.))", lambda m: "'" if all(map(is_western, m.groups())) else "’", text
    )


def _body(format: Format, text: str, banner: str, diamond: str) -> Lines:
    if format.plain:
        return plain_lines(text)
    if not bare(text):
        raise BimoError("The text is all punctuation, which only --format columns and rows write.")
    if format.name == "couplet":
        return Lines(couplet_lines(text))
    if format.name == "spring":
        if len(bare(diamond)) != 1:
            raise BimoError(f"The diamond holds one character, not {diamond!r}.")
        lines = [*spring_lines(text, banner), bare(diamond)]
        if not all(lines):
            raise BimoError("The banner has no characters to draw.")
        return Lines(lines)
    return traditional_lines(text)

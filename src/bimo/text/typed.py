"""Text as it was typed, less what has no shape of its own."""

import logging
import re
import unicodedata

from bimo.errors import BimoError, name_chars
from bimo.text.charsets import is_han

log = logging.getLogger(__name__)

_SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
_END_OF_FILE = "\x1a"  # as DOS editors leave it


def tidy(text: str) -> str:
    """Lines that end in "\\n", with accents composed, and no invisible characters but spaces.

    No character is exchanged for another: full-width forms and compatibility ideographs stay.
    """
    text = "".join(map(_visible, "\n".join(text.rstrip(_END_OF_FILE).splitlines())))
    if odd := [c for c in dict.fromkeys(text) if c != "\n" and _category(c) in ("Cc", "Cs")]:
        raise BimoError(f"The text holds codes that are not characters: {name_chars(odd)}.")
    if varied := [c for c in dict.fromkeys(re.findall(f"(.)[{_SELECTORS}]", text)) if is_han(c)]:
        log.warning(
            "A variation selector follows %s. The usual form is drawn; for another, name a font "
            "that has it as its usual form with --forms.",
            name_chars(varied),
        )
    if "\\n" in text:
        log.warning("\\n is written as typed. To break a line, type a line break or use --file.")
    text = re.sub(f"[{_SELECTORS}]", "", text)
    text = re.sub(".[\u0300-\u036f]+", lambda m: unicodedata.normalize("NFC", m[0]), text)
    return "\n".join(line.rstrip() for line in text.split("\n")).strip("\n")


def _visible(char: str) -> str:
    if char == "\t" or (_category(char) == "Zs" and char != "\u3000"):
        return " "
    return "" if _category(char) == "Cf" else char


_category = unicodedata.category

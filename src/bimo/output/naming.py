"""What a font is called, and what it says of its sources."""

import re
from collections.abc import Sequence
from zlib import crc32

from bimo.errors import BimoError

LONGEST_FAMILY = 31  # Word cuts longer names, and then cannot find the font


def family_name(name: str) -> str:
    """The name, if programs can use it."""
    name = name.strip()
    if not name or not name.isprintable() or len(name.encode("utf-16-le")) > 2 * LONGEST_FAMILY:
        raise BimoError(
            f"A font's name must be 1 to {LONGEST_FAMILY} printable characters, not {name!r}. "
            "Give one with --name."
        )
    return name


def postscript_name(family: str) -> str:
    """ASCII, and different for different families: systems take fonts that share it for one."""
    plain = re.sub(r"[^A-Za-z0-9]", "", family)
    if plain != family.replace(" ", ""):
        plain = f"{plain or 'Bimo'}{crc32(family.encode()):08X}"
    return f"{plain}-Regular"


def name_records(family: str, notices: Sequence[str]) -> dict[str, object]:
    """The name table, for `FontBuilder.setupNameTable`."""
    languages = ["en"] if family.isascii() else ["en", "zh", "zh-TW"]
    return {
        "familyName": dict.fromkeys(languages, family),
        "styleName": dict.fromkeys(languages, "Regular"),
        "uniqueFontIdentifier": f"1.000;BIMO;{postscript_name(family)}",
        "fullName": dict.fromkeys(languages, family),
        "version": "Version 1.000",
        "psName": postscript_name(family),
        "description": "Drawn by bimo in the style of a hand that it learned from samples.",
    } | ({"licenseDescription": "\n\n".join(notices)} if notices else {})

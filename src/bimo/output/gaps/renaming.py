"""The names of a filled font. Its copyright, licence and credits are left as they are."""

import re
from collections.abc import Sequence

from fontTools.ttLib import TTFont

from bimo.output.naming import name_records, postscript_name

FAMILY, SUBFAMILY, UNIQUE, FULL, POSTSCRIPT, DESCRIPTION = 1, 2, 3, 4, 6, 10
_OTHER_NAMES = (16, 17, 18, 20, 21, 22, 25)
_ENGLISH = 3, 1, 0x409


def rename(font: TTFont, family: str) -> None:
    """So that it installs beside the original, whose name its licence may reserve."""
    table, languages = font["name"], name_records(family, ())["familyName"]
    assert isinstance(languages, dict)
    bits = font["head"].macStyle
    face = " ".join(word for n, word in enumerate(("Bold", "Italic")) if bits >> n & 1) or "Regular"
    full = family if face == "Regular" else f"{family} {face}"
    short = re.sub("Regular$", face.replace(" ", ""), postscript_name(family))
    for number in (FAMILY, SUBFAMILY, UNIQUE, FULL, POSTSCRIPT, *_OTHER_NAMES):
        table.removeNames(nameID=number)
    for number, text in ((FAMILY, family), (SUBFAMILY, face), (FULL, full)):
        table.addMultilingualName(dict.fromkeys(languages, text), nameID=number, mac=False)
    table.setName(f"{font['head'].fontRevision:.3f};BIMO;{short}", UNIQUE, *_ENGLISH)
    table.setName(short, POSTSCRIPT, *_ENGLISH)
    if "CFF " in font:
        cff = font["CFF "].cff
        top = cff[0]
        cff.fontNames[0], top.FullName, top.FamilyName = short, short, short.partition("-")[0]


def add_notices(font: TTFont, notices: Sequence[str]) -> None:
    text = described(font["name"].getDebugName(DESCRIPTION), notices)
    font["name"].setName(text, DESCRIPTION, *_ENGLISH)


def described(description: str | None, notices: Sequence[str]) -> str:
    """A font's description, with what its new glyphs rest on, unless it says so already."""
    before = description or ""
    paragraphs = ["Some of this font's glyphs were drawn by bimo.", *notices]
    return "\n\n".join(filter(None, [before, *(p for p in paragraphs if p not in before)]))

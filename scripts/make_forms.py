"""Make the packaged source forms, and the list of standard characters.

    apt-get install fonts-cns11643-kai fonts-arphic-gkai00mp fonts-kouzan-mouhitsu unicode-data
    python scripts/make_forms.py

The fonts are traced again at the precision that the engines see, which makes them a quarter of
the size. Characters that TW-Kai lacks are assembled from its parts: see assembled_forms.txt.
"""

import bz2
import textwrap
import unicodedata
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from assembled_forms import Assembled
from fontTools.fontBuilder import FontBuilder

from bimo.files import replacing
from bimo.glyph.face import Face
from bimo.glyph.ink import field
from bimo.glyph.outline import BLANK, Glyph
from bimo.glyph.tracing import trace
from bimo.glyph.truetype import glyph_name, leave_unhinted, truetype_glyph
from bimo.text.charsets import charset, is_han

PACKAGE = Path(__file__).parents[1] / "src/bimo"
FONTS = Path("/usr/share/fonts/truetype")
UNIHAN = Path("/usr/share/unicode/Unihan_OtherMappings.txt.bz2")
TW_KAI = ("cns11643/TW-Kai-98_1.ttf", "cns11643/TW-Kai-Ext-B-98_1.ttf")
TW_KAI_PLUS = "cns11643/TW-Kai-Plus-98_1.ttf"  # variants, at private-use code points
ARPHIC = "arphic-gkai00mp/gkai00mp.ttf"
KOUZAN = "kouzan-mouhitsu/KouzanBrushFontSousyo.ttf"
UNITS = 512  # most steps between points then fit in a byte
SIDE = 128
TW_KAI_NOTICE = (
    "Character forms derive from TW-Kai (全字庫正楷體, CNS11643, 2018) by Taiwan's National "
    "Development Council, under the Open Government Data License 1.0: https://data.gov.tw/license"
)
ARPHIC_NOTICE = (
    "Mainland character forms derive from AR PL KaitiM GB, Copyright (C) 1999 Arphic Technology "
    "Co., Ltd., traced again by the bimo project in 2027. A font that holds them may be used "
    "freely, and shared only under the Arphic Public License."
)
KOUZAN_NOTICE = (
    "Cursive forms derive from 衡山毛筆フォント草書 by Aoyagi Kouzan, in the public domain."
)


@cache
def face(name: str) -> Face:
    return Face.open(FONTS / name)


@cache
def taiwan() -> list[Face]:
    kai = [face(name) for name in TW_KAI]
    return [*kai, Assembled([*kai, face(TW_KAI_PLUS)])]


def mainland() -> list[Face]:
    return [face(ARPHIC)]


def cursive() -> list[Face]:
    return [face(KOUZAN)]


def write_standard() -> None:
    """Unihan's kTGH field gives each character's place in 通用规范汉字表."""
    with bz2.open(UNIHAN, "rt", encoding="utf-8") as lines:
        rows = [line.split() for line in lines if line.startswith("U+") and "\tkTGH\t" in line]
    rows.sort(key=lambda row: int(row[2].split(":")[1]))
    text = "".join(chr(int(row[0][2:], 16)) for row in rows)
    (PACKAGE / "text/standard.txt").write_text(textwrap.fill(text, 50) + "\n", "utf-8")


def retraced(sources: Callable[[], list[Face]], char: str) -> Glyph | None:
    for source in sources():
        if char in source:
            (outline,) = trace([field(source.form(char, SIDE), 0.45)], speck=1.5)
            return Glyph(char, outline.placed(1 / SIDE))
    return None


def save(glyphs: list[Glyph], name: str, notice: str) -> None:
    named = {".notdef": Glyph("", BLANK)} | {glyph_name(g.char): g for g in glyphs}
    drawn = {key: truetype_glyph(glyph.outline, UNITS) for key, glyph in named.items()}
    builder = FontBuilder(UNITS)
    builder.font.recalcTimestamp = False
    builder.updateHead(created=3850000000, modified=3850000000)
    builder.setupGlyphOrder(list(named))
    builder.setupCharacterMap({ord(g.char): glyph_name(g.char) for g in glyphs})
    builder.setupGlyf(drawn)
    builder.setupHorizontalMetrics(
        {k: (round(g.advance * UNITS), drawn[k].xMin) for k, g in named.items()}
    )
    builder.setupHorizontalHeader(ascent=451, descent=-61)
    builder.setupNameTable(
        {"familyName": f"bimo {name} forms", "styleName": "Regular", "copyright": notice}, mac=False
    )
    builder.setupOS2(fsType=0)
    builder.setupPost(keepGlyphNames=False)
    leave_unhinted(builder)
    with replacing(PACKAGE / f"glyph/data/{name}.ttf") as draft:
        builder.save(draft)


def make(name: str, sources: Callable[[], list[Face]], sets: list[str], notice: str) -> None:
    chars = sorted(filter(is_han, set("".join(map(charset, sets)))))
    with ProcessPoolExecutor() as pool:
        glyphs = list(pool.map(partial(retraced, sources), chars, chunksize=200))
    save([glyph for glyph in glyphs if glyph], name, notice)
    drawn = {glyph.char for glyph in glyphs if glyph}
    lacking = [c for c in chars if drawn.isdisjoint({c, unicodedata.normalize("NFC", c)})]
    print(name, "lacks:", f"{len(lacking):,}", "".join(lacking[:50]))


if __name__ == "__main__":
    write_standard()
    make("taiwan", taiwan, ["gbk", "big5", "standard"], TW_KAI_NOTICE)
    make("mainland", mainland, ["gb2312"], ARPHIC_NOTICE)
    make("cursive", cursive, ["gbk"], KOUZAN_NOTICE)

"""Adding glyphs to a compiled font. Whatever need not change is written back as it was read."""

import logging
import struct
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from io import BytesIO
from pathlib import Path
from statistics import median_low

from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.pens.boundsPen import BoundsPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable
from fontTools.ttLib.tables.O_S_2f_2 import intersectUnicodeRanges

from bimo.errors import BimoError
from bimo.files import replacing
from bimo.glyph.outline import BASELINE, Glyph
from bimo.glyph.truetype import glyph_name, truetype_glyph
from bimo.output.charstrings import charstring
from bimo.output.font import LATIN, SIMPLIFIED, TRADITIONAL, Box, curve_box, vertical_feature
from bimo.output.gaps import flavours
from bimo.output.gaps.original import blaming
from bimo.output.gaps.renaming import add_notices, rename
from bimo.progress import track
from bimo.text.charsets import is_han

log = logging.getLogger(__name__)
MOST_GLYPHS = 65_535
_STALE = ("DSIG", "hdmx", "LTSH")  # a signature, and caches with an entry for every glyph
_BY_GLYPH = ("hmtx", "vmtx", "post", "glyf", "CFF ", "sbix")


def save_filled(
    font: TTFont,
    glyphs: Sequence[Glyph],
    vertical: Sequence[Glyph],
    family: str,
    notices: Sequence[str],
    path: Path,
) -> None:
    """Write `font` with `glyphs` added. `vertical` ones go in only if it has no substitutions."""
    suffix = path.suffix.lower()
    with blaming("The original font cannot be filled"):
        for tag in _BY_GLYPH:
            font.get(tag)  # read now, by the count of glyphs that they were written for
        flavours.drop(font, *_STALE)
        if suffix == (".otf" if "glyf" in font else ".ttf"):
            _convert(font, family)
        _add(font, glyphs, [] if "GSUB" in font else vertical)
        rename(font, family)
        add_notices(font, notices)
        font.flavor = "woff2" if suffix == ".woff2" else None
        font.save(saved := BytesIO())
    with replacing(path) as draft:
        draft.write_bytes(saved.getbuffer())


def free_name(name: str, taken: Collection[str]) -> str:
    return name if name not in taken else free_name(f"{name}.new", taken)


def _convert(font: TTFont, family: str) -> None:
    had, gets = ("TrueType", "PostScript") if "glyf" in font else ("PostScript", "TrueType")
    log.warning(
        "The original's %s outlines are converted to %s, and lose their hints. "
        "To keep them exactly, write a %s file.",
        *(had, gets, ".ttf" if "glyf" in font else ".otf"),
    )
    if "glyf" in font:
        flavours.to_postscript(font, family)
    else:
        flavours.to_truetype(font)


def _add(font: TTFont, glyphs: Sequence[Glyph], vertical: Sequence[Glyph]) -> None:
    """A blank glyph that was kept for one character is filled. Others go after the font's own."""
    cmap, order = dict(font.getBestCmap() or {}), font.getGlyphOrder()
    uses, column = Counter(cmap.values()), _column(font, cmap)
    fresh, taken = _Namer(font), set(order)
    named, swaps = {}, {}
    for glyph in sorted(glyphs, key=lambda glyph: glyph.char):
        name = cmap.get(ord(glyph.char), order[0])
        if name == order[0] or uses[name] > 1:
            name = cmap[ord(glyph.char)] = fresh(glyph_name(glyph.char))
        named[name] = glyph
    for glyph in vertical:
        twin = swaps[cmap[ord(glyph.char)]] = fresh(f"{glyph_name(glyph.char)}.vert")
        named[twin] = glyph
    order = [*order, *(name for name in named if name not in taken)]
    if len(order) > MOST_GLYPHS:
        raise _too_many()
    add = _add_truetype if "glyf" in font else _add_postscript
    boxes = {n: add(font, n, g) for n, g in track(named.items(), "filling the font", len(named))}
    font.setGlyphOrder(order)
    for name, glyph in named.items():
        _add_metrics(
            font, name, round(glyph.advance * font["head"].unitsPerEm), boxes[name], column
        )
    if "CFF " in font:
        top, head = font["CFF "].cff[0], font["head"]
        top.charset, top.numGlyphs = order, len(order)
        top.FontBBox = [head.xMin, head.yMin, head.xMax, head.yMax]
    _set_cmap(font, cmap)
    if swaps:
        addOpenTypeFeaturesFromString(font, vertical_feature(swaps), tables=["GSUB"])


class _Namer:
    """Gives new glyphs their names, which in a CID-keyed font are numbers that are not in use."""

    def __init__(self, font: TTFont) -> None:
        self.taken = set(font.getGlyphOrder())
        self.top = font["CFF "].cff[0] if "CFF " in font else None
        self.numbers = None
        if hasattr(self.top, "ROS"):
            used = {int(name[3:]) for name in self.taken - {".notdef"}}
            last = max(used, default=0)
            self.numbers = (
                n for n in [*range(last, MOST_GLYPHS), *range(1, last)] if n not in used
            )

    def __call__(self, wanted: str) -> str:
        if self.top is None or self.numbers is None:
            return free_name(wanted, self.taken)
        if (number := next(self.numbers, None)) is None:
            raise _too_many()
        self.top.CIDCount = max(self.top.CIDCount, number + 1)
        return f"cid{number:05}"


def _add_truetype(font: TTFont, name: str, glyph: Glyph) -> Box | None:
    drawn = font["glyf"].glyphs[name] = truetype_glyph(glyph.outline, font["head"].unitsPerEm)
    if not glyph.outline:
        return None
    _extend(font["maxp"], max, maxPoints=len(drawn.coordinates), maxContours=drawn.numberOfContours)
    return drawn.xMin, drawn.yMin, drawn.xMax, drawn.yMax


def _add_postscript(font: TTFont, name: str, glyph: Glyph) -> Box | None:
    cff, units = font["CFF "].cff, font["head"].unitsPerEm
    top, strings = cff[0], cff[0].CharStrings
    if name in strings:
        private = strings[name].private
    elif hasattr(top, "FDArray"):
        private = top.FDArray[0].Private
        if hasattr(top, "FDSelect"):
            top.FDSelect.append(0)
    else:
        private = top.Private
    program = charstring(glyph.outline, round(glyph.advance * units) - private.nominalWidthX, units)
    program.private, program.globalSubrs = private, cff.GlobalSubrs
    if strings.charStringsAreIndexed and name not in strings:
        strings.charStrings[name] = len(strings.charStringsIndex)
        strings.charStringsIndex.append(program)
    else:
        strings[name] = program
    return curve_box(glyph.outline, units) if glyph.outline else None


def _column(font: TTFont, cmap: dict[int, str]) -> tuple[int, int]:
    """How far the font's Chinese characters advance down a column, and from what height."""
    units, glyphs, found = font["head"].unitsPerEm, font.getGlyphSet(), []
    names = [name for code, name in cmap.items() if is_han(chr(code))] if "vmtx" in font else []
    for name in names[:: len(names) // 50 or 1]:
        glyphs[name].draw(pen := BoundsPen(glyphs))
        if pen.bounds:
            advance, bearing = font["vmtx"][name]
            found.append((advance, round(bearing + pen.bounds[3])))
    advance, origin = median_low(found or [(units, round(BASELINE * units))])
    return advance, font["VORG"].defaultVertOriginY if "VORG" in font else origin


def _add_metrics(
    font: TTFont, name: str, width: int, box: Box | None, column: Sequence[int]
) -> None:
    """Line spacing is the designer's, and stays. Only the records of extremes are kept true."""
    left, bottom, right, top = box or (0, 0, 0, 0)
    font["hmtx"][name] = width, left
    _extend(font["hhea"], max, advanceWidthMax=width, xMaxExtent=right)
    if box:
        _extend(font["hhea"], min, minLeftSideBearing=left, minRightSideBearing=width - right)
        _extend(font["head"], min, xMin=left, yMin=bottom)
        _extend(font["head"], max, xMax=right, yMax=top)
    if "vmtx" in font:
        height, origin = column
        font["vmtx"][name] = height, origin - top
        if box:
            below = height - origin + bottom
            _extend(font["vhea"], min, minTopSideBearing=origin - top, minBottomSideBearing=below)
            _extend(font["vhea"], max, yMaxExtent=origin - bottom)


def _extend(table: object, extreme: Callable[[int, int], int], **values: int) -> None:
    for key, value in values.items():
        setattr(table, key, extreme(getattr(table, key), value))


def _set_cmap(font: TTFont, cmap: dict[int, str]) -> None:
    """Formats 4 and 12, as in any font of bimo's. Maps that are not Unicode's stay."""
    basic = {code: name for code, name in cmap.items() if code < 0xFFFF}
    try:
        _subtable(4, 3, 1, basic).compile(font)
    except struct.error, OverflowError:  # too scattered for 64 kB; programs prefer format 12
        old = font["cmap"].getcmap(3, 1)
        basic = {code: name for code, name in old.cmap.items() if code in basic} if old else {}
    tables = [_subtable(4, 0, 3, basic), _subtable(4, 3, 1, basic)]
    tables += [_subtable(12, 0, 4, cmap), _subtable(12, 3, 10, cmap)]
    others = [t for t in font["cmap"].tables if t.format == 14 or t.isSymbol() or not t.isUnicode()]
    font["cmap"].tables = tables + others
    if os2 := font.get("OS/2"):
        os2.setUnicodeRanges(os2.getUnicodeRanges() | intersectUnicodeRanges(cmap))
        pages = os2.getCodePageRanges() | {LATIN, SIMPLIFIED, TRADITIONAL}
        os2.setCodePageRanges(pages)


def _subtable(form: int, platform: int, encoding: int, cmap: dict[int, str]) -> CmapSubtable:
    table = CmapSubtable.newSubtable(form)
    table.platformID, table.platEncID, table.language, table.cmap = platform, encoding, 0, cmap
    return table


def _too_many() -> BimoError:
    return BimoError(f"A font holds {MOST_GLYPHS:,} glyphs at most. Ask for fewer characters.")

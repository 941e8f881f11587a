"""Glyphs into a font file that works in Word and in browsers."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.ttLib.tables.O_S_2f_2 import Panose

from bimo.errors import BimoError
from bimo.files import replacing
from bimo.glyph.outline import BASELINE, Glyph, Outline
from bimo.glyph.truetype import font_units, glyph_name, leave_unhinted, truetype_glyph
from bimo.output.charstrings import charstring
from bimo.output.naming import name_records, postscript_name
from bimo.progress import track

SUFFIXES = (".ttf", ".otf", ".woff2")
UNITS = 1000
ASCENT = round(BASELINE * UNITS)
MOST_GLYPHS = 65_000  # the format's limit, less room for vertical forms
DATE = 3_881_606_400  # the start of 2027, fixed so that the same command gives the same bytes
LATIN, SIMPLIFIED, TRADITIONAL = 0, 18, 20  # code page bits, without which Word will not use a font

Box = tuple[int, int, int, int]  # left, bottom, right, top


def check_size(count: int) -> None:
    if count > MOST_GLYPHS:
        raise BimoError(f"A font holds {MOST_GLYPHS:,} characters at most, not {count:,}.")


def save_font(
    glyphs: Sequence[Glyph],
    vertical: Sequence[Glyph],
    family: str,
    notices: Sequence[str],
    path: Path,
) -> None:
    """Write the format that the suffix names. `vertical` glyphs replace their twins in columns."""
    named = {".notdef": _notdef()}
    named |= {glyph_name(g.char): g for g in sorted(glyphs, key=lambda glyph: glyph.char)}
    named |= {f"{glyph_name(g.char)}.vert": g for g in vertical}
    builder = FontBuilder(UNITS, isTTF=path.suffix.lower() != ".otf")
    builder.font.recalcTimestamp = builder.font.recalcBBoxes = False
    builder.setupGlyphOrder(list(named))
    builder.setupCharacterMap({ord(g.char): glyph_name(g.char) for g in glyphs})
    boxes = _add_truetype(builder, named) if builder.isTTF else _add_cff(builder, named, family)
    _add_metrics(builder, named, boxes)
    builder.setupNameTable(name_records(family, notices), mac=False)
    builder.setupPost(keepGlyphNames=False, underlinePosition=-140, underlineThickness=45)
    if swaps := {name.removesuffix(".vert"): name for name in named if name.endswith(".vert")}:
        builder.addOpenTypeFeatures(vertical_feature(swaps))
    builder.font.flavor = "woff2" if path.suffix.lower() == ".woff2" else None
    with replacing(path) as draft:
        builder.save(draft)


def vertical_feature(swaps: dict[str, str]) -> str:
    """Feature code that puts each glyph's twin in its place in columns."""
    lines = [f"languagesystem {script} dflt;" for script in ("DFLT", "hani", "kana", "latn")]
    rules = [f"    sub {name} by {twin};" for name, twin in swaps.items()]
    return "\n".join([*lines, "", "feature vert {", *rules, "} vert;", ""])


def curve_box(outline: Outline, units: int) -> Box:
    """Around the curves themselves, as PostScript measures a glyph."""
    corners = font_units(np.reshape(outline.bounds(), (2, 2)), units)
    left, top, right, bottom = map(int, corners.ravel())
    return left, bottom, right, top


def _add_truetype(builder: FontBuilder, named: dict[str, Glyph]) -> dict[str, Box]:
    items = track(named.items(), "building the font", len(named))
    drawn = {name: truetype_glyph(glyph.outline, UNITS) for name, glyph in items}
    builder.setupGlyf(drawn, calcGlyphBounds=False)
    leave_unhinted(builder)
    inked = {name: glyph for name, glyph in drawn.items() if glyph.numberOfContours}
    builder.font["maxp"].maxPoints = max(len(g.coordinates) for g in inked.values())
    builder.font["maxp"].maxContours = max(g.numberOfContours for g in inked.values())
    return {name: (g.xMin, g.yMin, g.xMax, g.yMax) for name, g in inked.items()}


def _add_cff(builder: FontBuilder, named: dict[str, Glyph], family: str) -> dict[str, Box]:
    programs, boxes = {}, {}
    for name, glyph in track(named.items(), "building the font", len(named)):
        programs[name] = charstring(glyph.outline, round(glyph.advance * UNITS), UNITS)
        if glyph.outline:
            boxes[name] = curve_box(glyph.outline, UNITS)
    info = {"FontBBox": list(_around(boxes)), "Weight": "Regular"}
    builder.setupCFF(postscript_name(family), info, programs, {})
    return boxes


def _add_metrics(builder: FontBuilder, named: dict[str, Glyph], boxes: dict[str, Box]) -> None:
    left, bottom, right, top = _around(boxes)
    builder.updateHead(created=DATE, modified=DATE, xMin=left, yMin=bottom, xMax=right, yMax=top)
    widths = {name: round(glyph.advance * UNITS) for name, glyph in named.items()}
    placed = {name: boxes.get(name, (0, 0, 0, ASCENT)) for name in named}
    builder.setupHorizontalMetrics({name: (widths[name], placed[name][0]) for name in named})
    builder.setupVerticalMetrics({name: (UNITS, ASCENT - placed[name][3]) for name in named})
    above, below = max(top, 1000), max(-bottom, 250)
    builder.setupHorizontalHeader(
        ascent=above,
        descent=-below,
        advanceWidthMax=max(widths.values()),
        minLeftSideBearing=left,
        minRightSideBearing=min(widths[name] - box[2] for name, box in boxes.items()),
        xMaxExtent=right,
    )
    builder.setupVerticalHeader(
        ascent=UNITS // 2,
        descent=-UNITS // 2,
        advanceHeightMax=UNITS,
        minTopSideBearing=ASCENT - top,
        minBottomSideBearing=UNITS - ASCENT + bottom,
        yMaxExtent=ASCENT - bottom,
        caretSlopeRun=1,
    )
    builder.setupOS2(
        version=4,
        achVendID="BIMO",
        fsType=0,
        fsSelection=0x40,
        panose=Panose(bFamilyType=3),
        sTypoAscender=ASCENT,
        sTypoDescender=ASCENT - UNITS,
        sTypoLineGap=above + below - UNITS,
        usWinAscent=above,
        usWinDescent=below,
        sxHeight=placed.get(glyph_name("x"), (0, 0, 0, 0))[3],
        sCapHeight=placed.get(glyph_name("H"), (0, 0, 0, 0))[3],
        yStrikeoutSize=45,
        yStrikeoutPosition=380,
        **{f"yS{s}script{a}Size": 650 for s in ("ub", "uper") for a in "XY"},
        ySubscriptYOffset=140,
        ySuperscriptYOffset=400,
        ulCodePageRange1=1 << LATIN | 1 << SIMPLIFIED | 1 << TRADITIONAL,
    )


def _around(boxes: dict[str, Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes.values(), strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def _notdef() -> Glyph:
    """A frame. Doubled control points make its corners sharp."""
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32).repeat(2, axis=0)
    points = 0.5 + np.vstack([square * 0.36, square[::-1] * 0.31])
    return Glyph("", Outline(points.astype(np.float32), np.array([8, 16])))

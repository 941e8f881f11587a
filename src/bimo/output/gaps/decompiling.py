"""A compiled font as a UFO."""

from io import BytesIO

from fontTools.pens.basePen import BasePen
from fontTools.pens.reverseContourPen import ReverseContourPen
from fontTools.pens.roundingPen import RoundingPen
from ufoLib2 import Font

from bimo.output.font import LATIN, SIMPLIFIED, TRADITIONAL
from bimo.output.gaps.flavours import drawings
from bimo.output.gaps.original import blaming
from bimo.output.gaps.typeface import Compiled, Editable

TABLES = "com.github.fonttools.ttx"  # in a UFO's data: tables that fontmake compiles in as they are
_LAYOUT = ("GDEF", "GSUB", "GPOS", "BASE", "kern")
_NAMES = {
    0: "copyright",
    2: "styleName",
    5: "openTypeNameVersion",
    7: "trademark",
    8: "openTypeNameManufacturer",
    9: "openTypeNameDesigner",
    10: "openTypeNameDescription",
    11: "openTypeNameManufacturerURL",
    12: "openTypeNameDesignerURL",
    13: "openTypeNameLicense",
    14: "openTypeNameLicenseURL",
}
_METRICS = {
    "unitsPerEm": ("head", "unitsPerEm"),
    "ascender": ("OS/2", "sTypoAscender"),
    "descender": ("OS/2", "sTypoDescender"),
    "xHeight": ("OS/2", "sxHeight"),
    "capHeight": ("OS/2", "sCapHeight"),
    "italicAngle": ("post", "italicAngle"),
    "postscriptUnderlinePosition": ("post", "underlinePosition"),
    "postscriptUnderlineThickness": ("post", "underlineThickness"),
    "openTypeHheaAscender": ("hhea", "ascent"),
    "openTypeHheaDescender": ("hhea", "descent"),
    "openTypeHheaLineGap": ("hhea", "lineGap"),
    "openTypeVheaVertTypoAscender": ("vhea", "ascent"),
    "openTypeVheaVertTypoDescender": ("vhea", "descent"),
    "openTypeVheaVertTypoLineGap": ("vhea", "lineGap"),
    "openTypeOS2TypoAscender": ("OS/2", "sTypoAscender"),
    "openTypeOS2TypoDescender": ("OS/2", "sTypoDescender"),
    "openTypeOS2TypoLineGap": ("OS/2", "sTypoLineGap"),
    "openTypeOS2WinAscent": ("OS/2", "usWinAscent"),
    "openTypeOS2WinDescent": ("OS/2", "usWinDescent"),
    "openTypeOS2WeightClass": ("OS/2", "usWeightClass"),
}


def decompiled(typeface: Compiled) -> Editable:
    """Its glyphs as cubics, with its metrics, its licence, and its layout tables as data."""
    font, ufo = typeface.font, Font()
    with blaming(typeface.damaged):
        for name, drawing in drawings(font):
            glyph = ufo.newGlyph(name)
            pen = _Elevating(RoundingPen(glyph.getPen()))
            drawing.replay(ReverseContourPen(pen) if "glyf" in font else pen)
            glyph.width = font["hmtx"][name][0]
            if "vmtx" in font:
                glyph.height, bearing = font["vmtx"][name]
                if box := glyph.getBounds(ufo):
                    glyph.verticalOrigin = round(bearing + box.yMax)
        for char, name in typeface.cmap.items():
            ufo[name].unicodes.append(ord(char))
        ufo.glyphOrder = list(font.getGlyphOrder())
        for number, key in _NAMES.items():
            setattr(ufo.info, key, font["name"].getDebugName(number))
        for key, (tag, source) in _METRICS.items():
            setattr(ufo.info, key, getattr(font.get(tag), source, None))
        if os2 := font.get("OS/2"):
            pages = os2.getCodePageRanges() | {LATIN, SIMPLIFIED, TRADITIONAL}
            ufo.info.openTypeOS2CodePageRanges = sorted(pages)
            ufo.info.openTypeOS2Type = [bit for bit in (1, 2, 3, 8, 9) if os2.fsType >> bit & 1]
        for tag in filter(font.has_key, _LAYOUT):
            font.saveXML(xml := BytesIO(), tables=[tag])
            ufo.data[f"{TABLES}/{tag}.ttx"] = xml.getvalue()
    return Editable(typeface.name, ufo)


class _Elevating(BasePen):
    """Passes on each quadratic curve as the cubic of the same shape."""

    def __init__(self, pen: RoundingPen) -> None:
        super().__init__()
        self._moveTo, self._lineTo, self._curveToOne = pen.moveTo, pen.lineTo, pen.curveTo
        self._closePath, self._endPath = pen.closePath, pen.endPath

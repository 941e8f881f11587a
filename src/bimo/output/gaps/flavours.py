"""Between TrueType and PostScript outlines, when the output's suffix asks for the other kind."""

from collections.abc import Iterator

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.reverseContourPen import ReverseContourPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from bimo.output.naming import postscript_name
from bimo.progress import track

TOLERANCE = 0.0005  # ems


def to_truetype(font: TTFont) -> None:
    glyphs, error = {}, TOLERANCE * font["head"].unitsPerEm
    for name, drawing in drawings(font):
        drawing.replay(Cu2QuPen(pen := TTGlyphPen(None), error, reverse_direction=True))
        glyphs[name] = pen.glyph()
    builder = _rebuilding(font, truetype=True)
    builder.setupGlyf(glyphs)
    for name, glyph in glyphs.items():
        font["hmtx"][name] = font["hmtx"][name][0], glyph.xMin
    font["maxp"].recalc(font)


def to_postscript(font: TTFont, family: str) -> None:
    programs = {}
    for name, drawing in drawings(font):
        drawing.replay(ReverseContourPen(pen := T2CharStringPen(font["hmtx"][name][0], None)))
        programs[name] = pen.getCharString()
    builder = _rebuilding(font, truetype=False)
    builder.setupCFF(postscript_name(family), {}, programs, {})


def drawings(font: TTFont) -> Iterator[tuple[str, DecomposingRecordingPen]]:
    """Every glyph's contours, with its components drawn in."""
    glyphs, names = font.getGlyphSet(), font.getGlyphOrder()
    for name in track(names, "converting outlines", len(names)):
        glyphs[name].draw(drawing := DecomposingRecordingPen(glyphs, reverseFlipped=True))
        yield name, drawing


def drop(font: TTFont, *tags: str) -> None:
    for tag in filter(font.has_key, tags):
        del font[tag]


def _rebuilding(font: TTFont, truetype: bool) -> FontBuilder:
    """The font without its outlines, or the hints that went with them."""
    drop(font, "CFF ", "VORG", "glyf", "loca", "fpgm", "prep", "cvt ", "gasp", "VDMX")
    font.sfntVersion = "\0\1\0\0" if truetype else "OTTO"
    font["post"].formatType = 3.0
    builder = FontBuilder(font=font)
    builder.isTTF = truetype
    builder.setupMaxp()
    return builder

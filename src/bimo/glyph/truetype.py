"""Outlines as TrueType glyphs."""

from array import array

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.ttLib import newTable
from fontTools.ttLib.tables import _g_l_y_f as glyf
from fontTools.ttLib.tables.ttProgram import Program
from numpy.typing import NDArray

from bimo.glyph.outline import BASELINE, Outline


def font_units(points: NDArray[np.float32], units: int) -> NDArray[np.float64]:
    """Points in ems as whole font units, with y upwards from the baseline."""
    return np.rint((points - (0, BASELINE)) * (units, -units))


def truetype_glyph(outline: Outline, units: int) -> glyf.Glyph:
    """The control points as they are, after one point on the curve to start each contour."""
    glyph = glyf.Glyph()
    if not outline:
        return glyph
    starts = np.concatenate([[0], outline.ends[:-1]])
    openings = (outline.points[starts] + outline.points[outline.ends - 1]) / 2
    points = font_units(np.insert(outline.points, starts, openings, axis=0), units)
    flags = np.zeros(len(points), np.uint8)
    flags[starts + np.arange(len(starts))] = glyf.flagOnCurve
    glyph.numberOfContours = len(starts)
    glyph.endPtsOfContours = (outline.ends + np.arange(len(starts))).tolist()
    glyph.flags = bytearray(flags)
    glyph.coordinates = glyf.GlyphCoordinates()
    glyph.coordinates.array.extend(array("d", points.tobytes()))
    glyph.program = Program()
    glyph.program.fromBytecode(b"")
    glyph.xMin, glyph.yMin = map(int, points.min(axis=0))
    glyph.xMax, glyph.yMax = map(int, points.max(axis=0))
    return glyph


def glyph_name(char: str) -> str:
    """The name that the Adobe Glyph List's rules give any character."""
    return f"uni{ord(char):04X}" if ord(char) <= 0xFFFF else f"u{ord(char):X}"


def leave_unhinted(builder: FontBuilder) -> None:
    """Ask for smooth rendering with dropout control, and no automatic hints: they bend strokes."""
    builder.font["gasp"] = gasp = newTable("gasp")
    gasp.gaspRange = {0xFFFF: 0b1010}
    builder.font["prep"] = prep = newTable("prep")
    prep.program = Program()
    prep.program.fromAssembly(
        ["PUSHW[]", "511", "SCANCTRL[]", "PUSHB[]", "4", "SCANTYPE[]", "SVTCA[0]"]
    )
    builder.font["maxp"].maxStackElements = 1

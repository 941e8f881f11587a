"""Outlines as TrueType glyphs."""

from array import array

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.ttLib import newTable
from fontTools.ttLib.tables import _g_l_y_f as glyf
from fontTools.ttLib.tables.ttProgram import Program
from numpy.typing import NDArray

from bimo.glyph.outline import BASELINE, Outline

_SHORT, _SAME = (glyf.flagXShort, glyf.flagYShort), (glyf.flagXsame, glyf.flagYsame)


def font_units(points: NDArray[np.float32], units: int) -> NDArray[np.float64]:
    """Points in ems as whole font units, with y upwards from the baseline."""
    return np.rint((points - (0, BASELINE)) * (units, -units))


class _QuickGlyph(glyf.Glyph):
    """fontTools packs a point at a time, on one core: a tenth of the time of a whole font.

    These are the same bytes. FreeType can refuse a WOFF2 that was made from a looser packing.
    """

    def compileCoordinates(self, **_: bool) -> bytes:
        steps = np.diff(np.reshape(self.coordinates.array, (-1, 2)), axis=0, prepend=0).astype(int)
        short, moved = np.abs(steps) < 256, steps != 0
        flags = np.frombuffer(self.flags, np.uint8) + (short & moved) @ _SHORT
        flags += (short & (steps >= 0)) @ _SAME
        words = np.where(short, np.abs(steps), steps).T.astype(">i2", order="C")
        kept = np.stack([~short.T, moved.T], axis=-1)  # of each step's two bytes
        head = np.array([*self.endPtsOfContours, 0], ">u2")  # and no instructions
        parts = head, _repeats_counted(flags), words[..., None].view(np.uint8)[kept]
        return b"".join(part.tobytes() for part in parts)


def _repeats_counted(flags: NDArray[np.int64]) -> NDArray[np.uint8]:
    index = np.arange(len(flags))
    first = np.maximum.accumulate(index * (np.diff(flags, prepend=-1) != 0))
    starts = np.flatnonzero((index - first) % 256 == 0)
    repeats = np.diff(starts, append=len(flags)) - 1
    flags, many = flags[starts], repeats > 1
    pairs = np.stack([flags + glyf.flagRepeat * many, np.where(many, repeats, flags)], axis=1)
    return np.asarray(pairs[np.stack([repeats >= 0, repeats > 0], axis=1)], np.uint8)


def truetype_glyph(outline: Outline, units: int) -> glyf.Glyph:
    """The control points as they are, after one point on the curve to start each contour."""
    if not outline:
        return glyf.Glyph()
    glyph = _QuickGlyph()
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

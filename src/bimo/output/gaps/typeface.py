"""A font or a UFO, opened to see which characters it has and how they look."""

import unicodedata
from abc import ABC, abstractmethod
from collections import Counter
from functools import cached_property
from io import BytesIO
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

from bimo.errors import BimoError
from bimo.glyph.face import Face
from bimo.glyph.outline import BASELINE, BLANK, Glyph, Outline
from bimo.output.gaps import stamps
from bimo.output.gaps.original import Original, blaming, check_ufo_size
from bimo.text.charsets import is_han

if TYPE_CHECKING:
    from ufoLib2 import Font

MOST_SHARING = 8  # a glyph that stands for more Chinese characters than this is a placeholder

Point = tuple[float, float]


class Typeface(ABC):
    """It has a character if its designer drew one: not if the glyph is blank, or is bimo's."""

    def __init__(self, name: str, units: float, glyphs: Any, cmap: dict[int, str]) -> None:
        self.name, self.units, self.glyphs = name, round(units), glyphs
        self.cmap = {chr(code): glyph for code, glyph in cmap.items() if glyph != ".notdef"}
        self.uses = Counter(self.cmap.values())
        self.damaged = f"{name} is damaged"
        if not 16 <= self.units <= 16384:
            raise BimoError(f"{self.damaged}: it has {units} units to the em.")

    def __contains__(self, char: str) -> bool:
        if char not in self.cmap:
            return False
        if unicodedata.category(char) in ("Zs", "Zl", "Zp", "Cc", "Cf"):
            return True
        if is_han(char) and self.uses[self.cmap[char]] > MOST_SHARING:
            return False
        with blaming(self.damaged):
            return self._is_drawn(char)

    def glyph(self, char: str) -> Glyph:
        """The font's own glyph, where the font sets it. Its curves are flattened."""
        with blaming(self.damaged):
            source = self.glyphs[self.cmap[char]]
            source.draw(pen := _Flattener(self.glyphs))
            return Glyph(char, pen.outline(self.units), source.width / self.units, specimen=True)

    @property
    def edited(self) -> list[str]:
        """The characters that bimo drew, and that have been worked on since."""
        return []

    @property
    @abstractmethod
    def notice(self) -> str:
        """The font's copyright and licence statements."""

    @abstractmethod
    def _is_drawn(self, char: str) -> bool: ...


class Compiled(Typeface):
    def __init__(self, original: Original) -> None:
        self.font = font = TTFont(BytesIO(original.data), recalcBBoxes=False, recalcTimestamp=False)
        if not ("glyf" in font or "CFF " in font):
            raise BimoError(f"{original.name} has no outlines.")
        if not (cmap := font.getBestCmap()):
            raise BimoError(f"{original.name} has no Unicode map. Add one in a font editor.")
        self._face = Face(original.data, original.name)
        super().__init__(original.name, font["head"].unitsPerEm, font.getGlyphSet(), cmap)

    @property
    def notice(self) -> str:
        return self._face.notice

    def _is_drawn(self, char: str) -> bool:
        """FreeType is quicker than parsing, but would take the font's own □ for its .notdef."""
        return char in self._face or (not is_han(char) and bool(self.glyph(char).outline))


class Editable(Typeface):
    def __init__(self, name: str, ufo: Font) -> None:
        self.ufo = ufo
        cmap = {code: glyph.name or "" for glyph in ufo for code in glyph.unicodes}
        super().__init__(name, ufo.info.unitsPerEm or 1000, ufo.layers.defaultLayer, cmap)

    @cached_property
    def edited(self) -> list[str]:
        return [c for c, name in self.cmap.items() if stamps.is_edited(self.ufo[name])]

    @property
    def notice(self) -> str:
        info = self.ufo.info
        texts = info.copyright, info.openTypeNameLicense, info.openTypeNameLicenseURL
        return " ".join(filter(None, texts))

    @cached_property
    def own(self) -> set[str]:
        """The names of the designer's glyphs, and of any that those use as components."""
        drawn = (g for g in self.ufo if g.components or any(len(c) > 2 for c in g.contours))
        own = [glyph for glyph in drawn if not stamps.is_untouched(glyph)]
        parts = {part.baseGlyph for glyph in own for part in glyph.components}
        inked = {name for name in parts if name in self.ufo and self.ufo[name].contours}
        return {glyph.name or "" for glyph in own} | inked

    def _is_drawn(self, char: str) -> bool:
        return self.cmap[char] in self.own


def open_typeface(original: Original) -> Compiled | Editable:
    if not original.is_ufo:
        with blaming(f"{original.name} is not a font, or is damaged"):
            return Compiled(original)
    return open_ufo(original)


def open_ufo(original: Original) -> Editable:
    from ufoLib2 import Font

    problem = f"{original.name} is not a UFO, or is damaged"
    with blaming(problem), TemporaryDirectory() as folder, ZipFile(BytesIO(original.data)) as files:
        check_ufo_size(sum(member.file_size for member in files.infolist()), original.name)
        files.extractall(folder)  # which keeps every path inside the folder
        return Editable(original.name, Font.open(folder, lazy=False, validate=False))


class _Flattener(BasePen):
    """Collects polygons, with components drawn in."""

    _T = np.linspace(0, 1, 7)[1:, None]
    _CUBIC = np.hstack([(1 - _T) ** 3, 3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T), _T**3])

    def __init__(self, glyphs: Any) -> None:
        super().__init__(glyphs)
        self.polygons: list[list[Point]] = []

    def _moveTo(self, point: Point) -> None:
        self.polygons.append([point])

    def _lineTo(self, point: Point) -> None:
        self.polygons[-1].append(point)

    def _curveToOne(self, *controls: Point) -> None:
        self.polygons[-1] += (self._CUBIC @ np.array([self._getCurrentPoint(), *controls])).tolist()

    def _endPath(self) -> None:
        self.polygons.pop()  # an open path is a guide, and holds no ink

    def outline(self, units: int) -> Outline:
        """Doubled control points make a spline run straight between them."""
        if not (polygons := [polygon for polygon in self.polygons if len(polygon) > 2]):
            return BLANK
        points = np.concatenate(polygons).repeat(2, axis=0) / (units, -units) + (0, BASELINE)
        return Outline(points.astype(np.float32), np.cumsum([2 * len(p) for p in polygons]))

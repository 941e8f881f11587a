"""One font file, as a source of glyph images."""

from functools import cached_property, lru_cache
from io import BytesIO
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from bimo.errors import BimoError
from bimo.files import PathLike, read_bytes
from bimo.glyph.ink import Ink, centred, cropped, resized
from bimo.glyph.outline import BASELINE

USUAL_SIZE = 0.86  # a common character's long side, in ems, whatever size the font gives it
LARGEST_SIZE = 0.94
LARGEST_FILE = 200_000_000
RECENT = 512  # forms to keep, since one is wanted again to check the glyph drawn from it
_PROBES = "我你他的是有在不和地到道行家事成多天分好理本前意情明知高新"


class Face:
    """A font has a character if it draws ink for it: many map characters to blank glyphs."""

    def __init__(self, data: bytes, name: str) -> None:
        self.data, self.name = data, name
        self._fonts: dict[float, ImageFont.FreeTypeFont] = {}
        self._has: dict[str, bool] = {}
        self.form = lru_cache(RECENT)(self._form)
        try:
            self._notdef = self._thumbnail("\U0010ffff")
        except OSError as error:
            raise BimoError(f"{name} is not a font, or is damaged.") from error

    @classmethod
    def open(cls, path: PathLike) -> Face:
        return cls(read_bytes(Path(path), LARGEST_FILE), Path(path).name)

    @cached_property
    def notice(self) -> str:
        """The font's own copyright and licence statements."""
        names = TTFont(BytesIO(self.data), fontNumber=0, lazy=True).get("name")
        return " ".join(filter(None, map(names.getDebugName, (0, 13, 14)))) if names else ""

    def __contains__(self, char: str) -> bool:
        if char not in self._has:
            thumbnail = self._thumbnail(char)
            self._has[char] = any(thumbnail) and thumbnail != self._notdef
        return self._has[char]

    def advance(self, char: str) -> float:
        """The character's width in ems."""
        return self._font(1024).getlength(char) / 1024

    def as_set(self, char: str, em: float, margin: int = 0) -> Ink:
        """The character where the font puts it, on its em square and `margin` pixels around."""
        image = Image.new("L", (round(em) + 2 * margin,) * 2)
        origin = (margin, margin + round(BASELINE * em))
        ImageDraw.Draw(image).text(origin, char, 255, self._font(em), "ls")
        return np.asarray(image)

    def _form(self, char: str, side: int) -> Ink:
        """The character centred on a square of one em, at its size among the font's others."""
        ink = cropped(self.as_set(char, side * self._scale, side // 3))
        limit = int(LARGEST_SIZE * side)
        return centred(resized(ink, limit) if max(ink.shape) > limit else ink, side)

    @cached_property
    def _scale(self) -> float:
        sizes = [max(cropped(self.as_set(c, 200, 70)).shape) / 200 for c in _PROBES if c in self]
        return USUAL_SIZE / float(np.median(sizes)) if sizes else 1.0

    def _thumbnail(self, char: str) -> bytes:
        return bytes(self._font(12).getmask(char, "L"))

    def _font(self, em: float) -> ImageFont.FreeTypeFont:
        if em not in self._fonts:
            basic = ImageFont.Layout.BASIC
            self._fonts[em] = ImageFont.FreeTypeFont(BytesIO(self.data), em, layout_engine=basic)
        return self._fonts[em]

"""The font that a style was learned from, as the style file carries it."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bimo.errors import BimoError
from bimo.glyph.face import LARGEST_FILE

log = logging.getLogger(__name__)
logging.getLogger("fontTools").addHandler(logging.NullHandler())  # it remarks on harmless quirks
LARGEST_UFO = 2_000_000_000
LONGEST_LICENCE = 12_000  # characters; all of a font's names must fit in 64 kB


@dataclass(frozen=True)
class Original:
    """`data` is one static TrueType or CFF font, or else a zip of a UFO's files."""

    name: str
    data: bytes = field(repr=False)

    @property
    def is_ufo(self) -> bool:
        return self.data.startswith(b"PK")

    @classmethod
    def of_font(
        cls, name: str, data: bytes, number: int | None = None, licence: str = ""
    ) -> Original:
        """From a font file of any kind. `number` picks one of a collection, counting from 0.

        A `licence` that came beside the font is put into it, if it states none itself.
        """
        from fontTools.ttLib import TTCollection, TTFont
        from fontTools.varLib.instancer import instantiateVariableFont

        if len(data) > LARGEST_FILE:
            raise BimoError(f"{name} is larger than the limit of {LARGEST_FILE // 10**6} MB.")
        with blaming(f"{name} is not a font, or is damaged"):
            if data.startswith(b"ttcf"):
                fonts = TTCollection(BytesIO(data), lazy=True).fonts
                _check_choice(name, [font["name"].getBestFullName() for font in fonts], number)
            font = TTFont(
                BytesIO(data), fontNumber=number or 0, recalcBBoxes=False, recalcTimestamp=False
            )
            if "fvar" in font:
                log.warning("%s is a variable font. Only its default instance is used.", name)
                defaults = dict.fromkeys(axis.axisTag for axis in font["fvar"].axes)
                instantiateVariableFont(font, defaults, inplace=True, downgradeCFF2="CFF2" in font)
            if licence and not font["name"].getDebugName(13):
                font["name"].setName(licence[:LONGEST_LICENCE], 13, 3, 1, 0x409)
            font.flavor = None
            font.save(plain := BytesIO())
        return cls(name, plain.getvalue())

    @classmethod
    def of_ufo(cls, name: str, files: Iterable[tuple[str, bytes]]) -> Original:
        """From each file's path inside the UFO, and its contents."""
        size = 0
        with ZipFile(packed := BytesIO(), "w") as archive:
            for path, data in files:
                check_ufo_size(size := size + len(data), name)
                archive.writestr(ZipInfo(path), data, ZIP_DEFLATED, compresslevel=1)
        return cls(name, packed.getvalue())


def check_ufo_size(size: int, name: str) -> None:
    if size > LARGEST_UFO:
        raise BimoError(f"{name} is larger than the limit of {LARGEST_UFO // 10**9} GB.")


@contextmanager
def blaming(problem: str) -> Iterator[None]:
    """fontTools reads lazily, and a flaw in a font comes up as any exception, at any step."""
    try:
        yield
    except BimoError, MemoryError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:200].rstrip(".") or type(error).__name__
        raise BimoError(f"{problem} ({cause}).") from error


def _check_choice(name: str, fonts: list[str], number: int | None) -> None:
    choices = ", ".join(f"{n} for {font}" for n, font in enumerate(fonts))
    if number is None and len(fonts) > 1:
        log.warning("Using the first font of %s. --font-number takes %s.", name, choices)
    elif number and number not in range(len(fonts)):
        raise BimoError(f"{name} has no font {number}. --font-number takes {choices}.")

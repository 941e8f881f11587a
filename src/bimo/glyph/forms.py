"""The printed forms that say which strokes a character has."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from bimo.errors import BimoError, name_chars
from bimo.glyph.face import Face
from bimo.glyph.ink import Ink
from bimo.text.regions import MAINLAND, TAIWAN

DATA = Path(__file__).with_name("data")


@cache
def packaged(name: str) -> Face:
    """One of the fonts inside the package: taiwan, mainland or marks."""
    return Face.open(DATA / f"{name}.ttf")


class Forms:
    """Each character from the first font that has it: the user's, the region's, then TW-Kai."""

    def __init__(self, region: str = TAIWAN, own: Face | None = None) -> None:
        self.region, self.own = region, own
        regional = [MAINLAND, TAIWAN] if region == MAINLAND else [TAIWAN]
        self._faces = [*filter(None, [own]), *map(packaged, [*regional, "marks"])]

    def __contains__(self, char: str) -> bool:
        return self.find(char) is not None

    def find(self, char: str) -> tuple[Face, str] | None:
        """The font that has `char`, and the code point that it has it under.

        Unicode defines a compatibility ideograph to be the same character as its unified twin.
        """
        for spelling in (char, unicodedata.normalize("NFC", char)):
            for face in self._faces:
                if len(spelling) == 1 and spelling in face:
                    return face, spelling
        return None

    def form(self, char: str, side: int) -> Ink:
        """The character centred on a square of one em."""
        if not (found := self.find(char)):
            raise lacking([char])
        return found[0].form(found[1], side)

    def faces_for(self, chars: Iterable[str]) -> set[Face]:
        """The fonts that these characters rest on."""
        return {found[0] for char in chars if (found := self.find(char))}


def lacking(chars: Iterable[str]) -> BimoError:
    """The error for characters that no font at hand has."""
    return BimoError(
        f"There is no source form for {name_chars(chars)}. "
        "Name a font that has them with --forms, or take them out."
    )

"""The printed forms that say which strokes a character has."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from bimo.errors import BimoError, name_chars
from bimo.glyph.face import Face
from bimo.glyph.ink import Ink
from bimo.text.charsets import is_han
from bimo.text.conversion import spellings
from bimo.text.regions import MAINLAND, TAIWAN

DATA = Path(__file__).with_name("data")
OWN_FORMS = ("cursive", "seal")  # the scripts whose forms cannot be derived from regular ones
NO_SEAL = (
    "Seal script needs a seal font, and none may be bundled. Get one, such as JFZSKSealScript or "
    "峄山碑篆体 (maoken.com), and run: bimo learn FONT --script seal --forms FONT -o seal.style"
)


@cache
def packaged(name: str) -> Face:
    """One of the fonts inside the package: taiwan, mainland, cursive or marks."""
    return Face.open(DATA / f"{name}.ttf")


class Forms:
    """Each character from the first font that has it: the user's, the region's, then TW-Kai.

    Cursive has a font of its own ahead of the region's. Seal has the user's alone.
    """

    def __init__(self, region: str = TAIWAN, own: Face | None = None, script: str = "") -> None:
        self.region, self.own, self.script = region, own, script
        cursive = packaged("cursive") if script == "cursive" else None
        self._in_script = [*filter(None, [own, cursive])] if script in OWN_FORMS else []
        regional = [MAINLAND, TAIWAN] if region == MAINLAND else [TAIWAN]
        self._faces = [*filter(None, [own]), *map(packaged, [*regional, "marks"])]

    def __contains__(self, char: str) -> bool:
        return self.find(char) is not None

    def find(self, char: str) -> tuple[Face, str] | None:
        """The font that has `char`, and the code point that it has it under.

        Unicode defines a compatibility ideograph to be the same character as its unified twin.
        """
        if is_han(char) and ((found := self._find_in_script(char)) or self.script == "seal"):
            return found
        for spelling in (char, unicodedata.normalize("NFC", char)):
            for face in self._faces:
                if len(spelling) == 1 and spelling in face:
                    return face, spelling
        return None

    def stands_in(self, char: str) -> bool:
        """Whether a regular form is all that there is for a character of this script."""
        return bool(self._in_script) and is_han(char) and not self._find_in_script(char)

    def _find_in_script(self, char: str) -> tuple[Face, str] | None:
        unified = unicodedata.normalize("NFC", char)
        keys = ((face, key) for face in self._in_script for key in spellings(unified))
        return next(((face, key) for face, key in keys if key in face), None)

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

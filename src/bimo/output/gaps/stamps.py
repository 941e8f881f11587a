"""How a UFO remembers which of its glyphs bimo drew, and shows it in an editor."""

from hashlib import sha256
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ufoLib2.objects import Glyph

KEY = "bimo.generated"  # in a glyph's lib: the fingerprint of what bimo drew
GENERATED, DOUBTFUL = "0.4,0.7,1,1", "1,0.3,0.2,1"  # blue and red


def stamp(glyph: Glyph) -> None:
    glyph.lib[KEY], glyph.markColor = _fingerprint(glyph), GENERATED


def is_untouched(glyph: Glyph) -> bool:
    """Whether bimo drew it, just as it is. One whose editor lost the stamp is the designer's."""
    return KEY in glyph.lib and glyph.lib[KEY] == _fingerprint(glyph)


def is_edited(glyph: Glyph) -> bool:
    return KEY in glyph.lib and not is_untouched(glyph)


def shape(glyph: Glyph) -> object:
    """What editing changes. Saving alone may reorder contours, or start them at other points."""
    points = sorted((float(p.x), float(p.y)) for contour in glyph.contours for p in contour)
    parts = [(part.baseGlyph, *map(float, part.transformation)) for part in glyph.components]
    return float(glyph.width), points, parts, len(glyph.anchors)


def _fingerprint(glyph: Glyph) -> str:
    return sha256(repr(shape(glyph)).encode()).hexdigest()[:16]

"""What the owner of a style has decided about single glyphs."""

from dataclasses import dataclass, field

from bimo.glyph.ink import Ink
from bimo.glyph.outline import Glyph


@dataclass(frozen=True, eq=False)
class Decision:
    """The `glyph` to use for a character, whatever the engine would draw now.

    It is the `chosen` one at another `weight` and `size`, so that adjustments never pile up.
    """

    glyph: Glyph
    kind: str = "accepted"
    chosen: Glyph | None = None
    weight: float = 1.0
    size: float = 1.0
    image: Ink | None = field(default=None, repr=False)

"""Small print, in the packaged Kai: captions, pinyin, and the signs for real and generated."""

from functools import lru_cache

from bimo.glyph.forms import Forms
from bimo.glyph.marks import SPACES, draw_mark
from bimo.glyph.outline import Glyph, Outline
from bimo.output.page.scene import Colour, Shape, circle, joined
from bimo.text.charsets import is_han
from bimo.text.regions import MAINLAND

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
STROKE = 0.065  # ems
GREY: Colour = (84, 80, 76)
LEGEND = "● 原字 a specimen of the hand    ○ 生成 generated"
_DOT = circle(0, 0, 0.5)


def printed(
    text: str,
    x: float,
    y: float,
    size: float,
    align: float = LEFT,
    colour: Colour = GREY,
    within: float = float("inf"),
) -> Shape:
    """A line whose top is at `y`, made smaller if it would not fit `within` some width."""
    outline, width = _line(text)
    scale = min(size, within / max(width, 1e-9))
    top = y + (size - scale) / 2
    return Shape(outline, colour, x - align * width * scale, top, scale, label=text, caption=True)


def origin_sign(specimen: bool, x: float, y: float, size: float, colour: Colour) -> Shape:
    """A dot for a specimen, and a ring for a generated glyph."""
    return Shape(_DOT, colour, x, y, size, pen=0 if specimen else size / 6)


@lru_cache(4096)
def _line(text: str) -> tuple[Outline, float]:
    """A character that the fonts lack, as in a file's name, is spelled as its code point."""
    forms, parts, width = Forms(MAINLAND), [], 0.0
    for char in text:
        for letter in char if char in SPACES or char in forms else f"[U+{ord(char):04X}]":
            glyph = _letter(letter)
            parts.append(glyph.outline.placed(shift=(width, 0)))
            width += glyph.advance
    return joined(parts), width


@lru_cache(4096)
def _letter(char: str) -> Glyph:
    return draw_mark(char, Forms(MAINLAND), STROKE * (0.8 if is_han(char) else 1))

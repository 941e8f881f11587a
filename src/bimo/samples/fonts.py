"""Samples from a font: enough of its glyphs to show the hand, and no more."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from bimo.glyph.forms import Forms
from bimo.glyph.ink import Ink, cropped
from bimo.glyph.outline import Glyph, Outline
from bimo.glyph.raster import rasterise
from bimo.text.charsets import is_han
from bimo.text.reading import everyday

MOST = 300  # Chinese characters; learning takes longer as their square root
EM = 300  # pixels


def choose(
    mapped: Iterable[str], has: Callable[[str], bool], first: Sequence[str] = (), most: int = MOST
) -> list[str]:
    """Chinese characters of the font: those named `first`, and then a spread of the safest.

    The safest are the common ones that both scripts share, since many fonts draw a traditional
    form at a simplified code point. Unicode's order is by radical and then by count of strokes,
    so even steps through it take in every kind of character.
    """
    han, forms = set(filter(is_han, mapped)), Forms()
    simplified, traditional = everyday("gb2312"), everyday("big5")
    chosen: list[str] = []
    for tier in (set(first), simplified & traditional, simplified | traditional, han):
        if (room := most - len(chosen)) > 0:
            usable = [c for c in sorted(han & tier) if has(c) and c in forms]
            chosen += spread(usable, room)
            han -= tier
    return chosen


def spread(chars: Sequence[str], most: int) -> list[str]:
    """No more than so many, at even steps."""
    count = min(most, len(chars))
    return [chars[(2 * n + 1) * len(chars) // (2 * count)] for n in range(count)]


def ink_of(glyph: Glyph, em: int = EM) -> Ink:
    """Close-cropped. Fonts run their contours either way round, some within one glyph."""
    if not glyph.outline:
        return np.zeros((0, 0), np.uint8)
    left, top, right, bottom = glyph.outline.bounds()
    scale = em / max(1, (right - left) / 2, (bottom - top) / 2)  # two ems are the most to draw
    outline = glyph.outline.placed(scale, (1 - left * scale, 1 - top * scale))
    size = round((right - left) * scale) + 3, round((bottom - top) * scale) + 3
    ends = len(outline.points) - np.concatenate([outline.ends[-2::-1], [0]])
    backwards = Outline(outline.points[::-1], ends)
    return cropped(np.maximum(rasterise(outline, *size), rasterise(backwards, *size)))

"""The one preparation that every glyph goes through, so that only the writing tells them apart."""

from collections.abc import Sequence
from io import BytesIO

import cv2
import numpy as np
from PIL import Image

from bimo.errors import BimoError
from bimo.glyph.ink import Ink, centred, cropped, resized

SIDE, LONG_SIDE = 256, 216  # pixels, of a picture and of the glyph in it
DETAILS = range(24, LONG_SIDE + 1)
DETAIL = 80  # pixels that a glyph is squeezed through: a scan's steps and burrs do not pass
GREYS = 8

_FINE = 2 * LONG_SIDE
_BLUR, _SPECK = 1.0, 7  # in pixels of the squeezed glyph, and in square ones


def prepared(ink: Ink, detail: int = DETAIL) -> Ink:
    """Solid ink with smooth edges, without specks or pinholes, at one size in the middle."""
    solid = cropped((2.0 * ink - 127.5).clip(0, 255).astype(np.uint8))  # greys only at edges
    for _ in range(2):  # a speck far out makes the glyph small, until it is gone
        if (smooth := _smoothed(solid, detail)).size == 0:
            raise BimoError(f"A glyph is too thin to show at a --detail of {detail}. Raise it.")
        top, bottom, left, right = _extent(smooth, solid)
        solid, smooth = solid[top:bottom, left:right], cropped(smooth)
        if max(smooth.shape) > 0.95 * _FINE:
            break
    return centred(resized(smooth, LONG_SIDE), SIDE)


def strip(pictures: Sequence[Ink]) -> bytes:
    """Prepared glyphs side by side as one PNG, so that none has a file or a length of its own."""
    levels = np.rint(np.hstack(pictures) / 255 * (GREYS - 1)).astype(np.uint8)
    image = Image.fromarray(levels)
    image.putpalette(np.linspace(255, 0, GREYS).round().astype(np.uint8).repeat(3).tobytes())
    image.save(png := BytesIO(), "PNG")
    return png.getvalue()


def _smoothed(solid: Ink, detail: int) -> Ink:
    """At `_FINE` pixels to the long side, with a margin. It has no pixels if no ink is left."""
    if not solid.size:
        return solid
    scale = _FINE / detail
    coarse = np.pad(resized(solid, detail), 4)
    fine = cv2.resize(coarse, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    inked = cv2.GaussianBlur(fine, (0, 0), _BLUR * scale) > 120  # under half, to keep hairlines
    for _ in ("specks", "pinholes"):
        _, parts, stats, _ = cv2.connectedComponentsWithStats(inked.view(np.uint8))
        inked = ~(inked & (stats[:, 4] >= _SPECK * scale**2)[np.asarray(parts, np.intp)])
    return inked.view(np.uint8) * np.uint8(255) if inked.any() else solid[:0, :0]


def _extent(smooth: Ink, solid: Ink) -> list[int]:
    """The rows and columns of `solid` that the ink of its smoothed copy spans."""
    x, y, width, height = cv2.boundingRect(smooth)
    margin, scale = (max(smooth.shape) - _FINE) / 2, max(solid.shape) / _FINE
    edges = (y - 4, y + height + 4, x - 4, x + width + 4)
    return [max(0, round((edge - margin) * scale)) for edge in edges]

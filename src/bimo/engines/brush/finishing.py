"""Last touches to an inked glyph."""

import cv2
import numpy as np
from numpy.typing import NDArray

from bimo.engines import Field

LARGEST_CRUMB = 16  # pixels
SHARPNESS = {"semi-cursive": 1.0, "clerical": 1.0}  # so much would nick a cleaner script's edges
FURTHEST, DEPTH = 0.06, 0.36  # of a glyph's extent: how far a side may move, and how much with it


def swept(field: Field, width: float) -> Field:
    """In place, without the crumbs that are far too small to be dots of a brush so wide."""
    _, parts, stats, _ = cv2.connectedComponentsWithStats((field > 0).view(np.uint8))
    areas = stats[1:, cv2.CC_STAT_AREA]
    for crumb in np.flatnonzero(areas < min(0.35 * width**2, LARGEST_CRUMB)):
        field[parts == crumb + 1] = -1
    return field


def sharpened(field: Field, script: str) -> Field:
    """The inker's doubt leaves tips blunt and slits shut, but both show faintly in its logits."""
    detail = field - cv2.GaussianBlur(field, (0, 0), 1.3)
    return np.asarray(field + SHARPNESS.get(script, 0.4) * detail, np.float32)


def extended(field: Field, span: float) -> Field:
    """With its outermost strokes drawn out or in, until it is centred and `span` ems long.

    Every real glyph is framed so in training. But the networks cannot foresee which stroke will
    reach the frame, so they stop each one short of it. The body is right, and stays where it is.
    """
    left, top, width, height = cv2.boundingRect((field > 0).view(np.uint8))
    if not width:
        return field
    side = len(field)
    across, down = (
        _sources(start, extent, span * side if extent == max(width, height) else extent, side)
        for start, extent in ((left, width), (top, height))
    )
    columns, rows = np.meshgrid(across, down)
    moved = cv2.remap(field, columns, rows, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(moved, np.float32)


def _sources(start: int, extent: int, wanted: float, side: int) -> NDArray[np.float32]:
    """Where each place along one axis fetches its ink from."""
    places = np.arange(side, dtype=np.float32)
    sources = places.copy()
    for end, outwards in ((start, -1), (start + extent, 1)):
        move = np.clip((side + outwards * wanted) / 2 - end, -FURTHEST * extent, FURTHEST * extent)
        inside = outwards * (end + move - places - 0.5) / (DEPTH * extent)
        sources -= move * (1 - inside).clip(0, 1) ** 2
    return sources

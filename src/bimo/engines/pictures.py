"""From a network's small grey picture of a glyph to a field that can be traced."""

import cv2
import numpy as np

from bimo.engines import Field
from bimo.glyph.ink import stroke_width

SIDE = 192  # pixels in an em


def as_field(picture: Field, smoothing: float, weight: float, size: float = 1) -> Field:
    """A picture with ink as 1 and paper as -1, `size` ems wide, with strokes scaled by `weight`.

    `smoothing` is in the picture's pixels.
    """
    inner = 2 * round(size * SIDE / 2)
    method = cv2.INTER_CUBIC if inner > len(picture) else cv2.INTER_AREA
    scaled = cv2.resize(picture, (inner, inner), interpolation=method)
    square = np.pad(scaled, (SIDE - inner) // 2, constant_values=-1)
    field = cv2.GaussianBlur(square, (0, 0), smoothing * inner / len(picture))
    reach = abs(weight - 1) * stroke_width((field > 0) * np.uint8(255)) / 2
    move = cv2.dilate if weight > 1 else cv2.erode
    for step in range(int(np.ceil(reach))):  # a cross and a square in turn come near to a disc
        shape = cv2.getStructuringElement(cv2.MORPH_RECT if step % 2 else cv2.MORPH_CROSS, (3, 3))
        field = field + min(1, reach - step) * (move(field, shape) - field)
    return np.asarray(field, np.float32)

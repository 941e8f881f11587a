"""Glyph images: arrays of bytes, 0 for paper and 255 for ink."""

import cv2
import numpy as np
from numpy.typing import NDArray

Ink = NDArray[np.uint8]


def box_of(ink: Ink) -> cv2.typing.Rect:
    """The left, top, width and height of the ink, all 0 if there is none."""
    return cv2.boundingRect((ink > 127).view(np.uint8))


def cropped(ink: Ink) -> Ink:
    """The box around the ink, with no pixels if there is none."""
    x, y, width, height = box_of(ink)
    return ink[y : y + height, x : x + width]


def resized(ink: Ink, long_side: float) -> Ink:
    """Scaled in proportion, to a long side in pixels."""
    scale = long_side / max(ink.shape)
    size = [max(1, round(n * scale)) for n in ink.shape[::-1]]
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(ink, size, interpolation=method), np.uint8)


def centred(ink: Ink, side: int) -> Ink:
    """In the middle of a square that is large enough to hold it."""
    square = np.zeros((side, side), np.uint8)
    top, left = ((side - n) // 2 for n in ink.shape)
    square[top : top + ink.shape[0], left : left + ink.shape[1]] = ink
    return square


def framed_like(ink: Ink, form: Ink) -> Ink:
    """A close-cropped sample on the square of its printed `form`, at that form's size.

    Cropping loses a glyph's size among its neighbours. Taking it from the printed form keeps 口
    smaller than 國, and so keeps the weight of their strokes alike.
    """
    return centred(resized(ink, max(cropped(form).shape)), len(form))


def grown(ink: Ink, reach: int) -> Ink:
    """With every stroke wider by so many pixels on each side."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1,) * 2)
    return np.asarray(cv2.dilate(ink, disc), np.uint8)


def field(ink: Ink, blur: float = 0.6) -> NDArray[np.float32]:
    """Positive on the ink, and smooth enough that its zero contour has no pixel steps."""
    return np.asarray(cv2.GaussianBlur(ink.astype(np.float32) - 127.5, (0, 0), blur), np.float32)


def skeleton(ink: Ink) -> NDArray[np.bool_]:
    """The strokes' centre lines, one pixel wide."""
    from skimage.morphology import skeletonize  # slow to import, and drawing does not need it

    return skeletonize(ink > 110)


def stroke_length(ink: Ink) -> float:
    """The length of all the strokes in pixels: half their perimeter."""
    padded = np.pad(ink, 1)
    x, y = (cv2.Sobel(padded, cv2.CV_32F, *axis) for axis in ((1, 0), (0, 1)))
    return float(np.sqrt(x**2 + y**2).sum()) / (16 * 255)  # cv2.magnitude varies from run to run


def stroke_width(ink: Ink) -> float:
    """The mean width of the strokes in pixels: their area over their length."""
    return float(ink.sum()) / 255 / max(stroke_length(ink), 1e-3)


def dots_of(form: Ink, largest: float) -> NDArray[np.bool_]:
    """Where the marks are that stand alone and cover under a `largest` share of the square."""
    _, parts, stats, _ = cv2.connectedComponentsWithStats((form > 127).view(np.uint8))
    return (stats[:, cv2.CC_STAT_AREA] < largest * form.size)[np.asarray(parts, np.intp)]

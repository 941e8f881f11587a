"""Blots: the connected parts of some ink."""

import cv2
import numpy as np
from numpy.typing import NDArray

from bimo.glyph.ink import Ink


def blots(ink: Ink) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Each pixel's blot, and each blot's left, top, width, height and area. Blot 0 is the paper."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > 127).view(np.uint8))
    return np.asarray(labels, np.int32), np.asarray(stats, np.int32)


def only(ink: Ink, kept: NDArray[np.bool_]) -> Ink:
    """The ink of some pixels, with the soft edges around them."""
    return ink * np.asarray(cv2.dilate(kept.view(np.uint8), np.ones((3, 3))), np.uint8)


def distance_from(pixels: NDArray[np.bool_]) -> NDArray[np.float32]:
    """How far everywhere is from the nearest of some pixels."""
    return np.asarray(cv2.distanceTransform((~pixels).view(np.uint8), cv2.DIST_L2, 3), np.float32)

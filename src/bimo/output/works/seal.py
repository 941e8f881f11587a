"""Cutting a seal: characters stretched to fill a square stone, and worn at the edges."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from bimo.glyph.ink import Ink, cropped
from bimo.glyph.outline import Outline
from bimo.glyph.tracing import trace

SIDE = 400  # pixels
GAP = 12  # between characters
MOST_STRETCH = 1.9  # one way against the other, so that 一 stays a line
_RIM = 14  # around the stone
_Field = NDArray[np.float32]


def cut_seal(inks: Sequence[Ink], relief: bool, seed: int) -> Outline:
    """What prints red, on a square of one em around the origin. It reads down from the right.

    In `relief` (朱文) the characters and a border print; otherwise (白文) they are cut away.
    """
    border = 42 if relief else 36
    strokes = np.full((SIDE, SIDE), -SIDE, np.float32)
    for ink, (left, top, right, bottom) in zip(inks, _cells(len(inks)), strict=True):
        x0, y0, x1, y1 = (
            round(border + (SIDE - 2 * border) * e) for e in (left, top, right, bottom)
        )
        strokes = np.maximum(strokes, _strokes(ink, (x0, y0, x1, y1), 0.3 if relief else 0.44))
    stone = _stone()
    red = (
        np.maximum(strokes, np.minimum(stone, 13 - stone))
        if relief
        else np.minimum(stone, -strokes)
    )
    random = np.random.default_rng(seed)
    wear = sum(depth * _noise(random, n) for n, depth in ((9, 0.5), (40, 0.35), (130, 0.45)))
    chips = np.maximum(_noise(random, 30) - 1.3, 0) * 7 * np.exp(-np.abs(stone) / 6)
    (outline,) = trace([cv2.GaussianBlur(red + wear - chips, (0, 0), 1.2)], speck=12)
    return outline.placed(1 / SIDE, (-0.5, -0.5))


def _cells(count: int) -> list[tuple[float, float, float, float]]:
    """Each character's share of a unit square. A surname takes a column to itself."""
    across = math.ceil(math.sqrt(count))
    depths = [count // across + (n >= across - count % across) for n in range(across)]
    edges = [1 - n / across for n in range(across + 1)]
    return [
        (edges[n + 1], row / depth, edges[n], (row + 1) / depth)
        for n, depth in enumerate(depths)
        for row in range(depth)
    ]


def _strokes(ink: Ink, box: tuple[int, int, int, int], cover: float) -> _Field:
    """How far each pixel is inside a character that is weighted to `cover` a share of its box."""
    left, top, right, bottom = box
    ink = cropped(ink)
    room = np.array([right - left, bottom - top]) - GAP
    stretch = room / ink.shape[::-1]
    size = (np.minimum(stretch, MOST_STRETCH * stretch.min()) * ink.shape[::-1]).clip(1).astype(int)
    x, y = (np.add((left + right, top + bottom), -size) // 2).tolist()
    solid = np.zeros((SIDE, SIDE), np.uint8)
    solid[y : y + size[1], x : x + size[0]] = cv2.resize(ink, tuple(size.tolist())) > 110
    inside, outside = (cv2.distanceTransform(a, cv2.DIST_L2, 5) for a in (solid, 1 - solid))
    depth = np.where(solid, inside - 0.5, 0.5 - outside)
    grow = np.quantile(-depth[top:bottom, left:right], cover)
    gaps = cv2.dilate(outside, np.ones((13, 13), np.uint8))  # a narrow one must stay open
    return np.asarray(depth + np.minimum(np.clip(grow, -0.5, 3.5), 0.35 * gaps), np.float32)


def _stone() -> _Field:
    """How far each pixel is inside a square with worn corners."""
    corner = 20
    beyond = np.abs(np.arange(SIDE) - (SIDE - 1) / 2) - (SIDE / 2 - _RIM - corner)
    x, y = np.meshgrid(beyond, beyond)
    outside = np.hypot(x.clip(0), y.clip(0)) + np.maximum(x, y).clip(None, 0)
    return np.asarray(corner - outside, np.float32)


def _noise(random: np.random.Generator, patches: int) -> _Field:
    coarse = random.standard_normal((patches, patches), np.float32)
    return np.asarray(cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC), np.float32)

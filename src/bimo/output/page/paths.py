"""Outlines as the path commands of vector formats."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from bimo.glyph.outline import Outline

UNITS = 2000
"""Steps in an outline's own unit: coordinates are whole numbers, which keeps files small."""


def svg_path(outline: Outline) -> str:
    return _commands(outline, "M%d %d", "Q%d %d %d %d", "Z", lambda curves: curves[:, 1:])


def pdf_path(outline: Outline) -> str:
    """PDF has only cubic curves, and each quadratic one is exactly one of those."""
    raised = np.array([[1, 2, 0], [0, 2, 1], [0, 0, 3]]) / 3
    return _commands(outline, "%d %d m\n", "%d %d %d %d %d %d c\n", "h\n", raised.__matmul__)


def _commands(
    outline: Outline, move: str, curve: str, close: str, points: Callable[[NDArray], NDArray]
) -> str:
    parts = []
    for curves in np.split(outline.curves().astype(float) * UNITS, outline.ends)[:-1]:
        numbers = np.rint([*curves[0, 0], *points(curves).ravel()]).astype(int).tolist()
        parts.append((move + curve * len(curves) + close) % tuple(numbers))
    return "".join(parts)

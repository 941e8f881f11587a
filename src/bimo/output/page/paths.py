"""Outlines as the path commands of vector formats."""

import numpy as np
from numpy.typing import NDArray

from bimo.glyph.outline import Outline
from bimo.output.page.scene import Shape

_CUBIC = np.array([[1, 2, 0], [0, 2, 1], [0, 0, 3]]) / 3
_QUADRATIC = np.eye(3)[1:]


def units_for(shape: Shape) -> int:
    """Steps in an outline's own unit. Whole numbers keep files small; a step is under 0.04 mm."""
    return 1000 * (1 + int(shape.scale // 40))


def svg_path(outline: Outline, units: int) -> str:
    return _commands(outline, units, ("M%d %d", "Q%d %d %d %d", "Z"), _QUADRATIC)


def pdf_path(outline: Outline, units: int) -> str:
    """PDF has only cubic curves, and each quadratic one is exactly one of those."""
    return _commands(outline, units, ("%d %d m\n", "%d %d %d %d %d %d c\n", "h\n"), _CUBIC)


def _commands(outline: Outline, units: int, syntax: tuple[str, str, str], points: NDArray) -> str:
    (move, curve, close), parts = syntax, []
    for curves in np.split(outline.curves().astype(float) * units, outline.ends)[:-1]:
        numbers = np.rint(np.append(curves[0, 0], points @ curves)).astype(int).tolist()
        parts.append((move + curve * len(curves) + close) % tuple(numbers))
    return "".join(parts)

"""The guide lines of a cell, on a unit square."""

from itertools import pairwise

import numpy as np

from bimo.errors import unknown
from bimo.glyph.outline import Outline
from bimo.output.page.scene import polygons

Segment = tuple[tuple[float, float], tuple[float, float]]


def _across(*shares: float) -> list[Segment]:
    return [line for s in shares for line in (((0, s), (1, s)), ((s, 0), (s, 1)))]


def _box(width: float, height: float) -> list[Segment]:
    left, top, right, bottom = (1 - width) / 2, (1 - height) / 2, (1 + width) / 2, (1 + height) / 2
    return list(pairwise([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]))


GRIDS: dict[str, tuple[str, list[Segment]]] = {
    "mi": ("米字格", [*_across(1 / 2), ((0, 0), (1, 1)), ((0, 1), (1, 0))]),
    "tian": ("田字格", _across(1 / 2)),
    "jiugong": ("九宫格", _across(1 / 3, 2 / 3)),
    "huigong": ("回宫格", _box(0.382, 0.618)),  # the inner court is in the golden ratio
    "square": ("方格", []),
}
DASH = 2.0  # millimetres from one dash to the next


def find_grid(name: str) -> str:
    """A grid's key, from that or its Chinese name."""
    typed = name.lower().replace("宮", "宫")
    for key, (chinese, _) in GRIDS.items():
        if typed in (key, chinese, chinese[:-1], chinese[0]):
            return key
    raise unknown("grid", name, GRIDS)


def guides(grid: str, cell: float) -> Outline:
    """Dashed, for a cell of some millimetres. Each line has a dash at its middle and its ends."""
    dashes = [np.zeros((0, 2, 2))]
    for start, end in np.array(GRIDS[grid][1]):
        count = 2 * max(2, round(cell * np.hypot(*(end - start)) / DASH / 2))
        shares = ((np.arange(count + 1)[:, None] + (-0.3, 0.3)) / count).clip(0, 1)
        dashes.append(start + shares[..., None] * (end - start))
    return polygons(np.concatenate(dashes))

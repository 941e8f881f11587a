"""What a page is made of. Layouts build it, and each file format only paints it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from bimo.glyph.outline import BLANK, Outline

Colour = tuple[int, int, int]
WHITE: Colour = (255, 255, 255)


@dataclass(frozen=True)
class Shape:
    """An outline that is scaled, turned (radians, clockwise) and then moved to `x`, `y`.

    It is filled, unless it has a `pen` of some width to draw its edge with. `grain` is how
    unevenly its colour lies, where a format can show that. `label` is the text it stands for,
    and a `caption` is small print, which a PDF also holds as text.
    """

    outline: Outline
    colour: Colour
    x: float = 0
    y: float = 0
    scale: float = 1
    turn: float = 0
    pen: float = 0
    grain: float = 0
    label: str = ""
    caption: bool = False

    def moved(self, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> Self:
        """Scaled and turned about the origin, and then shifted."""
        at = complex(self.x, self.y) * scale * np.exp(1j * turn) + complex(x, y)
        return replace(
            self,
            x=float(at.real),
            y=float(at.imag),
            scale=self.scale * scale,
            turn=self.turn + turn,
            pen=self.pen * scale,
        )

    def placed(self) -> Outline:
        """The outline where it lies on the page."""
        return self.outline.placed(self.scale, (self.x, self.y), self.turn)


@dataclass(frozen=True)
class Page:
    """Shapes in the order they are painted, with y downwards. Files take it in millimetres."""

    width: float
    height: float
    shapes: Sequence[Shape]

    def scaled(self, scale: float) -> Page:
        return Page(self.width * scale, self.height * scale, moved(self.shapes, scale=scale))

    def at(self, x: float, y: float) -> list[Shape]:
        """The shapes, with the page's top left corner moved to `x`, `y`."""
        return moved(self.shapes, x, y)

    def padded(self, margin: float) -> Page:
        return Page(self.width + 2 * margin, self.height + 2 * margin, self.at(margin, margin))

    def centred_on(self, width: float, height: float) -> list[Shape]:
        return self.at((width - self.width) / 2, (height - self.height) / 2)


def moved(
    shapes: Iterable[Shape], x: float = 0, y: float = 0, scale: float = 1, turn: float = 0
) -> list[Shape]:
    return [shape.moved(x, y, scale, turn) for shape in shapes]


def joined(outlines: Iterable[Outline]) -> Outline:
    """Several outlines as one."""
    parts = [BLANK, *outlines]
    starts = np.cumsum([0, *(len(part.points) for part in parts[:-1])])
    ends = [part.ends + start for part, start in zip(parts, starts, strict=True)]
    return Outline(np.concatenate([part.points for part in parts]), np.concatenate(ends))


def blobs(points: ArrayLike) -> Outline:
    """Rounded contours from their control points: (contours, points, 2)."""
    array = np.asarray(points, np.float32)
    return Outline(array.reshape(-1, 2), np.arange(1, len(array) + 1) * array.shape[1])


def polygons(corners: ArrayLike) -> Outline:
    """Straight-sided contours, clockwise: (contours, corners, 2). A doubled point is a corner."""
    return blobs(np.repeat(corners, 2, axis=1))


def rectangle(left: float, top: float, right: float, bottom: float) -> Outline:
    return polygons([[(left, top), (right, top), (right, bottom), (left, bottom)]])


def circle(x: float, y: float, radius: float) -> Outline:
    turns = np.arange(16) * np.pi / 8
    reach = radius / np.cos(np.pi / 16)  # the curve touches the control polygon's sides
    return blobs([np.stack([x + reach * np.cos(turns), y + reach * np.sin(turns)], axis=1)])


def rules(segments: ArrayLike, width: float) -> Outline:
    """Straight lines of some width, from their ends: (lines, 2, 2)."""
    start, end = np.asarray(segments, float).reshape(-1, 2, 2).transpose(1, 0, 2)
    along = (end - start) / np.hypot(*(end - start).T).clip(1e-9)[:, None]
    side = along[:, ::-1] * (width / 2, -width / 2)
    return polygons(np.stack([start + side, end + side, end - side, start - side], axis=1))

"""Characters that TW-Kai lacks, put together from parts of those that it has.

The recipes, and how to read them, are in assembled_forms.txt.
"""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from bimo.glyph.face import Face
from bimo.glyph.ink import Ink, cropped, resized, stroke_width

TABLE = Path(__file__).with_suffix(".txt")
UNIT = 8  # pixels in a hundredth of an em
EM, MARGIN = 100 * UNIT, 10 * UNIT
WEIGHT_KEPT = 0.6  # how much of the stroke width lost in shrinking a part is given back


class Assembled(Face):
    """The first of the `donors`, with the table's characters added to it."""

    def __init__(self, donors: Sequence[Face]) -> None:
        super().__init__(donors[0].data, donors[0].name)
        self.donors = donors
        self.recipes: dict[str, list[list[str]]] = defaultdict(list)
        for line in TABLE.read_text("utf-8").splitlines():
            if row := line.partition("#")[0].split():
                self.recipes[row[0]].append(row[1:])

    def __contains__(self, char: str) -> bool:
        return char in self.recipes or super().__contains__(char)

    def as_set(self, char: str, em: float, margin: int = 0) -> Ink:
        if char not in self.recipes:
            return super().as_set(char, em, margin)
        ink = np.maximum.reduce([self.part(*row) for row in self.recipes[char]])
        side = round(em) + 2 * margin
        start = MARGIN - round(margin * EM / em)
        end = start + round(side * EM / em)
        window = Image.fromarray(ink).crop((start, start, end, end))
        return resized(np.asarray(window), side)

    def part(self, donor: str, take: str = "", place: str = "") -> Ink:
        """What one row of the table draws."""
        char = chr(int(donor[2:], 16)) if donor.startswith("U+") else donor
        source = next((face for face in self.donors if char in face), None)
        if source is None:
            raise ValueError(f"TW-Kai has no {donor}")
        ink = np.where(source.as_set(char, EM, MARGIN) > 127, 255, 0).astype(np.uint8)
        if take:
            ink = taken(ink, take)
        if not ink.any():
            raise ValueError(f"{donor} has no strokes in {take}")
        return placed(ink, place) if place else ink


def pixels(box: str) -> list[int]:
    """A box of the table, on the canvas."""
    return [int(edge) * UNIT + MARGIN for edge in box.split(",")]


def taken(ink: Ink, box: str) -> Ink:
    """The connected strokes whose centres lie in the box."""
    left, top, right, bottom = pixels(box)
    _, labels, _, centres = cv2.connectedComponentsWithStats(ink)
    x, y = centres.T
    return ink * ((left <= x) & (x < right) & (top <= y) & (y < bottom))[labels]


def placed(ink: Ink, box: str) -> Ink:
    """Stretched to fill the box, with strokes of nearly the width that they had."""
    left, top, right, bottom = pixels(box)
    moved = np.zeros_like(ink)
    moved[top:bottom, left:right] = cv2.resize(cropped(ink), (right - left, bottom - top))
    lost = (1 - np.divide((right - left, bottom - top), cropped(ink).shape[::-1])).clip(0)
    nib = 1 + np.rint(WEIGHT_KEPT * lost * stroke_width(ink)).astype(int)
    return cv2.dilate(moved, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, nib.tolist()))

"""Reading single glyphs against their printed forms."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from bimo.checking.network import KINDS, reader, scores_of, strain_of
from bimo.checking.overlay import CELLS, SIDE, overlay
from bimo.glyph.ink import Ink, box_of, cropped, framed_like, stroke_width
from bimo.glyph.outline import Doubt

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

WHOLE: Box = (0, 0, 1, 1)
REASONS = {
    "missing": "a stroke is missing or broken",
    "extra": "a stroke does not belong",
    "filled": "a counter is filled, or strokes run together",
    "blot": "there is a blot",
    "speck": "there is a stray speck",
    "wrong": "it looks like another character",
    "blank": "it is blank",
}
BLANK = Doubt(20, "blank", REASONS["blank"], WHOLE)
STRICTEST = -0.5  # the highest score of a sound glyph, in a hand that keeps close to print
SPECK_SCORE = 2.0
SPECK_AREAS, SPECK_GAP = (5, 14), 6  # pixels; a heavy hand's specks can be larger
_PLACES = (
    ("upper left", "top", "upper right"),
    ("left", "middle", "right"),
    ("lower left", "bottom", "lower right"),
)


@dataclass(frozen=True, eq=False)
class Reading:
    """One glyph, framed like its form, where its ink has `bounds`. Boxes are in ems of that frame.

    `maps` (kinds, 16, 16) are the network's logits, `flow` the overlay's, and `odds` the log odds
    of a fault that the maps add up to.
    """

    odds: float
    maps: NDArray[np.float16]
    flow: NDArray[np.float16]
    bounds: Box
    speck: Box | None

    @property
    def score(self) -> float:
        return max(self.odds, SPECK_SCORE) if self.speck else self.odds

    def doubt(self, bounds: Box = WHOLE) -> Doubt:
        """The likeliest fault, placed on a copy of the glyph whose ink has these `bounds`."""
        kind, box = self._fault()
        ours, theirs = np.reshape(self.bounds, (2, 2)), np.reshape(bounds, (2, 2))
        shares = (np.reshape(box, (2, 2)) - ours[0]) / (ours[1] - ours[0])
        column, row = np.digitize(shares.mean(0), (0.36, 0.64))
        where = (
            ""
            if kind == "wrong"
            else f" {'in' if row == column == 1 else 'at'} the {_PLACES[row][column]}"
        )
        corners = theirs[0] + shares * (theirs[1] - theirs[0])
        return Doubt(self.score, kind, REASONS[kind] + where, tuple(corners.ravel().tolist()))

    def _fault(self) -> tuple[str, Box]:
        if self.speck and self.odds < SPECK_SCORE:
            return "speck", self.speck
        maps = self.maps.astype(np.float32)
        n = int(np.logaddexp(0, maps).sum((1, 2)).argmax())
        if KINDS[n] == "wrong":
            return "wrong", self.bounds
        near = maps[n] >= min(maps[n].max() - 1.2, -0.5)
        _, parts, stats, _ = cv2.connectedComponentsWithStats(near.view(np.uint8))
        return KINDS[n], _box(stats[parts.flat[maps[n].argmax()], :4], CELLS)


def read(inks: Sequence[Ink], forms: Sequence[Ink], shift: int = 0) -> list[Reading]:
    """A batch of glyphs, of any size but not blank, against forms of `SIDE` pixels.

    A `shift` of a few pixels gives a second opinion, though its places are off by as much.
    """
    if not inks:
        return []
    framed = [framed_like(cropped(ink), form) for ink, form in zip(inks, forms, strict=True)]
    laid = overlay(
        *([np.roll(x, shift, (0, 1)) for x in xs] if shift else xs for xs in (framed, forms))
    )
    maps = reader()(laid.planes, strain_of(laid.flow))
    found = scores_of(maps).tolist(), maps.half().numpy(), laid.flow.half().numpy()
    return [
        Reading(odds, cells, flow, bounds_of(ink) or WHOLE, _speck(ink))
        for ink, odds, cells, flow in zip(framed, *found, strict=True)
    ]


def bounds_of(ink: Ink) -> Box | None:
    """Of the ink on a square, in shares of its side; or None if it is blank."""
    rectangle = box_of(ink)
    return _box(rectangle, len(ink)) if rectangle[2] else None


def _box(rectangle: Sequence[int], side: int) -> Box:
    x, y, width, height = (int(n) / side for n in rectangle)
    return x, y, x + width, y + height


def _speck(ink: Ink) -> Box | None:
    """A mark that is too small for a dot, and too far from any stroke to be its dry edge."""
    _, parts, stats, _ = cv2.connectedComponentsWithStats((ink > 127).view(np.uint8))
    least, most = SPECK_AREAS
    areas = stats[:, 4]
    if not ((areas >= least) & (areas < 3 * most)).any():
        return None
    small = areas < np.clip(0.4 * stroke_width(ink) ** 2, most, 3 * most)
    paper = (small[parts] | (parts == 0)).view(np.uint8)
    gaps = cv2.distanceTransform(paper, cv2.DIST_L2, cv2.DIST_MASK_3)
    for n in np.flatnonzero(small & (areas >= least)):
        if gaps[parts == n].min() > SPECK_GAP:
            return _box(stats[n, :4].tolist(), SIDE)
    return None

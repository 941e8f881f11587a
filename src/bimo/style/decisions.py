"""What the owner of a style has decided about single glyphs."""

import json
from dataclasses import dataclass, field, replace
from typing import Any
from zlib import crc32

import cv2
import numpy as np

from bimo.errors import BimoError
from bimo.glyph.ink import Ink, stroke_width
from bimo.glyph.outline import Glyph, Outline
from bimo.glyph.raster import rasterise
from bimo.glyph.tracing import trace

KINDS = ACCEPTED, REDRAWN, REPLACED = ("accepted", "redrawn", "replaced")
RANGES = {"weight": (0.5, 1.5), "size": (0.7, 1.3)}
MOST_POINTS = 30_000  # a TrueType glyph holds no more
EM, MARGIN, FINER = 192, 32, 3  # pixels, and how many times more of them distances are taken in

Record = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Decision:
    """The `glyph` to use for a character, whatever the engine would draw now.

    An adjusted one remembers the glyph that was `chosen`, so that adjustments never pile up. A
    replaced one keeps the `image` that it was traced from.
    """

    glyph: Glyph
    kind: str = ACCEPTED
    chosen: Glyph | None = None
    weight: float = 1.0
    size: float = 1.0
    image: Ink | None = field(default=None, repr=False)

    def adjusted(self, weight: float | None = None, size: float | None = None) -> Decision:
        """With strokes `weight` times as wide as they were chosen, and `size` times as large."""
        weight = self.weight if weight is None else weight
        size = self.size if size is None else size
        for (name, (least, most)), value in zip(RANGES.items(), (weight, size), strict=True):
            if not least <= value <= most:
                raise BimoError(f"The {name} must be from {least} to {most}, not {value}.")
        chosen = self.chosen or self.glyph
        if weight == size == 1:
            return Decision(chosen, self.kind, image=self.image)
        outline = chosen.outline if weight == 1 else _reweighted(chosen.outline, weight)
        if not outline:
            raise BimoError(f"A weight of {weight} leaves no ink in {chosen.char}.")
        glyph = replace(chosen, outline=outline.placed(size, ((1 - size) / 2,) * 2))
        return Decision(glyph, self.kind, chosen, weight, size, self.image)

    def record(self) -> Record:
        """All but the image, for JSON."""
        record: Record = {"kind": self.kind, "glyph": glyph_record(self.glyph)}
        if self.chosen:
            record["chosen"] = glyph_record(self.chosen)
            record |= {"weight": float(self.weight), "size": float(self.size)}
        return record


def stamp(decision: Decision | None) -> str:
    """A short text that changes when the decision does."""
    return f"{crc32(json.dumps(decision.record()).encode()):08x}" if decision else ""


def decision_of(char: str, record: Record, image: Ink | None = None) -> Decision:
    """Read a record. A malformed one raises KeyError, TypeError or ValueError."""
    glyph, kind = glyph_of(char, record["glyph"]), KINDS[KINDS.index(record["kind"])]
    if "chosen" not in record:
        return Decision(glyph, kind, image=image)
    chosen = glyph_of(char, record["chosen"])
    return Decision(glyph, kind, chosen, float(record["weight"]), float(record["size"]), image)


def glyph_record(glyph: Glyph) -> Record:
    """Rounded far below a font's unit, so that the numbers are short and read back the same."""
    contours = [c.astype(float).round(5).ravel().tolist() for c in glyph.outline.contours()]
    return {"contours": contours, "specimen": bool(glyph.specimen)}


def glyph_of(char: str, record: Record) -> Glyph:
    contours = [np.array(contour, float).reshape(-1, 2) for contour in record["contours"]]
    points, counts = np.concatenate(contours), [len(contour) for contour in contours]
    if min(counts) < 3 or len(points) > MOST_POINTS or not (np.abs(points - 0.5) < 2).all():
        raise ValueError("no glyph's outline")
    outline = Outline(points.astype(np.float32), np.cumsum(counts, dtype=np.intp))
    return Glyph(char, outline, specimen=bool(record["specimen"]))


def _reweighted(outline: Outline, weight: float) -> Outline:
    """Edges move alike, but slow down where they would close a gap or break a hairline."""
    side = EM + 2 * MARGIN
    ink = rasterise(outline.placed(EM * FINER, (MARGIN * FINER,) * 2), side * FINER, side * FINER)
    move = abs(weight - 1) * stroke_width(ink) / 2
    losing = (ink < 128 if weight > 1 else ink >= 128).view(np.uint8)
    depth, beyond = (
        cv2.distanceTransform(part, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
        for part in (losing, 1 - losing)
    )
    reach = 2 * int(move) + 3
    room = cv2.dilate(depth, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (reach, reach)))
    kept = np.where(losing, depth - 0.5, 0.5 - beyond) - np.minimum(move, 0.6 * room)
    smooth = cv2.GaussianBlur(-kept if weight > 1 else kept, (0, 0), FINER / 2)
    (traced,) = trace([np.asarray(smooth[FINER // 2 :: FINER, FINER // 2 :: FINER], np.float32)])
    return traced.placed(1 / EM, (-MARGIN / EM,) * 2)

"""Saying so when samples are of a kind that the engine cannot write."""

import logging

import cv2
import numpy as np

from bimo.engines.brush.pairs import Pairs
from bimo.glyph.ink import Ink

log = logging.getLogger(__name__)
FEWEST, MOST = 5, 40  # samples to judge by
STRANGE = 0.85  # a usual misfit; the freest master of the corpus has 0.73
RULED, CONTRAST = 0.35, 1.35  # the share of edges on a rule, and uprights' width over bars'


def warn_if_beyond(pairs: Pairs) -> None:
    """Of aligned pairs."""
    if len(pairs) < FEWEST:
        return
    some = pairs.reals.images(pairs.rows()[:: len(pairs) // MOST or 1])
    ruled, contrast = np.median([_ruling(ink) for ink in some], axis=0)
    if ruled > RULED and contrast > CONTRAST:
        log.warning(
            "This style is out of reach: it looks like a ruled typeface, such as Song. Lines will "
            "waver and serifs will be rough."
        )
    elif pairs.misfit.median() > STRANGE:
        log.warning(
            "This style is out of reach: its strokes are not those of the source forms, so little "
            "but its weight will be learned. Check the labels and the script."
        )


def _ruling(ink: Ink) -> tuple[float, float]:
    """The share of edges that run dead level or upright, and the contrast of strokes."""
    solid, straight, edges, widths = np.pad(ink > 127, 1), 0, 0, []
    for plane in solid, solid.T:
        edge = np.ascontiguousarray(plane[1:] != plane[:-1]).view(np.uint8)
        straight += int(cv2.morphologyEx(edge, cv2.MORPH_OPEN, np.ones((1, 23), np.uint8)).sum())
        edges += int(edge.sum())
        crossings = np.flatnonzero(edge.T)
        widths.append(np.median(crossings[1::2] - crossings[::2]) if crossings.size else 1)
    return straight / max(edges, 1), widths[1] / widths[0]

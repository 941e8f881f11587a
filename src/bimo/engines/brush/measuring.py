"""What a hand's samples say of it, beyond what its networks learn."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from bimo.engines import Request
from bimo.engines.brush.drawing import BrushWriter
from bimo.engines.brush.dryness import dryness_of
from bimo.engines.brush.model import Brush
from bimo.engines.brush.pairs import Pairs
from bimo.engines.brush.weights import Hand
from bimo.glyph.forms import OWN_FORMS, Forms
from bimo.glyph.ink import Ink, cropped

TIGHTEST = 0.12  # and about what most hands need
MOST = 64  # samples to judge by


@torch.no_grad()
def measured(
    brush: Brush, row: int, pairs: Pairs, pool: Tensor, forms: Forms, sketches: bool
) -> Hand:
    """The hand of some aligned pairs, corrected to be as heavy as they are, and as compact.

    Which stroke will reach out furthest is hard to foresee, so plans fill their square too evenly.
    """
    batch = pool[:: len(pool) // MOST or 1]
    form = pairs.forms.full(pairs.form[batch])
    planned = brush.planner(form, torch.tensor([row], device=form.device))[1]
    swing = float((planned - pairs.weight[batch]).std(correction=0).clamp(0.04, 0.2))
    misfit = pairs.liberty(pool)
    own_forms = forms.script in OWN_FORMS
    hand = Hand(brush, row, swing=swing, misfit=misfit, sketches=sketches, knows_forms=own_forms)
    requests = [Request(pairs.chars[n]) for n in batch.tolist()]
    wanted = _spread(pairs.reals.images(batch))
    for _ in range(3):
        drawn = [(field > 0) * np.uint8(255) for field in BrushWriter(hand).draw(requests, forms)]
        black, thick, wide = np.log(_spread(drawn) / wanted).clip(-0.3, 0.3).tolist()
        tightness = min(max(hand.tightness + 4 * wide, 0), TIGHTEST)
        gain = hand.gain - (black + thick) / 2 + 0.3 * (tightness - hand.tightness)
        hand = replace(hand, gain=gain, tightness=tightness)
    return replace(hand, dryness=dryness_of(pairs.reals.images(pool[:500])))


def _spread(inks: Sequence[Ink] | Ink) -> NDArray[np.float64]:
    """Means over the squares around glyphs: the ink, its heavy strokes' width, and its radius."""
    rows = []
    for ink in map(cropped, inks):
        solid, side = np.pad(ink > 127, 1).view(np.uint8), max(*ink.shape, 1)
        moments, depth = cv2.moments(solid), cv2.distanceTransform(solid, cv2.DIST_L2, 5)
        width = (depth**4).sum() / ((depth**3).sum() or 1)
        radius = ((moments["mu20"] + moments["mu02"]) / (moments["m00"] or 1)) ** 0.5
        rows.append((moments["m00"] / side**2, width / side, radius / side))
    return np.maximum(np.mean(rows, axis=0), 1e-3)

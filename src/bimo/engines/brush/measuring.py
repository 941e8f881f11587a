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
from bimo.engines.brush.model import Brush
from bimo.engines.brush.pairs import Pairs
from bimo.engines.brush.weights import Hand
from bimo.glyph.forms import OWN_FORMS, Forms
from bimo.glyph.ink import Ink, cropped

TIGHTEST = 0.1
MOST = 64  # samples to judge by


@torch.no_grad()
def measured(
    brush: Brush, row: int, pairs: Pairs, pool: Tensor, forms: Forms, sketches: bool
) -> Hand:
    """The hand of some aligned pairs, corrected to use as much ink as they do, and as compactly.

    Which stroke will reach out furthest is hard to foresee, so plans fill their square too evenly.
    """
    batch = pool[:: len(pool) // MOST or 1]
    form = pairs.forms.full(pairs.form[batch])
    planned = brush.planner(form, torch.tensor([row], device=form.device))[1].cpu()
    swing = float((planned - pairs.weight[batch]).std(correction=0).clamp(0.04, 0.2))
    misfit = pairs.liberty(pool)
    hand = Hand(brush, row, 0, swing, misfit, 0, sketches, knows_forms=forms.script in OWN_FORMS)
    requests = [Request(pairs.chars[n]) for n in batch]
    wanted = _spread(pairs.reals.ink[batch, 0].numpy())
    for _ in range(3):
        drawn = [(field > 0) * np.uint8(255) for field in BrushWriter(hand).draw(requests, forms)]
        black, wide = np.log(_spread(drawn) / wanted).clip(-0.3, 0.3).tolist()
        tightness = min(max(hand.tightness + 4 * wide, 0), TIGHTEST)
        hand = replace(
            hand, gain=hand.gain - black + 0.3 * (tightness - hand.tightness), tightness=tightness
        )
    return hand


def _spread(inks: Sequence[Ink] | Ink) -> NDArray[np.float64]:
    """The mean share of ink in the squares around glyphs, and its radius of gyration there."""
    rows = []
    for ink in map(cropped, inks):
        moments, side = cv2.moments((ink > 127).view(np.uint8)), max(*ink.shape, 1)
        radius = ((moments["mu20"] + moments["mu02"]) / (moments["m00"] or 1)) ** 0.5
        rows.append((moments["m00"] / side**2, radius / side))
    return np.maximum(np.mean(rows, axis=0), 1e-3)

"""What a hand's samples say of it, beyond what its networks learn."""

from collections.abc import Sequence
from dataclasses import replace
from math import log

import numpy as np
import torch
from torch import Tensor

from bimo.engines import Request
from bimo.engines.brush.drawing import BrushWriter
from bimo.engines.brush.model import Brush
from bimo.engines.brush.pairs import Pairs
from bimo.engines.brush.weights import Hand
from bimo.glyph.forms import OWN_FORMS, Forms
from bimo.glyph.ink import Ink, cropped

LIBERTY = 0.2  # a sketch is as free as the sample at this quantile of misfit
MOST = 64  # samples to judge by


@torch.no_grad()
def measured(
    brush: Brush, row: int, pairs: Pairs, pool: Tensor, forms: Forms, sketches: bool
) -> Hand:
    """The hand of some aligned pairs, at the weight that puts as much ink in a glyph as they do."""
    batch = pool[:: len(pool) // MOST or 1]
    form = pairs.forms.full(pairs.form[batch])
    planned = brush.planner(form, torch.tensor([row], device=form.device))[1].cpu()
    swing = float((planned - pairs.weight[batch]).std(correction=0).clamp(0.04, 0.2))
    misfit = float(pairs.misfit[pool].quantile(LIBERTY))
    hand = Hand(brush, row, 0, swing, misfit, sketches, knows_forms=forms.script in OWN_FORMS)
    requests = [Request(pairs.chars[n]) for n in batch]
    wanted = _blackness(pairs.reals.ink[batch, 0].numpy())
    for _ in range(3):
        drawn = [(field > 0) * np.uint8(255) for field in BrushWriter(hand).draw(requests, forms)]
        hand = replace(hand, gain=hand.gain + min(max(log(wanted / _blackness(drawn)), -0.3), 0.3))
    return hand


def _blackness(inks: Sequence[Ink] | Ink) -> float:
    """The mean share of ink in the squares around glyphs."""
    shares = [np.count_nonzero(ink > 127) / max(*ink.shape, 1) ** 2 for ink in map(cropped, inks)]
    return max(float(np.mean(shares)), 1e-3)

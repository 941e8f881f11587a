"""Drawing characters in a hand."""

from collections.abc import Sequence
from math import log

import numpy as np
import torch
from torch import Generator, Tensor

from bimo.engines import Field, Request, Writer
from bimo.engines.brush.model import SIDE
from bimo.engines.brush.weights import Hand
from bimo.engines.warping import dense, random_flow, warp
from bimo.glyph.forms import Forms


class BrushWriter(Writer):
    keeps_weight = True

    def __init__(self, hand: Hand) -> None:
        self.hand = hand

    @torch.no_grad()
    def draw(self, requests: Sequence[Request], forms: Forms, weight: float = 1) -> list[Field]:
        brush, device = self.hand.brush, self.hand.brush.inker.codes.device
        images = np.stack([forms.form(request.char, SIDE) for request in requests])
        form = torch.from_numpy(images).to(device)[:, None] / 255
        row = torch.tensor([self.hand.row], device=device)
        flow, planned = brush.planner(form, row)
        for n, request in enumerate(requests):
            if request.variant:
                sway, pressure = _variation(request.variant, flow.shape[-1])
                flow[n] += sway.to(device)
                planned[n] += pressure
        logits = brush.inker(warp(form, flow), planned + self.hand.gain + log(weight), row)
        return list(logits[:, 0].cpu().numpy())


def _variation(variant: int, knots: int) -> tuple[Tensor, float]:
    """How one drawing departs from the likeliest: in its posture, its strokes, and its weight."""
    random = Generator().manual_seed(variant)
    sway = dense(random_flow(1, 4, 0.035, random), knots) + random_flow(1, knots, 0.005, random)
    return sway[0], 0.05 * float(torch.randn((), generator=random))

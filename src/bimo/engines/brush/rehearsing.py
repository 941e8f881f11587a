"""Drawing in training as a font will, from the planner's own warps.

Pairs are aligned, so from them alone the networks never see what becomes of their own guesses.
"""

from collections import defaultdict
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Generator, Tensor

from bimo.engines.brush.habits import departure
from bimo.engines.brush.model import SIDE, Brush
from bimo.engines.brush.pairs import Pairs, reweighted
from bimo.engines.brush.sketching import Sampler, sampler_for, sketch
from bimo.engines.warping import dice, half, inwards, warp

TIGHTNESS = 0.07  # about what hands are measured to need


class Aims(NamedTuple):
    """How much it matters that a glyph reads rightly, and has its twin's hand, habits and ink."""

    reading: float = 0.0
    likeness: float = 0.0
    habits: float = 0.0
    overlap: float = 0.0


class Rehearsal(NamedTuple):
    """Some printed forms, planned in hands of one script. The first have `real` twins."""

    brush: Brush
    form: Tensor
    guide: Tensor
    weight: Tensor
    misfit: Tensor
    hand: Tensor
    sampler: Sampler
    real: Tensor

    def sketched(self, random: Generator) -> Tensor:
        """Most with no noise, as the first drawing of a glyph has none."""
        closeness = torch.full_like(self.weight, self.sampler.closeness)
        terms = torch.stack([self.weight, self.misfit, closeness], 1)
        seeds = torch.randint(-(2**31), 2**30, [len(terms)], generator=random).relu().tolist()
        return sketch(self.brush.sketcher, self.guide, terms, self.hand, seeds, self.sampler)

    def faults(self, ink: Tensor, aims: Aims) -> Tensor:
        """Reading alone would lead every hand back to print, so the others pull against it."""
        small, twins = F.adaptive_avg_pool2d(ink, SIDE // 2), len(self.real)
        drawn, real = small[:twins], half(self.real)
        misreading = self.brush.reader.distance(small, half(self.form)).square().mean()
        return (
            aims.reading * self.sampler.strictness * misreading
            + aims.likeness * self.brush.connoisseur.distance(drawn, real).mean()
            + aims.habits * departure(ink[:twins], F.adaptive_avg_pool2d(self.real, ink.shape[-1]))
            + aims.overlap * (1 - dice(drawn, real))
        )


class Rehearsals:
    """For the hands of the pairs at `pool`, as often as they are in it."""

    def __init__(self, brush: Brush, pairs: Pairs, pool: Tensor) -> None:
        self.brush, self.pairs, self.pool = brush, pairs, pool
        self.liberty = torch.ones(len(brush.hands))
        parts = defaultdict(list)
        for hand in pairs.hand[pool].unique().tolist():
            own = pool[pairs.hand[pool] == hand]
            self.liberty[hand] = pairs.liberty(own)
            parts[pairs.scripts[hand]].append(own)
        self.pools = {script: torch.cat(some) for script, some in parts.items()}

    @torch.no_grad()
    def __call__(self, twins: int, random: Generator) -> Rehearsal:
        """With half as many characters again that have no twin, simplified ones among them."""
        pairs, count = self.pairs, twins + twins // 2
        first = self.pool[torch.randint(len(self.pool), (), generator=random)]
        pool = self.pools[script := pairs.scripts[int(pairs.hand[first])]]
        batch = pool[torch.randint(len(pool), [count], generator=random)]
        drills = torch.randint(len(pairs.drills.ink), [count - twins], generator=random)
        form = torch.cat([pairs.forms.full(pairs.form[batch[:twins]]), pairs.drills.full(drills)])
        varied, hand = reweighted(form, random), pairs.hand[batch].to(form.device)
        flow, weight = self.brush.planner(varied, hand)
        weight[:twins] = pairs.weight[batch[:twins]]
        guide = warp(varied, flow + TIGHTNESS * inwards(flow.shape[-1], form.device))
        misfit, real = self.liberty.to(form.device)[hand], pairs.reals.full(batch[:twins])
        return Rehearsal(self.brush, form, guide, weight, misfit, hand, sampler_for(script), real)

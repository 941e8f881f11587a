"""Learning a new hand: start from the nearest masters, and fine-tune on the samples."""

from collections.abc import Sequence
from dataclasses import replace

import torch
import torch.nn.functional as F
from torch import Tensor

from bimo.engines import Field, Request
from bimo.engines.brush.drawing import BrushWriter
from bimo.engines.brush.model import Brush
from bimo.engines.brush.pairs import Pairs, drills
from bimo.engines.brush.stages import Inking, Planning, Recipe, align, plan_error
from bimo.engines.brush.weights import Hand
from bimo.engines.warping import warp
from bimo.glyph.forms import Forms
from bimo.samples.sample import Sample
from bimo.training.loop import accelerator, fit

ROW = 0  # the new hand takes over this row of the codes
PLANNING = Recipe(180, 24, 0.0013, code_rate=0.03, jitter=0.04)
INKING = Recipe(
    320, 12, 0.003, code_rate=0.015, momentum=0.7, keep=0.8, jitter=0.03, critic=0.05, drills=4
)
MOST_INKING = 1.4  # any longer, and rehearsals pull the strokes towards print and make them waver
BEFORE_TRIAL = 0.75  # the share of the steps taken without the held-out samples


def adapt(
    brush: Brush, samples: Sequence[Sample], held_out: Sequence[Sample], forms: Forms, seed: int
) -> tuple[Hand, list[Field]]:
    """Change `brush` in place. Also returns `held_out` as drawn before it was taught."""
    brush.to(accelerator().device)
    pairs = Pairs.of(((ROW, s.char, s.ink) for s in [*samples, *held_out]), forms)
    align(brush.aligner, pairs)
    pairs.drills = drills(forms, every=max(1, 2000 // (len(pairs) + 30)))
    taught, everything = torch.arange(len(samples)), torch.arange(len(pairs))
    _start_from_nearest(brush, pairs, taught[:: len(taught) // 24 or 1])
    hand = _teach(brush, pairs, taught, BEFORE_TRIAL if held_out else 1, 1, seed)
    if not held_out:
        return hand, []
    trials = BrushWriter(hand).draw([Request(s.char) for s in held_out], forms)
    return _teach(brush, pairs, everything, 1 - BEFORE_TRIAL, 0.7, seed + 1), trials


def known_hand(brush: Brush, name: str, samples: Sequence[Sample], forms: Forms) -> Hand:
    """One of the hands that the base was trained on, at the weight of its samples."""
    row = brush.hands.index(name)
    pairs = Pairs.of(((row, s.char, s.ink) for s in samples), forms)
    brush.to(accelerator().device)
    return Hand(brush, row, _weight_gain(brush, pairs, torch.arange(len(pairs))))


def _effort(count: int) -> float:
    """How long to train beside 100 samples. A few are soon learned by heart."""
    return max(0.2, (count / 100) ** 0.5)


def _teach(brush: Brush, pairs: Pairs, pool: Tensor, share: float, pace: float, seed: int) -> Hand:
    """Take a `share` of the steps, at `pace` times the learning rates."""
    for name, stage, recipe, effort in (
        ("structure", Planning, PLANNING, _effort(len(pairs))),
        ("brushwork", Inking, INKING, min(_effort(len(pairs)), MOST_INKING)),
    ):
        steps = round(recipe.steps * effort * share)
        recipe = replace(recipe, steps=steps, rate=recipe.rate * pace)
        fit(stage(f"learning {name}", brush, pairs, pool, recipe), seed=seed)
    return Hand(brush, ROW, _weight_gain(brush, pairs, pool))


@torch.no_grad()
def _weight_gain(brush: Brush, pairs: Pairs, pool: Tensor) -> float:
    """The correction to planned weights that puts as much ink in a glyph as the hand does."""
    batch = pool[:: len(pool) // 96 or 1]
    form, real = pairs.forms.full(pairs.form[batch]), pairs.reals.full(batch)
    hand = pairs.hand[batch].to(form.device)
    flow, weight = brush.planner(form, hand)
    guide, gain = warp(form, flow), 0.0
    for _ in range(2):
        drawn = brush.inker(guide, weight + gain, hand) > 0
        gain += float((_blackness(real > 0.5) / _blackness(drawn)).log().clamp(-0.3, 0.3))
    return gain


def _blackness(ink: Tensor) -> Tensor:
    """The mean share of ink in the squares around glyphs (batch, 1, side, side)."""
    sides = torch.maximum(_span(ink.any(2)), _span(ink.any(3))).clamp(min=1)
    return (ink.sum((2, 3)) / sides**2).mean()


def _span(inked: Tensor) -> Tensor:
    """The count from the first true value to the last, along the last axis."""
    return ((inked.cumsum(-1) > 0) & (inked.flip(-1).cumsum(-1) > 0).flip(-1)).sum(-1)


@torch.no_grad()
def _start_from_nearest(brush: Brush, pairs: Pairs, batch: Tensor) -> None:
    """The master nearest in structure need not be the one nearest in brushwork."""
    form, real = pairs.forms.full(pairs.form[batch]), pairs.reals.full(batch)
    flow, weight = pairs.flow[batch].to(form.device), pairs.weight[batch].to(form.device)
    bones, guide = pairs.reals.skeleton(batch), warp(form, flow)
    rows = torch.arange(len(brush.hands), device=form.device).split(1)

    def structure_gap(row: Tensor) -> float:
        return float(plan_error(brush.planner(form, row)[0], flow, bones))

    def brushwork_gap(row: Tensor) -> float:
        return float(F.binary_cross_entropy_with_logits(brush.inker(guide, weight, row), real))

    structure, brushwork = min(rows, key=structure_gap), min(rows, key=brushwork_gap)
    brush.planner.codes[ROW] = brush.planner.codes[structure]
    brush.inker.codes[ROW] = brush.inker.codes[brushwork]
    brush.critic.codes[ROW] = brush.critic.codes[brushwork]

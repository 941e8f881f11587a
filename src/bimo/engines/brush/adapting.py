"""Learning a new hand: start from the nearest masters, and fine-tune on the samples."""

from collections.abc import Sequence
from dataclasses import replace

import torch
import torch.nn.functional as F
from torch import Tensor

from bimo.engines import Field, Lesson, Request
from bimo.engines.brush.drawing import BrushWriter
from bimo.engines.brush.measuring import measured
from bimo.engines.brush.model import Brush
from bimo.engines.brush.pairs import Pairs
from bimo.engines.brush.reach import warn_if_beyond
from bimo.engines.brush.rehearsing import Rehearsing
from bimo.engines.brush.stages import Aims, PairStage, Planning, Recipe, align, plan_error
from bimo.engines.brush.weights import Hand
from bimo.engines.warping import warp
from bimo.glyph.forms import OWN_FORMS, Forms
from bimo.samples.sample import Sample
from bimo.training.loop import accelerator, fit

ROW = 0  # the new hand takes over this row of the codes
NEAREST = 5
PLANNING = Recipe(160, 16, 0.0015, code_rate=0.03, jitter=0.04)
_AIMS = Aims(reading=0.2, likeness=0.2, texture=0.008, habits=6, overlap=2)
FINISHING = Recipe(
    140,
    6,
    0.002,
    code_rate=0.018,
    momentum=0.7,
    keep=0.9,
    jitter=0.03,
    critic=0.04,
    drills=1,
    sketches=4,
    twins=6,
    aims=_AIMS,
)
INKING = replace(FINISHING, steps=200, batch=10, keep=0.8, drills=2, sketches=0, twins=4)
MOST_INKING = 1.4  # much longer, and the inker learns to dither its edges for the reader
BEFORE_TRIAL = 0.75  # the share of the steps taken without the held-out samples


def adapt(brush: Brush, lesson: Lesson, sketches: bool) -> tuple[Hand, list[Field]]:
    """Change `brush` in place. Also returns those held out, as drawn before they were taught.

    A hand that `sketches` writes components its own way. Any other keeps the printed strokes.
    """
    samples, held_out, forms = lesson.samples, lesson.held_out, lesson.forms
    brush.to(accelerator().device)
    pairs = Pairs.of(((ROW, s.char, s.ink) for s in [*samples, *held_out]), forms)
    align(brush.aligner, pairs)
    warn_if_beyond(pairs)
    pairs.add_drills(forms, [forms.script], every=max(1, 2000 // (len(pairs) + 30)))
    taught, everything = pairs.rows()[: len(samples)], pairs.rows()
    _start_from_nearest(brush, pairs, taught[:: len(taught) // 24 or 1])
    if forms.script in OWN_FORMS:  # how masters bend Kai says nothing of these
        for weight in brush.planner.net.head.parameters():
            weight.data[:2] = 0
    _teach(brush, pairs, taught, sketches, BEFORE_TRIAL if held_out else 1, 1, lesson.seed)
    hand = measured(brush, ROW, pairs, taught, forms, sketches)
    if not held_out:
        return hand, []
    trials = BrushWriter(hand).draw([Request(s.char) for s in held_out], forms)
    _teach(brush, pairs, everything, sketches, 1 - BEFORE_TRIAL, 0.7, lesson.seed + 1)
    return measured(brush, ROW, pairs, everything, forms, sketches), trials


def known_hand(
    brush: Brush, name: str, samples: Sequence[Sample], forms: Forms, sketches: bool
) -> Hand:
    """One of the hands that the base was trained on, measured by its samples."""
    row = brush.hands.index(name)
    pairs = Pairs.of(((row, s.char, s.ink) for s in samples), forms)
    align(brush.to(accelerator().device).aligner, pairs)
    return measured(brush, row, pairs, pairs.rows(), forms, sketches)


def _effort(count: int) -> float:
    """How long to train beside 100 samples. A few are soon learned by heart."""
    return max(0.2, (count / 100) ** 0.5)


def _teach(
    brush: Brush, pairs: Pairs, pool: Tensor, sketches: bool, share: float, pace: float, seed: int
) -> None:
    """Take a `share` of the steps, at `pace` times the learning rates."""
    effort = _effort(len(pairs))
    stages: list[tuple[str, type[PairStage], Recipe, float]] = [
        ("structure", Planning, PLANNING, effort),
        ("brushwork", Rehearsing, FINISHING if sketches else INKING, min(effort, MOST_INKING)),
    ]
    for name, stage, recipe, length in stages:
        steps = round(recipe.steps * length * share)
        recipe = replace(recipe, steps=steps, rate=recipe.rate * pace)
        fit(stage(f"learning {name}", brush, pairs, pool, recipe), seed=seed)


@torch.no_grad()
def _start_from_nearest(brush: Brush, pairs: Pairs, batch: Tensor) -> None:
    """The masters nearest in structure need not be the one nearest in brushwork.

    Structure starts from the mean of several, so that no one's quirks pass for the new hand's.
    """
    form, real = pairs.forms.full(pairs.form[batch]), pairs.reals.full(batch)
    flow, weight = pairs.flow[batch], pairs.weight[batch]
    bones, guide = pairs.reals.skeleton(batch), warp(form, flow)
    rows = torch.arange(len(brush.hands), device=form.device).split(1)

    def structure_gap(row: Tensor) -> float:
        return float(plan_error(brush.planner(form, row)[0], flow, bones))

    def brushwork_gap(row: Tensor) -> float:
        logits = brush.inker(guide, weight, row).logits
        return float(F.binary_cross_entropy_with_logits(logits, real))

    structure = torch.cat(sorted(rows, key=structure_gap)[:NEAREST])
    brushwork = min(rows, key=brushwork_gap)
    brush.planner.codes[ROW] = brush.planner.codes[structure].mean(0)
    brush.sketcher.codes[ROW] = brush.sketcher.codes[brushwork]
    brush.inker.codes[ROW] = brush.inker.codes[brushwork]
    brush.critic.codes[ROW] = brush.critic.codes[brushwork]

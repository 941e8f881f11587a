"""Training the networks that shape a glyph. The base model and a new hand share these stages."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Generator, Tensor
from torch.optim import Adam, Optimizer

from bimo.engines.brush.model import (
    Aligner,
    Brush,
    Inker,
    Planner,
    Sketcher,
)
from bimo.engines.brush.networks import Embedder
from bimo.engines.brush.pairs import Pairs, reweighted
from bimo.engines.brush.sketching import sketch
from bimo.engines.warping import after_jitter, bending, blur, dice, half, random_flow, warp
from bimo.progress import track
from bimo.training.chance import normal, picked, uniform
from bimo.training.loop import Stage, accelerator
from bimo.training.muon import Muon

Losses = Iterator[tuple[str, Tensor]]


class Aims(NamedTuple):
    """How much it matters that a rehearsed glyph reads rightly, and is like the real ones."""

    reading: float = 0.0
    likeness: float = 0.0  # in the connoisseur's opinion
    texture: float = 0.0
    habits: float = 0.0
    overlap: float = 0.0


@dataclass(frozen=True)
class Recipe:
    """One stage's settings. `batch` is for each process."""

    steps: int
    batch: int
    rate: float  # Muon's, for the inner convolutions; Adam has a tenth of it for the rest
    code_rate: float = 0.005
    momentum: float = 0.9
    decay: float = 0.0
    keep: float = 1.0  # the share of pairs to use, best fitting first
    jitter: float = 0.0  # how far to warp the inputs at random
    critic: float = 0.0  # the weight of the critic's opinion, in inking
    drills: int = 0  # glyphs in each step that must keep their printed strokes, with no real one
    sketches: int = 0  # glyphs in each batch that are inked from a sketch
    twins: int = 0  # glyphs that are rehearsed beside a real one
    aims: Aims = field(default_factory=Aims)


def mismatch(a: Tensor, b: Tensor) -> Tensor:
    """How far apart bones lie, at three scales. Matching ink would make warps bulge for weight."""
    gap = a - b
    return (gap**2 + 3 * blur(gap, 1.5) ** 2 + 8 * blur(gap, 3.2) ** 2).mean((1, 2, 3))


def plan_error(planned: Tensor, flow: Tensor, bones: Tensor) -> Tensor:
    """The mean distance between two flows, near the strokes."""
    near = F.avg_pool2d(blur(bones, 2.5), bones.shape[-1] // flow.shape[-1]) + 0.01
    distance = ((planned - flow).square().sum(1, keepdim=True) + 1e-5).sqrt()
    return (distance * near).sum() / near.sum()


@torch.no_grad()
def align(aligner: Aligner, pairs: Pairs) -> None:
    """Give every pair its flow and its misfit."""
    flows, misfits = [], []
    batches = pairs.rows().split(64)
    for batch in track(batches, "pairing", len(batches)):
        form, real = pairs.forms.small(pairs.form[batch]), pairs.reals.small(batch)
        flows.append(aligner(form, real)[1])
        left = mismatch(warp(form[:, 1:], flows[-1]), real[:, 1:])
        misfits.append(left / (real[:, 1].square().mean((1, 2)) + 1e-4))
    pairs.flow, pairs.misfit = torch.cat(flows), torch.cat(misfits)


def drowned(real: Tensor, signal: Tensor, random: Generator) -> Tensor:
    """Glyphs at half size, under the sketcher's noise."""
    clean = signal.view(-1, 1, 1, 1) * (2 * half(real) - 1)
    return clean + normal(random, *clean.shape)


class PairStage(Stage):
    """A stage that trains one network on random batches from the pairs at `pool`."""

    def __init__(self, name: str, brush: Brush, pairs: Pairs, pool: Tensor, recipe: Recipe) -> None:
        self.name, self.steps, self.recipe = name, recipe.steps, recipe
        self.brush, self.pairs, self.device = brush, pairs, accelerator().device
        self.among = pool
        self.pool = pool if recipe.keep == 1 else pairs.best_fitting(recipe.keep, pool)
        self.shown = self.pool[torch.linspace(0, len(self.pool) - 1, 14).long()]
        self.set_up()

    def set_up(self) -> None:
        """Choose the model and its optimisers."""
        raise NotImplementedError

    def optimisers_for(
        self, part: Aligner | Planner | Sketcher | Inker | Embedder
    ) -> list[Optimizer]:
        recipe = self.recipe
        inner, rest = [], []
        for name, weight in part.named_parameters():
            if weight.ndim == 4 and not name.startswith(("net.stem", "net.head")):
                inner.append(weight)
            elif name != "codes":
                rest.append(weight)
        adam = Adam(rest, recipe.rate / 10, (recipe.momentum, 0.99), fused=True)
        adam.add_param_group({"params": [part.codes], "lr": recipe.code_rate})
        return [Muon(inner, recipe.rate, recipe.momentum, recipe.decay), adam]

    def batch(self, random: Generator) -> Tensor:
        return picked(random, self.pool, self.recipe.batch)

    def jitter(self, knots: int, random: Generator) -> Tensor:
        """Random flows, from none to the recipe's size."""
        sizes = uniform(random, self.recipe.batch, 1, 1, 1)
        return sizes * random_flow(self.recipe.batch, knots, self.recipe.jitter, random)

    def labels(self, batch: Tensor) -> list[Tensor]:
        """The flows, weights and hands of some pairs."""
        return [each[batch] for each in (self.pairs.flow, self.pairs.weight, self.pairs.hand)]

    def terms(self, batch: Tensor, closeness: Tensor) -> Tensor:
        """What the sketcher is told of some pairs."""
        return torch.stack([self.pairs.weight[batch], self.pairs.misfit[batch], closeness], 1)


class Aligning(PairStage):
    def set_up(self) -> None:
        self.model = self.brush.aligner
        self.optimisers = {"alignment": self.optimisers_for(self.brush.aligner)}

    def losses(self, random: Generator, done: float) -> Losses:
        batch = self.batch(random)
        form = warp(self.pairs.forms.small(self.pairs.form[batch]), self.jitter(4, random))
        real = self.pairs.reals.small(batch)
        first, second = (
            mismatch(warp(form[:, 1:], flow), real[:, 1:]).mean() + 7 * bending(flow)
            for flow in self.brush.aligner(form, real)
        )
        yield "alignment", first + second

    def sheet(self) -> Tensor:
        forms, batch = self.pairs.form[self.shown], self.shown
        flow = self.brush.aligner(self.pairs.forms.small(forms), self.pairs.reals.small(batch))[1]
        form, real = self.pairs.forms.full(forms), self.pairs.reals.full(batch)
        moved = warp(form, flow)
        return torch.stack([form, moved, 0.6 * moved + 0.3 * real, real])[:, :, 0]


class Planning(PairStage):
    def set_up(self) -> None:
        self.model = self.brush.planner
        self.optimisers = {"plan": self.optimisers_for(self.brush.planner)}

    def losses(self, random: Generator, done: float) -> Losses:
        """The form is jittered and the target is not: a hand owes nothing to the font's layout."""
        batch, pairs, jitter = self.batch(random), self.pairs, self.jitter(6, random)
        flow, weight, hand = self.labels(batch)
        form = reweighted(warp(pairs.forms.full(pairs.form[batch]), jitter), random)
        planned, guess = self.brush.planner(form, hand)
        bones = pairs.reals.skeleton(batch)
        printed = pairs.forms.skeleton(pairs.form[batch])
        loss = plan_error(planned, after_jitter(flow, jitter), bones)
        loss = loss + 0.5 * (1 - dice(warp(warp(printed, jitter), planned), bones))
        yield "plan", loss + 3 * bending(planned) + 0.04 * F.l1_loss(guess, weight)

    def sheet(self) -> Tensor:
        form = self.pairs.forms.full(self.pairs.form[self.shown])
        real = self.pairs.reals.full(self.shown)
        moved = warp(form, self.brush.planner(form, self.pairs.hand[self.shown])[0])
        return torch.stack([form, moved, 0.6 * moved + 0.3 * real, real])[:, :, 0]


class Sketching(PairStage):
    """The guide has the real glyph's layout and the planner's strokes, so all else is to learn.

    Told each glyph's misfit, the sketcher can be asked for a hand's plainer way of writing, and
    need not put a rare variant or a wrong label among its usual ones.
    """

    def set_up(self) -> None:
        self.model = self.brush.sketcher
        self.optimisers = {"sketch": self.optimisers_for(self.brush.sketcher)}
        self.planned = torch.zeros_like(self.pairs.flow)
        with torch.no_grad():
            for batch in self.pool.unique().split(max(64, self.recipe.batch)):
                form = self.pairs.forms.full(self.pairs.form[batch])
                self.planned[batch] = self.brush.planner(form, self.pairs.hand[batch])[0]

    def losses(self, random: Generator, done: float) -> Losses:
        batch, pairs = self.batch(random), self.pairs
        flow, _, hand = self.labels(batch)
        chance = uniform(random, 3, len(batch))
        closeness = (1.6 * chance[0] - 0.6).relu()
        signal = 0.2 * (0.8 * torch.special.ndtri(0.002 + 0.996 * chance[1])).exp()
        signal = signal * (chance[2] > 0.08)
        left = flow - self.planned[batch]
        detail = left - blur(left, 2.0) / blur(torch.ones_like(left[:1]), 2.0)
        flow = flow - (1 - closeness.view(-1, 1, 1, 1)) * detail
        guide = warp(reweighted(pairs.forms.full(pairs.form[batch]), random), flow)
        real = pairs.reals.full(batch)
        if self.recipe.jitter:
            guide, real = warp(torch.cat([guide, real], 1), self.jitter(4, random)).chunk(2, 1)
        noisy, terms = drowned(real, signal, random), self.terms(batch, closeness)
        logits = self.brush.sketcher(noisy, signal, guide, terms, hand)
        errors = F.binary_cross_entropy_with_logits(logits, half(real), reduction="none")
        yield "sketch", (errors.mean((1, 2, 3)) * (1 + 2 * signal.clamp(max=1))).mean()

    def sheet(self) -> Tensor:
        batch, pairs = self.shown, self.pairs
        _, weight, hand = self.labels(batch)
        guide = warp(pairs.forms.full(pairs.form[batch]), self.planned[batch])
        terms = self.terms(batch, 0 * weight)
        drawn = sketch(self.brush.sketcher, guide, terms, hand, 0 * half(guide))
        return torch.stack([guide, drawn, pairs.reals.full(batch)])[:, :, 0]

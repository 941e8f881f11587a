"""How each network is trained. The base model and a new hand go through the same stages."""

from collections.abc import Iterator
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Generator, Tensor, nn
from torch.optim import Adam, Optimizer

from bimo.engines.brush.model import Aligner, Brush, Inker, Planner
from bimo.engines.brush.pairs import Pairs
from bimo.engines.brush.warping import after_jitter, bending, blur, random_flow, warp
from bimo.progress import track
from bimo.training.loop import Stage, accelerator
from bimo.training.muon import Muon

Losses = Iterator[tuple[str, Tensor]]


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
    overlap: float = 1.0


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
    batches = torch.arange(len(pairs)).split(64)
    for batch in track(batches, "pairing", len(batches)):
        form, real = pairs.forms.small(pairs.form[batch]), pairs.reals.small(batch)
        flows.append(aligner(form, real)[1])
        left = mismatch(warp(form[:, 1:], flows[-1]), real[:, 1:])
        misfits.append(left / (real[:, 1].square().mean((1, 2)) + 1e-4))
    pairs.flow, pairs.misfit = torch.cat(flows).cpu(), torch.cat(misfits).cpu()


class PairStage(Stage):
    """A stage that trains one network on random batches from the pairs at `pool`."""

    def __init__(self, name: str, brush: Brush, pairs: Pairs, pool: Tensor, recipe: Recipe) -> None:
        self.name, self.steps, self.recipe = name, recipe.steps, recipe
        self.brush, self.pairs, self.device = brush, pairs, accelerator().device
        self.pool = pool if recipe.keep == 1 else pairs.best_fitting(recipe.keep, pool)
        self.shown = self.pool[torch.linspace(0, len(self.pool) - 1, 14).long()]
        self.set_up()

    def set_up(self) -> None:
        """Choose the model and its optimisers."""
        raise NotImplementedError

    def optimisers_for(self, part: Aligner | Planner | Inker) -> list[Optimizer]:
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
        return self.pool[torch.randint(len(self.pool), (self.recipe.batch,), generator=random)]

    def jitter(self, knots: int, random: Generator) -> Tensor:
        """Random flows, from none to the recipe's size."""
        sizes = torch.rand(self.recipe.batch, 1, 1, 1, generator=random)
        flows = random_flow(self.recipe.batch, knots, self.recipe.jitter, random)
        return (flows * sizes).to(self.device)

    def reweighted(self, forms: Tensor, random: Generator) -> Tensor:
        """Forms made bolder or lighter at random, so that other fonts can serve as the source."""
        level = 0.32 + 0.3 * torch.rand(len(forms), 1, 1, 1, generator=random).to(self.device)
        return ((blur(forms, 0.7) - level) * 1.6 + 0.5).clamp(0, 1)

    def labels(self, batch: Tensor) -> list[Tensor]:
        """The flows, weights and hands of some pairs."""
        pairs = self.pairs
        return [each[batch].to(self.device) for each in (pairs.flow, pairs.weight, pairs.hand)]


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
        form = self.reweighted(warp(pairs.forms.full(pairs.form[batch]), jitter), random)
        planned, guess = self.brush.planner(form, hand)
        bones = pairs.reals.bones[batch].to(self.device) / 255
        loss = plan_error(planned, after_jitter(flow, jitter), bones)
        if self.recipe.overlap:
            moved = warp(
                warp(pairs.forms.bones[pairs.form[batch]].to(self.device) / 255, jitter), planned
            )
            a, b = blur(moved, 1.0), blur(bones, 1.0)
            dice = 2 * (a * b).sum((1, 2, 3)) / (a * a + b * b).sum((1, 2, 3))
            loss = loss + 0.1 * self.recipe.overlap * (1 - dice.mean())
        yield "plan", loss + 5 * bending(planned) + 0.03 * F.l1_loss(guess, weight)

    def sheet(self) -> Tensor:
        form = self.pairs.forms.full(self.pairs.form[self.shown])
        real = self.pairs.reals.full(self.shown)
        moved = warp(form, self.brush.planner(form, self.labels(self.shown)[2])[0])
        return torch.stack([form, moved, 0.6 * moved + 0.3 * real, real])[:, :, 0]


class Inking(PairStage):
    """Cross-entropy alone leaves strokes round, and grey where they crowd; the critic does not."""

    def set_up(self) -> None:
        self.model = nn.ModuleList([self.brush.inker, self.brush.critic])
        self.optimisers = {
            "ink": self.optimisers_for(self.brush.inker),
            "critic": [Adam(self.brush.critic.parameters(), 7e-4, (0.0, 0.99), fused=True)],
        }

    def losses(self, random: Generator, done: float) -> Losses:
        batch, pairs = self.batch(random), self.pairs
        flow, weight, hand = self.labels(batch)
        guide = warp(self.reweighted(pairs.forms.full(pairs.form[batch]), random), flow)
        real = pairs.reals.full(batch)
        if self.recipe.jitter:
            guide, real = warp(torch.cat([guide, real], 1), self.jitter(4, random)).chunk(2, 1)
        logits = self.brush.inker(guide, weight, hand)
        loss = F.binary_cross_entropy_with_logits(logits, real)
        if self.recipe.critic:
            critic, n = self.brush.critic, len(batch)
            fake, crisp = torch.sigmoid(logits * 2), ((real - 0.5) * 1.3 + 0.5).clamp(0, 1)
            both = torch.cat([crisp, fake.detach()])
            scores, seen = critic(both, guide.repeat(2, 1, 1, 1), hand.repeat(2))
            yield "critic", F.relu(1 - scores[:n]).mean() + F.relu(1 + scores[n:]).mean()
            scores, features = critic(fake, guide, hand)
            wanted = [layer[:n].detach() for layer in seen]
            matching = sum(
                (a - b).abs().mean() / a.abs().mean() for a, b in zip(wanted, features, strict=True)
            )
            loss = loss + self.recipe.critic * (matching - scores.mean())
        yield "ink", loss

    def sheet(self) -> Tensor:
        form = self.pairs.forms.full(self.pairs.form[self.shown])
        flow, weight, hand = self.labels(self.shown)
        planned, guess = self.brush.planner(form, hand)
        drawn = self.brush.inker(warp(form, planned), guess, hand)
        copied = self.brush.inker(warp(form, flow), weight, hand)
        rows = [form, (2 * drawn).sigmoid(), (2 * copied).sigmoid()]
        return torch.stack([*rows, self.pairs.reals.full(self.shown)])[:, :, 0]

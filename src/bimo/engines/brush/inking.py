"""Training the inker and its critic."""

import torch
import torch.nn.functional as F
from torch import Generator, Tensor, nn
from torch.optim import Adam

from bimo.engines.brush.grain import as_scanned
from bimo.engines.brush.model import SIDE, SMOOTHING, as_guide
from bimo.engines.brush.pairs import reweighted
from bimo.engines.brush.stages import Losses, PairStage, drowned
from bimo.engines.warping import blur, half, perimeter, slope, warp
from bimo.training.chance import below, uniform
from bimo.training.muon import Muon


def illegibility(logits: Tensor, landmarks: Tensor) -> Tensor:
    """Paper on a printed stroke, or ink in a gap. It settles what the samples leave in doubt."""
    return (landmarks * F.softplus(torch.cat([-logits, logits], 1))).sum(1).mean()


@torch.no_grad()
def as_traced(field: Tensor) -> Tensor:
    """Solid ink inside the zero contour, with an edge one pixel wide.

    This is all that the critic sees. Shown the logits' own greys, it teaches the inker a grain
    that passes for dry brush and traces as crumbs.
    """
    return (0.5 + 0.7 * field / (slope(field) + 1e-4)).clamp(0, 1)


def shown(logits: Tensor) -> Tensor:
    """Logits as traced, with the gradient of their greys passed straight through."""
    soft = logits.sigmoid()
    return as_traced(logits) + 1.5 * (soft - soft.detach())


def crisp(real: Tensor) -> Tensor:
    """A scan as if it had been drawn and traced."""
    return as_traced(blur(real, SMOOTHING) - 0.47)


def raggedness(logits: Tensor) -> Tensor:
    """How many pixels edges stray from a smooth course. A steady curve does not stray."""
    smooth = as_traced(2 * blur(logits, 1.0) - blur(logits, 1.4))
    return (shown(logits) - smooth).abs().sum() / (perimeter(smooth).sum() + 1)


def _trusted(errors: Tensor, trust: Tensor) -> Tensor:
    """The mean of a map of errors, weighted by trust."""
    return (errors.mean(1, keepdim=True) * F.adaptive_avg_pool2d(trust, errors.shape[-1])).mean()


class Inking(PairStage):
    """Cross-entropy alone leaves strokes round, and grey where they crowd; the critic does not."""

    model: nn.ModuleList

    def set_up(self) -> None:
        self.model = nn.ModuleList([self.brush.inker, self.brush.critic])
        critic = list(self.brush.critic.parameters())
        self.optimisers = {
            "ink": self.optimisers_for(self.brush.inker),
            "critic": [
                Muon([p for p in critic if p.ndim == 4], 2 * self.recipe.rate, 0.5, 0.05),
                Adam([p for p in critic if p.ndim < 4], 2e-3, (0.5, 0.99), fused=True),
            ],
        }

    def losses(self, random: Generator, done: float) -> Losses:
        batch, pairs = self.batch(random), self.pairs
        flow, weight, hand = self.labels(batch)
        form = reweighted(pairs.forms.full(pairs.form[batch]), random)
        guide = warp(form, flow)
        landmarks = warp(pairs.forms.landmarks(pairs.form[batch])[:, :2], flow)
        real, trust = pairs.reals.full(batch), self.trust(batch, flow)
        if self.recipe.jitter:
            jitter = self.jitter(4, random)
            guide, real, landmarks = (warp(planes, jitter) for planes in (guide, real, landmarks))
            trust = warp(trust, jitter, "border")
        if k := self.recipe.sketches:
            guide[:k] = self.sketched(batch[:k], real[:k], guide[:k], random)
            landmarks[:k], trust[:k] = 0, 1
        sketched = torch.arange(len(batch), device=self.device)[:, None] < k
        logits = (inked := self.brush.inker(guide, weight, hand, sketched)).logits
        loss = F.binary_cross_entropy_with_logits(logits, real, F.interpolate(trust, SIDE))
        loss = loss + 1.5 * illegibility(logits, landmarks)
        if self.recipe.drills:
            loss = loss + self.drill(hand[: self.recipe.drills], random)
        if self.recipe.critic:
            critic, n = self.brush.critic, len(batch)
            fake = shown(as_scanned(inked, random))
            both = torch.cat([crisp(real), fake.detach()])
            scores, seen = critic(both, guide.repeat(2, 1, 1, 1), hand.repeat(2))
            yield "critic", _trusted(F.relu(1 - scores[:n]) + F.relu(1 + scores[n:]), trust)
            scores, features = critic(fake, guide, hand)
            matching = sum(
                _trusted(F.avg_pool2d(a[:n] - b, 2).abs(), trust) / a.abs().mean()
                for a, b in zip(map(Tensor.detach, seen), features, strict=True)
            )
            loss = loss + self.recipe.critic * (matching - scores.mean())
        yield "ink", loss

    @torch.no_grad()
    def sketched(self, batch: Tensor, real: Tensor, guide: Tensor, random: Generator) -> Tensor:
        """Real glyphs as the sketcher's last step would leave them.

        With less signal than this, the inker learns to make up detail, and breaks strokes.
        """
        signal = 0.35 + 0.5 * uniform(random, len(batch))
        noisy, terms = drowned(real, signal, random), self.terms(batch, 0 * signal)
        return as_guide(self.brush.sketcher(noisy, signal, guide, terms, self.pairs.hand[batch]))

    def drill(self, hand: Tensor, random: Generator) -> Tensor:
        """What is wrong with glyphs drawn from the planner's own warps, for any character.

        From pairs alone the inker learns to drop a dot that old forms lack, as in 书 and 犹. Only
        the thick of each printed stroke must be inked, so tips and hooks stay the hand's own.
        Nor may strokes be wider than planned, or those of unseen characters would grow fat. They
        may be narrower: with no room to widen them, the inker would spatter the paper instead.
        """
        drills = self.pairs.drills
        batch = below(random, len(drills.ink), len(hand))
        with torch.no_grad():
            form = reweighted(drills.full(batch), random)
            flow, weight = self.brush.planner(form, hand)
            landmarks = drills.landmarks(batch)
            landmarks[:, :1] *= (4 * blur(drills.full(batch), 1.5) - 2.4).clamp(0, 1)
            guide, (strokes, gaps, dots) = warp(form, flow), warp(landmarks, flow).chunk(3, 1)
            dots *= (weight.exp() / 3 - 1).clamp(0, 1).view(-1, 1, 1, 1)  # a pen's dots are thin
        logits = self.brush.inker(guide, weight, hand).logits
        margin = (weight.exp() / 2 - 2).clamp(0.3, 1.5).view(-1, 1, 1, 1)
        faults = (12 * strokes + 8 * dots) * F.relu(margin - logits) + 1.5 * gaps * F.relu(logits)
        ink = shown(logits)
        length = perimeter(ink.detach())[:, 0] / 2
        width = (ink.sum((1, 2, 3)) + 1) / (length + 1)
        return faults.mean() / 2 + 0.1 * F.relu(width.log() - weight).mean()

    def trust(self, batch: Tensor, flow: Tensor) -> Tensor:
        """Where each pair has the same strokes, about 1 on average: (batch, 1, 32, 32).

        Where a master wrote other strokes than the form has, copying him would teach the inker to
        smudge and drop strokes.
        """
        printed = self.pairs.forms.skeleton(self.pairs.form[batch])
        gap = warp(printed, flow) - self.pairs.reals.skeleton(batch)
        trust = torch.exp(-15 * blur(half(gap.square()), 1.2)) + 0.02
        return trust / trust.mean()

    def sheet(self) -> Tensor:
        form = self.pairs.forms.full(self.pairs.form[self.shown])
        flow, weight, hand = self.labels(self.shown)
        planned, guess = self.brush.planner(form, hand)
        drawn = self.brush.inker(warp(form, planned), guess, hand).logits
        copied = self.brush.inker(warp(form, flow), weight, hand).logits
        rows = [form, as_traced(drawn), as_traced(copied)]
        return torch.stack([*rows, self.pairs.reals.full(self.shown)])[:, :, 0]

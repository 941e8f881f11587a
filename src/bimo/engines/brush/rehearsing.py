"""Drawing in training as a font will, from the planner's own warps, and learning from the result.

Pairs are aligned, so from them alone the networks never see what becomes of their own guesses.
"""

from collections import defaultdict
from dataclasses import replace

import torch
from torch import Generator, Tensor

from bimo.engines.brush.habits import Drift, departure
from bimo.engines.brush.inking import Inking, crisp, raggedness, shown
from bimo.engines.brush.model import SIDE, Inked
from bimo.engines.brush.pairs import reweighted
from bimo.engines.brush.sketching import CARE, Sampler, sampler_for, sketch
from bimo.engines.brush.stages import Losses, Sketching
from bimo.engines.brush.telling import glance
from bimo.engines.warping import dice, half, random_flow, warp
from bimo.training.chance import below, normal, picked, uniform

RARE, NOISY = 0.25, 0.33  # the shares that are drawn as rare characters are, and as variants are
RAGGED = 0.115  # pixels; a clean brush measures about 0.09
NEATNESS = 1.5  # the weight of any more than that. A higher one makes strokes lumpy
SKETCHER_PACE = 0.6  # its learning rate, over the inker's


class Rehearsing(Inking):
    """The inker and the sketcher keep to their pairs, and both answer for each finished glyph."""

    def set_up(self) -> None:
        super().set_up()
        brush, pairs, recipe = self.brush, self.pairs, self.recipe
        self.liberty, parts = torch.ones(len(brush.hands), device=self.device), defaultdict(list)
        for hand in pairs.hand[self.among].unique().tolist():
            own = self.among[pairs.hand[self.among] == hand]
            self.liberty[hand] = pairs.liberty(own)
            parts[pairs.scripts[hand]].append(own)
        self.pools = {script: torch.cat(some) for script, some in parts.items()}
        self.drift = Drift(len(brush.hands), len(brush.texture.scales)).to(self.device)
        self.model.append(self.drift)
        if recipe.sketches:
            slower = replace(recipe, batch=2 * recipe.batch, rate=SKETCHER_PACE * recipe.rate)
            self.sketching = Sketching(self.name, brush, pairs, self.among, slower)
            self.model.append(brush.sketcher)
            self.optimisers["ink"] = [*self.optimisers["ink"], *self.sketching.optimisers["sketch"]]

    def losses(self, random: Generator, done: float) -> Losses:
        for name, loss in super().losses(random, done):
            yield name, loss + self.rehearse(random, done) if name == "ink" else loss

    def sampler(self, script: str) -> Sampler:
        return sampler_for(script)

    def rehearse(self, random: Generator, done: float) -> Tensor:
        """Glyphs of one script. Half as many again have no twin, simplified ones among them."""
        pairs, twins = self.pairs, self.recipe.twins
        script = pairs.scripts[int(pairs.hand[picked(random, self.among, 1)])]
        sampler, chance = self.sampler(script), float(uniform(random))
        batch = picked(random, self.pools[script], twins + twins // 2)
        drills = below(random, len(pairs.drills.ink), twins // 2)
        form = torch.cat([pairs.forms.full(pairs.form[batch[:twins]]), pairs.drills.full(drills)])
        inked = self.draw(form, batch, sampler, chance, random)
        loss = self.faults(inked, form, batch, sampler, random)
        return loss + next(self.sketching.losses(random, done))[1] if self.recipe.sketches else loss

    def draw(
        self, form: Tensor, batch: Tensor, sampler: Sampler, chance: float, random: Generator
    ) -> Inked:
        """In the way that `chance` picks. Twins are as heavy as their real glyphs.

        Most sketches have no noise, as in a font. Plans are not tightened, or the networks would
        spend themselves on undoing that.
        """
        _, real_weight, hand = self.labels(batch)
        sketched = self.recipe.sketches > 0 and chance > sampler.unsketched
        rare = sampler.sketches_rare and chance > 1 - RARE
        with torch.no_grad():
            varied = reweighted(form, random)
            flow, weight = self.brush.planner(varied, hand)
            weight[: self.recipe.twins] = real_weight[: self.recipe.twins]
            guide = warp(varied, sampler.restrained(flow) if rare else flow)
        if sketched:
            terms = sampler.terms(weight, self.liberty[hand], torch.full_like(weight, CARE * rare))
            noisy = uniform(random, len(hand), 1, 1, 1) < NOISY
            noise = noisy * normal(random, len(hand), 1, SIDE // 2, SIDE // 2)
            sampler = sampler.careful() if rare else sampler
            guide = sketch(self.brush.sketcher, guide, terms, hand, noise, sampler)
        return self.brush.inker(guide, weight, hand, sketched)

    def faults(
        self, inked: Inked, form: Tensor, batch: Tensor, sampler: Sampler, random: Generator
    ) -> Tensor:
        """Reading alone would lead every hand back to print, so the others pull against it.

        All are seen a little askew, so that no pattern of pixels can fool the embedders. They
        would still reward ragged edges in a hand from a worn rubbing, so those have a limit.
        """
        brush, aims, twins = self.brush, self.recipe.aims, self.recipe.twins
        ink = shown(inked.logits)
        askew = random_flow(len(ink), 2, 0.02, random)
        real = crisp(self.pairs.reals.full(batch))
        drawn = brush.appraise(glance(warp(half(ink), askew)))
        with torch.no_grad():
            model = brush.appraise(glance(warp(half(real), askew)))
            meant = brush.reader(warp(half(form), askew)).meaning
        misreading = (1 - (drawn.character * meant).sum(1)).square().mean()
        differences = brush.texture(drawn.texture - model.texture)
        drift = self.drift(differences, self.pairs.hand[batch], twins)
        return (
            aims.reading * sampler.strictness * misreading
            + aims.likeness * (1 - (drawn.hand * model.hand).sum(1)).mean()
            + aims.texture * sampler.fidelity * drift
            + aims.habits * departure(ink[:twins], real[:twins])
            + aims.overlap * (1 - dice(half(ink[:twins]), half(real[:twins])))
            + NEATNESS * (raggedness(inked.logits) - RAGGED).relu()
        )


class RehearsingSketches(Rehearsing):
    """The sketcher goes on alone. Given time, the inker wins marks by dithering its edges."""

    def set_up(self) -> None:
        super().set_up()
        self.optimisers = self.sketching.optimisers

    def losses(self, random: Generator, done: float) -> Losses:
        yield "sketch", self.rehearse(random, done)

    def sampler(self, script: str) -> Sampler:
        return sampler_for(script)._replace(unsketched=-1)

"""Learning a hand: the discriminators' step, then the generators' (section 4.2)."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import torch
from torch import Generator, Tensor, nn
from torch.optim import Adam
from torch.optim.swa_utils import update_bn

from bimo.engines.zigan import losses
from bimo.engines.zigan.images import enlarged, signed
from bimo.engines.zigan.networks import Direction
from bimo.engines.zigan.presets import Preset
from bimo.training.chance import below
from bimo.training.loop import Stage, accelerator


@dataclass(frozen=True)
class Glyphs:
    """Prepared images. The paper calls them y, x_p and x_r."""

    real: Tensor
    paired: Tensor
    unpaired: Tensor


class Pass(NamedTuple):
    """A batch's way through one direction. `target` is a batch of the domain that it goes to."""

    direction: Direction
    source: Tensor
    target: Tensor
    code: Tensor
    fake: Tensor


class Translating(Stage):
    """`model` holds the direction from Song to the hand, and then the one back."""

    name = "learning the hand"
    model: nn.ModuleList

    def __init__(self, glyphs: Glyphs, preset: Preset, seed: int) -> None:
        self.glyphs, self.method, self.size, self.seed = glyphs, preset.method, preset.size, seed
        self.device = accelerator().device
        with torch.random.fork_rng([]):
            torch.manual_seed(seed)
            self.directions = [Direction(preset) for _ in range(1 + self.method.both_ways)]
        self.model = nn.ModuleList(self.directions).to(self.device)
        self.turns = [True] * self.method.paired + [False] * self.method.unpaired
        self.batches = ceil(len(glyphs.real) / self.size.batch)  # of each kind, in an epoch
        self.steps = self.size.steps or self.size.epochs * self.batches * len(self.turns)
        discriminators = [p for d in self.directions for p in d.discriminators.parameters()]
        generators = [p for d in self.directions for p in d.generator.parameters()]
        self.optimisers = {
            name: [Adam(weights, self.size.rate, (0.5, 0.999), fused=True)]
            for name, weights in {
                "discriminators": discriminators,
                "generators": generators,
            }.items()
        }

    def rate(self, done: float) -> float:
        """Halved every 500 of the 1,500 epochs."""
        return 0.5 ** (3 * round(done * self.steps) // self.steps)

    def losses(self, random: Generator, done: float) -> Iterator[tuple[str, Tensor]]:
        x, y, paired = self.batch(round(done * self.steps), random)
        passes = []
        for direction, (source, target) in zip(self.directions, [(x, y), (y, x)], strict=False):
            layers = direction.generator.encode(source)
            fake = direction.generator.decode(layers, random)
            passes.append(Pass(direction, source, target, layers[-1], fake))
        yield "discriminators", torch.stack([self.discriminator_loss(p) for p in passes]).sum()
        ways = zip(passes, passes[::-1], strict=True)
        totals = [self.generator_loss(there, back, paired, random) for there, back in ways]
        yield "generators", torch.stack(totals).sum()

    def discriminator_loss(self, way: Pass) -> Tensor:
        both = torch.cat([way.target, way.fake.detach()])
        verdicts = way.direction.judge(both, way.source.repeat(2, 1, 1, 1))
        labels = torch.tensor([1.0, 0.0], device=self.device).repeat_interleave(len(way.fake))
        return self.method.gan * 2 * losses.gan_loss(verdicts, labels)

    def generator_loss(self, way: Pass, back: Pass, paired: bool, random: Generator) -> Tensor:
        """Eq. 12 for one direction. Alignment needs pairs, and style is for the batches between."""
        weight, onward, reverse = self.method, way.direction.generator, back.direction.generator
        real = torch.ones(len(way.fake), device=self.device)
        total = weight.gan * losses.gan_loss(way.direction.judge(way.fake, way.source), real)
        if paired:
            total += weight.l1 * losses.pixel_loss(way.target, way.fake)
        if weight.source_constancy:
            code = onward.encode(way.fake)[-1]
            total += weight.source_constancy * losses.constancy_loss(way.code, code)
        if weight.both_ways:
            layers = reverse.encode(way.fake)
            total += weight.cycle * losses.cycle_loss(way.source, reverse.decode(layers, random))
            total += weight.identity * losses.identity_loss(way.target, onward(way.target, random))
            if paired:
                total += weight.constancy * losses.constancy_loss(back.code, layers[-1])
            else:
                total += weight.style * losses.style_loss(back.code, layers[-1])
        return total

    def batch(self, step: int, random: Generator) -> tuple[Tensor, Tensor, bool]:
        """Song glyphs, the hand's, and whether they are pairs. An epoch's last batch is filled."""
        count, turn = divmod(step, len(self.turns))
        epoch, place = divmod(count, self.batches)
        glyphs, size, paired = self.glyphs, self.size.batch, self.turns[turn]
        if paired:
            shuffle = Generator().manual_seed(hash((self.seed, epoch, accelerator().process_index)))
            order = torch.randperm(len(glyphs.real), generator=shuffle)
            index = order[(place * size + torch.arange(size)) % len(order)]
            x, y = glyphs.paired[index], glyphs.real[index]
        else:
            x, y = (
                images[below(random, len(images), size).cpu()]
                for images in (glyphs.unpaired, glyphs.real)
            )
        x, y = self.signed(x), self.signed(y)
        return *(enlarged(x, y, random) if self.size.enlarges else (x, y)), paired

    def signed(self, images: Tensor) -> Tensor:
        return signed(images, self.size.channels, self.device)

    def finished(self) -> Direction:
        """The direction to draw with, normalised for Song: in training it also saw the hand."""
        onward, sources = self.directions[0], self.glyphs.unpaired[:512]
        update_bn(map(self.signed, sources.split(64)), onward.generator)
        return onward.eval()

    def sheet(self) -> Tensor:
        """Song above its translation, for some pairs and some other characters."""
        x = self.signed(torch.cat([self.glyphs.paired[:6], self.glyphs.unpaired[:8]]))
        return (1 - torch.stack([x, self.directions[0].generator(x)]).mean(2)) / 2

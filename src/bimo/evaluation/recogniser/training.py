"""Fitting the recogniser, in the shared loop."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Generator, Tensor
from torch.nn.functional import affine_grid, cross_entropy, grid_sample, interpolate

from bimo.evaluation.recogniser.examples import Examples, gather
from bimo.evaluation.recogniser.model import Recogniser
from bimo.evaluation.recogniser.network import SIDE, ResNet18
from bimo.samples.corpus import Master
from bimo.training.chance import normal
from bimo.training.loop import Stage, accelerator, fit
from bimo.training.muon import Muon
from bimo.training.run import Run

BATCH = 256


@dataclass(frozen=True)
class Recipe:
    steps: int
    batch: int
    muon: float = 0.02
    adam: float = 0.003
    decay: float = 0.05
    smoothing: float = 0.1


class Recognising(Stage):
    name = "recognising"
    model: ResNet18

    def __init__(self, examples: Examples, recipe: Recipe) -> None:
        self.examples, self.recipe, self.steps = examples, recipe, recipe.steps
        self.model = ResNet18(len(examples.chars), len(examples.scripts)).to(accelerator().device)
        kernels = [p for p in self.model.parameters() if p.ndim == 4]
        others = [p for p in self.model.parameters() if p.ndim != 4]
        self.optimisers = {
            "labels": [
                Muon(kernels, recipe.muon, 0.9, recipe.decay),
                torch.optim.AdamW(others, recipe.adam, (0.9, 0.99), fused=True),
            ]
        }

    def losses(self, random: Generator, done: float) -> Iterator[tuple[str, Tensor]]:
        examples, device = self.examples, accelerator().device
        odds = examples.weights.to(device)
        rows = torch.multinomial(odds, self.recipe.batch, True, generator=random).cpu()
        images = examples.images[rows, None].to(device) / 255
        chars, scripts = self.model(distorted(images, random, 1 - 0.5 * done))
        char, script = examples.labels[rows].to(device).T
        reading = cross_entropy(chars, char, label_smoothing=self.recipe.smoothing)
        yield "labels", reading + 0.5 * cross_entropy(scripts, script)

    def rate(self, done: float) -> float:
        return min(1, 0.1 + 30 * done, 1.41 - 1.4 * done)


def distorted(images: Tensor, random: Generator, strength: float) -> Tensor:
    """(batch, 1, SIDE, SIDE), slanted, stretched, bent, and with thinner or thicker strokes."""

    def noise(*shape: int) -> Tensor:
        return strength * normal(random, len(images), *shape).clamp(-2, 2)

    frames = torch.eye(2, 3).to(images) + noise(2, 3) * images.new_tensor([0.05, 0.05, 0.025])
    grid = affine_grid(frames, [len(images), 1, 5, 5], align_corners=True) + 0.025 * noise(5, 5, 2)
    grid = interpolate(grid.movedim(3, 1), (SIDE, SIDE), mode="bilinear", align_corners=True)
    bent = grid_sample(images, grid.movedim(1, 3), align_corners=True)
    return bent ** (0.1 + 0.45 * noise(1, 1, 1)).exp()


def train_recogniser(
    corpus: Sequence[Master], extra: Sequence[Master], folder: Path, steps: int, seed: int
) -> Recogniser:
    """Train in `folder`, resuming what is there, and then read the held-out glyphs."""
    recipe = Recipe(steps, BATCH)
    hands = [[f"{hand.script}/{hand.name}" for hand in some] for some in (corpus, extra)]
    examples = gather(corpus, extra)
    settings = {"recipe": asdict(recipe), "seed": seed, "corpus": [*hands, len(examples.labels)]}
    run = Run(folder, settings)
    with torch.random.fork_rng([]):
        torch.manual_seed(seed)
        stage = Recognising(examples, recipe)
    fit(stage, run, seed)
    return tested(stage)


def tested(stage: Recognising) -> Recogniser:
    examples, out = stage.examples, stage.examples.weights == 0
    recogniser = Recogniser(stage.model, examples.chars, examples.scripts, [])
    real = [recogniser.label(*row) for row in examples.labels[out].tolist()]
    read = recogniser.read_framed(examples.images[out]) if real else []
    recogniser.held_out = list(zip(real, read, strict=True))
    return recogniser

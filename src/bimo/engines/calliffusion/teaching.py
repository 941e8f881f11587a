"""Teaching a new character, letter or digit from one image."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Generator, Tensor
from torch.optim import Adam

from bimo.engines import Lesson, Manner
from bimo.engines.calliffusion.encoder import encode
from bimo.engines.calliffusion.lessons import framed
from bimo.engines.calliffusion.lora import Adapter, lora_weights, with_lora
from bimo.engines.calliffusion.model import TIMES, Denoiser
from bimo.engines.calliffusion.posture import Posture, posed
from bimo.engines.calliffusion.weights import Checkpoint
from bimo.glyph.forms import Forms
from bimo.samples.sample import Sample
from bimo.text.prompts import Prompt
from bimo.training.chance import below, normal
from bimo.training.loop import Stage, accelerator, fit

STEPS, BATCH, RATE = 500, 8, 3e-3  # steps are for each character
AS_GIVEN = 0.2  # the share of a compact model's lessons that show a sample unposed


class Teaching(Stage):
    name = "learning the character"
    model: Denoiser

    def __init__(self, base: Checkpoint, lesson: Lesson) -> None:
        self.device, manner, forms = accelerator().device, lesson.manner, Forms()
        with torch.random.fork_rng([]):
            torch.manual_seed(lesson.seed)
            self.model = with_lora(base.model).to(self.device)
        self.steps = STEPS * len({sample.char for sample in lesson.samples})
        rate = RATE if self.model.shape.compact else 1e-4
        self.optimisers = {"denoising": [Adam(lora_weights(self.model).values(), rate, fused=True)]}
        given = [(s, Prompt(s.char, manner.script, manner.master)) for s in lesson.samples]
        firsts = {s.char: s for s in reversed(lesson.samples) if self.model.shape.compact}.values()
        others = [pair for s in firsts for pair in _in_other_manners(s, manner, base, forms)]
        images = torch.from_numpy(np.stack([framed(s, forms) for s, _ in given + others]))
        images = images.to(self.device)[:, None] / 127.5 - 1
        self.images = images.expand(-1, self.model.channels, -1, -1)
        self.words = encode([prompt for _, prompt in given + others])
        odds = [AS_GIVEN / len(given)] * len(given) + [(1 - AS_GIVEN) / len(others) for _ in others]
        self.odds = torch.tensor(odds, device=self.device)

    def losses(self, random: Generator, done: float) -> Iterator[tuple[str, Tensor]]:
        picks = torch.multinomial(self.odds, BATCH, True, generator=random)
        clean, words = self.images[picks], self.words.pick(picks)
        noise = normal(random, *clean.shape)
        time = self.model.finish + below(random, TIMES - self.model.finish, BATCH)
        yield "denoising", self.model.loss(clean, noise, time, words)


def _in_other_manners(
    sample: Sample, manner: Manner, base: Checkpoint, forms: Forms
) -> Iterator[tuple[Sample, Prompt]]:
    """A sample in the posture of each hand and each script but its own."""
    for script in dict.fromkeys(base.hands.values()):
        postures = {hand: base.postures[hand] for hand, own in base.hands.items() if own == script}
        for hand in sorted(postures.keys() - {manner.master}):
            yield posed(sample, postures[hand], forms), Prompt(sample.char, script, hand)
        usual = Posture(*np.median([*postures.values()], axis=0))
        shown = sample if script == manner.script else posed(sample, usual, forms)
        yield shown, Prompt(sample.char, script)


def teach(base: Checkpoint, lesson: Lesson) -> Adapter:
    fit(stage := Teaching(base, lesson), seed=lesson.seed)
    chars = "".join(dict.fromkeys(sample.char for sample in lesson.samples))
    return Adapter(lora_weights(stage.model), chars, lesson.manner.master)

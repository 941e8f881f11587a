"""Training the denoiser on a corpus."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import torch
from torch import Generator, Tensor, nn
from torch.optim import Adam, Optimizer

from bimo.engines.calliffusion.lessons import Lessons, lessons_of, range_of
from bimo.engines.calliffusion.model import TIMES, Denoiser, Shape
from bimo.engines.calliffusion.posture import posture_of
from bimo.engines.calliffusion.sampling import SAMPLERS, sample
from bimo.engines.calliffusion.weights import BASE, Checkpoint, save_checkpoint
from bimo.errors import unknown
from bimo.glyph.forms import Forms
from bimo.samples.corpus import masters_of
from bimo.text.common import COMMONEST
from bimo.text.masters import SCRIPTS
from bimo.training.chance import normal, uniform
from bimo.training.loop import Stage, accelerator, fit
from bimo.training.muon import Muon
from bimo.training.run import Run

# Characters in their own right that also stand for one of the commonest, and some for verse.
_MORE = "于后里并" + "永風山水春花白依盡黃河入流光"


@dataclass(frozen=True)
class Preset:
    """`chars` narrows the range from every character that is not rare."""

    shape: Shape
    steps: int
    batch: int
    rate: float
    decay: float
    chars: str | None = None
    strangers: int = 0


PRESETS = {
    "small": Preset(
        Shape((64, 128, 192), 1, True), 10_000, 48, 0.008, 0.02, COMMONEST + _MORE, 500
    ),
    # The paper gives 120 hours on two A100s, and no count of steps.
    "paper": Preset(Shape((320, 640, 1280, 1280)), 1_000_000, 16, 1e-5, 1e-6),
    "tiny": Preset(Shape((16, 32), 1, True), 20, 8, 0.008, 0, COMMONEST[:8], 4),  # seconds
}


class Denoising(Stage):
    """The paper's Adam at a level rate, or for a compact model Muon, which learns much sooner."""

    name = "denoising"
    model: Denoiser

    def __init__(self, model: Denoiser, lessons: Lessons, preset: Preset) -> None:
        self.model, self.lessons, self.preset, self.steps = model, lessons, preset, preset.steps
        self.optimisers = {"denoising": self._optimisers()}

    def _optimisers(self) -> list[Optimizer]:
        preset = self.preset
        if not preset.shape.compact:
            return [
                Adam(self.model.parameters(), preset.rate, weight_decay=preset.decay, fused=True)
            ]
        inner: list[nn.Parameter] = []
        rest: list[nn.Parameter] = []
        for name, weight in self.model.named_parameters():
            outer = weight.ndim not in (2, 4) or name.startswith(("unet.conv_in", "unet.conv_out"))
            (rest if outer else inner).append(weight)
        adam = Adam(rest, preset.rate / 5, (0.9, 0.99), fused=True)
        return [Muon(inner, preset.rate, 0.9, preset.decay), adam]

    def rate(self, done: float) -> float:
        return super().rate(done) if self.preset.shape.compact else 1

    def losses(self, random: Generator, done: float) -> Iterator[tuple[str, Tensor]]:
        """A compact model is shown more heavy noise, which is where the strokes are settled."""
        clean, words = self.lessons.batch(self.preset.batch, random)
        clean = clean.expand(-1, self.model.channels, -1, -1)
        noise = normal(random, *clean.shape)
        share = uniform(random, len(clean)) ** (0.8 if self.model.shape.compact else 1)
        time = (share * TIMES).long().clamp(max=TIMES - 1)
        yield "denoising", self.model.loss(clean, noise, time, words)

    def sheet(self) -> Tensor:
        whole = [prompt for prompt in self.lessons.prompts if prompt.chars and prompt.style]
        shown = [whole[n] for n in torch.linspace(0, len(whole) - 1, 12).long()]
        rows = [
            self.lessons.prompts.index(p) for p in shown + [replace(p, chars="") for p in shown]
        ]
        words = self.lessons.words.pick(torch.tensor(rows))
        return (sample(self.model, words, range(len(shown)), SAMPLERS["fast"])[None] + 1) / 2


def pretrain(data: Path, folder: Path, name: str, seed: int) -> Path:
    """Train on `data/<script>/<hand>`, and return the checkpoint's file."""
    if name not in PRESETS:
        raise unknown("preset", name, PRESETS)
    preset, masters = PRESETS[name], masters_of(data)
    if odd := next((m.script for m in masters if m.script not in SCRIPTS), None):
        raise unknown("script", odd, SCRIPTS)
    chars, hands = range_of(masters, preset.chars), {m.name: m.script for m in masters}
    run = Run(folder, {"preset": asdict(preset), "seed": seed, "corpus": [hands, chars]})
    lessons = lessons_of(masters, chars, preset.strangers)

    with torch.random.fork_rng([]):
        torch.manual_seed(seed)
        model = Denoiser(preset.shape)
    if preset.shape.compact:
        states = lessons.words.states[lessons.words.mask].float()
        model.spread, model.centre = torch.std_mean(states, 0)
    fit(Denoising(model.to(accelerator().device), lessons, preset), run, seed)
    seen = {(prompt.chars, prompt.script) for prompt in lessons.prompts}
    lacks = {s: "".join(c for c in chars if (c, s) not in seen) for s in hands.values()}
    if accelerator().is_main_process:
        postures = {m.name: posture_of(m.samples(chars[:200]), Forms()) for m in masters}
        save_checkpoint(Checkpoint(model, chars, hands, lacks, postures), folder / BASE.name)
    return folder / BASE.name

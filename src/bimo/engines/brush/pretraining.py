"""Training the base model on a corpus of masters."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor

from bimo.engines.brush.inking import Inking
from bimo.engines.brush.model import Brush, Widths
from bimo.engines.brush.pairs import Pairs, drills
from bimo.engines.brush.stages import Aligning, Planning, Recipe, Sketching, align
from bimo.engines.brush.weights import save_base
from bimo.errors import unknown
from bimo.glyph.forms import Forms
from bimo.glyph.ink import Ink
from bimo.progress import track
from bimo.samples.corpus import Master, masters_of
from bimo.text.regions import TAIWAN
from bimo.training.loop import accelerator, fit
from bimo.training.run import Run

PEN = "pen"  # a corpus keeps its pen hands under this name, as if it were a script
VALIDATION = 50  # a character is left out of every hand if this divides its code point


@dataclass(frozen=True)
class Preset:
    widths: Widths
    aligning: Recipe
    planning: Recipe
    sketching: Recipe
    inking: Recipe
    sharpening: Recipe
    rehearsing: Recipe


PRESETS = {
    "shipped": Preset(
        Widths((48, 64, 96), (64, 128, 192), (96, 160, 192), (64, 96, 128, 128), critic=32),
        aligning=Recipe(4000, 32, 0.012, decay=0.03, jitter=0.05),
        planning=Recipe(21000, 48, 0.008, decay=0.04, keep=0.9, jitter=0.03),
        sketching=Recipe(20000, 48, 0.008, decay=0.03, keep=0.9),
        inking=Recipe(5000, 16, 0.01, decay=0.03, keep=0.6),
        sharpening=Recipe(
            15000, 16, 0.004, momentum=0.7, decay=0.03, keep=0.6, critic=0.035, sketches=5
        ),
        rehearsing=Recipe(
            700, 16, 0.002, momentum=0.7, keep=0.6, critic=0.035, drills=8, sketches=5
        ),
    ),
    "tiny": Preset(  # seconds: to try a change or a launch
        Widths((16, 32), (16, 32), (16, 32), (16, 32), critic=8),
        aligning=Recipe(40, 8, 0.015),
        planning=Recipe(60, 8, 0.015),
        sketching=Recipe(40, 8, 0.015),
        inking=Recipe(40, 4, 0.015),
        sharpening=Recipe(6, 4, 0.004, momentum=0.7, critic=0.035, sketches=2),
        rehearsing=Recipe(3, 4, 0.002, momentum=0.7, critic=0.05, drills=2),
    ),
}


def pretrain(data: Path, folder: Path, name: str, seed: int) -> Path:
    """Train on `data/<script>/<hand>/`, from TW-Kai's forms alone so that fonts are free to own."""
    if name not in PRESETS:
        raise unknown("preset", name, PRESETS)
    preset, hands = PRESETS[name], masters_of(data)
    corpus = {hand.name: len(hand.chars()) for hand in hands}
    run = Run(folder, {"preset": asdict(preset), "seed": seed, "corpus": corpus})
    pairs = Pairs.of(_glyphs(hands, forms := Forms(TAIWAN)), forms)
    pool = torch.tensor([n for n, char in enumerate(pairs.chars) if ord(char) % VALIDATION])

    def favouring(*scripts: str, times: int = 2) -> Tensor:
        chosen = torch.tensor([hand.script in scripts for hand in hands])[pairs.hand[pool]]
        return pool.repeat_interleave(1 + (times - 1) * chosen)

    with torch.random.fork_rng([]):
        torch.manual_seed(seed)
        brush = Brush(preset.widths, [hand.name for hand in hands]).to(accelerator().device)
    fit(Aligning("aligning", brush, pairs, torch.arange(len(pairs)), preset.aligning), run, seed)
    align(brush.aligner, pairs)
    fit(Planning("planning", brush, pairs, favouring("regular", PEN), preset.planning), run, seed)
    free = favouring("semi-cursive", "clerical", times=3)
    fit(Sketching("sketching", brush, pairs, free, preset.sketching), run, seed)
    pairs.drills = drills(forms, every=max(1, 8000 // len(pairs)))
    for stage in ("inking", "sharpening", "rehearsing"):
        fit(Inking(stage, brush, pairs, favouring(PEN), getattr(preset, stage)), run, seed)
    if accelerator().is_main_process:
        save_base(brush, folder / "base.safetensors")
    return folder / "base.safetensors"


def _glyphs(hands: list[Master], forms: Forms) -> Iterator[tuple[int, str, Ink]]:
    for row, hand in enumerate(track(hands, "reading the corpus", len(hands))):
        yield from ((row, s.char, s.ink) for s in hand.samples() if s.char in forms)

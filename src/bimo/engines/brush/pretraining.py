"""Training the base model on a corpus of masters."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import torch
from torch import Tensor

from bimo.engines.brush.inking import Inking
from bimo.engines.brush.model import Brush, Widths
from bimo.engines.brush.pairs import Pairs
from bimo.engines.brush.rehearsing import Rehearsing, RehearsingSketches
from bimo.engines.brush.stages import Aims, Aligning, PairStage, Planning, Recipe, Sketching, align
from bimo.engines.brush.telling import TellingCharacters, TellingHands, fit_texture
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
    reading: Recipe
    attributing: Recipe
    planning: Recipe
    sketching: Recipe
    inking: Recipe
    sharpening: Recipe
    rehearsing: Recipe
    refining: Recipe


_AGAINST_CRITIC = Recipe(0, 16, 0.004, momentum=0.7, decay=0.03, keep=0.7, critic=0.05, sketches=7)
_AIMS = Aims(reading=0.8, likeness=0.35, texture=0.008, habits=12, overlap=1)
_REHEARSING = replace(_AGAINST_CRITIC, rate=0.0016, decay=0, keep=0.85, drills=1, aims=_AIMS)
PRESETS = {
    "shipped": Preset(
        Widths(
            aligner=(48, 64, 96),
            planner=(64, 128, 192),
            sketcher=(96, 160, 192),
            inker=(64, 96, 128, 128),
            reader=(48, 96, 128),
            connoisseur=(32, 48, 64),
            critic=32,
        ),
        aligning=Recipe(4000, 32, 0.012, decay=0.03, jitter=0.05),
        reading=Recipe(4000, 256, 0.012, decay=0.03, keep=0.95, jitter=0.08),
        attributing=Recipe(2500, 96, 0.01, decay=0.03, jitter=0.025),
        planning=Recipe(21000, 48, 0.008, decay=0.04, keep=0.9, jitter=0.03),
        sketching=Recipe(30000, 48, 0.008, decay=0.03, keep=0.9),
        inking=Recipe(5000, 16, 0.01, decay=0.03, keep=0.6),
        sharpening=replace(_AGAINST_CRITIC, steps=20000),
        rehearsing=replace(_REHEARSING, steps=1500, batch=8, sketches=4, twins=8),
        refining=replace(_REHEARSING, steps=8000, batch=8, rate=0.002, twins=8),
    ),
    "tiny": Preset(  # seconds: to try a change or a launch
        Widths((16, 32), (16, 32), (16, 32), (16, 32), (8, 8, 8), (8, 8, 8), critic=8),
        aligning=Recipe(40, 8, 0.015),
        reading=Recipe(10, 12, 0.015),
        attributing=Recipe(10, 8, 0.015),
        planning=Recipe(60, 8, 0.015),
        sketching=Recipe(40, 8, 0.015),
        inking=Recipe(40, 4, 0.015),
        sharpening=replace(_AGAINST_CRITIC, steps=6, batch=4, sketches=2),
        rehearsing=replace(_REHEARSING, steps=3, batch=4, sketches=2, twins=2),
        refining=replace(_REHEARSING, steps=2, batch=2, twins=2, sketches=1),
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
    pool = pairs.rows()[[ord(char) % VALIDATION > 0 for char in pairs.chars]]

    def favouring(*scripts: str) -> Tensor:
        chosen = pool.new_tensor([hand.script in scripts for hand in hands])[pairs.hand[pool]]
        return pool.repeat_interleave(1 + chosen)

    with torch.random.fork_rng([]):
        torch.manual_seed(seed)
        brush = Brush(preset.widths, [hand.name for hand in hands]).to(accelerator().device)
    fit(Aligning("aligning", brush, pairs, pairs.rows(), preset.aligning), run, seed)
    align(brush.aligner, pairs)
    scripts = ["regular" if hand.script == PEN else hand.script for hand in hands]
    pairs.add_drills(forms, scripts, every=max(1, 8000 // len(pairs)))
    free, pens = favouring("semi-cursive", "clerical"), favouring(PEN)
    fit(TellingCharacters("reading", brush, pairs, pool, preset.reading), run, seed)
    fit(TellingHands("attributing", brush, pairs, pool, preset.attributing), run, seed)
    fit_texture(brush, pairs, pool)
    stages: list[tuple[str, type[PairStage], Tensor]] = [
        ("planning", Planning, favouring("regular", PEN)),
        ("sketching", Sketching, free),
        ("inking", Inking, pens),
        ("sharpening", Inking, pens),
        ("rehearsing", Rehearsing, favouring("clerical")),
        ("refining", RehearsingSketches, free),
    ]
    for title, stage, among in stages:
        fit(stage(title, brush, pairs, among, getattr(preset, title)), run, seed)
    if accelerator().is_main_process:
        save_base(brush, folder / "base.safetensors")
    return folder / "base.safetensors"


def _glyphs(hands: list[Master], forms: Forms) -> Iterator[tuple[int, str, Ink]]:
    for row, hand in enumerate(track(hands, "reading the corpus", len(hands))):
        yield from ((row, s.char, s.ink) for s in hand.samples() if s.char in forms)

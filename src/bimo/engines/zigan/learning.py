"""From samples to a hand."""

from collections.abc import Iterator
from dataclasses import asdict
from hashlib import sha256
from itertools import islice

import numpy as np
import torch
from torch import Generator, Tensor
from torch.optim import Adam

from bimo.engines import Lesson
from bimo.engines.warping import bending, blur, random_flow, warp
from bimo.engines.zigan.drawing import Hand
from bimo.engines.zigan.images import prepared, printed, signed
from bimo.engines.zigan.layout import Layout, moved_by
from bimo.engines.zigan.presets import Preset
from bimo.engines.zigan.training import Glyphs, Translating
from bimo.glyph.forms import Forms
from bimo.progress import track
from bimo.text.charsets import charset, is_han
from bimo.training.chance import picked
from bimo.training.loop import Stage, accelerator, fit
from bimo.training.muon import Muon
from bimo.training.run import Run

BENDING = 1.0  # less gives more overlap with real glyphs, and fewer that can be read


class LayingOut(Stage):
    """Overlap at two scales. Pairs are bent alike, and the Song again, since they are so few."""

    name = "learning structure"
    model: Layout

    def __init__(self, layout: Layout, paired: Tensor, real: Tensor, steps: int) -> None:
        self.model, self.steps = layout.to(accelerator().device), steps
        self.pairs = 1 - torch.cat([paired, real], 1).to(accelerator().device) / 255
        inner = [p for part in (layout.down, layout.body) for p in part.parameters() if p.ndim == 4]
        rest = [p for p in layout.parameters() if all(p is not weight for weight in inner)]
        self.optimisers = {"layout": [Muon(inner, 0.01, 0.9, 0.05), Adam(rest, 3e-3)]}

    def losses(self, random: Generator, done: float) -> Iterator[tuple[str, Tensor]]:
        pairs = picked(random, self.pairs, n := 16)
        song, real = warp(pairs, random_flow(n, 4, 0.07, random)).chunk(2, 1)
        song = warp(song, random_flow(n, 5, 0.05, random))
        flow = self.model.flow(song)
        moved, loss = moved_by(flow, song), BENDING * bending(flow)
        for sigma in 0.7, 2.1:
            a, b = blur(moved, sigma), blur(real, sigma)
            loss = loss + 1 - 2 * (a * b).sum() / (a * a + b * b).sum()
        yield "layout", loss


def learn(lesson: Lesson, preset: Preset) -> Hand:
    chars, forms, side = [s.char for s in lesson.samples], lesson.forms, preset.size.side
    real, paired = prepared((s.ink for s in lesson.samples), side), printed(chars, forms, side)
    digest = sha256(real.numpy().tobytes() + paired.numpy().tobytes()).hexdigest()
    settings = {"preset": asdict(preset), "seed": lesson.seed, "corpus": digest}
    run = Run(lesson.run, settings) if lesson.run else None
    others = _unpaired(forms, set(chars), preset.size.unpaired, lesson.seed) or chars
    unpaired = printed(track(others, "reading the font", len(others)), forms, side)

    with torch.random.fork_rng([]):
        torch.manual_seed(lesson.seed)
        hand = Hand(preset)
    if isinstance(layout := hand.layout, Layout):
        fit(LayingOut(layout, paired, real, preset.size.layout_steps), run, lesson.seed)
        paired, unpaired = _laid_out(layout, paired), _laid_out(layout, unpaired)
    fit(stage := Translating(Glyphs(real, paired, unpaired), preset, lesson.seed), run, lesson.seed)
    hand.direction = stage.finished()
    return hand


def _unpaired(forms: Forms, paired: set[str], count: int, seed: int) -> list[str]:
    """Other characters of the Song font at random, simplified and traditional alike."""
    chars = sorted(filter(is_han, set(charset("big5") + charset("gb2312")) - paired))
    shuffled = (chars[n] for n in np.random.default_rng(seed).permutation(len(chars)))
    return list(islice((char for char in shuffled if forms.own and char in forms.own), count))


@torch.no_grad()
def _laid_out(layout: Layout, images: Tensor) -> Tensor:
    moved = [layout(signed(some, 1, accelerator().device)) for some in images.split(256)]
    return (127.5 * (torch.cat(moved) + 1)).round().byte().cpu()

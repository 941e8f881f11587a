"""A corpus as the denoiser is taught it: glyphs, each with a prompt that may be cut short."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
import torch
from torch import Generator, Tensor

from bimo.engines.calliffusion.encoder import Words, encode, in_vocabulary
from bimo.engines.calliffusion.model import SIDE
from bimo.errors import BimoError
from bimo.glyph.face import USUAL_SIZE
from bimo.glyph.forms import Forms
from bimo.glyph.ink import Ink, centred, cropped, grown, resized, stroke_width
from bimo.progress import track
from bimo.samples.corpus import Master
from bimo.samples.fonts import spread
from bimo.samples.sample import Sample
from bimo.text.charsets import is_han
from bimo.text.prompts import Prompt
from bimo.training.loop import accelerator

LEFT_OUT = "明"  # as in the paper, so that one-shot learning has something to show
RARE = 10  # the paper keeps the characters that have more glyphs than this
GAP = 25  # one character-and-style pair in so many is left out, to be filled in
THINNEST, LETTER = 1.7, 46  # pixels: a stroke, and the long side of what is not Chinese
# How often a prompt is whole, lacks its style, lacks its script too, and lacks only its character.
WORDINGS = torch.tensor([0.58, 0.22, 0.05, 0.15])


@dataclass
class Lessons:
    """`images` (n, 1, 64, 64) as bytes, and for each its row of `words` in every wording."""

    images: Tensor
    rows: Tensor
    odds: Tensor  # (n, wordings): the chance of each image in each wording
    words: Words
    prompts: list[Prompt]

    def batch(self, count: int, random: Generator) -> tuple[Tensor, Words]:
        """Images with ink as 1 and paper as -1, and their prompts."""
        picks = torch.multinomial(self.odds.flatten(), count, True, generator=random)
        images = self.images[picks // len(WORDINGS)] / 127.5 - 1
        return images, self.words.pick(self.rows.flatten()[picks])


def range_of(masters: Sequence[Master], wanted: Collection[str] | None) -> str:
    """Those of the `wanted` characters, or of all, that are not rare and that BERT can read."""
    counts = Counter(char for master in masters for char in master.chars())
    common = (c for c in sorted(counts) if counts[c] > RARE and c != LEFT_OUT)
    chars = "".join(c for c in common if (wanted is None or c in wanted) and in_vocabulary(c))
    if not chars:
        raise BimoError(f"No character that the preset covers has more than {RARE} glyphs.")
    return chars


def is_gap(char: str, master: Master, masters: Sequence[Master]) -> bool:
    """Whether this pair is left out. A script's only hand keeps all, having none to learn from."""
    alone = sum(other.script == master.script for other in masters) == 1
    return not alone and crc32(f"{char} {master.name}".encode()) % GAP == 0


def lessons_of(masters: Sequence[Master], chars: str, strangers: int) -> Lessons:
    """Each master's `chars`, and so many `strangers`: other characters, shown with no name.

    From strangers the denoiser learns what a style does to any shape, and not only to those it
    knows by heart. A character that is taught later needs that.
    """
    forms, hands = Forms(), Counter(master.script for master in masters)
    images, wordings, odds = [], [], []
    for master in track(masters, "reading the corpus", len(masters)):
        known = {c for c in chars if not is_gap(c, master, masters)}
        others = spread(sorted(set(master.chars()) - {*chars, LEFT_OUT}), strangers)
        samples = master.samples(known | set(others))
        copies = Counter(sample.char for sample in samples)
        for sample in samples:
            images.append(framed(sample, forms))
            char, script, style = sample.char * (sample.char in known), master.script, master.name
            whole, nameless = Prompt(char, script, style), Prompt("", script, style)
            wordings.append([whole, Prompt(char, script), Prompt(char), nameless])
            share = 1 / copies[sample.char] / hands[script] ** 0.4
            odds.append([share * bool(char)] * 3 + [share])
    rows = {p: n for n, p in enumerate(dict.fromkeys(p for some in wordings for p in some))}
    weights = torch.tensor(odds, device=(device := accelerator().device))
    return Lessons(
        torch.from_numpy(np.stack(images)).to(device)[:, None],
        torch.tensor([[rows[prompt] for prompt in some] for some in wordings], device=device),
        weights / weights.sum(0) * WORDINGS,
        encode([*rows]),
        [*rows],
    )


def framed(sample: Sample, forms: Forms) -> Ink:
    """On its em square at the size of its printed form, with hairlines widened to stay whole."""
    size = USUAL_SIZE * SIDE if is_han(sample.char) else LETTER
    if is_han(sample.char) and sample.char in forms:
        size = max(cropped(forms.form(sample.char, SIDE)).shape)
    ink = sample.ink
    if (reach := round((THINNEST * max(ink.shape) / size - stroke_width(ink)) / 2)) > 0:
        ink = grown(np.pad(ink, reach), reach)
    return centred(resized(ink, size), SIDE)

"""Real glyphs beside their printed forms, as the networks take them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
import torch
from torch import Generator, Tensor

from bimo.engines.brush.model import SIDE
from bimo.engines.warping import blur, half
from bimo.glyph.forms import Forms
from bimo.glyph.ink import Ink, dots_of, framed_like, skeleton, stroke_width
from bimo.text.charsets import charset, is_han
from bimo.training.chance import uniform
from bimo.training.loop import accelerator

LIBERTY = 0.2  # a sketch is as free as the sample at this quantile of misfit
LARGEST_DOT = 0.0116  # of the em square's area


@dataclass
class Plates:
    """Glyphs as bytes, on the training device.

    They are `ink` (n, 1, 128, 128), and `bones` (n, 1, 64, 64), the blurred skeleton.
    """

    ink: Tensor
    bones: Tensor

    @classmethod
    def of(cls, inks: list[Ink]) -> Plates:
        return cls(_stacked(inks)[:, None], _stacked([_bones(ink) for ink in inks])[:, None])

    def images(self, index: Tensor | slice) -> Ink:
        """The ink of some glyphs, as an array: (batch, 128, 128)."""
        return self.ink[index, 0].cpu().numpy()

    def full(self, index: Tensor) -> Tensor:
        """The ink of some glyphs, from 0 to 1."""
        return self.ink[index] / 255

    def skeleton(self, index: Tensor) -> Tensor:
        """Their bones, likewise."""
        return self.bones[index] / 255

    def small(self, index: Tensor) -> Tensor:
        """Their ink and bones at half size: (batch, 2, 64, 64)."""
        return torch.cat([half(self.full(index)), self.skeleton(index)], 1)

    def landmarks(self, index: Tensor) -> Tensor:
        """The middles of their strokes, of the gaps between, and of dots: (batch, 3, 128, 128)."""
        return self._landmarks[index] / 255

    @cached_property
    def _landmarks(self) -> Tensor:
        return _stacked([_landmarks(ink) for ink in self.images(slice(None))])


@dataclass
class Pairs:
    """Each of `reals` has a row in `forms`, a hand and a weight.

    Aligning adds each one's `flow` and `misfit`. `drills` are the forms of the `drilled`
    characters, which need no real glyph, and `scripts` are each hand's.
    """

    chars: list[str]
    forms: Plates
    reals: Plates
    form: Tensor
    hand: Tensor
    weight: Tensor
    drills: Plates = field(init=False)
    drilled: list[str] = field(init=False)
    scripts: list[str] = field(init=False)
    flow: Tensor = field(init=False)
    misfit: Tensor = field(init=False)

    @classmethod
    def of(cls, samples: Iterable[tuple[int, str, Ink]], source: Forms) -> Pairs:
        """From each real glyph's hand, character and close-cropped ink."""
        rows: dict[str, int] = {}
        forms: list[Ink] = []
        chars, reals, labels = [], [], []
        for hand, char, ink in samples:
            if char not in rows:
                rows[char] = len(forms)
                forms.append(source.form(char, SIDE))
            reals.append(framed_like(ink, forms[rows[char]]))
            chars.append(char)
            labels.append((rows[char], hand))
        device = accelerator().device
        form, hands = torch.tensor(labels, device=device).T
        weight = torch.tensor([max(stroke_width(ink), 1.0) for ink in reals], device=device).log()
        return cls(chars, Plates.of(forms), Plates.of(reals), form, hands, weight)

    def __len__(self) -> int:
        return len(self.form)

    def rows(self) -> Tensor:
        return torch.arange(len(self), device=self.form.device)

    def add_drills(self, source: Forms, scripts: list[str], every: int) -> None:
        """Standard characters to rehearse. No master wrote the simplified ones among them."""
        chars = [char for char in charset("standard")[::every] if char in source]
        self.drilled = chars or [c for c in charset("gbk") if is_han(c) and c in source]  # seal
        self.drills = Plates.of([source.form(char, SIDE) for char in self.drilled])
        self.scripts = scripts

    def liberty(self, among: Tensor) -> float:
        """The misfit that a hand's sketches are asked for: that of its plainer glyphs."""
        return float(self.misfit[among].quantile(LIBERTY))

    def best_fitting(self, share: float, among: Tensor) -> Tensor:
        """That share of each hand's pairs which align best. Variants and wrong labels do not."""
        groups = [among[self.hand[among] == hand] for hand in self.hand[among].unique()]
        return torch.cat(
            [g[self.misfit[g].argsort()[: round(share * len(g)) or 1]] for g in groups]
        )


def reweighted(forms: Tensor, random: Generator, spread: float = 1) -> Tensor:
    """Forms made bolder or lighter at random, so that other fonts can serve as the source."""
    level = 0.62 - 0.3 * spread**0.5 * uniform(random, len(forms), 1, 1, 1)
    return ((blur(forms, 0.7 * spread) - level) * 1.6 * spread + 0.5).clamp(0, 1)


def _stacked(images: list[Ink]) -> Tensor:
    return torch.from_numpy(np.stack(images)).to(accelerator().device)


def _bones(ink: Ink) -> Ink:
    lines = cv2.GaussianBlur(skeleton(ink).astype(np.float32), (0, 0), 1.6)
    small = cv2.resize(lines, (SIDE // 2,) * 2, interpolation=cv2.INTER_AREA)
    return np.minimum(small * 1020, 255).astype(np.uint8)


def _landmarks(form: Ink) -> Ink:
    room = cv2.distanceTransform((form < 128).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    gaps = (-cv2.Laplacian(cv2.GaussianBlur(room, (0, 0), 0.6), -1) - 0.6).clip(0, 0.4) / 0.4
    strokes = cv2.GaussianBlur(skeleton(form).astype(np.float32), (0, 0), 0.6) * 1.5
    gaps = np.pad((gaps * (room < 8))[2:-2, 2:-2], 2)
    body = cv2.GaussianBlur(form, (0, 0), 1.2) / np.float32(64) - 2.5
    dots = body * dots_of(form, LARGEST_DOT)
    return (np.stack([strokes, gaps, dots]).clip(0, 1) * 255).astype(np.uint8)

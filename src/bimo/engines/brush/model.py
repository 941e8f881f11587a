"""The brush model: structure (结体) by a warp of the printed form, then brushwork (用笔)."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from bimo.engines.brush.networks import CODE, PATCH, Critic, Embedder, UNet, Whitener
from bimo.engines.warping import blur, half, warp

SIDE = 128  # pixels in an em
SMOOTHING = 0.7  # pixels; neither a scan's grain nor the networks' cells should show in an edge
USUAL_WEIGHT = math.log(6)  # weights are logarithms of stroke widths in pixels


@dataclass(frozen=True)
class Widths:
    """Channels at each level of each network."""

    aligner: tuple[int, ...]
    planner: tuple[int, ...]
    sketcher: tuple[int, ...]
    inker: tuple[int, ...]
    reader: tuple[int, ...]
    connoisseur: tuple[int, ...]
    critic: int


class Aligner(nn.Module):
    """Finds the flow that lays a printed form on a real glyph. Only learning uses it."""

    def __init__(self, widths: tuple[int, ...]) -> None:
        super().__init__()
        self.net = UNet(4, 2, SIDE // 2, widths)
        self.codes = nn.Parameter(torch.randn(2, CODE))

    def forward(self, form: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
        """A first flow and its refinement, from half-size ink and bones: (batch, 2, 64, 64)."""
        first = self.net(torch.cat([form, real], 1), self.codes[:1]) / 10
        moved = warp(form, first.detach())
        return first, first.detach() + self.net(torch.cat([moved, real], 1), self.codes[1:]) / 10


class Planner(nn.Module):
    """Predicts where a hand puts a form's strokes, and how heavily it writes that character."""

    def __init__(self, widths: tuple[int, ...], hands: int) -> None:
        super().__init__()
        self.net = UNet(1, 3, SIDE // 2, widths)
        self.codes = nn.Parameter(torch.randn(hands, CODE) / 2)

    def forward(self, form: Tensor, hand: Tensor) -> tuple[Tensor, Tensor]:
        """The flow (batch, 2, 16, 16) and the weight (batch,) for forms (batch, 1, 128, 128)."""
        maps = self.net(half(form), self.codes[hand]) / 10
        return maps[:, :2], maps[:, 2].mean((1, 2)) + USUAL_WEIGHT


class Sketcher(nn.Module):
    """Rewrites a warped form as a hand would write it: joined, abbreviated, in its own forms.

    A warp cannot do that, and a network that guesses once can only blur between the ways of doing
    it. So this is a denoiser, which settles on one way in a few steps. It works at half size.
    """

    def __init__(self, widths: tuple[int, ...], hands: int) -> None:
        super().__init__()
        self.net = UNet(2, PATCH**2, SIDE // 2, widths)
        self.codes = nn.Parameter(torch.randn(hands, CODE) / 2)
        self.terms = nn.Sequential(nn.Linear(4, CODE), nn.SiLU(), nn.Linear(CODE, CODE))

    def forward(
        self, noisy: Tensor, signal: Tensor, guide: Tensor, terms: Tensor, hand: Tensor
    ) -> Tensor:
        """Logits of ink (batch, 1, 64, 64), from unit noise plus `signal` (batch,) times ±1.

        `terms` (batch, 3) are the glyph's weight, its misfit to the printed form, and how closely
        the guide follows it, from 0 for the layout alone to 1 for every stroke.
        """
        weight, misfit, closeness = terms.T
        told = (signal + 0.03).log() + 1.5, 3 * (weight - USUAL_WEIGHT), 2 * misfit.log() + 2
        code = self.codes[hand] + self.terms(torch.stack([*told, 2 * closeness - 1], 1))
        signal = signal.view(-1, 1, 1, 1)
        planes = torch.cat([noisy * (1 + signal**2).rsqrt() / 2, half(guide)], 1)
        return F.pixel_shuffle(self.net(planes, code), PATCH) * 2 + 2 * signal * noisy - 1.5


def as_guide(sketch: Tensor) -> Tensor:
    """The sketcher's logits as ink at full size."""
    return F.interpolate(sketch.sigmoid(), scale_factor=2, mode="bicubic").clamp(0, 1)


class Inked(NamedTuple):
    """The zero contour of the `logits` is the outline. Only training uses each cell's roughness."""

    logits: Tensor
    roughness: Tensor


class Inker(nn.Module):
    """Turns a warped form, or a sketch, into brushwork of a given weight.

    A master's glyphs come from many works and differ widely in weight. Told each one's, the inker
    need not average over them, and a font can ask for an even weight throughout.
    """

    def __init__(self, widths: tuple[int, ...], hands: int) -> None:
        super().__init__()
        self.net = UNet(1, PATCH**2 + 1, SIDE, widths)
        self.codes = nn.Parameter(torch.randn(hands, CODE) / 2)
        self.heaviness = nn.Parameter(torch.randn(CODE))
        self.finishing = nn.Parameter(torch.randn(CODE))

    def forward(
        self, guide: Tensor, weight: Tensor, hand: Tensor, sketched: Tensor | bool = False
    ) -> Inked:
        """Brushwork at the guide's size.

        `sketched` (batch, 1) says which guides are the sketcher's, and need only be finished.
        """
        code = self.codes[hand] + (weight[:, None] - USUAL_WEIGHT) * self.heaviness
        code = code + sketched * self.finishing
        cells, roughness = self.net(guide, code).split([PATCH**2, 1], 1)
        logits = F.pixel_shuffle(cells, PATCH).contiguous() * 2 + guide * 4 - 3
        return Inked(blur(logits, SMOOTHING), (2 * roughness - 1.5).sigmoid())


class Appraisal(NamedTuple):
    """Which character glyphs seem to be, and whose, and what both embedders find in their ink."""

    character: Tensor
    hand: Tensor
    texture: Tensor


class Brush(nn.Module):
    """Every network, with a code in each for each of the named `hands`."""

    def __init__(self, widths: Widths, hands: list[str]) -> None:
        super().__init__()
        self.widths, self.hands = widths, hands
        self.aligner = Aligner(widths.aligner)
        self.planner = Planner(widths.planner, len(hands))
        self.sketcher = Sketcher(widths.sketcher, len(hands))
        self.inker = Inker(widths.inker, len(hands))
        self.reader = Embedder(widths.reader)
        self.connoisseur = Embedder(widths.connoisseur)
        self.texture = Whitener(2 * sum([*widths.reader[:2], *widths.connoisseur[:2]]))
        self.critic = Critic(len(hands), widths.critic)
        self.to(memory_format=torch.channels_last)

    def appraise(self, ink: Tensor) -> Appraisal:
        read, placed = self.reader(ink), self.connoisseur(ink)
        return Appraisal(read.meaning, placed.meaning, torch.cat([placed.texture, read.texture], 1))

"""How a glyph's ink is spread, wherever its strokes lie.

A network that is unsure where a stroke goes gives it the average width and leaves the average gap.
These measures take no account of place, so matching them to a real glyph's blurs nothing.
"""

import math

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from bimo.engines.warping import blur

SCALES = 1 / 80, 1 / 42, 1 / 22  # of the em
DIRECTIONS = 8
MEMORY = 30  # glyphs


class Drift(nn.Module):
    """How each hand's drawn glyphs have lately differed from its real ones.

    One glyph differs from another mostly by chance. Only the mean difference is a fault, so each
    glyph is pushed against that, and not towards any one model.
    """

    means: Tensor

    def __init__(self, hands: int, measures: int) -> None:
        super().__init__()
        self.register_buffer("means", torch.zeros(hands, measures))

    def forward(self, differences: Tensor, hand: Tensor, twins: int) -> Tensor:
        """About the squared length of the mean difference, which those of `twins` then join."""
        loss = (self.means[hand] * differences).sum(1).mean()
        whose = (torch.arange(len(self.means), device=hand.device)[:, None] == hand[:twins]).float()
        counts = whose.sum(1, keepdim=True)
        latest = whose @ differences[:twins].detach() / counts.clamp(min=1)
        self.means.lerp_(latest, (counts / MEMORY).clamp(max=0.2))
        return loss


def departure(ink: Tensor, real: Tensor) -> Tensor:
    """The mean squared distance between the habits of drawn glyphs and of their real twins."""
    return (_habits(ink) - _habits(real)).square().sum(1).mean()


def _habits(ink: Tensor) -> Tensor:
    """The square roots of some areas, which vary about equally from glyph to glyph."""
    side = ink.shape[-1]
    areas = []
    for scale in SCALES:
        near = blur(ink, scale * side)
        crowded = (14 * (near - 0.55)).sigmoid()
        hairlines, slits = ink * (1 - crowded), (1 - ink) * crowded
        areas += [hairlines, slits, (20 * (near - 0.85)).sigmoid(), (25 * (near - 0.2)).sigmoid()]
    shares = [area.mean((2, 3)) for area in areas]
    return (torch.cat([*shares, _edges(F.avg_pool2d(ink, side // 64))], 1) + 1e-3).sqrt()


def _edges(ink: Tensor) -> Tensor:
    """The length of outline that runs in each direction."""
    down, across = torch.gradient(blur(ink, 0.8), dim=(2, 3))
    angles = (torch.arange(DIRECTIONS, device=ink.device) * math.pi / DIRECTIONS).view(-1, 1, 1)
    steepness = down.square() + across.square() + 1e-4
    along = (down * angles.cos() + across * angles.sin()).square() / steepness
    return 3 * (along.square().square().square() * steepness.sqrt()).mean((2, 3))

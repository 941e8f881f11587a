"""The layers of the brush engine."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.nn.utils.parametrizations import spectral_norm

from bimo.engines.warping import blur
from bimo.training.compute import autocast

CODE = 64  # numbers in a hand's code
MEANING = 128  # numbers that say which character a glyph is, or whose
PATCH = 4  # pixels along the side of a cell of a network's finest level


def patches(images: Tensor) -> Tensor:
    """Fold each cell into channels: convolutions are far quicker on few cells of many channels."""
    return F.pixel_unshuffle(images, PATCH).contiguous(memory_format=torch.channels_last)


class Block(nn.Module):
    """A residual pair of convolutions, scaled and shifted in between by the hand's code."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.first = nn.Conv2d(width, width, 3, padding=1, bias=False)
        self.second = nn.Conv2d(width, width, 3, padding=1)
        self.film = nn.Linear(CODE, 2 * width)
        for weight in (self.second.weight, self.film.weight, self.film.bias):
            nn.init.zeros_(weight)

    def forward(self, x: Tensor, code: Tensor) -> Tensor:
        gain, bias = self.film(code)[:, :, None, None].chunk(2, 1)
        hidden = torch.addcmul(bias, self.first(F.silu(x)), 1 + gain)
        return self.second(F.silu(hidden, inplace=True)).add_(x)


class UNet(nn.Module):
    """Images (batch, inputs, side, side) and codes (batch, CODE) to maps at a quarter the side."""

    def __init__(self, inputs: int, outputs: int, side: int, widths: Sequence[int]) -> None:
        super().__init__()
        steps = list(pairwise(widths))
        self.stem = nn.Conv2d(inputs * PATCH**2, widths[0], 3, padding=1)
        self.rows = nn.Parameter(torch.zeros(side // PATCH, 1, widths[0]))
        self.columns = nn.Parameter(torch.zeros(1, side // PATCH, widths[0]))
        self.encode = nn.ModuleList(Block(width) for width, _ in steps)
        self.down = nn.ModuleList(nn.Conv2d(a, b, 3, 2, 1) for a, b in steps)
        self.middle = nn.ModuleList(Block(widths[-1]) for _ in range(2))
        self.up = nn.ModuleList(nn.Conv2d(b, a, 1) for a, b in reversed(steps))
        self.decode = nn.ModuleList(Block(width) for width, _ in reversed(steps))
        self.head = nn.Conv2d(widths[0], outputs, 3, padding=1)
        for weight in self.head.parameters():
            nn.init.zeros_(weight)

    def forward(self, images: Tensor, code: Tensor) -> Tensor:
        with autocast(images):
            x = self.stem(patches(images * 2))
            places = (self.rows + self.columns).permute(2, 0, 1)[None]
            x = x.add_(F.interpolate(places, x.shape[2:], mode="bilinear").to(x.dtype))
            skips = []
            for block, down in zip(self.encode, self.down, strict=True):
                skips.append(block(x, code))
                x = down(skips[-1])
            for block in self.middle:
                x = block(x, code)
            for up, block in zip(self.up, self.decode, strict=True):
                x = block(F.interpolate(up(x), scale_factor=2).add_(skips.pop()), code)
            return self.head(F.silu(x)).float()


class Seen(NamedTuple):
    """Unit vectors (batch, MEANING), and how active each channel of the first two levels is."""

    meaning: Tensor
    texture: Tensor


class Embedder(nn.Module):
    """A glyph as a direction, which tells its character or else its hand. Only learning uses it."""

    def __init__(self, widths: Sequence[int]) -> None:
        super().__init__()
        self.layers = nn.ModuleList(
            nn.Conv2d(a, b, 3, 2 if n else 1, 1)
            for n, (a, b) in enumerate(pairwise((PATCH**2, *widths)))
        )
        self.blocks = nn.ModuleList(map(Block, widths))
        self.codes = nn.Parameter(torch.zeros(1, CODE))
        cells = (16 >> len(widths) - 1) ** 2
        narrow = nn.Conv2d(widths[-1], 64, 1)
        self.head = nn.Sequential(nn.SiLU(), narrow, nn.Flatten(), nn.Linear(64 * cells, MEANING))

    def forward(self, ink: Tensor) -> Seen:
        """For ink (batch, 1, 64, 64)."""
        with autocast(ink):
            maps = [patches(2 * ink)]
            for layer, block in zip(self.layers, self.blocks, strict=True):
                maps.append(layer(maps[-1]))
                maps.append(block(maps[-1], self.codes))
            texture = torch.cat([F.silu(x).float().mean((2, 3)) for x in maps[1:5]], 1)
            return Seen(F.normalize(self.head(maps[-1]).float()), texture)


class Whitener(nn.Module):
    """Turns a difference into parts that each vary by about 1 among the glyphs of one hand."""

    scales: Tensor
    axes: Tensor

    def __init__(self, count: int) -> None:
        super().__init__()
        self.register_buffer("scales", torch.ones(count))
        self.register_buffer("axes", torch.eye(count))

    def forward(self, difference: Tensor) -> Tensor:
        return (difference / self.scales) @ self.axes.T

    def fit(self, differences: Tensor) -> None:
        """To how glyphs differ from their hands' means. What hardly varies counts for less."""
        self.scales = differences.std(0) + 1e-3
        variances, axes = torch.linalg.eigh((differences / self.scales).T.cov())
        self.axes = (axes * (variances + 0.1).rsqrt()).T.contiguous()


class Critic(nn.Module):
    """Scores patches of ink as real, given their guide, by projection on a code for the hand."""

    def __init__(self, hands: int, width: int) -> None:
        super().__init__()
        shapes = [(3 * PATCH**2, width, 1), (width, 2 * width, 2), (2 * width, 2 * width, 1)]
        shapes += [(2 * width, 3 * width, 2)]
        self.layers = nn.ModuleList(
            spectral_norm(nn.Conv2d(a, b, 3, stride, 1)) for a, b, stride in shapes
        )
        self.codes = nn.Parameter(torch.randn(hands, 5 * width) * 0.02)
        self.shared = nn.Parameter(torch.randn(5 * width) * 0.1)

    def forward(self, ink: Tensor, guide: Tensor, hand: Tensor) -> tuple[Tensor, list[Tensor]]:
        """Scores for small and large patches (batch, 2, 8, 8), and each layer's features.

        Corners and roughness are few pixels, so it is shown them apart, and magnified.
        """
        melted = (3.2 * blur(ink, 1.8) - 1.1).clamp(0, 1)
        planes = torch.cat([ink * 4 - 2, guide * 2, 12 * (ink - melted)], 1)
        with autocast(ink):
            x, features = patches(planes), []
            for layer in self.layers:
                features.append(x := F.leaky_relu(layer(x), 0.2))
            small, large = features[1], features[3]
            codes = (self.codes[hand] + self.shared).to(x.dtype)[:, :, None, None]
            fine = (small * codes[:, : small.shape[1]]).sum(1, keepdim=True)
            coarse = (large * codes[:, small.shape[1] :]).sum(1, keepdim=True)
            return 4 * torch.cat([F.avg_pool2d(fine, 2), coarse], 1).float(), features

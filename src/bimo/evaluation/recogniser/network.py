"""ResNet-18 (He et al., 2016) on one channel, with a character head and a script head."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import relu

from bimo.glyph.ink import Ink, centred, cropped, resized
from bimo.training.compute import autocast

SIDE, MARGIN = 64, 3  # pixels
WIDTHS = (64, 128, 256, 512)


def framed(ink: Ink) -> Ink:
    """As the network sees a glyph: solid, so that soft edges say nothing of where it came from."""
    solid = (cropped(ink) > 127) * np.uint8(255)
    return centred(resized(solid, SIDE - 2 * MARGIN) if solid.size else solid, SIDE)


def _normed(before: int, after: int, size: int, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, size, stride, size // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after))


class _Block(nn.Module):
    def __init__(self, before: int, after: int) -> None:
        super().__init__()
        stride = after // before
        self.first, self.second = _normed(before, after, 3, stride), _normed(after, after, 3)
        self.skip = nn.Identity() if stride == 1 else _normed(before, after, 1, stride)

    def forward(self, x: Tensor) -> Tensor:
        return relu(self.second(relu(self.first(x), True)).add_(self.skip(x)), True)


class ResNet18(nn.Module):
    def __init__(self, chars: int, scripts: int) -> None:
        super().__init__()
        widths = [width for width in WIDTHS for _ in range(2)]
        convolution, norm = _normed(1, widths[0], 7, 2)  # pooling first leaves less to normalise
        self.stem = nn.Sequential(convolution, nn.MaxPool2d(3, 2, 1), norm, nn.ReLU())
        self.blocks = nn.Sequential(*map(_Block, [widths[0], *widths[:-1]], widths, strict=True))
        self.neck = nn.BatchNorm1d(widths[-1])  # thousands of classes part sooner about a centre
        self.chars, self.scripts = nn.Linear(widths[-1], chars), nn.Linear(widths[-1], scripts)
        self.to(memory_format=torch.channels_last)

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor]:
        """Logits of characters and of scripts, for (batch, 1, SIDE, SIDE) with ink as 1."""
        with autocast(ink):
            maps = self.blocks(self.stem(ink))
        features = self.neck(maps.float().mean((2, 3)))
        return self.chars(features), self.scripts(features)

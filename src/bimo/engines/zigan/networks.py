"""The generators (table 1) and the CAM discriminators (section 3.1)."""

from itertools import pairwise
from typing import NamedTuple, cast

import torch
import torch.nn.functional as F
from torch import Generator, Tensor, nn
from torch.nn.utils.parametrizations import spectral_norm

from bimo.engines.zigan.presets import Preset, Size
from bimo.training.chance import below
from bimo.training.compute import autocast

SLOPE = 0.2  # the paper's "2"
DROPPED = 3  # the decoder's first layers have dropout


class Translator(nn.Module):
    """An encoder E down to one pixel, and a decoder G that sees each of its layers.

    Images are (batch, channels, side, side), with paper as 1 and ink as -1.
    """

    def __init__(self, size: Size) -> None:
        super().__init__()
        widths = size.widths
        self.encoder = nn.ModuleList(
            _normed(nn.Conv2d(a, b, 5, 2, 2, bias=n == 0))
            for n, (a, b) in enumerate(pairwise([size.channels, *widths]))
        )
        self.decoder = nn.ModuleList(
            _normed(nn.ConvTranspose2d(2 * a if n else a, b, 5, 2, 2, 1, bias=n == len(widths) - 1))
            for n, (a, b) in enumerate(pairwise([*widths[::-1], size.channels]))
        )

    def encode(self, images: Tensor) -> list[Tensor]:
        """Each layer's output. The last is the code that the losses compare."""
        with autocast(images):
            layers = [self.encoder[0](images.contiguous(memory_format=torch.channels_last))]
            for layer in self.encoder[1:]:
                layers.append(layer(F.leaky_relu(layers[-1], SLOPE)))
            return layers

    def decode(self, layers: list[Tensor], random: Generator | None = None) -> Tensor:
        """With `random`, dropout is on."""
        with autocast(x := layers[-1]):
            for n, (layer, skip) in enumerate(zip(self.decoder[:-1], layers[-2::-1], strict=True)):
                x = layer(F.relu(x))
                if random and n < DROPPED:
                    x = x * (2 * below(random, 2, *x.shape)).to(x)
                x = torch.cat([x, skip], 1)
            return self.decoder[-1](F.relu(x)).float().tanh()

    def forward(self, images: Tensor, random: Generator | None = None) -> Tensor:
        return self.decode(self.encode(images), random)


def _normed(layer: nn.Conv2d | nn.ConvTranspose2d) -> nn.Module:
    """Batch normalisation follows every layer but the first and last, which have a bias."""
    nn.init.normal_(layer.weight, std=0.02)
    if layer.bias is None:
        return nn.Sequential(layer, nn.BatchNorm2d(layer.out_channels))
    nn.init.zeros_(layer.bias)
    return layer


class Verdict(NamedTuple):
    """A score for each patch, the auxiliary classifier η's two if there is one, and `attention`."""

    patches: Tensor
    cam: Tensor | None
    attention: Tensor


class Discriminator(nn.Module):
    """U-GAT-IT's, which the paper builds on. With `cam`, η's weights scale the feature maps."""

    def __init__(self, channels: int, width: int, strides: int, cam: bool) -> None:
        super().__init__()
        widths = [channels, *(width * 2**n for n in range(strides + 1))]
        self.encoder = nn.ModuleList(
            _padded(a, b, 2 if n < strides else 1) for n, (a, b) in enumerate(pairwise(widths))
        )
        self.classifier, self.cam = _padded(last := widths[-1], 1, 1, bias=False), cam
        if cam:
            self.by_mean = spectral_norm(nn.Linear(last, 1, bias=False))
            self.by_max = spectral_norm(nn.Linear(last, 1, bias=False))
            self.join = nn.Conv2d(2 * last, last, 1)

    def forward(self, images: Tensor) -> Verdict:
        with autocast(images):
            x, cam = images.contiguous(memory_format=torch.channels_last), None
            for layer in self.encoder:
                x = F.leaky_relu(layer(x), SLOPE)
            if self.cam:
                weights = cast(list[Tensor], [self.by_mean.weight, self.by_max.weight])
                pooled = x.mean((2, 3)), F.adaptive_max_pool2d(x, 1).flatten(1)
                cam = torch.cat(list(map(F.linear, pooled, weights, strict=True)), 1).float()
                scaled = [x * weight.to(x.dtype)[:, :, None, None] for weight in weights]
                x = F.leaky_relu(self.join(torch.cat(scaled, 1)), SLOPE)
            return Verdict(self.classifier(x).float(), cam, x.detach().sum(1, True).float())


def _padded(inputs: int, outputs: int, stride: int, bias: bool = True) -> nn.Module:
    return spectral_norm(
        nn.Conv2d(inputs, outputs, 4, stride, 1, bias=bias, padding_mode="reflect")
    )


class Direction(nn.Module):
    """A generator into one domain, and that domain's local and global discriminators."""

    def __init__(self, preset: Preset) -> None:
        super().__init__()
        method, size = preset.method, preset.size
        channels = size.channels * (1 + method.conditional)
        self.generator, self.conditional = Translator(size), method.conditional
        self.discriminators = nn.ModuleList(
            Discriminator(channels, size.discriminator_width, strides, method.cam)
            for strides in size.strides[: 1 + method.with_global]
        )
        self.to(memory_format=torch.channels_last)

    def judge(self, images: Tensor, sources: Tensor) -> list[Verdict]:
        seen = torch.cat([images, sources], 1) if self.conditional else images
        return [discriminator(seen) for discriminator in self.discriminators]

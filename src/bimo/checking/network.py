"""The network that reads an overlay, and tells a fault from a hand's liberties."""

from functools import cache
from pathlib import Path

import torch
import torch.nn.functional as F
from safetensors.torch import load_file
from torch import Tensor, nn

from bimo.training.compute import autocast

WEIGHTS = Path(__file__).with_name("network.safetensors")
KINDS = ("missing", "extra", "filled", "blot", "wrong")


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.first = nn.Conv2d(width, width, 3, padding=1)
        self.second = nn.Conv2d(width, width, 3, padding=1, bias=False)
        nn.init.zeros_(self.second.weight)

    def forward(self, x: Tensor) -> Tensor:
        return self.second(F.relu(self.first(x), inplace=True)).add_(x)


class Reader(nn.Module):
    """It sees a few strokes at a time, and how closely the whole glyph keeps to print."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Conv2d(16, 16, 3, padding=1)
        self.down = nn.Conv2d(16, 32, 3, 2, 1)
        self.strain = nn.Conv2d(2, 32, 1)
        self.fine = Residual(32)
        self.further = nn.Conv2d(32, 48, 3, 2, 1)
        self.coarse = Residual(48)
        self.whole = nn.Linear(48, 48)
        self.last = Residual(48)
        self.head = nn.Conv2d(48, 4 * len(KINDS), 3, padding=1)
        self.to(memory_format=torch.channels_last)

    def forward(self, planes: Tensor, strain: Tensor) -> Tensor:
        """Logits of each kind of fault in each cell: (batch, kinds, 16, 16)."""
        with autocast(planes):
            x = F.pixel_unshuffle(3 * planes, 2).contiguous(memory_format=torch.channels_last)
            x = self.down(F.relu(self.stem(x), inplace=True)) + self.strain(strain)
            x = self.coarse(self.further(F.relu(self.fine(x))))
            x = self.last(x + self.whole(F.relu(x).mean((2, 3)))[:, :, None, None])
            return F.pixel_shuffle(self.head(F.relu(x)).float(), 2) - 6


def strain_of(flow: Tensor) -> Tensor:
    """How far a flow squeezes the form, and shears it. Both hide strokes that have no fellow."""
    down, across = torch.gradient(flow * (flow.shape[-1] / 2), dim=(2, 3))
    shear = torch.hypot(across[:, 0] - down[:, 1], across[:, 1] + down[:, 0])
    return torch.stack([across[:, 0] + down[:, 1], shear], 1).mul(2).asinh()


def scores_of(maps: Tensor) -> Tensor:
    """The log odds that each glyph has a fault, were half of all glyphs faulty."""
    return maps.flatten(1).logsumexp(1) - 1


@cache
def reader() -> Reader:
    with torch.random.fork_rng([]):
        network = Reader()
    network.load_state_dict(load_file(WEIGHTS))
    return network.requires_grad_(False)

"""Not in the paper: a smooth warp that moves Song's strokes to where the hand puts them.

The paper's generator takes 21,000 steps at full size to learn to move strokes. A small one, in
the time that a CPU allows, drops them instead. With this in front it has only to restyle them.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from bimo.engines.warping import warp

WIDTH = 32
HAIRLINES = 4  # Song's are under a pixel wide, and would fade unless made this much darker


class Layout(nn.Module):
    """Takes and gives images (batch, 1, 64, 64), with paper as 1 and ink as -1."""

    def __init__(self) -> None:
        super().__init__()
        self.stem, self.down = nn.Conv2d(16, WIDTH, 3, 1, 1), nn.Conv2d(WIDTH, 2 * WIDTH, 3, 2, 1)
        self.body = nn.ModuleList(nn.Conv2d(2 * WIDTH, 2 * WIDTH, 3, 1, n, n) for n in (1, 2))
        self.head = nn.Conv2d(2 * WIDTH, 2, 3, 1, 1)
        self.places = nn.Parameter(torch.zeros(WIDTH, 16, 16))
        self.usual = nn.Parameter(torch.zeros(2, 8, 8))
        nn.init.zeros_(self.head.weight)

    def flow(self, ink: Tensor) -> Tensor:
        x = self.down(F.silu(self.stem(F.pixel_unshuffle(2 * ink, 4)) + self.places))
        for layer in self.body:
            x = x + layer(F.silu(x))
        return self.head(F.silu(x)) / 10 + self.usual

    def forward(self, images: Tensor) -> Tensor:
        ink = (1 - images) / 2
        return 1 - 2 * moved_by(self.flow(ink), ink)


def moved_by(flow: Tensor, ink: Tensor) -> Tensor:
    """Warped, and then scaled and centred to fill the square as every real glyph does."""
    ink = warp((HAIRLINES * ink).clamp(max=1), flow)
    (left, right), (top, bottom) = _ends(ink[:, 0].amax(1)), _ends(ink[:, 0].amax(2))
    size = torch.maximum(right - left, bottom - top) / 2
    rows = torch.stack([size, 0 * size, (left + right) / 2, 0 * size, size, (top + bottom) / 2], 1)
    return F.grid_sample(
        ink, F.affine_grid(rows.view(-1, 2, 3), [*ink.shape], False), align_corners=False
    )


def _ends(profile: Tensor) -> tuple[Tensor, Tensor]:
    """Where ink begins and ends, from -1 to 1, with a gradient."""
    inked = ((profile - 0.2) * 3).clamp(0, 1)
    before, after = (1 - p.cummax(1).values.mean(1) for p in (inked, inked.flip(1)))
    return 2 * before - 1, 1 - 2 * after

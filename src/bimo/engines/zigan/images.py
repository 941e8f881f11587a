"""Glyphs as the paper prepares them, which is CalliGAN's way, and the Song that it starts from."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image, ImageEnhance, ImageFont, ImageOps
from torch import Generator, Tensor

from bimo.engines.warping import random_flow, warp
from bimo.errors import BimoError
from bimo.glyph.face import Face
from bimo.glyph.forms import Forms
from bimo.glyph.ink import Ink, cropped
from bimo.training.chance import uniform

SONG = "TW-Sung-98_1.ttf"
PAPER_SIDE = 256
LARGEST_ZOOM = 1.2


@cache
def song() -> Face:
    """TW-Sung, from wherever the system keeps its fonts."""
    try:
        return Face.open(str(ImageFont.truetype(SONG).path))
    except OSError as error:
        raise BimoError(
            "ZiGAN starts from a Song typeface. Install TW-Sung (apt install fonts-cns11643-sung, "
            "or from data.gov.tw/dataset/5961), or name any Song font with --forms."
        ) from error


def prepared(inks: Iterable[Ink], side: int) -> Tensor:
    """Bytes (n, 1, side, side), dark on light, with each long side filling the square.

    Contrast and brightness are doubled at the paper's size, and a smaller `side` reduces that.
    """
    squares = []
    for ink in inks:
        glyph = Image.fromarray(255 - cropped(ink))
        square = ImageOps.pad(glyph, (PAPER_SIDE,) * 2, Image.Resampling.LANCZOS, 255)
        square = ImageEnhance.Brightness(ImageEnhance.Contrast(square).enhance(2)).enhance(2)
        squares.append(np.asarray(square.reduce(PAPER_SIDE // side)))
    return torch.from_numpy(np.stack(squares))[:, None]


def printed(chars: Iterable[str], forms: Forms, side: int) -> Tensor:
    """The source glyphs, prepared likewise."""
    return prepared((forms.form(char, PAPER_SIDE) for char in chars), side)


def signed(images: Tensor, channels: int, device: torch.device) -> Tensor:
    """From -1 to 1, in every channel."""
    return (images.to(device) / 127.5 - 1).expand(-1, channels, -1, -1)


def enlarged(x: Tensor, y: Tensor, random: Generator) -> tuple[Tensor, Tensor]:
    """Each pair enlarged by up to a fifth, and cropped alike."""
    zoom, left, top = uniform(random, 3, len(x))
    kept = 1 / (1 + (LARGEST_ZOOM - 1) * zoom)
    rows = [kept, 0 * kept, (1 - kept) * (2 * left - 1), 0 * kept, kept, (1 - kept) * (2 * top - 1)]
    grid = F.affine_grid(torch.stack(rows, 1).view(-1, 2, 3), [*x.shape], False)
    both = F.grid_sample(torch.cat([x, y], 1), grid, padding_mode="border", align_corners=False)
    return both[:, : x.shape[1]], both[:, x.shape[1] :]


def swayed(images: Tensor, reach: float, random: Generator) -> Tensor:
    """Each image bent smoothly at random, by about `reach` of half its side."""
    return 1 - warp(1 - images, random_flow(len(images), 5, reach, random).to(images.device))

"""Where the discriminators look when they judge a glyph (the paper's figure 6)."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image
from torch import Tensor

from bimo.engines import Request
from bimo.engines.zigan.drawing import ZiganWriter
from bimo.engines.zigan.images import prepared
from bimo.errors import BimoError
from bimo.glyph.forms import Forms
from bimo.glyph.ink import Ink

CELL, MARGIN = 128, 6  # pixels


@torch.no_grad()
def attention_sheet(
    writer: ZiganWriter, chars: Sequence[str], forms: Forms, real: Mapping[str, Ink]
) -> Image.Image:
    """Rows of Song, its translation, local and global attention over that, and any real glyphs."""
    source = writer.sources([Request(char) for char in chars], forms)
    fake = writer.hand.direction.generator(moved := writer.hand.layout(source))
    verdicts = writer.hand.direction.judge(fake, moved)
    if verdicts[0].cam is None:
        raise BimoError("This style's preset has no CAM, so there is no attention to show.")
    rows = [_grey(source), drawn := _grey(fake)]
    rows += [_heat(verdict.attention) * (0.25 + 0.75 * drawn) for verdict in verdicts]
    if real.keys() & set(chars):
        paper = torch.ones(1, 1, CELL, CELL)
        squares = [prepared([real[c]], CELL) / 127.5 - 1 if c in real else paper for c in chars]
        rows.append(_grey(torch.cat(squares)))
    edge = (MARGIN, MARGIN)
    cells = np.pad(np.stack(rows), [(0, 0), (0, 0), edge, edge, (0, 0)], constant_values=1)
    return Image.fromarray((255 * np.vstack([np.hstack(row) for row in cells])).astype(np.uint8))


def _enlarged(images: Tensor) -> np.ndarray:
    return F.interpolate(images.mean(1, True), CELL, mode="bicubic")[:, 0].cpu().numpy()


def _grey(images: Tensor) -> np.ndarray:
    """(batch, CELL, CELL, 3), from 0 to 1."""
    return (_enlarged(images)[..., None].repeat(3, 3) / 2 + 0.5).clip(0, 1)


def _heat(maps: Tensor) -> np.ndarray:
    """Each map from blue at its least to red at its most."""
    spans = (cv2.normalize(m, m, 0, 255, cv2.NORM_MINMAX).astype(np.uint8) for m in _enlarged(maps))
    return np.stack([cv2.applyColorMap(m, cv2.COLORMAP_TURBO)[..., ::-1] for m in spans]) / 255

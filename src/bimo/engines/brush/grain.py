"""A scan's rough edges, put on drawn glyphs for the critic alone.

A keen critic knows real ink by its roughness, and the inker would learn to tremble. So the inker
says how rough each edge would be, noise does the rest, and what is drawn for use stays clean.
"""

import torch.nn.functional as F
from torch import Generator, Tensor

from bimo.engines.brush.model import Inked
from bimo.engines.warping import blur, slope
from bimo.training.chance import normal

GRAIN = 1.4  # pixels: the blur of the noise
ROUGHEST = 0.7  # pixels: the most that it moves an edge, as a standard deviation


def as_scanned(inked: Inked, random: Generator) -> Tensor:
    """Logits whose edges are moved. The middle of a stroke or a gap has no slope, and stays."""
    logits, roughness = inked
    white = normal(random, *logits.shape)
    noise = blur(white, GRAIN) - blur(white, 2.5 * GRAIN)
    roughness = F.interpolate(roughness.contiguous(), logits.shape[2:], mode="bilinear")
    return logits + slope(logits.detach()) * roughness * noise * (ROUGHEST / noise.std())

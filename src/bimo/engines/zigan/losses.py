"""The paper's losses for one direction, x to y. Images are (batch, channels, side, side)."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from bimo.engines.zigan.networks import Verdict

BANDWIDTHS = (0.25, 0.5, 1, 2, 4)  # times the mean squared distance between codes


def gan_loss(verdicts: Sequence[Verdict], labels: Tensor) -> Tensor:
    """Least squares on each discriminator's patches (eq. 1) and η (eq. 2), summed (eq. 3).

    Real is 1 and generated is 0, as is usual. The paper prints the labels the other way round.
    """
    scores = [s for verdict in verdicts for s in (verdict.patches, verdict.cam) if s is not None]
    return torch.stack([(s.flatten(1) - labels[:, None]).square().mean() for s in scores]).sum()


def cycle_loss(x: Tensor, there_and_back: Tensor) -> Tensor:
    """A glyph can be translated back (eq. 4). With identity, this is consistency (eq. 6)."""
    return F.l1_loss(there_and_back, x)


def identity_loss(y: Tensor, translated: Tensor) -> Tensor:
    """A glyph that is in the style already is left as it is (eq. 5)."""
    return F.l1_loss(translated, y)


def pixel_loss(y: Tensor, fake: Tensor) -> Tensor:
    """A pair matches in pixels (eq. 7). With the constancy loss this is alignment (eq. 9)."""
    return F.l1_loss(fake, y)


def constancy_loss(real_code: Tensor, fake_code: Tensor) -> Tensor:
    """A pair matches at the bottleneck (eq. 8), by zi2zi's mean squared error."""
    return F.mse_loss(fake_code.float(), real_code.float())


def style_loss(real_codes: Tensor, fake_codes: Tensor) -> Tensor:
    """The squared MK-MMD between two sets of codes (eq. 10), by a sum of Gaussians (eq. 11)."""
    n, codes = len(real_codes), torch.cat([real_codes, fake_codes]).flatten(1).float()
    squared = (codes[:, None] - codes).square().sum(2)
    mean = squared.detach().sum() / (len(codes) * (len(codes) - 1)) + 1e-12
    kernel = torch.stack([torch.exp(-squared / (mean * scale)) for scale in BANDWIDTHS]).sum(0)
    return kernel[:n, :n].mean() + kernel[n:, n:].mean() - 2 * kernel[:n, n:].mean()

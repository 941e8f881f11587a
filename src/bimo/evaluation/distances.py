"""SSIM, L1 and the Fréchet distance."""

import numpy as np
from numpy.typing import NDArray
from skimage.metrics import structural_similarity

from bimo.glyph.ink import Ink


def ssim(a: Ink, b: Ink) -> float:
    """Of the two as black on white, with the settings of Wang et al. (2004)."""
    pictures = ((~ink).astype(np.float32) for ink in (a, b))
    settings = {"gaussian_weights": True, "sigma": 1.5, "use_sample_covariance": False}
    return float(structural_similarity(*pictures, data_range=255, **settings))


def l1(a: Ink, b: Ink) -> float:
    """The mean difference of pixels, where black against white is 1."""
    return float(np.abs(a.astype(np.int16) - b).mean() / 255)


def frechet(a: NDArray[np.float32], b: NDArray[np.float32]) -> float:
    """Between Gaussians fitted to two sets of features (n, d), as in Heusel et al. (2017).

    With covariances PᵀP and QᵀQ, the trace of their product's root is the sum of the singular
    values of PQᵀ. That is exact even with fewer samples than features, where a matrix root is not.
    """
    means = [x.mean(axis=0, dtype=np.float64) for x in (a, b)]
    p, q = (
        np.asarray(np.linalg.qr((x - mean) / np.sqrt(len(x) - 1), mode="r"))
        for x, mean in zip((a, b), means, strict=True)
    )
    spread = np.sum(p**2) + np.sum(q**2) - 2 * np.linalg.norm(p @ q.T, "nuc")
    return max(0.0, float(np.sum((means[0] - means[1]) ** 2) + spread))

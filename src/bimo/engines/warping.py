"""Smooth warps. A flow (batch, 2, n, n) says where each place fetches its ink from.

Its units are half the image's side, and it is the control net of a cubic B-spline, so a warp
bends strokes but cannot kink them.
"""

from functools import cache

import torch
import torch.nn.functional as F
from torch import Generator, Tensor

from bimo.training.chance import normal


@cache
def _spline(knots: int, side: int, device: torch.device) -> Tensor:
    """The weight of each knot at each of `side` places: (side, knots)."""
    places = (torch.arange(side) + 0.5) * knots / side - 0.5
    gap = (places[:, None] - torch.arange(knots)).abs()
    weights = (2 - gap).relu() ** 3 - 4 * (1 - gap).relu() ** 3
    return (weights / weights.sum(1, keepdim=True)).to(device)


@cache
def _identity(side: int, device: torch.device) -> Tensor:
    places = (torch.arange(side, device=device) + 0.5) * 2 / side - 1
    return torch.stack(torch.meshgrid(places, places, indexing="xy"))


@cache
def _gaussian(side: int, sigma: float, device: torch.device) -> Tensor:
    gap = torch.arange(side)[:, None] - torch.arange(side)
    weights = torch.exp(-(gap**2) / (2 * sigma**2)) * (gap.abs() < 4 * sigma)
    return (weights / weights[side // 2].sum()).to(device)


def dense(flow: Tensor, side: int) -> Tensor:
    """The flow at each of `side` by `side` places."""
    basis = _spline(flow.shape[-1], side, flow.device)
    return basis @ (flow @ basis.T)


def warp(images: Tensor, flow: Tensor, padding: str = "zeros") -> Tensor:
    side = images.shape[-1]
    grid = (dense(flow, side) + _identity(side, flow.device)).permute(0, 2, 3, 1)
    return F.grid_sample(images, grid, padding_mode=padding, align_corners=False)


def after_jitter(flow: Tensor, jitter: Tensor) -> Tensor:
    """The flow that does to `warp(image, jitter)` what `flow` does to the image."""
    moves, result = dense(jitter, flow.shape[-1]), flow
    for _ in range(2):
        result = flow - warp(moves, result, "border")
    return result


def random_flow(count: int, knots: int, size: float, random: Generator) -> Tensor:
    return normal(random, count, 2, knots, knots) * size


def inwards(knots: int, device: torch.device) -> Tensor:
    """The flow that draws a glyph's middle together and leaves its extremes (中宫收紧)."""
    places = _identity(knots, device)
    return places * (1 - places.square().sum(0) / 0.85**2).clamp(min=-0.15)


def evened(flow: Tensor, sigma: float) -> Tensor:
    """The same shift, stretch and slant, with the rest blurred over so many knots."""
    places = F.pad(_identity(flow.shape[-1], flow.device).flatten(1), (0, 0, 0, 1), value=1)
    places = F.normalize(places)  # and orthogonal already
    affine = (flow.flatten(2) @ places.T @ places).view(flow.shape)
    return affine + blur(flow - affine, sigma) / blur(torch.ones_like(flow[:1]), sigma)


def blur(images: Tensor, sigma: float) -> Tensor:
    kernel = _gaussian(images.shape[-1], sigma, images.device)
    return kernel @ (images @ kernel)


def half(images: Tensor) -> Tensor:
    return F.avg_pool2d(images, 2)


def dice(a: Tensor, b: Tensor) -> Tensor:
    """How well images coincide, from 0 to 1. It favours the likeliest layout over the mean."""
    a, b = blur(a, 1.0), blur(b, 1.0)
    return (2 * (a * b).sum((1, 2, 3)) / (a * a + b * b).sum((1, 2, 3))).mean()


def slope(images: Tensor) -> Tensor:
    return torch.hypot(*torch.gradient(images, dim=(2, 3)))


def perimeter(images: Tensor) -> Tensor:
    """The length of the outline of each one's ink, in pixels: (batch, 1)."""
    return slope(images).sum((2, 3))


def bending(flow: Tensor) -> Tensor:
    """The thin-plate energy, which is nothing for a shift, a stretch or a slant."""
    dx, dy = flow.diff(dim=3), flow.diff(dim=2)
    return (
        dx.diff(dim=3).square().mean()
        + dy.diff(dim=2).square().mean()
        + 2 * dx.diff(dim=2).square().mean()
    )

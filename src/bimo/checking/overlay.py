"""Laying printed forms over glyphs, bent so that each stroke meets its fellow."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
import torch
from safetensors import safe_open
from torch import Tensor

from bimo.engines.brush.model import SIDE, Aligner
from bimo.engines.brush.weights import BASE
from bimo.engines.warping import dense, warp
from bimo.glyph.ink import Ink

SMALL = SIDE // 2
CELLS = 16  # along the side of a flow, and of a map of faults


@dataclass(frozen=True)
class Overlay:
    """`planes` (batch, 4, 64, 64) are the glyph's ink and bones, and then the bent form's.

    `flow` (batch, 2, 16, 16) leads from each cell to its place in the form, in half ems.
    """

    planes: Tensor
    flow: Tensor


@torch.no_grad()
def overlay(glyphs: Sequence[Ink], forms: Sequence[Ink]) -> Overlay:
    """Each glyph must be framed like its form, on a square of `SIDE`."""
    written, printed = (torch.from_numpy(np.stack([*map(_planes, x)])) for x in (glyphs, forms))
    flow = _aligner()(printed, written)[1]
    return Overlay(torch.cat([written, warp(printed, flow)], 1), dense(flow, CELLS))


def _planes(ink: Ink) -> np.ndarray:
    """Ink and bones at half size. Ridges of depth serve as bones, since thinning is far slower."""
    depth = cv2.distanceTransform((ink > 110).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_5)
    ridges = cv2.Laplacian(cv2.GaussianBlur(depth, (3, 3), 0.6), -1, scale=-9.5, delta=-4.75)
    planes = ink / np.float32(255), cv2.GaussianBlur(ridges.clip(0, 2.85), (9, 9), 1.5)
    halves = [cv2.resize(plane, (SMALL, SMALL), interpolation=cv2.INTER_AREA) for plane in planes]
    return np.minimum(halves, 1)


@cache
def _aligner() -> Aligner:
    """The brush engine's, without the rest of its base model."""
    with safe_open(BASE, "pt") as file, torch.random.fork_rng([]):
        aligner = Aligner(json.loads(file.metadata()["config"])["widths"]["aligner"])
        aligner.load_state_dict({k: file.get_tensor(f"aligner.{k}") for k in aligner.state_dict()})
    return aligner.to(memory_format=torch.channels_last)

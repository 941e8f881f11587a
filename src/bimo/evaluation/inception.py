"""Inception v3 (Szegedy et al., 2016) with torchvision's ImageNet weights, for inference only."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.functional import avg_pool2d, conv2d, interpolate, linear, max_pool2d
from torch.nn.utils import fuse_conv_bn_weights

from bimo.evaluation.cache import Lacking, no_extra
from bimo.glyph.ink import Ink
from bimo.progress import track
from bimo.training.compute import best_device, fast_dtype, in_parallel

REPOSITORY, FILE = "timm/inception_v3.tv_in1k", "model.safetensors"
LAYER = f"the last average pool (2048) of {REPOSITORY}"
SIDE, BATCH = 299, 8

# A block is its branches, side by side. A branch is its steps: "max" and "mean" pool, "/2" is a
# stride, "!" or a stride means no padding, and "+" sets two layers side by side. Widths and kernel
# sizes are those of the weights.
_STEM = ["1a_3x3/2 2a_3x3! 2b_3x3 max 3b_1x1 4a_3x3! max"]
_A = ["1x1", "5x5_1 5x5_2", "3x3dbl_1 3x3dbl_2 3x3dbl_3", "mean _pool"]
_B = ["3x3/2", "3x3dbl_1 3x3dbl_2 3x3dbl_3/2", "max"]
_C = ["1x1", "7x7_1 7x7_2 7x7_3", "7x7dbl_1 7x7dbl_2 7x7dbl_3 7x7dbl_4 7x7dbl_5", "mean _pool"]
_D = ["3x3_1 3x3_2/2", "7x7x3_1 7x7x3_2 7x7x3_3 7x7x3_4/2", "max"]
_E = ["1x1", "3x3_1 3x3_2a+3x3_2b", "3x3dbl_1 3x3dbl_2 3x3dbl_3a+3x3dbl_3b", "mean _pool"]
_MIXED = {"5b 5c 5d": _A, "6a": _B, "6b 6c 6d 6e": _C, "7a": _D, "7b 7c": _E}
BLOCKS = {"Conv2d_": _STEM} | {
    f"Mixed_{name}.branch": block for names, block in _MIXED.items() for name in names.split()
}


class Inception:
    """The weights are downloaded on first use, and each batch norm is folded into its layer."""

    def __init__(self, dtype: torch.dtype | None = None) -> None:
        self.device = best_device()
        self.dtype = dtype or fast_dtype(self.device.type)
        tensors = load_file(_weights())
        self.head = [tensors[f"fc.{key}"].to(self.device) for key in ("weight", "bias")]
        self.layers = {}
        for name in (key.removesuffix(".conv.weight") for key in tensors if ".conv." in key):
            mean, variance, gain, shift = (
                tensors[f"{name}.bn.{key}"]
                for key in ("running_mean", "running_var", "weight", "bias")
            )
            kernel, bias = fuse_conv_bn_weights(
                tensors[f"{name}.conv.weight"], None, mean, variance, 1e-3, gain, shift
            )
            self.layers[name] = self._laid_out(kernel), bias.to(self.device, self.dtype)

    def features(self, glyphs: Sequence[Ink]) -> NDArray[np.float32]:
        """(n, 2048) for square glyphs of one size, which are shown black on white."""

        def work(batch: Sequence[Ink]) -> Tensor:
            grey = torch.from_numpy(~np.stack(batch))[:, None] / 255
            return self.pooled(grey).cpu()

        batches = [glyphs[n : n + BATCH] for n in range(0, len(glyphs), BATCH)]
        return torch.cat([*track(in_parallel(work, batches), "FID", len(batches))]).numpy()

    @torch.inference_mode()
    def pooled(self, pictures: Tensor) -> Tensor:
        """The features of (batch, 1 or 3, height, width), from 0 for black to 1 for white."""
        x = interpolate(2 * pictures - 1, (SIDE, SIDE), mode="bilinear", antialias=True)
        x = self._laid_out(x.expand(-1, 3, -1, -1))
        for prefix, branches in BLOCKS.items():
            x = torch.cat([self._branch(x, prefix, branch) for branch in branches], 1)
        return x.float().mean((2, 3))

    def logits(self, pictures: Tensor) -> Tensor:
        """ImageNet's classes."""
        return linear(self.pooled(pictures), *self.head)

    def _branch(self, x: Tensor, prefix: str, branch: str) -> Tensor:
        for step in branch.split():
            if step == "max":
                x = max_pool2d(x, 3, 2)
            elif step == "mean":
                x = avg_pool2d(x, 3, 1, 1)
            else:
                parts = [self._layer(x, prefix + name) for name in step.split("+")]
                x = torch.cat(parts, 1) if len(parts) > 1 else parts[0]
        return x

    def _layer(self, x: Tensor, step: str) -> Tensor:
        name = step.removesuffix("/2").removesuffix("!")
        kernel, bias = self.layers[name]
        padding = [size // 2 * (name == step) for size in kernel.shape[2:]]
        return conv2d(x, kernel, bias, 2 if step.endswith("/2") else 1, padding).relu_()

    def _laid_out(self, x: Tensor) -> Tensor:
        return x.to(self.device, self.dtype).contiguous(memory_format=torch.channels_last)


def _weights() -> str:
    try:
        from huggingface_hub import hf_hub_download, try_to_load_from_cache
    except ModuleNotFoundError as error:
        raise no_extra() from error
    if isinstance(kept := try_to_load_from_cache(REPOSITORY, FILE), str):
        return kept
    try:
        return hf_hub_download(REPOSITORY, FILE)
    except Exception as error:  # the client's errors share no base
        raise Lacking(
            f"Inception could not be downloaded. Get it with: hf download {REPOSITORY} {FILE}"
        ) from error

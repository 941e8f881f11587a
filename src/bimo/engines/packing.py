"""Weights as bytes: rounded to save room, and with a note, in one safetensors file."""

import json
from collections.abc import Mapping
from typing import Any

import torch
from safetensors.torch import load, save
from torch import Tensor, nn


def packed(tensors: Mapping[str, Tensor], note: Any) -> bytes:
    """The `note` is anything that JSON holds. It is a tensor, since bytes give up no metadata."""
    text = torch.tensor([*json.dumps(note).encode()], dtype=torch.uint8)
    return save({key: t.detach().cpu().contiguous() for key, t in tensors.items()} | {"note": text})


def rounded(weights: Mapping[str, Tensor], coarseness: float = 0) -> dict[str, Tensor]:
    """Each row of a layer as bytes: whole steps, of at least `coarseness` standard deviations."""
    tensors = {}
    for key, weight in weights.items():
        if weight.ndim in (2, 4):
            rows = tuple(range(1, weight.ndim))
            step = torch.maximum(
                weight.abs().amax(rows, True) / 127, coarseness * weight.std(rows, keepdim=True)
            )
            tensors[f"{key}/step"], weight = step, (weight / step.clamp(min=1e-12)).round().char()
        tensors[key] = weight.contiguous()
    return tensors


def restore(model: nn.Module, tensors: Mapping[str, Tensor]) -> None:
    """Load weights, whether or not they were `rounded`."""
    model.load_state_dict({k: tensors[k] * tensors.get(f"{k}/step", 1) for k in model.state_dict()})


def unpacked(data: bytes) -> tuple[dict[str, Tensor], Any]:
    tensors = load(data)
    return tensors, json.loads(bytes(tensors.pop("note")))

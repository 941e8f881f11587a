"""Tensors and a note about them, as the bytes of one safetensors file."""

import json
from collections.abc import Mapping
from typing import Any

import torch
from safetensors.torch import load, save
from torch import Tensor


def packed(tensors: Mapping[str, Tensor], note: Any) -> bytes:
    """The `note` is anything that JSON holds. It is a tensor, since bytes give up no metadata."""
    text = torch.tensor([*json.dumps(note).encode()], dtype=torch.uint8)
    return save({key: t.detach().cpu().contiguous() for key, t in tensors.items()} | {"note": text})


def unpacked(data: bytes) -> tuple[dict[str, Tensor], Any]:
    tensors = load(data)
    return tensors, json.loads(bytes(tensors.pop("note")))

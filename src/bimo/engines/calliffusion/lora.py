"""What one-shot learning leaves: low-rank changes to the attention projections (LoRA), by peft."""

from copy import deepcopy
from dataclasses import dataclass

import torch
from torch import Tensor

from bimo.engines.calliffusion.model import Denoiser
from bimo.engines.packing import packed, unpacked

RANK = 4
ATTENTION = ["to_q", "to_k", "to_v", "to_out.0"]
BESIDE = ["time_emb_proj", "conv1", "conv2"]  # a compact model has little attention to adapt


def with_lora(model: Denoiser) -> Denoiser:
    """A frozen copy with new low-rank layers, which alone are trained and at first do nothing."""
    from peft import LoraConfig, inject_adapter_in_model

    targets = ATTENTION + BESIDE * model.shape.compact
    copy = deepcopy(model).requires_grad_(False)
    inject_adapter_in_model(LoraConfig(r=RANK, lora_alpha=RANK, target_modules=targets), copy)
    return copy


def lora_weights(model: Denoiser) -> dict[str, Tensor]:
    return {name: weight for name, weight in model.named_parameters() if "lora_" in name}


@dataclass(frozen=True)
class Adapter:
    """The `chars` that were taught, and the name of their samples' `master` if it was given."""

    tensors: dict[str, Tensor]
    chars: str
    master: str

    def applied_to(self, model: Denoiser) -> Denoiser:
        with torch.random.fork_rng([]):
            adapted = with_lora(model).requires_grad_(False)
        for name, weight in lora_weights(adapted).items():
            weight.copy_(self.tensors[name])
        return adapted.eval()

    def packed(self) -> bytes:
        return packed(self.tensors, [self.chars, self.master])

    @classmethod
    def unpacked(cls, weights: bytes) -> Adapter:
        tensors, (chars, master) = unpacked(weights)
        return cls(tensors, chars, master)

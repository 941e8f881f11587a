"""The base model's file, and a hand as its difference from the base."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load, load_file, save, save_file
from torch import Tensor

from bimo.engines.brush.model import Brush, Widths
from bimo.files import replacing

BASE = Path(__file__).with_name("data") / "base.safetensors"
COARSENESS = 0.7  # a large layer's changes are rounded to this many of their standard deviations


@dataclass
class Hand:
    """A model, the `row` of its codes to draw with, and a correction to the weights it plans."""

    brush: Brush
    row: int
    gain: float = 0.0


def save_base(brush: Brush, path: Path) -> None:
    """Half precision, with what is needed to build the model again."""
    tensors = {key: value.half().contiguous() for key, value in brush.state_dict().items()}
    config = json.dumps({"widths": asdict(brush.widths), "hands": brush.hands})
    with replacing(path) as draft:
        save_file(tensors, draft, {"config": config})


def load_base(path: Path = BASE) -> Brush:
    with safe_open(path, "pt") as file:
        config = json.loads(file.metadata()["config"])
    with torch.random.fork_rng([]):
        brush = Brush(Widths(**config["widths"]), config["hands"])
    brush.load_state_dict(load_file(path))
    return brush


def pack(hand: Hand, base: Brush) -> bytes:
    """Each changed layer as whole steps from the base, which deflate to about three bits each."""
    tensors = {"row": torch.tensor(hand.row), "gain": torch.tensor(hand.gain)}
    before = _drawing_weights(base)
    for key, weight in _drawing_weights(hand.brush).items():
        change = weight.cpu() - before[key].cpu()
        if change.any():
            step = max(change.abs().max() / 127, COARSENESS * change.std() * (change.ndim == 4))
            tensors[f"step/{key}"] = step
            tensors[f"steps/{key}"] = (change / step).round().char().contiguous()
    return save(tensors)


def unpack(data: bytes, base: Brush) -> Hand:
    """Turn `base`, in place, into the hand that was packed."""
    tensors = load(data)
    for key, weight in _drawing_weights(base).items():
        if f"step/{key}" in tensors:
            weight += tensors[f"steps/{key}"] * tensors[f"step/{key}"]
    return Hand(base, int(tensors["row"]), float(tensors["gain"]))


def blended(first: Hand, second: Hand, share: float) -> Hand:
    """Move `first`, in place. Hands stay near one base, so what lies between two is a hand too."""
    theirs = _drawing_weights(second.brush)
    for key, weight in _drawing_weights(first.brush).items():
        if key.endswith(".codes"):
            weight[first.row].lerp_(theirs[key][second.row], share)
        else:
            weight.lerp_(theirs[key], share)
    return Hand(first.brush, first.row, first.gain + share * (second.gain - first.gain))


def _drawing_weights(brush: Brush) -> dict[str, Tensor]:
    return {k: v for k, v in brush.state_dict().items() if k.startswith(("planner.", "inker."))}

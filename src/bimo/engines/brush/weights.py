"""The base model's file, and a hand as its difference from the base."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load, load_file, save
from torch import Tensor

from bimo.engines.brush.model import Brush, Widths
from bimo.engines.packing import restore, rounded
from bimo.files import replacing

BASE = Path(__file__).with_name("data") / "base.safetensors"
COARSENESS = 0.7  # a large layer's changes are rounded to this many of their standard deviations


@dataclass
class Hand:
    """A model, and the `row` of its codes to draw with."""

    brush: Brush
    row: int
    gain: float = 0.0  # a correction to the weights that it plans
    swing: float = 0.08  # the standard deviation of real weights from those
    misfit: float = 0.4  # how far its sketches depart from the printed strokes
    tightness: float = 0.0  # a correction to the layouts that it plans
    dryness: float = 0.0  # the chance that a long stroke runs dry
    sketches: bool = False
    knows_forms: bool = False  # whether it was learned from cursive or seal forms, and not Kai's


_MEASURES = "gain", "swing", "misfit", "tightness", "dryness"
_FLAGS = "sketches", "knows_forms"


def save_base(brush: Brush, path: Path) -> None:
    """A byte for each weight, but two for the aligner's, which the check reads on their own."""
    state = brush.state_dict()
    exact = {k: v.half().contiguous() for k, v in state.items() if k.startswith("aligner.")}
    tensors = rounded({k: v for k, v in state.items() if k not in exact}) | exact
    config = json.dumps({"widths": asdict(brush.widths), "hands": brush.hands})
    with replacing(path) as draft:
        draft.write_bytes(save(tensors, {"config": config}))


def load_base(path: Path = BASE) -> Brush:
    with safe_open(path, "pt") as file:
        config = json.loads(file.metadata()["config"])
    with torch.random.fork_rng([]):
        brush = Brush(Widths(**config["widths"]), config["hands"])
    restore(brush, load_file(path))
    return brush


def pack(hand: Hand, base: Brush) -> bytes:
    """Each changed layer as whole steps from the base, which deflate to about three bits each."""
    tensors = {key: torch.tensor(getattr(hand, key)) for key in ("row", *_MEASURES, *_FLAGS)}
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
    row = range(len(base.hands))[int(tensors["row"])]
    measures = {key: float(tensors[key]) for key in _MEASURES}
    sketches, knows_forms = (bool(tensors[key]) for key in _FLAGS)
    return Hand(base, row, **measures, sketches=sketches, knows_forms=knows_forms)


def blended(first: Hand, second: Hand, share: float) -> Hand:
    """Move `first`, in place. Hands stay near one base, so what lies between two is a hand too."""
    theirs = _drawing_weights(second.brush)
    for key, weight in _drawing_weights(first.brush).items():
        if key.endswith(".codes"):
            weight[first.row].lerp_(theirs[key][second.row], share)
        else:
            weight.lerp_(theirs[key], share)
    measures = {k: (1 - share) * getattr(first, k) + share * getattr(second, k) for k in _MEASURES}
    return replace(second if share > 0.5 else first, brush=first.brush, row=first.row, **measures)


def _drawing_weights(brush: Brush) -> dict[str, Tensor]:
    parts = "planner.", "sketcher.", "inker."
    return {key: value for key, value in brush.state_dict().items() if key.startswith(parts)}

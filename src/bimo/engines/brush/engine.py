"""The brush engine's side of `bimo.engines.Engine`. Only learning pays for importing Accelerate."""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

from bimo.engines import Learned
from bimo.engines.brush.drawing import BrushWriter
from bimo.engines.brush.weights import BASE, load_base, pack, unpack
from bimo.glyph.forms import Forms
from bimo.samples.sample import Sample
from bimo.training.compute import best_device


@cache
def base_id() -> str:
    return sha256(BASE.read_bytes()).hexdigest()


def learn(
    samples: Sequence[Sample], held_out: Sequence[Sample], forms: Forms, seed: int
) -> Learned:
    from bimo.engines.brush.adapting import adapt

    hand, trials = adapt(load_base(), samples, held_out, forms, seed)
    return Learned(pack(hand, load_base()), trials)


def writer(weights: bytes) -> BrushWriter:
    hand = unpack(weights, load_base())
    hand.brush.to(best_device())
    return BrushWriter(hand)


def train(data: Path, folder: Path, preset: str, seed: int) -> Path:
    from bimo.engines.brush.pretraining import pretrain

    return pretrain(data, folder, preset, seed)

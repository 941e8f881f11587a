"""An engine learns a hand and draws in it. Nothing else in the package knows which one ran."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

import numpy as np
from numpy.typing import NDArray

from bimo.errors import unknown
from bimo.glyph.forms import Forms
from bimo.samples.sample import Sample

NAMES = ("brush",)

Field = NDArray[np.float32]
"""A glyph on its em square, positive where there is ink."""


@dataclass(frozen=True)
class Request:
    """A character to draw. `variant` 0 is the likeliest drawing; each other number is another."""

    char: str
    variant: int = 0


@dataclass(frozen=True)
class Learned:
    """A hand's `weights` as safetensors, and held-out samples as drawn before it saw them."""

    weights: bytes
    trials: list[Field]


class Writer(Protocol):
    def draw(self, requests: Sequence[Request], forms: Forms, weight: float = 1) -> list[Field]:
        """Draw a batch, with strokes `weight` times as wide as the hand's. Threads may share it."""


class Engine(Protocol):
    """What the module `bimo.engines.<name>.engine` provides."""

    def base_id(self) -> str:
        """A hash of the pretrained model. Weights fit only the base that they were learned on."""

    def learn(
        self, samples: Sequence[Sample], held_out: Sequence[Sample], forms: Forms, seed: int
    ) -> Learned:
        """Learn from `samples`, draw `held_out`, and then learn from those too."""

    def writer(self, weights: bytes) -> Writer:
        """Get ready to draw the hand that `learn` gave these weights for."""

    def train(self, data: Path, folder: Path, preset: str, seed: int) -> Path:
        """Train a base model in `folder`, resuming what is there, and return its file."""


def load_engine(name: str) -> Engine:
    """Import an engine, and torch with it."""
    if name not in NAMES:
        raise unknown("engine", name, NAMES)
    return cast(Engine, import_module(f"bimo.engines.{name}.engine"))

"""A trained recogniser, and its file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import file_digest
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import Tensor

from bimo.errors import BimoError
from bimo.evaluation.cache import Lacking, recogniser_path
from bimo.evaluation.recogniser.network import ResNet18, framed
from bimo.files import PathLike, replacing
from bimo.glyph.ink import Ink
from bimo.training.compute import best_device, in_parallel

BATCH = 128


class Label(NamedTuple):
    char: str
    script: str


Reading = tuple[Label, Label]
"""What a glyph is, and what it was read as."""


@dataclass(frozen=True)
class Accuracy:
    """The shares of so many `glyphs` whose `script` and `character` were read rightly."""

    glyphs: int
    script: float
    character: float


def accuracy(readings: Sequence[Reading]) -> Accuracy | None:
    if not readings:
        return None
    char, script = np.mean([(a.char == b.char, a.script == b.script) for a, b in readings], axis=0)
    return Accuracy(len(readings), float(script), float(char))


@dataclass
class Recogniser:
    """`held_out` are its readings of real glyphs that it was not fitted to."""

    network: ResNet18
    chars: str
    scripts: list[str]
    held_out: list[Reading]
    digest: str = ""

    def read(self, inks: Sequence[Ink]) -> list[Label]:
        """The likeliest character, among all that it knows, and script of each glyph."""
        if not inks:
            return []
        return self.read_framed(torch.from_numpy(np.stack([framed(ink) for ink in inks])))

    def read_framed(self, images: Tensor) -> list[Label]:
        self.network.eval()
        best = in_parallel(self._likeliest, images.split(BATCH))
        return [self.label(*row) for rows in best for row in rows.tolist()]

    def label(self, char: int, script: int) -> Label:
        return Label(self.chars[char], self.scripts[script])

    @torch.inference_mode()
    def _likeliest(self, images: Tensor) -> Tensor:
        heads = self.network(images.to(self.network.neck.weight.device)[:, None] / 255)
        return torch.stack([logits.argmax(1) for logits in heads], 1)


def save_recogniser(recogniser: Recogniser, path: Path) -> None:
    tensors = {key: value.contiguous() for key, value in recogniser.network.state_dict().items()}
    config = {key: getattr(recogniser, key) for key in ("chars", "scripts", "held_out")}
    with replacing(path) as draft:
        draft.write_bytes(save(tensors, {"recogniser": json.dumps(config)}))


def load_recogniser(chosen: PathLike | None = None) -> Recogniser:
    """From a file, or else from the cache folder."""
    if not (path := recogniser_path(chosen)).exists():
        if chosen is not None:
            raise BimoError(f"There is no file {path}.")
        raise Lacking("There is no recogniser yet. Train one with: bimo recogniser CORPUS")
    try:
        with safe_open(path, "pt") as file:
            config = json.loads(file.metadata()["recogniser"])
        with torch.random.fork_rng([]):
            network = ResNet18(len(config["chars"]), len(config["scripts"]))
        network.load_state_dict(load_file(path))
        held_out = [(Label(*real), Label(*read)) for real, read in config["held_out"]]
    except (OSError, SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise BimoError(f"{path} is not a recogniser that `bimo recogniser` wrote.") from error
    with path.open("rb") as data:
        digest = file_digest(data, "sha256").hexdigest()[:12]
    network.to(best_device())
    return Recogniser(network, config["chars"], config["scripts"], held_out, digest)

"""A checkpoint: the denoiser, and what it was taught."""

import gzip
import os
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError

from bimo.engines.calliffusion.model import Denoiser, Shape
from bimo.engines.calliffusion.posture import Posture
from bimo.engines.packing import packed, restore, rounded, unpacked
from bimo.errors import BimoError
from bimo.files import replacing

BASE = Path(__file__).with_name("data") / "base.safetensors.gz"


@dataclass
class Checkpoint:
    """`hands` has each style's script. `lacks` has the `chars` that a script had no glyph of."""

    model: Denoiser
    chars: str
    hands: dict[str, str]
    lacks: dict[str, str]
    postures: dict[str, Posture]


def checkpoint_path() -> Path:
    """The shipped checkpoint, unless BIMO_CALLIFFUSION names one from `bimo train`."""
    return Path(os.environ.get("BIMO_CALLIFFUSION") or BASE)


def save_checkpoint(checkpoint: Checkpoint, path: Path) -> None:
    """Gzipped safetensors. Each row of a layer is rounded to whole steps, of about six bits."""
    tensors = rounded(checkpoint.model.state_dict(), 1 / 16)
    config = vars(checkpoint) | {"model": asdict(checkpoint.model.shape)}
    with replacing(path) as draft:
        draft.write_bytes(gzip.compress(packed(tensors, config), mtime=0))


def load_checkpoint(path: Path) -> Checkpoint:
    try:
        tensors, config = unpacked(gzip.decompress(path.read_bytes()))
        with torch.random.fork_rng([]):
            model = Denoiser(Shape(**config.pop("model")))
        restore(model, tensors)
        postures = {hand: Posture(*values) for hand, values in config.pop("postures").items()}
        return Checkpoint(model.eval(), postures=postures, **config)
    except (gzip.BadGzipFile, EOFError, zlib.error, SafetensorError, KeyError) as error:
        raise BimoError(f"{path} is not a Calliffusion checkpoint, or is damaged.") from error

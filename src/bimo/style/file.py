"""The style file: a zip of JSON, images and safetensors. docs/styles.md gives the format."""

import json
import zlib
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import numpy as np
from PIL import Image

from bimo.errors import BimoError
from bimo.files import replacing
from bimo.glyph.face import Face
from bimo.glyph.ink import Ink
from bimo.samples.sample import Sample

VERSION = 1
LARGEST_UNPACKED = 1_000_000_000


@dataclass
class Style:
    """A hand. Its `weights` are a cache of what the engine learns from its `samples` on `base`."""

    name: str
    engine: str
    base: str
    weights: bytes = field(repr=False)
    script: str = "regular"
    region: str = "taiwan"  # whose forms the samples were compared with
    seed: int = 0
    samples: list[Sample] = field(default_factory=list, repr=False)
    forms: Face | None = None


_PLAIN = {"name": str, "engine": str, "base": str, "script": str, "region": str, "seed": int}


def save_style(style: Style, path: Path) -> None:
    """Write the file whole, or leave what was there."""
    members = {"weights.safetensors": style.weights}
    index = {"format": "bimo style", "version": VERSION} | {k: getattr(style, k) for k in _PLAIN}
    index["samples"] = [
        {"char": s.char, "source": s.source, "doubtful": s.doubtful} for s in style.samples
    ]
    members |= {f"samples/{n}.png": _png(s.ink) for n, s in enumerate(style.samples)}
    if style.forms:
        index["forms"], members["forms"] = style.forms.name, style.forms.data
    with replacing(path) as draft, ZipFile(draft, "w") as archive:
        for name, data in ({"style.json": json.dumps(index, indent=1).encode()} | members).items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)  # undated, so that runs repeat


def load_style(path: Path) -> Style:
    try:
        with ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise BimoError(f"{path} unpacks to more than the limit of 1 GB.")
            return _read(archive, path)
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise BimoError(f"Cannot read the style {path}: {error.strerror}.") from error
    except (BadZipFile, zlib.error, OSError, EOFError, RuntimeError, *_MALFORMED) as error:
        raise BimoError(f"{path} is not a style file, or is damaged.") from error


_MALFORMED = (KeyError, TypeError, ValueError, Image.DecompressionBombError)


def _read(archive: ZipFile, path: Path) -> Style:
    index = json.loads(archive.read("style.json"))
    if index["version"] > VERSION:
        raise BimoError(f"{path} was made by a newer bimo (format {index['version']}). Upgrade.")
    samples = [
        Sample(
            chr(ord(s["char"])), _ink(archive.read(f"samples/{n}.png")), s["source"], s["doubtful"]
        )
        for n, s in enumerate(index["samples"])
    ]
    return Style(
        **{key: kind(index[key]) for key, kind in _PLAIN.items()},
        weights=archive.read("weights.safetensors"),
        samples=samples,
        forms=Face(archive.read("forms"), index["forms"]) if "forms" in index else None,
    )


def _png(ink: Ink) -> bytes:
    Image.fromarray(255 - ink).save(buffer := BytesIO(), "PNG", compress_level=3)
    return buffer.getvalue()


def _ink(png: bytes) -> Ink:
    return 255 - np.asarray(Image.open(BytesIO(png), formats=["PNG"]).convert("L"))

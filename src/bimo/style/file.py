"""The style file: a zip of JSON, images and safetensors. docs/style-format.md gives the format."""

import json
import zlib
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import numpy as np
from PIL import Image

from bimo.errors import BimoError
from bimo.files import replacing
from bimo.glyph.face import Face
from bimo.glyph.ink import Ink
from bimo.output.gaps.original import Original
from bimo.samples.sample import Sample
from bimo.style.decisions import Decision

FORMAT, VERSION = "bimo style", 1
LARGEST_SAMPLE = 2048  # pixels a side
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
    original: Original | None = None  # the font that it was learned from, whose gaps it fills
    decisions: dict[str, Decision] = field(default_factory=dict, repr=False)


_PLAIN = {"name": str, "engine": str, "base": str, "script": str, "region": str, "seed": int}


def save_style(style: Style, path: Path) -> None:
    """Write the file whole, or leave what was there."""
    members = {"weights.safetensors": style.weights}
    index = {"format": FORMAT, "version": VERSION} | {k: getattr(style, k) for k in _PLAIN}
    index["samples"] = [
        {"char": s.char, "source": s.source, "doubtful": s.doubtful} for s in style.samples
    ]
    members |= {f"samples/{n}.png": _png(s.ink) for n, s in enumerate(style.samples)}
    if style.forms:
        index["forms"], members["forms"] = style.forms.name, style.forms.data
    if style.original:
        index["original"], members["original"] = style.original.name, style.original.data
    if sum(map(len, members.values())) > LARGEST_UNPACKED:
        raise BimoError(f"{path} would hold more than the limit of 1 GB. Give fewer samples.")
    with replacing(path) as draft, ZipFile(draft, "w") as archive:
        for name, data in ({"style.json": json.dumps(index, indent=1).encode()} | members).items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)  # undated, so that runs repeat


def load_style(path: Path) -> Style:
    """Every member has a checksum, so a file that loads is the file that was saved."""
    try:
        with ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise BimoError(f"{path} unpacks to more than the limit of 1 GB.")
            if any(m.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for m in archive.infolist()):
                raise BadZipFile("other methods unpack without a bound")
            return _read(archive, path)
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise BimoError(f"Cannot read the style {path}: {error.strerror}.") from error
    except (BadZipFile, zlib.error, OSError, EOFError, RuntimeError, *_MALFORMED) as error:
        raise BimoError(f"{path} is not a style file, or is damaged.") from error


_MALFORMED = (
    KeyError,
    TypeError,
    ValueError,
    OverflowError,
    SyntaxError,
    Image.DecompressionBombError,
)


def _read(archive: ZipFile, path: Path) -> Style:
    def member(name: str) -> bytes:
        with archive.open(name) as file:
            return file.read(archive.getinfo(name).file_size + 1)

    index = json.loads(member("style.json"))
    if index["format"] != FORMAT:
        raise ValueError(index["format"])
    if index["version"] > VERSION:
        raise BimoError(f"{path} was made by a newer bimo (format {index['version']}). Upgrade.")
    style = Style(
        **{key: kind(index[key]) for key, kind in _PLAIN.items()},
        weights=member("weights.safetensors"),
    )
    for n, entry in enumerate(index["samples"]):
        char, ink = chr(ord(entry["char"])), _ink(member(f"samples/{n}.png"))
        style.samples.append(Sample(char, ink, str(entry["source"]), bool(entry["doubtful"])))
    if "forms" in index:
        style.forms = Face(member("forms"), str(index["forms"]))
    if "original" in index:
        style.original = Original(str(index["original"]), member("original"))
    return style


def _png(ink: Ink) -> bytes:
    Image.fromarray(255 - ink).save(buffer := BytesIO(), "PNG", compress_level=3)
    return buffer.getvalue()


def _ink(png: bytes) -> Ink:
    image = Image.open(BytesIO(png), formats=["PNG"])
    if max(image.size) > LARGEST_SAMPLE:
        raise ValueError(image.size)
    return 255 - np.asarray(image.convert("L"))

"""The style file: a zip of JSON, images and safetensors. docs/style-format.md gives the format."""

import json
import zlib
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager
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
from bimo.style.decisions import Decision, Record, decision_of, stamp

FORMAT, VERSION = "bimo style", 1
LARGEST_SAMPLE = 2048  # pixels a side
LARGEST_SIZE = 1000  # boxes
LARGEST_UNPACKED = 1_000_000_000
LONGEST_WAIT = 120  # seconds, for another writer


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
    preset: str = ""  # of learning, for an engine that has several
    master: str = ""  # whose hand the samples are, for an engine that takes prompts


_PLAIN = {"name": str, "engine": str, "base": str, "script": str, "region": str, "seed": int}


def save_style(style: Style, path: Path, new: bool = False) -> None:
    """Write the file whole, or leave what was there. A `new` one never replaces another."""
    members = {"weights.safetensors": style.weights}
    index: Record = {"format": FORMAT, "version": VERSION} | {k: getattr(style, k) for k in _PLAIN}
    index |= {key: value for key in ("preset", "master") if (value := getattr(style, key))}
    index["samples"] = [
        {"char": s.char, "source": s.source, "doubtful": s.doubtful, "size": float(s.size)}
        for s in style.samples
    ]
    members |= {f"samples/{n}.png": png_of(s.ink) for n, s in enumerate(style.samples)}
    if style.forms:
        index["forms"], members["forms"] = style.forms.name, style.forms.data
    if style.original:
        index["original"], members["original"] = style.original.name, style.original.data
    for char, decision in style.decisions.items():
        _enter(char, decision, index, members)
    _write(index, members, path, new)


def load_style(path: Path) -> Style:
    """Every member has a checksum, so a file that loads is the file that was saved."""
    with _opened(path) as (index, member, _):
        style = Style(
            **{key: kind(index[key]) for key, kind in _PLAIN.items()},
            preset=str(index.get("preset", "")),
            master=str(index.get("master", "")),
            weights=member("weights.safetensors"),
            decisions=_decisions(index, member),
        )
        for n, entry in enumerate(index["samples"]):
            char, ink = chr(ord(entry["char"])), _ink(member(f"samples/{n}.png"))
            if not 0 <= (size := float(entry.get("size", 0))) < LARGEST_SIZE:
                raise ValueError(size)
            style.samples.append(
                Sample(char, ink, str(entry["source"]), bool(entry["doubtful"]), size)
            )
        if "forms" in index:
            style.forms = Face(member("forms"), str(index["forms"]))
        if "original" in index:
            style.original = Original(str(index["original"]), member("original"))
        return style


def load_decisions(path: Path) -> dict[str, Decision]:
    """The decisions alone, which are quicker to read than the samples."""
    with _opened(path) as (index, member, _):
        return _decisions(index, member)


def save_decisions(
    path: Path, changes: Mapping[str, Decision | None], seen: Mapping[str, str]
) -> None:
    """Change some decisions, or with None take them back, and leave the rest as they are now.

    `seen` is the `stamp` that each had when its change was made. If one differs, nothing is saved.
    """
    with locked(path):
        with _opened(path) as (index, member, names):
            members = {name: member(name) for name in names if name != "style.json"}
            now = _decisions(index, member, only=changes)
        if changed := [char for char in changes if stamp(now.get(char)) != seen[char]]:
            raise BimoError(f"{''.join(changed)} was changed elsewhere meanwhile. Look again.")
        for char, decision in changes.items():
            _enter(char, decision, index, members)
        _write(index, members, path.resolve())


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold this from reading a style file to writing it back. Readers need no lock."""
    from filelock import FileLock, Timeout

    real = path.resolve()
    try:
        with FileLock(real.with_name(f".{real.name}.lock"), LONGEST_WAIT):
            yield
    except Timeout as error:
        raise BimoError(f"Another program is still writing {path}. Try again.") from error


def _enter(char: str, decision: Decision | None, index: Record, members: dict[str, bytes]) -> None:
    name, entries = _member_name(char), index.setdefault("decisions", {})
    entries.pop(char, None)
    for suffix in (".json", ".png"):
        members.pop(name + suffix, None)
    if decision:
        entries[char] = {"image": decision.image is not None}
        members[f"{name}.json"] = json.dumps(decision.record(), separators=(",", ":")).encode()
        if decision.image is not None:
            members[f"{name}.png"] = png_of(decision.image)


def _decisions(
    index: Record, member: Callable[[str], bytes], only: Container[str] | None = None
) -> dict[str, Decision]:
    found = {}
    for char, entry in dict(index.get("decisions", {})).items():
        if only is None or char in only:
            name = _member_name(char)
            image = _ink(member(f"{name}.png")) if entry["image"] else None
            found[char] = decision_of(char, json.loads(member(f"{name}.json")), image)
    return found


def _member_name(char: str) -> str:
    return f"decisions/{ord(char):04X}"


def _write(index: Record, members: dict[str, bytes], path: Path, new: bool = False) -> None:
    if sum(map(len, members.values())) > LARGEST_UNPACKED:
        raise BimoError(f"{path} would hold more than the limit of 1 GB. Give fewer samples.")
    with replacing(path, new) as draft, ZipFile(draft, "w") as archive:
        for name, data in ({"style.json": json.dumps(index, indent=1).encode()} | members).items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)  # undated, so that runs repeat


@contextmanager
def _opened(path: Path) -> Iterator[tuple[Record, Callable[[str], bytes], list[str]]]:
    """The index, a reader of members, and their names. What fails in the block is damage."""

    def member(name: str) -> bytes:
        with archive.open(name) as file:
            return file.read(archive.getinfo(name).file_size + 1)

    try:
        with ZipFile(path) as archive:
            if sum(m.file_size for m in archive.infolist()) > LARGEST_UNPACKED:
                raise BimoError(f"{path} unpacks to more than the limit of 1 GB.")
            if any(m.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for m in archive.infolist()):
                raise BadZipFile("other methods unpack without a bound")
            index = json.loads(member("style.json"))
            if index["format"] != FORMAT:
                raise ValueError(index["format"])
            if (version := index["version"]) > VERSION:
                raise BimoError(f"{path} was made by a newer bimo (format {version}). Upgrade.")
            yield index, member, archive.namelist()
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


def png_of(ink: Ink) -> bytes:
    """Dark on light."""
    Image.fromarray(255 - ink).save(buffer := BytesIO(), "PNG", compress_level=3)
    return buffer.getvalue()


def _ink(png: bytes) -> Ink:
    image = Image.open(BytesIO(png), formats=["PNG"])
    if max(image.size) > LARGEST_SAMPLE:
        raise ValueError(image.size)
    return 255 - np.asarray(image.convert("L"))

"""The methods that are compared. A row's name says how its glyphs are made."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from bimo.evaluation.overlap import SIDE
from bimo.files import replacing
from bimo.glyph.forms import Forms
from bimo.glyph.ink import grown
from bimo.text.charsets import is_han

SOURCES = {"source": 0, "source-thickened": 5}  # pixels added on each side, to an em of SIDE
ON_EVERY_STYLE = (
    *SOURCES,
    *(f"brush-{shots}" for shots in (1, 10, 100, 200)),
    *(f"zigan-{shots}" for shots in (100, 200)),
)
ON_ONE_STYLE = tuple(
    f"zigan-100-{preset}"
    for preset in (
        "no-style",
        "no-alignment",
        "no-cam",
        "no-layout",
        "pix2pix",
        "zi2zi",
        "cyclegan",
    )
)
ROWS = (*ON_EVERY_STYLE, *ON_ONE_STYLE)
THE_ONE_STYLE = "yan-zhenqing"


@dataclass(frozen=True)
class Method:
    engine: str
    shots: int
    preset: str | None


def method_of(row: str) -> Method | None:
    """From a name that reads ENGINE-SHOTS or ENGINE-SHOTS-PRESET."""
    if not (parts := re.fullmatch(r"([a-z]+)-([0-9]+)(?:-([\w-]+))?", row)):
        return None
    usual = "small" if parts[1] == "zigan" else None  # the same row with a GPU and without
    return Method(parts[1], int(parts[2]), parts[3] or usual)


def in_order(rows: Iterable[str]) -> list[str]:
    """Each once: the usual rows as they are listed, and then any others."""
    present = set(rows)
    return [row for row in ROWS if row in present] + sorted(present - set(ROWS))


def write_source(chars: Iterable[str], reach: int, folder: Path) -> None:
    """The printed Kai that `brush` starts from, with strokes `reach` pixels wider on each side."""
    forms = Forms()
    for char in chars:
        if char in forms:
            name = char if is_han(char) else f"U+{ord(char):04X}"
            with replacing(folder / f"{name}.png") as draft:
                ink = grown(np.pad(forms.form(char, SIDE), reach), reach)
                Image.fromarray(~ink).save(draft, compress_level=2)

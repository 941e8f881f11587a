"""Draw the pictures of styles and fonts in the docs.

python scripts/make_specimens.py [CAO_QUAN.style [OTHER.style...]]
"""

import random
import sys
from pathlib import Path

import numpy as np
from PIL import Image

import bimo
from bimo.glyph.ink import Ink
from bimo.glyph.raster import rasterise
from bimo.style.scribe import Scribe
from bimo.text.charsets import charset

IMAGES = Path(__file__).parents[1] / "docs/images"


def row(style: str, text: str, size: int, region: str = "mainland") -> Ink:
    glyphs = Scribe(style, region, specimens=False).draw(text)
    return np.hstack([rasterise(glyph.outline.placed(size), size, size) for glyph in glyphs])


def save(name: str, rows: list[Ink]) -> None:
    page = Image.fromarray(255 - np.pad(np.vstack(rows), 16))
    page.quantize(8).save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    chars = "".join(random.Random(0).sample(charset("standard")[:3500], 36))
    names = {style.name: style.chinese.ljust(4, "\u3000") for style in bimo.styles()}
    save("styles", [row(name, label + chars[:12], 72) for name, label in names.items()])
    save("regions", [row("柳公权", "草这骨角，。", 110, r) for r in ("mainland", "taiwan")])
    if sys.argv[1:]:
        save("cao-quan", [row(sys.argv[1], chars[n : n + 12], 96) for n in (0, 12, 24)])
    if others := sys.argv[2:]:
        lacking = {c for style in others for c in Scribe(style, "mainland").missing(chars)}
        known = [char for char in chars if char not in lacking]
        save("learned", [row(style, "".join(known[:12]), 96) for style in others])

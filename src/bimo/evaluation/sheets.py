"""Pictures that set glyphs side by side."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bimo.evaluation.overlap import overlap, squared
from bimo.evaluation.reading import Glyphs
from bimo.files import replacing
from bimo.glyph.ink import Ink, resized
from bimo.samples.fonts import spread

GREY, RED, BLUE = "#666666", "#c8372d", "#3474b8"
CELL, LABELS, COLUMNS, BLOCKS = 104, 190, 12, 4


class Sheet:
    """White paper, to put glyphs and Latin words on."""

    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGB", (width, height), "white")
        self.pen = ImageDraw.Draw(self.image)

    def glyph(self, square: Ink, x: int, y: int, side: int, colour: str = "black") -> None:
        self.image.paste(colour, (x, y), Image.fromarray(resized(square, side)))

    def words(self, text: str, x: float, y: float, size: int = 16, colour: str = "black") -> None:
        """From `x`, and centred on `y`."""
        self.pen.text((x, y), text, colour, ImageFont.load_default(size), "lm")

    def save(self, path: Path) -> None:
        with replacing(path) as draft:
            self.image.quantize(64, Image.Quantize.FASTOCTREE).save(draft, "PNG", optimize=True)


def comparison(drawn: Glyphs, truth: Glyphs) -> Sheet:
    """Drawn over real glyphs and their overlap, at even steps from the best IoU to the worst."""
    ious = {c: overlap([drawn[c]], [truth[c]]).iou if c in drawn else -1 for c in truth}
    chars = spread(sorted(ious, key=lambda char: -ious[char]), COLUMNS * BLOCKS)
    blocks, height, side = -(-len(chars) // COLUMNS), 3 * CELL + 44, CELL - 12
    sheet = Sheet(CELL * (1 + min(COLUMNS, len(chars))), blocks * height + 12)
    for n, char in enumerate(chars):
        x, y = CELL * (1 + n % COLUMNS), 12 + height * (n // COLUMNS)
        if n % COLUMNS == 0:
            labels = [("drawn", RED), ("real", BLUE), ("both", "black")]
            for row, (label, colour) in enumerate(labels):
                sheet.words(label, 16, y + row * CELL + side / 2, colour=colour)
        real = squared(truth[char])
        sheet.glyph(real, x, y + CELL, side)
        if char not in drawn:
            sheet.words("missing", x + 18, y + side / 2, colour=RED)
            continue
        sheet.glyph(ours := squared(drawn[char]), x, y, side)
        for square, colour in ((real, BLUE), (ours, RED), (np.minimum(ours, real), "black")):
            sheet.glyph(square, x, y + 2 * CELL, side, colour)
        sheet.words(f"IoU {ious[char]:.2f}", x + 18, y + 3 * CELL + 2, 14, GREY)
    return sheet


def rows_of(rows: Mapping[str, Sequence[tuple[Ink, bool]]]) -> Sheet:
    """A row of glyphs for each label. Each comes with whether it is right, and is red if not."""
    sheet = Sheet(LABELS + CELL * max(map(len, rows.values())), CELL * len(rows) + 12)
    for row, (label, glyphs) in enumerate(rows.items()):
        sheet.words(label, 12, (row + 0.5) * CELL + 6, 14)
        for n, (ink, right) in enumerate(glyphs):
            colour = "black" if right else RED
            sheet.glyph(squared(ink), LABELS + n * CELL, 12 + row * CELL, CELL - 12, colour)
    return sheet

"""bimo write."""

import re
from dataclasses import dataclass
from pathlib import Path

from bimo.errors import BimoError
from bimo.files import PathLike, output_path, replacing
from bimo.output.page.scene import Page, Shape, rectangle
from bimo.style.finding import StyleLike
from bimo.style.scribe import Scribe
from bimo.text.reading import read_text
from bimo.text.regions import region_of


@dataclass(frozen=True)
class WriteResult:
    """The work's file, and the `count` of characters in it."""

    path: Path
    count: int


def write(
    text: str | None,
    style: StyleLike,
    output: PathLike,
    *,
    file: PathLike | None = None,
    encoding: str | None = None,
    region: str | None = None,
    forms: PathLike | None = None,
    seed: int = 0,
    weight: float = 1.0,
) -> WriteResult:
    """Write a text in columns from right to left, as a PNG, SVG or PDF."""
    path = output_path(output, (".png", ".svg", ".pdf"))
    text = read_text(file, encoding) if file else text or ""
    if not (lines := re.findall(r"\w+", text)):
        raise BimoError("The text has no characters to draw.")
    scribe = Scribe(style, region_of(text, region), forms=forms, seed=seed, weight=weight)
    glyphs = iter(scribe.draw("".join(lines), vertical=True))
    width, height = 1.25 * len(lines) + 1.35, 1.1 * max(map(len, lines)) + 1.9
    shapes = [Shape(rectangle(0, 0, width, height), (244, 236, 218), grain=1.5)]
    for column, line in enumerate(lines):
        for row, char in enumerate(line):
            at = width - 1.8 - 1.25 * column, 1 + 1.1 * row
            shapes.append(Shape(next(glyphs).outline, (26, 24, 22), *at, label=char))
    page = Page(width, height, shapes).scaled(297 / max(width, height))
    with replacing(path) as draft:
        if path.suffix.lower() == ".pdf":
            from bimo.output.page.pdf import save_pdf

            save_pdf([page], draft, " ".join(lines))
        elif path.suffix.lower() == ".svg":
            from bimo.output.page.svg import save_svg

            save_svg(page, draft, " ".join(lines))
        else:
            from bimo.output.page.png import save_png

            save_png(page, draft, 200)
    return WriteResult(path, len(shapes) - 1)

"""Papers and inks. Fibres and flecks are shapes, so every format and resolution has them."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from PIL import ImageColor

from bimo.errors import BimoError, unknown
from bimo.glyph.outline import Outline
from bimo.glyph.raster import rasterise
from bimo.output.page.scene import WHITE, Colour, Shape, blobs

BLACK: Colour = (24, 22, 21)
CINNABAR: Colour = (190, 42, 34)
GOLD: Colour = (226, 184, 92)
INKS = {"black": BLACK, "gold": GOLD, "red": CINNABAR, "white": WHITE}


@dataclass(frozen=True)
class Flecks:
    """So many to a square sheet, each up to `size` of its side, and `slim` times as wide."""

    colour: Colour
    count: int
    size: float
    slim: float = 0.7


@dataclass(frozen=True)
class Paper:
    """A `colour`, or None for no paper at all, and the colours that are laid on it."""

    colour: Colour | None
    ink: Colour = BLACK
    seal: Colour = CINNABAR
    grain: float = 0
    flecks: tuple[Flecks, ...] = ()


PAPERS = {
    "rice": Paper(
        (244, 236, 218),
        grain=1.5,
        flecks=(
            Flecks((229, 218, 193), 260, 0.016, 0.02),
            Flecks((250, 245, 233), 200, 0.02, 0.03),
        ),
    ),
    "white": Paper(WHITE),
    "red": Paper(
        (196, 38, 32), seal=(112, 14, 16), grain=2, flecks=(Flecks((222, 160, 72), 260, 0.005),)
    ),
    "rubbing": Paper(
        (30, 29, 28),
        (232, 226, 210),
        (200, 58, 44),
        grain=4,
        flecks=(Flecks((74, 72, 68), 900, 0.003), Flecks((150, 146, 136), 120, 0.0028)),
    ),
    "transparent": Paper(None),
}
_OTHER_NAMES = {"black": "rubbing", "宣纸": "rice", "白": "white", "红": "red", "拓片": "rubbing"}


def find_paper(name: str, ink: str | None = None) -> Paper:
    """A paper by name, with its usual ink or one named as black, gold or #1a2b3c."""
    if not (paper := PAPERS.get(_OTHER_NAMES.get(name.lower(), name.lower()))):
        raise unknown("paper", name, PAPERS)
    if ink is None:
        return paper
    try:
        red, green, blue = (INKS.get(ink.lower()) or ImageColor.getrgb(ink))[:3]
    except ValueError as error:
        raise BimoError(f"{ink!r} is not an ink. Use {', '.join(INKS)} or #rrggbb.") from error
    if paper.colour and np.abs(np.subtract(paper.colour, (red, green, blue))).max() < 32:
        raise BimoError(f"Ink that is {ink} would not show on {name} paper.")
    return replace(paper, ink=(red, green, blue))


def sheet_of(paper: Paper, outline: Outline, random: Generator) -> list[Shape]:
    """A sheet cut to an outline, whose box starts at the origin."""
    if paper.colour is None:
        return []
    flecks = [Shape(_scattered(kind, outline, random), kind.colour) for kind in paper.flecks]
    return [Shape(outline, paper.colour, grain=paper.grain), *flecks]


def _scattered(flecks: Flecks, outline: Outline, random: Generator) -> Outline:
    box = outline.points.max(axis=0)
    count, turns = flecks.count, np.linspace(0, 2 * np.pi, 6, endpoint=False)
    reach = random.uniform(0.6, 1.2, (count, 6))
    x, y = reach * np.cos(turns), flecks.slim * reach * np.sin(turns)
    bent = x + 1j * (y + random.normal(0, 0.25, (count, 1)) * np.cos(turns) ** 2)
    sizes = flecks.size * np.sqrt(box.prod()) * (0.25 + 0.75 * random.random((count, 1)) ** 3)
    spots = bent * sizes * np.exp(2j * np.pi * random.random((count, 1)))
    points = np.stack([spots.real, spots.imag], axis=2) + box * random.random((count, 1, 2))
    zoom = 400 / float(box.max())
    inside = np.pad(rasterise(outline.placed(zoom), 400, 400) == 255, 1)
    columns, rows = np.floor(points * zoom + 1).clip(0, 401).astype(int).transpose(2, 0, 1)
    return blobs(points[inside[rows, columns].all(axis=1)])

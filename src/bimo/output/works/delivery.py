"""From a work in ems to the pages of a file, in millimetres."""

import math
from dataclasses import dataclass

from bimo.errors import BimoError
from bimo.output.page.printing import CENTRE, LEGEND, printed
from bimo.output.page.scene import WHITE, Page, Shape, rectangle
from bimo.output.page.sizes import INCH, LONGEST_SIDE, SHEETS, Size
from bimo.output.page.tiling import tiled
from bimo.output.works.design import Work

SMALLEST_CELL = 12.0  # millimetres, unless a size is given
USUAL_DPI, USUAL_PIXELS, MOST_PIXELS = 200, 40_000_000, 250_000_000


@dataclass(frozen=True)
class Delivery:
    """How large a work is made, by its `size` or its characters' `cell`, and how it is cut up."""

    size: Size | None = None
    cell: float | None = None
    dpi: float | None = None
    pixels: int | None = None
    tile: tuple[float, float] | None = None
    separate: bool = False

    def check(self, suffix: str) -> None:
        """Refuse what cannot be made, before anything is drawn."""
        if self.size and self.cell is not None:
            raise BimoError("Give --size or --cell, not both.")
        if self.dpi is not None and self.pixels is not None:
            raise BimoError("Give --dpi or --pixels, not both.")
        if (self.tile or self.separate) and suffix != ".pdf":
            raise BimoError(
                "--tile and --separate make several pages, so the output must be a PDF."
            )
        if self.tile and not (self.size or self.cell):
            raise BimoError("Say how large the tiled work is to be, with --size or --cell.")
        limits = {"cell": (2, 2000), "dpi": (10, 4800), "pixels": (16, 60_000)}
        for name, (least, most) in limits.items():
            if (value := getattr(self, name)) is not None and not least <= value <= most:
                raise BimoError(f"--{name} must be from {least} to {most}, not {value}.")

    def pages(self, work: Work, backed: bool, legend: bool) -> tuple[Page, list[Page]]:
        """The whole work, and the file's pages. White is laid behind them if they are `backed`."""
        whole = _with_legend(work.whole) if legend else work.whole
        scale = self._scale(whole)
        whole = whole.scaled(scale)
        if self.size and self.size.sides:
            whole = Page(*self.size.sides, whole.centred_on(*self.size.sides))
        if (long := max(whole.width, whole.height)) > LONGEST_SIDE + 0.01:
            raise BimoError(
                f"The work would be {long:,.0f} mm long, and the limit is {LONGEST_SIDE:,}."
            )
        pages = [whole]
        if len(work.parts) > 1 and (self.separate or self.tile):
            pages = [(_with_legend(p) if legend else p).scaled(scale) for p in work.parts]
        if self.tile:
            names = [f"Piece {n + 1}. " * (len(pages) > 1) for n in range(len(pages))]
            pairs = zip(pages, names, strict=True)
            return whole, [sheet for page, name in pairs for sheet in tiled(page, self.tile, name)]
        return whole, [_backed(page) if backed else page for page in pages]

    def resolution(self, page: Page) -> float:
        """Dots per inch for a PNG."""
        area = page.width * page.height / INCH**2
        if self.pixels:
            dpi = self.pixels * INCH / max(page.width, page.height)
        else:
            dpi = self.dpi or min(USUAL_DPI, math.sqrt(USUAL_PIXELS / area))
        if area * dpi**2 > MOST_PIXELS:
            raise BimoError(
                f"The image would have {area * dpi**2 / 1e6:,.0f} million pixels, and the limit is "
                f"{MOST_PIXELS // 10**6}. Ask for fewer, or write an SVG or a PDF."
            )
        return dpi

    def _scale(self, page: Page) -> float:
        short, long = sorted((page.width, page.height))
        if self.cell:
            return self.cell
        if not self.size:
            fitting = min(SHEETS["a4"][0] / short, SHEETS["a4"][1] / long)
            return min(max(fitting, SMALLEST_CELL), LONGEST_SIDE / long)
        if not self.size.sides:
            return self.size.long / long
        return min(self.size.sides[0] / page.width, self.size.sides[1] / page.height)


def _backed(page: Page) -> Page:
    backing = Shape(rectangle(0, 0, page.width, page.height), WHITE)
    return Page(page.width, page.height, [backing, *page.shapes])


def _with_legend(page: Page) -> Page:
    """On a strip below the work, which can be cut off."""
    size = min(0.035 * page.width, 0.018 * max(page.width, page.height))
    legend = printed(LEGEND, page.width / 2, page.height + size / 2, size, CENTRE)
    return Page(page.width, page.height + 2 * size, [*page.shapes, legend])

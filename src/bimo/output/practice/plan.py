"""Which cells a sheet has, and what goes in each. Lengths are millimetres."""

import math
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from bimo.errors import BimoError, unknown

SIDE, HEAD, FOOT = 12.0, 22.0, 24.0  # margins
SMALLEST_CELL = 8
MOST_PAGES, MOST_CELLS = 2_000, 200_000
TRACES = ("pale", "outline")


class Role(Enum):
    MODEL = "model"
    COPY = "copy"
    EMPTY = "empty"


@dataclass(frozen=True)
class Cell:
    """A square whose top left is `x`, `y`, for character number `char` in style number `style`."""

    x: float
    y: float
    side: float
    role: Role = Role.EMPTY
    char: int = 0
    style: int = 0


@dataclass(frozen=True)
class Plan:
    """For each character: a model in each style, `copies` of each, and `blanks` empty cells."""

    page: tuple[float, float]
    grid: str
    cell: float
    styles: int = 1
    copies: int | None = None
    blanks: int | None = None
    trace: str = "pale"
    pinyin: bool = False
    large: bool = False

    def __post_init__(self) -> None:
        if self.trace not in TRACES:
            raise unknown("way to trace", self.trace, TRACES)
        room = self._room
        if not SMALLEST_CELL <= self.cell <= min(room) or not self._rows(room[1]):
            raise BimoError(
                f"Cells of {self.cell:g} mm do not suit this page: choose from {SMALLEST_CELL} to "
                f"{self._largest(room[1]):.0f} mm."
            )
        if not all(0 <= (count or 0) <= 1000 for count in (self.copies, self.blanks)):
            raise BimoError("--copies and --blanks must be from 0 to 1000.")
        if self.large and self.blanks is not None:
            raise BimoError("With --large, empty cells fill the page, so it takes no --blanks.")

    def headroom(self, side: float) -> float:
        """The space above a cell, for pinyin."""
        return min(max(0.3 * side, 4.5), 16) if self.pinyin else 0

    def pages(self, chars: int) -> list[list[Cell]]:
        """Every page is ruled in full, and a character's rows are kept on one page if they fit."""
        if self.large:
            self._check(chars * self.styles, 0)
            return [self._large_page(n, s) for n in range(chars) for s in range(self.styles)]
        places = self._places(HEAD, self._room[1])
        run = self._run()
        rows = math.ceil(len(run) / self._columns)
        band, together = rows * self._columns, max(1, self._columns // len(run))
        sheets = math.ceil(band / len(places))  # that a band takes, and then how many share them
        each = together * max(1, len(places) // band)
        self._check(count := sheets * math.ceil(chars / each), count * len(places))
        pages = [[Cell(*place, self.cell) for place in places] for _ in range(count)]
        for char in range(chars):
            group, rank = divmod(char, each)
            start = group * sheets * len(places) + rank // together * band
            for slot, (role, style) in enumerate(run, start + rank % together * len(run)):
                page, n = divmod(slot, len(places))
                pages[page][n] = Cell(*places[n], self.cell, role, char, style)
        return pages

    @property
    def _room(self) -> tuple[float, float]:
        return self.page[0] - 2 * SIDE, self.page[1] - HEAD - FOOT

    @cached_property
    def _columns(self) -> int:
        return int(self._room[0] / self.cell + 1e-9)

    @property
    def _gap(self) -> float:
        """Below a row. The names of styles go there, if there are several."""
        return 4.5 if self.styles > 1 else min(0.1 * self.cell, 2 if self.pinyin else 3)

    def _rows(self, height: float) -> int:
        return int((height + self._gap) / (self.cell + self.headroom(self.cell) + self._gap) + 1e-9)

    def _largest(self, height: float) -> float:
        return math.floor(min(self._room[0], height - self.headroom(height)))

    def _places(self, top: float, height: float) -> list[tuple[float, float]]:
        left, above = (self.page[0] - self._columns * self.cell) / 2, self.headroom(self.cell)
        return [
            (left + column * self.cell, top + above + row * (above + self.cell + self._gap))
            for row in range(self._rows(height))
            for column in range(self._columns)
        ]

    def _run(self) -> list[tuple[Role, int]]:
        """One character's cells. Unless told otherwise, they fill whole rows."""
        styles, copies, blanks = range(self.styles), self.copies, self.blanks
        if copies is None:
            copies = max(1, min(4, (self._columns - 1) // 2)) if self.styles == 1 else 1
        run = [(Role.MODEL, s) for s in styles]
        run += [(Role.COPY, s) for s in styles for _ in range(copies)]
        if blanks is None:
            blanks = 1 + -(len(run) + 1) % self._columns
        return run + [(Role.EMPTY, 0)] * blanks

    def _large_page(self, char: int, style: int) -> list[Cell]:
        """The model as large as the page allows, above a row of ordinary cells if one fits."""
        height, row = self._room[1], self.cell + self.headroom(self.cell) + 6
        side = self._largest(height - row if row < height / 2 else height)
        if side == self._largest(height - row) and side > self._columns * self.cell > 0.9 * side:
            side = self._columns * self.cell
        top = HEAD + self.headroom(side)
        model = Cell((self.page[0] - side) / 2, top, side, Role.MODEL, char, style)
        places = self._places(top + side + 6, HEAD + height - top - side - 6)
        copies = self._columns // 2 if self.copies is None else self.copies
        roles = [Role.COPY if n < copies else Role.EMPTY for n in range(len(places))]
        pairs = zip(places, roles, strict=True)
        return [model, *(Cell(*place, self.cell, role, char, style) for place, role in pairs)]

    @staticmethod
    def _check(pages: int, cells: int) -> None:
        if pages > MOST_PAGES or cells > MOST_CELLS:
            raise BimoError(
                f"That makes {pages:,} pages. The limits are {MOST_PAGES:,} pages and "
                f"{MOST_CELLS:,} cells: divide the text."
            )

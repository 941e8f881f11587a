"""The signature (落款): smaller than the text, clear of its top and foot, and ended by the seal."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from numpy.random import Generator

from bimo.output.page.scene import Page, Shape, moved
from bimo.output.works.breaking import wrapped
from bimo.output.works.pieces import Line, Piece, length_of
from bimo.output.works.spacing import Spacing, column, rows

SEAL_SIDE, SEAL_ROOM = 1.3, 1.9  # in the signature's ems
SPACING = Spacing(1.04, 1.4)
BESIDE_MANY, BESIDE_FEW, SMALLEST = 0.44, 0.24, 0.11  # of the text's size


@dataclass(frozen=True)
class Signature:
    """Some `lines` and a `seal` one em wide around the origin. Either may be absent."""

    lines: Sequence[Line] = ()
    seal: Shape | None = None

    def __bool__(self) -> bool:
        return bool(self.lines or self.seal)

    def fitted(self, height: float, scale: float) -> tuple[list[Line], float]:
        """Columns no taller than `height`, and their scale, shrunk to keep them few."""
        lines = self._sealed()
        allowed = len(lines) + (height < 1)
        least = max(SMALLEST, 0.55 * scale)
        while True:
            limit = max(1, height / (scale * SPACING.along))
            found = wrapped([part for line in lines for part in _by_phrase(line, limit)], limit)
            if len(found) <= allowed or scale <= least:
                return found, scale
            scale *= 0.95

    def beside(self, height: float, scale: float, random: Generator, left_to_right: bool) -> Page:
        """As columns, to stand beside a text of some `height`."""
        lines, scale = self.fitted(0.86 * height, scale)
        used = scale * SPACING.along * max(map(length_of, lines))
        top = max(0, height - used) * (0.62 if self.lines else 0.88)
        shapes = []
        for n, line in enumerate(lines if left_to_right else lines[::-1]):
            x = scale * SPACING.across * (n + 0.5)
            shapes += moved(column(line, SPACING, random), x, top, scale)
        return Page(scale * SPACING.across * len(lines), height, shapes)

    def below(self, width: float) -> Page:
        """As rows, to stand under a text of some `width`."""
        return rows(wrapped(self._sealed(), max(6, width / 0.55 - 1))).scaled(0.5)

    def _sealed(self) -> list[Line]:
        lines = [list(line) for line in self.lines] or [[]]
        if self.seal:
            lines[-1].append(Piece("", [self.seal.moved(scale=SEAL_SIDE)], SEAL_ROOM))
        return lines


def _by_phrase(line: Line, limit: float) -> list[Line]:
    """Broken at spaces, so that a date or a name stays in one column."""
    parts: list[Line] = [[]]
    for _, run in groupby(line, lambda piece: piece.text.isspace()):
        phrase = list(run)
        if parts[-1] and not phrase[0].text.isspace() and length_of(parts[-1] + phrase) > limit:
            parts[-1] = parts[-1][: -1 if len(parts[-1]) > 1 else None]
            parts.append([])
        parts[-1] += phrase
    return parts


def signature_scale(count: int) -> float:
    """Beside a few large characters, a signature is smaller in proportion."""
    return BESIDE_MANY if count > 14 else BESIDE_FEW if count > 2 else 0.6 * BESIDE_FEW

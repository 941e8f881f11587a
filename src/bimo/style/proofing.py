"""Generating glyphs, checking them, and drawing again those that fail."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from zlib import crc32

import numpy as np

from bimo.checking.overlay import SIDE
from bimo.checking.reading import BLANK, STRICTEST, bounds_of, read
from bimo.engines import Field, Request, Writer
from bimo.glyph.forms import Forms
from bimo.glyph.outline import Doubt, Glyph
from bimo.glyph.tracing import trace

SPECK = 3e-4  # of the em square's area
GAIN = 0.5  # a redraw must score this much better, since the first drawing is the likeliest
MOST_REDRAWS = 3
_PROBES = "永和春風國人書道清露學滿高樓雲飛遠處聲歸寒紅新得"
_LIGHTER = ((0.88, False), (0.78, False), (0.85, True))
_HEAVIER = ((1.1, False), (1.0, True), (1.1, True))
_OTHER = ((1.0, True), (0.9, True), (1.0, True))
_REMEDIES = {"filled": _LIGHTER, "blot": _LIGHTER, "missing": _HEAVIER, "blank": _HEAVIER}
"""For each kind of doubt, what to try in turn: a weight, and whether to take another variant."""


@dataclass(frozen=True)
class Attempt:
    """A drawing to make, at a `weight` beside the scribe's."""

    request: Request
    weight: float = 1.0

    def remedy(self, kind: str, turn: int) -> "Attempt":
        remedies = _REMEDIES.get(kind, _OTHER)
        weight, vary = remedies[turn] if turn < len(remedies) else (1.0, True)
        variant = crc32(f"{self.request} {turn}".encode()) if vary else self.request.variant
        return Attempt(Request(self.request.char, variant), weight)


class Proofer:
    """What becomes of a glyph does not depend on which others are drawn with it."""

    def __init__(self, writer: Writer, forms: Forms, weight: float) -> None:
        self.writer, self.forms, self.weight = writer, forms, weight

    def draw(self, requests: Sequence[Request], check: bool) -> list[Glyph]:
        """The first drawing of each, with its doubt if it is checked and fails."""
        fields = self.writer.draw(requests, self.forms, self.weight)
        chars = [request.char for request in requests]
        return _traced(chars, fields, self._judge(chars, fields) if check else [None] * len(chars))

    def mend(self, failed: Sequence[tuple[Request, Glyph]], turns: int) -> list[Glyph]:
        """For each doubted glyph, the first redraw that passes, or else the best drawing."""
        best = [glyph for _, glyph in failed]
        for turn in range(turns):
            open_cases = {n: glyph.doubt for n, glyph in enumerate(best) if glyph.doubt}
            attempts = [
                Attempt(failed[n][0]).remedy((failed[n][1].doubt or doubt).kind, turn)
                for n, doubt in open_cases.items()
            ]
            for (n, old), (glyph, new) in zip(open_cases.items(), self._try(attempts), strict=True):
                if new.score < old.score - GAIN:
                    best[n] = glyph
        return best

    def others(self, request: Request, count: int) -> list[Glyph]:
        """Drawings other than the request's own and its mended one, best first."""
        kind = self._try([Attempt(request)])[0][1].kind
        attempts = [Attempt(request).remedy(kind, MOST_REDRAWS + n) for n in range(2 * count)]
        weights = [weight for weight, _ in _REMEDIES.get(kind, _OTHER)]
        attempts[1::2] = [
            replace(a, weight=weights[n % len(weights)]) for n, a in enumerate(attempts[1::2])
        ]
        ranked = sorted(self._try(attempts), key=lambda pair: pair[1].score)
        return [glyph for glyph, _ in ranked[:count]]

    @cached_property
    def turns(self) -> int:
        """Redraws for a glyph: fewer in a style that often fails, so as not to double the work."""
        probes = [Request(char) for char in _PROBES]
        doubts = self._judge(_PROBES, self.writer.draw(probes, self.forms, self.weight))
        failures = sum(doubt.score > STRICTEST for doubt in doubts)
        return min(MOST_REDRAWS, len(probes) // (2 * failures + 1) or 1)

    def _try(self, attempts: Sequence[Attempt]) -> list[tuple[Glyph, Doubt]]:
        """Each drawing, and what is most in doubt about it even if it passes."""
        groups, fields = defaultdict(list), {}
        for attempt in attempts:
            groups[attempt.weight].append(attempt)
        for weight, group in groups.items():
            drawn = self.writer.draw([a.request for a in group], self.forms, self.weight * weight)
            fields.update(zip(group, drawn, strict=True))
        chars, drawn = [a.request.char for a in attempts], [fields[a] for a in attempts]
        doubts = self._judge(chars, drawn)
        return list(zip(_traced(chars, drawn, doubts), doubts, strict=True))

    def _judge(self, chars: Sequence[str], fields: Sequence[Field]) -> list[Doubt]:
        inks = [(field > 0) * np.uint8(255) for field in fields]
        inked = {n: bounds for n, ink in enumerate(inks) if (bounds := bounds_of(ink))}
        readings = read([inks[n] for n in inked], [self.forms.form(chars[n], SIDE) for n in inked])
        doubts = {
            n: r.doubt(bounds) for (n, bounds), r in zip(inked.items(), readings, strict=True)
        }
        return [doubts.get(n, BLANK) for n in range(len(inks))]


def _traced(
    chars: Sequence[str], fields: Sequence[Field], doubts: Sequence[Doubt | None]
) -> list[Glyph]:
    side = len(fields[0]) if fields else 1
    return [
        Glyph(char, outline.placed(1 / side), doubt=d if d and d.score > STRICTEST else None)
        for char, outline, d in zip(chars, trace(fields, SPECK * side**2), doubts, strict=True)
    ]

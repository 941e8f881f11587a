"""Generating glyphs, checking them, and drawing again those that fail."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple
from zlib import crc32

import numpy as np

from bimo.checking.overlay import SIDE
from bimo.checking.reading import BLANK, STRICTEST, bounds_of, read
from bimo.engines import Field, Request, Writer
from bimo.glyph.forms import Forms
from bimo.glyph.outline import Doubt, Glyph
from bimo.glyph.tracing import trace
from bimo.style.bolder import Bolder
from bimo.text.charsets import is_han
from bimo.text.common import COMMONEST

SPECK = 3e-4  # of the em square's area
GAIN = 0.5  # a redraw must score this much better, since the first drawing is the likeliest
MOST_REDRAWS = 3
ALLOWANCE = 1.0  # off the odds of a fault, where joins and abbreviations are meant
WARINESS = 1.0  # on them, where a regular hand takes liberties
_PROBES = "永和春風國人書道清露學滿高樓雲飛遠處聲歸寒紅新得"
_UNREAD = replace(BLANK, score=STRICTEST)


class Remedy(NamedTuple):
    """A way to draw again: at another `weight`, from a `bolder` form, plainer, or as a variant."""

    weight: float = 1.0
    bolder: int = 0
    vary: bool = False
    plainness: float = 0


# Those that keep the variant come first, since they keep the hand's likeliest layout.
_FOR_GAPS = Remedy(bolder=2), Remedy(1.08, bolder=3), Remedy(bolder=2, vary=True)
_FOR_CLOTS = Remedy(0.88), Remedy(0.8), Remedy(0.88, vary=True)
_FOR_OTHERS = Remedy(bolder=1), Remedy(vary=True), Remedy(0.9, vary=True)
_FOR_LIBERTIES = Remedy(0.94, plainness=0.5), Remedy(plainness=1), Remedy(0.92, 2, plainness=1)
_REMEDIES = {"filled": _FOR_CLOTS, "blot": _FOR_CLOTS}
_REMEDIES |= dict.fromkeys(("missing", "speck", "blank"), _FOR_GAPS)  # a speck is a dot that faded

Attempt = tuple[Request, Remedy]


class Proofer:
    """What becomes of a glyph does not depend on which others are drawn with it."""

    def __init__(self, writer: Writer, forms: Forms, weight: float) -> None:
        self.writer, self.forms, self.weight = writer, forms, weight

    def draw(self, requests: Sequence[Request], check: bool) -> list[Glyph]:
        """The first drawing of each, with its doubt if it is checked and fails."""
        fields = self.writer.draw(requests, self.forms, self.weight)
        chars = [request.char for request in requests]
        doubts = self._judge(requests, fields) if check else [None] * len(chars)
        return _traced(chars, fields, doubts)

    def mend(self, failed: Sequence[tuple[Request, Glyph]]) -> list[Glyph]:
        """For each doubted glyph, the first redraw that passes, or else the best drawing."""
        best = [glyph for _, glyph in failed]
        kinds = {n: glyph.doubt.kind for n, glyph in enumerate(best) if glyph.doubt}
        for turn in range(MOST_REDRAWS):
            scores = {n: glyph.doubt.score for n, glyph in enumerate(best) if glyph.doubt}
            if not scores or (turn and turn >= self.turns):  # which is slow to work out
                break
            tried = self._try([self._attempt(failed[n][0], kinds[n], turn) for n in scores])
            for n, (glyph, doubt) in zip(scores, tried, strict=True):
                if doubt.score < scores[n] - GAIN:
                    best[n] = glyph
        return best

    def others(self, request: Request, count: int) -> list[Glyph]:
        """The better half of some drawings that `mend` does not make, best first."""
        ((first, doubt),) = self._try([(request, Remedy())])
        kind, turns = doubt.kind if first.doubt else "", range(2 * count)
        tried = self._try([self._attempt(request, kind, MOST_REDRAWS + n) for n in turns])
        return [glyph for glyph, _ in sorted(tried, key=lambda pair: pair[1].score)[:count]]

    @cached_property
    def turns(self) -> int:
        """Redraws for a glyph: fewer in a style that often fails, so as not to double the work."""
        if not self.writer.follows_forms:  # a new sample is a new chance, and probes would be slow
            return MOST_REDRAWS
        probes = self.probes(_PROBES)
        if all(self.writer.takes_liberties(probe.char, self.forms) for probe in probes):
            return MOST_REDRAWS  # of which the later have the printed strokes
        doubts = self._judge(probes, self.writer.draw(probes, self.forms, self.weight))
        failures = sum(doubt.score > STRICTEST for doubt in doubts)
        return min(MOST_REDRAWS, len(probes) // (2 * failures + 1) or 1)

    def probes(self, usual: str) -> list[Request]:
        """As many characters that the writer can draw: the `usual` ones, made up with others."""
        drawn = (self.writer.drawn_as(char, self.forms) for char in usual + COMMONEST)
        return [Request(char) for char in islice(filter(None, drawn), len(usual))]

    def reads(self, char: str) -> bool:
        """Whether there is a form to check a drawing against."""
        return is_han(char) and char in self.forms

    def _attempt(self, request: Request, kind: str, turn: int) -> Attempt:
        """After the first few turns, the same remedies come round again with new variants."""
        free = self.writer.takes_liberties(request.char, self.forms)
        remedy = (_FOR_LIBERTIES if free else _REMEDIES.get(kind, _FOR_OTHERS))[turn % MOST_REDRAWS]
        if not self.writer.keeps_weight or (free and not kind):
            remedy = Remedy(vary=True)
        variant = request.variant
        if remedy.vary or turn >= MOST_REDRAWS:
            variant = crc32(f"{request.char} {variant} {turn}".encode())
        return Request(request.char, variant, remedy.plainness), remedy

    def _try(self, attempts: Sequence[Attempt]) -> list[tuple[Glyph, Doubt]]:
        """Each drawing, and what is most in doubt about it even if it passes."""
        groups = defaultdict(list)
        fields: dict[Attempt, Field] = {}
        for request, remedy in attempts:
            groups[remedy].append(request)
        for remedy, requests in groups.items():
            forms = Bolder(self.forms, remedy.bolder) if remedy.bolder else self.forms
            drawn = self.writer.draw(requests, forms, self.weight * remedy.weight)
            fields |= {(r, remedy): field for r, field in zip(requests, drawn, strict=True)}
        requests, drawn = [request for request, _ in attempts], [fields[a] for a in attempts]
        doubts = self._judge(requests, drawn)
        return list(zip(_traced([r.char for r in requests], drawn, doubts), doubts, strict=True))

    def _judge(self, requests: Sequence[Request], fields: Sequence[Field]) -> list[Doubt]:
        chars = [request.char for request in requests]
        inks = [(field > 0) * np.uint8(255) for field in fields]
        inked = {n: bounds for n, ink in enumerate(inks) if (bounds := bounds_of(ink))}
        rows = [n for n in inked if self.reads(chars[n])]
        readings = read([inks[n] for n in rows], [self.forms.form(chars[n], SIDE) for n in rows])
        doubts = {}
        for n, reading in zip(rows, readings, strict=True):
            odds = reading.odds
            if requests[n].plainness < 1 and self.writer.takes_liberties(chars[n], self.forms):
                odds += WARINESS if self.forms.script == "regular" else -ALLOWANCE
            doubts[n] = replace(reading, odds=odds).doubt(inked[n])
        return [doubts.get(n, _UNREAD if n in inked else BLANK) for n in range(len(inks))]


def _traced(
    chars: Sequence[str], fields: Sequence[Field], doubts: Sequence[Doubt | None]
) -> list[Glyph]:
    outlines = trace(fields, [SPECK * field.size for field in fields])
    return [
        Glyph(char, o.placed(1 / len(field)), doubt=d if d and d.score > STRICTEST else None)
        for char, field, o, d in zip(chars, fields, outlines, doubts, strict=True)
    ]

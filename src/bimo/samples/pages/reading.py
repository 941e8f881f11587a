"""Reading pages, one after another, against their text."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bimo.errors import BimoError
from bimo.samples.likeness import Printed, Shapes
from bimo.samples.pages import judging
from bimo.samples.pages.cut import Cut
from bimo.samples.pages.layouts import COLUMNS, LAYOUTS, ROWS, Layout, Writing, length
from bimo.samples.pages.matching import Match, Text, match
from bimo.samples.pages.trimming import trim
from bimo.samples.twins import spellings, twins

LONGEST_TEXT = 200_000
STRETCH = 3000  # characters of the text that are searched at a time
SLACK = 400  # before and after where a page is expected


@dataclass(frozen=True, eq=False)
class _Attempt:
    layout: Layout
    matches: list[Match]
    believed: judging.Flags
    score: float
    convincing: bool


class Reader:
    """Looks for a page first where the last one ended, so that time is in line with the pages."""

    def __init__(self, text: str, printed: Printed) -> None:
        self.text, self.printed = Text(text, printed), printed
        count = len(self.text.chars)
        if not count:
            raise BimoError("The text has no Chinese characters to label the pages with.")
        if count > LONGEST_TEXT:
            raise BimoError(
                f"The text has {count:,} characters, and the limit is {LONGEST_TEXT:,}. "
                "Give only the part that is on the pages."
            )
        self.found = np.zeros(count, bool)
        """Which characters of the text have been seen on a page."""
        self.respelt: dict[str, str] = {}
        """The text's spelling of each character that was written in another."""
        self._place, self._layout = 0, COLUMNS
        self._recent: deque[tuple[str, Shapes]] = deque(maxlen=100)

    def read(self, writing: Writing) -> list[Cut]:
        """The page's glyphs in the order of reading, or none if it does not show the text."""
        best = None
        for layout, span in self._searches(writing):
            attempt = self._attempt(writing, layout, span)
            if best is None or attempt.score > best.score:
                best = attempt
            if best.convincing:
                break
        if best is None or not best.believed.any():
            return []
        places = [m.place for m, yes in zip(best.matches, best.believed, strict=True) if yes]
        self.found[places], self._place, self._layout = True, places[-1], best.layout
        return self._cuts(writing, best)

    def _searches(self, writing: Writing) -> Iterator[tuple[Layout, range]]:
        whole = range(len(self.text.chars))

        def room(layout: Layout) -> int:
            return round(1.5 * sum(length(pieces.line) for pieces in writing.columns(layout)))

        for layout in dict.fromkeys([self._layout, *LAYOUTS]):
            near = whole[max(self._place - SLACK, 0) : self._place + room(layout) + SLACK]
            yield layout, whole if len(whole) <= STRETCH else near
        if len(whole) > STRETCH:
            for start in whole[::STRETCH]:
                for layout in dict.fromkeys([self._layout, COLUMNS, ROWS]):
                    yield layout, whole[start : start + STRETCH + room(layout)]

    def _attempt(self, writing: Writing, layout: Layout, span: range) -> _Attempt:
        columns = writing.columns(layout)
        matches = match(columns, self.text, span)
        if not matches:
            return _Attempt(layout, [], np.zeros(0, bool), -np.inf, False)
        written = np.array([m.pieces.shape(m.run) for m in matches])
        fits = np.array([self._fit(m, shape) for m, shape in zip(matches, written, strict=True)])
        believed = judging.believed(matches, fits, self.printed.nearest(written)[1], len(span))
        kept = [m for m, yes in zip(matches, believed, strict=True) if yes]
        ink = sum(m.pieces.mass[m.run.start : m.run.stop].sum() for m in kept)
        passages = 1 + sum(m.jumped for m in kept)
        most = bool(ink > 0.7 * sum(pieces.mass.sum() for pieces in columns))
        score = float((fits[believed] - judging.LUCK).sum() - 0.3 * passages)
        return _Attempt(layout, matches, believed, score, most and len(kept) >= 5 * passages)

    def _cuts(self, writing: Writing, attempt: _Attempt) -> list[Cut]:
        matches, marked = attempt.matches, self.text.marked
        glyphs = [
            trim(matches, n, self._spellings(m), (bool(marked[m.place]), bool(marked[m.place + 1])))
            for n, m in enumerate(matches)
        ]
        fits = np.array([self._fit(m, g.shape) for m, g in zip(matches, glyphs, strict=True)])
        kept = judging.sure(matches, glyphs, fits, attempt.believed, self.printed)
        rows = np.flatnonzero(attempt.believed)
        matches, glyphs = [matches[n] for n in rows], [glyphs[n] for n in rows]
        chars = self._spelt([self.text.chars[m.place] for m in matches], [g.shape for g in glyphs])
        kept = kept[rows] & ~judging.damaged(chars, glyphs, fits[rows], self.printed)
        return [
            Cut(char, glyph.ink, writing.corners(attempt.layout, m.pieces.line, glyph.box), not yes)
            for char, glyph, m, yes in zip(chars, glyphs, matches, kept, strict=True)
        ]

    def _spelt(self, chars: list[str], written: list[Shapes]) -> list[str]:
        """The labels as they were written. Earlier pages help to tell which spelling that is."""
        seen = list(zip(chars, written, strict=True))
        labels, known = zip(*seen, *self._recent, strict=True)
        found = spellings(labels, np.array(known), self.printed)[: len(chars)]
        self._recent.extend(seen)
        self.respelt |= {b: a for a, b in zip(chars, found, strict=True) if a != b}
        return found

    def _spellings(self, found: Match) -> Shapes:
        char = self.text.chars[found.place]
        return self.printed.shapes(char + twins(char))

    def _fit(self, found: Match, shape: Shapes) -> float:
        return float((self._spellings(found) @ shape).max())

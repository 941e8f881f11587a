"""Labelling a page that comes with no text. A glyph is kept where OCR and its shape agree."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bimo.errors import BimoError
from bimo.glyph.ink import Ink, centred, resized
from bimo.samples.likeness import Printed
from bimo.samples.pages import judging
from bimo.samples.pages.cut import Cut
from bimo.samples.pages.layouts import LAYOUTS, PLAQUE, Layout, Writing
from bimo.samples.pages.matching import Match, Text, match
from bimo.samples.pages.pieces import Pieces
from bimo.samples.pages.trimming import trim
from bimo.text.charsets import is_han

SIDE, ROW = 48, 8  # glyphs are shown to the recogniser so many pixels high, and so many at a time
CONFIDENCE, LEAST_FIT, RIVAL_LEAD = 0.95, 0.4, 0.08
ANY_FIT = 0.27  # how much better the best of all characters fits a blot than a given one does
LEGIBLE = 0.55  # the mean fit that shows a page to be the right way up


class _AnyText(Text):
    """A text whose every character is whichever fits best."""

    def fits(self, pieces: Pieces, span: range) -> NDArray[np.float32]:
        best = self.printed.nearest(pieces.shapes)[1] - ANY_FIT
        return np.broadcast_to(best[:, None], (len(best), len(span)))


def recognise(writing: Writing, printed: Printed) -> list[Cut]:
    """The page's glyphs. Those that were read, but not surely, are doubtful."""
    _engine()
    layout, matches = _cut(writing, printed)
    inks = [np.rot90(m.pieces.ink(m.run.start, m.run.stop), m.pieces.turns) for m in matches]
    read = [char for n in range(0, len(inks), ROW) for char in _read(inks[n : n + ROW])]
    rows = [n for n, (char, _) in enumerate(read) if is_han(char) and char in printed.forms]
    if not rows:
        return []
    chars = [read[n][0] for n in rows]
    glyphs = [trim(matches, n, printed.shapes(read[n][0]), (False, False)) for n in rows]
    written = np.array([glyph.shape for glyph in glyphs])
    fits = (written * printed.shapes(chars)).sum(1)
    kept = np.array([read[n][1] for n in rows]) > CONFIDENCE
    kept &= (fits > LEAST_FIT) & (printed.nearest(written)[1] - fits < RIVAL_LEAD)
    kept &= ~judging.damaged(chars, glyphs, fits, printed)
    return [
        Cut(char, glyph.ink, writing.corners(layout, matches[n].pieces.line, glyph.box), not yes)
        for n, char, glyph, yes in zip(rows, chars, glyphs, kept, strict=True)
    ]


def _cut(writing: Writing, printed: Printed) -> tuple[Layout, list[Match]]:
    """The layout and the cuts that look most like characters."""
    tried = []
    for layout in (layout for layout in LAYOUTS if layout != PLAQUE):
        matches = [
            found
            for pieces in writing.columns(layout)
            for found in match([pieces], _AnyText("永" * len(pieces), printed), range(len(pieces)))
        ]
        fits = [printed.nearest(m.pieces.shape(m.run)[None])[1][0] - m.run.cost for m in matches]
        tried.append((sum(fits) / (len(fits) + 1), layout, matches))
        if len(tried) >= 2 and max(fit for fit, *_ in tried) > LEGIBLE:
            break
    return max(tried, key=lambda attempt: attempt[0])[1:]


def _read(inks: Sequence[Ink]) -> list[tuple[str, float]]:
    """Each glyph's character and confidence. Where a row is miscounted, its halves are read."""
    row = np.hstack([centred(resized(ink, SIDE - 8), SIDE) for ink in inks])
    result = _engine()(np.dstack([255 - row] * 3), use_det=False, use_cls=False)
    chars = result.txts[0] if result.txts else ""
    if len(chars) == len(inks):
        return list(zip(chars, result.word_results[0].confs, strict=True))
    if len(inks) == 1:
        return [(" ", 0.0)]
    return _read(inks[: len(inks) // 2]) + _read(inks[len(inks) // 2 :])


@cache
def _engine() -> Any:
    try:
        import onnxruntime  # noqa: F401 (RapidOCR would miss it only on first use)
        from rapidocr import RapidOCR
    except ImportError as error:
        raise BimoError(
            'Give the text of the pages with --text, or install OCR to read them: pip install ".[ocr]"'
        ) from error
    return RapidOCR(params={"Global.log_level": "error", "Global.return_word_box": True})

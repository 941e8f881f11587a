"""Labelling a page that comes with no text. A glyph is kept where OCR and its shape agree."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from bimo.errors import BimoError
from bimo.glyph.ink import Ink, centred, resized
from bimo.samples.likeness import Printed
from bimo.samples.pages import judging
from bimo.samples.pages.cut import Cut
from bimo.samples.pages.guessing import guess_cuts, regular
from bimo.samples.pages.layouts import Writing
from bimo.samples.pages.trimming import trim
from bimo.text.charsets import is_han

SIDE, ROW = 48, 8  # glyphs are shown to the recogniser so many pixels high, and so many at a time
CONFIDENCE, LEAST_FIT, RIVAL_LEAD = 0.99, 0.4, 0.08


def require_ocr() -> None:
    """Raise the error that says how to install it, if it is missing."""
    _engine()


def recognise(writing: Writing, printed: Printed) -> list[Cut]:
    """The page's glyphs. Those that were read, but not surely, are doubtful."""
    layout, matches = guess_cuts(writing, printed)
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
    kept &= ~judging.damaged(chars, glyphs, fits, printed) & regular(matches)[rows]
    return [
        Cut(char, glyph.ink, writing.corners(layout, matches[n].pieces.line, glyph.box), not yes)
        for n, char, glyph, yes in zip(rows, chars, glyphs, kept, strict=True)
    ]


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
            "Give the pages' text with --text, or install OCR to read them: "
            'pip install "bimo[ocr]"'
        ) from error
    return RapidOCR(params={"Global.log_level": "error", "Global.return_word_box": True})

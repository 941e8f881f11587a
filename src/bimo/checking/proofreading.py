"""Checking a set of glyphs in one hand, which shows what liberties that hand takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from threading import Lock

import numpy as np

from bimo.checking.habits import echoes, sketch
from bimo.checking.overlay import SIDE
from bimo.checking.reading import BLANK, STRICTEST, Box, Reading, read
from bimo.errors import BimoError
from bimo.glyph.forms import Forms
from bimo.glyph.ink import Ink, cropped, framed_like
from bimo.glyph.outline import Doubt
from bimo.progress import track
from bimo.samples.likeness import Printed, shapes
from bimo.text.regions import REGIONS
from bimo.training.compute import in_parallel

BATCH = 32
USUAL_MARK, MILDEST = -0.2, 1.5  # the highest scores of sound glyphs
USUAL_BEST, FEWEST = -2.8, 20  # a real regular hand's lower quartile, and the glyphs to find one
CLOSE, SHIFTS = 2.0, (4, -5)  # a score so near the mark is averaged with those of shifted copies
HABIT = -2.0  # fellows with higher odds of a fault than this excuse a glyph by the difference
HANDICAP = 0.5  # of another region's form
RIVAL_FIT, RIVAL_LEAD = 0.5, 0.2  # of another character, for it to be named

_opening = Lock()  # neither fontTools nor the filter of image warnings is safe in threads


@dataclass(frozen=True)
class Written:
    """A glyph to check. Its `ink` is fetched when needed, so that a font is never all in memory."""

    char: str
    source: str
    ink: Callable[[], Ink]


@dataclass(frozen=True, eq=False)
class Suspect:
    """A glyph in doubt. `source` is its file or code point, and a higher `score` is worse.

    The `box` is the left, top, right and bottom of the place, with the ink spanning 0 to 1.
    `ink` and `form` are the glyph and its printed form, for `bimo.checking.report.picture`.
    """

    char: str
    source: str
    score: float
    kind: str
    reason: str
    box: Box
    ink: Ink = field(repr=False)
    form: Ink = field(repr=False)


def proofread(glyphs: Sequence[Written], forms: Forms, any_region: bool = True) -> list[Suspect]:
    """Those in doubt, worst first. With `any_region`, another region's form is no fault."""
    first = _read_all(glyphs, forms, "checking")
    doubts = {n: found for n, found in enumerate(first) if isinstance(found, Doubt)}
    readings = {n: found for n, found in enumerate(first) if isinstance(found, Reading)}
    mark = _pass_mark([reading.odds for reading in readings.values()])

    def odds_again(rows: list[int], against: Forms, shift: int) -> dict[int, float]:
        again = _read_all([glyphs[n] for n in rows], against, "checking again", shift)
        return {n: r.odds for n, r in zip(rows, again, strict=True) if isinstance(r, Reading)}

    odds = {n: reading.odds for n, reading in readings.items()}
    close = [n for n in odds if abs(odds[n] - mark) < CLOSE]
    looks = [odds, *(odds_again(close, forms, shift) for shift in SHIFTS)]
    odds |= {n: fmean(look[n] for look in looks if n in look) for n in close}
    if asked := [n for n in odds if odds[n] > mark and readings[n].doubt().kind != "wrong"]:
        sketches = {n: sketch(forms.form(glyphs[n].char, SIDE)) for n in readings}
        for n, echo in echoes(readings, sketches, asked).items():
            odds[n] -= max(echo - HABIT, 0)
    for region in set(REGIONS) - {forms.region} if any_region else ():
        other, failed = Forms(region, forms.own), [n for n in odds if odds[n] > mark]
        differ = [n for n in failed if other.find(glyphs[n].char) != forms.find(glyphs[n].char)]
        odds |= {n: min(odds[n], new + HANDICAP) for n, new in odds_again(differ, other, 0).items()}
    weighed = {n: replace(reading, odds=odds[n]) for n, reading in readings.items()}
    doubts |= {n: reading.doubt() for n, reading in weighed.items() if reading.score > mark}
    printed, worst = Printed(forms), sorted(doubts, key=lambda n: (-doubts[n].score, n))
    return [_suspect(glyphs[n], doubts[n], printed) for n in track(worst, "listing", len(worst))]


def _pass_mark(odds: Sequence[float]) -> float:
    """Higher for a freer hand. Its best quarter shows how free, even if half its glyphs are bad."""
    if len(odds) < FEWEST:
        return USUAL_MARK
    freedom = float(np.quantile(odds, 0.25)) - USUAL_BEST
    return min(max(USUAL_MARK + freedom / 3, STRICTEST), MILDEST)


def _read_all(
    glyphs: Sequence[Written], forms: Forms, label: str, shift: int = 0
) -> list[Reading | Doubt]:
    """A reading of each, or for one with no ink to read, its doubt."""

    def read_batch(batch: Sequence[Written]) -> list[Reading | Doubt]:
        inks = [_open(glyph) for glyph in batch]
        inked = [(ink, g) for ink, g in zip(inks, batch, strict=True) if not isinstance(ink, Doubt)]
        found = iter(
            read([ink for ink, _ in inked], [forms.form(g.char, SIDE) for _, g in inked], shift)
        )
        return [ink if isinstance(ink, Doubt) else next(found) for ink in inks]

    batches = [glyphs[start : start + BATCH] for start in range(0, len(glyphs), BATCH)]
    return [
        r for some in track(in_parallel(read_batch, batches), label, len(batches)) for r in some
    ]


def _open(glyph: Written) -> Ink | Doubt:
    try:
        with _opening:
            ink = glyph.ink()
    except BimoError as error:
        return replace(BLANK, reason=str(error).rstrip("."))
    return cropped(ink) if (ink > 127).any() else BLANK


def _suspect(glyph: Written, doubt: Doubt, printed: Printed) -> Suspect:
    form, ink, reason = printed.forms.form(glyph.char, SIDE), _open(glyph), doubt.reason
    framed = np.zeros_like(form) if isinstance(ink, Doubt) else framed_like(ink, form)
    if doubt.kind == "wrong":
        shape = shapes([framed])
        (rival,), (fit,) = printed.nearest(shape)
        if fit > max(RIVAL_FIT, float(shape[0] @ printed.shapes([glyph.char])[0]) + RIVAL_LEAD):
            reason += f", perhaps {rival}"
    left, top, right, bottom = (round(edge, 3) for edge in doubt.box)
    found = round(doubt.score, 2), doubt.kind, reason, (left, top, right, bottom)
    return Suspect(glyph.char, glyph.source, *found, framed, form)

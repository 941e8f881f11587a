"""Which matches are sure enough to keep. Fits are weighed against the page's usual one."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from bimo.glyph.ink import Ink, stroke_length
from bimo.samples.likeness import Printed
from bimo.samples.pages.blots import distance_from
from bimo.samples.pages.matching import MISSING, Match
from bimo.samples.pages.trimming import Trimmed

Flags = NDArray[np.bool_]
Fits = NDArray[np.floating]

LUCK, LUCK_OF_FEW = 0.28, 0.45  # a wrong text's mean fit over n glyphs stays below a + b / √n
USUAL_LEAD = (4, 40), (0.13, 0.21)  # by the length of a passage
GOOD, BEYOND_DOUBT = 0.45, 0.85
# By how many of its two neighbours, in the text and on the page alike, are good:
LEAST_FIT = (0.75, 0.55, 0.2)
RIVAL_LEAD = (0.15, 0.27, 0.38)
CLEAR_RIVAL = 0.8  # of that lead is enough for a rival that fits as well as most glyphs do


def believed(matches: Sequence[Match], fits: Fits, rivals: Fits, choices: int) -> Flags:
    """Whether each match is in a passage, between jumps, that fits better than by luck.

    Luck does better the more `choices` it has of a place in the text. But it leaves most glyphs
    far behind their `rivals`, the best fits among all common characters.
    """
    starts = [n for n, m in enumerate(matches) if m.jumped or not n]
    few = LUCK_OF_FEW * min(1, np.log(2 * choices) / np.log(500))
    found = np.zeros(len(matches), bool)
    for start, stop in pairwise([*starts, len(matches)]):
        count = stop - start
        missed = matches[stop - 1].place - matches[start].place + 1 - count
        total = fits[start:stop].sum() - sum(m.run.cost for m in matches[start:stop])
        found[start:stop] = total - MISSING * missed > LUCK * count + few * count**0.5
        lead = (rivals - fits)[start:stop].clip(0).mean()
        found[start:stop] &= lead < np.interp(count, *USUAL_LEAD)
    return found


def sure(
    matches: Sequence[Match], glyphs: Sequence[Trimmed], fits: Fits, among: Flags, printed: Printed
) -> Flags:
    """Which of the believed matches are the character that they were taken for."""
    usual = np.median(fits[among])
    share = fits / usual
    good = among & (share > GOOD)
    joined = np.array(
        [b.place == a.place + 1 and b.passed < 0.6 for a, b in pairwise(matches)], bool
    )
    support = np.zeros(len(matches))
    support[[0, -1]] = 0.75  # where a page begins and ends, nothing speaks against it
    support[1:] += joined & good[:-1]
    support[:-1] += joined & good[1:]
    found = among & (share > np.interp(support, range(3), LEAST_FIT))
    if (weak := np.flatnonzero(found & (share < BEYOND_DOUBT))).size:
        _, rivals = printed.nearest(np.array([glyphs[n].shape for n in weak.tolist()]))
        lead = np.interp(support[weak], range(3), RIVAL_LEAD)
        found[weak] = rivals - fits[weak] < np.where(rivals > 0.95 * usual, CLEAR_RIVAL, 1) * lead
    room, cost = np.array([(m.run.room, m.run.cost) for m in matches]).T
    cramped = room < 0.62 * np.median(room[among])  # and so perhaps only part of a character
    found &= ~cramped | ((share > 0.65) & (support > 1)) | ((share > 1) & (cost < 0.02))
    return found & ~_torn_from(matches, ~found)


def _torn_from(matches: Sequence[Match], others: Flags) -> Flags:
    """The glyphs that were cut from one of the `others` through more than a joining stroke."""
    torn = np.zeros(len(matches), bool)
    for n, (a, b) in enumerate(pairwise(matches)):
        if (
            a.pieces is b.pieces
            and a.run.stop == b.run.start
            and a.pieces.crossed[a.run.stop] > 1.3
        ):
            torn[n : n + 2] |= others[n : n + 2][::-1]
    return torn


def damaged(chars: Sequence[str], glyphs: Sequence[Trimmed], fits: Fits, printed: Printed) -> Flags:
    """Glyphs that fit less well than most, and are blotted, oversized or short of strokes."""
    inks = [glyph.ink for glyph in glyphs]
    strokes = np.array([stroke_length(ink) for ink in inks]) / printed.lengths(chars)
    measures = np.array([[_thickest(i) for i in inks], [max(i.shape) for i in inks], strokes])
    thick, large, long = measures / np.median(measures, axis=1, keepdims=True)
    share = fits / np.median(fits)
    odd = (thick > 1.9) | (large > 1.45) | (large < 0.55) | (long < 0.6) | (long > 1.7)
    return (odd & (share < 0.85)) | (thick > 2.8) | np.array([glyph.torn for glyph in glyphs])


def _thickest(ink: Ink) -> float:
    return float(distance_from(np.pad(ink, 1) < 128).max())

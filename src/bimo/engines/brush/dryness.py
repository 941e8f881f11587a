"""Flying white (飞白): where a brush runs dry, its hairs part, and paper shows along the stroke.

The streaks are finer than the networks can draw, and no two are alike. So a hand only says how
often its long strokes run dry, and streaks are cut into that many afterwards.
"""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from bimo.engines import Field
from bimo.glyph.ink import Ink, skeleton

FINE = 256  # pixels in an em, for a glyph with streaks
NARROWEST, SHORTEST = 0.038, 0.2  # ems: a stroke that can show them
BARE = 0.03  # a tail is dry if so much of its inside is paper
ACCIDENTS = 0.05  # so many tails seem dry in a wet hand, from flaws and near neighbours
Reals = NDArray[np.float64]


class Tail(NamedTuple):
    """The free end of a stroke: its middle from `root` to `tip`, as complex places in ems."""

    root: complex
    tip: complex
    bow: Reals  # a polynomial: how far the middle lies to one side of the chord
    reach: Reals  # another: half the stroke's width

    def locate(self, rows: NDArray[np.intp], columns: NDArray[np.intp], side: int) -> Reals:
        """How far along it some pixels are, from 0 to 1; how far aside; and its reach there."""
        chord = self.tip - self.root
        local = ((columns + 0.5 + 1j * (rows + 0.5)) / side - self.root) / chord
        aside = local.imag * abs(chord) - np.polyval(self.bow, local.real)
        reach = np.polyval(self.reach, local.real.clip(0, 1)).clip(NARROWEST / 3)
        return np.stack([local.real, aside, reach])


def dryness_of(inks: Iterable[Ink]) -> float:
    """How often to streak a glyph's boldest falling stroke, to be as dry as these are.

    Only half of all glyphs have such a stroke, so it is twice as often as theirs are dry.
    """
    dry = []
    for ink in inks:
        closed = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        if tail := _boldest_tail(closed > 127):
            rows, columns = np.nonzero(closed > 127)
            along, aside, reach = tail.locate(rows, columns, len(ink))
            inside = (along > 0.25) & (along < 1) & (abs(aside) < reach)
            dry.append(((closed - ink)[rows, columns][inside] > 60).mean() > BARE)
    return 2 * max(float(sum(dry)) / (len(dry) + 5) - ACCIDENTS, 0)


def streaked(field: Field, random: np.random.Generator) -> Field:
    """With its boldest falling stroke run dry, if it has one. No streak cuts a piece off."""
    if not (tail := _boldest_tail(field > 0)):
        return field
    fine = np.asarray(cv2.resize(field, (FINE, FINE), interpolation=cv2.INTER_CUBIC), np.float32)
    pieces = _pieces(fine)
    rows, columns = np.nonzero(fine > -1)
    along, aside, reach = tail.locate(rows, columns, FINE)
    count = int(np.clip(np.polyval(tail.reach, 0.5) / 0.008, 2, 5))
    lanes = (np.arange(count) + random.uniform(0.7, 1.3, count)) / (count + 1) * 2.2 - 1.1
    for lane in lanes:
        start = random.uniform(0.02, 0.5)
        run = (along - start) / random.uniform(0.45, 1.35 - start)
        gape = random.uniform(0.003, 0.0055) * 4 * run * (1 - run)
        gap = abs(aside - lane * reach) - gape
        cut = fine.copy()
        cut[rows, columns] = np.minimum(fine[rows, columns], gap * FINE)
        fine = cut if _pieces(cut) == pieces else fine
    return fine


def _pieces(field: Field) -> int:
    return cv2.connectedComponents((field > 0).view(np.uint8), connectivity=4)[0]


def _boldest_tail(ink: NDArray[np.bool_]) -> Tail | None:
    bones, side = skeleton(ink * np.uint8(255)).view(np.uint8), len(ink)
    around = cv2.boxFilter(bones, -1, (3, 3), normalize=False) * bones
    depth = cv2.distanceTransform(ink.view(np.uint8), cv2.DIST_L2, 5) / side
    _, branches = cv2.connectedComponents(bones * (around < 4))
    best, most = None, 0.0
    for row, column in np.argwhere(around == 2):
        rows, columns = np.nonzero(branches == branches[row, column])
        places = (columns + 0.5 + 1j * (rows + 0.5)) / side
        tip = complex(column + 0.5, row + 0.5) / side
        root, reach = places[abs(places - tip).argmax()], depth[rows, columns]
        chord = tip - root
        if abs(chord) < SHORTEST or chord.imag < 0.3 * abs(chord) or reach.mean() < NARROWEST / 2:
            continue
        local = (places - root) / chord
        bow, misses, *_ = np.polyfit(local.real, local.imag * abs(chord), 2, full=True)
        if misses.sum() < len(places) * 0.006**2 and reach.sum() > most:  # no corner, and no hook
            best, most = Tail(root, tip, bow, np.polyfit(local.real, reach, 1)), reach.sum()
    return best

"""Matching the pieces of a page to its text, by dynamic programming.

A path goes through the pieces and the text together. It gains by how well each run of pieces fits
its character, and pays to pass over ink, to pass over a character, or to jump elsewhere in the
text. So nothing that is missing, extra or damaged moves the labels after it.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bimo.samples.likeness import Printed
from bimo.samples.pages.pieces import Pieces, Run
from bimo.samples.twins import twins
from bimo.text.charsets import is_han

# All in units of fit.
CHANCE = 0.18  # what a wrong character often reaches
WORST = -0.1  # the least that a match gains, however damaged the glyph
MISSING, EXTRA = 0.25, 0.3
JUMP, JUMP_IN_LINE = 0.9, 1.6
ROOMY = 0.8  # a run with less room gains less, or 三 would be worth more as three times 一
EMS_OF_MASS = 3.6  # of strokes, in a piece whose mass is 1
MARK_MASS = 0.45  # the most ink that a punctuation mark has


class Text:
    """The Chinese characters of a text. Whatever else it has may be on the page or not."""

    def __init__(self, text: str, printed: Printed) -> None:
        self.printed = printed
        self.chars = "".join(filter(is_han, text))
        self.marked = np.zeros(len(self.chars) + 1, bool)
        """Whether punctuation or letters come before each character."""
        place = 0
        for char in text:
            place += is_han(char)
            self.marked[place] |= not (is_han(char) or char.isspace())

    def fits(self, pieces: Pieces, span: range) -> NDArray[np.float32]:
        """How well each run fits each character of a `span`, in its best spelling.

        A shape says nothing of size, so a run pays for having far too little ink, or too much.
        """
        chars = self.chars[span.start : span.stop]
        places = {char: n for n, char in enumerate(dict.fromkeys(chars))}
        spelt = [char + twins(char) for char in places]
        fits = pieces.shapes @ self.printed.shapes("".join(spelt)).T
        mass = np.array([pieces.mass[r.start : r.stop].sum() for r in pieces.runs], np.float32)
        excess = np.log(mass * EMS_OF_MASS)[:, None] - np.log(self.printed.lengths("".join(spelt)))
        fits -= 0.5 * (np.abs(excess) - 0.45).clip(0)
        starts = np.cumsum([0, *map(len, spelt)])[:-1]
        return np.maximum.reduceat(fits, starts, axis=1)[:, [places[c] for c in chars]]


@dataclass(frozen=True, eq=False)
class Match:
    """A run of `pieces` taken for the character at `place` in the text.

    Since the match before, the path has `passed` over so much ink, and may have `jumped`.
    """

    pieces: Pieces
    run: Run
    place: int
    passed: float
    jumped: bool


def match(columns: Sequence[Pieces], text: Text, span: range) -> list[Match]:
    """The best path through the columns and a `span` of the text. It starts and ends anywhere."""
    marked = text.marked[span.start : span.stop + 1]
    ramp = MISSING * np.arange(len(marked), dtype=np.float32)
    steps = []
    ready = [np.zeros_like(ramp)]  # the best total at each seam, for each place in the text
    for pieces in columns:
        ready, ending = ready[-1:], defaultdict(list)
        gains = np.maximum(text.fits(pieces, span) - CHANCE, WORST)
        for n, run in enumerate(pieces.runs):
            gains[n] = np.minimum(gains[n], gains[n] * min(1, run.room / ROOMY) ** 2)
            ending[run.stop].append(n)
        for stop, mass in enumerate(pieces.mass.tolist(), 1):
            totals = ready[-1] - _extra(mass, marked) * np.float32(EXTRA)
            choice = np.full(len(marked), -1, np.int32)
            for n in ending[stop]:
                total = ready[pieces.runs[n].start][:-1] + gains[n] - pieces.runs[n].cost
                choice[1:][total > totals[1:]] = n
                np.maximum(totals[1:], total, out=totals[1:])
            jump = JUMP if stop == len(pieces) else JUMP_IN_LINE
            steps.append(_Step(pieces, mass, totals, choice, jump))
            passing = np.maximum.accumulate(totals + ramp) - ramp
            ready.append(np.maximum(passing, totals.max() - jump))
    return _retrace(steps, span, marked) if steps else []


class _Step(NamedTuple):
    """For each place in the text, the best total after a piece, and the run it ended, or -1."""

    pieces: Pieces
    mass: float
    totals: NDArray[np.float32]
    choice: NDArray[np.int32]
    jump: float


def _extra(mass: float, marked: NDArray[np.bool_]) -> NDArray[np.float32]:
    """How much of a character a piece is. Where the text has punctuation, a small one is that."""
    return np.float32(min(mass, 1) ** 0.7) * ~(marked & (mass < MARK_MASS))


def _retrace(steps: list[_Step], span: range, marked: NDArray[np.bool_]) -> list[Match]:
    found: list[Match] = []
    node, place = len(steps), int(steps[-1].totals.argmax())
    while node:
        pieces, mass, totals, choice, jump = steps[node - 1]
        passing = totals[: place + 1] - MISSING * np.arange(place, -1, -1)
        jumped = bool(totals.max() - jump > passing.max())
        place = int((totals if jumped else passing).argmax())
        passed = 0 if choice[place] >= 0 or _extra(mass, marked[place]) == 0 else mass
        if found:
            last = found[-1]
            found[-1] = replace(last, passed=last.passed + passed, jumped=last.jumped or jumped)
        if choice[place] < 0:
            node -= 1
        else:
            run = pieces.runs[choice[place]]
            node, place = node - (run.stop - run.start), place - 1
            found.append(Match(pieces, run, span.start + place, 0, False))
    return found[::-1]

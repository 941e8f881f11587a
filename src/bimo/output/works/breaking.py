"""Breaking a text into the columns, or rows, that suit a shape of paper."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from bimo.output.works.pieces import Line, length_of
from bimo.text.verse import CLOSERS, OPENERS, STOPS

LONGEST_KEPT = 20  # cells; a typed line of no more is never broken unasked
Misfit = Callable[[int, float], float]
"""How badly some count of lines of some length suits the paper. Zero is a perfect fit."""


def wrapped(lines: Sequence[Line], limit: float) -> list[Line]:
    """Lines of at most `limit` cells. A stop never starts one: it hangs below the one before."""
    result: list[Line] = []
    for line in lines:
        result.append([])
        used = 0.0
        for cluster in _clusters(line):
            if result[-1] and used + _counted(cluster) > limit + 1e-6:
                result.append([])
                used = 0.0
            result[-1] += cluster
            used += length_of(cluster)
    return result


def broken(lines: Sequence[Line], verse: bool, misfit: Misfit) -> list[Line]:
    """The best of the ways to break `lines`. Verse breaks only between its own."""
    longest = max(map(length_of, lines))
    if verse:
        choices = list(_stanzas(lines))
    elif len(lines) > 1 and longest <= LONGEST_KEPT:
        return list(lines)
    else:
        total = sum(map(length_of, lines))
        limits = range(1 if len(lines) == 1 else 5, math.ceil(longest) + 1)
        likely = sorted(limits, key=lambda limit: misfit(math.ceil(total / limit), limit))[:12]
        choices = [(way := wrapped(lines, limit), _raggedness(way)) for limit in likely]
    return min(choices, key=lambda c: misfit(len(c[0]), max(map(length_of, c[0]))) + c[1])[0]


def _stanzas(lines: Sequence[Line]) -> Iterator[tuple[list[Line], float]]:
    """So many lines to a column, each way with its cost: one is best, and pairs stay together."""
    for share in range(1, min(len(lines), 60) + 1):
        columns = [list(chain(*lines[n : n + share])) for n in range(0, len(lines), share)]
        uneven = 1.5 / len(columns) if len(lines) % share else 0
        yield columns, 0 if share == 1 else 0.15 + uneven + 0.3 * (share % 2)


def _raggedness(columns: Sequence[Line]) -> float:
    """Empty cells cost something, and a last character alone costs more."""
    full, last = max(map(length_of, columns)), length_of(columns[-1])
    return 2 * (1 - last / full) / len(columns) + 0.4 * (last <= 2 < full - 1)


def _clusters(line: Line) -> list[Line]:
    """Runs that stay together: a character, with the marks that open and close it."""
    clusters: list[Line] = []
    for piece in line:
        clings = not piece.text or piece.text[0] in STOPS + CLOSERS + " "
        if clusters and len(clusters[-1]) < 6 and (clings or _opens(clusters[-1][-1].text)):
            clusters[-1].append(piece)
        else:
            clusters.append([piece])
    return clusters


def _opens(text: str) -> bool:
    return bool(text) and text[-1] in OPENERS


def _counted(cluster: Line) -> float:
    hangs = len(cluster) > 1 and cluster[-1].text in [*STOPS, " "]
    return length_of(cluster[:-1] if hangs else cluster)

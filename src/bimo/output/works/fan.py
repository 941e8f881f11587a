"""A folding fan (扇面): columns that hang from its rim, long and short in turn."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, cycle

import numpy as np

from bimo.glyph.outline import Outline
from bimo.output.page.scene import Page, Shape, moved, polygons
from bimo.output.works import signature
from bimo.output.works.design import Design, Work
from bimo.output.works.mounting import framed
from bimo.output.works.papers import sheet_of
from bimo.output.works.pieces import Line, length_of
from bimo.output.works.spacing import column

SPREAD = math.radians(136)
HUB = 0.44  # the inner radius, as a share of the outer
TOP, FOOT, SIDE = 0.055, 0.07, 0.09  # margins: two shares of the radius, and radians
FOLDS = 18
CLEARANCE = 1.2  # ems from a column to the next where they come closest


def fan(lines: Sequence[Line], design: Design) -> Work:
    """Of the ways to break the text, the one that gives the largest characters."""
    ways = [_dealt(list(chain(*lines)), pattern) for pattern in _patterns(lines, design)]
    radius, texts = min(((_radius(way, design), way) for way in ways), key=lambda pair: pair[0])
    names, scale, name_step = _signature(texts, radius, design)
    step = (SPREAD - 2 * SIDE - name_step * len(names)) / len(texts)
    depth = design.spacing.along * max(map(length_of, texts))
    drop = TOP * radius + 0.3 * (_depth(radius) - depth)
    way = -1 if design.left_to_right else 1
    shapes = []
    for n, line in enumerate(texts):
        hanging = moved(column(line, design.spacing, design.random), 0, drop - radius)
        shapes += moved(hanging, turn=way * (SPREAD / 2 - SIDE - (n + 0.5) * step))
    for n, line in enumerate(names):
        small = column(line, signature.SPACING, design.random)
        hanging = moved(small, 0, (TOP + 0.04) * radius - radius, scale)
        shapes += moved(
            hanging, turn=way * (SIDE - SPREAD / 2 + (len(names) - n - 0.5) * name_step)
        )
    width, height = 2 * radius * math.sin(SPREAD / 2), radius * (1 - HUB * math.cos(SPREAD / 2))
    page = Page(
        width, height, [*_leaf(radius, width / 2, design), *moved(shapes, width / 2, radius)]
    )
    return Work.single(framed(page) if design.mount else page.padded(0.03 * radius))


def _patterns(lines: Sequence[Line], design: Design) -> Iterator[tuple[int, ...]]:
    """The lengths of columns, to be repeated. A line of verse fills a whole number of them."""
    count, metre = sum(map(len, lines)), len(lines[0])
    if design.per_line:
        yield (design.per_line,)
    elif count <= 6:
        yield (1,)
    elif design.verse and count <= 80:
        yield from [(metre,), *((metre - short, short) for short in range(1, metre // 2 + 1))]
        yield from [(2,)] * (metre % 2 == 0)
    else:
        yield (2,)
        for long in range(3, 3 + math.isqrt(count)):
            yield long, max(1, round(0.45 * long))


def _dealt(line: Line, pattern: tuple[int, ...]) -> list[Line]:
    lengths = cycle(pattern)
    texts: list[Line] = [[]]
    room = float(next(lengths))
    for piece in line:
        if texts[-1] and piece.length > room:
            texts.append([])
            room = next(lengths)
        texts[-1].append(piece)
        room -= piece.length
    return texts


def _depth(radius: float) -> float:
    return radius * (1 - HUB - TOP - FOOT)


def _radius(texts: Sequence[Line], design: Design) -> float:
    """The smallest fan on which no column meets its neighbour, or the next but one."""
    depths = design.spacing.along * np.array([length_of(line) for line in texts])
    radius = max(3.6, depths.max() / _depth(1))
    while True:
        feet = radius * (1 - TOP) - 0.3 * (_depth(radius) - depths.max()) - depths
        near = [CLEARANCE / (n * np.maximum(feet[n:], feet[:-n])) for n in (1, 2)]
        step = np.concatenate([[CLEARANCE / radius], *near]).max()
        if (spare := SPREAD - 2 * SIDE - step * len(texts)) >= 0:
            names, _, name_step = _signature(texts, radius, design)
            if name_step * len(names) <= spare:
                return float(radius)
        radius *= 1.02


def _signature(
    texts: Sequence[Line], radius: float, design: Design
) -> tuple[list[Line], float, float]:
    """Its columns, their scale, and the angle that each takes."""
    if not design.signature:
        return [], 0, 0
    depth = 0.85 * _depth(radius)
    names, scale = design.signature.fitted(depth, signature.signature_scale(sum(map(len, texts))))
    return names, scale, signature.SPACING.across * scale / (radius * (1 - TOP) - depth)


def _leaf(radius: float, x: float, design: Design) -> list[Shape]:
    """The paper, with its creases and its edge."""
    if not (colour := design.paper.colour):
        return []

    def arc(share: float, points: int) -> np.ndarray:
        turns = np.linspace(-SPREAD / 2, SPREAD / 2, points)
        return np.stack([np.sin(turns), -np.cos(turns)], axis=1) * share * radius + (x, radius)

    rim, hub = arc(1, 49), arc(HUB, 49)[::-1]
    points = np.concatenate([rim[:1], rim, rim[-1:], hub[:1], hub, hub[-1:]]).astype(np.float32)
    edge = Outline(points, np.array([len(points)]))
    creases = polygons(np.stack([arc(0.999, FOLDS + 1), arc(HUB, FOLDS + 1)], axis=1)[1:-1])

    def shade(share: float) -> tuple[int, int, int]:
        red, green, blue = (round(share * part) for part in colour)
        return red, green, blue

    return [
        *sheet_of(design.paper, edge, design.random),
        Shape(creases, shade(0.94), pen=0.0016 * radius),
        Shape(edge, shade(0.72), pen=0.002 * radius),
    ]

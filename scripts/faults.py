"""Planting faults in sound glyphs, to fit the check and to measure it.

Each planter takes ink and a random generator, and returns the spoilt ink, or None if that glyph
has no place for the fault.
"""

import cv2
import numpy as np
from PIL import Image

from bimo.glyph.ink import cropped, skeleton, stroke_width

LEAST = 0.025  # the share of the ink that a fault must change


def erase_stroke(ink, random):
    """A stroke that stands apart, or one followed along the skeleton through its crossings."""
    solid = (ink > 127).view(np.uint8)
    if random.random() < 0.3:
        _, parts, stats, _ = cv2.connectedComponentsWithStats(solid)
        shares = stats[:, 4] / solid.sum()
        if len(small := np.flatnonzero((shares > LEAST) & (shares < 0.25))):
            return ink * (_grown(parts == random.choice(small), 1) == 0)
    gone = _stroke(ink, random, spare_crossings=random.random() < 0.7)
    return _without_crumbs(ink * ~gone) if gone.any() else None


def add_stroke(ink, random):
    """A copy of one of the glyph's own strokes, or a plain one of their width, mostly on paper."""
    width, size = stroke_width(ink), max(ink.shape)
    if random.random() < 0.6:
        stroke = (ink * _stroke(ink, random, spare_crossings=False, whole=True)).astype(np.uint8)
    else:
        turn = random.choice([0, 0.5, 0.25, 0.75, random.random()]) * np.pi + random.normal(0, 0.1)
        reach = size * random.uniform(0.08, 0.3) * np.array([np.cos(turn), np.sin(turn)])
        ends = (np.flip(ink.shape) / 2 + [-reach, reach]).astype(int).tolist()
        thickness = max(2, round(width * random.uniform(0.7, 1.3)))
        stroke = cv2.line(np.zeros_like(ink), *ends, 255, thickness)
    x, y, wide, tall = cv2.boundingRect(stroke)
    left, top, room, rise = cv2.boundingRect(ink)
    piece = stroke[y : y + tall, x : x + wide]
    for _ in range(12 if piece.size else 0):
        x = np.clip(left + random.integers(-4, max(room - wide, 0) + 5), 0, ink.shape[1] - wide)
        y = np.clip(top + random.integers(-4, max(rise - tall, 0) + 5), 0, ink.shape[0] - tall)
        under = ink[y : y + tall, x : x + wide]
        if np.minimum(under, piece).sum() < 0.4 * piece.sum():
            spoilt = ink.copy()
            spoilt[y : y + tall, x : x + wide] = np.maximum(under, piece)
            return spoilt
    return None


def wipe_part(ink, random):
    """A box or an oval, from a quarter to a half of the glyph across, with a twelfth of its ink."""
    left, top, *sides = cv2.boundingRect(ink)
    size = sides * random.uniform(0.25, 0.55, 2)
    corner = (left, top) + (sides - size) * random.uniform(-0.2, 1.2, 2).clip(0, 1)
    spoilt = ink.copy()
    if random.random() < 0.6:
        cv2.rectangle(spoilt, corner.astype(int), (corner + size).astype(int), 0, -1)
    else:
        cv2.ellipse(spoilt, ((corner + size / 2).tolist(), (1.2 * size).tolist(), 0), 0, -1)
    return spoilt if spoilt.sum() < 11 / 12 * ink.sum() else None


def fill_counter(ink, random):
    """An enclosed counter, or the narrow gaps among some strokes."""
    if random.random() < 0.55:
        _, parts, stats, _ = cv2.connectedComponentsWithStats(
            (ink < 128).view(np.uint8), None, None, None, 4
        )
        shares = stats[:, 4] / np.count_nonzero(ink)
        if len(holes := np.flatnonzero((shares > LEAST) & (shares < 0.35))):
            return np.maximum(ink, 255 * _grown(parts == random.choice(holes), 1))
    closed = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, _disc(random.integers(3, 7)))
    place = cv2.circle(np.zeros_like(ink), _on(ink, random), int(random.integers(12, 26)), 255, -1)
    return np.maximum(ink, np.minimum(closed, place))


def add_blot(ink, random):
    size = stroke_width(ink) * random.uniform(2.3, 3.5) + random.uniform(0, 12, 2)
    centre = _on(ink, random) + random.normal(0, 5, 2)
    return cv2.ellipse(
        ink.copy(), (centre.tolist(), size.tolist(), random.uniform(0, 180)), 255, -1
    )


FAULTS = {
    "stroke erased": "missing",
    "stroke added": "extra",
    "part wiped out": "missing",
    "counter filled": "filled",
    "blot": "blot",
    "other character": "wrong",
}
"""Each fault, and the kind of doubt that it should raise."""
_PLANTERS = dict(
    zip(FAULTS, (erase_stroke, add_stroke, wipe_part, fill_counter, add_blot), strict=False)
)


def read_glyph(path):
    """With a margin for faults to reach into."""
    return np.pad(cropped(255 - np.asarray(Image.open(path).convert("L"))), 10)


def spoil(fault, char, ink, hand, random):
    """The ink with a fault that is large enough to see, or else None.

    Another character comes from the `hand`, a list of characters and inks. Half of the time it is
    among the nearest in Unicode's order, and so has the same radical and about as many strokes.
    """
    if fault == "other character":
        others = [hand[n] for n in random.integers(len(hand), size=random.choice([2, 200]))]
        others = [other for other in others if other[0] != char]
        return min(others, key=lambda other: abs(ord(other[0]) - ord(char)))[1] if others else None
    for _ in range(6):
        spoilt = _PLANTERS[fault](ink, random)
        if spoilt is not None and LEAST < cv2.absdiff(spoilt, ink).sum() / ink.sum() < 0.6:
            return spoilt
    return None


def _stroke(ink, random, spare_crossings, whole=False):
    """The pixels of one stroke. Unless `whole`, it gives up any that are nearer to another."""
    bones = skeleton(ink)
    ys, xs = np.nonzero(bones)
    points = xs + 1j * ys
    start = random.choice(points)
    near = points[np.abs(points - start) < 5] - start
    heading = np.exp(0.5j * np.angle((near**2).sum()))
    path = np.array([*_walk(points, start, -heading)[::-1], start, *_walk(points, start, heading)])
    line = np.stack([path.real, path.imag], 1).astype(np.int32)
    apart = _distance(cv2.polylines(np.zeros_like(ink), [line], False, 1) > 0)
    depth = _distance(ink < 128)
    radius = np.median(depth[line[:, 1], line[:, 0]])
    if whole:
        return apart < 1.2 * radius + 1
    others = bones & (apart > radius + 1.5)
    if not spare_crossings:
        return (apart < 1.2 * radius + 1.5) | (apart < _distance(others))
    kept = np.zeros_like(ink)
    for y, x in np.argwhere(others & (apart < 3 * radius + 4)).tolist():
        cv2.circle(kept, (x, y), round(float(depth[y, x])), 1, -1)
    kept = cv2.morphologyEx(kept, cv2.MORPH_CLOSE, _disc(round(radius) + 1))
    return (apart < _distance(others) + radius) & (kept == 0)


def _walk(points, at, heading):
    """Along the skeleton, until it ends or turns a corner."""
    path = []
    while len(path) < 25:
        steps = (points - at) / heading
        steps = steps[(np.abs(np.abs(steps) - 7) < 2.5) & (np.abs(np.angle(steps)) < 0.65)]
        if not len(steps):
            break
        step = steps[np.abs(np.angle(steps)).argmin()]
        at, heading = at + step * heading, heading * np.exp(0.5j * np.angle(step))
        path.append(np.round(at))
    return path


def _without_crumbs(ink):
    _, parts, stats, _ = cv2.connectedComponentsWithStats((ink > 60).view(np.uint8))
    return ink * (stats[:, 4] > 25)[parts]


def _distance(mask):
    return cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_5)


def _disc(radius):
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2)


def _grown(mask, radius):
    return cv2.dilate(mask.view(np.uint8), _disc(radius))


def _on(ink, random):
    return random.choice(np.argwhere(ink > 127))[::-1].tolist()

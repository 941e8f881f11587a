"""From a picture of one glyph to its ink: the right way round, evenly lit, and without dirt."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bimo.glyph.forms import Forms
from bimo.glyph.ink import Ink, cropped, resized, stroke_width

Grey = NDArray[np.uint8]

LONGEST_SIDE = 1600  # pixels; a larger picture is shrunk first
CUT_OUT = 192  # pixels across
FAINTEST = 28  # grey levels between ink and paper
MOST_BORDER = 0.6  # a picture with more of its border dark may be light on dark


def ink_of(picture: Image.Image, char: str) -> Ink:
    """Close-cropped, with no pixels if the picture is blank. A clean one keeps its own pixels."""
    grey = np.asarray(picture.convert("L"))
    if max(grey.shape) > LONGEST_SIDE:
        grey = resized(grey, LONGEST_SIDE)
    if picture.mode == "1" and _is_cut_out(~grey):
        return cropped(~grey)
    if picture.mode != "1" and not _is_black_and_white(grey):
        ink = despeckled(_lifted(~grey if _is_dark_ground(grey) else grey))
    elif _border(~grey) <= MOST_BORDER:
        ink = despeckled(~grey)
    elif (light := despeckled(grey)).size:
        margined = _border(grey) == 0 and _border(light) < MOST_BORDER
        return light if margined else _likelier(light, despeckled(~grey), char)
    else:  # all dark, which only a single stroke can be
        return ~grey if max(grey.shape) > 3 * min(grey.shape) else light
    if min(ink.shape) > 4 and _border(ink) > 0.9 and ink.mean() > 127:
        inner = despeckled(~ink[2:-2, 2:-2])
        if inner.size and _border(inner) < 0.3:  # a rubbing on a white mount, and no printed 田
            return inner
    return ink


def despeckled(ink: Ink) -> Ink:
    """Cropped, without the specks around the glyph, nor any like them among its strokes.

    With no margin to show that the paper is dirty, specks are taken for the marks of a dry brush.
    """
    solid = (ink > 127).view(np.uint8)
    if not solid.any():
        return ink[:0, :0]
    _, parts, stats, _ = cv2.connectedComponentsWithStats(solid)
    boxes = stats[1:].tolist()
    longest = max(max(box[2:4]) for box in boxes)
    major = [4 * max(box[2:4]) >= longest for box in boxes]
    if all(major) or _fills(_around(boxes, [box[4] > 30 for box in boxes]), ink.shape):
        return cropped(ink)
    gaps, size = _gaps(boxes, major)
    near, area = gaps < 0.35 * size, stats[1:, 4]
    width = stroke_width((parts == 1 + area.argmax()) * np.uint8(255))
    tiny = (area < max(0.35 * width**2, (0.035 * size) ** 2)) & ~np.array(major)
    outside, _ = _gaps(boxes, (near & ~tiny).tolist())
    dirt = ~near | (tiny & (outside > 0.02 * size))
    if dirt.sum() >= 3:
        dirt |= tiny & ((area <= 3 * area[dirt].max()) | (outside >= 0))
    kept = np.concatenate([[0], ~dirt]).astype(np.uint8)[np.asarray(parts, np.intp)]
    if dirt.any():
        ink = ink * cv2.dilate(kept, np.ones((3, 3), np.uint8)).astype(np.uint8)
    return cropped(ink)


def _is_cut_out(ink: Ink) -> bool:
    """Whether a one-bit picture is a glyph already, as collections of them are: small and tight."""
    tight = max(cropped(ink).shape) > 0.75 * max(ink.shape)
    return tight and min(ink.shape) <= CUT_OUT and _border(ink) <= MOST_BORDER


def _around(boxes: list[list[int]], chosen: list[bool]) -> tuple[int, int, int, int]:
    some = [box for box, wanted in zip(boxes, chosen, strict=True) if wanted] or boxes
    edges = zip(*((x, y, x + width, y + height) for x, y, width, height, _ in some), strict=True)
    lefts, tops, rights, bottoms = edges
    return min(lefts), min(tops), max(rights), max(bottoms)


def _fills(box: tuple[int, int, int, int], shape: tuple[int, ...]) -> bool:
    left, top, right, bottom = box
    return max(shape[0] - bottom + top, shape[1] - right + left) <= 0.1 * max(shape)


def _gaps(boxes: list[list[int]], chosen: list[bool]) -> tuple[NDArray[np.int64], int]:
    """How far each box is outside the one around the `chosen`, and that one's long side."""
    left, top, right, bottom = _around(boxes, chosen)
    x, y, width, height, _ = np.array(boxes).T
    gaps = np.max([left - x - width, x - right, top - y - height, y - bottom], axis=0)
    return gaps, max(right - left, bottom - top)


def _ring(image: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])


def _border(ink: Ink) -> float:
    ring = _ring(ink)
    return np.count_nonzero(ring > 127) / len(ring)


def _is_black_and_white(grey: Grey) -> bool:
    """Whether greys are only the soft edges of strokes."""
    dark, light = grey < 40, grey > 215
    between = ~(dark | light)
    areas = cv2.erode(between.view(np.uint8), np.ones((5, 5), np.uint8))
    return bool(areas.mean() < 0.001 and between.sum() <= 2 * min(dark.sum(), light.sum()))


def _paper(grey: Grey) -> Grey:
    """The picture with everything dark wiped off, unless it is as broad as a shadow."""
    reach = max(grey.shape) // 4 + 1
    wider = np.pad(cv2.medianBlur(grey, 3), reach, "edge")  # a shadow goes on past the border
    closed = cv2.morphologyEx(wider, cv2.MORPH_CLOSE, np.ones((2 * reach - 1,) * 2, np.uint8))
    return np.asarray(closed[reach:-reach, reach:-reach], np.uint8)


def _is_dark_ground(grey: Grey) -> bool:
    """The true ground is smooth once the strokes are wiped off, and it runs out to the border."""

    def unevenness(picture: Grey) -> float:
        paper = _paper(picture).astype(np.int32)
        steps = sum(np.abs(np.diff(paper, axis=axis)).sum() for axis in (0, 1))
        return float(steps + np.abs(_ring(paper) - _ring(picture)).sum())

    small = resized(grey, min(256, max(grey.shape)))
    return unevenness(~small) < unevenness(small)


def _lifted(grey: Grey) -> Ink:
    """Dark strokes off their paper, each part measured against the darkest ink near it."""
    depth = np.asarray(cv2.subtract(_paper(grey), grey), np.uint8)
    smooth = cv2.GaussianBlur(depth, (3, 3), 0)
    strokes = cv2.threshold(smooth, 0, 1, cv2.THRESH_OTSU)[1] > 0
    if strokes.all() or not strokes.any():
        return np.zeros_like(grey)
    grain, deepest = np.median(depth[~strokes]), np.percentile(depth[strokes], 80)
    if deepest - grain < max(FAINTEST, 2 * grain):
        return np.zeros_like(grey)
    reach = np.ones((max(grey.shape) // 4 | 1,) * 2, np.uint8)
    nearby = cv2.dilate(smooth, reach).astype(np.float32).clip(0.6 * deepest + 0.4 * grain, deepest)
    ink = (depth - np.float32(grain)) / (nearby - grain)
    return np.rint(255 * (1.4 * ink - 0.2).clip(0, 1)).astype(np.uint8)


def _likelier(light: Ink, dark: Ink, char: str) -> Ink:
    """A heavy 口, cropped close, has a dark border too. The printed form tells which is meant."""
    forms = Forms()
    if not dark.size or char not in forms:
        return light
    form, first, second = map(_sketch, (cropped(forms.form(char, 64)), light, dark))
    return dark if form @ second > form @ first + 0.25 else light


def _sketch(ink: Ink) -> NDArray[np.float32]:
    """A unit vector, for correlating shapes."""
    square = cv2.resize(ink, (20, 20), interpolation=cv2.INTER_AREA).astype(np.float32)
    blurred = cv2.GaussianBlur(square, (0, 0), 1.3).ravel()
    blurred = blurred - blurred.mean()
    return np.asarray(blurred / (np.linalg.norm(blurred) + 1e-6), np.float32)

"""Punctuation, digits, letters and symbols: TW-Kai's shapes, at the weight of the hand."""

import math
import unicodedata

import cv2
import numpy as np
from numpy.typing import NDArray

from bimo.glyph.forms import Forms, lacking, packaged
from bimo.glyph.ink import Ink, box_of, cropped, field, stroke_width
from bimo.glyph.outline import BLANK, Glyph, Outline
from bimo.glyph.tracing import trace
from bimo.text.regions import MAINLAND

SIDE, MARGIN = 160, 48  # pixels in an em, and around it
ROOM = 12  # pixels around a mark's ink that its edges can depend on
SIDE_BEARING = 0.035
DIGIT_WIDTH = 0.54  # the same for all, so that figures line up
SPACES = {" ": 0.28, "\u00a0": 0.28, "\u3000": 1.0}

_STOPS, _TALL_STOPS = "，。、．", "：；！？"
_OPENING, _CLOSING = "‘“（《〈「『【〔〖［｛", "’”）》〉」』】〕〗］｝"
_CORNER_QUOTES = dict(zip("‘’“”", "「」『』", strict=True))
_TURNED = _OPENING + _CLOSING + "—―…～"
VERTICAL = _STOPS + _TALL_STOPS + _TURNED
"""The marks that are set another way in columns."""


def draw_mark(
    char: str, forms: Forms, weight: float, vertical: bool = False, own: Glyph | None = None
) -> Glyph:
    """A mark beside strokes that are `weight` ems wide, where the forms' region sets it.

    The hand's `own` glyph takes the printed mark's size and place.
    """
    if char in SPACES:
        return Glyph(char, BLANK, SPACES[char])
    shape = _CORNER_QUOTES.get(char, char) if vertical else char
    marks = packaged("marks")
    if not (found := (marks, shape) if shape in marks else forms.find(shape)):
        raise lacking([char])
    face, shape = found
    ink = face.as_set(shape, SIDE, MARGIN)
    x, y, width, height = box_of(ink)
    left, top = max(x - ROOM, 0), max(y - ROOM, 0)
    ink = ink[top : y + height + ROOM, left : x + width + ROOM]
    ruled = "\u2500" <= char <= "\u25ff"  # box drawing and geometric shapes
    (outline,) = trace([field(ink) if ruled else _reweighted(ink, weight * SIDE)], speck=2)
    if not outline:
        raise lacking([char])
    outline = outline.placed(1 / SIDE, ((left - MARGIN) / SIDE, (top - MARGIN) / SIDE))
    specimen = False
    if own and own.outline and shape == char:
        outline, specimen = _in_place_of(own.outline, outline), True
    if face.advance(shape) < 0.99:
        return _spaced(Glyph(char, outline, specimen=specimen))
    return Glyph(char, _set(char, outline, forms.region == MAINLAND, vertical), specimen=specimen)


def _in_place_of(own: Outline, printed: Outline) -> Outline:
    """As tall as the printed mark, so that letters stand on one line, or as long if it is flat."""
    ours, theirs = (np.reshape(outline.bounds(), (2, 2)) for outline in (own, printed))
    (width, height), (room, rise) = ours[1] - ours[0], theirs[1] - theirs[0]
    scale = room / width if room > 2 * rise else min(rise / height, 1 / width)
    return own.placed(scale, theirs.mean(axis=0) - scale * ours.mean(axis=0))


def _spaced(glyph: Glyph) -> Glyph:
    """A letter or digit between side bearings of its own."""
    left, _, right, _ = glyph.outline.bounds()
    digit = unicodedata.category(glyph.char) == "Nd"
    advance = max(right - left + 2 * SIDE_BEARING, DIGIT_WIDTH * digit)
    outline = glyph.outline.placed(shift=((advance - left - right) / 2, 0))
    return Glyph(glyph.char, outline, advance, glyph.specimen)


def _set(char: str, outline: Outline, mainland: bool, vertical: bool) -> Outline:
    """Taiwan centres its stops. The mainland keeps them close to the character before."""
    left, top, right, bottom = outline.bounds()
    centre = x, y = (left + right) / 2, (top + bottom) / 2
    if char in _STOPS:
        x, y = ((0.74, 0.24) if vertical else (0.26, 0.78)) if mainland else (0.5, 0.5)
    elif char in _TALL_STOPS and mainland:
        x, y = (0.72, 0.45) if vertical else (0.28, 0.62 if char in "：；" else 0.52)
    elif char in _OPENING:
        x = 0.92 - (right - left) / 2
    elif char in _CLOSING:
        x = 0.08 + (right - left) / 2
    outline = outline.placed(shift=(x - centre[0], y - centre[1]))
    return outline.placed(1, (1, 0), math.pi / 2) if vertical and char in _TURNED else outline


def _reweighted(ink: Ink, weight: float) -> NDArray[np.float32]:
    """A field for the mark with its edges moved, though never so far as to fill a counter."""
    width = stroke_width(ink)
    wanted = 0.9 * weight
    most = min(0.018 * SIDE, 0.55 * width, 0.06 * max(cropped(ink).shape))
    grow = float(np.clip((wanted - width) / 2, -0.2 * width, most))
    paper = (ink < 128).view(np.uint8)
    outside = cv2.distanceTransform(paper, cv2.DIST_L2, cv2.DIST_MASK_5)
    inside = cv2.distanceTransform(1 - paper, cv2.DIST_L2, cv2.DIST_MASK_5)
    distance = np.where(paper, 0.5 - outside, inside - 0.5) + (ink / np.float32(255) - 1 + paper)
    room = cv2.dilate(outside, np.ones((7, 7), np.uint8))
    moved = distance + np.minimum(grow, 0.4 * room) if grow > 0 else distance + grow
    return np.asarray(cv2.GaussianBlur(moved, (0, 0), 1.0), np.float32)

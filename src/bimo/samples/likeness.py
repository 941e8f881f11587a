"""How much a glyph looks like a character's printed form, whatever the hand.

A glyph is described by the directions of its edges in eight by eight zones, each holding a like
share of them (Liu, "Normalization-cooperated gradient feature extraction", 2007). A linear map,
fitted by scripts/make_likeness.py, then keeps what tells characters apart and drops what tells
hands apart. The dot product of two such *shapes* is their *fit*: about 0 for unrelated characters,
give or take 0.13, and 0.4 to 0.8 for the same one.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from bimo.glyph.face import Face
from bimo.glyph.forms import Forms
from bimo.glyph.ink import Ink, centred, cropped, stroke_length
from bimo.text.charsets import charset, is_han

Shapes = NDArray[np.float32]
"""Unit vectors, one a row."""

MAP = Path(__file__).with_name("likeness.npz")
SIDE, ZONES, DIRECTIONS = 48, 8, 8
EVENNESS = 0.75  # how far the zones move from equal widths to equal shares of the edges
FORM_SIDE = 64


def shapes(inks: Iterable[Ink]) -> Shapes:
    """The shape of each written glyph."""
    return _mapped(edges(inks), "written")


class Printed:
    """The shapes of printed forms, each worked out once."""

    def __init__(self, forms: Forms) -> None:
        self.forms = forms
        self._known: dict[str, Shapes] = {}
        self._lengths: dict[str, float] = {}

    def shapes(self, chars: Sequence[str]) -> Shapes:
        """A row for each character. One that has no form gets zeros, and so fits nothing."""
        new = [c for c in dict.fromkeys(chars) if c not in self._known and c in self.forms]
        found = _mapped(edges(self.forms.form(c, FORM_SIDE) for c in new), "printed")
        self._known.update(zip(new, found, strict=True))
        none = np.zeros(found.shape[1], np.float32)
        return np.array([self._known.get(c, none) for c in chars]).reshape(-1, len(none))

    def lengths(self, chars: Sequence[str]) -> NDArray[np.float32]:
        """The length of each character's strokes in ems, or a usual one where it has no form."""
        for char in set(chars) - self._lengths.keys():
            form = self.forms.form(char, FORM_SIDE) if char in self.forms else None
            self._lengths[char] = 4 if form is None else stroke_length(form) / FORM_SIDE
        return np.array([self._lengths[char] for char in chars], np.float32)

    def nearest(self, written: Shapes) -> tuple[list[str], NDArray[np.float32]]:
        """The common character that each glyph fits best, and how well."""
        chars, printed = _common(self.forms.region, self.forms.own)
        fits = written @ printed.T
        return [chars[n] for n in fits.argmax(1)], fits.max(1)


@lru_cache(2)
def _common(region: str, own: Face | None) -> tuple[list[str], Shapes]:
    """The first levels of GB2312 and Big5, and their shapes."""
    chars = {c for c in charset("gb2312") if c.encode("gb2312") < b"\xd8"}
    chars |= {c for c in charset("big5") if c.encode("cp950") < b"\xc7"}
    han = sorted(filter(is_han, chars))
    return han, Printed(Forms(region, own)).shapes(han)


def edges(inks: Iterable[Ink]) -> NDArray[np.float32]:
    """Each glyph's edge strength by direction and zone, as a unit vector: (n, 512)."""
    squares = map(_squared, inks)
    found = [np.zeros((0, DIRECTIONS * ZONES**2), np.float32)]
    while batch := list(islice(squares, 64)):
        found.append(_edges(np.array(batch, np.float32)))
    return np.concatenate(found)


def _squared(ink: Ink) -> Ink:
    """Stretched most of the way to a square, so that flat and tall hands meet but 一 stays flat."""
    ink = cropped(ink)
    if not ink.size:
        return np.zeros((SIDE, SIDE), np.uint8)
    size = [max(2, round((SIDE - 4) * (n / max(ink.shape)) ** 0.4)) for n in ink.shape[::-1]]
    return centred(np.asarray(cv2.resize(ink, size, interpolation=cv2.INTER_AREA), np.uint8), SIDE)


def _edges(squares: NDArray[np.float32]) -> NDArray[np.float32]:
    strip = squares.reshape(-1, SIDE)  # their blank margins keep the glyphs apart
    slopes = cv2.Sobel(strip, -1, 1, 0), cv2.Sobel(strip, -1, 0, 1)
    strength, angle = (plane.ravel() for plane in cv2.cartToPolar(*slopes))
    share, lower = np.modf(angle * (DIRECTIONS / (2 * np.pi)))
    planes = np.zeros((DIRECTIONS, strip.size), np.float32)
    direction, pixel = lower.astype(np.intp), np.arange(strip.size)
    planes[direction % DIRECTIONS, pixel] = strength * (1 - share)
    planes[(direction + 1) % DIRECTIONS, pixel] = strength * share
    down, across = (
        _zones(strength.reshape(squares.shape).sum(axis, np.float32)) for axis in (2, 1)
    )
    pooled = down @ planes.reshape(DIRECTIONS, *squares.shape) @ across.swapaxes(1, 2)
    return _unit(np.sqrt(pooled).swapaxes(0, 1).reshape(len(squares), -1))


def _zones(profile: NDArray[np.float32]) -> NDArray[np.float32]:
    """The weight of each row of pixels in each zone: (n, side) to (n, zones, side)."""
    width = EVENNESS * profile / (profile.sum(1, keepdims=True) + 1e-6) + (1 - EVENNESS) / SIDE
    place = ZONES * (width.cumsum(1) - width / 2)
    return np.exp(-2 * (place[:, None] - np.arange(0.5, ZONES, dtype=np.float32)[:, None]) ** 2)


def _mapped(found: NDArray[np.float32], kind: str) -> Shapes:
    return _unit((found - _map()[kind]) @ _map()["axes"])


@cache
def _map() -> dict[str, NDArray[np.float32]]:
    with np.load(MAP) as arrays:
        return {name: array.astype(np.float32) for name, array in arrays.items()}


def _unit(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9)

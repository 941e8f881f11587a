"""Which further samples would teach most: those whose parts are common, and not yet seen."""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from bimo.glyph.forms import Forms
from bimo.samples.fonts import spread
from bimo.text.charsets import is_han
from bimo.text.reading import everyday
from bimo.text.regions import MAINLAND

SIDE = 32  # pixels in an em
PARTS = np.s_[:, :, :13], np.s_[:, :, 13:], np.s_[:, :12], np.s_[:, 16:]  # left, right, top, foot
UNLIKE = 0.6  # the correlation up to which two parts have nothing to do with each other
MOST = 1500  # characters to weigh, of the everyday ones and of the samples


def helpful_chars(known: Iterable[str], forms: Forms, count: int = 12) -> str:
    """Everyday characters, best first, each chosen to cover what those before it leave."""

    def usable(chars: Iterable[str]) -> list[str]:
        some = spread(sorted(filter(is_han, chars)), MOST)
        return [char for char in some if char in forms and not forms.stands_in(char)]

    known = set(known)
    pool = usable(everyday("gb2312" if forms.region == MAINLAND else "big5") - known)
    if not pool:
        return ""
    likeness = _likeness([*pool, *usable(known)], len(pool), forms)
    covered = likeness[len(pool) :].max(axis=0, initial=0)
    chosen: list[int] = []
    for _ in range(min(count, len(pool))):
        gains = np.maximum(likeness[: len(pool)], covered).sum(axis=1)
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
        covered = np.maximum(covered, likeness[chosen[-1]])
    return "".join(pool[n] for n in chosen)


def _likeness(chars: list[str], first: int, forms: Forms) -> NDArray[np.float32]:
    """For each character, how like its parts are to each part of the `first` so many."""
    images = np.stack([cv2.GaussianBlur(forms.form(c, SIDE), (0, 0), 0.7) for c in chars])
    images = images - images.mean(axis=0, dtype=np.float32)
    blocks = []
    for part in PARTS:
        rows = images[part].reshape(len(chars), -1)
        rows = rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)
        blocks.append((rows @ rows[:first].T - UNLIKE).clip(0))
    return np.hstack(blocks)

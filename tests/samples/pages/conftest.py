"""Pages that are written and photographed by program, so that what is on them is known."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
import pytest

from bimo.glyph.forms import Forms
from bimo.glyph.ink import cropped
from bimo.samples.pages.cut import corners, moved
from bimo.text.charsets import is_han

BLACK = (35, 32, 34)


@dataclass(frozen=True)
class Leaf:
    """A picture, and each Chinese character on it with the corners of its box."""

    pixels: np.ndarray
    glyphs: list

    def photographed(self, tilt=0, keystone=0, shade=0, desk=0, blur=0.8):
        """Turned by degrees, seen at a slant, shaded, with a margin of desk, and saved as JPEG."""
        height, width = self.pixels.shape[:2]
        flat = corners(0, 0, width, height)
        seen = flat + keystone * width * np.array([(1, 0), (-1, 0), (0, 0), (0, 0)])
        seen = seen @ cv2.getRotationMatrix2D((0, 0), tilt, 1)[:, :2].T
        seen += desk - seen.min(0)
        matrix = cv2.getPerspectiveTransform(np.float32(flat), np.float32(seen))
        size = np.rint(seen.max(0) + desk).astype(int).tolist()
        around = (96, 70, 50) if desk else self.pixels[2, 2].tolist()
        photo = cv2.warpPerspective(self.pixels, matrix, size, borderValue=around)
        y, x = np.ogrid[0 : 1 : size[1] * 1j, 0 : 1 : size[0] * 1j]
        shadow = 1 / (1 + np.exp(60 * (x + 0.5 * y - 0.6)))
        light = np.float32(1 - shade * (0.5 * shadow + 0.5 * y))[..., None]
        noise = 3 * np.random.default_rng(0).standard_normal(light.shape, np.float32)
        photo = (cv2.GaussianBlur(photo, (0, 0), blur) * light + noise).clip(0, 255)
        saved = cv2.imencode(".jpg", np.uint8(photo), [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
        glyphs = [(char, moved(box, matrix)) for char, box in self.glyphs]
        return Leaf(cv2.imdecode(saved, cv2.IMREAD_COLOR), glyphs)

    def written(self, char, ink, x, y, colour=BLACK):
        """With a glyph centred on a point. The pixels are changed in place."""
        top, left = round(y - len(ink) / 2), round(x - ink.shape[1] / 2)
        area = self.pixels[top : top + len(ink), left : left + ink.shape[1]]
        area[:] = area + (np.float32(colour) - area) * (ink[..., None] / 255)
        box = corners(left, top, left + ink.shape[1], top + len(ink))
        return replace(self, glyphs=[*self.glyphs, (char, box)])

    def marks(self, cuts):
        """The kept cuts that are whole and rightly labelled, not whole, and wrongly labelled."""
        centres = np.array([box.mean(0) for _, box in self.glyphs])
        size = np.median([np.hypot(*(box[2] - box[0])) for _, box in self.glyphs]) / 2**0.5
        whole, partial, wrong = [], [], []
        for cut in (cut for cut in cuts if not cut.doubtful):
            char, box = self.glyphs[np.hypot(*(centres - cut.corners.mean(0)).T).argmin()]
            close = np.abs(box - cut.corners).max() < 0.15 * size
            (wrong if char != cut.char else whole if close else partial).append(cut.char)
        return "".join(whole), "".join(partial), "".join(wrong)


def printed_hand(char, size):
    return cropped(Forms().form(char, size))


def write_leaf(
    text,
    hand=printed_hand,
    *,
    rows=False,
    each=8,
    size=64,
    step=1.1,
    pitch=1.4,
    lined=None,
    squared=None,
    paper=(238, 234, 224),
    colour=BLACK,
    wobble=0.04,
):
    """`each` characters to a line, `step` and `pitch` ems apart. A ruling is named by colour."""
    chance, lines = np.random.default_rng(len(text)), -(-len(text) // each)
    along = size * (1 + step * np.arange(each + 1))
    across = size * (1 + pitch * np.arange(lines + 1))
    xs, ys = (along, across) if rows else (across, along)
    leaf = Leaf(np.full((round(ys[-1]) + size, round(xs[-1]) + size, 3), paper, np.uint8), [])
    for y in np.int32(ys) if squared or (lined and rows) else ():
        leaf.pixels[y : y + 2, size : int(xs[-1])] = squared or lined
    for x in np.int32(xs) if squared or (lined and not rows) else ():
        leaf.pixels[size : int(ys[-1]), x : x + 2] = squared or lined
    for n, char in enumerate(text):
        if char != " ":
            line, place = divmod(n, each)
            line = line if rows else lines - 1 - line
            at = np.array([along[place] + size * step / 2, across[line] + size * pitch / 2])
            at += size * chance.normal(0, wobble, 2)
            ink = hand(char, round(size * chance.uniform(0.92, 1.08)))
            leaf = leaf.written(char, ink, *(at if rows else at[::-1]), colour)
    return replace(leaf, glyphs=[glyph for glyph in leaf.glyphs if is_han(glyph[0])])


@pytest.fixture(name="write_leaf", scope="session")
def _write_leaf():
    return write_leaf


@pytest.fixture(name="Leaf", scope="session")
def _leaf():
    return Leaf

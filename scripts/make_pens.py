"""Add pen hands to a corpus: two real ones, and others redrawn from skeletons with varied nibs.

    apt install fonts-kiloji fonts-aoyagi-soseki fonts-droid-fallback
    python scripts/make_pens.py DATA/masters

The skeletons come from the corpus's own masters, TW-Kai, and fonts under BSD and Apache licences,
so that nothing limits who may own a font that the model draws.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import cv2
import numpy as np
from PIL import Image
from skimage.morphology import thin

from bimo.glyph.forms import DATA
from bimo.glyph.ink import Ink, centred, cropped, resized, skeleton, stroke_width
from bimo.samples.corpus import Master

FONTS = Path("/usr/share/fonts/truetype")
KILOJI, SOSEKI = FONTS / "kiloji/kiloji.ttf", FONTS / "aoyagi-soseki/aoyagi-soseki.ttf"
HEI, KAI = FONTS / "droid/DroidSansFallbackFull.ttf", DATA / "taiwan.ttf"
GLYPHS = 2000  # in each hand
SIDE, MARGIN = 190, 45  # pixels


@dataclass(frozen=True)
class Pen:
    """`nib` is in hundredths of a glyph's side, or 0 to leave the source's strokes as they are."""

    source: Path | str
    nib: float = 0
    slant: float = 0  # of uprights, to the right
    rise: float = 0  # of bars, to the right
    width: float = 1
    quirk: float = 0  # a warp that all of the hand's glyphs share, in pixels
    wobble: float = 0  # and one of each glyph's own
    pressure: float = 0.06  # how far the nib's width wanders


PENS = {
    "kiloji": Pen(KILOJI),
    "soseki": Pen(SOSEKI),
    "felt-tip": Pen(KILOJI, 7, slant=-0.05, width=1.1, quirk=5, wobble=1.5, pressure=0.03),
    "marker": Pen(HEI, 6.6, rise=0.03, quirk=4, wobble=2.5, pressure=0.03),
    "fineliner": Pen(HEI, 4.2, slant=0.1, rise=0.08, width=0.9, quirk=6, wobble=3),
    "gel": Pen(KAI, 5.5, slant=-0.06, rise=-0.08, width=1.08, quirk=5, wobble=2.5),
    "pencil": Pen(KAI, 3.2, slant=0.12, rise=0.05, width=0.85, quirk=4, wobble=2, pressure=0.12),
    "fountain": Pen("regular/zhao-mengfu", 4.6, rise=0.03, width=0.92),
    "ballpoint": Pen("semi-cursive/wang-xizhi", 3.5, slant=0.06),
}


def smooth_noise(random: np.random.Generator, knots: int, side: int) -> np.ndarray:
    noise = random.standard_normal((knots, knots)).astype(np.float32)
    return cv2.resize(noise, (side, side), interpolation=cv2.INTER_CUBIC)


def moved(ink: Ink, pen: Pen, hand: np.random.Generator, glyph: np.random.Generator) -> Ink:
    side = len(ink)
    y, x = np.indices(ink.shape, np.float32) - side / 2
    places = x / pen.width + pen.slant * y, y + pen.rise * x
    maps = [
        (side / 2 + place)
        + pen.quirk * smooth_noise(hand, 4, side)
        + pen.wobble * smooth_noise(glyph, 5, side)
        for place in places
    ]
    return cv2.remap(ink, *maps, cv2.INTER_LINEAR)


def centre_lines(ink: Ink) -> Ink:
    """The skeleton, less the spurs that a brush's corners and ends leave on it."""
    width = stroke_width(ink)
    lines = thin(skeleton(cv2.GaussianBlur(ink, (0, 0), width / 7)), 2).view(np.uint8)
    around = np.ones((3, 3), np.uint8)
    forks = lines & (cv2.filter2D(lines, -1, around) > 3)
    tips = lines & (cv2.filter2D(lines, -1, around) == 2)
    count, parts, stats, _ = cv2.connectedComponentsWithStats(lines - forks)
    has_tip = np.bincount(parts[tips > 0], minlength=count) > 0
    has_fork = np.bincount(parts[cv2.dilate(forks, around) > 0], minlength=count) > 0
    return lines * ~(has_tip & has_fork & (stats[:, 4] < 0.75 * width))[parts]


def written(ink: Ink, pen: Pen, name: str, char: str) -> Ink:
    if not pen.nib:
        return ink
    hand, glyph = (np.random.default_rng(crc32(key.encode())) for key in (name, name + char))
    ink = moved(centred(resized(ink, SIDE), SIDE + 2 * MARGIN), pen, hand, glyph)
    reach = pen.nib * SIDE / 200 * (1 + pen.pressure * smooth_noise(glyph, 5, len(ink)).clip(-2, 2))
    gap = cv2.distanceTransform(1 - centre_lines(ink), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    field = cv2.GaussianBlur((reach - gap).clip(-2, 2), (0, 0), 1.3)
    return cropped((127.5 + 160 * field).clip(0, 255).astype(np.uint8))


def make(name: str, corpus: Path) -> None:
    pen, folder = PENS[name], corpus / "pen" / name
    source = Master("pen", name, corpus / pen.source)
    chars = sorted(set(source.chars()), key=lambda char: crc32((name + char).encode()))
    folder.mkdir(parents=True, exist_ok=True)
    for sample in source.samples(set(chars[:GLYPHS])):
        ink = np.pad(written(sample.ink, pen, name, sample.char), 6)
        Image.fromarray(255 - ink).save(folder / f"{sample.char}.png", compress_level=1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds regular/ and the rest")
    corpus = parser.parse_args().corpus
    for name in PENS:
        make(name, corpus)
        print(name, flush=True)

"""Measure bimo check on planted faults: python scripts/measure_check.py HAND...

Each HAND is a folder of real glyphs, 永.tif. Faults are planted in some of a random choice of them,
which are saved and checked as a user's folder would be. Every suspect without a planted fault
counts as a false alarm, although a few are misfiled or damaged.
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from faults import FAULTS, read_glyph, spoil
from PIL import Image

import bimo
from bimo.glyph.forms import Forms
from bimo.glyph.ink import cropped

TARGETED = ("stroke erased", "stroke added", "part wiped out", "other character")
COUNT = 1000
PLANTED = dict.fromkeys(FAULTS, 25) | dict.fromkeys(TARGETED, 75)


def measure(hand: Path) -> tuple[Counter[str], Counter[str]]:
    """How many glyphs had each fault or "none", and how many of those were suspected."""
    random, forms = np.random.default_rng(0), Forms()
    paths = [p for p in sorted(hand.glob("?.tif")) if p.stem in forms]
    glyphs = [(p.stem, read_glyph(p)) for p in random.choice(paths, COUNT, replace=False)]
    waiting, truth = list(Counter(PLANTED).elements()), {}
    with TemporaryDirectory() as folder:
        for char, ink in glyphs:
            spoilt = spoil(waiting[-1], char, ink, glyphs, random) if waiting else None
            truth[char] = "none" if spoilt is None else waiting.pop()
            image = Image.fromarray(255 - cropped(ink if spoilt is None else spoilt))
            image.save(Path(folder, f"{char}.png"), compress_level=1)
        suspects = bimo.check(folder).suspects
    return Counter(truth.values()), Counter(truth[suspect.char] for suspect in suspects)


def report(name: str, planted: Counter[str], flagged: Counter[str]) -> None:
    caught = sum(flagged[f] for f in TARGETED) / sum(planted[f] for f in TARGETED)
    print(f"{name}: {caught:.1%} caught, {flagged['none'] / planted['none']:.1%} false alarms")
    print("  " + ", ".join(f"{f} {flagged[f]}/{planted[f]}" for f in FAULTS), flush=True)


if __name__ == "__main__":
    totals: tuple[Counter[str], Counter[str]] = Counter(), Counter()
    for folder in sys.argv[1:]:
        report(folder, *(counts := measure(Path(folder))))
        totals = totals[0] + counts[0], totals[1] + counts[1]
    report("all", *totals)
